package sim

import "slices"

// loop is a circle of belts, each leading onward to the next. It takes in no more than
// it holds packed: one more would lock it.
type loop struct {
	// runs includes the stretches from the gates of belts that merge in.
	runs []*run
	// feeds are the first runs of those stretches, in the order of their cells.
	feeds    []*run
	capacity int
	// room is how many more items fit, as of a tick.
	room, tick int
}

// loopMemo is a run's loop, or nil, as of a version of the belts.
type loopMemo struct {
	loop    *loop
	version uint64
}

func (n *Network) loopOf(r *run) *loop {
	var walked []*run
	at := r
	for ; at != nil && at.loop.version != n.version; at = n.onwardOf(at) {
		at.loop, walked = loopMemo{version: n.version}, append(walked, at)
	}
	if start := slices.Index(walked, at); start >= 0 {
		n.closeLoop(walked[start:])
	}
	return r.loop.loop
}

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
			for l.runs = append(l.runs, feed); feed.end == onward; l.runs = append(l.runs, feed) {
				feed = feed.next[0]
			}
		}
	}
	for _, r := range l.runs[len(circle):] {
		r.entered = loopMemo{l, n.version}
	}
	l.capacity = length / n.spacing
	slices.SortFunc(l.feeds, func(a, b *run) int { return a.path[0].compare(b.path[0]) })
}

func (p *piece) compare(other *piece) int {
	if p.cell != other.cell {
		return byRow(p.cell, other.cell)
	}
	return int(p.way) - int(other.way)
}

func (n *Network) roomOn(l *loop) int {
	if l.tick != n.tick {
		l.tick, l.room = n.tick, l.capacity
		for _, r := range l.runs {
			l.room -= len(r.load.Now.riders)
		}
	}
	return l.room
}

// onOverfullLoop says whether an edit has left more on a run's loop than it holds packed.
func (n *Network) onOverfullLoop(r *run) bool {
	l := n.loopOf(r)
	if l == nil && r.entered.version == n.version {
		l = r.entered.loop
	}
	return l != nil && n.roomOn(l) < 0
}

// joined is the loop that an input of a merge feeds from outside, or nil.
func (n *Network) joined(input *run) *loop {
	for w := range ways {
		if other := input.merge.input(w); other != nil && other != input && n.loopOf(other) != nil {
			return other.loop.loop
		}
	}
	return nil
}

func (n *Network) joinsFullLoop(input *run) bool {
	l := n.joined(input)
	return l != nil && n.roomOn(l) <= 0
}

// mayJoin keeps belts that merge into a loop in the same step from overfilling it between them.
func (n *Network) mayJoin(input *run) bool {
	l := n.joined(input)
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
