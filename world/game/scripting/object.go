package scripting

import (
	"fmt"
	"reflect"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"tilewright/world/field"
)

// object is a script's view of a Go value other than an entity or a component: a method's result, an option of an
// enumeration, or a global such as Game.
type object struct {
	env   *Env
	class *class
	value reflect.Value
	// global is set in place of value for a global. Its value is built at each use, since the scene may have been
	// replaced.
	global *field.Global
}

func (e *Env) object(v reflect.Value) *object {
	return &object{env: e, class: classOf(v.Type()), value: v}
}

func (o *object) target() (reflect.Value, error) {
	if o.global == nil {
		return o.value, nil
	}
	from, err := o.env.globalSource(o.global.From)
	if err != nil {
		return from, err
	}
	return o.global.Build(from), nil
}

// option returns the name of the object's value, if the object is an option of an enumeration.
func (o *object) option() (string, bool) {
	if o.global == nil && o.value.Kind() == reflect.Uint8 {
		if chooser, ok := reflect.TypeAssert[field.Chooser](o.value); ok {
			return chooser.Options()[o.value.Uint()], true
		}
	}
	return "", false
}

// properties reads every member of a result but its methods. It returns nothing for a global.
func (o *object) properties() (names []string, values starlark.Tuple, err error) {
	for _, name := range o.class.names {
		if m := o.class.members[name]; m.method == nil && o.global == nil {
			value, err := o.env.get(o, m)
			if err != nil {
				return nil, nil, err
			}
			names, values = append(names, name), append(values, value)
		}
	}
	return names, values, nil
}

func (o *object) String() string {
	if option, ok := o.option(); ok {
		return o.class.name + "." + option
	}
	// The object is written as data, whose depth is limited, so that results that refer to each other do not recurse
	// for ever.
	if data, err := o.env.ToData(o); err == nil {
		return o.class.name + o.env.FromData(data).String()
	}
	return "<" + o.class.name + ">"
}

func (o *object) Type() string          { return o.class.name }
func (o *object) Freeze()               {}
func (o *object) Truth() starlark.Bool  { return true }
func (o *object) Hash() (uint32, error) { return starlark.String(o.String()).Hash() }
func (o *object) AttrNames() []string   { return slices.Clone(o.class.names) }

func (o *object) CompareSameType(op syntax.Token, other starlark.Value, _ int) (bool, error) {
	p, ok := other.(*object)
	return equality(op, o, ok && o.class == p.class && o.global == p.global &&
		(o.global != nil || reflect.DeepEqual(o.value.Interface(), p.value.Interface())))
}

// member finds a member by name, and refuses the members of Game that a scene's scripts may not use.
func (o *object) member(name string) (*Member, error) {
	m, err := o.class.member(name)
	if err == nil && o.env.host != nil && o.class.name == "Game" && !slices.Contains(gameMembersInPlay, name) {
		err = fmt.Errorf("%s.%s is for editor scripts; a scene's script cannot use it", o.class.name, name)
	}
	return m, err
}

func (o *object) Attr(name string) (starlark.Value, error) {
	m, err := o.member(name)
	if err != nil {
		return nil, err
	}
	if o.global != nil && m.method != nil {
		return &boundMethod{o.env, o, o.env.withinBudget(o.class, m.method)}, nil
	}
	return o.env.get(o, m)
}

func (o *object) SetField(name string, value starlark.Value) error {
	m, err := o.member(name)
	if err != nil {
		return err
	}
	return o.env.set(o, m, value, o.global != nil)
}

// Choices is the global that holds the options of an enumeration (a field.Chooser), as in TileTurn.Mirror.
type Choices struct {
	env   *Env
	Class *field.Class
}

func (c Choices) String() string        { return "<" + c.Class.Name + ">" }
func (c Choices) Type() string          { return "choices" }
func (c Choices) Freeze()               {}
func (c Choices) Truth() starlark.Bool  { return true }
func (c Choices) Hash() (uint32, error) { return starlark.String(c.Class.Name).Hash() }
func (c Choices) AttrNames() []string   { return slices.Clone(c.Class.Options()) }

func (c Choices) Attr(name string) (starlark.Value, error) {
	option := slices.Index(c.Class.Options(), name)
	if option < 0 {
		return nil, field.Unknown(c.Class.Name, name, c.Class.Options())
	}
	return c.env.choice(c.Class, option), nil
}
