package play

import (
	"slices"

	"tilewright/world/scene"
)

// The game's own pause is part of its state: steps go on, but the scene's Clock stands still, and only the components
// that paused and those that are Unpausable run. The editor's pause, Game.Paused, is another thing: it runs no steps.

// Unpausable is a component whose hooks run on while the game is paused, as a menu's must.
type Unpausable interface{ RunsWhilePaused() bool }

// Pauser names a component that keeps the game paused. The zero value stands for no component.
type Pauser struct {
	Entity    scene.ID
	Component string
}

func pauserOf(c scene.Component) Pauser {
	if c == nil {
		return Pauser{}
	}
	return Pauser{c.Entity().ID(), c.Type().Name}
}

// PlayPaused reports whether the game has paused itself.
func (g *Game) PlayPaused() bool { return len(g.state.Now.Pausers) > 0 }

// PausePlay pauses the game for a component, which runs on. It may be nil. The game stays paused until each component
// that paused it has resumed it, or has been removed or turned off.
func (g *Game) PausePlay(by scene.Component) error {
	pauser := pauserOf(by)
	if slices.Contains(g.state.Now.Pausers, pauser) {
		return nil
	}
	return g.ChangeState(func(s *State) { s.Pausers = append(slices.Clip(s.Pausers), pauser) })
}

// ResumePlay takes back one component's PausePlay, or with nil everyone's.
func (g *Game) ResumePlay(by scene.Component) error {
	pauser := pauserOf(by)
	return g.dropPausers(func(p Pauser) bool { return by == nil || p == pauser })
}

func (g *Game) dropPausers(drop func(Pauser) bool) error {
	if !slices.ContainsFunc(g.state.Now.Pausers, drop) {
		return nil
	}
	rest := slices.DeleteFunc(slices.Clone(g.state.Now.Pausers), drop)
	return g.ChangeState(func(s *State) { s.Pausers = rest })
}

// Held reports whether the world stands still: the game is paused, or is fading out before a change of scene.
func (g *Game) Held() bool {
	state := &g.state.Now
	return len(state.Pausers) > 0 || slices.ContainsFunc(state.Requests, func(r Request) bool { return r.ChangesScene() && r.Fade > 0 })
}

// Runs reports whether a component's hooks run at present. They all do unless the game is Held.
func (g *Game) Runs(c scene.Component) bool {
	if !g.Held() {
		return true
	}
	unpausable, can := c.(Unpausable)
	return can && unpausable.RunsWhilePaused() || slices.Contains(g.state.Now.Pausers, pauserOf(c))
}

// advanceClock begins a step. A component that is gone could never resume the game, so its pause ends here.
func (g *Game) advanceClock() error {
	err := g.dropPausers(func(p Pauser) bool {
		e := g.scene.Entity(p.Entity)
		if e == nil {
			return p != Pauser{}
		}
		c, _ := e.GetComponent(p.Component) // An unknown type is a component that is gone.
		return c == nil || !e.Active()
	})
	if g.Held() {
		g.SetClock(g.scene.Clock - 1)
	}
	return err
}
