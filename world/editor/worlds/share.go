package worlds

import (
	"cmp"
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/game/level"
	"tilewright/world/game/line"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/rules"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// ownFields lists the components that levels share, each with the fields that a level keeps to itself.
var ownFields = map[*scene.Type][]string{
	tilemap.Type:              {"FixedSize", "LinesUpWith", "Visible", "Locked", "VariantOrigin", "Baked", "Pins", "Stacks", "Heights"},
	rules.Type:                {"Seed", "Kept", "Dressed", "Origin", "Shift", "Checksums"},
	mapobject.ObjectLayerType: nil,
	line.LineTilesType:        nil,
}

// isShared reports whether levels share a field of a component. What is stored for single cells is never shared.
func isShared(c scene.Component, f *field.Field) bool {
	own, shared := ownFields[c.Type()]
	if !shared || f.Computed || f.Unsaved || f.ReadOnly || slices.Contains(own, f.Name) {
		return false
	}
	_, ofCells := reflect.TypeAssert[tilemap.Shifter](f.Storage(reflect.ValueOf(c)).Addr())
	return !ofCells
}

func sameIn(a, b scene.Component, f *field.Field) bool {
	return reflect.DeepEqual(f.Storage(reflect.ValueOf(a)).Interface(), f.Storage(reflect.ValueOf(b)).Interface())
}

// differs reports whether a component, which may be nil, has another shared value than a copy of it.
func differs(before, now scene.Component) bool {
	return now != nil && slices.ContainsFunc(now.Type().Fields, func(f *field.Field) bool { return isShared(now, f) && !sameIn(before, now, f) })
}

// IsLayer reports whether an entity is a tilemap or an object layer.
func IsLayer(e *scene.Entity) bool {
	return e.Component(tilemap.Type) != nil || e.Component(mapobject.ObjectLayerType) != nil
}

// isLayerOf reports whether an entity is a level's map, one of that map's layers, or an object layer inside the map.
// A level with a Size shares all its maps.
func isLayerOf(l *level.Level, e *scene.Entity) bool {
	if objects := scene.Get[*mapobject.ObjectLayer](e); l.HasSize() {
		return IsLayer(e) && e.PrefabRoot() == nil && (objects == nil || !objects.Backdrop)
	}
	root, own := l.Map(), scene.Get[*tilemap.Tilemap](e)
	return root != nil && IsLayer(e) && e.Within(root.Entity()) && e.PrefabRoot() == nil && (own == nil || own.Map() == root)
}

// layersOf lists a level's layers in Hierarchy order, from its map on.
func layersOf(l *level.Level) (layers []*scene.Entity) {
	for e := range l.Entity().Descendants() {
		if IsLayer(e) && isLayerOf(l, e) {
			layers = append(layers, e)
		}
	}
	return layers
}

// layerChanges is what was just done to a level's layers that their present names do not show.
type layerChanges struct {
	oldNames map[*scene.Entity]string
	deleted  []string
}

// conform gives a level the layers and shared settings of a model. Layers are matched by name. The level keeps its cells,
// its objects and any layers of its own.
func conform(l, model *level.Level, changes layerChanges) error {
	wanted, own := layersOf(model), layersOf(l)
	if len(wanted) == 0 || len(own) == 0 {
		return nil
	}
	// counterparts has the level's entity for each of the model's layers, and the groups that they are in.
	counterparts := map[*scene.Entity]*scene.Entity{wanted[0]: own[0], model.Entity(): l.Entity()}
	if old := changes.oldNames[wanted[0]]; old == own[0].Name() {
		own[0].SetName(wanted[0].Name())
	}
	own = own[1:]
	for _, layer := range wanted[1:] {
		name := cmp.Or(changes.oldNames[layer], layer.Name())
		if i := slices.IndexFunc(own, func(e *scene.Entity) bool { return e.Name() == name }); i >= 0 {
			counterparts[layer] = own[i]
			own[i].SetName(layer.Name())
			own = slices.Delete(own, i, i+1)
		}
	}
	for _, layer := range wanted[1:] {
		if err := placeLike(layer, counterparts); err != nil {
			return err
		}
	}
	for _, layer := range wanted {
		if err := copyShared(counterparts[layer], layer, counterparts); err != nil {
			return fmt.Errorf("%s: %w", l.Name(), err)
		}
	}
	for _, e := range own {
		if slices.Contains(changes.deleted, e.Name()) && isEmpty(e) {
			e.Destroy()
		}
	}
	return nil
}

// placeLike puts a layer's counterpart in the same group as the layer, after the counterparts of the layers before it.
// It makes the counterpart, and its group, if they are missing.
func placeLike(layer *scene.Entity, counterparts map[*scene.Entity]*scene.Entity) (err error) {
	if group := layer.Parent(); counterparts[group] == nil {
		if err := placeLike(group, counterparts); err != nil {
			return err
		}
	}
	parent, e := counterparts[layer.Parent()], counterparts[layer]
	if e == nil && !IsLayer(layer) {
		e = parent.Find(layer.Name())
	}
	if e == nil {
		if e, err = parent.Scene().Spawn(layer.Name(), parent); err != nil {
			return err
		}
		e.SetLocalPosition(layer.LocalPosition())
	}
	counterparts[layer] = e
	first := 0
	for _, earlier := range layer.Parent().Children()[:layer.Index()] {
		if placed := counterparts[earlier]; placed != nil && placed.Parent() == parent {
			first = max(first, placed.Index()+1)
		}
	}
	if e.Parent() != parent || e.Index() < first {
		return e.MoveTo(parent, first)
	}
	return nil
}

// copyShared gives an entity the shared components and fields of a layer.
func copyShared(e, layer *scene.Entity, counterparts map[*scene.Entity]*scene.Entity) (err error) {
	for _, from := range layer.Components() {
		if _, shared := ownFields[from.Type()]; !shared {
			continue
		}
		to := e.Component(from.Type())
		if to == nil {
			if to, err = e.AddComponent(from.Type().Name, field.Value{}); err != nil {
				return err
			}
		}
		for _, f := range from.Type().Fields {
			if !isShared(from, f) || scene.Owner(from, f) != from || f.Kind != field.EntityKind && sameIn(from, to, f) {
				continue
			}
			value := scene.Value(from, f)
			if r, isRules := from.(*rules.Rules); isRules && f.Name == "Groups" {
				value = new(r.Groups.SharedWith(to.(*rules.Rules).Groups)).Encode(field.Context{})
				if value.Equal(scene.Value(to, f)) {
					continue
				}
			}
			if value.Shape == field.EntityShape {
				target := counterparts[e.Scene().Entity(scene.ID(value.Number))]
				if target == nil {
					continue
				}
				value = target.AsValue()
			}
			if err := scene.Set(to, f.Name, value); err != nil {
				return err
			}
		}
	}
	return nil
}

// isEmpty reports whether deleting a layer would lose nothing that was painted or placed by hand.
func isEmpty(layer *scene.Entity) bool {
	if len(layer.Children()) > 0 {
		return false
	}
	if r := scene.Get[*rules.Rules](layer); r != nil && r.Dressed {
		return reflect.ValueOf(r.Kept).IsZero()
	}
	m := scene.Get[*tilemap.Tilemap](layer)
	return m == nil || m.Cells().Used().Empty()
}

// Furnish gives a new level an empty map of a size, with the tilesets, layers and rules of a model.
func Furnish(l, model *level.Level, size image.Point) error {
	e, err := l.Scene().Spawn(model.Map().Entity().Name(), l.Entity())
	if err != nil {
		return err
	}
	if _, err := e.AddComponent(tilemap.Type.Name, EmptyMap(size)); err != nil {
		return err
	}
	return conform(l, model, layerChanges{})
}

// EmptyMap returns the fields of a level's map with no tiles.
func EmptyMap(size image.Point) field.Value {
	return field.Object().With("FixedSize", field.BoolOf(true)).With("Tiles", field.TextsOf(slices.Repeat([]string{strings.Repeat(".", size.X)}, size.Y)))
}
