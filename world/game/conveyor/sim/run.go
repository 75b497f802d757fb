package sim

import (
	"cmp"
	"slices"
	"sort"
	"unsafe"

	"tilewright/world/scene"
)

// runItem is an item on a run. If nothing has held it up, its position is the run's odometer minus its offset.
type runItem struct {
	// The 64-bit offset is stored as two halves, so that a runItem takes 12 bytes and not 16.
	low  uint32
	high int32
	name Name
}

func newRunItem(offset int, name Name) runItem {
	return runItem{uint32(offset), int32(offset >> 32), name}
}

func (r runItem) offset() int { return int(r.high)<<32 | int(r.low) }

// runContents is the items on a run, head first. Items are only ever appended or sliced off the front, so keyframes
// can share the array.
type runContents struct {
	items []runItem
	// head is the first item's position. Every other item is where its offset says, or else queued at the spacing
	// behind the head, whichever is further back. lastOffset is a copy of the last item's offset.
	head, odometer, lastOffset int
	// crowded means that an edit has left items nearer than the spacing. Their positions then come from their offsets
	// alone.
	crowded bool
	// reported means that Arrivals has already listed the head.
	reported bool
	// capacity is the full length of the array behind items, for counting the history's memory.
	capacity int32
}

// run is a stretch of belt with one speed, which items enter and leave only at its ends.
type run struct {
	contents      scene.Rewindable[runContents]
	length, speed int32
	plan
	end ending
	// hasInputs means that another run leads into this one, and removed that an edit has replaced this one.
	hasInputs, removed bool
	// awake and inDue say whether the run is in the network's lists. woken means that it was woken since it last
	// moved.
	awake, woken, inDue bool
	// waiter is the number given to Await, plus one, or 0 for none. It is released once the tail reaches wakeAt.
	waiter, wakeAt int32
	throughput     throughput

	links
	// leaders and branch belong to the plan: the tails that the head follows, and the branch that it tries at a fork.
	leaders []leader
	branch  *run
	network *Network
	path    []*piece
	// merge is set if the run starts at a gate, and splitter if it ends at a fork.
	merge, splitter *junction
	filter          []string
	// loop is the loop that the run is part of. feedsLoop is the loop that the run leads into from a gate.
	loop, feedsLoop cachedLoop
	cycle           cycleInfo
	visited         int
	// cache is kept for the network's owner. See EndCache.
	cache EndCache
}

// links lists the runs that a run leads to and comes from. ahead is the next run in the belt's own direction.
type links struct {
	next, previous []*run
	ahead          *run
}

// Restored implements scene.RewindableOwner.
func (r *run) Restored() {
	r.contents.Now.items = slices.Clip(r.contents.Now.items) // The rest of the array belongs to a later keyframe.
	r.network.Restored()
}

// RetainedBytes implements scene.RewindableOwner.
func (r *run) RetainedBytes(old *runContents) int {
	was, now := old.items[:cap(old.items)], r.contents.Now.items[:cap(r.contents.Now.items)]
	if len(was) == 0 || len(now) > 0 && &was[len(was)-1] == &now[len(now)-1] {
		return 0
	}
	return int(old.capacity) * int(unsafe.Sizeof(runItem{}))
}

// edit returns a run's contents for changing, after recording them for rewinds.
func (n *Network) edit(r *run) *runContents {
	if n.history != nil {
		r.contents.Touch(n.history, r)
	}
	return &r.contents.Now
}

func (r *run) empty() bool { return len(r.contents.Now.items) == 0 }

// position is how far the i-th item is from the start of the run.
func (l *runContents) position(i, spacing int) int {
	free := l.odometer - l.items[i].offset()
	if l.crowded {
		return free
	}
	return min(free, l.head-i*spacing)
}

// tail is the last item's position.
func (l *runContents) tail(spacing int) int {
	if l.crowded {
		return l.odometer - l.lastOffset
	}
	return min(l.odometer-l.lastOffset, l.head-(len(l.items)-1)*spacing)
}

// countPast counts the items at or past a position.
func (l *runContents) countPast(position, spacing int) int {
	switch {
	case len(l.items) == 0 || l.head < position:
		return 0
	case l.tail(spacing) >= position:
		return len(l.items)
	}
	return sort.Search(len(l.items), func(i int) bool { return l.position(i, spacing) < position })
}

// itemMove is how far the i-th item moves when the head moves by headMove and the belt by beltMove.
func (l *runContents) itemMove(i, headMove, beltMove int, apart spacingRule) int {
	if i == 0 {
		return headMove
	}
	if !l.crowded {
		return min(l.odometer+beltMove-l.items[i].offset(), l.head+min(headMove, beltMove)-i*apart.usual) - l.position(i, apart.usual)
	}
	for j := 1; j <= i; j++ {
		headMove = l.follow(j, headMove, beltMove, apart)
	}
	return headMove
}

// packed says whether every item is at most the spacing behind the item before it.
func (l *runContents) packed(spacing int) bool {
	for i := 1; l.crowded && i < len(l.items); i++ {
		if l.items[i].offset()-l.items[i-1].offset() > spacing {
			return false
		}
	}
	return l.crowded || l.tail(spacing) == l.head-(len(l.items)-1)*spacing
}

// follow is how far the i-th item of a crowded run moves, given how far the item before it moves.
func (l *runContents) follow(i, leaderMove, beltMove int, apart spacingRule) int {
	return min(max(leaderMove+apart.slack(l.items[i].offset()-l.items[i-1].offset()), 0), beltMove)
}

// pop removes the head.
func (l *runContents) pop(spacing int) Name {
	name := l.items[0].name
	l.items, l.reported = l.items[1:], false
	if len(l.items) == 0 {
		l.crowded = false
		return name
	}
	l.head -= spacing
	l.head = l.position(0, spacing)
	return name
}

// placedItem is an item with its position on a run.
type placedItem struct {
	at       int
	name     Name
	reported bool
}

func (l *runContents) positions(spacing int) []placedItem {
	items := make([]placedItem, len(l.items), len(l.items)+1)
	for i, item := range l.items {
		items[i] = placedItem{l.position(i, spacing), item.name, i == 0 && l.reported}
	}
	return items
}

// setItems replaces the contents of a run.
func (n *Network) setItems(r *run, items []placedItem) {
	slices.SortFunc(items, func(a, b placedItem) int {
		if a.at != b.at {
			return b.at - a.at
		}
		return cmp.Compare(n.texts[a.name], n.texts[b.name])
	})
	l := runContents{items: make([]runItem, len(items)), capacity: int32(len(items))}
	for i, item := range items {
		l.items[i], l.lastOffset = newRunItem(-item.at, item.name), -item.at
		l.crowded = l.crowded || i > 0 && items[i-1].at-item.at < n.spacing
	}
	if len(items) > 0 {
		l.head, l.reported = items[0].at, items[0].reported && r.end == deadEnd
	}
	*n.edit(r) = l
}

// add puts an item on a run. That takes constant time if the item goes behind all the others.
func (n *Network) add(r *run, item placedItem) {
	l := n.edit(r)
	switch {
	case len(l.items) == 0:
		l.head, l.reported = item.at, item.reported && r.end == deadEnd
	case l.tail(n.spacing)-item.at < n.spacing:
		n.setItems(r, append(l.positions(n.spacing), item))
		return
	}
	if count := len(l.items); count == cap(l.items) {
		l.capacity = int32(count + count/4 + 8) // It grows slowly, since every old keyframe keeps such an array.
		l.items = append(make([]runItem, 0, l.capacity), l.items...)
	}
	l.lastOffset = l.odometer - item.at
	l.items = append(l.items, newRunItem(l.lastOffset, item.name))
}

// carryOver converts a position at the very end of a run to the start of the next run, unless items can wait at that
// end.
func (r *run) carryOver(at int) (*run, int) {
	for at >= int(r.length) && !r.end.canHold() {
		r, at = r.next[0], at-int(r.length)
	}
	return r, at
}

// stopPosition is where the head comes to rest on a run with a dead end.
func (n *Network) stopPosition(r *run) int { return int(r.length) - n.spacing/2 }

// itemsOn is the range of the indexes of a run's items that are on one of its pieces.
func (n *Network) itemsOn(p *piece) (first, end int) {
	l, past := &p.run.contents.Now, int(p.at)+p.length()
	if p.last {
		past++
	}
	return l.countPast(past, n.spacing), l.countPast(int(p.at), n.spacing)
}

func (n *Network) itemOf(p *piece, i int) Item {
	l := &p.run.contents.Now
	spot := Spot{p.cell, l.position(i, n.spacing) - int(p.at-p.from), p.way, p.tunnel}
	return Item{n.texts[l.items[i].name], spot, i == 0 && l.reported}
}
