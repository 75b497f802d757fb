package scripting

import (
	"fmt"

	"go.starlark.net/starlark"

	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// host runs the scripts of one scene, and holds what they share.
type host struct {
	scene *scene.Scene
	game  *play.Game // known once a Script has started
	env   *Env

	// version is the code in use. It rewinds, and is nil outside play.
	version *codeVersion
	// originals holds each file as this play first read it. It does not rewind, so a replay reads no files.
	originals map[field.Path]*compiledFile
	// checks caches what Problems found in each file.
	checks map[field.Path]*fileCheck
	// allCheckedAt is the scene's Structure, plus one, when checks last had the file of every Script.
	allCheckedAt uint64

	// running is the Script whose function is being called, or nil.
	running *Script
	// states holds the State dicts that scripts have read since the outermost call began, and stateOrder is the order
	// in which they were read. They are stored back in that order when the call ends.
	states     map[*Script]*starlark.Dict
	stateOrder []*Script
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
	h := &host{scene: s, checks: map[field.Path]*fileCheck{}, states: map[*Script]*starlark.Dict{}}
	h.env = newEnv(nil, h, playBudget)
	return h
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
		return result, s.blame(err)
	}
	for _, opened := range h.stateOrder {
		if err == nil {
			err = h.env.storeState(opened, h.states[opened])
		}
		delete(h.states, opened)
	}
	h.stateOrder = h.stateOrder[:0]
	if _, placed := err.(*Error); err != nil && !placed {
		if function, ok := fn.(*starlark.Function); ok {
			return nil, s.blame(errorAt(function.Position(), fmt.Errorf("in %s: %w", function.Name(), err)))
		}
		return nil, fmt.Errorf("%s: %w", s.module.program.Filename(), err)
	}
	return result, s.blame(err)
}

// state returns a Script's State as a dict. The dict is made anew for each outermost call. A dict that lasted longer
// could hold the same list in two places, which a dict restored by a rewind would not, and the replay would differ.
func (e *Env) state(s *Script) *starlark.Dict {
	if e.host != nil && e.host.states[s] != nil {
		return e.host.states[s]
	}
	dict, ok := e.FromData(s.State).(*starlark.Dict)
	if !ok {
		dict = new(starlark.Dict)
	}
	if e.host == nil {
		dict.Freeze() // An editor script's changes to the dict would never be stored, so they are refused.
	} else {
		e.host.trackState(s, dict)
	}
	return dict
}

// trackState notes a dict to be stored as a Script's State when the outermost call ends.
func (h *host) trackState(s *Script, state *starlark.Dict) {
	if h.states[s] == nil {
		h.stateOrder = append(h.stateOrder, s)
	}
	h.states[s] = state
}

// setState carries out an assignment to a Script's State.
func (e *Env) setState(s *Script, value starlark.Value) error {
	dict, ok := value.(*starlark.Dict)
	switch {
	case !ok:
		return fmt.Errorf("%s: %w", stateField.Name, wrongType("a dict", value))
	case !e.game().Playing():
		return fmt.Errorf("%s can be set only during play", stateField.Name)
	case e.host == nil:
		return e.storeState(s, dict)
	}
	e.host.trackState(s, dictOf(dict.Items())) // A copy, since it may be a frozen global.
	return nil
}

// storeState converts a dict to plain data and puts it in a Script's State, unless nothing has changed.
func (e *Env) storeState(s *Script, state *starlark.Dict) error {
	data, same, err := (&dataEncoder{env: e}).encode(state, &s.State)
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
