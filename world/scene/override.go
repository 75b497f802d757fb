package scene

import (
	"fmt"
	"reflect"

	"tilewright/world/field"
)

// Prefab is the file that the entity is a copy of, or "".
func (e *Entity) Prefab() field.Path { return e.prefab }

// PrefabRoot returns the prefab's copy that the entity is, or is a part of, or nil.
func (e *Entity) PrefabRoot() *Entity {
	switch {
	case e.inherited():
		return e.parent.PrefabRoot()
	case e.prefab != "":
		return e
	}
	return nil
}

// part returns the child with a key, or nil. The entity may be nil.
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

// ownModel returns the model of the prefab that the entity names, or nil if it names none or the prefab cannot be read.
func (e *Entity) ownModel() *Entity {
	if e.prefab == "" {
		return nil
	}
	root, _ := e.scene.model(e.prefab) // LoadWarnings reports the error.
	return root
}

// inherited reports whether the entity is a part: one that came with the prefab of an ancestor.
func (e *Entity) inherited() bool {
	return e.key != "" && e.parent != nil && e.parent.original().part(e.key) != nil
}

// original returns the entity in a prefab's model that this one takes its values from, or nil.
func (e *Entity) original() *Entity {
	if e.key != "" && e.parent != nil {
		if part := e.parent.original().part(e.key); part != nil {
			return part
		}
	}
	return e.ownModel()
}

// keyChildren gives each child a unique key, made from its name. A child for which keepsKey is true keeps the key that it has.
func (e *Entity) keyChildren(keepsKey func(*Entity) bool) {
	taken, repeats := map[string]bool{"": true}, map[string]int{}
	var rest []*Entity
	for _, child := range e.children {
		if keepsKey(child) && !taken[child.key] {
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
		child.changeSettings("", func(t *settings) { t.key = key })
	}
}

// counterpart translates a reference from a prefab into a copy. Given that e is the copy of original, it returns the entity
// in e's scene that corresponds to target, which is in original's scene. It returns nil if there is none.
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

// findOutside finds, by name, an entity that a prefab refers to but does not contain. While a prefab's model is being built,
// it makes an empty placeholder, which stands for the entity of that name in whichever scene the prefab is placed.
func (s *Scene) findOutside(name string) *Entity {
	found := s.Find(name)
	if found == nil && s.buildingPrefab {
		found, _ = s.Spawn(name, nil) // If the scene is full, this leaves nil.
	}
	return found
}

// ownValue is the value that a component itself holds in a field, with absolute paths, even if another component owns the field.
func ownValue(c Component, f *field.Field) field.Value {
	if namesDeleted(c, f) {
		return field.DeletedEntity()
	}
	return f.Get(reflect.ValueOf(c), field.Context{Entities: c.Entity().scene})
}

// inheritedValue is the value that a field of c has when it is not overridden.
func inheritedValue(c, original Component, f *field.Field) field.Value {
	value := ownValue(original, f)
	if value.Shape != field.EntityShape {
		return value
	}
	from := original.Entity()
	return counterpart(from.scene.byID[ID(value.Number)], c.Entity(), from).AsValue()
}

func differs(c, original Component, f *field.Field) bool {
	return c.Entity().scene.saves(f) && !ownValue(c, f).Equal(inheritedValue(c, original, f))
}

// Original returns the component in a prefab that a copy's component takes its values from, or nil. It must not be changed.
func Original(c Component) Component { return c.Entity().original().Component(c.Type()) }

// overrideCache remembers the results of Overridden until the scene changes, since comparing a map's Tiles reads every cell.
type overrideCache struct {
	version uint64
	known   map[fieldOf]bool
}

type fieldOf struct {
	component Component
	field     *field.Field
}

// Overridden reports whether a field of a prefab's copy differs from the prefab's. It is cheap enough to call in every frame.
func Overridden(c Component, f *field.Field) bool {
	original := Original(c)
	if original == nil {
		return false
	}
	s := c.Entity().scene
	answers := &s.overrides
	if answers.known == nil || answers.version != s.Version() {
		*answers = overrideCache{s.Version(), map[fieldOf]bool{}}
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
	original := Original(c)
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

func asPartlyOverridable(c Component, f *field.Field) (field.PartlyOverridable, bool) {
	if f.Computed || f.Kind != field.RowsKind {
		return nil, false
	}
	return reflect.TypeAssert[field.PartlyOverridable](storage(c, f).Addr())
}

// storeOverrides sets a PartlyOverridable field from its differences. original is nil if the prefab no longer has the component.
func storeOverrides(context field.Context, c, original Component, f *field.Field, differences field.Value) error {
	if original == nil {
		original = c.Type().Blank()
	}
	inherited, _ := asPartlyOverridable(original, f)
	whole, err := inherited.Overridden(differences, context)
	if err != nil {
		return err
	}
	Modify(c, func() { storage(c, f).Set(reflect.ValueOf(whole).Elem()) })
	return nil
}
