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

// Properties are an entity's custom values.
type Properties struct {
	scene.Base

	Rows PropertyList `group:"As Text" help:"One to a row, such as health: int = 3. The types are string, int, float, bool, color, file, object, class and list. Indent what is inside the last two."`
}

// MapProperties are a whole map's, since its entity is also its lowest layer.
type MapProperties Properties

func members() []*field.Member {
	return []*field.Member{
		field.Method("Get(name, otherwise=None)", "A property's value, its own or inherited. A class is a dict, and boss.health or loot.0 reaches inside one."),
		field.Method("Set(name, value)", "Changes a property, or adds one of the value's type."),
		field.Method("Names", "The properties' names."),
	}
}

// The components' entries in the registry.
var (
	PropertiesType    = scene.Define[Properties]("Level", "Named values of your own, for scripts and for other engines.", members()...)
	MapPropertiesType = scene.Define[MapProperties]("Level", "Named values of the whole map, apart from its lowest layer's.", members()...)
)

// HoldsDataOnly implements scene.DataOnly.
func (*Properties) HoldsDataOnly() {}

// HoldsDataOnly implements scene.DataOnly.
func (*MapProperties) HoldsDataOnly() {}

// Get is a property's value, or the other one if there is none.
func (p *Properties) Get(name string, otherwise field.Value) field.Value {
	places, found := p.Rows.find(name)
	if places == nil || found.IsContainer() {
		places, found = p.whole().find(name)
	}
	if places == nil {
		return otherwise
	}
	return found.Data(p.Scene().Context())
}

// Names lists the properties.
func (p *Properties) Names() []string {
	whole := p.whole()
	names := make([]string, len(whole))
	for i, one := range whole {
		names[i] = one.Name
	}
	return names
}

// Set changes a property, or adds one of the value's type.
func (p *Properties) Set(name string, value field.Value) error {
	whole := p.whole()
	places, found := whole.find(name)
	if places == nil {
		places, found = []int{len(whole)}, Property{Name: name, Type: typeOf(value)}
	}
	return p.put(places, found, value)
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

func (p *Properties) put(places []int, old Property, value field.Value) error {
	next, err := old.Parse(value, p.Scene().Context())
	if err != nil {
		return fmt.Errorf("%s: %w", cmp.Or(old.Name, "item"), err)
	}
	// Through the field, since p may be a MapProperties.
	return scene.Set(p.Entity().Component(p.Type()), "Rows", new(p.Rows.with(p.whole(), places, next)).Encode(p.Scene().Context()))
}

// find gives the index at each level of the property with a name or a dotted path, or nil.
func (list PropertyList) find(name string) ([]int, Property) {
	for i, p := range list {
		if cmp.Or(p.Name, strconv.Itoa(i)) == name {
			return []int{i}, p
		}
	}
	for i, p := range list {
		if rest, inside := strings.CutPrefix(name, cmp.Or(p.Name, strconv.Itoa(i))+"."); inside {
			if places, found := p.Inside.find(rest); places != nil {
				return append([]int{i}, places...), found
			}
		}
	}
	return nil, Property{}
}

// with is a copy with one property replaced or added. Places are in whole, which is the list and all that it inherits.
func (list PropertyList) with(whole PropertyList, places []int, p Property) PropertyList {
	list = slices.Clone(list)
	if places[0] == len(whole) {
		return append(list, p)
	}
	outer, i := whole[places[0]], list.placeOf(whole, places[0])
	if i < 0 {
		i, list = len(list), append(list, outer)
		if outer.Type == ClassType { // Its other members go on inheriting.
			list[i].Inside = nil
		}
	}
	if len(places) > 1 {
		inside := list[i].Inside.with(outer.Inside, places[1:], p)
		p = list[i]
		p.Inside = inside
	}
	list[i] = p
	return list
}

// placeOf finds one of another list's properties, or gives -1. Those of one name, as a list's items are, pair off in order.
func (list PropertyList) placeOf(other PropertyList, at int) int {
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

var kinds = [...]field.Kind{
	field.TextKind, field.IntKind, field.NumberKind, field.BoolKind, field.ColorKind, field.FileKind, field.EntityKind, field.DataKind, field.DataKind,
}

// Entries implements scene.EntryLister.
func (p *Properties) Entries() []scene.Entry { return p.entries(nil, p.whole(), nil, "") }

func (p *Properties) entries(entries []scene.Entry, list PropertyList, outer []int, prefix string) []scene.Entry {
	for i, one := range list {
		places, label := append(slices.Clip(outer), i), prefix+cmp.Or(one.Name, strconv.Itoa(i))
		if one.IsContainer() {
			entries = p.entries(entries, one.Inside, places, label+".")
			continue
		}
		f := &field.Field{
			Name: fmt.Sprint(places), Label: label, Kind: kinds[one.Type], Min: math.Inf(-1), Max: math.Inf(1),
			Help: "A custom property of the type " + cmp.Or(one.Custom, TypeNames[one.Type]) + ". As Text renames, adds and removes them.",
		}
		if own, _ := p.Rows.find(label); own == nil {
			f.Help = "Inherited from a class or a tile. Changing it gives this entity a value of its own; deleting that under As Text goes back."
		}
		value := one.Data(p.Scene().Context())
		if one.Type == StringType && strings.Contains(one.Value, "\n") {
			f.Kind = field.RowsKind
		} else if one.Type == ColorType && one.Value == "" {
			value = field.TextOf(field.Color{}.String())
		}
		entries = append(entries, scene.Entry{Field: f, Value: value, Set: func(v field.Value) error { return p.put(places, one, v) }})
	}
	return entries
}

// Get is as on Properties.
func (p *MapProperties) Get(name string, otherwise field.Value) field.Value {
	return (*Properties)(p).Get(name, otherwise)
}

// Set is as on Properties.
func (p *MapProperties) Set(name string, value field.Value) error {
	return (*Properties)(p).Set(name, value)
}

// Names is as on Properties.
func (p *MapProperties) Names() []string { return (*Properties)(p).Names() }

// Entries implements scene.EntryLister.
func (p *MapProperties) Entries() []scene.Entry { return (*Properties)(p).Entries() }
