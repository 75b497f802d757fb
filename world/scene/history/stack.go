package history

import (
	"slices"

	"tilewright/world/art"
	"tilewright/world/tile"
)

// maxBytes limits the cells and pixels that are kept for undo. Past it, the oldest steps are forgotten.
const maxBytes = 1 << 30

// Stack holds the steps that can be undone and redone, and knows which of them is saved.
type Stack struct {
	recorder     *Recorder
	done, undone []step
	// depth counts the steps that are done, including forgotten ones. saved is the depth that is on disk, or -1.
	depth, saved int
	bytes        int
	// baseVersion is the recorder's version after the last change that cannot be undone.
	baseVersion uint64
	// openGesture, if set, absorbs every new step. See Gesture.Open.
	openGesture *Gesture
}

// step is one entry of the stack.
type step struct {
	label   string
	changes []Change
	gesture *Gesture
	bytes   int
	// cellSteps, if above 0, is how many steps of one cell each this entry stands for. They share one patch,
	// so that a script which sets a million cells does not make a million entries.
	cellSteps int
	// depth is the stack's depth once the entry is done.
	depth int
}

func isOneCell(changes []Change) bool {
	patch, ok := changes[0].(*tile.Patch)
	return ok && len(changes) == 1 && patch.Len() == 1
}

// top is the newest entry that is done, or an empty one.
func (h *Stack) top() *step {
	if len(h.done) == 0 {
		return &step{}
	}
	return &h.done[len(h.done)-1]
}

// push adds a step and drops those that could be redone. Changes of the same gesture as the top step join that step.
func (h *Stack) push(label string, changes []Change, gesture *Gesture) {
	if len(changes) == 0 {
		return
	}
	if h.openGesture != nil {
		label, gesture = h.openGesture.label, h.openGesture
	}
	next := step{label: label, changes: changes, gesture: gesture}
	for _, change := range changes {
		switch large := change.(type) {
		case *tile.Patch:
			next.bytes += large.Bytes()
		case *art.Repaint:
			next.bytes += large.Bytes()
		}
	}
	h.undone = nil
	h.bytes += next.bytes
	if gesture == nil && isOneCell(changes) {
		next.cellSteps = 1
	}
	switch top := h.top(); {
	case gesture != nil && top.gesture == gesture:
		h.depth--
		top.bytes += next.bytes
		if len(changes) > 1 || !mergePatches(top.changes[len(top.changes)-1], changes[0]) {
			top.changes = append(top.changes, changes...)
		}
	case next.cellSteps == 1 && top.cellSteps > 0 && top.label == label && mergePatches(top.changes[0], changes[0]):
		top.cellSteps++
		top.bytes += next.bytes
	default:
		h.done = append(h.done, next)
	}
	if h.saved > h.depth {
		h.saved = -1
	}
	h.depth++
	h.top().depth = h.depth
	for h.bytes > maxBytes && len(h.done) > 1 {
		h.bytes -= h.done[0].bytes
		h.done = slices.Delete(h.done, 0, 1)
	}
}

// pop undoes the newest step and takes it off the stack.
func (h *Stack) pop() step {
	top := h.top()
	last := *top
	if top.cellSteps > 1 {
		cell := top.changes[0].(*tile.Patch).SplitLast()
		last = step{label: top.label, changes: []Change{cell}, bytes: cell.Bytes(), cellSteps: 1}
		top.cellSteps, top.bytes, top.depth = top.cellSteps-1, top.bytes-last.bytes, top.depth-1
	} else {
		h.done = slices.Delete(h.done, len(h.done)-1, len(h.done))
	}
	h.depth--
	h.bytes -= last.bytes
	h.recorder.Undo(last.changes)
	return last
}

// unpop redoes a step that pop returned, and puts it back on the stack.
func (h *Stack) unpop(last step) {
	h.recorder.Redo(last.changes)
	h.depth++
	last.depth = h.depth
	h.done = append(h.done, last)
	h.bytes += last.bytes
}

// UndoLabel names the step that Undo would reverse, and reports whether Undo can run.
func (h *Stack) UndoLabel() (string, bool) {
	return h.top().label, len(h.done) > 0 && h.recorder.Idle()
}

// RedoLabel names the step that Redo would make again, and reports whether Redo can run.
func (h *Stack) RedoLabel() (string, bool) {
	if len(h.undone) == 0 {
		return "", false
	}
	return h.undone[len(h.undone)-1].label, h.recorder.Idle()
}

// Undo reverses the last step, and reports whether it could. It cannot during play or inside a transaction.
func (h *Stack) Undo() bool {
	_, can := h.UndoLabel()
	if can {
		h.undone = append(h.undone, h.pop())
	}
	return can
}

// Redo makes the last undone step again, and reports whether it could.
func (h *Stack) Redo() bool {
	_, can := h.RedoLabel()
	if can {
		last := len(h.undone) - 1
		h.unpop(h.undone[last])
		h.undone = h.undone[:last]
	}
	return can
}

// Modified reports whether the present step differs from the one that was last saved.
func (h *Stack) Modified() bool { return h.depth != h.saved }

// MarkSaved notes that the present state is on disk.
func (h *Stack) MarkSaved() {
	h.saved = h.depth
	if h.recorder.Editing() {
		h.MarkModified() // No step leads to the state in the middle of a transaction.
	}
}

// MarkModified notes that no step leads to the state that is on disk.
func (h *Stack) MarkModified() { h.saved = -1 }

// Clear forgets every step, and makes the present state the saved one.
func (h *Stack) Clear() { *h = Stack{recorder: h.recorder, baseVersion: h.recorder.version} }

// UneditedSince reports whether the stack was cleared at a version, and every edit since then has been undone.
func (h *Stack) UneditedSince(version uint64) bool {
	return h.depth == 0 && h.baseVersion == version && h.recorder.Idle()
}

// Gesture makes one undo step of edits that are spread over many frames, such as a stroke or a drag.
// No transaction stays open between the edits, so the scene can be saved or played at any time.
type Gesture struct {
	stack *Stack
	label string
}

// Begin starts a gesture. It does not have to be ended.
func (h *Stack) Begin(label string) *Gesture { return &Gesture{h, label} }

// Add runs an edit as a further part of the gesture's step.
func (g *Gesture) Add(edit func() error) error {
	changes, err := g.stack.recorder.transact(edit)
	g.stack.push(g.label, changes, g)
	return err
}

// Replace undoes the gesture's edits so far and runs this edit instead. If it fails, the earlier edits stay.
func (g *Gesture) Replace(edit func() error) error {
	h := g.stack
	if h.top().gesture != g || !h.recorder.Idle() {
		return g.Add(edit)
	}
	saved := h.saved
	if !h.Modified() {
		h.MarkModified() // The step that was saved is about to be replaced.
	}
	last := h.pop()
	err := g.Add(edit)
	if err != nil {
		h.unpop(last)
		h.saved = saved
	}
	return err
}

// Open puts every edit into the gesture's step until end is called, and undoes the step if end is told of a failure.
// Unlike the code in a transaction, the code in between may also save, undo and play, as a script does.
func (g *Gesture) Open() (end func(failed bool)) {
	h := g.stack
	if h.openGesture != nil {
		return func(bool) {}
	}
	h.openGesture = g
	return func(failed bool) {
		if failed {
			g.Cancel()
		}
		h.openGesture = nil
	}
}

// Cancel undoes the gesture's edits.
func (g *Gesture) Cancel() { _ = g.Replace(func() error { return nil }) }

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
