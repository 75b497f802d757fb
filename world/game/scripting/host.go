package scripting

import (
	"fmt"

	"go.starlark.net/starlark"

	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// host runs the scripts of one scene.
type host struct {
	scene *scene.Scene
	game  *play.Game // known once a Script has started
	env   *Env

	// edition is the code in use. It rewinds, and is nil outside play.
	edition *edition
	// firstRead is each file as this play first found it. It does not rewind, so a replay reads no file.
	firstRead map[field.Path]*source
	checked   map[field.Path]*check

	running *Script
	// states are the dicts handed out since the outermost call began, and opened is their order.
	states map[*Script]*starlark.Dict
	opened []*Script
}

var hosts = scene.NewCache[*host]()

// hostOf returns a scene's host, making it on first use.
func hostOf(s *scene.Scene) *host {
	cached := hosts.Of(s)
	if *cached == nil {
		*cached = newHost(s)
	}
	return *cached
}

func newHost(s *scene.Scene) *host {
	h := &host{scene: s, checked: map[field.Path]*check{}, states: map[*Script]*starlark.Dict{}}
	h.env = newEnv(nil, h, playBudget)
	return h
}

// say prints a message, unless the step is a replay of one that has printed it already.
func (h *host) say(level play.LogLevel, text string) {
	if !h.replaying() {
		h.game.RunSideEffect(func() { h.game.Print(level, text) })
	}
}

// replaying says whether the step that is running has run before.
func (h *host) replaying() bool {
	if !h.game.Stepping() {
		return false
	}
	_, now, latest := h.game.Timeline()
	return 0 < now && now <= latest
}

// run calls a function for a Script. When the outermost call ends, each State that it read is stored.
func (h *host) run(s *Script, fn starlark.Value, args starlark.Tuple) (starlark.Value, error) {
	outer := h.running
	h.running = s
	result, err := h.env.call(fn, args)
	h.running = outer
	if outer != nil {
		return result, err
	}
	for _, opened := range h.opened {
		if err == nil {
			err = h.env.store(opened, h.states[opened])
		}
		delete(h.states, opened)
	}
	h.opened = h.opened[:0]
	if _, placed := err.(*Error); err != nil && !placed {
		if function, ok := fn.(*starlark.Function); ok {
			return nil, errorAt(function.Position(), fmt.Errorf("in %s: %w", function.Name(), err))
		}
		return nil, fmt.Errorf("%s: %w", s.module.program.Filename(), err)
	}
	return result, err
}

// state is a Script's State as a dict. It is made anew for each outermost call: a dict that lived
// on could hold one list twice, which one brought back by a rewind would not.
func (e *Env) state(s *Script) *starlark.Dict {
	if e.host != nil && e.host.states[s] != nil {
		return e.host.states[s]
	}
	dict, ok := e.Unpack(s.State).(*starlark.Dict)
	if !ok {
		dict = new(starlark.Dict)
	}
	if e.host == nil {
		dict.Freeze() // Nothing would store a change to it.
	} else {
		e.host.open(s, dict)
	}
	return dict
}

func (h *host) open(s *Script, state *starlark.Dict) {
	if h.states[s] == nil {
		h.opened = append(h.opened, s)
	}
	h.states[s] = state
}

func (e *Env) setState(s *Script, value starlark.Value) error {
	dict, ok := value.(*starlark.Dict)
	switch {
	case !ok:
		return fmt.Errorf("%s: %w", stateField.Name, wants("a dict", value))
	case !e.game().Playing():
		return fmt.Errorf("%s can be set only during play", stateField.Name)
	case e.host == nil:
		return e.store(s, dict)
	}
	e.host.open(s, dictOf(dict.Items())) // A copy, since it may be a frozen global.
	return nil
}

func (e *Env) store(s *Script, state *starlark.Dict) error {
	data, same, err := (&packer{env: e}).pack(state, &s.State)
	if err != nil {
		return fmt.Errorf("%s: %w", stateField.Name, err)
	}
	if state.Len() == 0 {
		data, same = noValue, s.State.Shape == field.NullShape
	}
	if !same {
		scene.Modify(s, func() { s.State = data })
	}
	return nil
}
