// Package keyframe shrinks the changes that a game records, so that ten minutes of play fit in memory.
//
// A keyframe is the list of changes since the keyframe before it. A Compactor keeps only the oldest Snapshot of each
// value in such a list, and packs the snapshots that hold no pointers into flat arrays. Bytes estimates the result's size.
package keyframe

import (
	"slices"

	"tilewright/world/scene/history"
)

// Snapshot is a change that holds the whole of an old value. Of several snapshots of one value, undo needs only the oldest.
type Snapshot interface {
	history.Change
	// Mark is the mark of the live value, which identifies it.
	Mark() *history.Epoch
}

// Packable is a Snapshot of a struct that PlainWords can measure.
type Packable interface {
	Snapshot
	// Saved returns the mark inside the saved copy of the struct, and the struct's PlainWords. With 0 it is not packed.
	Saved() (mark *history.Epoch, words int)
	// Recycle says that the snapshot has been packed, and may be used again for another value.
	Recycle()
}

// Compactor makes keyframes from the log of a recorder that is recording.
type Compactor struct {
	recorder *history.Recorder
	// packers has a packer for each size of value, indexed by the size in words.
	packers []packer
}

// packer collects the values for the next pack of one size.
type packer struct {
	pack
	lastMarks []*history.Epoch
}

// NewCompactor returns a compactor for a recorder's changes.
func NewCompactor(r *history.Recorder) *Compactor { return &Compactor{recorder: r} }

// Take empties the recorder's log, and returns its changes compacted.
func (c *Compactor) Take() []history.Change {
	changes := c.Merge(c.recorder.Log())
	for _, change := range c.recorder.Log() {
		if packable, ok := change.(Packable); ok {
			if _, words := packable.Saved(); words > 0 {
				packable.Recycle()
			}
		}
	}
	c.recorder.ClearLog()
	return changes
}

// Merge joins consecutive lists of changes, none of them undone, into one list that undoes as much in less memory.
func (c *Compactor) Merge(lists ...[]history.Change) (merged []history.Change) {
	c.recorder.NewEpoch() // The marks now show which values this merge has met.
	for _, list := range lists {
		for _, change := range list {
			if !c.absorb(change) {
				merged = append(merged, change)
			}
		}
	}
	c.recorder.NewEpoch()
	for words := range c.packers {
		p := &c.packers[words]
		if len(p.marks) == 0 {
			continue
		}
		same := slices.Equal(p.marks, p.lastMarks)
		if !same {
			p.lastMarks = slices.Clone(p.marks)
		}
		merged = append(merged, &pack{words, p.lastMarks, slices.Clone(p.values), same})
		p.marks, p.values = p.marks[:0], p.values[:0]
	}
	return merged
}

// absorb packs a change, or drops it if an older snapshot covers it. It returns false if the change must be kept as it is.
func (c *Compactor) absorb(change history.Change) bool {
	switch change := change.(type) {
	case *pack:
		for i, mark := range change.marks {
			c.packOnce(mark, change.value(i))
		}
		return true
	case Packable:
		if saved, words := change.Saved(); words > 0 {
			c.packOnce(change.Mark(), wordsAfter(saved, words))
			return true
		}
	}
	snapshot, ok := change.(Snapshot)
	return ok && !c.recorder.FirstTouch(snapshot.Mark())
}

// packOnce adds an old value to the packer for its size, unless this merge has met an older one.
func (c *Compactor) packOnce(mark *history.Epoch, value []uint64) {
	if !c.recorder.FirstTouch(mark) {
		return
	}
	for len(c.packers) <= len(value) {
		c.packers = append(c.packers, packer{})
	}
	p := &c.packers[len(value)]
	p.marks, p.values = append(p.marks, mark), append(p.values, value...)
}

// Bytes estimates the memory that changes keep alive. A change that holds much says so with a Bytes method.
func Bytes(changes []history.Change) int {
	const perChange, perSlot = 64, 16
	bytes := perSlot*cap(changes) + perChange*len(changes)
	for _, change := range changes {
		if sized, ok := change.(interface{ Bytes() int }); ok {
			bytes += sized.Bytes()
		}
	}
	return bytes
}
