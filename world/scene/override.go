package scene

import (
	"fmt"
	"reflect"

	"tilewright/world/field"
)

// Prefab is the file that the entity is a copy of, or "".
func (e *Entity) Prefab() field.Path { return e.prefab }

// PrefabRoot is the copy that the entity is, or is a part of, or nil.
func (e *Entity) PrefabRoot() *Entity {
	switch {
	case e.inherited():
		return e.parent.PrefabRoot()
	case e.prefab != "":
		return e
	}
	return nil
}

// part is the child with a key, or nil. The entity may be nil.
func (e *Entity) part(key string) *Entity {
	if e != nil && key != "" {
		for _, child := range e.children {
			if child.key == key {
				return child
			}
		}
	}
	return nil
}

// childKeys lists the keys of the entity's children. The entity may be nil.
func (e *Entity) childKeys() (keys []string) {
	if e != nil {
		for _, child := range e.children {
			keys = append(keys, child.key)
		}
	}
	return keys
}

// ownModel is the prefab that the entity names, or nil if it names none or that is broken.
func (e *Entity) ownModel() *Entity {
	if e.prefab == "" {
		return nil
	}
	root, _ := e.scene.model(e.prefab) // Strangers reports why.
	return root
}

// inherited says whether the entity came with the prefab of a copy that it is inside.
func (e *Entity) inherited() bool {
	return e.key != "" && e.parent != nil && e.parent.original().part(e.key) != nil
}

// original is the entity in a prefab that this one takes after, or nil.
func (e *Entity) original() *Entity {
	if e.key != "" && e.parent != nil {
		if part := e.parent.original().part(e.key); part != nil {
			return part
		}
	}
	return e.ownModel()
}

// keyChildren gives each child a key of its own, which outlasts renaming. Those that are settled keep theirs.
func (e *Entity) keyChildren(settled func(*Entity) bool) {
	taken, repeats := map[string]bool{"": true}, map[string]int{}
	var rest []*Entity
	for _, child := range e.children {
		if settled(child) && !taken[child.key] {
			taken[child.key] = true
		} else {
			rest = append(rest, child)
		}
	}
	original := e.original()
	for _, child := range rest {
		key := child.name
		for taken[key] || original.part(key) != nil {
			repeats[child.name]++
			key = fmt.Sprintf("%s#%d", child.name, repeats[child.name]+1)
		}
		taken[key] = true
		child.setTraits("", func(t *traits) { t.key = key })
	}
}

// counterpart is what an entity in a prefab's scene stands for to e, which takes after original.
func counterpart(target, e, original *Entity) *Entity {
	for ; original.Parent() != nil; original = original.parent {
		e = e.parent
	}
	var find func(*Entity) *Entity
	find = func(target *Entity) *Entity {
		switch {
		case target == original:
			return e
		case target.Parent() == nil:
			return e.scene.findOutside(target.name)
		}
		return find(target.parent).part(target.key)
	}
	return find(target)
}

// findOutside finds an entity that a prefab names but does not hold. While a prefab is
// built, that is a stand-in for the entity of that name wherever the prefab is placed.
func (s *Scene) findOutside(name string) *Entity {
	found := s.Find(name)
	if found == nil && s.modelling {
		found, _ = s.Spawn(name, nil) // A full scene gives none.
	}
	return found
}

// ownValue is what a component itself holds in a field, with absolute paths.
func ownValue(c Component, f *field.Field) field.Value {
	if namesDeleted(c, f) {
		return field.DeletedEntity()
	}
	return f.Get(reflect.ValueOf(c), field.Context{Entities: c.Entity().scene})
}

// inheritedValue is what a field of c holds if it is not overridden.
func inheritedValue(c, original Component, f *field.Field) field.Value {
	value := ownValue(original, f)
	if value.Shape != field.EntityShape {
		return value
	}
	from := original.Entity()
	if target := counterpart(from.scene.byID[ID(value.Number)], c.Entity(), from); target != nil {
		return field.Value{Shape: field.EntityShape, Number: float64(target.id), Text: target.name}
	}
	return field.Value{}
}

func differs(c, original Component, f *field.Field) bool {
	return c.Entity().scene.saves(f) && !ownValue(c, f).Equal(inheritedValue(c, original, f))
}

// originalOf is the component in a prefab that c takes after, or nil.
func originalOf(c Component) Component {
	if original := c.Entity().original(); original != nil {
		return original.Component(c.Type())
	}
	return nil
}

// overrideAnswers last until the scene changes, since comparing a map's Tiles reads them all.
type overrideAnswers struct {
	version uint64
	known   map[fieldOf]bool
}

type fieldOf struct {
	component Component
	field     *field.Field
}

// Overridden says whether a field of a prefab's copy differs from the prefab's. It is cheap enough for every frame.
func Overridden(c Component, f *field.Field) bool {
	original := originalOf(c)
	if original == nil {
		return false
	}
	s := c.Entity().scene
	answers := &s.overrides
	if answers.known == nil || answers.version != s.Version() {
		*answers = overrideAnswers{s.Version(), map[fieldOf]bool{}}
	}
	answer, known := answers.known[fieldOf{c, f}]
	if !known {
		answer = differs(c, original, f)
		answers.known[fieldOf{c, f}] = answer
	}
	return answer
}

// Revert gives a field of a prefab's copy the prefab's value again.
func Revert(c Component, f *field.Field) error {
	original := originalOf(c)
	if original == nil {
		return fmt.Errorf("the %s of %s does not come from a prefab", c.Type().Name, c.Entity().name)
	}
	if !differs(c, original, f) {
		return nil
	}
	return c.Entity().scene.Do("Revert "+f.Label, func() error {
		if Owner(c, f) == c {
			return Set(c, f.Name, inheritedValue(c, original, f))
		}
		_, err := store(c.Entity().scene.Context(), c, f, inheritedValue(c, original, f))
		return err
	})
}

func (e *Entity) fieldAt(component, name string) (Component, *field.Field, error) {
	c, err := e.GetComponent(component)
	if err != nil {
		return nil, nil, err
	}
	if c == nil {
		return nil, nil, fmt.Errorf("%s has no %s", e.name, component)
	}
	f, err := fieldNamed(c.Type(), name)
	return c, f, err
}

// IsOverridden is Overridden by name.
func (e *Entity) IsOverridden(component, name string) (bool, error) {
	c, f, err := e.fieldAt(component, name)
	return err == nil && Overridden(c, f), err
}

// RevertField is Revert by name.
func (e *Entity) RevertField(component, name string) error {
	c, f, err := e.fieldAt(component, name)
	if err != nil {
		return err
	}
	return Revert(c, f)
}

// PartlyOverridable is a field's type, on a pointer, that is made of named parts. A prefab's copy overrides them one at a time.
type PartlyOverridable interface {
	// EncodeOver writes, as an object, how the value differs from another of its type. Where it cannot, it writes the whole value.
	EncodeOver(inherited PartlyOverridable, c field.Context) field.Value
	// Overridden is a new value: this one with the differences that EncodeOver wrote.
	Overridden(differences field.Value, c field.Context) (PartlyOverridable, error)
}

func divisibleIn(c Component, f *field.Field) (PartlyOverridable, bool) {
	if f.Computed || f.Kind != field.RowsKind {
		return nil, false
	}
	return reflect.TypeAssert[PartlyOverridable](storage(c, f).Addr())
}

// storeOverrides sets a Divisible field from its differences. The original is nil if the prefab has lost the component.
func storeOverrides(context field.Context, c, original Component, f *field.Field, differences field.Value) error {
	if original == nil {
		original = c.Type().Blank()
	}
	inherited, _ := divisibleIn(original, f)
	whole, err := inherited.Overridden(differences, context)
	if err != nil {
		return err
	}
	Modify(c, func() { storage(c, f).Set(reflect.ValueOf(whole).Elem()) })
	return nil
}
