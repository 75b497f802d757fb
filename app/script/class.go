package script

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"

	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// class is what scripts may do with a Go type: what it declared, or else read its exported fields.
type class struct {
	name    string
	members map[string]*member
	names   []string
}

// member is one of: a field, a method, a getter with perhaps a setter, or a struct field.
type member struct {
	name, signature, help string

	field          *field.Field
	method         *method
	getter, setter *method
	index          []int
	// result is the Go type that reading or calling it gives, if that is known.
	result reflect.Type
}

var classes sync.Map // from reflect.Type to *class

func classOf(t reflect.Type) *class {
	known, ok := classes.Load(t)
	if !ok {
		known, _ = classes.LoadOrStore(t, newClass(t))
	}
	return known.(*class)
}

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func newClass(t reflect.Type) *class {
	c := &class{name: pointee(t).Name(), members: map[string]*member{}}
	declared := field.ClassOf(t)
	if declared == nil {
		for _, f := range reflect.VisibleFields(pointee(t)) {
			if f.IsExported() && !f.Anonymous {
				c.add(&member{name: f.Name, signature: f.Name, index: f.Index, result: f.Type})
			}
		}
		return c
	}
	c.name = declared.Name
	for _, f := range declared.Fields {
		m := &member{name: f.Name, signature: f.Name, help: f.Help, field: f}
		switch f.Kind {
		case field.EntityKind:
			m.result = entityType
		case field.EventKind:
			m.result = reflect.TypeFor[*event]()
		}
		c.add(m)
	}
	for _, m := range declared.Members {
		c.add(newMember(t, m))
	}
	if t.Implements(componentType) {
		c.add(newMember(t, field.Method("Entity", "The entity that holds it.")))
	}
	return c
}

func (c *class) add(m *member) {
	if c.members[m.name] == nil {
		c.members[m.name], c.names = m, append(c.names, m.name)
	}
}

func newMember(t reflect.Type, declared *field.Member) *member {
	m := &member{name: declared.Name, signature: declared.Signature(), help: declared.Help}
	bound := bindMethod(t, m.name, declared.Params)
	if bound == nil {
		f, _ := pointee(t).FieldByName(m.name) // Declare checked that it is one or the other.
		m.index, m.result = f.Index, f.Type
	} else if m.result = bound.result(); declared.Params != nil {
		m.method = bound
		return m
	}
	m.getter, m.setter = bound, bindMethod(t, "Set"+m.name, []field.Param{{Name: m.name}})
	if m.setter != nil && m.setter.fault != nil {
		m.setter = nil // It is a method with a like name, as SetSpeed(cell, speed) is to Speed.
	}
	return m
}

func (c *class) member(name string) (*member, error) {
	if m := c.members[name]; m != nil {
		return m, nil
	}
	return nil, field.Unknown("field", name, c.names)
}

// Assignable says whether scripts can set a property of a class.
func Assignable(c *field.Class, property string) bool {
	m := classOf(c.GoType).members[property]
	return m.setter != nil || m.index != nil && (c.Global() != nil || c.GoType.Implements(componentType))
}

// owner is a Starlark value that stands for a Go value.
type owner interface {
	starlark.Value
	target() (reflect.Value, error)
}

func (e *env) get(o owner, m *member) (starlark.Value, error) {
	if m.method != nil {
		return &boundMethod{e, o, m.method}, nil
	}
	target, err := o.target()
	switch {
	case err != nil:
		return nil, err
	case m.field != nil:
		return e.getField(target, m.field)
	case m.getter != nil:
		return e.invoke(m.getter, target, nil, nil)
	}
	value, err := reflect.Indirect(target).FieldByIndexErr(m.index)
	if err != nil {
		return starlark.None, nil
	}
	return e.wrap(value)
}

func (e *env) getField(target reflect.Value, f *field.Field) (starlark.Value, error) {
	var value field.Value
	if c, ok := reflect.TypeAssert[scene.Component](target); !ok {
		value = f.Get(target, e.context())
	} else if f.Kind == field.EventKind {
		return e.wrap(reflect.ValueOf(&event{e, e.componentHandle(c), f}))
	} else if s, ok := c.(*Script); ok && f == stateField {
		return e.state(s), nil
	} else {
		value = scene.Value(c, f)
	}
	switch {
	case f.Kind == field.NumberKind && value.Shape == field.NumberShape:
		return starlark.Float(value.Number), nil
	case f.Kind == field.PairKind && len(value.Items) == 2:
		return starlark.Tuple{starlark.Float(value.Items[0].Number), starlark.Float(value.Items[1].Number)}, nil
	case f.Kind == field.FileKind && value.Text == "":
		return starlark.None, nil
	case f.Kind == field.ChoiceKind && !f.Computed && field.ClassOf(f.Storage(target).Type()) != nil:
		return e.choice(field.ClassOf(f.Storage(target).Type()), slices.Index(f.Options, value.Text)), nil
	}
	return e.unpack(value), nil
}

// set assigns a member. A struct field can be assigned only if the owner is open to that.
func (e *env) set(o owner, m *member, value starlark.Value, open bool) error {
	target, err := o.target()
	if err != nil {
		return err
	}
	component, isComponent := reflect.TypeAssert[scene.Component](target)
	switch {
	case m.field != nil && m.field.Kind == field.EventKind:
		return fmt.Errorf("%s is an event; listen with %s.Add(function)", m.name, m.name)
	case m.field != nil && m.field.Kind == field.FunctionKind:
		return e.setHook(component, m.field, value)
	case m.field == stateField:
		return e.setState(component.(*Script), value)
	case m.field != nil && isComponent:
		data, err := e.pack(value)
		if err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
		return scene.SetIn(e.context(), component, m.name, data)
	case m.setter != nil && e.editor != nil && target.Type() == entityType && strings.HasSuffix(m.name, "Position"):
		moved, _ := reflect.TypeAssert[*scene.Entity](target)
		return editor.Settling(moved, func() error {
			_, err := e.invoke(m.setter, target, starlark.Tuple{value}, nil)
			return err
		})
	case m.setter != nil:
		_, err := e.invoke(m.setter, target, starlark.Tuple{value}, nil)
		return err
	case m.index == nil || !open || target.Kind() != reflect.Pointer:
		return fmt.Errorf("%s can be read but not set", m.name)
	}
	parsed := reflect.New(m.result).Elem()
	if err := e.read(value, parsed); err != nil {
		return fmt.Errorf("%s: %w", m.name, err)
	}
	write := func() { target.Elem().FieldByIndex(m.index).Set(parsed) }
	if isComponent {
		scene.Modify(component, write)
	} else {
		write()
	}
	return nil
}
