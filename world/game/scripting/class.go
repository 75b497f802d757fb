package scripting

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// class lists what scripts may do with a Go type: the members declared in package field, or for an undeclared struct
// its exported fields.
type class struct {
	name    string
	goType  reflect.Type
	members map[string]*Member
	names   []string
}

// Member is a name that scripts can use on a class. It is a declared field, a method, a getter with perhaps a setter,
// or a plain struct field.
type Member struct {
	// Signature is how the member is written, with its arguments.
	Name, Signature, Help string
	// Result is the Go type that reading or calling the member gives, or nil if that is not known.
	Result reflect.Type

	// Exactly one of field, method, getter and index is set. index locates a plain struct field.
	field          *field.Field
	method         *method
	getter, setter *method
	index          []int
}

// classes caches a *class for each reflect.Type.
var classes sync.Map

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
	c := &class{name: pointee(t).Name(), goType: t, members: map[string]*Member{}}
	declared := field.ClassOf(t)
	if declared == nil {
		for _, f := range reflect.VisibleFields(pointee(t)) {
			if f.IsExported() && !f.Anonymous {
				c.add(&Member{Name: f.Name, Signature: f.Name, index: f.Index, Result: f.Type})
			}
		}
		return c
	}
	c.name = declared.Name
	for _, f := range declared.Fields {
		m := &Member{Name: f.Name, Signature: f.Name, Help: f.Help, field: f}
		switch f.Kind {
		case field.EntityKind:
			m.Result = entityType
		case field.EventKind:
			m.Result = reflect.TypeFor[*event]()
		case field.ChoiceKind:
			if !f.Computed {
				m.Result = ClassType(f.Storage(reflect.New(pointee(t))).Type())
			}
		}
		c.add(m)
	}
	for _, m := range declared.Members {
		c.add(newMember(t, m))
	}
	if c.name == "Game" {
		c.members["Scene"].Result = reflect.TypeFor[string]() // gameProperty gives its path, not what the Go method returns.
	}
	if t.Implements(componentType) {
		c.add(newMember(t, field.Method("Entity", "The entity that holds it.")))
	}
	return c
}

// add adds a member, unless the class has one of that name already.
func (c *class) add(m *Member) {
	if c.members[m.Name] == nil {
		c.members[m.Name], c.names = m, append(c.names, m.Name)
	}
}

// newMember finds the Go method or struct field behind a declared member. A method declared without brackets is a
// getter.
func newMember(t reflect.Type, declared *field.Member) *Member {
	m := &Member{Name: declared.Name, Signature: declared.Signature(), Help: declared.Help}
	bound := bindMethod(t, m.Name, declared.Params)
	if bound == nil {
		f, _ := pointee(t).FieldByName(m.Name) // Declare checked that it is one or the other.
		m.index, m.Result = f.Index, f.Type
	} else {
		m.Result = bound.result()
	}
	if bound != nil && declared.Params != nil {
		m.method = bound
		return m
	}
	m.getter, m.setter = bound, bindMethod(t, "Set"+m.Name, []field.Param{{Name: m.Name}})
	if m.setter != nil && m.setter.err != nil {
		m.setter = nil // The method only has a setter's name, like SetSpeed(cell, speed).
	}
	return m
}

func (c *class) member(name string) (*Member, error) {
	if m := c.members[name]; m != nil {
		return m, nil
	}
	return nil, field.Unknown("field", name, c.names)
}

// Members lists what scripts can use on a value of a Go type, by name. The map must not be changed.
func Members(t reflect.Type) map[string]*Member { return classOf(t).members }

// MemberNames lists the keys of Members in the order of their declaration. The slice must not be changed.
func MemberNames(t reflect.Type) []string { return classOf(t).names }

// Err says why the member's declaration does not fit its Go method, or is nil if it does.
func (m *Member) Err() error {
	if bound := cmp.Or(m.method, m.getter); bound != nil {
		return bound.err
	}
	return nil
}

// Field is the declared field that the member is, or nil.
func (m *Member) Field() *field.Field { return m.field }

// Params lists a method's parameters. ok is false if the member is not a method.
func (m *Member) Params() (params []Param, ok bool) {
	if m.method == nil {
		return nil, false
	}
	return m.method.params, true
}

// Results lists the Go types of what a member other than a field gives. Several reach a script as a tuple.
func (m *Member) Results() []reflect.Type {
	if bound := cmp.Or(m.method, m.getter); bound != nil && m.Result == nil {
		return bound.resultTypes()
	}
	return []reflect.Type{m.Result}
}

// Assignable says whether scripts can set a property of a class.
func Assignable(c *field.Class, property string) bool {
	m := classOf(c.GoType).members[property]
	return m.setter != nil || m.index != nil && (c.Global() != nil || c.GoType.Implements(componentType))
}

// owner is a Starlark value that stands for a Go value with members: a handle or an object.
type owner interface {
	starlark.Value
	target() (reflect.Value, error)
}

// get reads a member for a script.
func (e *Env) get(o owner, m *Member) (starlark.Value, error) {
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
	return e.toScript(value)
}

// getField reads a declared field. A number field always gives a float, even if its value is whole.
func (e *Env) getField(target reflect.Value, f *field.Field) (starlark.Value, error) {
	var value field.Value
	if c, ok := reflect.TypeAssert[scene.Component](target); !ok {
		value = f.Get(target, e.context())
	} else if f.Kind == field.EventKind {
		return e.toScript(reflect.ValueOf(&event{e, e.componentHandle(c), f}))
	} else if s, ok := c.(*Script); ok && f == stateField {
		return e.state(s), nil
	} else {
		value = f.Get(reflect.ValueOf(scene.Owner(c, f)), e.context())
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
	return e.FromData(value), nil
}

// set assigns a member for a script. A plain struct field can be assigned only if writable is true.
func (e *Env) set(o owner, m *Member, value starlark.Value, writable bool) error {
	target, err := o.target()
	if err != nil {
		return err
	}
	component, isComponent := reflect.TypeAssert[scene.Component](target)
	switch {
	case m.field != nil && m.field.Kind == field.EventKind:
		return fmt.Errorf("%s is an event; listen with %s.Add(function)", m.Name, m.Name)
	case m.field != nil && m.field.Kind == field.FunctionKind:
		return e.setHook(component, m.field, value)
	case m.field == stateField:
		return e.setState(component.(*Script), value)
	case m.field != nil && isComponent:
		data, err := e.ToData(value)
		if err != nil {
			return fmt.Errorf("%s: %w", m.Name, err)
		}
		return scene.SetIn(e.context(), component, m.Name, data)
	case m.setter != nil && e.editor != nil && target.Type() == entityType && strings.HasSuffix(m.Name, "Position"):
		moved, _ := reflect.TypeAssert[*scene.Entity](target)
		return e.editor.Move(moved, func() error {
			_, err := e.invoke(m.setter, target, starlark.Tuple{value}, nil)
			return err
		})
	case m.setter != nil:
		_, err := e.invoke(m.setter, target, starlark.Tuple{value}, nil)
		return err
	case m.index == nil || !writable || target.Kind() != reflect.Pointer:
		return fmt.Errorf("%s can be read but not set", m.Name)
	}
	parsed := reflect.New(m.Result).Elem()
	if err := e.fromScript(value, parsed); err != nil {
		return fmt.Errorf("%s: %w", m.Name, err)
	}
	write := func() { target.Elem().FieldByIndex(m.index).Set(parsed) }
	if isComponent {
		scene.Modify(component, write)
	} else {
		write()
	}
	return nil
}
