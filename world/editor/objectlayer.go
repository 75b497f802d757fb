package editor

import (
	"fmt"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/level"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// isShown says whether an entity is shown and, in a world, is at the depth that is shown.
func (o *Objects) isShown(e *scene.Entity) bool {
	l := level.Of(e)
	return e.Shown() && (l == nil || l.Depth == o.editor.World.Depth())
}

// mapAt returns the map that an object at a point belongs to. That is the selection's map, unless the point is off it
// and on another, such as the next level of a world. It is nil in a scene with no map.
func (o *Objects) mapAt(point fixed.Vec) (m *tilemap.Tilemap, selected bool) {
	s := o.editor.Scene
	covers := func(m *tilemap.Tilemap) bool {
		return m.CellAt(point).In(image.Rectangle{Max: m.Size()}) && o.isShown(m.Entity())
	}
	m = mapobject.NearestMap(s, o.editor.Selected())
	if m == nil {
		return nil, true
	}
	if !covers(m) {
		all := scene.All[*tilemap.Tilemap](s)
		if i := slices.IndexFunc(all, covers); i >= 0 {
			return all[i].Map(), false
		}
	}
	return m.Map(), true
}

// holderAt returns the object layer for a new object at a point: the selected one, or the one that the selection is in,
// or else, of those that the point's map shows, the one used last or the last listed. If the map has none, it
// returns the map's own entity.
func (o *Objects) holderAt(point fixed.Vec) *scene.Entity {
	s := o.editor.Scene
	m, selected := o.mapAt(point)
	if layer := scene.Above[*mapobject.ObjectLayer](o.editor.Selected()); layer != nil && selected {
		return layer.Entity()
	}
	usable := func(e *scene.Entity) bool {
		return e != nil && e.Shown() && (m == nil || sameLevel(e, m))
	}
	if last := s.Entity(o.editor.lastObjectLayer); scene.Get[*mapobject.ObjectLayer](last) != nil && usable(last) {
		return last
	}
	for _, layer := range slices.Backward(scene.All[*mapobject.ObjectLayer](s)) {
		if usable(layer.Entity()) {
			return layer.Entity()
		}
	}
	if m == nil {
		return nil
	}
	return m.Entity()
}

// sameLevel says whether an object layer belongs with a map: it is inside the map, or the two are siblings.
func sameLevel(layer *scene.Entity, m *tilemap.Tilemap) bool {
	if inside := scene.Above[*tilemap.Tilemap](layer); inside != nil {
		return inside.Map() == m
	}
	return layer.Parent() == m.Entity().Parent()
}

// Layer is the object layer that new objects on the selection's map go into, or nil if one would have to be made.
func (o *Objects) Layer() *scene.Entity {
	var middle fixed.Vec
	if m := mapobject.NearestMap(o.editor.Scene, o.editor.Selected()); m != nil {
		middle = m.Bounds().Center()
	}
	if holder := o.holderAt(middle); scene.Get[*mapobject.ObjectLayer](holder) != nil {
		return holder
	}
	return nil
}

// add makes an object in the layer for a point, and selects it. It makes the layer too if there is none.
func (o *Objects) add(name string, at fixed.Vec, create func(layer *scene.Entity) (*scene.Entity, error)) (e *scene.Entity, err error) {
	s := o.editor.Scene
	err = s.Do("Add "+name, func() (err error) {
		layer := o.holderAt(at)
		if scene.Get[*mapobject.ObjectLayer](layer) == nil {
			if layer, err = spawnObjectLayer(s, layer); err != nil {
				return err
			}
		}
		if mapobject.OnLockedLayer(layer) {
			return fmt.Errorf("%s is locked", layer.Name())
		}
		e, err = create(layer)
		return err
	})
	if err != nil {
		return nil, err
	}
	o.editor.Select(e)
	return e, nil
}

// spawnObjectLayer makes an object layer over all the layers of a map's entity or, with nil, at the top of the scene.
func spawnObjectLayer(s *scene.Scene, holder *scene.Entity) (*scene.Entity, error) {
	fields := field.Object()
	if m := scene.Get[*tilemap.Tilemap](holder); m != nil {
		layers := LayersOf(m)
		fields.Add("Order", field.NumberOf(layers[len(layers)-1].order))
	}
	return spawnWith(s, s.FreeName("Objects"), holder, part{mapobject.ObjectLayerType.Name, fields})
}
