package scene

import (
	"reflect"
	"unsafe"

	"tilewright/physics/fixed"
	"tilewright/world/scene/history"
	"tilewright/world/scene/keyframe"
)

// snapshot is a change that holds a copy of a whole component.
type snapshot interface {
	keyframe.Packable
	// live is the component in the scene, and saved is the copy.
	live() Component
	saved() Component
	// retake makes this a snapshot of another component of the same type.
	retake(c Component)
}

// componentSnapshot is the snapshot of a component whose struct is T.
type componentSnapshot[T any, P pointerTo[T]] struct {
	target P
	value  T
}

func (c *componentSnapshot[T, P]) Swap()                { *c.target, c.value = c.value, *c.target }
func (c *componentSnapshot[T, P]) Mark() *history.Epoch { return &c.target.base().mark }
func (c *componentSnapshot[T, P]) live() Component      { return c.target }
func (c *componentSnapshot[T, P]) saved() Component     { return P(&c.value) }
func (c *componentSnapshot[T, P]) retake(of Component)  { c.target, c.value = of.(P), *of.(P) }

func (c *componentSnapshot[T, P]) Saved() (*history.Epoch, int) {
	b := P(&c.value).base()
	return &b.mark, b.kind.plainWords
}

func (c *componentSnapshot[T, P]) Bytes() int {
	bytes := int(reflect.TypeFor[T]().Size())
	if estimator, ok := c.saved().(MemoryEstimator); ok {
		bytes += estimator.UnsharedBytes(c.target)
	}
	return bytes
}

func (c *componentSnapshot[T, P]) Recycle() {
	b := c.target.base()
	pool := &b.entity.scene.pool
	if pool.components == nil {
		pool.components = make([][]snapshot, len(registered))
	}
	pool.components[b.kind.number] = append(pool.components[b.kind.number], c)
}

// placement is an entity's position, laid out so that keyframes can pack it.
type placement struct {
	moveMark history.Epoch
	// local is measured from the parent's position.
	local fixed.Vec
}

var placementWords = keyframe.PlainWords(reflect.TypeFor[placement]())

// moveChange is the snapshot of an entity's position.
type moveChange struct {
	entity *Entity
	placement
}

func (c *moveChange) Swap()                        { c.entity.local, c.local = c.local, c.entity.local }
func (c *moveChange) Mark() *history.Epoch         { return &c.entity.moveMark }
func (c *moveChange) Saved() (*history.Epoch, int) { return &c.moveMark, placementWords }

func (c *moveChange) Recycle() {
	pool := &c.entity.scene.pool
	pool.moves = append(pool.moves, c)
}

// snapshotPool holds the snapshots that keyframes have packed. Reusing them keeps a steady game from allocating.
type snapshotPool struct {
	moves []*moveChange
	// components is indexed by Type.number.
	components [][]snapshot
}

func pop[T any](list *[]T) T {
	last := (*list)[len(*list)-1]
	*list = (*list)[:len(*list)-1]
	return last
}

func (p *snapshotPool) move() *moveChange {
	if len(p.moves) == 0 {
		return new(moveChange)
	}
	return pop(&p.moves)
}

func (p *snapshotPool) snapshot(c Component, t *Type) snapshot {
	if p.components == nil || len(p.components[t.number]) == 0 {
		return t.snapshot(c)
	}
	reused := pop(&p.components[t.number])
	reused.retake(c)
	return reused
}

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
