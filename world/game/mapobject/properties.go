package mapobject

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// Property and PropertyList are what the components hold.
type (
	Property     = types.Property
	PropertyList = types.PropertyList
	PropertyType = types.PropertyType
)

// The types of property.
const (
	StringType = types.StringType
	IntType    = types.IntType
	FloatType  = types.FloatType
	BoolType   = types.BoolType
	ColorType  = types.ColorType
	FileType   = types.FileType
	ObjectType = types.ObjectType
	ClassType  = types.ClassType
	ListType   = types.ListType
)

// TypeNames has the name of each PropertyType.
var TypeNames = types.TypeNames

// Properties holds an entity's custom properties.
type Properties struct {
	scene.Base

	Rows PropertyList `group:"As Text" help:"One to a row, such as health: int = 3. The types are string, int, float, bool, color, file, object, point, path, tile, class and list. Indent what is inside the last two."`
}

// MapProperties holds the properties of a whole map. It is a separate component because a map's entity is also its
// lowest layer, which has Properties of its own.
type MapProperties Properties

// members lists what scripts can call on both components.
func members() []*field.Member {
	return []*field.Member{
		field.Method("Get(name, otherwise=None)", "A property's value, its own or inherited. A class is a dict, and boss.health or loot.0 reaches inside one."),
		field.Method("Set(name, value)", "Changes a property, or adds one of the value's type."),
		field.Method("Names", "The properties' names."),
	}
}

// These describe the components, for the list of components.
var (
	PropertiesType    = scene.Define[Properties]("Level", "Named values of your own, for scripts and for other engines.", members()...)
	MapPropertiesType = scene.Define[MapProperties]("Level", "Named values of the whole map, apart from its lowest layer's.", members()...)
)

// HoldsDataOnly implements scene.DataOnly.
func (*Properties) HoldsDataOnly() {}

// HoldsDataOnly implements scene.DataOnly.
func (*MapProperties) HoldsDataOnly() {}

// Get returns a property's value, or otherwise if there is no such property.
func (p *Properties) Get(name string, otherwise field.Value) field.Value {
	path, found := p.Rows.Find(name)
	if path == nil || found.IsContainer() || found.Type == StringType {
		path, found = p.All().Find(name)
	}
	if path == nil {
		return otherwise
	}
	return p.data(found)
}

// data is a property's value as a script gets it, with each tile as its number in the map.
func (p *Properties) data(property Property) field.Value {
	if property.Type == types.TileType {
		return field.NumberOf(TileNumber(p.Entity(), property.Tile()))
	}
	value := property.Data(p.Scene().Context())
	for i, inside := range property.Inside {
		value.Items[i] = p.data(inside)
	}
	return value
}

// Names lists the names of the properties, including inherited ones.
func (p *Properties) Names() []string {
	whole := p.All()
	names := make([]string, len(whole))
	for i, property := range whole {
		names[i] = property.Name
	}
	return names
}

// Set changes a property, or adds one of the value's type. It refuses a value that the property's field does not allow.
func (p *Properties) Set(name string, value field.Value) error {
	whole := p.All()
	slot := types.Slot{Path: []int{len(whole)}, Label: name, Property: Property{Name: name, Type: types.TypeOf(value)}}
	slot.Field.Property = slot.Property
	for other := range p.Scene().Types().Slots(p.Class(), whole) {
		if other.Label == name {
			slot = other
			break
		}
	}
	next, err := p.Scene().Types().Assign(slot.Field, slot.Property, value, p.Scene().Context())
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return p.setRows(p.Rows.With(whole, slot.Path, p.withTilesets(next)))
}

// withTilesets gives each tile that is only a number the tileset that the map has at that number.
func (p *Properties) withTilesets(property Property) Property {
	if tile := property.Tile(); property.Type == types.TileType && tile.Tileset == "" {
		return property.WithTile(TileOf(p.Entity(), tile.Index))
	}
	property.Inside = slices.Clone(property.Inside)
	for i, inside := range property.Inside {
		property.Inside[i] = p.withTilesets(inside)
	}
	return property
}

// setRows replaces the component's own properties, as an undoable edit.
func (p *Properties) setRows(rows PropertyList) error {
	return scene.Set(p.component(), "Rows", rows.Encode(p.Scene().Context()))
}

// component looks the component up again, because p may really be a MapProperties.
func (p *Properties) component() scene.Component { return p.Entity().Component(p.Type()) }

// Slots yields every property, own or inherited, with its field. Those inside a class or a list follow it.
func (p *Properties) Slots() iter.Seq[types.Slot] { return p.Scene().Types().Slots(p.Class(), p.All()) }

// kinds has the kind of Inspector control for each PropertyType.
var kinds = [...]field.Kind{
	field.TextKind, field.IntKind, field.NumberKind, field.BoolKind, field.ColorKind, field.FileKind, field.EntityKind, field.DataKind, field.DataKind,
	field.TextKind, field.TextKind, field.TileKind,
}

// Entries implements scene.EntryLister.
func (p *Properties) Entries() (entries []scene.Entry) {
	for slot := range p.Slots() {
		if slot.IsContainer() {
			continue
		}
		f := &field.Field{
			Name: fmt.Sprint(slot.Path), Label: slot.Label, Kind: kinds[slot.Type], Min: math.Inf(-1), Max: math.Inf(1),
			Help: "A custom property of the type " + cmp.Or(slot.Custom, TypeNames[slot.Type]) + ". As Text renames, adds and removes them.",
		}
		value := p.data(slot.Property)
		if slot.Type == StringType && strings.Contains(slot.Value, "\n") {
			f.Kind = field.RowsKind
		} else if slot.Type == ColorType && slot.Value == "" {
			value = field.TextOf(field.Color{}.String())
		} else if f.Kind == field.TextKind {
			value = field.TextOf(slot.Value)
		}
		entries = append(entries, scene.Entry{Field: f, Value: value, Set: func(v field.Value) error { return p.Set(slot.Label, v) }})
	}
	return entries
}

// Get is the same as Properties.Get.
func (p *MapProperties) Get(name string, otherwise field.Value) field.Value {
	return (*Properties)(p).Get(name, otherwise)
}

// Set is the same as Properties.Set.
func (p *MapProperties) Set(name string, value field.Value) error {
	return (*Properties)(p).Set(name, value)
}

// Names is the same as Properties.Names.
func (p *MapProperties) Names() []string { return (*Properties)(p).Names() }

// Entries implements scene.EntryLister.
func (p *MapProperties) Entries() []scene.Entry { return (*Properties)(p).Entries() }
