package sim

import (
	"cmp"
	"slices"

	"tilewright/world/scene"
)

// junction is a cell that is, or has been, a merge or a splitter.
type junction struct {
	turns scene.Rewindable[turns]
	// inputs are the runs that start at the merge's gates, by their direction. Some may have been removed by an edit.
	inputs  [ways]*run
	network *Network
}

// turns records whose turn it is at a junction.
type turns struct {
	// lastEntry is the direction of the last item that passed a gate.
	lastEntry Way
	// lastExit is the direction in which the last item left, for each set of exits that filters allow. With a single
	// turn for all, one kind of item could use up another kind's turns.
	lastExit [1 << ways]Way
}

// Restored implements scene.RewindableOwner.
func (j *junction) Restored() { j.network.Restored() }

// RetainedBytes implements scene.RewindableOwner.
func (*junction) RetainedBytes(*turns) int { return 0 }

// edit returns the turns for changing, after recording them for rewinds.
func (j *junction) edit() *turns {
	if s := j.network.history; s != nil {
		j.turns.Touch(s, j)
	}
	return &j.turns.Now
}

func (j *junction) input(w Way) *run {
	if r := j.inputs[w%ways]; r != nil && !r.removed {
		return r
	}
	return nil
}

func (r *run) way() Way { return r.path[0].way }

// inputWithTurn is the input of a merge whose turn it is, among those that have an item arriving.
func (n *Network) inputWithTurn(j *junction) *run {
	for w := range ways {
		if input := j.input(j.turns.Now.lastEntry + 1 + w); input != nil && n.arriving(input, 0) && n.mayJoin(input) {
			return input
		}
	}
	return nil
}

// arriving says whether an item that is bound for a run is within a step of a point some distance into the run.
func (n *Network) arriving(r *run, distance int) bool {
	for _, behind := range r.previous {
		reach := distance + int(behind.length)
		if behind.empty() {
			if reach < min(n.spacing, Half) && behind.end != fork && n.arriving(behind, reach) {
				return true
			}
		} else if l := &behind.contents.Now; reach-l.head < n.partDistance(behind) {
			if behind.end != fork {
				return true
			}
			if branch, _ := n.chooseBranch(behind, l.items[0].name); branch == r {
				return true
			}
		}
	}
	return false
}

// allowedExits is the branches of a fork that an item may take: those whose filters name it, or else those with no
// filter.
func (n *Network) allowedExits(r *run, name Name) waySet {
	var named, unfiltered waySet
	for _, branch := range r.next {
		if len(branch.filter) == 0 {
			unfiltered |= 1 << branch.way()
		} else if slices.ContainsFunc(branch.filter, func(entry string) bool { return Matches(entry, n.texts[name]) }) {
			named |= 1 << branch.way()
		}
	}
	return cmp.Or(named, unfiltered)
}

// chooseBranch returns the branch that an item at a fork tries, or nil. That is the next branch in turn that has room.
// If none has room, it is the branch that continues a loop, so that a full loop keeps going. unsure means that the
// answer may change even if no neighbor moves.
func (n *Network) chooseBranch(r *run, name Name) (chosen *run, unsure bool) {
	allowed := n.allowedExits(r, name)
	for w := range ways {
		w = (r.splitter.turns.Now.lastExit[allowed] + 1 + w) % ways
		if !allowed.has(w) {
			continue
		}
		branch := r.next[slices.IndexFunc(r.next, func(branch *run) bool { return branch.way() == w })]
		entry := branch
		if branch.length == 0 { // A merge's gate is in the splitter's middle.
			if entry = branch.next[0]; n.joinsFullLoop(entry) {
				unsure = true
				continue
			}
		}
		if n.hasRoom(entry) {
			return branch, true
		}
		if chosen == nil || branch == n.onwardOf(r) {
			chosen = branch
		}
	}
	return chosen, unsure
}

// blockers appends the items that are within one spacing of the start of a run, including those past the other gates
// of a merge.
func (n *Network) blockers(into []leader, r *run) []leader {
	search := search{horizon: n.spacing + 1}
	return n.findTail(n.findMergingTails(into, r, 0, search), r, 0, search)
}

func (n *Network) hasRoom(r *run) bool {
	for _, blocker := range n.blockers(make([]leader, 0, ways), r) {
		if blocker.gap+n.partDistance(blocker.run) <= n.spacing || n.stalled(blocker.run) {
			return false
		}
	}
	return true
}

// stalled says whether an unbroken queue reaches from a run's tail to an item that is standing at a dead end, a gate
// or a fork.
func (n *Network) stalled(r *run) bool {
	for n.visit++; r.visited != n.visit; {
		r.visited = n.visit
		l := &r.contents.Now
		switch {
		case !l.packed(n.spacing):
			return false
		case r.end == deadEnd:
			return l.head >= n.stopPosition(r)
		case l.head == int(r.length):
			return true
		}
		next := n.findTailPast(make([]leader, 0, 1), r, int(r.length)-l.head, search{horizon: n.spacing + 1})
		if len(next) == 0 {
			return false
		}
		r = next[0].run
	}
	return false
}
