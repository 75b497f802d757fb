package editor

import (
	"cmp"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Object makes an object of one of the project's classes at a point in the world, in the ObjectLayer.
func (c *Create) Object(className string, at fixed.Vec) (e *scene.Entity, err error) {
	s := c.editor.Scene
	class := s.Types().Class(className)
	if class == nil {
		return nil, field.Unknown("class", className, s.Types().ClassNames())
	}
	err = s.Do("Create "+class.Name, func() error {
		layer, err := c.ObjectLayer()
		if err != nil {
			return err
		}
		if e, err = s.Spawn(s.FreeName(class.Name), layer); err != nil {
			return err
		}
		e.SetPosition(at)
		_, err = mapobject.MakeObject(e, class)
		return err
	})
	if err != nil {
		return nil, err
	}
	c.editor.Select(e)
	return e, nil
}

// ObjectLayer returns the layer that new objects go in: the one that is selected or holds the selection, or else the
// last one of the selected map. It adds one if the map has none. In a scene with no map it returns nil.
func (c *Create) ObjectLayer() (*scene.Entity, error) {
	s, selected := c.editor.Scene, c.editor.Selected()
	if layer := scene.Above[*mapobject.ObjectLayer](selected); layer != nil {
		return layer.Entity(), nil
	}
	m := scene.Above[*tilemap.Tilemap](selected)
	if m == nil {
		m = cmp.Or(scene.All[*tilemap.Tilemap](s)...)
	}
	if m == nil {
		return nil, nil
	}
	var last *scene.Entity
	for e := range m.Map().Entity().Tree() {
		if e.Component(mapobject.ObjectLayerType) != nil && e.Shown() {
			last = e
		}
	}
	if last != nil {
		return last, nil
	}
	layer, err := s.Spawn(s.FreeName("Objects"), m.Map().Entity())
	if err == nil {
		_, err = layer.AddComponent(mapobject.ObjectLayerType.Name, field.Value{})
	}
	return layer, err
}
