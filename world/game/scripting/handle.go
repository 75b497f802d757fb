package scripting

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// handle is a script's reference to an entity or to one of its components. It holds an id and not a pointer, since a
// replay makes entities anew.
type handle struct {
	env           *Env
	scene         *scene.Scene
	id            scene.ID
	componentType *scene.Type // nil for the entity itself
	class         *class
}

// EntityHandle returns a script's reference to an entity.
func (e *Env) EntityHandle(id scene.ID) starlark.HasSetField {
	return &handle{e, e.scene(), id, nil, classOf(entityType)}
}

// ComponentHandle returns a script's reference to a component.
func (e *Env) ComponentHandle(c scene.Component) starlark.HasSetField { return e.componentHandle(c) }

func (e *Env) componentHandle(c scene.Component) *handle {
	return &handle{e, c.Entity().Scene(), c.Entity().ID(), c.Type(), classOf(c.Type().GoType)}
}

var errClosedScene = errors.New("this belongs to a scene that is in another tab, or no longer open")

func (h *handle) target() (reflect.Value, error) {
	entity := h.scene.Entity(h.id)
	switch {
	case h.scene != h.env.scene():
		return reflect.Value{}, errClosedScene
	case entity == nil:
		return reflect.Value{}, fmt.Errorf("entity %d is no longer in the scene", h.id)
	case h.componentType == nil:
		return reflect.ValueOf(entity), nil
	}
	c := entity.Component(h.componentType)
	if c == nil {
		return reflect.Value{}, fmt.Errorf("%s no longer has a %s", entity.Name(), h.componentType.Name)
	}
	return reflect.ValueOf(c), nil
}

// toData converts the handle to plain data. A component has its type's name as its one item.
func (h *handle) toData() (field.Value, error) {
	if h.scene != h.env.scene() {
		return noValue, errClosedScene
	}
	name, _ := h.scene.NameOf(h.id)
	data := field.Value{Shape: field.EntityShape, Number: float64(h.id), Text: name}
	if h.componentType != nil {
		data.Items = []field.Value{field.TextOf(h.componentType.Name)}
	}
	return data, nil
}

func (h *handle) String() string {
	name, alive := h.scene.NameOf(h.id)
	if !alive {
		return fmt.Sprintf("<%s %d, gone>", h.class.name, h.id)
	}
	return fmt.Sprintf("<%s %q>", h.class.name, name)
}

func (h *handle) Type() string          { return h.class.name }
func (h *handle) Freeze()               {}
func (h *handle) Hash() (uint32, error) { return uint32(h.id), nil }

// Truth is false once the entity or component is gone.
func (h *handle) Truth() starlark.Bool {
	_, err := h.target()
	return err == nil
}

func (h *handle) CompareSameType(op syntax.Token, other starlark.Value, _ int) (bool, error) {
	o, ok := other.(*handle)
	return equality(op, h, ok && h.scene == o.scene && h.id == o.id && h.componentType == o.componentType)
}

// equality answers a comparison of values that can be equal or unequal, but have no order.
func equality(op syntax.Token, v starlark.Value, equal bool) (bool, error) {
	if op != syntax.EQL && op != syntax.NEQ {
		return false, fmt.Errorf("%s has no order, so %s does not apply", v.Type(), op)
	}
	return equal == (op == syntax.EQL), nil
}

// AttrNames lists the members. A Script also has its entity's, so that its code can write self.Position.
func (h *handle) AttrNames() []string {
	if h.componentType == Type {
		return slices.Concat(h.class.names, classOf(entityType).names)
	}
	return slices.Clone(h.class.names)
}

// member finds a member by name, and the handle that it belongs to, which for a Script may be the entity.
func (h *handle) member(name string) (*handle, *Member, error) {
	if m := h.class.members[name]; m != nil {
		return h, m, nil
	}
	if h.componentType == Type {
		entity := &handle{h.env, h.scene, h.id, nil, classOf(entityType)}
		if m := entity.class.members[name]; m != nil {
			return entity, m, nil
		}
	}
	return nil, nil, field.Unknown("field", name, h.AttrNames())
}

func (h *handle) Attr(name string) (starlark.Value, error) {
	owner, m, err := h.member(name)
	if err != nil {
		return nil, err
	}
	return h.env.get(owner, m)
}

func (h *handle) SetField(name string, value starlark.Value) error {
	owner, m, err := h.member(name)
	if err != nil {
		return err
	}
	return h.env.set(owner, m, value, true)
}
