package scene

import (
	"fmt"
	"slices"

	"tilewright/world/field"
	"tilewright/world/scene/history"
)

// Component is a pointer to a registered struct that embeds Base. Snapshots copy the struct shallowly,
// so code must replace a slice or map in it, and never write to its elements.
type Component interface {
	Entity() *Entity
	Type() *Type
	base() *Base
}

// Base ties a component to its entity. It must be the first field of the component's struct.
type Base struct {
	entity        *Entity
	kind          *Type
	unknownFields *field.Value // fields in its file that this version does not know
	// mark must be the last field, so that keyframes can pack the fields after it.
	mark history.Epoch
}

// Entity is the entity that holds the component.
func (b *Base) Entity() *Entity { return b.entity }

// Scene is the scene of the component's entity.
func (b *Base) Scene() *Scene { return b.entity.scene }

// Type is the component's entry in the registry.
func (b *Base) Type() *Type { return b.kind }

func (b *Base) base() *Base { return b }

// Components lists the entity's components in the order added. The slice must not be changed.
func (e *Entity) Components() []Component { return e.components }

// Component returns the entity's component of a type, or nil. The entity may be nil.
func (e *Entity) Component(t *Type) Component {
	if e == nil {
		return nil
	}
	for _, c := range e.components {
		if c.Type() == t {
			return c
		}
	}
	return nil
}

// GetComponent is the entity's component of a type given by name, or nil if it has none.
func (e *Entity) GetComponent(name string) (Component, error) {
	t, err := TypeNamed(name)
	if err != nil {
		return nil, err
	}
	return e.Component(t), nil
}

// Get is an entity's component that is a T, or the zero T. The entity may be nil.
func Get[T any](e *Entity) (none T) {
	if e != nil {
		for _, c := range e.components {
			if match, ok := c.(T); ok {
				return match
			}
		}
	}
	return none
}

// Above returns the T on an entity, or else on its nearest ancestor that has one, or nil.
func Above[T comparable](e *Entity) (none T) {
	for ; e != nil; e = e.parent {
		if found := Get[T](e); found != none {
			return found
		}
	}
	return none
}

type componentsChange struct {
	entity     *Entity
	components []Component
}

func (c *componentsChange) Swap() {
	c.entity.components, c.components = c.components, c.entity.components
	c.entity.scene.structure++
}

// Attach returns the entity's component of a type, adding one with default values if there is none.
// Unlike AddComponent, it neither adds the components that the type needs nor calls Finish.
func (e *Entity) Attach(t *Type) Component {
	if c := e.Component(t); c != nil {
		return c
	}
	c := t.Blank()
	*c.base() = Base{entity: e, kind: t}
	if initializer, ok := c.(Initializer); ok {
		initializer.Init()
	}
	e.LogCommand(func(e *Entity) error { e.Attach(t); return nil })
	e.scene.Apply("", &componentsChange{e, append(slices.Clip(e.components), c)})
	return c
}

// AddComponent adds a component, and any that it needs, with fields given as an object.
func (e *Entity) AddComponent(name string, fields field.Value) (Component, error) {
	return e.AddComponentIn(e.scene.Context(), name, fields)
}

// AddComponentIn is AddComponent with paths and entity names resolved in another context.
func (e *Entity) AddComponentIn(context field.Context, name string, fields field.Value) (Component, error) {
	t, err := TypeNamed(name)
	if err != nil {
		return nil, err
	}
	if e.Component(t) != nil {
		return nil, fmt.Errorf("%s already has a %s", e.name, t.Name)
	}
	b := builder{scene: e.scene, context: context, strict: true}
	err = e.scene.Do("Add "+field.Label(t.Name), func() error {
		b.plan(e, t, fields)
		return b.finish()
	})
	return e.Component(t), err // A failed edit has been undone, which leaves nil.
}

// RemoveComponent removes the component of a type given by name, unless another component needs it.
func (e *Entity) RemoveComponent(name string) error {
	t, err := TypeNamed(name)
	if err != nil {
		return err
	}
	if e.Component(t) == nil {
		return fmt.Errorf("%s has no %s", e.name, t.Name)
	}
	for _, other := range e.components {
		if slices.Contains(other.Type().Needs, t.Name) {
			return fmt.Errorf("%s needs the %s; remove that first", field.Label(other.Type().Name), field.Label(t.Name))
		}
	}
	e.detach(t)
	return nil
}

func (e *Entity) detach(t *Type) {
	e.LogCommand(func(e *Entity) error { e.detach(t); return nil })
	rest := slices.DeleteFunc(slices.Clone(e.components), func(c Component) bool { return c.Type() == t })
	e.scene.Apply("Remove "+field.Label(t.Name), &componentsChange{e, rest})
}
