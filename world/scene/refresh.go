package scene

import "slices"

// Refresh gives a variable what its file now holds. If undo or redo could bring back an earlier value of
// the part that is edited, this is an undo step, so that the old idea of the file comes back with that
// value and saving it is seen to lose someone else's work.
func Refresh[T, Part any](s *Scene, label string, target *T, edited *Part, fresh T) {
	assigns := func(one step) bool {
		return slices.ContainsFunc(one.changes, func(change Change) bool {
			part, isPart := change.(*assignment[Part])
			whole, isWhole := change.(*assignment[T])
			return isPart && part.target == edited || isWhole && whole.target == target
		})
	}
	if !slices.ContainsFunc(s.history.done, assigns) && !slices.ContainsFunc(s.history.undone, assigns) {
		*target = fresh
		s.version++
		s.history.start = s.version
		return
	}
	s.reload(label, func() error { Assign(s, "", target, fresh); return nil }) //nolint:errcheck // It cannot fail.
}

// reload takes up a file as a step of its own, which no script's failure takes back. A saved scene stays saved.
func (s *Scene) reload(label string, edit func() error) error {
	wasSaved, gathering := !s.Modified(), s.history.gathering
	s.history.gathering = nil
	err := s.Do(label, edit)
	s.history.gathering = gathering
	if wasSaved {
		s.MarkSaved()
	}
	return err
}
