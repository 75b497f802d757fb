package history

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"

	"tilewright/world/progress"
)

// Steps numbers the states that undo and redo can reach. State 0 comes before the oldest step that is remembered.
type Steps struct {
	Present, Last int
	// Saved is the state that is on disk, or -1.
	Saved int
	// Forgotten counts the steps before state 0.
	Forgotten int
}

// Steps describes the stack. It takes the same time however many steps there are.
func (h *Stack) Steps() Steps {
	forgotten := h.depth
	if len(h.done) > 0 {
		forgotten = h.done[0].depth - max(h.done[0].cellSteps, 1)
	}
	present := h.depth - forgotten
	return Steps{present, present + len(h.undone), max(h.saved-forgotten, -1), forgotten}
}

// StepLabel names the step that leads to a state, from 1 to Steps.Last.
func (h *Stack) StepLabel(state int) string {
	steps := h.Steps()
	if state > steps.Present {
		return h.undone[steps.Last-state].label
	}
	return h.done[sort.Search(len(h.done), func(i int) bool { return h.done[i].depth >= state+steps.Forgotten })].label
}

// GoTo undoes or redoes up to a state. If the context is cancelled, it stops at the step that it has reached.
func (h *Stack) GoTo(ctx context.Context, state int) error {
	steps := h.Steps()
	switch {
	case state < 0 || state > steps.Last:
		return fmt.Errorf("the history has steps 0 to %d, not %d", steps.Last, state)
	case !h.recorder.Idle():
		return errors.New("there is no undo during play; rewind instead")
	}
	stage, move, count := "Undoing", h.Undo, steps.Present-state
	if count < 0 {
		stage, move, count = "Redoing", h.Redo, -count
	}
	progress.Begin(ctx, stage, int64(count))
	for range count {
		if err := progress.Advance(ctx, 1); err != nil {
			return err
		}
		move()
	}
	return nil
}

// Bookmark is a place in an undo stack. It finds what has been done, undone or redone since, in a time that
// depends on those edits and not on the size of the scene.
type Bookmark struct{ steps [][]Change }

// Advance moves the bookmark to the present, and passes each list of changes in between to visit. It returns false if
// the stack has forgotten steps that may lie in between. Call it outside play and between transactions.
func (b *Bookmark) Advance(h *Stack, visit func([]Change)) (complete bool) {
	shared := min(len(b.steps), len(h.done))
	for shared > 0 && &b.steps[shared-1][0] != &h.done[shared-1].changes[0] {
		shared--
	}
	if shared > 0 {
		last := h.done[shared-1].changes
		visit(last[len(b.steps[shared-1]):]) // A gesture may have added to its step.
		b.steps[shared-1] = last
	}
	for _, undone := range b.steps[shared:] {
		visit(undone)
	}
	b.steps = slices.Delete(b.steps, shared, len(b.steps))
	remembered := 0
	for _, step := range h.done[shared:] {
		visit(step.changes)
		b.steps = append(b.steps, step.changes)
		remembered += max(step.cellSteps, 1)
	}
	return shared > 0 || remembered == h.depth
}
