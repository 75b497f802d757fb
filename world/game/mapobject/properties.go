package mapobject

import (
	"fmt"
	"iter"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// Properties holds an entity's custom properties.
type Properties struct {
	scene.Base

	Rows types.PropertyList `group:"As Text" help:"One property per line, such as health: int = 3. The types are string, int, float, bool, color, file, object, point, path, tile, class and list. Indent the lines that belong to a class or a list."`
}

// MapProperties holds the properties of a whole map. It is a separate component because a map's entity is also its
// lowest layer, which has Properties of its own.
type MapProperties Properties

// members lists what scripts can call on both components.
func members() []*field.Member {
	return []*field.Member{
		field.Method("Get(name, otherwise=None)", "A property's value, its own or inherited. A class is a dict, and boss.health or loot.0 reaches inside one."),
		field.Method("Set(name, value)", "Changes a property, or adds one of the value's type. It fails on a value that the class does not allow."),
		field.Method("Reset(name)", "Gives a property its class's default again, or removes one that has none."),
		field.Method("Places(name)", "Where in the world a point, or each point of a path, is."),
		field.Method("Names", "The properties' names."),
	}
}

// These describe the components, for the list of components.
var (
	PropertiesType    = scene.Define[Properties]("Level", "Holds your own named values, for scripts and other engines to read.", members()...)
	MapPropertiesType = scene.Define[MapProperties]("Level", "Holds your own named values for the whole map. They are separate from the values of its bottom layer.", members()...)
)

// HoldsDataOnly implements scene.DataOnly.
func (*Properties) HoldsDataOnly() {}

// HoldsDataOnly implements scene.DataOnly.
func (*MapProperties) HoldsDataOnly() {}

// Get returns a property's value, or otherwise if there is no such property.
func (p *Properties) Get(name string, otherwise field.Value) field.Value {
	path, found := p.Rows.Find(name)
	if path == nil || found.Type >= types.ClassType {
		path, found = p.forScripts().Find(name)
	}
	if path == nil {
		return otherwise
	}
	return PropertyEditor{Scene: p.Scene(), On: p.Entity()}.Value(found)
}

// Names lists the names of the properties, including inherited ones.
func (p *Properties) Names() []string {
	whole := p.forScripts()
	names := make([]string, len(whole))
	for i, property := range whole {
		names[i] = property.Name
	}
	return names
}

// Set changes a property, or adds one of the value's type. It refuses a value that the property's field does not allow.
func (p *Properties) Set(name string, value field.Value) error {
	name, value, err := p.withPointsForCells(name, value)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	editor := p.Editor()
	slot, found := editor.Find(name)
	if !found {
		slot = editor.newSlot(types.Field{Property: types.Property{Name: name, Type: types.TypeOf(value)}})
	}
	if err := editor.Set(slot, value); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// Reset takes away a property's own value, so that it has its class's default again, or is gone.
func (p *Properties) Reset(name string) error {
	editor := p.Editor()
	slot, found := editor.Find(name)
	if !found {
		return field.Unknown("property", name, p.Names())
	}
	return editor.Remove(slot)
}

// Places returns where in the world a point, or each point of a path, is.
func (p *Properties) Places(name string) []fixed.Vec {
	_, found := p.All().Find(name)
	return p.pointsInWorld(found)
}

// Slots yields every property, own or inherited, with its field.
func (p *Properties) Slots() iter.Seq[types.Slot] { return p.Editor().Slots() }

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

// Reset is the same as Properties.Reset.
func (p *MapProperties) Reset(name string) error { return (*Properties)(p).Reset(name) }

// Places is the same as Properties.Places.
func (p *MapProperties) Places(name string) []fixed.Vec { return (*Properties)(p).Places(name) }
