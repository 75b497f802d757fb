package sim

import (
	"image"
	"math"
	"slices"
)

// This file has the two places where the network's owner exchanges items with the belts: an End, where it takes them
// off, and an Inlet, where it puts them on.

// End is a place where a belt leads nowhere. It is valid until its cell changes.
type End struct{ run *run }

// EndCache is where the network's owner caches the ports that take from an End, with a version number of its own.
type EndCache struct {
	Version int
	Ports   []int32
}

// Cache returns the End's cache, which the caller may change.
func (e End) Cache() *EndCache { return &e.run.cache }

func (e End) last() *piece { return e.run.path[len(e.run.path)-1] }

// Cells returns the End's own cell and the cell that it points into.
func (e End) Cells() [2]image.Point {
	return [2]image.Point{e.last().cell, e.last().cell.Add(e.last().way.Step())}
}

// EndsAt appends the ends that are on a cell or point into it.
func (n *Network) EndsAt(into []End, at image.Point) []End {
	for w := range ways + 1 {
		from := at
		if w < ways {
			from = at.Sub(w.Step())
		}
		for c, i := n.at(from), 0; c != nil && i < len(c.pieces); i++ {
			if p := &c.pieces[i]; p.end == deadEnd && (p.way == w || w == ways && !p.tunnel) {
				into = append(into, End{p.run})
			}
		}
	}
	return into
}

// DueCount is how many ends are due, which means that they may have an item that has arrived or is about to. The count
// grows as items come.
func (n *Network) DueCount() int { return len(n.due) }

// Due returns the i-th due end.
func (n *Network) Due(i int) End { return End{n.due[i]} }

// Arriving is the item that is at an end, or will be in this step.
func (n *Network) Arriving(e End) (string, bool) { return n.headWithin(e.run, n.partDistance(e.run)) }

// Resting is the item that has stopped at an end.
func (n *Network) Resting(e End) (string, bool) { return n.headWithin(e.run, 0) }

func (n *Network) headWithin(r *run, distance int) (string, bool) {
	if l := &r.contents.Now; len(l.items) > 0 && l.head+distance >= n.stopPosition(r) {
		return n.texts[l.items[0].name], true
	}
	return "", false
}

// TakeFrom removes the first item from an end.
func (n *Network) TakeFrom(e End) { n.remove(e.run, 0) }

// Arrivals returns the items that have come to rest at an end since the last call. Ends whose items have stopped are
// no longer due after it.
func (n *Network) Arrivals() (names []string) {
	due, arrived := n.due, make([]End, 0, 8)
	n.due = n.due[:0]
	for _, r := range due {
		r.inDue = false
		if r.removed {
			continue
		}
		if _, resting := n.Resting(End{r}); !resting {
			n.noteIfDue(r)
		} else if !r.contents.Now.reported {
			n.edit(r).reported = true
			arrived = append(arrived, End{r})
		}
	}
	slices.SortFunc(arrived, func(a, b End) int { return a.last().compare(b.last()) })
	for _, e := range arrived {
		name, _ := n.Resting(e)
		names = append(names, name)
	}
	return names
}

// AtEnds lists the items that have stopped at an end, row by row.
func (n *Network) AtEnds() (items []Item) {
	for r := range n.runs() {
		if _, resting := n.Resting(End{r}); resting && r.end == deadEnd {
			items = append(items, n.itemOf(End{r}.last(), 0))
		}
	}
	return items
}

// Prefetch reads the memory that taking from the end will need, so that it is in the CPU cache by then. The result
// means nothing.
func (e End) Prefetch() int { return e.run.prefetch(0) }

// Prefetch is like End.Prefetch, for putting an item on.
func (in Inlet) Prefetch() int { return in.run.prefetch(len(in.run.contents.Now.items) - 1) }

func (r *run) prefetch(index int) int {
	if r.empty() {
		return 0
	}
	return r.contents.Now.items[index].offset() + int(r.waiter)
}

// Inlet is the middle of a cell, as a place to put items on. It is valid until that cell changes.
type Inlet struct {
	run *run
	at  int
}

// InletAt returns a cell's inlet, or false if the cell has no belt.
func (n *Network) InletAt(at image.Point) (Inlet, bool) {
	r, position := n.locate(Spot{Cell: at})
	return Inlet{r, position}, r != nil
}

// obstacle is an item in an inlet's way.
type obstacle struct {
	run   *run
	index int
	// clearAt is a position that the run's tail must reach before the way can be clear.
	clearAt int
}

// obstacleAt finds an item that is less than a spacing behind an inlet, or less than clearance ahead of it. If there
// is none, ahead is the distance to the next item, up to two spacings.
func (n *Network) obstacleAt(in Inlet, clearance int) (found obstacle, ahead int) {
	r, l := in.run, &in.run.contents.Now
	before := l.countPast(in.at, n.spacing)
	ahead = 2 * n.spacing
	if before == len(l.items) && before > 0 {
		if ahead = l.tail(n.spacing) - in.at; ahead < clearance {
			return obstacle{r, before - 1, in.at + clearance}, 0
		}
	} else if before > 0 {
		if ahead = l.position(before-1, n.spacing) - in.at; ahead < clearance {
			return obstacle{r, before - 1, 0}, 0
		}
	} else {
		for _, next := range n.findTailPast(make([]leader, 0, ways), r, int(r.length)-in.at, search{horizon: ahead, pastForks: true}) {
			if ahead = min(ahead, next.gap); ahead < clearance {
				return obstacle{next.run, len(next.run.contents.Now.items) - 1, 0}, 0
			}
		}
	}
	switch {
	case r.end == fork && in.at == int(r.length): // Other belts may merge into the splitter.
		found = n.obstacleBehind(r.next[0], 0)
	case before < len(l.items):
		if in.at-l.position(before, n.spacing) < n.spacing {
			found = obstacle{r, before, 0}
		}
	case r.hasInputs:
		found = n.obstacleBehind(r, in.at)
	}
	return found, ahead
}

func (n *Network) obstacleBehind(r *run, distance int) (found obstacle) {
	for i := 0; i < len(r.previous) && distance < n.spacing && found.run == nil; i++ {
		if behind := r.previous[i]; behind.empty() {
			found = n.obstacleBehind(behind, distance+int(behind.length))
		} else if distance+int(behind.length)-behind.contents.Now.head < n.spacing {
			found = obstacle{behind, 0, 0}
		}
	}
	return found
}

func (n *Network) onFullLoop(r *run) bool {
	if !r.hasInputs {
		return false
	}
	l := n.loopOf(r)
	if l == nil && r.end == fork && n.onwardOf(r) != nil { // It merges into a splitter.
		l = n.loopOf(n.onwardOf(r))
	}
	return l != nil && n.roomOn(l) <= 0
}

func (n *Network) insert(r *run, at int, name Name) {
	r, at = r.carryOver(at)
	n.add(r, placedItem{at: at, name: name})
	n.countItems(1)
	n.markChanged(r)
}

// HasRoom says whether a cell has a belt with no item less than a spacing behind its middle,
// or less than clearance ahead.
func (n *Network) HasRoom(at image.Point, clearance int) bool {
	in, laid := n.InletAt(at)
	if !laid {
		return false
	}
	found, _ := n.obstacleAt(in, clearance)
	return found.run == nil && !n.onFullLoop(in.run)
}

// Put puts an item in a cell's middle if it HasRoom.
func (n *Network) Put(at image.Point, item string, clearance int) bool {
	room := n.HasRoom(at, clearance)
	if room {
		in, _ := n.InletAt(at)
		n.insert(in.run, in.at, n.NameOf(item))
	}
	return room
}

// Feed puts an item on at an inlet, if there is room. The item is placed as if it had been put on at the very moment
// in the last step when the room came, so that a belt can be kept full.
func (n *Network) Feed(in Inlet, name Name) bool {
	found, ahead := n.obstacleAt(in, n.spacing)
	if found.run != nil || n.onFullLoop(in.run) {
		return false
	}
	if late := ahead - n.spacing; late < n.partDistance(in.run) {
		in.at += min(late, int(in.run.length)-in.at)
	}
	n.insert(in.run, in.at, name)
	return true
}

// Await asks for a waiter, any number from 0, to be listed by ReadyWaiters no later than when an inlet has room. It
// returns false if that cannot be promised; the caller must then try the inlet again at each step.
func (n *Network) Await(in Inlet, waiter int) bool {
	found, _ := n.obstacleAt(in, n.spacing)
	r := found.run
	if r == nil || r.waiter != 0 && int(r.waiter) != waiter+1 {
		return false
	}
	if r.waiter == 0 {
		r.wakeAt = math.MaxInt32
	}
	r.waiter, r.wakeAt = int32(waiter+1), min(r.wakeAt, int32(found.clearAt))
	return true
}

// ReadyWaiters returns the waiters whose wait has ended since the last call. The list is valid until the network
// changes.
func (n *Network) ReadyWaiters() []int32 {
	ready := n.readyWaiters
	n.readyWaiters = ready[:0]
	return ready
}

// BackedUp says whether an inlet has no room, and none is coming.
func (n *Network) BackedUp(in Inlet) bool {
	found, _ := n.obstacleAt(in, n.spacing)
	return n.onFullLoop(in.run) || found.run != nil && n.nextMove(found.run, found.index) == 0
}
