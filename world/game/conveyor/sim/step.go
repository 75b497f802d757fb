package sim

// exitingItem is an item that has gone past the end of its run, and is yet to be put on the next.
type exitingItem struct {
	from *run
	placedItem
}

// Step runs a sixtieth of a second. Very fast belts need it to be divided into several parts. exchange is called
// before each part, to take items off the ends and put others on.
func (n *Network) Step(exchange func() error) error {
	defer func() { n.part, n.tick = 0, n.tick+1 }()
	n.steps++
	for part := 0; part == 0 || part < n.parts; part++ {
		n.prepare(part)
		if err := exchange(); err != nil {
			return err
		}
		n.prepare(part) // A script may have changed the belts.
		n.move()
	}
	return nil
}

// countParts divides the step so that no belt moves further in one part than the spacing, or half a cell.
func (n *Network) countParts() {
	longest := min(n.spacing, Half)
	n.parts = max((max(n.speed, n.fastest)+longest-1)/longest, 1)
}

func (n *Network) prepare(part int) {
	n.part, n.tick = part, n.tick+1
	n.countParts()
	if n.restored {
		n.restored = false
		for r := range n.runs() {
			n.markChanged(r)
		}
	}
}

// move runs one part of a step. It plans every awake run that others depend on before it moves any of them.
func (n *Network) move() {
	stillAwake, linked := n.awake[:0], n.linked[:0]
	for i := 0; i < len(n.awake); i++ { // The list grows as runs wake those behind them, so that a whole queue moves off together.
		r := n.awake[i]
		if r.removed || r.empty() {
			r.awake, r.woken = false, false
			continue
		}
		if n.moveFreely(r) {
			stillAwake = append(stillAwake, r)
			continue
		}
		n.solve(r)
		if r.hasInputs && r.tailMove > 0 {
			n.wakeBehind(r, r.contents.Now.tail(n.spacing))
		}
		if r.hasInputs || r.end != deadEnd {
			linked = append(linked, r)
		} else if n.staysAwake(r) { // No other plan depends on this run, so it moves now, while it is in the CPU cache.
			stillAwake = append(stillAwake, r)
		}
	}
	for _, r := range linked {
		if n.staysAwake(r) {
			stillAwake = append(stillAwake, r)
		}
	}
	n.awake, n.linked = stillAwake, linked
	for _, item := range n.exiting {
		n.carryOn(item)
	}
	n.exiting = n.exiting[:0]
}

// moveFreely is the fast path for a run that is linked to no other and that nothing holds up, and so needs no plan.
// For any other run it does nothing and returns false.
func (n *Network) moveFreely(r *run) bool {
	l, beltMove := &r.contents.Now, n.partDistance(r)
	if r.hasInputs || r.end != deadEnd || l.crowded || beltMove == 0 || l.head+beltMove > n.stopPosition(r) {
		return false
	}
	n.edit(r)
	l.odometer, l.head, l.reported, r.woken = l.odometer+beltMove, l.head+beltMove, false, false
	if l.head+n.SpeedOf(int(r.speed)) >= n.stopPosition(r) {
		n.noteIfDue(r)
	}
	if r.waiter != 0 && l.tail(n.spacing) >= int(r.wakeAt) {
		n.releaseWaiter(r)
	}
	return true
}

// staysAwake advances a run, and says whether it may move again.
func (n *Network) staysAwake(r *run) bool {
	moved := n.advance(r)
	r.awake, r.woken = moved || r.keepAwake || r.woken, false
	return r.awake
}

// advance carries out a run's plan, and says whether anything moved.
func (n *Network) advance(r *run) bool {
	l, move, beltMove := &r.contents.Now, int(r.headMove), n.partDistance(r)
	reached := l.head + move
	switch {
	case l.crowded:
		if !n.advanceCrowded(r, beltMove) {
			return false
		}
	case move == 0 && r.tailMove == 0:
		return false
	default:
		n.edit(r)
		l.odometer, l.head, l.reported = l.odometer+beltMove, l.head+min(move, beltMove), l.reported && move == 0
	}
	if r.end == deadEnd {
		n.noteIfDue(r)
	} else {
		for !r.empty() && (reached > int(r.length) || reached == int(r.length) && !r.end.canHold()) {
			n.exiting = append(n.exiting, exitingItem{r, placedItem{at: reached, name: l.pop(n.spacing)}})
			r.throughput.countItem(n.steps)
			reached = l.head
		}
	}
	if r.waiter != 0 && (r.empty() || l.tail(n.spacing) >= int(r.wakeAt)) {
		n.releaseWaiter(r)
	}
	return true
}

func (n *Network) advanceCrowded(r *run, beltMove int) bool {
	l, move := &r.contents.Now, int(r.headMove)
	items, moved := l.positions(n.spacing), false
	for i := range items {
		if i > 0 {
			move = l.follow(i, move, beltMove, n.spacingFor(r))
		}
		if move > 0 {
			items[i].at, items[i].reported, moved = items[i].at+move, false, true
		}
	}
	if moved {
		n.setItems(r, items)
	}
	return moved
}

// carryOn puts an item on the run that it has reached, and records the turns that it took at gates and forks.
func (n *Network) carryOn(item exitingItem) {
	r := item.from
	for item.at > int(r.length) || item.at == int(r.length) && !r.end.canHold() {
		next := r.next[0]
		switch r.end {
		case fork:
			next = item.from.branch
			r.splitter.edit().lastExit[n.allowedExits(r, item.name)] = next.way()
		case gate:
			next.merge.edit().lastEntry = next.way()
		}
		r, item.at = next, item.at-int(r.length)
	}
	n.add(r, item.placedItem)
	n.wake(r)
	n.releaseWaiter(r)
	n.noteIfDue(r)
}
