package sim

import (
	"image"
	"iter"
	"math/bits"

	"github.com/zeebo/xxh3"

	"tilewright/world/scene"
)

// Network is belts and the items on them.
type Network struct {
	cells
	names
	spacing, speed int
	items          scene.Rewindable[int]
	history        *scene.Scene
	edits          int

	// awake lists the runs that may move, and due those with an item at or near a dead end.
	awake, due []*run
	// restored means that the history has changed things behind those lists' backs.
	restored bool
	// alerts are the watchers to tell.
	alerts []int32

	// A step is cut into parts so short that only a run's first item can leave it.
	part, parts int
	steps       int
	solver
	// linked and leaving are memory that one step leaves to the next.
	linked  []*run
	leaving []leaver
}

// New makes an empty network whose items keep a length apart, from 1 up to Cell.
func New(spacing int) *Network {
	n := new(Network)
	n.Reset(spacing)
	return n
}

// Reset empties the network. It is not recorded.
func (n *Network) Reset(spacing int) {
	*n = Network{
		cells: cells{chunks: map[image.Point]*chunk{}, speeds: map[int]int{}, version: n.version + 1},
		names: n.names, spacing: spacing, speed: n.speed, parts: 1, solver: solver{tick: 1},
	}
}

// RecordIn makes all changes from now on rewind with a game's scene, or with nil stops that.
func (n *Network) RecordIn(s *scene.Scene) { n.history = s }

// SetSpeed sets the length that belts with no speed of their own carry in a step. It is not recorded.
func (n *Network) SetSpeed(speed int) {
	if speed != n.speed {
		n.speed = speed
		n.Restored()
	}
}

// SpeedOf is how fast a belt with some Speed really goes.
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
	r.stirred = true
	if !r.awake {
		r.awake, n.awake = true, append(n.awake, r)
	}
}

// wakeBehind wakes the runs whose heads may be waiting for what is so far into a run.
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

// disturb follows any change to a run but its own moving.
func (n *Network) disturb(r *run) {
	n.tick++
	n.wake(r)
	n.alert(r)
	n.noteIfDue(r)
	if r.fed {
		n.wakeBehind(r, 0)
	}
}

func (n *Network) alert(r *run) {
	if r.watcher != 0 {
		n.alerts, r.watcher = append(n.alerts, r.watcher-1), 0
	}
}

func (n *Network) noteIfDue(r *run) {
	if r.end == deadEnd && !r.listed && !r.empty() && r.load.Now.head+n.SpeedOf(int(r.speed)) >= n.stop(r) {
		r.listed, n.due = true, append(n.due, r)
	}
}

// Hash sums up the belts, the items and whose turn it is everywhere.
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
			h = mix(h, uint64(c.junction.turns.Now.admitted))
			for _, dealt := range c.junction.turns.Now.dealt {
				h = mix(h, uint64(dealt))
			}
		}
		for i := range c.pieces {
			for j, end := n.riding(&c.pieces[i]); j < end; j++ {
				item := n.itemOf(&c.pieces[i], j)
				h = mix(h, xxh3.HashString(item.Name), uint64(item.Along), uint64(item.Way)<<2|flag(item.Tunnel)<<1|flag(item.told))
			}
		}
	}
	return h
}
