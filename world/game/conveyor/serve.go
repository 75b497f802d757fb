package conveyor

import (
	"math/bits"
	"slices"

	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// serve runs the awake ports, in order, so that they take items from a conveyor's belts and put items on. A port's
// events can run scripts that change anything, so serve catches up with changes before each port.
func (s *portScheduler) serve(c *Conveyor, on *tilemap.Tilemap) error {
	s.scene = c.Scene()
	s.catchUp()
	s.rescan()
	links, n := &c.ports, c.network
	if !slices.Contains(s.conveyors, c) { // A script turned the conveyor off partway through its step.
		return nil
	}
	if geometry, origin := on.Geometry(), on.Entity().Position(); links.geometry != geometry || links.origin != origin {
		links.reset(s.states, geometry, origin)
	}
	links.dueSeen = 0
	for i, prefetched := -1, 0; ; {
		s.catchUp()
		links.catchUp(n)
		var more bool
		if i, more = links.nextAwake(i + 1); !more {
			return nil
		}
		if i >= prefetched {
			prefetched = s.prefetch(links, i)
		}
		state, link := &s.states[i], &links.links[i]
		if p := state.port; s.structure != s.scene.Structure() && (!p.Entity().Alive() || !p.Entity().Active() || scene.Get[*ConveyorPort](p.Entity()) != p) {
			links.wake(int32(i))
			continue
		}
		if !link.valid || link.kind != state.kind {
			link.valid, link.kind = true, state.kind
			link.ends, link.inlets = n.EndsAt(link.ends[:0], link.cell), inletsAt(link.inlets[:0], n, link.cell)
		}
		visit := s.takeIn
		if link.kind == Out {
			visit = s.putOut
		}
		if err := visit(c, i); err != nil {
			return err
		}
	}
}

// prefetch reads the memory that the next few awake ports will need, and returns the index that it got to. Running
// ports is mostly waiting for memory, and in this tight loop the CPU overlaps those waits.
func (s *portScheduler) prefetch(links *beltLinks, from int) int {
	batch, word := make([]int, 0, 96), from>>6
	for ; word < len(links.awake) && len(batch) < 32; word++ {
		for rest := links.awake[word]; rest != 0; rest &= rest - 1 {
			batch = append(batch, word<<6+bits.TrailingZeros64(rest))
		}
	}
	sum := 0
	for _, i := range batch {
		state := &s.states[i]
		sum += state.counters.Now.count + len(links.links[i].inlets)
		if state.shared != nil {
			if in := state.shared.Inventory; in.Entity() != nil && !in.Changed.HasListeners(in) {
				sum += len(in.Items) + in.Capacity
			}
		}
	}
	for _, i := range batch {
		state, link := &s.states[i], &links.links[i]
		if state.shared != nil && len(state.shared.Inventory.Items) > 0 {
			sum += state.shared.Inventory.Items[0].Count
		}
		if link.kind == In && len(link.ends) > 0 {
			sum += link.ends[0].Prefetch()
		} else if len(link.inlets) > 0 {
			sum += link.inlets[0].Prefetch()
		}
	}
	s.prefetchSum = sum
	return word << 6
}

// inTurn returns the i-th of some choices, starting one further on for each item that has passed, so that the choices
// take turns.
func inTurn[T any](choices []T, i, passed int) T {
	if len(choices) == 1 {
		return choices[0]
	}
	return choices[(i+passed)%len(choices)]
}

// takeIn lets an In port take the item that is arriving at each of its ends.
func (s *portScheduler) takeIn(c *Conveyor, place int) error {
	state, links, n := &s.states[place], &c.ports, c.network
	p, ends, first, refused := state.port, links.links[place].ends, state.counters.Now.count, false
	for i := 0; i < len(ends) && links.beltsVersion == n.Version(); i++ {
		end := inTurn(ends, i, first)
		item, arriving := n.Arriving(end)
		if !arriving {
			continue
		}
		entry, wanted := state.entryFor(item)
		if !wanted || !state.hasRoom(state.inventory(), entry) {
			continue
		}
		if !state.simple && p.Accepts.IsSet() {
			accepted, err := p.Accepts.Allows(s.scene, "Accepts", field.TextOf(item))
			if err != nil {
				return err
			}
			s.catchUp()
			links.wake(int32(place)) // The hook may answer differently at any time, so the port never sleeps.
			refused = refused || !accepted
			if still, _ := n.Arriving(end); !accepted || links.beltsVersion != n.Version() || still != item || !state.hasRoom(state.inventory(), entry) {
				continue
			}
		}
		n.TakeFrom(end)
		if state.shared != nil {
			state.shared.Put(s.scene, item)
		}
		if _, another := n.Arriving(end); another {
			links.wake(links.portsAt(end)...)
		}
		if err := s.itemPassed(state, item, state.shared != nil, "Received"); err != nil {
			return err
		}
	}
	if links.beltsVersion != n.Version() {
		links.wake(int32(place))
	}
	if refused != state.counters.Now.refused {
		state.counters.Touch(s.scene, state.counters)
		state.counters.Now.refused = refused
	}
	return nil
}

// putOut lets an Out port put an item on each of its inlets that has room.
func (s *portScheduler) putOut(c *Conveyor, place int) error {
	state, links, n := &s.states[place], &c.ports, c.network
	p, link, first := state.port, &links.links[place], state.counters.Now.count
	for i := range link.inlets {
		item, from, hasItem := state.nextOut(state.tray(), state.inventory(), state.counters.Now.count)
		if !hasItem {
			return nil
		}
		if item != link.item || item == "" {
			link.name = n.NameOf(item)
		}
		link.item = item // Strings with the same address compare without being read.
		inlet := inTurn(link.inlets, i, first)
		fed := item != "" && n.Feed(inlet, link.name)
		if item == "" || !n.Await(inlet, place) {
			links.wake(int32(place))
		}
		switch {
		case from == fromTray && (fed || item == ""): // An empty row is no item.
			state.touch.Touch(s.scene, p, false)
			p.Tray = p.Tray[1:]
		case fed:
			state.shared.Take(s.scene, from)
		}
		if !fed {
			continue
		}
		if err := s.itemPassed(state, item, from != fromTray, "Sent"); err != nil || links.beltsVersion != n.Version() {
			links.wake(int32(place))
			return err
		}
	}
	return nil
}

// itemPassed counts an item that has gone through a port, raises the events and sends the port's Message.
func (s *portScheduler) itemPassed(state *portState, item string, stored bool, event string) error {
	state.counters.Touch(s.scene, state.counters)
	state.counters.Now.count++
	s.tracker.SkipToNow(s.scene) // The changes since the last catchUp are the scheduler's own.
	if stored && len(state.shared.ports) > 1 {
		s.wake(state.shared.ports...)
	}
	var err error
	if stored && state.shared.Inventory.Changed.HasListeners(state.shared.Inventory) {
		err = scene.Raise(state.shared.Inventory, "Changed", field.TextOf(item))
	}
	if err == nil && (!state.simple || s.scene.HasWatchers()) {
		err = scene.Raise(state.port, event, field.TextOf(item))
	}
	if err == nil && !state.simple {
		err = s.scene.Send(state.port.Message, field.TextOf(item))
	}
	s.catchUp()
	return err
}
