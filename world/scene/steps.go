package scene

import (
	"errors"
	"fmt"

	"tilewright/world/progress"
)

// GoToStep undoes or redoes up to a state. If the WorkContext is cancelled it stops at the step that it has reached.
func (s *Scene) GoToStep(state int) error {
	steps := s.History.Steps()
	switch {
	case state < 0 || state > steps.Last:
		return fmt.Errorf("the history has steps 0 to %d, not %d", steps.Last, state)
	case !s.Changes.Idle():
		return errors.New("there is no undo during play; rewind instead")
	}
	stage, move, count := "Undoing", s.History.Undo, steps.Present-state
	if count < 0 {
		stage, move, count = "Redoing", s.History.Redo, -count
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
