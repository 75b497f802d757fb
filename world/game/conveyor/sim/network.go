package sim

import (
	"image"
	"iter"
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"

	"tilewright/world/field/wire"
	"tilewright/world/scene"
)

// Network is a set of belts and the items on them.
type Network struct {
	cells
	names
	spacing, speed int
	items          scene.Rewindable[int]
	history        *scene.Scene
	edits          int

	// awake lists the runs that may move in the next step. due lists the runs that have an item at or near a dead end.
	awake, due []*run
	// restored means that a rewind has changed the runs, so that awake and due must be worked out again.
	restored bool
	// readyWaiters lists the callers of Await whose wait is over.
	readyWaiters []int32

	// A step is divided into parts so short that at most one item can leave a run in each. part is the one that is
	// running.
	part, parts int
	steps       int
	solver
	// linked and exiting are used only during a step. They are kept here so that their memory is reused.
	linked  []*run
	exiting []exitingItem
}

// New makes an empty network. spacing is the length that items keep apart, from 1 up to Cell.
func New(spacing int) *Network {
	n := &Network{names: names{byText: map[string]Name{}}}
	n.Reset(spacing)
	return n
}

// Reset empties the network. The change is not recorded, so it does not rewind.
func (n *Network) Reset(spacing int) {
	*n = Network{
		cells: cells{chunks: map[image.Point]*chunk{}, speeds: map[int]int{}, version: n.version + 1},
		names: n.names, spacing: spacing, speed: n.speed, parts: 1, solver: solver{tick: 1},
	}
}

// RecordIn makes all later changes rewind with a scene. nil stops that.
func (n *Network) RecordIn(s *scene.Scene) { n.history = s }

// SetSpeed sets the length that belts with no speed of their own move in a step. The change is not recorded.
func (n *Network) SetSpeed(speed int) {
	if speed != n.speed {
		n.speed = speed
		n.Restored()
	}
}

// SpeedOf returns the actual speed of a belt whose Speed field is own.
func (n *Network) SpeedOf(own int) int {
	if own == 0 {
		return n.speed
	}
	return own
}

// Count is how many items there are.
func (n *Network) Count() int { return n.items.Now }

func (n *Network) countItems(by int) {
	if n.history != nil {
		n.items.Touch(n.history, n)
	}
	n.items.Now += by
}

// Restored implements scene.RewindableOwner.
func (n *Network) Restored() { n.restored, n.tick = true, n.tick+1 }

// RetainedBytes implements scene.RewindableOwner.
func (*Network) RetainedBytes(*int) int { return 0 }

func (n *Network) runs() iter.Seq[*run] {
	return func(yield func(*run) bool) {
		for _, c := range n.in(Everywhere) {
			for i := range c.pieces {
				if p := &c.pieces[i]; p.last && !yield(p.run) {
					return
				}
			}
		}
	}
}

func (n *Network) wake(r *run) {
	r.woken = true
	if !r.awake {
		r.awake = true
		n.awake = append(n.awake, r)
	}
}

// wakeBehind wakes the runs that lead into r, if their heads may be waiting for an item that is some distance into r.
func (n *Network) wakeBehind(r *run, distance int) {
	if distance > 2*n.spacing {
		return
	}
	starts := []*run{r}
	if r.merge != nil {
		starts = r.merge.inputs[:]
	}
	for _, start := range starts {
		for i := 0; start != nil && i < len(start.previous); i++ {
			if behind := start.previous[i]; behind.empty() {
				n.wakeBehind(behind, distance+int(behind.length))
			} else {
				n.wake(behind)
			}
		}
	}
}

// markChanged must be called after any change to a run other than its own movement. It drops all plans, and wakes
// whatever may depend on the run.
func (n *Network) markChanged(r *run) {
	n.tick++
	n.wake(r)
	n.releaseWaiter(r)
	n.noteIfDue(r)
	if r.hasInputs {
		n.wakeBehind(r, 0)
	}
}

// releaseWaiter ends the wait of the caller of Await that is waiting on a run, if there is one.
func (n *Network) releaseWaiter(r *run) {
	if r.waiter != 0 {
		n.readyWaiters = append(n.readyWaiters, r.waiter-1)
		r.waiter = 0
	}
}

// noteIfDue adds a run to due if its head is within a step of a dead end.
func (n *Network) noteIfDue(r *run) {
	if r.end == deadEnd && !r.inDue && !r.empty() && r.contents.Now.head+n.SpeedOf(int(r.speed)) >= n.stopPosition(r) {
		r.inDue = true
		n.due = append(n.due, r)
	}
}

// Hash covers the belts, the items, and whose turn it is at each merge and splitter.
func (n *Network) Hash() uint64 {
	mix := func(parts ...uint64) (h uint64) {
		for _, part := range parts {
			high, low := bits.Mul64(h^part^0xA0761D6478BD642F, 0xE7037ED1A0B428DB)
			h = high ^ low
		}
		return h
	}
	flag := func(on bool) uint64 {
		if on {
			return 1
		}
		return 0
	}
	h := uint64(n.spacing)
	for p, c := range n.in(Everywhere) {
		h = mix(h, uint64(p.X), uint64(p.Y), uint64(c.Way), uint64(c.Kind), uint64(c.Speed))
		for _, name := range c.Filter {
			h = mix(h, xxh3.HashString(name))
		}
		if c.junction != nil && c.junction.turns.Now != (turns{}) {
			h = mix(h, uint64(c.junction.turns.Now.lastEntry))
			for _, lastExit := range c.junction.turns.Now.lastExit {
				h = mix(h, uint64(lastExit))
			}
		}
		for i := range c.pieces {
			for j, end := n.itemsOn(&c.pieces[i]); j < end; j++ {
				item := n.itemOf(&c.pieces[i], j)
				h = mix(h, xxh3.HashString(item.Name), uint64(item.Along), uint64(item.Way)<<2|flag(item.Tunnel)<<1|flag(item.reported))
			}
		}
	}
	return h
}

type junctionState struct {
	cell  image.Point
	turns turns
}

// WriteState writes the items, and whose turn it is at each junction. The caller writes the belts.
func (n *Network) WriteState(w *wire.Writer) {
	var junctions []junctionState
	for at, c := range n.in(Everywhere) {
		if c.junction != nil {
			junctions = append(junctions, junctionState{at, c.junction.turns.Now})
		}
	}
	wire.Put(w, junctions)
	wire.Put(w, slices.Collect(n.Items(Everywhere)))
}

// ReadState reads what WriteState wrote, into a network that has the same belts and no history.
func (n *Network) ReadState(r *wire.Reader) {
	for _, j := range wire.Get[[]junctionState](r) {
		c := n.at(j.cell)
		if !r.Check(c != nil && j.turns.lastEntry < ways && slices.Max(j.turns.lastExit[:]) < ways) {
			return
		}
		if c.junction == nil { // The cell was a junction once, and keeps its turns in case it becomes one again.
			c.junction = &junction{network: n}
		}
		c.junction.turns.Now = j.turns
	}
	items := wire.Get[[]Item](r)
	if r.Check(!slices.ContainsFunc(items, func(item Item) bool {
		c := n.at(item.Cell)
		return c == nil || item.Way >= ways || item.Along < -Half || c.pieceAt(item.Spot) == nil
	})) {
		n.SetItems(items)
	}
}
