package sim

import (
	"cmp"
	"slices"
	"sort"
	"unsafe"

	"tilewright/world/scene"
)

// rider is an item on a run. Had nothing held it up, it would be at the odometer less its stamp.
type rider struct {
	// The stamp is in halves, so that no padding follows the name.
	low  uint32
	high int32
	name Name
}

func riderOf(stamp int, name Name) rider { return rider{uint32(stamp), int32(stamp >> 32), name} }

func (r rider) stamp() int { return int(r.high)<<32 | int(r.low) }

// load is what is on a run, furthest on first. Riders are only ever appended or sliced off the
// front, so a keyframe shares them.
type load struct {
	riders []rider
	// head is where the first rider is. Each of the rest is where its stamp says, or else packed behind the head.
	head, odometer, lastStamp int
	// crowded means that an edit left riders nearer than the spacing. They then go by their stamps alone.
	crowded bool
	// told means that the head's arrival at the end has been reported.
	told bool
	// allotted is the length of the array that riders lie in.
	allotted int32
}

// run is a stretch of belt with one speed and no way on or off but at its ends.
type run struct {
	load          scene.Rewindable[load]
	length, speed int32
	plan
	end                    ending
	fed, gone              bool
	awake, stirred, listed bool
	// watcher, less one, is told once the tail reaches watchedAt.
	watcher, watchedAt int32
	flow               flow

	links
	leaders []leader
	choice  *run
	network *Network
	path    []*piece
	// merge is set if the run starts at a gate, and splitter if it ends at a fork.
	merge, splitter *junction
	filter          []string
	// loop is the one that it is on, and entered the one that it leads into from a gate.
	loop, entered loopMemo
	circuit       circuit
	visited       int
	// takers is the owner's note of who takes from this end.
	takers Takers
}

// links say which runs lead on from a run and into it. ahead is the one that a belt's own way leads to.
type links struct {
	next, previous []*run
	ahead          *run
}

// Restored implements scene.RewindableOwner.
func (r *run) Restored() {
	r.load.Now.riders = slices.Clip(r.load.Now.riders) // What lies past them is a later keyframe's.
	r.network.Restored()
}

// RetainedBytes implements scene.RewindableOwner.
func (r *run) RetainedBytes(old *load) int {
	was, now := old.riders[:cap(old.riders)], r.load.Now.riders[:cap(r.load.Now.riders)]
	if len(was) == 0 || len(now) > 0 && &was[len(was)-1] == &now[len(now)-1] {
		return 0
	}
	return int(old.allotted) * int(unsafe.Sizeof(rider{}))
}

// write gives the load for changing.
func (n *Network) write(r *run) *load {
	if n.history != nil {
		r.load.Touch(n.history, r)
	}
	return &r.load.Now
}

func (r *run) empty() bool { return len(r.load.Now.riders) == 0 }

func (l *load) position(i, spacing int) int {
	free := l.odometer - l.riders[i].stamp()
	if l.crowded {
		return free
	}
	return min(free, l.head-i*spacing)
}

func (l *load) tail(spacing int) int {
	if l.crowded {
		return l.odometer - l.lastStamp
	}
	return min(l.odometer-l.lastStamp, l.head-(len(l.riders)-1)*spacing)
}

// reaching counts the riders at or past a position.
func (l *load) reaching(position, spacing int) int {
	switch {
	case len(l.riders) == 0 || l.head < position:
		return 0
	case l.tail(spacing) >= position:
		return len(l.riders)
	}
	return sort.Search(len(l.riders), func(i int) bool { return l.position(i, spacing) < position })
}

// moveOf is how far a rider goes in a step in which the head goes so far.
func (l *load) moveOf(i, headMove, pace int, apart spacings) int {
	if i == 0 {
		return headMove
	}
	if !l.crowded {
		return min(l.odometer+pace-l.riders[i].stamp(), l.head+min(headMove, pace)-i*apart.usual) - l.position(i, apart.usual)
	}
	for j := 1; j <= i; j++ {
		headMove = l.follow(j, headMove, pace, apart)
	}
	return headMove
}

// packed says whether no rider is more than the spacing behind the one before it.
func (l *load) packed(spacing int) bool {
	for i := 1; l.crowded && i < len(l.riders); i++ {
		if l.riders[i].stamp()-l.riders[i-1].stamp() > spacing {
			return false
		}
	}
	return l.crowded || l.tail(spacing) == l.head-(len(l.riders)-1)*spacing
}

// follow is how far a rider of a crowded run goes, given how far the one before it does.
func (l *load) follow(i, leaderMove, pace int, apart spacings) int {
	return min(max(leaderMove+apart.slack(l.riders[i].stamp()-l.riders[i-1].stamp()), 0), pace)
}

// pop takes the head off.
func (l *load) pop(spacing int) Name {
	name := l.riders[0].name
	l.riders, l.told = l.riders[1:], false
	if len(l.riders) == 0 {
		l.crowded = false
		return name
	}
	l.head -= spacing
	l.head = l.position(0, spacing)
	return name
}

// placed is an item at a position on some run.
type placed struct {
	at   int
	name Name
	told bool
}

func (l *load) list(spacing int) []placed {
	items := make([]placed, len(l.riders), len(l.riders)+1)
	for i, rider := range l.riders {
		items[i] = placed{l.position(i, spacing), rider.name, i == 0 && l.told}
	}
	return items
}

// fill replaces all that is on a run.
func (n *Network) fill(r *run, items []placed) {
	slices.SortFunc(items, func(a, b placed) int {
		if a.at != b.at {
			return b.at - a.at
		}
		return cmp.Compare(n.texts[a.name], n.texts[b.name])
	})
	l := load{riders: make([]rider, len(items)), allotted: int32(len(items))}
	for i, item := range items {
		l.riders[i], l.lastStamp = riderOf(-item.at, item.name), -item.at
		l.crowded = l.crowded || i > 0 && items[i-1].at-item.at < n.spacing
	}
	if len(items) > 0 {
		l.head, l.told = items[0].at, items[0].told && r.end == deadEnd
	}
	*n.write(r) = l
}

// add puts an item on a run: at once if it goes behind the rest.
func (n *Network) add(r *run, item placed) {
	l := n.write(r)
	switch {
	case len(l.riders) == 0:
		l.head, l.told = item.at, item.told && r.end == deadEnd
	case l.tail(n.spacing)-item.at < n.spacing:
		n.fill(r, append(l.list(n.spacing), item))
		return
	}
	if count := len(l.riders); count == cap(l.riders) {
		l.allotted = int32(count + count/4 + 8) // Every old keyframe keeps one such array.
		l.riders = append(make([]rider, 0, l.allotted), l.riders...)
	}
	l.lastStamp = l.odometer - item.at
	l.riders = append(l.riders, riderOf(l.lastStamp, item.name))
}

// settle carries a position that is on a run's end over to the next run, if nothing holds it there.
func (r *run) settle(at int) (*run, int) {
	for at >= int(r.length) && !r.end.holds() {
		r, at = r.next[0], at-int(r.length)
	}
	return r, at
}

// stop is where the first item waits on a run with a dead end.
func (n *Network) stop(r *run) int { return int(r.length) - n.spacing/2 }

// riding is the range of a run's riders that are on one of its pieces.
func (n *Network) riding(p *piece) (first, end int) {
	l, past := &p.run.load.Now, int(p.at)+p.length()
	if p.last {
		past++
	}
	return l.reaching(past, n.spacing), l.reaching(int(p.at), n.spacing)
}

func (n *Network) itemOf(p *piece, i int) Item {
	l := &p.run.load.Now
	spot := Spot{p.cell, l.position(i, n.spacing) - int(p.at-p.from), p.way, p.tunnel}
	return Item{n.texts[l.riders[i].name], spot, i == 0 && l.told}
}
