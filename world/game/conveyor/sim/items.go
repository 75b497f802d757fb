package sim

import (
	"image"
	"iter"
	"math"
	"slices"
)

// Items yields the items on the cells in a box, row by row, those in tunnels too.
func (n *Network) Items(box image.Rectangle) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		for _, c := range n.in(box) {
			for i := len(c.pieces) - 1; i >= 0; i-- {
				for j, end := n.riding(&c.pieces[i]); j < end; j++ {
					if !yield(n.itemOf(&c.pieces[i], j)) {
						return
					}
				}
			}
		}
	}
}

// seat is where an item is kept.
type seat struct {
	Item
	run   *run
	index int
}

// seats lists the items on a cell's surface, furthest on first.
func (n *Network) seats(at image.Point) (seats []seat) {
	c := n.at(at)
	for i := 0; c != nil && i < len(c.pieces); i++ {
		p := &c.pieces[i]
		for j, end := n.riding(p); j < end && !p.tunnel; j++ {
			seats = append(seats, seat{n.itemOf(p, j), p.run, j})
		}
	}
	slices.SortStableFunc(seats, func(a, b seat) int { return b.Along - a.Along })
	return seats
}

// ItemsAt lists the items on a cell's surface, furthest on first.
func (n *Network) ItemsAt(at image.Point) (items []Item) {
	for _, s := range n.seats(at) {
		items = append(items, s.Item)
	}
	return items
}

// Take removes the item furthest on a cell's surface.
func (n *Network) Take(at image.Point) (Item, bool) {
	seats := n.seats(at)
	if len(seats) == 0 {
		return Item{}, false
	}
	n.remove(seats[0].run, seats[0].index)
	return seats[0].Item, true
}

func (n *Network) remove(r *run, i int) {
	if l := n.write(r); i == 0 && !l.crowded {
		l.pop(n.spacing)
		r.flow.note(n.steps)
	} else {
		n.fill(r, slices.Delete(l.list(n.spacing), i, i+1))
	}
	n.countItems(-1)
	n.disturb(r)
}

// SetItems replaces every item. Those whose cell has no belt are left out.
func (n *Network) SetItems(items []Item) {
	for r := range n.runs() {
		if !r.empty() {
			n.fill(r, nil)
			n.disturb(r)
		}
	}
	n.countItems(len(items) - len(n.place(items)) - n.Count())
}

// SpotsAt lists the spots that lie some way from a cell's middle, or in it, the surface first.
func (n *Network) SpotsAt(at image.Point, toward Way, distance int) (spots []Spot) {
	c := n.at(at)
	for i := 0; c != nil && i < len(c.pieces); i++ {
		switch p := &c.pieces[i]; {
		case p.gated:
		case p.out && p.way == toward && distance > 0 && distance < Half:
			spots = append(spots, Spot{at, distance, p.way, p.tunnel})
		case !p.out && (distance == 0 && (i == 0 || p.tunnel) || distance > 0 && p.way == toward.Back()):
			spots = append(spots, Spot{at, -distance, p.way, p.tunnel})
		}
	}
	return spots
}

// IsWaiting says whether the item furthest on a cell has no room to go on.
func (n *Network) IsWaiting(at image.Point) bool {
	seats := n.seats(at)
	return len(seats) > 0 && n.nextMove(seats[0].run, seats[0].index) == 0
}

func (n *Network) nextMove(r *run, i int) int {
	if r.tick != n.tick {
		n.divide()
		n.solve(r)
	}
	return r.load.Now.moveOf(i, int(r.headMove), n.pace(r), n.spacingsOf(r))
}

// Inlet is the middle of a cell, for putting items on. It is good until that cell changes.
type Inlet struct {
	run *run
	at  int
}

// InletAt is false if the cell has no belt.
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

// obstacleAt finds an item that is less than a spacing behind an inlet or less than clearance
// ahead of it. If there is none, it gives how far it is to the next one, up to two spacings.
func (n *Network) obstacleAt(in Inlet, clearance int) (found obstacle, ahead int) {
	r, l := in.run, &in.run.load.Now
	before := l.reaching(in.at, n.spacing)
	ahead = 2 * n.spacing
	if before == len(l.riders) && before > 0 {
		if ahead = l.tail(n.spacing) - in.at; ahead < clearance {
			return obstacle{r, before - 1, in.at + clearance}, 0
		}
	} else if before > 0 {
		if ahead = l.position(before-1, n.spacing) - in.at; ahead < clearance {
			return obstacle{r, before - 1, 0}, 0
		}
	} else {
		for _, next := range n.seekPast(make([]leader, 0, ways), r, int(r.length)-in.at, sight{horizon: ahead, forks: true}) {
			if ahead = min(ahead, next.gap); ahead < clearance {
				return obstacle{next.run, len(next.run.load.Now.riders) - 1, 0}, 0
			}
		}
	}
	switch {
	case r.end == fork && in.at == int(r.length): // Other belts may merge into the splitter.
		found = n.obstacleBehind(r.next[0], 0)
	case before < len(l.riders):
		if in.at-l.position(before, n.spacing) < n.spacing {
			found = obstacle{r, before, 0}
		}
	case r.fed:
		found = n.obstacleBehind(r, in.at)
	}
	return found, ahead
}

func (n *Network) obstacleBehind(r *run, distance int) (found obstacle) {
	for i := 0; i < len(r.previous) && distance < n.spacing && found.run == nil; i++ {
		if behind := r.previous[i]; behind.empty() {
			found = n.obstacleBehind(behind, distance+int(behind.length))
		} else if distance+int(behind.length)-behind.load.Now.head < n.spacing {
			found = obstacle{behind, 0, 0}
		}
	}
	return found
}

func (n *Network) onFullLoop(r *run) bool {
	if !r.fed {
		return false
	}
	l := n.loopOf(r)
	if l == nil && r.end == fork && n.onwardOf(r) != nil { // It merges into a splitter.
		l = n.loopOf(n.onwardOf(r))
	}
	return l != nil && n.roomOn(l) <= 0
}

func (n *Network) insert(r *run, at int, name Name) {
	r, at = r.settle(at)
	n.add(r, placed{at: at, name: name})
	n.countItems(1)
	n.disturb(r)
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

// Feed puts an item on at an inlet if there is room, as if at the moment in the last step when
// the room came, so that a belt can be kept packed.
func (n *Network) Feed(in Inlet, name Name) bool {
	found, ahead := n.obstacleAt(in, n.spacing)
	if found.run != nil || n.onFullLoop(in.run) {
		return false
	}
	if late := ahead - n.spacing; late < n.pace(in.run) {
		in.at += min(late, int(in.run.length)-in.at)
	}
	n.insert(in.run, in.at, name)
	return true
}

// Await asks for a watcher, a number from 0, to be among the Alerts by the time that an inlet
// has room. It is false if the watcher must keep trying instead.
func (n *Network) Await(in Inlet, watcher int) bool {
	found, _ := n.obstacleAt(in, n.spacing)
	r := found.run
	if r == nil || r.watcher != 0 && int(r.watcher) != watcher+1 {
		return false
	}
	if r.watcher == 0 {
		r.watchedAt = math.MaxInt32
	}
	r.watcher, r.watchedAt = int32(watcher+1), min(r.watchedAt, int32(found.clearAt))
	return true
}

// Alerts gives the watchers whose wait is over since it was last called. The list lasts until the network changes.
func (n *Network) Alerts() []int32 {
	alerts := n.alerts
	n.alerts = alerts[:0]
	return alerts
}

// BackedUp says whether an inlet has no room, and none is coming.
func (n *Network) BackedUp(in Inlet) bool {
	found, _ := n.obstacleAt(in, n.spacing)
	return n.onFullLoop(in.run) || found.run != nil && n.nextMove(found.run, found.index) == 0
}
