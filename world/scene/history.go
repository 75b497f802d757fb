package scene

import (
	"slices"

	"tilewright/world/art"
	"tilewright/world/tile"
)

// maxHistoryBytes bounds the cells and pixels kept for undo. Past it the oldest steps are forgotten.
const maxHistoryBytes = 1 << 30

type history struct {
	done, undone []step
	// depth counts the steps done, forgotten ones too. saved is the depth that is on disk, or -1.
	depth, saved int
	bytes        int
	// start is the scene's version when it was last changed in a way that cannot be undone.
	start uint64
	// gathering, if set, takes in every step.
	gathering *Gesture
}

type step struct {
	label   string
	changes []Change
	gesture *Gesture
	bytes   int
	// each, if over 1, is a count of one-cell steps that share one patch, a cell to a step.
	each int
	// depth is the history's once the step, or the last of those, is made.
	depth int
}

func oneCell(changes []Change) bool {
	patch, ok := changes[0].(*tile.Patch)
	return ok && len(changes) == 1 && patch.Len() == 1
}

func (h *history) top() *step {
	if len(h.done) == 0 {
		return &step{}
	}
	return &h.done[len(h.done)-1]
}

func (h *history) push(label string, changes []Change, gesture *Gesture) {
	if len(changes) == 0 {
		return
	}
	if h.gathering != nil {
		label, gesture = h.gathering.label, h.gathering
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
	if gesture == nil && oneCell(changes) {
		next.each = 1
	}
	switch top := h.top(); {
	case gesture != nil && top.gesture == gesture:
		h.depth--
		top.bytes += next.bytes
		if len(changes) > 1 || !joinPatches(top.changes[len(top.changes)-1], changes[0]) {
			top.changes = append(top.changes, changes...)
		}
	case next.each == 1 && top.each > 0 && top.label == label && joinPatches(top.changes[0], changes[0]):
		top.each, top.bytes = top.each+1, top.bytes+next.bytes
	default:
		h.done = append(h.done, next)
	}
	if h.saved > h.depth {
		h.saved = -1
	}
	h.depth++
	h.top().depth = h.depth
	for h.bytes > maxHistoryBytes && len(h.done) > 1 {
		h.bytes -= h.done[0].bytes
		h.done = slices.Delete(h.done, 0, 1)
	}
}

func (h *history) pop() step {
	top := h.top()
	last := *top
	if top.each > 1 {
		cell := top.changes[0].(*tile.Patch).SplitLast()
		last = step{label: top.label, changes: []Change{cell}, bytes: cell.Bytes(), each: 1}
		top.each, top.bytes, top.depth = top.each-1, top.bytes-last.bytes, top.depth-1
	} else {
		h.done = slices.Delete(h.done, len(h.done)-1, len(h.done))
	}
	h.depth--
	h.bytes -= last.bytes
	return last
}

func (h *history) restore(last step) {
	h.depth++
	last.depth = h.depth
	h.done = append(h.done, last)
	h.bytes += last.bytes
}

func (s *Scene) settled() bool { return s.open == 0 && !s.recording }

// UndoLabel names the step that UndoStep would take back, if it can.
func (s *Scene) UndoLabel() (string, bool) {
	return s.history.top().label, len(s.history.done) > 0 && s.settled()
}

// RedoLabel names the step that RedoStep would make again, if it can.
func (s *Scene) RedoLabel() (string, bool) {
	if last := len(s.history.undone) - 1; last >= 0 {
		return s.history.undone[last].label, s.settled()
	}
	return "", false
}

// UndoStep takes back the last step, and says whether it could. It cannot during play or inside an edit.
func (s *Scene) UndoStep() bool {
	if _, can := s.UndoLabel(); !can {
		return false
	}
	last := s.history.pop()
	s.Undo(last.changes)
	s.history.undone = append(s.history.undone, last)
	return true
}

// RedoStep makes the last undone step again, and says whether it could.
func (s *Scene) RedoStep() bool {
	if _, can := s.RedoLabel(); !can {
		return false
	}
	h := &s.history
	next := h.undone[len(h.undone)-1]
	h.undone = h.undone[:len(h.undone)-1]
	s.Redo(next.changes)
	h.restore(next)
	return true
}

// Modified says whether the scene differs, by its steps, from when it was last saved.
func (s *Scene) Modified() bool { return s.history.depth != s.history.saved }

// MarkSaved notes that the scene as it stands is on disk.
func (s *Scene) MarkSaved() {
	s.history.saved = s.history.depth
	if s.open > 0 {
		s.history.saved = -1 // Half an edit is no step in the history.
	}
}

// ForgetHistory makes the scene as it stands the saved one, with nothing to undo.
func (s *Scene) ForgetHistory() { s.history = history{start: s.version} }

// UneditedSince says whether the scene is as it was at a Version at which its history was forgotten: every edit since has been undone.
func (s *Scene) UneditedSince(version uint64) bool {
	return s.history.depth == 0 && s.history.start == version && s.settled()
}
