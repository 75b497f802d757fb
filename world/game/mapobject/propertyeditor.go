package mapobject

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// PropertyEditor changes the properties of an entity, or the defaults of a class, one at a time. It is good for one
// change, and refuses a value that the property's field does not allow.
type PropertyEditor struct {
	Scene *scene.Scene
	// On is the entity whose map gives tiles their numbers. It may be nil.
	On *scene.Entity
	// Class declares the properties. It may be nil.
	Class *types.Class
	// Own are the properties that are stored, and All are those together with what they inherit.
	Own, All types.PropertyList
	// Store replaces Own, as an undoable edit.
	Store func(own types.PropertyList) error
}

// Editor returns an editor for the component's properties as they are now.
func (p *Properties) Editor() PropertyEditor {
	return PropertyEditor{p.Scene(), p.Entity(), p.Class(), p.Rows, p.All(), func(own types.PropertyList) error {
		// The component is looked up again because p may really be a MapProperties.
		return scene.Set(p.Entity().Component(p.Type()), "Rows", own.Encode(p.Scene().Context()))
	}}
}

// Slots yields every property, own or inherited, with its field. Those inside a class or a list follow it.
func (ed PropertyEditor) Slots() iter.Seq[types.Slot] {
	return ed.Scene.Types().Slots(ed.Class, ed.All)
}

// Find returns the property with a name or a dotted path.
func (ed PropertyEditor) Find(name string) (slot types.Slot, found bool) {
	if path, _ := ed.All.Find(name); path != nil {
		for slot := range ed.Slots() {
			if slices.Equal(slot.Path, path) {
				return slot, true
			}
		}
	}
	return slot, false
}

// IsOwn says whether a property is stored, and not only inherited.
func (ed PropertyEditor) IsOwn(slot types.Slot) bool {
	path, _ := ed.Own.Find(slot.Label)
	return path != nil
}

// Value is a property's value as a script gets it, with each tile as its number in the map.
func (ed PropertyEditor) Value(p types.Property) field.Value {
	switch {
	case p.Type == types.TileType && ed.On == nil:
		return field.NumberOf(-1)
	case p.Type == types.TileType:
		return field.NumberOf(TileNumber(ed.On, p.Tile()))
	case !p.IsContainer():
		return p.Data(ed.Scene.Context())
	}
	value := field.ListFrom(p.Inside, ed.Value)
	if p.Type == types.ClassType {
		value.Shape = field.ObjectShape
		for _, member := range p.Inside {
			value.Keys = append(value.Keys, member.Name)
		}
	}
	return value
}

// Set gives a property a value from a user.
func (ed PropertyEditor) Set(slot types.Slot, value field.Value) error {
	next, err := ed.Scene.Types().Assign(slot.Field, slot.Property, value, ed.Scene.Context())
	if err != nil {
		return err
	}
	return ed.Put(slot, ed.withTilesets(next))
}

// Put stores a property in a slot.
func (ed PropertyEditor) Put(slot types.Slot, p types.Property) error {
	return ed.Store(ed.Own.With(ed.All, slot.Path, p))
}

// withTilesets gives each tile that is only a number the tileset that the map has at that number.
func (ed PropertyEditor) withTilesets(p types.Property) types.Property {
	if p.Type == types.TileType && p.Tile().Tileset == "" && ed.On != nil {
		return p.WithTile(TileOf(ed.On, p.Tile().Index))
	}
	p.Inside = slices.Clone(p.Inside)
	for i, inside := range p.Inside {
		p.Inside[i] = ed.withTilesets(inside)
	}
	return p
}

// newSlot returns the slot for a property that is added after the others.
func (ed PropertyEditor) newSlot(f types.Field) types.Slot {
	return types.Slot{Property: f.Property, Path: []int{len(ed.All)}, Label: f.Name, Field: f}
}

func (ed PropertyEditor) checkNewName(name string) error {
	if strings.TrimSpace(name) == "" {
		return errors.New("a property needs a name")
	}
	if _, taken := ed.Find(name); taken {
		return fmt.Errorf("there is already a property named %s", name)
	}
	return nil
}

// Add adds a property with a field's name and type. A list starts with one item, which shows the type of the next.
func (ed PropertyEditor) Add(f types.Field) error {
	if err := ed.checkNewName(f.Name); err != nil {
		return err
	}
	added := ed.Scene.Types().FirstValue(f)
	if f.Item != nil {
		added.Inside = types.PropertyList{ed.Scene.Types().FirstValue(f.Element())}
	}
	return ed.Put(ed.newSlot(f), added)
}

// Append adds an item to a list. If no field says what the items are, it has the type of the last one.
func (ed PropertyEditor) Append(list types.Slot) error {
	item := list.Field.Element()
	if list.Field.Item == nil {
		item = types.Field{}
		if count := len(list.Inside); count > 0 {
			item.Type, item.Custom = list.Inside[count-1].Type, list.Inside[count-1].Custom
		}
	}
	list.Inside = append(slices.Clip(list.Inside), ed.Scene.Types().FirstValue(item))
	return ed.Put(list, list.Property)
}

// Remove takes away a stored property or a list's item. What the property overrode shows again.
func (ed PropertyEditor) Remove(slot types.Slot) error {
	own := ed.Own.With(ed.All, slot.Path, slot.Property) // An inherited list must be stored before it can lose an item.
	path, _ := own.Find(slot.Label)
	return ed.Store(own.Without(path))
}

// Rename gives another name to a stored property that no class declares.
func (ed PropertyEditor) Rename(slot types.Slot, name string) error {
	label := strings.TrimSuffix(slot.Label, slot.Name) + name
	// It may take the place of a default, as when a field was renamed without it.
	if target, found := ed.Find(label); !found || !target.Declared || ed.IsOwn(target) {
		if err := ed.checkNewName(label); err != nil {
			return err
		}
	}
	path, renamed := ed.Own.Find(slot.Label)
	renamed.Name = name
	return ed.Store(ed.Own.With(ed.Own, path, renamed))
}

// faults lists why the fields of a class do not allow some of its stored properties.
func faults(set *types.Set, class *types.Class, own types.PropertyList) (found []string) {
	for slot := range set.Slots(class, own) {
		if err := set.Check(slot.Field, slot.Property); err != nil {
			found = append(found, slot.Label+": "+err.Error())
		}
	}
	return found
}

// Problems implements scene.ProblemChecker.
func (p *Properties) Problems() (problems []scene.Problem) {
	for _, fault := range faults(p.Scene().Types(), p.Class(), p.Rows) {
		problems = append(problems, scene.Problem{Field: "Rows", Cause: fault})
	}
	return problems
}

// FieldChanged implements scene.FieldObserver. It refuses new faults, and lets old ones wait to be mended.
func (p *Properties) FieldChanged(_ *field.Field, before scene.Component) error {
	var was types.PropertyList
	switch before := before.(type) {
	case *Properties:
		was = before.Rows
	case *MapProperties:
		was = before.Rows
	}
	set := p.Scene().Types()
	old, now := faults(set, p.Class(), was), faults(set, p.Class(), p.Rows)
	for _, fault := range now {
		if !slices.Contains(old, fault) && len(now) >= len(old) {
			return errors.New(fault)
		}
	}
	return nil
}

// Problems is the same as Properties.Problems.
func (p *MapProperties) Problems() []scene.Problem { return (*Properties)(p).Problems() }

// FieldChanged is the same as Properties.FieldChanged.
func (p *MapProperties) FieldChanged(f *field.Field, before scene.Component) error {
	return (*Properties)(p).FieldChanged(f, before)
}
