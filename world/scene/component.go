package scene

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/scene/history"
	"tilewright/world/scene/keyframe"
)

// Component is a pointer to a registered struct that embeds Base. Its state is plain
// data: slices in it are replaced, never written to, since snapshots share them.
type Component interface {
	Entity() *Entity
	Type() *Type
	base() *Base
}

// Base ties a component to its entity.
type Base struct {
	entity *Entity
	kind   *Type
	extra  *field.Value // fields in its file that this version does not know
	// mark must be the last field, so that keyframes can pack the fields after it.
	mark history.Epoch
}

// Entity holds the component.
func (b *Base) Entity() *Entity { return b.entity }

// Scene holds the component's entity.
func (b *Base) Scene() *Scene { return b.entity.scene }

// Type is the component's entry in the registry.
func (b *Base) Type() *Type { return b.kind }

func (b *Base) base() *Base { return b }

// Type is a kind of component.
type Type struct {
	*field.Class
	// Category is its heading in the Add Component list. One with none is not offered there.
	Category string
	// Needs names the components that are added along with it.
	Needs []string

	blank      func() Component
	snapshot   func(Component) snapshot
	plainWords int
	dataOnly   bool
	// number is its place in the order of registering.
	number int
	// touchLabel names an undo step that changes one.
	touchLabel string
}

// Blank is a component with its defaults, on no entity.
func (t *Type) Blank() Component { return t.blank() }

// IsDataOnly reports whether the components of this type are DataOnly.
func (t *Type) IsDataOnly() bool { return t.dataOnly }

var types []*Type

// pointerTo is the pointer to a component's struct.
type pointerTo[T any] interface {
	*T
	Component
}

// Register is Define and then AddTypes, for a component that a user's own program adds. Call it when the package loads.
func Register[T any, P pointerTo[T]](category, help string, members ...*field.Member) *Type {
	return AddTypes(Define[T, P](category, help, members...))[0]
}

// Define describes a struct as a component. Scenes can hold it once it has been given to AddTypes.
func Define[T any, P pointerTo[T]](category, help string, members ...*field.Member) *Type {
	t := &Type{Class: field.Declare[P](reflect.TypeFor[T]().Name(), help, members...), Category: category}
	var defaults T
	for _, f := range t.Fields {
		if f.Computed {
			continue
		}
		if err := f.Set(reflect.ValueOf(&defaults), f.Default, field.Context{}); err != nil {
			panic(fmt.Sprintf("%s.%s: %v", t.Name, f.Name, err))
		}
	}
	t.blank = func() Component { return P(new(defaults)) }
	t.snapshot = func(c Component) snapshot { return &componentSnapshot[T, P]{c.(P), *c.(P)} }
	t.plainWords = keyframe.PlainWords(reflect.TypeFor[T]())
	_, t.dataOnly = t.blank().(DataOnly)
	t.touchLabel = "Change " + t.Name
	return t
}

// Needing names the components that are added along with this one, and returns it.
func (t *Type) Needing(names ...string) *Type {
	t.Needs = names
	return t
}

// AddTypes lets scenes hold some kinds of component, and returns them. Call it when the package loads.
func AddTypes(added ...*Type) []*Type {
	for _, t := range added {
		t.number = len(types)
		types = append(types, t)
	}
	slices.SortFunc(types, func(a, b *Type) int { return strings.Compare(a.Name, b.Name) })
	return added
}

// Types lists every kind of component by name. The slice must not be changed.
func Types() []*Type { return types }

// TypeNamed finds a kind of component, forgiving letter case and spaces.
func TypeNamed(name string) (*Type, error) {
	if t := field.Named(types, name, func(t *Type) string { return t.Name }); t != nil {
		return t, nil
	}
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.Name
	}
	return nil, field.Unknown("component", name, names)
}

// Components are in the order added. The slice must not be changed.
func (e *Entity) Components() []Component { return e.components }

// Component is the entity's one of a type, or nil.
func (e *Entity) Component(t *Type) Component {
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

// Above is the T on an entity, or else on the nearest one that it is inside, or nil.
func Above[T interface {
	comparable
	Component
}](e *Entity) (none T) {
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

// Attach adds a component with its defaults.
func (e *Entity) Attach(t *Type) Component {
	if c := e.Component(t); c != nil {
		return c
	}
	c := t.blank()
	*c.base() = Base{entity: e, kind: t}
	if initer, ok := c.(Initializer); ok {
		initer.Init()
	}
	e.LogCommand(func(e *Entity) error { e.Attach(t); return nil })
	e.scene.Apply("", &componentsChange{e, append(slices.Clip(e.components), c)})
	return c
}

// AddComponent adds a component, and any that it needs, with fields given as an object.
func (e *Entity) AddComponent(name string, fields field.Value) (Component, error) {
	return e.AddComponentIn(e.scene.Context(), name, fields)
}

// AddComponentIn is AddComponent with the fields read in another context.
func (e *Entity) AddComponentIn(context field.Context, name string, fields field.Value) (Component, error) {
	t, err := TypeNamed(name)
	if err != nil {
		return nil, err
	}
	if e.Component(t) != nil {
		return nil, fmt.Errorf("%s already has a %s", e.name, t.Name)
	}
	b := builder{scene: e.scene, context: context, strict: true}
	if err := e.scene.Do("Add "+field.Label(t.Name), func() error {
		b.plan(e, t, fields)
		return b.finish()
	}); err != nil {
		return nil, err
	}
	return e.Component(t), nil
}

// RemoveComponent takes away the component of a type given by name, unless another needs it.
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
