package sim

import (
	"slices"

	"tilewright/world/scene"
)

// junction is a cell that is, or has been, a merge or a splitter.
type junction struct {
	turns scene.Rewindable[turns]
	// inputs are the runs from its gates, by the way that they travel. Some may be gone.
	inputs  [ways]*run
	network *Network
}

type turns struct {
	// admitted is the way of the last item through a gate.
	admitted Way
	// dealt is the last way out for each set of ways that filters leave open, so that one
	// kind of item cannot use up another's turns.
	dealt [1 << ways]Way
}

// Restored implements scene.RewindableOwner.
func (j *junction) Restored() { j.network.Restored() }

// RetainedBytes implements scene.RewindableOwner.
func (*junction) RetainedBytes(*turns) int { return 0 }

func (j *junction) write() *turns {
	if s := j.network.history; s != nil {
		j.turns.Touch(s, j)
	}
	return &j.turns.Now
}

func (j *junction) input(w Way) *run {
	if r := j.inputs[w%ways]; r != nil && !r.gone {
		return r
	}
	return nil
}

func (r *run) way() Way { return r.path[0].way }

// granted is the input of a merge whose turn it is, among those with an item arriving.
func (n *Network) granted(j *junction) *run {
	for w := range ways {
		if input := j.input(j.turns.Now.admitted + 1 + w); input != nil && n.arriving(input, 0) && n.mayJoin(input) {
			return input
		}
	}
	return nil
}

// arriving says whether an item is within a step of a point so far into a run, and bound for it.
func (n *Network) arriving(r *run, distance int) bool {
	for _, behind := range r.previous {
		reach := distance + int(behind.length)
		if behind.empty() {
			if reach < min(n.spacing, Half) && behind.end != fork && n.arriving(behind, reach) {
				return true
			}
		} else if l := &behind.load.Now; reach-l.head < n.pace(behind) {
			if behind.end != fork {
				return true
			}
			if branch, _ := n.choose(behind, l.riders[0].name); branch == r {
				return true
			}
		}
	}
	return false
}

// allowed is the ways out of a fork that filters leave open to an item.
func (n *Network) allowed(r *run, name Name) waySet {
	var named, unfiltered waySet
	for _, branch := range r.next {
		if len(branch.filter) == 0 {
			unfiltered |= 1 << branch.way()
		} else if slices.ContainsFunc(branch.filter, func(entry string) bool { return Matches(entry, n.texts[name]) }) {
			named |= 1 << branch.way()
		}
	}
	if named != 0 {
		return named
	}
	return unfiltered
}

// choose is the branch that an item at a fork tries, if any: the next in turn that has room.
// With none it tries the way that a loop goes on by, which keeps a full one going. unsure means that
// the answer may change though no neighbour moves.
func (n *Network) choose(r *run, name Name) (chosen *run, unsure bool) {
	allowed := n.allowed(r, name)
	for w := range ways {
		w = (r.splitter.turns.Now.dealt[allowed] + 1 + w) % ways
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

// blockers lists the items within a spacing of the start of a run, those past a merge's other gates too.
func (n *Network) blockers(into []leader, r *run) []leader {
	sight := sight{horizon: n.spacing + 1}
	return n.seek(n.seekRivals(into, r, 0, sight), r, 0, sight)
}

func (n *Network) hasRoom(r *run) bool {
	for _, blocker := range n.blockers(make([]leader, 0, ways), r) {
		if blocker.gap+n.pace(blocker.run) <= n.spacing || n.stalled(blocker.run) {
			return false
		}
	}
	return true
}

// stalled says whether a run's tail is packed, item against item, up to one that stands at an end, a gate or a fork.
func (n *Network) stalled(r *run) bool {
	for n.visit++; r.visited != n.visit; {
		r.visited = n.visit
		l := &r.load.Now
		switch {
		case !l.packed(n.spacing):
			return false
		case r.end == deadEnd:
			return l.head >= n.stop(r)
		case l.head == int(r.length):
			return true
		}
		next := n.seekPast(make([]leader, 0, 1), r, int(r.length)-l.head, sight{horizon: n.spacing + 1})
		if len(next) == 0 {
			return false
		}
		r = next[0].run
	}
	return false
}
