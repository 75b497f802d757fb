package scene

import "tilewright/physics/fixed"

// A screen may show several frames for each step, so a running game is drawn part of the way from the step before the
// latest to the latest. Nothing here is saved, hashed or rewound, and none of it may decide play.

// lagState is the scene's Lag, with the counters that it was set at. It lapses when they change.
type lagState struct {
	part          fixed.Num
	stepRuns      int
	invalidations uint64
}

// Lag is how far behind the latest step the scene is drawn, from 0 to 1 step. It is 0 inside a step, and after a rewind
// or any step that the wall clock did not run.
func (s *Scene) Lag() fixed.Num {
	if s.lag.stepRuns != s.stepRuns || s.lag.invalidations != s.Changes.Invalidations() {
		return 0
	}
	return s.lag.part
}

// SetLag sets Lag until the next step or rewind.
func (s *Scene) SetLag(part fixed.Num) { s.lag = lagState{part, s.stepRuns, s.Changes.Invalidations()} }

// StepRuns counts the steps that have begun, including replayed ones.
func (s *Scene) StepRuns() int { return s.stepRuns }

// Trail remembers what a point was before the latest step changed it, so that it can be drawn between the two.
type Trail struct {
	// stepRun is the step in which the point last changed.
	stepRun int
	from    fixed.Vec
	// reach is the furthest that the point can go in that step without it counting as a jump.
	reach fixed.Num
}

// Note must be called before each change to the point, with the value that is about to be replaced.
func (t *Trail) Note(s *Scene, old fixed.Vec) {
	// A jump is a move this much longer than twice the move before. So a step to the next cell is one, and a fast
	// bullet is smooth from its second step on.
	const shortestJump = fixed.One * 3 / 4
	switch {
	case !s.inStep:
		t.Break(s)
	case t.stepRun == s.stepRuns:
	case t.stepRun == s.stepRuns-1 && t.reach > 0:
		*t = Trail{s.stepRuns, old, shortestJump + 2*old.Sub(t.from).Longest()}
	default:
		*t = Trail{s.stepRuns, old, shortestJump}
	}
}

// Break makes whatever happens to the point in this step count as a jump.
func (t *Trail) Break(s *Scene) { *t = Trail{stepRun: s.stepRuns} }

// move returns how far the point went in the latest step, given where it is. A jump counts as no move.
func (t *Trail) move(s *Scene, now fixed.Vec) fixed.Vec {
	if move := now.Sub(t.from); t.stepRun == s.stepRuns && move.Longest() < t.reach {
		return move
	}
	return fixed.Vec{}
}

// Drawn returns where to draw the point, given where it is.
func (t *Trail) Drawn(s *Scene, now fixed.Vec) fixed.Vec {
	if t.stepRun != s.stepRuns {
		return now
	}
	return now.Sub(t.move(s, now).Scale(s.Lag()))
}

// LatestMove is how far the entity is drawn to go in the latest step.
func (e *Entity) LatestMove() (move fixed.Vec) {
	for ; e != nil; e = e.parent {
		move = move.Add(e.trail.move(e.scene, e.local))
	}
	return move
}

// DrawnLocalPosition is LocalPosition as it is drawn, which may be between two steps.
func (e *Entity) DrawnLocalPosition() fixed.Vec { return e.trail.Drawn(e.scene, e.local) }

// DrawnPosition is Position as it is drawn, which may be between two steps.
func (e *Entity) DrawnPosition() fixed.Vec {
	var position fixed.Vec
	for ; e != nil; e = e.parent {
		position = position.Add(e.DrawnLocalPosition())
	}
	return position
}

// Teleport is SetPosition for a move that is never drawn part of the way, however short it is.
func (e *Entity) Teleport(position fixed.Vec) {
	e.trail.Break(e.scene)
	e.SetPosition(position)
}
