package scripting

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"tilewright/world/field"
	"tilewright/world/project/types"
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
	// ofEntity caches the handle of a Script's entity.
	ofEntity *handle
}

// cachedEntityClass saves a lookup in each use of an entity's member.
var cachedEntityClass atomic.Pointer[class]

func entityClass() *class {
	if cachedEntityClass.Load() == nil {
		cachedEntityClass.Store(classOf(entityType))
	}
	return cachedEntityClass.Load()
}

// EntityHandle returns a script's reference to an entity.
func (e *Env) EntityHandle(id scene.ID) starlark.HasSetField {
	return &handle{env: e, scene: e.scene(), id: id, class: entityClass()}
}

// ComponentHandle returns a script's reference to a component.
func (e *Env) ComponentHandle(c scene.Component) starlark.HasSetField { return e.componentHandle(c) }

func (e *Env) componentHandle(c scene.Component) *handle {
	return &handle{env: e, scene: c.Entity().Scene(), id: c.Entity().ID(), componentType: c.Type(), class: classOf(c.Type().GoType)}
}

var errClosedScene = errors.New("this belongs to a scene that is in another tab, or no longer open")

func (h *handle) refersTo(e *scene.Entity) bool { return e.ID() == h.id && e.Scene() == h.scene }

// entity returns nil if the entity is gone. A script's own entity is found with no lookup.
func (h *handle) entity() *scene.Entity {
	if host := h.env.host; host != nil && host.running != nil {
		if own := host.running.Entity(); h.refersTo(own) && own.Alive() {
			return own
		}
	}
	return h.scene.Entity(h.id)
}

func (h *handle) target() (reflect.Value, error) {
	entity := h.entity()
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

// AttrNames lists the members. A Script also has its entity's, so that its code can write self.Position, and the
// fields that it declares.
func (h *handle) AttrNames() []string {
	if h.componentType == Type {
		_, declared := h.script()
		return slices.Concat(h.class.names, entityClass().names, declared.FieldNames())
	}
	return slices.Clone(h.class.names)
}

// member finds a member by name, or returns nil. It also returns the handle that the member belongs to, which for a
// Script may be the entity.
func (h *handle) member(name string) (*handle, *Member) {
	if m := h.class.members[name]; m != nil || h.componentType != Type {
		return h, m
	}
	if h.ofEntity == nil {
		h.ofEntity = &handle{env: h.env, scene: h.scene, id: h.id, class: entityClass()}
	}
	return h.ofEntity, entityClass().members[name]
}

// declaredField finds a field that the handle's Script declares.
func (h *handle) declaredField(name string) (*Script, *types.Field, error) {
	s, declared := h.script()
	if f := declared.Field(name); f != nil {
		return s, f, nil
	}
	if _, gone := h.target(); gone != nil && h.componentType == Type {
		return nil, nil, gone
	}
	return nil, nil, field.Unknown("field", name, h.AttrNames())
}

func (h *handle) Attr(name string) (starlark.Value, error) {
	if owner, m := h.member(name); m != nil {
		return h.env.get(owner, m)
	}
	s, f, err := h.declaredField(name)
	if err != nil {
		return nil, err
	}
	return h.env.getDeclared(s, f)
}

func (h *handle) SetField(name string, value starlark.Value) error {
	if owner, m := h.member(name); m != nil {
		return h.env.set(owner, m, value, true)
	}
	s, f, err := h.declaredField(name)
	if err != nil {
		return err
	}
	return h.env.setDeclared(s, f, value)
}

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
	if p, g, err := o.gameProperty(name); err != nil {
		return nil, err
	} else if p.get != nil {
		return p.get(o.env, g), nil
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
	if p, g, err := o.gameProperty(name); err != nil {
		return err
	} else if p.set != nil {
		return p.set(o.env, g, value)
	}
	if h := o.env.host; h != nil && o.class.name == "Time" && name == "Scale" {
		return h.setScale(func() error { return o.env.set(o, m, value, true) })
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
