package scripting

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"go.starlark.net/starlark"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/scripting/limits"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// The globals that every script has, besides those that features offer themselves, such as Physics.
var _ = []*field.Global{
	field.Offer(func(g *play.Game) *play.Game { return g }),
	field.Offer(func(g *play.Game) *play.Time { return &g.Time }),
	field.Offer((*Env).input),
	field.Offer(func(e *Env) functions { return functions{e} }),
	field.Offer(func(e *Env) random { return random{e} }),
	field.Offer(func(field.Nothing) mathFunctions { return mathFunctions{} }),
}

// input is the global Input. A scene's script gets the input of the player who owns its entity.
func (e *Env) input() *play.Input {
	if e.host != nil && e.host.running != nil {
		return e.game().InputOf(e.host.running.Entity())
	}
	return &e.game().Input
}

// gameMembersInPlay lists the members of Game that a scene's scripts may use. The others control play from outside.
var gameMembersInPlay = []string{
	"Playing", "Paused", "Bindings", "Bind", "RemoveAction",
	"Values", "Scene", "Load", "Restart", "Quit", "Save", "Continue", "HasSave", "Fade",
}

// EditorOnly says whether a class is a global that a scene's own scripts do not get.
func EditorOnly(c *field.Class) bool {
	return c.Global() != nil && !slices.Contains(playSources, c.Global().From)
}

// playSources are the types that the globals of a scene's scripts can be built from. Any other global needs an editor.
var playSources = []reflect.Type{
	reflect.TypeFor[field.Nothing](), reflect.TypeFor[*Env](), reflect.TypeFor[*scene.Scene](), reflect.TypeFor[*play.Game](),
}

// makeGlobals builds the names that a script starts with, from the classes in the registry.
func (e *Env) makeGlobals() starlark.StringDict {
	globals := limits.Builtins()
	for _, c := range field.Classes() {
		switch {
		case c.Options() != nil:
			globals[c.Name] = Choices{e, c}
		case c.Global() == nil, e.host != nil && EditorOnly(c):
		case c == Functions:
			o := &object{env: e, class: classOf(c.GoType), global: c.Global()}
			for name, m := range o.class.members {
				globals[name] = &boundMethod{e, o, m.method}
			}
		default:
			globals[c.Name] = &object{env: e, class: classOf(c.GoType), global: c.Global()}
		}
	}
	// Field is called at the top level, where a scene's script can use no other function.
	globals[fieldFunction] = &boundMethod{e, e.object(reflect.ValueOf(functions{e})), Members(Functions.GoType)[fieldFunction].method}
	globals[recorderName] = e.frames
	return globals
}

// globalSource returns the value of type t that a global is built from, such as the scene or the game.
func (e *Env) globalSource(t reflect.Type) (reflect.Value, error) {
	if t == reflect.TypeFor[field.Nothing]() {
		return reflect.Zero(t), nil
	}
	if e.host != nil && e.loading > 0 { // A rewind does not run the top level again, so it must have no effects.
		return reflect.Value{}, errors.New("the top level of a scene's script cannot use the scene or the game; do this in Start(self)")
	}
	for _, source := range [...]reflect.Value{reflect.ValueOf(e), reflect.ValueOf(e.scene()), reflect.ValueOf(e.game())} {
		if source.Type() == t {
			return source, nil
		}
	}
	if e.editor != nil && e.editor.GlobalSource().Type() == t {
		return e.editor.GlobalSource(), nil
	}
	return reflect.Value{}, fmt.Errorf("no global can be built from a %v", t)
}

// withinBudget returns a global's method as scripts call it. Only Game.Step differs from the Go method: it checks the
// budget between steps, since a large count could otherwise hang the editor.
func (e *Env) withinBudget(c *class, m *method) *method {
	if c.name != "Game" || m.name != "Step" {
		return m
	}
	limited := *m
	limited.fn = reflect.ValueOf(e.stepWithinBudget)
	return &limited
}

func (e *Env) stepWithinBudget(g *play.Game, n int) error {
	err := g.Step(min(n, 1))
	for ; n > 1 && err == nil && g.Playing(); n-- {
		if err = e.checkBudget(); err == nil {
			err = g.Step(1)
		}
	}
	return err
}

// functions holds the global functions, such as Find, as its methods.
type functions struct{ env *Env }

// Functions is the class whose methods scripts call by name alone, such as Find.
var Functions = field.Declare[functions]("Functions", "Functions that you call by name, with no object in front.",
	field.Method("Find(name)", "The first entity with a name, or None."),
	field.Method("FindAll(type)", "Every component of a type on entities that are on, in Hierarchy order."),
	field.Method("Spawn(name, parent=None, at=None)", "Makes an empty entity at a point in the world, or else on its parent."),
	field.Method("Instantiate(prefab, at=None, parent=None)", "Places a copy of a prefab file at a point in the world, and returns it."),
	field.Method("Send(message, value=None)", "Gives a message to every component that listens for messages, in Hierarchy order."),
	field.Method(`Field(row, help="")`, "At the top level of a scene's script, declares a field for the Inspector, such as \"Speed: float 0..20 = 6\". The script reads it as self.Speed."),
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

// create builds an entity and moves it to a point, if one is given, as one undo step.
func (f functions) create(label string, at *fixed.Vec, build func(*scene.Scene) (*scene.Entity, error)) (made *scene.Entity, err error) {
	s := f.env.scene()
	err = s.Do(label, func() (err error) {
		if made, err = build(s); err != nil || at == nil {
			return err
		}
		if f.env.editor != nil {
			return f.env.editor.Place(made, *at)
		}
		made.SetPosition(*at)
		return nil
	})
	return made, err
}

// Send gives a message to every component that receives messages.
func (f functions) Send(message string, value field.Value) error {
	s := f.env.scene()
	if f.env.game().Stepping() {
		return s.Send(message, value)
	}
	return s.Do("Send "+message, func() error { return s.Send(message, value) })
}
