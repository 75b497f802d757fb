package editor

import (
	"errors"
	"fmt"
	"slices"

	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Layer is a tile layer, an object layer or an image layer.
type Layer struct {
	scene.Component
	tint  field.Color
	order int
}

// LayerOf returns the layer that an entity is, and false if it is none. The result is good until the layer changes.
func LayerOf(e *scene.Entity) (Layer, bool) {
	if l := scene.Get[*tilemap.Tilemap](e); l != nil {
		return Layer{l, l.Tint, l.Order}, true
	}
	if l := scene.Get[*mapobject.ObjectLayer](e); l != nil {
		return Layer{l, l.Tint, l.Order}, true
	}
	if l := scene.Get[*mapobject.ImageLayer](e); l != nil {
		return Layer{l, l.Tint, l.Order}, true
	}
	return Layer{}, false
}

// Opacity is the alpha of the layer's Tint, in percent.
func (l Layer) Opacity() int { return (int(l.tint.A)*100 + 127) / 255 }

// SetOpacity sets the alpha of the layer's Tint, in percent.
func (l Layer) SetOpacity(percent int) error {
	if percent < 0 || percent > 100 {
		return fmt.Errorf("an opacity is from 0 to 100, not %d", percent)
	}
	l.tint.A = uint8((percent*255 + 50) / 100)
	return l.set("Set Opacity", "Tint", field.TextOf(l.tint.String()))
}

func (l Layer) set(label, name string, value field.Value) error {
	return l.Entity().Scene().Do(label, func() error { return scene.Set(l.Component, name, value) })
}

// Shown reports whether the layer is drawn.
func (l Layer) Shown() bool {
	m, tiled := l.Component.(*tilemap.Tilemap)
	return l.Entity().Shown() && (!tiled || m.Visible)
}

// SetShown shows the layer, however it was hidden, or hides it. Tiles are hidden by Visible, because hiding a map's own
// entity would hide all its layers.
func (l Layer) SetShown(shown bool) error {
	m, tiled := l.Component.(*tilemap.Tilemap)
	switch {
	case tiled && shown:
		return Reveal(m)
	case tiled:
		return l.set("Hide Layer", "Visible", field.BoolOf(false))
	case shown:
		return l.Entity().Scene().Do("Show Layer", func() error {
			showWithAncestors(l.Entity())
			return nil
		})
	}
	l.Entity().SetHidden(true)
	return nil
}

func showWithAncestors(e *scene.Entity) {
	for ; e != nil; e = e.Parent() {
		e.SetHidden(false)
	}
}

// Locked reports whether the tools keep off the layer.
func (l Layer) Locked() bool { return scene.Value(l.Component, l.Type().Field("Locked")).Bool }

// SetLocked keeps the tools off the layer, or lets them back.
func (l Layer) SetLocked(locked bool) error {
	label := "Unlock Layer"
	if locked {
		label = "Lock Layer"
	}
	return l.set(label, "Locked", field.BoolOf(locked))
}

// layerEntities is a map's layers in Hierarchy order, as they were at one version of the scene's structure.
type layerEntities struct {
	root      *scene.Entity
	structure uint64
	list      []*scene.Entity
}

var layerEntitiesOf = scene.NewCache[layerEntities]()

func layersInHierarchy(m *tilemap.Tilemap) []*scene.Entity {
	root, cached := m.Map().Entity(), layerEntitiesOf.Of(m.Scene())
	if cached.root != root || cached.structure != m.Scene().Structure() {
		*cached = layerEntities{root: root, structure: m.Scene().Structure()}
		for e := range root.Tree() {
			if _, isLayer := LayerOf(e); isLayer {
				cached.list = append(cached.list, e)
			}
		}
	}
	return cached.list
}

// LayersOf lists all of a map's layers as they are drawn, from the bottom up.
func LayersOf(m *tilemap.Tilemap) (layers []Layer) {
	for _, e := range layersInHierarchy(m) {
		layer, isLayer := LayerOf(e)
		if isLayer && scene.Above[*tilemap.Tilemap](e).Map() == m.Map() {
			layers = append(layers, layer)
		}
	}
	slices.SortStableFunc(layers, func(a, b Layer) int { return a.order - b.order })
	return layers
}

// MapInHand returns the map that is nearest to the selected entity, or nil if the scene has none.
func (ed *Editor) MapInHand() *tilemap.Tilemap {
	if m := mapobject.NearestMap(ed.Scene, ed.Selected()); m != nil {
		return m.Map()
	}
	return nil
}

var layerMembers = []*field.Member{
	field.Method("Layers", "The map's tile, object and image layers, from the bottom up."),
	field.Method("AddObjectLayer()", "Adds a layer for objects over the others, and selects it."),
	field.Method("AddImageLayer(image=None)", "Adds a layer that shows one picture over the others, and selects it."),
	field.Method("MoveLayer(layer, to)", "Gives a layer another place among Layers, from 0 at the bottom."),
}

// Layers lists the entities of the layers of the map in hand, from the bottom up.
func (a *Art) Layers() (entities []*scene.Entity) {
	if m := a.editor.MapInHand(); m != nil {
		for _, layer := range LayersOf(m) {
			entities = append(entities, layer.Entity())
		}
	}
	return entities
}

// AddObjectLayer adds an object layer over the others, and selects it.
func (a *Art) AddObjectLayer() (*scene.Entity, error) {
	return a.addLayer("Objects", mapobject.ObjectLayerType, field.Object())
}

// AddImageLayer adds an image layer over the others, and selects it.
func (a *Art) AddImageLayer(picture field.Path) (*scene.Entity, error) {
	return a.addLayer("Image", mapobject.ImageLayerType, field.Object().With("Image", field.TextOf(string(picture))))
}

func (a *Art) addLayer(name string, kind *scene.Type, fields field.Value) (e *scene.Entity, err error) {
	m := a.editor.MapInHand()
	if m == nil {
		return nil, errNoTilemap
	}
	layers := LayersOf(m)
	fields = fields.With("Order", field.NumberOf(layers[len(layers)-1].order))
	err = m.Scene().Do("Add Layer", func() (err error) {
		e, err = spawnWith(m.Scene(), m.Scene().FreeName(name), m.Entity(), part{kind.Name, fields})
		return err
	})
	if err != nil {
		return nil, err
	}
	a.editor.Select(e)
	return e, nil
}

// MoveLayer gives a layer another index among its map's layers. It takes the Order of the layer that was there, and a
// place beside that one in the Hierarchy.
func (a *Art) MoveLayer(e *scene.Entity, to int) error {
	m := scene.Above[*tilemap.Tilemap](e)
	moved, isLayer := LayerOf(e)
	if m == nil || !isLayer {
		return errors.New("MoveLayer needs one of a map's layers")
	}
	layers := LayersOf(m)
	if to < 0 || to >= len(layers) {
		return fmt.Errorf("the layers are numbered from 0 to %d, not %d", len(layers)-1, to)
	}
	from, target := slices.Index(layers, moved), layers[to]
	moved.order = target.order
	layers = slices.Insert(slices.Delete(layers, from, from+1), to, moved)
	return m.Scene().Do("Move Layer", func() (err error) {
		switch beside := target.Entity(); {
		case beside.Within(e): // A map stays outside its own layers, so only Order can change.
		case e.Within(beside):
			err = e.MoveTo(beside, 0)
		case to > from:
			err = e.MoveTo(beside.Parent(), beside.Index()+1)
		default:
			err = e.MoveTo(beside.Parent(), beside.Index())
		}
		if err != nil {
			return err
		}
		return setOrders(layers, layersInHierarchy(m))
	})
}

// setOrders sets the layers' Orders so that they draw as listed. It lowers Orders and never raises them, so that no
// layer comes to cover the sprites.
func setOrders(layers []Layer, hierarchy []*scene.Entity) error {
	for i := len(layers) - 1; i >= 0; i-- {
		layer := &layers[i]
		if i+1 < len(layers) {
			above := layers[i+1]
			if slices.Index(hierarchy, layer.Entity()) > slices.Index(hierarchy, above.Entity()) {
				above.order-- // Of two with one Order, the later in the Hierarchy is on top.
			}
			layer.order = min(layer.order, above.order)
		}
		if err := scene.Set(layer.Component, "Order", field.NumberOf(layer.order)); err != nil {
			return err
		}
	}
	return nil
}
