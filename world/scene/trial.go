package scene

import "slices"

// Trial is edits that are made only to be looked at, on the scene as it was before play. Between looks they are undone.
type Trial struct {
	steps  []step
	lastID ID
}

// StateSuspender is a component with play state that an edit outside play overwrites, with no record to undo.
type StateSuspender interface {
	// SuspendState puts that state out of reach until restore is called.
	SuspendState() (restore func())
}

// Try undoes the recorded changes of a game, makes a trial's edits and then some more, and shows the result to a
// function, to which they look like undo steps. The scene is then as the game left it.
// Played is the game's changes, oldest first, but for those still in the log.
func (s *Scene) Try(t *Trial, played [][]Change, more, look func()) {
	played = append(played, s.log)
	for _, changes := range slices.Backward(played) {
		s.Undo(changes)
	}
	log, history, clock, lastID := s.log, s.history, s.Clock, s.lastID
	var restores []func()
	for e := range s.Entities() {
		for _, c := range e.components {
			if simulator, ok := c.(StateSuspender); ok {
				restores = append(restores, simulator.SuspendState())
			}
		}
	}
	s.log, s.recording, s.Clock, s.lastID = nil, false, 0, max(s.lastID, t.lastID)
	for _, made := range t.steps {
		s.Redo(made.changes)
	}
	defer func() {
		for _, made := range slices.Backward(t.steps) {
			s.Undo(made.changes)
		}
		for _, restore := range restores {
			restore()
		}
		t.lastID = s.lastID
		s.log, s.history, s.Clock, s.lastID = log, history, clock, lastID
		s.SetRecording(true)
		for _, changes := range played {
			s.Redo(changes)
		}
	}()
	changes, _ := s.transact(func() error { more(); return nil }) // It cannot fail.
	if len(changes) > 0 {
		t.steps = append(t.steps, step{changes: changes})
	}
	if len(t.steps) > 0 {
		s.history.done, s.history.depth = slices.Concat(history.done, t.steps), history.depth+len(t.steps)
		s.MarkModified()
	}
	look()
}

// ReleaseIDs lets the ids after one be given out again. No entity in the scene may have one of them.
func (s *Scene) ReleaseIDs(last ID) { s.lastID = last }
