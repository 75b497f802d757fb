package history

import "slices"

// Suspend undoes everything that a game has changed, and stops recording, until resume is called.
// played lists the changes of the game's keyframes, oldest first.
func (r *Recorder) Suspend(played [][]Change) (resume func()) {
	log := r.log
	played = append(played, log)
	for _, changes := range slices.Backward(played) {
		r.Undo(changes)
	}
	r.log, r.recording = nil, false
	return func() {
		r.log = log
		r.SetRecording(true)
		for _, changes := range played {
			r.Redo(changes)
		}
	}
}

// Trial is a series of edits that are made only to be looked at, and are undone between looks.
type Trial struct{ steps []step }

// Try redoes a trial's edits, adds one more, and calls look, to which the edits appear as ordinary undo steps.
// It then undoes them all and leaves the stack as it was.
func (h *Stack) Try(t *Trial, edit, look func()) {
	before := *h
	for _, made := range t.steps {
		h.recorder.Redo(made.changes)
	}
	defer func() {
		for _, made := range slices.Backward(t.steps) {
			h.recorder.Undo(made.changes)
		}
		*h = before
	}()
	changes, _ := h.recorder.transact(func() error { edit(); return nil }) // It cannot fail.
	if len(changes) > 0 {
		t.steps = append(t.steps, step{changes: changes})
	}
	if len(t.steps) > 0 {
		h.done = slices.Concat(before.done, t.steps)
		h.depth = before.depth + len(t.steps)
		h.MarkModified()
	}
	look()
}
