package sim

import "slices"

// plan is how far a run's items will move in the coming part of a step. All plans are made before anything moves, so
// their order does not matter.
type plan struct {
	// tick is the solver's tick when the plan was made.
	tick int
	// free is how far the head would move if no item were in its way.
	free, headMove, tailMove int32
	// keepAwake means that the run may move later even if no neighbor does. solving is set while its leaders are being
	// planned.
	keepAwake, solving, hasLeaders bool
	// squeezed means that the run's items are too near each other, on a loop that has no room for them to spread out.
	squeezed bool
}

// solver is the state that planning needs.
type solver struct {
	// tick goes up at every change to the network, which makes all plans out of date. visit numbers the searches of
	// stalled.
	tick, visit int
	// chain lists the runs being planned that follow other runs. circular means that some of them follow each other in
	// a circle.
	chain    []*run
	circular bool
}

// leader is the tail of a run that a head must keep the spacing behind. gap is the distance to that tail. The head may
// move minMove regardless, since the two are not on the same track until then.
type leader struct {
	run          *run
	gap, minMove int
}

// spacingRule is how far apart items must keep. usual is the spacing; squeezed applies to items that are nearer than
// that already.
type spacingRule struct{ usual, squeezed int }

// slack is how much a gap between two items may shrink. It is negative if the gap must grow.
func (s spacingRule) slack(gap int) int {
	if gap < s.usual {
		return gap - s.squeezed
	}
	return gap - s.usual
}

// spacingFor lets the items of a squeezed run stay close, but far enough apart that no two pass a gate or a fork at
// once.
func (n *Network) spacingFor(r *run) spacingRule {
	if r.squeezed {
		return spacingRule{n.spacing, (max(n.speed, n.fastest) + n.parts - 1) / n.parts}
	}
	return spacingRule{n.spacing, n.spacing}
}

// search holds the options of a search for leaders. Tails at the horizon or further are ignored.
type search struct {
	horizon, minMove int
	// pastForks makes the search go down every branch of a splitter, for items that have not got clear of it yet.
	pastForks bool
}

// partDistance is how far a run's belt moves in this part of the step.
func (n *Network) partDistance(r *run) int {
	speed := n.SpeedOf(int(r.speed))
	if n.parts == 1 {
		return speed
	}
	return speed*(n.part+1)/n.parts - speed*n.part/n.parts
}

// findTail appends the nearest item from the start of a run onward. The run's start is distance away from the
// searching head.
func (n *Network) findTail(into []leader, r *run, distance int, s search) []leader {
	if r.empty() {
		return n.findTailPast(into, r, distance+int(r.length), s)
	}
	if gap := distance + r.contents.Now.tail(n.spacing); gap < s.horizon {
		return append(into, leader{r, gap, s.minMove})
	}
	return into
}

// findTailPast is findTail from the end of a run.
func (n *Network) findTailPast(into []leader, r *run, distance int, s search) []leader {
	if r.end == fork {
		if !s.pastForks {
			return into
		}
		s.horizon = min(s.horizon, distance+n.spacing)
	}
	for i := 0; i < len(r.next) && distance < s.horizon; i++ {
		into = n.findTail(into, r.next[i], distance, s)
	}
	return into
}

// findMergingTails is findTail from each of the other gates of the merge that a run starts at. It does nothing if the
// run starts at no gate.
func (n *Network) findMergingTails(into []leader, r *run, distance int, s search) []leader {
	for w := Right; w < ways && r.merge != nil; w++ {
		if rival := r.merge.input(w); rival != nil && rival != r {
			into = n.findTail(into, rival, distance, s)
		}
	}
	return into
}

// lookAhead follows the belts from a run's head, and returns how far the head could move if no item were in its way.
// It also sets the run's leaders, and the branch that the head would take.
func (n *Network) lookAhead(r *run, free int) int {
	l := &r.contents.Now
	r.leaders, r.branch = r.leaders[:0], nil
	distance := int(r.length) - l.head
	// With one item to a cell, a splitter's cell must clear. With more, an item that stops just
	// inside a full branch must not shut the other branches.
	s := search{horizon: distance + 2*n.spacing, pastForks: n.spacing == Cell}
	for at := r; ; distance += int(at.length) {
		if at.end == deadEnd {
			return min(free, max(distance-n.spacing/2, 0))
		}
		next := at.next[0]
		switch {
		case free <= distance:
			next = nil
		case at.end == fork:
			r.branch, r.keepAwake = n.chooseBranch(at, l.items[0].name)
			next = r.branch
		case at.end == gate && n.inputWithTurn(next.merge) != next:
			r.keepAwake = r.keepAwake || len(n.blockers(make([]leader, 0, ways), next)) == 0
			next = nil
		}
		if next == nil {
			free = min(free, distance)
			s.horizon = free + n.spacing
			r.leaders = n.findTailPast(r.leaders, at, distance, s)
			return free
		}
		s.horizon = distance + 2*n.spacing
		if at.end == fork {
			r.leaders, s.minMove = n.findTailPast(r.leaders, at, distance, s), distance
		}
		r.leaders = n.findMergingTails(r.leaders, next, distance, search{s.horizon, distance, s.pastForks})
		if n.partDistance(at) > 0 {
			free = distance + (free-distance)*n.partDistance(next)/n.partDistance(at)
		}
		if at = next; !at.empty() {
			r.leaders = n.findTail(r.leaders, at, distance, s)
			return free
		}
	}
}

// solve makes the plan of a run that has items. Where runs follow each other in a circle, it lowers their moves until
// all of them agree.
func (n *Network) solve(r *run) {
	n.solveLeaders(r)
	if len(n.chain) == 0 {
		return
	}
	for n.circular {
		n.circular = false
		for _, follower := range n.chain {
			before := follower.headMove
			n.follow(follower)
			n.circular = n.circular || follower.headMove != before
		}
	}
	n.chain = n.chain[:0]
}

// solveLeaders plans a run, after planning the runs that it follows.
func (n *Network) solveLeaders(r *run) {
	if r.tick == n.tick {
		n.circular = n.circular || r.solving
		return
	}
	beltMove, head := n.partDistance(r), r.contents.Now.head
	r.tick, r.keepAwake, r.hasLeaders = n.tick, beltMove == 0 && n.parts > 1, false
	switch {
	case r.end == deadEnd:
		r.free = int32(min(beltMove, max(n.stopPosition(r)-head, 0)))
	case int(r.length)-head >= beltMove+n.spacing:
		r.free = int32(beltMove)
	default:
		r.free = int32(n.lookAhead(r, beltMove))
		r.hasLeaders = len(r.leaders) > 0
	}
	tooNear := r.contents.Now.crowded || r.hasLeaders && slices.ContainsFunc(r.leaders, func(l leader) bool { return l.gap < n.spacing })
	r.squeezed = tooNear && n.onOverfullLoop(r)
	n.setMove(r, int(r.free), beltMove)
	if !r.hasLeaders {
		return
	}
	r.solving = true
	for _, ahead := range r.leaders {
		n.solveLeaders(ahead.run)
	}
	r.solving = false
	n.chain = append(n.chain, r)
	n.follow(r)
}

// follow limits a run's planned move so that its head keeps the spacing behind its leaders.
func (n *Network) follow(r *run) {
	move := int(r.free)
	for _, ahead := range r.leaders {
		move = min(move, max(n.spacingFor(r).slack(ahead.gap)+int(ahead.run.tailMove), ahead.minMove))
	}
	n.setMove(r, move, n.partDistance(r))
}

func (n *Network) setMove(r *run, move, beltMove int) {
	l := &r.contents.Now
	r.headMove, r.tailMove = int32(move), int32(move)
	if move != beltMove || l.crowded {
		r.tailMove = int32(l.itemMove(len(l.items)-1, move, beltMove, n.spacingFor(r)))
	}
}
