package sim

import (
	"cmp"
	"slices"
)

// loop is a closed circle of runs. It lets in only as many items as fit at the spacing, since one more would lock it.
type loop struct {
	// runs also includes the stretches between the loop and the gates of the belts that merge into it.
	runs []*run
	// feeds holds the first run of each stretch from a gate, in the order of their cells.
	feeds    []*run
	capacity int
	// room is how many more items fit, as of a tick.
	room, tick int
}

// cachedLoop is a run's loop, or nil. It is valid for one version of the belts.
type cachedLoop struct {
	loop    *loop
	version uint64
}

// loopOf returns the loop that a run is part of, or nil.
func (n *Network) loopOf(r *run) *loop {
	var walked []*run
	at := r
	for ; at != nil && at.loop.version != n.version; at = n.onwardOf(at) {
		at.loop = cachedLoop{version: n.version}
		walked = append(walked, at)
	}
	if start := slices.Index(walked, at); start >= 0 {
		n.closeLoop(walked[start:])
	}
	return r.loop.loop
}

// closeLoop makes a loop of a circle of runs.
func (n *Network) closeLoop(circle []*run) {
	l, length := &loop{runs: slices.Clip(circle)}, 0
	for _, r := range circle {
		r.loop.loop, length = l, length+int(r.length)
		for w := Right; w < ways && r.merge != nil; w++ {
			feed := r.merge.input(w)
			if feed == nil || feed == r {
				continue
			}
			l.feeds = append(l.feeds, feed)
			l.runs = append(l.runs, feed)
			for feed.end == onward {
				feed = feed.next[0]
				l.runs = append(l.runs, feed)
			}
		}
	}
	for _, r := range l.runs[len(circle):] {
		r.feedsLoop = cachedLoop{l, n.version}
	}
	l.capacity = length / n.spacing
	slices.SortFunc(l.feeds, func(a, b *run) int { return a.path[0].compare(b.path[0]) })
}

func (p *piece) compare(other *piece) int {
	return cmp.Or(byRow(p.cell, other.cell), cmp.Compare(p.way, other.way))
}

func (n *Network) roomOn(l *loop) int {
	if l.tick != n.tick {
		l.tick, l.room = n.tick, l.capacity
		for _, r := range l.runs {
			l.room -= len(r.contents.Now.items)
		}
	}
	return l.room
}

// onOverfullLoop says whether an edit has left more items on a run's loop than fit at the spacing.
func (n *Network) onOverfullLoop(r *run) bool {
	l := n.loopOf(r)
	if l == nil && r.feedsLoop.version == n.version {
		l = r.feedsLoop.loop
	}
	return l != nil && n.roomOn(l) < 0
}

// loopFedBy is the loop that an input of a merge leads into from outside, or nil.
func (n *Network) loopFedBy(input *run) *loop {
	for w := range ways {
		if other := input.merge.input(w); other != nil && other != input && n.loopOf(other) != nil {
			return other.loop.loop
		}
	}
	return nil
}

func (n *Network) joinsFullLoop(input *run) bool {
	l := n.loopFedBy(input)
	return l != nil && n.roomOn(l) <= 0
}

// mayJoin says whether an input may put an item on its loop. Inputs earlier in the loop's list have first claim on the
// room, so that several merges cannot overfill the loop in one step.
func (n *Network) mayJoin(input *run) bool {
	l := n.loopFedBy(input)
	if l == nil || n.roomOn(l) >= len(l.feeds) {
		return true
	}
	room := l.room
	for i := 0; room > 0 && l.feeds[i] != input; i++ {
		if l.feeds[i].merge != input.merge && n.arriving(l.feeds[i], 0) {
			room--
		}
	}
	return room > 0
}

// cycleInfo says whether items that leave a run can come back to it. It is valid for one version of the belts.
type cycleInfo struct {
	version uint64
	// stackIndex is the run's place on the stack of findCycles, or offStack once the search is done with the run.
	stackIndex int32
	inCycle    bool
}

const offStack = 1<<31 - 1

// onwardOf is the run by which a loop through r would continue. At a splitter that is a branch which leads back to the
// splitter, preferably the one straight ahead. If no branch leads back, it is the run straight ahead.
func (n *Network) onwardOf(r *run) *run {
	if r.end != fork || len(r.next) == 1 && r.ahead != nil || r.ahead != nil && n.inCycle(r.ahead) {
		return r.ahead
	}
	if i := slices.IndexFunc(r.next, n.inCycle); i >= 0 {
		return r.next[i]
	}
	return r.ahead
}

func (n *Network) inCycle(r *run) bool {
	if r.cycle.version != n.version {
		n.findCycles(r, new([]*run))
	}
	return r.cycle.inCycle
}

// findCycles is Tarjan's search for strongly connected components. It returns the lowest stack index that can be
// reached from a run.
func (n *Network) findCycles(r *run, stack *[]*run) int32 {
	if r.cycle.version == n.version {
		return r.cycle.stackIndex
	}
	place, lowest := int32(len(*stack)), int32(offStack)
	r.cycle = cycleInfo{version: n.version, stackIndex: place}
	*stack = append(*stack, r)
	for _, next := range r.next {
		lowest = min(lowest, n.findCycles(next, stack))
	}
	r.cycle.inCycle = lowest <= place
	if lowest < place {
		return lowest
	}
	for _, member := range (*stack)[place:] {
		member.cycle.stackIndex = offStack
	}
	*stack = (*stack)[:place]
	return offStack
}
