package scene

import "tilewright/world/scene/history"

// ChangeTracker tells a game step which components and positions have changed since it last looked, so that it
// does not have to check thousands of idle ones. It reads the game's log, so unlike a ChangeFeed it works only
// during play, but has no limit on the number of changes.
type ChangeTracker struct {
	epoch history.Epoch
	// read is how many changes of the log have been reported.
	read    int
	version uint64
}

// Track makes sure that ChangeTrackers hear of the next change to a component, even if it has already been recorded in this epoch.
func Track(c Component) { c.base().mark = 0 }

// Track makes sure that ChangeTrackers hear of the entity's next move.
func (e *Entity) Track() { e.moveMark = 0 }

// Current reports whether there is nothing new to tell.
func (t *ChangeTracker) Current(s *Scene) bool {
	return t.epoch == s.Changes.Epoch() && t.read == len(s.Changes.Log())
}

// SkipToNow passes over everything that has changed so far.
func (t *ChangeTracker) SkipToNow(s *Scene) {
	*t = ChangeTracker{s.Changes.Epoch(), len(s.Changes.Log()), s.Version()}
}

// CatchUp reports the changes since the last look, including some that were not tracked. It returns false when anything
// may have changed: after a rewind, or after a keyframe took changes from the log before they were read.
func (t *ChangeTracker) CatchUp(s *Scene, changed func(Component), moved func(*Entity)) bool {
	known := t.epoch == s.Changes.Epoch()
	if t.version == s.Version() {
		t.SkipToNow(s)
		return true
	}
	for i := t.read; known && i < len(s.Changes.Log()); i++ {
		switch change := s.Changes.Log()[i].(type) {
		case *moveChange:
			moved(change.entity)
		case snapshot:
			changed(change.live())
		}
	}
	t.SkipToNow(s)
	return known
}

// RepeatedTouch lets a game step write to one component many times for the price of one Touch in each epoch,
// while ChangeTrackers still hear of writes by anyone else.
type RepeatedTouch struct{ epoch history.Epoch }

// Touch must be called before each write. With force it records the component even if it already has in this epoch.
// It reports whether it made a snapshot, which shares the component's slices: copy those before writing to them.
func (t *RepeatedTouch) Touch(s *Scene, c Component, force bool) bool {
	s.Changes.BumpVersion()
	if t.epoch == s.Changes.Epoch() && !force {
		return false
	}
	t.epoch = s.Changes.Epoch()
	Touch(c)
	Track(c)
	return true
}
