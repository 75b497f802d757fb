package sim

// leaver is an item that has gone past the end of its run.
type leaver struct {
	from *run
	placed
}

// Step runs a sixtieth of a second. Before each part of it, of which very fast belts need
// several, exchange takes items off the ends and puts others on.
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

func (n *Network) divide() {
	longest := min(n.spacing, Half)
	n.parts = max((max(n.speed, n.fastest)+longest-1)/longest, 1)
}

func (n *Network) prepare(part int) {
	n.part, n.tick = part, n.tick+1
	n.divide()
	if n.restored {
		n.restored = false
		for r := range n.runs() {
			n.disturb(r)
		}
	}
}

func (n *Network) move() {
	stillAwake, linked := n.awake[:0], n.linked[:0]
	for i := 0; i < len(n.awake); i++ { // It grows, so that a whole queue moves off together.
		r := n.awake[i]
		if r.gone || r.empty() {
			r.awake, r.stirred = false, false
			continue
		}
		if n.coast(r) {
			stillAwake = append(stillAwake, r)
			continue
		}
		n.solve(r)
		if r.fed && r.tailMove > 0 {
			n.wakeBehind(r, r.load.Now.tail(n.spacing))
		}
		if r.fed || r.end != deadEnd {
			linked = append(linked, r)
		} else if n.staysAwake(r) { // No other plan depends on it, so it need not be fetched twice.
			stillAwake = append(stillAwake, r)
		}
	}
	for _, r := range linked {
		if n.staysAwake(r) {
			stillAwake = append(stillAwake, r)
		}
	}
	n.awake, n.linked = stillAwake, linked
	for _, item := range n.leaving {
		n.carry(item)
	}
	n.leaving = n.leaving[:0]
}

// coast moves a lone line that nothing holds up, which needs no plan. It is false for any other run.
func (n *Network) coast(r *run) bool {
	l, pace := &r.load.Now, n.pace(r)
	if r.fed || r.end != deadEnd || l.crowded || pace == 0 || l.head+pace > n.stop(r) {
		return false
	}
	n.write(r)
	l.odometer, l.head, l.told, r.stirred = l.odometer+pace, l.head+pace, false, false
	if l.head+n.SpeedOf(int(r.speed)) >= n.stop(r) {
		n.noteIfDue(r)
	}
	if r.watcher != 0 && l.tail(n.spacing) >= int(r.watchedAt) {
		n.alert(r)
	}
	return true
}

// staysAwake advances a run, and says whether it may move again.
func (n *Network) staysAwake(r *run) bool {
	r.awake, r.stirred = n.advance(r) || r.restless || r.stirred, false
	return r.awake
}

// advance carries out a run's plan, and says whether anything moved.
func (n *Network) advance(r *run) bool {
	l, move, pace := &r.load.Now, int(r.headMove), n.pace(r)
	reached := l.head + move
	switch {
	case l.crowded:
		if !n.advanceCrowded(r, pace) {
			return false
		}
	case move == 0 && r.tailMove == 0:
		return false
	default:
		n.write(r)
		l.odometer, l.head, l.told = l.odometer+pace, l.head+min(move, pace), l.told && move == 0
	}
	if r.end == deadEnd {
		n.noteIfDue(r)
	} else {
		for !r.empty() && (reached > int(r.length) || reached == int(r.length) && !r.end.holds()) {
			n.leaving = append(n.leaving, leaver{r, placed{at: reached, name: l.pop(n.spacing)}})
			r.flow.note(n.steps)
			reached = l.head
		}
	}
	if r.watcher != 0 && (r.empty() || l.tail(n.spacing) >= int(r.watchedAt)) {
		n.alert(r)
	}
	return true
}

func (n *Network) advanceCrowded(r *run, pace int) bool {
	l, move := &r.load.Now, int(r.headMove)
	items, moved := l.list(n.spacing), false
	for i := range items {
		if i > 0 {
			move = l.follow(i, move, pace, n.spacingsOf(r))
		}
		if move > 0 {
			items[i].at, items[i].told, moved = items[i].at+move, false, true
		}
	}
	if moved {
		n.fill(r, items)
	}
	return moved
}

// carry hands an item on to the run that it has reached, and notes the turns that it took.
func (n *Network) carry(item leaver) {
	r := item.from
	for item.at > int(r.length) || item.at == int(r.length) && !r.end.holds() {
		next := r.next[0]
		switch r.end {
		case fork:
			next = item.from.choice
			r.splitter.write().dealt[n.allowed(r, item.name)] = next.way()
		case gate:
			next.merge.write().admitted = next.way()
		}
		r, item.at = next, item.at-int(r.length)
	}
	n.add(r, item.placed)
	n.wake(r)
	n.alert(r)
	n.noteIfDue(r)
}
