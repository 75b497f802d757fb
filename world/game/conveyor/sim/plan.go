package sim

import "slices"

// plan is how far a run's items go in the coming part of a step. All plans are made from the
// state before anything moves, so their order does not matter.
type plan struct {
	tick int
	// free is how far the head would go with no item in its way.
	free, headMove, tailMove int32
	// restless means that it may move later though no neighbour does.
	restless, solving, led bool
	// squeezed means that it has items too near, on a loop that has no room for them to open up.
	squeezed bool
}

type solver struct {
	// tick changes with the state, and so ends the life of all plans.
	tick, visit int
	// chain lists the runs being solved that follow others. circular means that some follow themselves.
	chain    []*run
	circular bool
}

// leader is the tail of a run, which a head keeps the spacing behind once it has gone floor.
type leader struct {
	run        *run
	gap, floor int
}

// spacings are how far items keep apart, and how far those do that are too near already.
type spacings struct{ usual, near int }

// slack is how much a gap may close.
func (s spacings) slack(gap int) int {
	if gap < s.usual {
		return gap - s.near
	}
	return gap - s.usual
}

// spacingsOf keeps squeezed items just so far apart that no two pass a gate or a fork at once.
func (n *Network) spacingsOf(r *run) spacings {
	if r.squeezed {
		return spacings{n.spacing, (max(n.speed, n.fastest) + n.parts - 1) / n.parts}
	}
	return spacings{n.spacing, n.spacing}
}

// sight is how a head looks for leaders.
type sight struct {
	horizon, floor int
	// forks looks down every branch of a splitter, for items that have yet to get clear of it.
	forks bool
}

// pace is how far a run carries in this part of the step.
func (n *Network) pace(r *run) int {
	speed := n.SpeedOf(int(r.speed))
	if n.parts == 1 {
		return speed
	}
	return speed*(n.part+1)/n.parts - speed*n.part/n.parts
}

// seek appends the first item from the start of a run, which is some distance away.
func (n *Network) seek(into []leader, r *run, distance int, s sight) []leader {
	if r.empty() {
		return n.seekPast(into, r, distance+int(r.length), s)
	}
	if gap := distance + r.load.Now.tail(n.spacing); gap < s.horizon {
		return append(into, leader{r, gap, s.floor})
	}
	return into
}

// seekPast is seek from the end of a run.
func (n *Network) seekPast(into []leader, r *run, distance int, s sight) []leader {
	if r.end == fork {
		if !s.forks {
			return into
		}
		s.horizon = min(s.horizon, distance+n.spacing)
	}
	for i := 0; i < len(r.next) && distance < s.horizon; i++ {
		into = n.seek(into, r.next[i], distance, s)
	}
	return into
}

// seekRivals is seek from the other gates of the merge that a run leads into, if it does.
func (n *Network) seekRivals(into []leader, r *run, distance int, s sight) []leader {
	for w := Right; w < ways && r.merge != nil; w++ {
		if rival := r.merge.input(w); rival != nil && rival != r {
			into = n.seek(into, rival, distance, s)
		}
	}
	return into
}

// look finds how far a run's head could go, by which branch, and behind what.
func (n *Network) look(r *run, free int) int {
	l := &r.load.Now
	r.leaders, r.choice = r.leaders[:0], nil
	distance := int(r.length) - l.head
	// With one item to a cell, a splitter's cell must clear. With more, an item that stops just
	// inside a full branch must not shut the other branches.
	s := sight{horizon: distance + 2*n.spacing, forks: n.spacing == Cell}
	for at := r; ; distance += int(at.length) {
		if at.end == deadEnd {
			return min(free, max(distance-n.spacing/2, 0))
		}
		next := at.next[0]
		switch {
		case free <= distance:
			next = nil
		case at.end == fork:
			r.choice, r.restless = n.choose(at, l.riders[0].name)
			next = r.choice
		case at.end == gate && n.granted(next.merge) != next:
			r.restless = r.restless || len(n.blockers(make([]leader, 0, ways), next)) == 0
			next = nil
		}
		if next == nil {
			free = min(free, distance)
			s.horizon = free + n.spacing
			r.leaders = n.seekPast(r.leaders, at, distance, s)
			return free
		}
		s.horizon = distance + 2*n.spacing
		if at.end == fork {
			r.leaders, s.floor = n.seekPast(r.leaders, at, distance, s), distance
		}
		r.leaders = n.seekRivals(r.leaders, next, distance, sight{s.horizon, distance, s.forks})
		if n.pace(at) > 0 {
			free = distance + (free-distance)*n.pace(next)/n.pace(at)
		}
		if at = next; !at.empty() {
			r.leaders = n.seek(r.leaders, at, distance, s)
			return free
		}
	}
}

// solve makes the plan of a run that has items. Round a circle of items that follow each
// other, all go as far as all can.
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

func (n *Network) solveLeaders(r *run) {
	if r.tick == n.tick {
		n.circular = n.circular || r.solving
		return
	}
	pace, head := n.pace(r), r.load.Now.head
	r.tick, r.restless, r.led = n.tick, pace == 0 && n.parts > 1, false
	switch {
	case r.end == deadEnd:
		r.free = int32(min(pace, max(n.stop(r)-head, 0)))
	case int(r.length)-head >= pace+n.spacing:
		r.free = int32(pace)
	default:
		r.free = int32(n.look(r, pace))
		r.led = len(r.leaders) > 0
	}
	tooNear := r.load.Now.crowded || r.led && slices.ContainsFunc(r.leaders, func(l leader) bool { return l.gap < n.spacing })
	r.squeezed = tooNear && n.onOverfullLoop(r)
	n.setMove(r, int(r.free), pace)
	if !r.led {
		return
	}
	r.solving = true
	for _, ahead := range r.leaders {
		n.solveLeaders(ahead.run)
	}
	r.solving, n.chain = false, append(n.chain, r)
	n.follow(r)
}

func (n *Network) follow(r *run) {
	move := int(r.free)
	for _, ahead := range r.leaders {
		move = min(move, max(n.spacingsOf(r).slack(ahead.gap)+int(ahead.run.tailMove), ahead.floor))
	}
	n.setMove(r, move, n.pace(r))
}

func (n *Network) setMove(r *run, move, pace int) {
	l := &r.load.Now
	r.headMove, r.tailMove = int32(move), int32(move)
	if move != pace || l.crowded {
		r.tailMove = int32(l.moveOf(len(l.riders)-1, move, pace, n.spacingsOf(r)))
	}
}
