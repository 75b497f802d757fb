package scene

import "unsafe"

// Rewindable is play state that lives outside a component's fields, such as one of many thousand
// belts. Like a component it is copied once between keyframes, and only if it changes.
type Rewindable[T any] struct {
	touched epoch
	Now     T
}

// RewindableOwner owns a Kept.
type RewindableOwner[T any] interface {
	// Restored runs after a rewind has put another value in place.
	Restored()
	// RetainedBytes is the memory that only an old value keeps alive.
	RetainedBytes(old *T) int
}

// Touch must come before each write during play.
func (k *Rewindable[T]) Touch(s *Scene, owner RewindableOwner[T]) {
	if k.touched < s.epoch { // A copy made in an edit that has since been committed serves too.
		k.keep(s, owner)
	}
}

func (k *Rewindable[T]) keep(s *Scene, owner RewindableOwner[T]) {
	k.touched = s.epoch
	s.Record("", &keptChange[T]{k, owner, k.Now})
}

type keptChange[T any] struct {
	target *Rewindable[T]
	owner  RewindableOwner[T]
	value  T
}

func (c *keptChange[T]) Swap() {
	c.target.Now, c.value, c.target.touched = c.value, c.target.Now, 0
	c.owner.Restored()
}

func (c *keptChange[T]) mark() *epoch  { return &c.target.touched }
func (*keptChange[T]) words() []uint64 { return nil }
func (c *keptChange[T]) Bytes() int {
	return int(unsafe.Sizeof(c.value)) + c.owner.RetainedBytes(&c.value)
}

// RepeatedTouch lets a game step write to one component again and again for the price of one Touch,
// without hiding anyone else's writes from a Tracker.
type RepeatedTouch struct{ epoch epoch }

// Touch must come before each write. It says whether the history has just taken a copy of the
// component, whose slices must then be replaced before they are written to.
func (l *RepeatedTouch) Touch(s *Scene, c Component, lapsed bool) bool {
	s.version++
	if l.epoch == s.epoch && !lapsed {
		return false
	}
	l.epoch = s.epoch
	Touch(c)
	Track(c)
	return true
}

// ChangeTracker tells a game step what has changed since it last looked, so that thousands of idle
// things need not be asked.
type ChangeTracker struct {
	epoch   epoch
	read    int
	version uint64
}

// Track makes sure that Trackers hear of the next change to a component.
func Track(c Component) { c.base().touched = 0 }

// Track makes sure that Trackers hear of the entity's next move.
func (e *Entity) Track() { e.movedIn = 0 }

// Current says whether there is nothing new to tell.
func (t *ChangeTracker) Current(s *Scene) bool { return t.epoch == s.epoch && t.read == len(s.log) }

// Skip passes over all that has changed so far.
func (t *ChangeTracker) Skip(s *Scene) { t.epoch, t.read, t.version = s.epoch, len(s.log), s.version }

// CatchUp reports changes, and perhaps more than were tracked. It is false when anything may have
// changed: after a rewind, or a keyframe that took away changes that it had not read.
func (t *ChangeTracker) CatchUp(s *Scene, changed func(Component), moved func(*Entity)) bool {
	known := t.epoch == s.epoch
	if t.version == s.version {
		t.Skip(s)
		return true
	}
	for i := t.read; known && i < len(s.log); i++ {
		switch change := s.log[i].(type) {
		case *moveChange:
			moved(change.entity)
		case interface{ component() Component }:
			changed(change.component())
		}
	}
	t.Skip(s)
	return known
}

func (c *valueChange[T, P]) component() Component { return c.target }

// HasListeners says whether raising an event might reach anyone, so that hot paths can skip it.
func (e *Event) HasListeners(s *Scene) bool { return len(e.listeners) > 0 || s.HasWatchers() }

// HasWatchers says whether anything outside the game has listened to any event.
func (s *Scene) HasWatchers() bool { return len(s.watchers) > 0 }
