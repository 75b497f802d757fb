package scene

import (
	"errors"
	"fmt"
	"sort"

	"tilewright/world/progress"
)

// Steps numbers the states in the undo history: 0 is before the oldest step that is remembered.
type Steps struct {
	Present, Last int
	// Saved is the state that is on disk, or -1.
	Saved int
	// Forgotten counts the steps before state 0.
	Forgotten int
}

// Steps costs the same however long the history is.
func (s *Scene) Steps() Steps {
	h := &s.history
	oldest := h.depth
	if len(h.done) > 0 {
		oldest = h.done[0].depth - max(h.done[0].each, 1)
	}
	present := h.depth - oldest
	return Steps{present, present + len(h.undone), max(h.saved-oldest, -1), oldest}
}

// StepLabel names the step that leads to a state, from 1 to the last.
func (s *Scene) StepLabel(state int) string {
	h, steps := &s.history, s.Steps()
	if state > steps.Present {
		return h.undone[steps.Last-state].label
	}
	return h.done[sort.Search(len(h.done), func(i int) bool { return h.done[i].depth >= state+steps.Forgotten })].label
}

// GoToStep undoes or redoes up to a state. If the WorkContext is cancelled it stops at the step that it has reached.
func (s *Scene) GoToStep(state int) error {
	steps := s.Steps()
	switch {
	case state < 0 || state > steps.Last:
		return fmt.Errorf("the history has steps 0 to %d, not %d", steps.Last, state)
	case !s.settled():
		return errors.New("there is no undo during play; rewind instead")
	}
	stage, move, count := "Undoing", s.UndoStep, steps.Present-state
	if count < 0 {
		stage, move, count = "Redoing", s.RedoStep, -count
	}
	progress.Begin(s.ctx, stage, int64(count))
	for range count {
		if err := progress.Advance(s.ctx, 1); err != nil {
			return err
		}
		move()
	}
	return nil
}
