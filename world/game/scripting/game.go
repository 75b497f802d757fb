package scripting

import (
	"fmt"
	"reflect"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"tilewright/world/field"
	"tilewright/world/play"
)

// gameProperty is a member of Game that scripts do not reach through the Go method of its name.
type gameProperty struct {
	get func(*Env, *play.Game) starlark.Value
	set func(*Env, *play.Game, starlark.Value) error
}

// gameProperty returns the special form of a global's member, and the game, if the member has such a form.
func (o *object) gameProperty(name string) (p gameProperty, g *play.Game, err error) {
	if o.class.name != "Game" {
		return p, nil, nil
	}
	switch name {
	case "Paused":
		p = gameProperty{getPaused, setPaused}
	case "Values":
		p = gameProperty{func(e *Env, _ *play.Game) starlark.Value { return gameValues{e} }, setValues}
	case "Scene":
		p = gameProperty{get: func(_ *Env, g *play.Game) starlark.Value { return starlark.String(g.ScenePath()) }}
	default:
		return p, nil, nil
	}
	target, err := o.target()
	if err == nil {
		g, _ = reflect.TypeAssert[*play.Game](target)
	}
	return p, g, err
}

// getPaused keeps the editor's pause from a scene's scripts, since it does not rewind.
func getPaused(e *Env, g *play.Game) starlark.Value {
	return starlark.Bool(g.PlayPaused() || e.host == nil && g.Paused())
}

// setPaused sets the game's own pause for a scene's script, and the editor's for an editor script. False ends both.
func setPaused(e *Env, g *play.Game, value starlark.Value) error {
	var paused bool
	if err := e.fromScript(value, reflect.ValueOf(&paused).Elem()); err != nil {
		return err
	}
	if e.host == nil {
		g.SetPaused(paused)
	}
	switch {
	case !paused:
		return g.ResumePlay(nil)
	case e.host != nil:
		return g.PausePlay(e.host.running)
	}
	return nil
}

// setScale runs a script's assignment to Time.Scale. With no steps the script could never undo a 0, so 0 also pauses the
// game, whose steps then go on.
func (h *host) setScale(assign func() error) error {
	g := h.game
	before := g.Time.Scale()
	switch err := assign(); {
	case err != nil:
		return err
	case g.Time.Scale() == 0:
		return g.PausePlay(h.running)
	case before == 0:
		return g.ResumePlay(nil)
	}
	return nil
}

// setValues replaces all the game-wide values with the items of a dict.
func setValues(e *Env, g *play.Game, value starlark.Value) error {
	mapping, ok := value.(starlark.IterableMapping)
	if !ok {
		return wrongType("a dict", value)
	}
	items := mapping.Items()
	return g.Scene().Do("", func() error {
		err := g.ChangeState(func(s *play.State) { s.Values = noValue })
		for i := 0; i < len(items) && err == nil; i++ {
			err = gameValues{e}.SetKey(items[i][0], items[i][1])
		}
		return err
	})
}

// gameValues is Game.Values: a dict whose reads and writes go straight to the game, so that components see them at once.
type gameValues struct{ env *Env }

// dict returns a copy of the values.
func (v gameValues) dict() *starlark.Dict {
	dict := v.env.DictFromData(v.env.game().Values())
	for _, item := range dict.Entries() {
		item.Freeze() // A change inside a list would be made to the copy only, so it is refused.
	}
	return dict
}

func (v gameValues) String() string             { return v.dict().String() }
func (v gameValues) Type() string               { return "Values" }
func (v gameValues) Freeze()                    {}
func (v gameValues) Truth() starlark.Bool       { return v.Len() > 0 }
func (v gameValues) Hash() (uint32, error)      { return v.dict().Hash() }
func (v gameValues) Len() int                   { return len(v.env.game().Values().Keys) }
func (v gameValues) Items() []starlark.Tuple    { return v.dict().Items() }
func (v gameValues) Iterate() starlark.Iterator { return v.dict().Iterate() }
func (v gameValues) AttrNames() []string        { return new(starlark.Dict).AttrNames() }

func (v gameValues) CompareSameType(op syntax.Token, _ starlark.Value, _ int) (bool, error) {
	return equality(op, v, true)
}

func (v gameValues) Get(key starlark.Value) (starlark.Value, bool, error) {
	name, ok := key.(starlark.String)
	data := v.env.game().Value(string(name))
	value := v.env.FromData(data)
	value.Freeze()
	return value, ok && data.Shape != field.NullShape, nil
}

func (v gameValues) SetKey(key, value starlark.Value) error {
	name, ok := key.(starlark.String)
	if !ok {
		return fmt.Errorf("a value's name %w", wrongType("a text", key))
	}
	data, err := v.env.ToData(value)
	if err != nil {
		return err
	}
	return v.env.game().SetValue(string(name), data)
}

// Attr gives a dict's methods. They work on a copy, which those that change it then store.
func (v gameValues) Attr(name string) (starlark.Value, error) {
	if method, err := new(starlark.Dict).Attr(name); method == nil {
		return nil, err
	}
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
		dict := v.dict()
		method, _ := dict.Attr(name) // It was found above.
		result, err := starlark.Call(thread, method, args, keywords)
		if err != nil || name == "get" || name == "keys" || name == "values" || name == "items" {
			return result, err
		}
		result.Freeze()
		return result, setValues(v.env, v.env.game(), dict)
	}), nil
}
