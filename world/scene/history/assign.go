package history

import "slices"

// Assignment is the Change that sets one variable.
type Assignment[T any] struct {
	Target *T
	Value  T
}

// Swap implements Change.
func (a *Assignment[T]) Swap() { *a.Target, a.Value = a.Value, *a.Target }

// Assign sets a variable so that the write undoes, rewinds and replays.
func Assign[T any](r *Recorder, label string, target *T, value T) {
	r.commands.Add(func() error { Assign(r, label, target, value); return nil })
	r.Apply(label, &Assignment[T]{target, value})
}

// Refresh sets a variable to what was just read from its file, which another program has changed. edited is the
// part of the variable that users edit.
//
// Usually this leaves no undo step. But if undo or redo could bring back an older value of the edited part, the refresh
// is a step too. The record of what the file held then comes back with the older value, so a save notices that it
// would overwrite the other program's work.
func Refresh[T, Part any](h *Stack, label string, target *T, edited *Part, fresh T) {
	assigns := func(one step) bool {
		return slices.ContainsFunc(one.changes, func(change Change) bool {
			part, isPart := change.(*Assignment[Part])
			whole, isWhole := change.(*Assignment[T])
			return isPart && part.Target == edited || isWhole && whole.Target == target
		})
	}
	if slices.ContainsFunc(h.done, assigns) || slices.ContainsFunc(h.undone, assigns) {
		_ = h.Reload(label, func() error { Assign(h.recorder, "", target, fresh); return nil }) // It cannot fail.
		return
	}
	*target = fresh
	h.recorder.version++
	h.baseVersion = h.recorder.version
}

// Reload runs an edit that takes in a file which changed on disk. The edit is always a step of its own, outside any
// open gesture, so that a script which fails later does not undo it. A scene that was saved still counts as saved.
func (h *Stack) Reload(label string, edit func() error) error {
	wasModified, gesture := h.Modified(), h.openGesture
	h.openGesture = nil
	err := h.recorder.Do(label, edit)
	h.openGesture = gesture
	if !wasModified {
		h.MarkSaved()
	}
	return err
}
