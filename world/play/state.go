package play

import (
	"slices"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// State is the part of a playing game that is in no entity. It rewinds, is sent to players who join, and ends with Stop.
// Copies share its slices, so those are replaced and never written to.
type State struct {
	// Values is an object with the game-wide values, sorted by name.
	Values field.Value
	// Pausers is not empty while the game is paused.
	Pausers []Pauser
	// ClockLag is how far the scene's Clock is behind its Steps.
	ClockLag int
	// Scale and FastForward are those of Time.
	Scale, FastForward float64
	Fade               Fade
	// Requests wait for the end of a step.
	Requests []Request
	// EndedAt is the step in which the game quit, or 0.
	EndedAt int
	// Scene is the file of the scene or level in play, or "" if that was never saved.
	Scene field.Path
	// EnteredAt is the step in which that scene came into play.
	EnteredAt int
	Sound     SoundState
}

// valid checks a state that came from another machine.
func (s *State) valid() bool {
	const longest = 1 << 40
	return s.Scale == 1 && s.FastForward == 1 && s.ClockLag > -longest && s.ClockLag < longest &&
		len(s.Values.Keys) == len(s.Values.Items) && slices.IsSorted(s.Values.Keys)
}

// State returns the game's state. Change it with ChangeState.
func (g *Game) State() State { return g.state.Now }

// ChangeState changes the state so that the change rewinds. From outside a step it is logged, and a replay calls change again.
func (g *Game) ChangeState(change func(*State)) error {
	switch {
	case !g.playing:
		return errNotPlaying
	case g.lockstep != nil && !g.stepping:
		return ErrLinkedEdit
	}
	g.scene.Commands.AddTransient(func() error { return g.ChangeState(change) })
	g.changeState(change)
	return nil
}

// changeState is ChangeState for the game's own code, which a replay runs again.
func (g *Game) changeState(change func(*State)) {
	g.state.Touch(g.scene, stateOwner{})
	g.scene.Changes.BumpVersion()
	change(&g.state.Now)
}

// stateOwner implements scene.RewindableOwner.
type stateOwner struct{}

func (stateOwner) Restored() {}

func (stateOwner) RetainedBytes(old *State) int {
	const perValue = 128
	return perValue * len(old.Values.Items)
}

// syncClock sets the scene's Clock, after its Steps or the state's ClockLag have changed.
func (g *Game) syncClock() { g.scene.Clock = g.scene.Steps - g.state.Now.ClockLag }

// SetClock sets the scene's Clock from inside a step, as when a saved game is continued.
func (g *Game) SetClock(clock int) {
	g.changeState(func(s *State) { s.ClockLag = g.scene.Steps - clock })
	g.syncClock()
}

// JustEntered reports whether the scene came into play in the latest step, or play has only just begun. What follows
// something smoothly, as a camera does, should then jump.
func JustEntered(s *scene.Scene) bool {
	g := Of(s)
	return g == nil || g.state.Now.EnteredAt == s.Steps
}

// state adds to the hash what differs from the state of a game that has just begun. Speeds are left out, since play is the same at
// any speed.
func (h *hasher) state(g *Game) {
	state := &g.state.Now
	if len(state.Values.Keys) > 0 {
		h.value(state.Values)
	}
	h.sound(g)
	for _, p := range state.Pausers {
		h.value(field.ListOf(field.NumberOf(p.Entity), field.TextOf(p.Component)))
	}
	for _, r := range state.Requests {
		h.value(field.TextsOf([]string{g.relative(r.File), r.At, r.Slot}))
		h.number(uint64(r.Action), uint64(r.Due))
	}
	if state.EndedAt > 0 || state.EnteredAt > 0 {
		h.value(field.ListOf(field.BoolOf(state.EndedAt > 0), field.TextOf(g.ScenePath())))
	}
}

// Value returns a game-wide value, or null if it has not been set.
func (g *Game) Value(name string) field.Value { return g.state.Now.Values.Get(name) }

// Values returns an object with all the game-wide values, sorted by name.
func (g *Game) Values() field.Value { return g.state.Now.Values }

// SetValue sets a game-wide value. Null removes it.
func (g *Game) SetValue(name string, value field.Value) error {
	old := g.Values()
	at, found := slices.BinarySearch(old.Keys, name)
	next := field.Value{Shape: field.ObjectShape, Keys: old.Keys, Items: slices.Clone(old.Items)}
	switch {
	case value.Shape == field.NullShape:
		next = old.Without(name)
	case found:
		next.Items[at] = value
	default:
		next.Keys = slices.Insert(slices.Clone(old.Keys), at, name)
		next.Items = slices.Insert(next.Items, at, value)
	}
	return g.ChangeState(func(s *State) { s.Values = next })
}
