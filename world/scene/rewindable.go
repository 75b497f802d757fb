package scene

import (
	"unsafe"

	"tilewright/world/scene/history"
)

// Rewindable holds play state that lives outside a component's fields, such as the items on one of many thousand
// belts. Like a component, it is copied at most once between two keyframes, and only if it changes.
type Rewindable[T any] struct {
	mark history.Epoch
	// Now is the present value.
	Now T
}

// RewindableOwner is the object that a Rewindable belongs to.
type RewindableOwner[T any] interface {
	// Restored is called after a rewind has put another value in place.
	Restored()
	// RetainedBytes estimates the memory that only an old value keeps alive.
	RetainedBytes(old *T) int
}

// Touch must be called before each write during play.
func (r *Rewindable[T]) Touch(s *Scene, owner RewindableOwner[T]) {
	if r.mark < s.Changes.Epoch() { // A later mark is from a transaction that has committed, whose copy is still in the log.
		r.record(s, owner)
	}
}

// record is apart from Touch so that Touch can be inlined.
func (r *Rewindable[T]) record(s *Scene, owner RewindableOwner[T]) {
	r.mark = s.Changes.Epoch()
	s.Record("", &rewindableSnapshot[T]{r, owner, r.Now})
}

// rewindableSnapshot implements keyframe.Snapshot.
type rewindableSnapshot[T any] struct {
	target *Rewindable[T]
	owner  RewindableOwner[T]
	value  T
}

func (c *rewindableSnapshot[T]) Swap() {
	c.target.Now, c.value = c.value, c.target.Now
	c.target.mark = 0
	c.owner.Restored()
}

func (c *rewindableSnapshot[T]) Mark() *history.Epoch { return &c.target.mark }

func (c *rewindableSnapshot[T]) Bytes() int {
	return int(unsafe.Sizeof(c.value)) + c.owner.RetainedBytes(&c.value)
}
