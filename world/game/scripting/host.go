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
	states  openStates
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
	h := &host{scene: s, checks: map[field.Path]*fileCheck{}}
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
	if function, ok := fn.(*starlark.Function); ok && s != nil && h.game.Profiling() {
		defer h.game.TimeScript(function.Position().Filename(), function.Name(), s.Entity())()
	}
	result, err := h.env.call(fn, args)
	h.running = outer
	if outer != nil {
		return result, s.blame(err)
	}
	err = h.storeStates(err)
	if _, placed := err.(*Error); err != nil && !placed {
		if function, ok := fn.(*starlark.Function); ok {
			return nil, s.blame(errorAt(function.Position(), fmt.Errorf("in %s: %w", function.Name(), err)))
		}
		return nil, fmt.Errorf("%s: %w", s.module.program.Filename(), err)
	}
	return result, s.blame(err)
}
