package scene

import (
	"slices"

	"tilewright/world/tile"
)

// Change holds what an edit replaced. Swap exchanges that with what is in the scene, so
// it both undoes and redoes.
type Change interface{ Swap() }

// epoch names one transaction, so that a thing changed many times in it is recorded once.
type epoch uint64

type edits struct {
	log              []Change
	floor            int // changes before this belong to an outer transaction
	open             int
	epoch, lastEpoch epoch
	version          uint64
	history          history

	// recording means that a game owns the log, and nothing reaches the history.
	recording  bool
	journaling bool
	journal    []Journaled
	refusal    error
	// passing counts the calls of InPassing that are under way.
	passing int
	spares  spares
	recent  recent
	packers []packer // by width
}

// Version goes up with every change to the scene, undo included.
func (s *Scene) Version() uint64 { return s.version }

// Do runs an edit as one undo step. If it fails or panics, the scene is as it was.
// Edits nest: the outermost names the step.
func (s *Scene) Do(label string, edit func() error) error {
	changes, err := s.transact(edit)
	s.history.push(label, changes, nil)
	return err
}

// transact gives the changes that are now the history's to keep, if any.
func (s *Scene) transact(edit func() error) (changes []Change, err error) {
	if s.refusal != nil && s.journaling {
		return nil, s.refusal
	}
	floor, outer, journaled, committed := s.floor, s.epoch, len(s.journal), false
	s.floor = len(s.log)
	s.open++
	s.newEpoch()
	defer func() {
		if !committed {
			s.Undo(s.log[s.floor:])
			s.log, s.journal = slices.Delete(s.log, s.floor, len(s.log)), s.journal[:journaled]
		}
		start := s.floor
		s.floor, s.epoch = floor, outer
		if s.open--; s.open == 0 && !s.recording {
			changes, s.log = s.log, nil
		} else if len(s.log) == start+1 {
			s.joinLast()
		}
	}()
	err = edit()
	committed = err == nil
	return nil, err
}

// RefuseEdits makes every edit from outside a playing game fail with an error, until it is given nil.
func (s *Scene) RefuseEdits(with error) { s.refusal = with }

func (s *Scene) newEpoch() {
	s.lastEpoch++
	s.epoch = s.lastEpoch
}

// firstTouch says whether a thing has yet to be recorded in the open transaction.
func (s *Scene) firstTouch(mark *epoch) bool {
	if s.open == 0 && !s.recording {
		return true
	}
	first := *mark != s.epoch
	*mark = s.epoch
	return first
}

// Apply makes a change by swapping it in, and records it.
func (s *Scene) Apply(label string, change Change) {
	change.Swap()
	s.Record(label, change)
}

// Record keeps a change that has been made. Outside Do it is an undo step of its own, with this label.
func (s *Scene) Record(label string, change Change) {
	s.version++
	if s.open == 0 && !s.recording {
		s.history.push(label, []Change{change}, nil)
		return
	}
	s.log = append(s.log, change)
	s.joinLast()
}

// joinLast keeps a stroke's cells in one list, not one record each.
func (s *Scene) joinLast() {
	if last := len(s.log) - 1; last > s.floor && joinPatches(s.log[last-1], s.log[last]) {
		s.log = s.log[:last]
	}
}

func joinPatches(earlier, later Change) bool {
	a, isPatch := earlier.(*tile.Patch)
	b, bothPatches := later.(*tile.Patch)
	return isPatch && bothPatches && a.Append(b)
}

// Undo takes back the newest changes, which must be given oldest first.
func (s *Scene) Undo(changes []Change) {
	s.Stir()
	for _, change := range slices.Backward(changes) {
		change.Swap()
		s.version++
	}
}

// Redo makes again the changes that Undo last took back.
func (s *Scene) Redo(changes []Change) {
	s.Stir()
	for _, change := range changes {
		change.Swap()
		s.version++
	}
}

type assignment[T any] struct {
	target *T
	value  T
}

func (a *assignment[T]) Swap() { *a.target, a.value = a.value, *a.target }

// Assign sets a variable that lives outside the entities, so that it undoes and rewinds with them.
func Assign[T any](s *Scene, label string, target *T, value T) {
	s.root.LogCommand(func(*Entity) error { Assign(s, label, target, value); return nil })
	s.Apply(label, &assignment[T]{target, value})
}
