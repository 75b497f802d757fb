package mapobject

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// Properties holds an entity's custom properties.
type Properties struct {
	scene.Base

	Rows PropertyList `group:"As Text" help:"One to a row, such as health: int = 3. The types are string, int, float, bool, color, file, object, class and list. Indent what is inside the last two."`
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
	path, found := p.Rows.find(name)
	if path == nil || found.IsContainer() {
		path, found = p.withInherited().find(name)
	}
	if path == nil {
		return otherwise
	}
	return found.Data(p.Scene().Context())
}

// Names lists the names of the properties, including inherited ones.
func (p *Properties) Names() []string {
	whole := p.withInherited()
	names := make([]string, len(whole))
	for i, property := range whole {
		names[i] = property.Name
	}
	return names
}

// Set changes a property, or adds one of the value's type.
func (p *Properties) Set(name string, value field.Value) error {
	whole := p.withInherited()
	path, found := whole.find(name)
	if path == nil {
		path, found = []int{len(whole)}, Property{Name: name, Type: typeOf(value)}
	}
	return p.put(path, found, value)
}

func typeOf(v field.Value) PropertyType {
	switch {
	case v.Shape == field.BoolShape:
		return BoolType
	case v.Shape == field.EntityShape:
		return ObjectType
	case v.Shape != field.NumberShape:
		return StringType
	case v.Number == math.Trunc(v.Number) && !strings.Contains(v.Text, "."):
		return IntType
	}
	return FloatType
}

// put gives a value to the property at a path of indexes, as an undoable edit.
func (p *Properties) put(path []int, old Property, value field.Value) error {
	next, err := old.Parse(value, p.Scene().Context())
	if err != nil {
		return fmt.Errorf("%s: %w", cmp.Or(old.Name, "item"), err)
	}
	// The component is looked up again because p may really be a MapProperties.
	return scene.Set(p.Entity().Component(p.Type()), "Rows", new(p.Rows.with(p.withInherited(), path, next)).Encode(p.Scene().Context()))
}

// find looks a property up by its name, or by a dotted path such as boss.health. It returns the property's index at
// each level of nesting, or nil if there is no such property.
func (list PropertyList) find(name string) ([]int, Property) {
	for i, p := range list {
		if cmp.Or(p.Name, strconv.Itoa(i)) == name {
			return []int{i}, p
		}
	}
	for i, p := range list {
		if rest, inside := strings.CutPrefix(name, cmp.Or(p.Name, strconv.Itoa(i))+"."); inside {
			if path, found := p.Inside.find(rest); path != nil {
				return append([]int{i}, path...), found
			}
		}
	}
	return nil, Property{}
}

// with returns a copy of the list with one property replaced or added. path is the property's indexes in whole, which
// is the list together with all that it inherits.
func (list PropertyList) with(whole PropertyList, path []int, p Property) PropertyList {
	list = slices.Clone(list)
	if path[0] == len(whole) {
		return append(list, p)
	}
	outer, i := whole[path[0]], list.indexOfSame(whole, path[0])
	if i < 0 {
		i = len(list)
		list = append(list, outer)
		if outer.Type == ClassType { // The class's other members are still inherited.
			list[i].Inside = nil
		}
	}
	if len(path) > 1 {
		list[i].Inside = list[i].Inside.with(outer.Inside, path[1:], p)
	} else {
		list[i] = p
	}
	return list
}

// indexOfSame returns the index of the property that corresponds to other[at], or -1. Properties that share a name, as
// the items of a list do, correspond in order.
func (list PropertyList) indexOfSame(other PropertyList, at int) int {
	skip := 0
	for _, p := range other[:at] {
		if p.Name == other[at].Name {
			skip++
		}
	}
	return slices.IndexFunc(list, func(p Property) bool {
		if p.Name == other[at].Name {
			skip--
		}
		return skip < 0
	})
}

// kinds has the kind of Inspector control for each PropertyType.
var kinds = [...]field.Kind{
	field.TextKind, field.IntKind, field.NumberKind, field.BoolKind, field.ColorKind, field.FileKind, field.EntityKind, field.DataKind, field.DataKind,
}

// Entries implements scene.EntryLister.
func (p *Properties) Entries() []scene.Entry { return p.entries(nil, p.withInherited(), nil, "") }

func (p *Properties) entries(entries []scene.Entry, list PropertyList, outer []int, prefix string) []scene.Entry {
	for i, property := range list {
		path, label := append(slices.Clip(outer), i), prefix+cmp.Or(property.Name, strconv.Itoa(i))
		if property.IsContainer() {
			entries = p.entries(entries, property.Inside, path, label+".")
			continue
		}
		f := &field.Field{
			Name: fmt.Sprint(path), Label: label, Kind: kinds[property.Type], Min: math.Inf(-1), Max: math.Inf(1),
			Help: "A custom property of the type " + cmp.Or(property.Custom, TypeNames[property.Type]) + ". As Text renames, adds and removes them.",
		}
		if own, _ := p.Rows.find(label); own == nil {
			f.Help = "Inherited from a class or a tile. Changing it gives this entity a value of its own; deleting that under As Text goes back."
		}
		value := property.Data(p.Scene().Context())
		if property.Type == StringType && strings.Contains(property.Value, "\n") {
			f.Kind = field.RowsKind
		} else if property.Type == ColorType && property.Value == "" {
			value = field.TextOf(field.Color{}.String())
		}
		entries = append(entries, scene.Entry{Field: f, Value: value, Set: func(v field.Value) error { return p.put(path, property, v) }})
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
