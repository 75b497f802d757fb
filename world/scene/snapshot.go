package scene

import (
	"reflect"
	"unsafe"

	"tilewright/physics/fixed"
	"tilewright/world/scene/history"
	"tilewright/world/scene/keyframe"
)

// snapshot is a change that holds a copy of a whole component. It implements keyframe.Packable.
type snapshot struct {
	kind *Type
	// live is the component in the scene, and saved is the copy.
	live, saved Component
}

func (t *Type) snapshot(c Component) *snapshot { return &snapshot{t, c, t.copyOf(c)} }

func (c *snapshot) Swap()                        { c.kind.assign(c.live, c.saved, true) }
func (c *snapshot) Mark() *history.Epoch         { return &c.live.base().mark }
func (c *snapshot) Saved() (*history.Epoch, int) { return &c.saved.base().mark, c.kind.plainWords }

func (c *snapshot) Bytes() int {
	bytes := int(c.kind.GoType.Elem().Size())
	if estimator, ok := c.saved.(MemoryEstimator); ok {
		bytes += estimator.UnsharedBytes(c.live)
	}
	return bytes
}

func (c *snapshot) Recycle() {
	pool := &c.live.base().entity.scene.pool
	if pool.components == nil {
		pool.components = make([][]*snapshot, len(registered))
	}
	pool.components[c.kind.number] = append(pool.components[c.kind.number], c)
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
	components [][]*snapshot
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

func (p *snapshotPool) snapshot(c Component, t *Type) *snapshot {
	if p.components == nil || len(p.components[t.number]) == 0 {
		return t.snapshot(c)
	}
	reused := pop(&p.components[t.number])
	reused.live = c
	t.assign(reused.saved, c, false)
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
