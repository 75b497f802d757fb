package sim

import "slices"

// circuit says whether items that leave a run can come back to it, as of a version of the belts.
type circuit struct {
	version uint64
	// place is where it lies on the stack while it is being worked out, and then settled.
	place   int32
	returns bool
}

const settled = 1<<31 - 1

// onwardOf is the run that a loop would go on by. At a splitter that is a branch which leads back to it,
// straight on for choice, or with none the belt ahead.
func (n *Network) onwardOf(r *run) *run {
	if r.end != fork || len(r.next) == 1 && r.ahead != nil || r.ahead != nil && n.returns(r.ahead) {
		return r.ahead
	}
	if i := slices.IndexFunc(r.next, n.returns); i >= 0 {
		return r.next[i]
	}
	return r.ahead
}

func (n *Network) returns(r *run) bool {
	if r.circuit.version != n.version {
		n.findCircuits(r, new([]*run))
	}
	return r.circuit.returns
}

// findCircuits is Tarjan's search for strongly connected runs. It gives the lowest place on the stack that a run leads to.
func (n *Network) findCircuits(r *run, stack *[]*run) int32 {
	if r.circuit.version == n.version {
		return r.circuit.place
	}
	place, lowest := int32(len(*stack)), int32(settled)
	r.circuit, *stack = circuit{version: n.version, place: place}, append(*stack, r)
	for _, next := range r.next {
		lowest = min(lowest, n.findCircuits(next, stack))
	}
	r.circuit.returns = lowest <= place
	if lowest < place {
		return lowest
	}
	for _, member := range (*stack)[place:] {
		member.circuit.place = settled
	}
	*stack = (*stack)[:place]
	return settled
}
