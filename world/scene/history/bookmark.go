package history

import "slices"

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
