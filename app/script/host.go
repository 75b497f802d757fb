package script

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"weak"

	"go.starlark.net/starlark"

	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// host runs the scripts of one scene.
type host struct {
	scene *scene.Scene
	game  *play.Game // known once a Script has started
	env   *env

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

// Scenes and editors have no place to keep these, so they are kept beside them, weakly.
var registry struct {
	sync.Mutex
	hosts   map[weak.Pointer[scene.Scene]]weak.Pointer[host]
	editors []weak.Pointer[editor.Editor]
}

// hostOf is a scene's host, which lives as long as any of the scene's Scripts does.
func hostOf(s *scene.Scene) *host {
	registry.Lock()
	defer registry.Unlock()
	key := weak.Make(s)
	if h := registry.hosts[key].Value(); h != nil {
		return h
	}
	h := &host{scene: s, checked: map[field.Path]*check{}, states: map[*Script]*starlark.Dict{}}
	h.env = newEnv(nil, h, playBudget)
	if registry.hosts == nil {
		registry.hosts = map[weak.Pointer[scene.Scene]]weak.Pointer[host]{}
	}
	registry.hosts[key] = weak.Make(h)
	runtime.AddCleanup(s, func(key weak.Pointer[scene.Scene]) {
		registry.Lock()
		defer registry.Unlock()
		delete(registry.hosts, key)
	}, key)
	return h
}

// Connect sends what the scripts of an editor's scenes print to its Log, in place of standard
// error. NewSession does this too.
func Connect(ed *editor.Editor) {
	registry.Lock()
	defer registry.Unlock()
	registry.editors = append(slices.DeleteFunc(registry.editors, func(known weak.Pointer[editor.Editor]) bool {
		return known.Value() == nil || known.Value() == ed
	}), weak.Make(ed))
}

func editorOf(s *scene.Scene) *editor.Editor {
	registry.Lock()
	defer registry.Unlock()
	for _, known := range registry.editors {
		if ed := known.Value(); ed != nil && ed.Scene == s {
			return ed
		}
	}
	return nil
}

func (h *host) say(level editor.Level, text string) {
	if h.replaying() {
		return
	}
	h.game.RunSideEffect(func() {
		if ed := editorOf(h.scene); ed != nil {
			ed.Log.Add(level, text)
			return
		}
		fmt.Fprintln(os.Stderr, text)
	})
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
func (e *env) state(s *Script) *starlark.Dict {
	if e.host != nil && e.host.states[s] != nil {
		return e.host.states[s]
	}
	dict, ok := e.unpack(s.State).(*starlark.Dict)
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

func (e *env) setState(s *Script, value starlark.Value) error {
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

func (e *env) store(s *Script, state *starlark.Dict) error {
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
