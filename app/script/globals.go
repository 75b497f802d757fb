package script

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"go.starlark.net/starlark"

	"tilewright/app/profiling"
	"tilewright/physics/fixed"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

func init() {
	field.Offer(func(ed *editor.Editor) *editor.Editor { return ed })
	field.Offer(func(ed *editor.Editor) *editor.SceneView { return ed.SceneView })
	field.Offer(func(ed *editor.Editor) *editor.Art { return ed.Art })
	field.Offer(func(ed *editor.Editor) *editor.Create { return ed.Create })
	field.Offer(func(ed *editor.Editor) *editor.Window { return &ed.Window })
	field.Offer(profiling.Of)
	field.Offer(func(g *play.Game) *play.Game { return g })
	field.Offer(func(g *play.Game) *play.Time { return &g.Time })
	field.Offer((*env).input)
	field.Offer(func(e *env) functions { return functions{e} })
}

// input is what Input means here: in a scene's script, its entity's owner's.
func (e *env) input() *play.Input {
	if e.host != nil && e.host.running != nil {
		return e.game().InputOf(e.host.running.Entity())
	}
	return &e.game().Input
}

// gameInPlay is all of Game that a scene's own scripts may use. The rest drives play from outside.
var gameInPlay = []string{"Playing", "Paused", "Bindings", "Bind", "RemoveAction"}

// EditorOnly says whether a class is a global that a scene's own scripts do not get.
func EditorOnly(c *field.Class) bool {
	return c.Global() != nil && c.Global().From == reflect.TypeFor[*editor.Editor]()
}

func (e *env) predeclare() starlark.StringDict {
	globals := starlark.StringDict{}
	for _, c := range field.Classes() {
		switch {
		case c.Options() != nil:
			globals[c.Name] = choices{e, c}
		case c.Global() == nil, e.editor == nil && EditorOnly(c):
		case c == Functions:
			o := &object{env: e, class: classOf(c.GoType), global: c.Global()}
			for name, m := range o.class.members {
				globals[name] = &boundMethod{e, o, m.method}
			}
		default:
			globals[c.Name] = &object{env: e, class: classOf(c.GoType), global: c.Global()}
		}
	}
	return globals
}

// source is what a global is built from.
func (e *env) source(t reflect.Type) (reflect.Value, error) {
	if t == reflect.TypeFor[field.Nothing]() {
		return reflect.Zero(t), nil
	}
	if e.host != nil && e.loading > 0 { // A rewind does not run it again.
		return reflect.Value{}, errors.New("the top level of a scene's script cannot use the scene or the game; do this in Start(self)")
	}
	for _, source := range [...]reflect.Value{reflect.ValueOf(e), reflect.ValueOf(e.scene()), reflect.ValueOf(e.game()), reflect.ValueOf(e.editor)} {
		if source.Type() == t {
			return source, nil
		}
	}
	return reflect.Value{}, fmt.Errorf("no global can be built from a %v", t)
}

// guard gives the few methods that could hang the editor, or lose work, a check that Go callers do not need.
func (e *env) guard(c *class, m *method) *method {
	var checked reflect.Value
	switch {
	case c.name == "Game" && m.name == "Step":
		checked = reflect.ValueOf(e.stepWithinBudget)
	case c.name == "Editor" && e.keepsUnsaved && slices.Contains([]string{"NewScene", "Open", "OpenLevel", "CloseTab"}, m.name):
		checked = reflect.MakeFunc(m.fn.Type(), func(in []reflect.Value) []reflect.Value {
			if e.editor.Modified() {
				return []reflect.Value{reflect.ValueOf(&errUnsaved).Elem()}
			}
			return m.fn.Call(in)
		})
	default:
		return m
	}
	guarded := *m
	guarded.fn = checked
	return &guarded
}

var errUnsaved = errors.New("the open scene has changes that are not saved; save or undo them first")

func (e *env) stepWithinBudget(g *play.Game, n int) error {
	err := g.Step(min(n, 1))
	for ; n > 1 && err == nil && g.Playing(); n-- {
		if err = e.overspent(); err == nil {
			err = g.Step(1)
		}
	}
	return err
}

// functions are the globals that are called on nothing.
type functions struct{ env *env }

// Functions declares the globals that are called on nothing, such as Find.
var Functions = field.Declare[functions]("Functions", "Called by name alone.",
	field.Method("Find(name)", "The first entity with a name, or None."),
	field.Method("FindAll(type)", "Every component of a type on entities that are on, in Hierarchy order."),
	field.Method("Spawn(name, parent=None, at=None)", "Makes an empty entity at a point in the world, or else on its parent."),
	field.Method("Instantiate(prefab, at=None, parent=None)", "Places a copy of a prefab file at a point in the world, and returns it."),
	field.Method("Send(message, value=None)", "Gives a message to every component that listens for messages, in Hierarchy order."),
)

// Find is the first entity with a name.
func (f functions) Find(name string) *scene.Entity { return f.env.scene().Find(name) }

// FindAll lists the components of a type.
func (f functions) FindAll(name string) (found []scene.Component, err error) {
	t, err := scene.TypeNamed(name)
	for _, c := range scene.All[scene.Component](f.env.scene()) {
		if c.Type() == t {
			found = append(found, c)
		}
	}
	return found, err
}

// Spawn makes an empty entity.
func (f functions) Spawn(name string, parent *scene.Entity, at *fixed.Vec) (*scene.Entity, error) {
	return f.create("Create "+name, at, func(s *scene.Scene) (*scene.Entity, error) { return s.Spawn(name, parent) })
}

// Instantiate places a copy of a prefab.
func (f functions) Instantiate(context field.Context, prefab field.Path, at *fixed.Vec, parent *scene.Entity) (*scene.Entity, error) {
	return f.create("Place Prefab", at, func(s *scene.Scene) (*scene.Entity, error) { return s.Instantiate(context, prefab, parent) })
}

func (f functions) create(label string, at *fixed.Vec, build func(*scene.Scene) (*scene.Entity, error)) (made *scene.Entity, err error) {
	s := f.env.scene()
	err = s.Do(label, func() (err error) {
		if made, err = build(s); err != nil || at == nil {
			return err
		}
		if f.env.editor != nil {
			return editor.Place(made, *at)
		}
		made.SetPosition(*at)
		return nil
	})
	return made, err
}

// Send gives a message to all that listen.
func (f functions) Send(message string, value field.Value) error {
	s := f.env.scene()
	if f.env.game().Stepping() {
		return s.Send(message, value)
	}
	return s.Do("Send "+message, func() error { return s.Send(message, value) })
}
