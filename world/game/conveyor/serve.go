package conveyor

import (
	"math/bits"
	"slices"

	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// serve lets the ports take from a conveyor's belts and put on them.
func (h *harbor) serve(c *Conveyor, on *tilemap.Tilemap) error {
	h.scene = c.Scene()
	h.listen()
	h.survey()
	d, n := &c.dock, c.network
	if !slices.Contains(h.conveyors, c) { // A script turned it off partway through its step.
		return nil
	}
	if geometry, origin := on.Geometry(), on.Entity().Position(); d.geometry != geometry || d.origin != origin {
		d.lay(h.berths, geometry, origin)
	}
	d.due = 0
	for i, warmed := -1, 0; ; {
		h.listen()
		d.listen(n)
		var more bool
		if i, more = d.next(i + 1); !more {
			return nil
		}
		if i >= warmed {
			warmed = h.warm(d, i)
		}
		b, m := &h.berths[i], &d.moorings[i]
		if p := b.port; h.structure != h.scene.Structure() && (!p.Entity().Alive() || !p.Entity().Active() || scene.Get[*ConveyorPort](p.Entity()) != p) {
			d.stir(int32(i))
			continue
		}
		if !m.found || m.kind != b.kind {
			m.found, m.kind, m.ends, m.inlets = true, b.kind, n.EndsAt(m.ends[:0], m.cell), inletsAt(m.inlets[:0], n, m.cell)
		}
		visit := h.takeIn
		if m.kind == Out {
			visit = h.putOut
		}
		if err := visit(c, i); err != nil {
			return err
		}
	}
}

// warm reads what the next few stirred ports will need, and says how far it got. Serving ports
// is mostly waiting for memory, and here those waits overlap.
func (h *harbor) warm(d *dock, from int) int {
	batch, word := make([]int, 0, 96), from>>6
	for ; word < len(d.stirred) && len(batch) < 32; word++ {
		for rest := d.stirred[word]; rest != 0; rest &= rest - 1 {
			batch = append(batch, word<<6+bits.TrailingZeros64(rest))
		}
	}
	sum := 0
	for _, i := range batch {
		b := &h.berths[i]
		sum += b.books.Now.count + len(d.moorings[i].inlets)
		if b.store != nil {
			if in := b.store.Inventory; in.Entity() != nil && !in.Changed.HasListeners(h.scene) {
				sum += len(in.Items) + in.Capacity
			}
		}
	}
	for _, i := range batch {
		b, m := &h.berths[i], &d.moorings[i]
		if b.store != nil && len(b.store.Inventory.Items) > 0 {
			sum += b.store.Inventory.Items[0].Count
		}
		if m.kind == In && len(m.ends) > 0 {
			sum += m.ends[0].Warm()
		} else if len(m.inlets) > 0 {
			sum += m.inlets[0].Warm()
		}
	}
	h.warmth = sum
	return word << 6
}

// turn is the i-th of some belts, starting from one further on for each item that has passed.
func turn[T any](belts []T, i, passed int) T {
	if len(belts) == 1 {
		return belts[0]
	}
	return belts[(i+passed)%len(belts)]
}

func (h *harbor) takeIn(c *Conveyor, place int) error {
	b, d, n := &h.berths[place], &c.dock, c.network
	p, ends, first, refused := b.port, d.moorings[place].ends, b.books.Now.count, false
	for i := 0; i < len(ends) && d.version == n.Version(); i++ {
		end := turn(ends, i, first)
		item, arriving := n.Arriving(end)
		if !arriving {
			continue
		}
		entry, wanted := b.entryFor(item)
		if !wanted || !b.hasRoom(b.inventory(), entry) {
			continue
		}
		if !b.plain && p.Accepts.IsSet() {
			accepted, err := p.Accepts.Allows(h.scene, "Accepts", field.TextOf(item))
			if err != nil {
				return err
			}
			h.listen()
			d.stir(int32(place)) // Its answer may change at any time, and it may have changed anything.
			refused = refused || !accepted
			if still, _ := n.Arriving(end); !accepted || d.version != n.Version() || still != item || !b.hasRoom(b.inventory(), entry) {
				continue
			}
		}
		n.TakeFrom(end)
		if b.store != nil {
			b.store.Put(h.scene, item)
		}
		if _, another := n.Arriving(end); another {
			d.stir(d.takers(end)...)
		}
		if err := h.passed(b, item, b.store != nil, "Received"); err != nil {
			return err
		}
	}
	if d.version != n.Version() {
		d.stir(int32(place))
	}
	if refused != b.books.Now.refused {
		b.books.Touch(h.scene, b.books)
		b.books.Now.refused = refused
	}
	return nil
}

func (h *harbor) putOut(c *Conveyor, place int) error {
	b, d, n := &h.berths[place], &c.dock, c.network
	p, m, first := b.port, &d.moorings[place], b.books.Now.count
	for i := range m.inlets {
		item, from, laden := b.nextOut(b.tray(), b.inventory(), b.books.Now.count)
		if !laden {
			return nil
		}
		if item != m.item || item == "" {
			m.name = n.NameOf(item)
		}
		m.item = item // With the same bytes next time, comparing need not read them.
		inlet := turn(m.inlets, i, first)
		fed := item != "" && n.Feed(inlet, m.name)
		if item == "" || !n.Await(inlet, place) {
			d.stir(int32(place))
		}
		switch {
		case from == fromTray && (fed || item == ""): // An empty row is no item.
			b.lease.Touch(h.scene, p, false)
			p.Tray = p.Tray[1:]
		case fed:
			b.store.Take(h.scene, from)
		}
		if !fed {
			continue
		}
		if err := h.passed(b, item, from != fromTray, "Sent"); err != nil || d.version != n.Version() {
			d.stir(int32(place))
			return err
		}
	}
	return nil
}

// passed counts an item through a port, and tells those who listen.
func (h *harbor) passed(b *berth, item string, stored bool, event string) error {
	b.books.Touch(h.scene, b.books)
	b.books.Now.count++
	h.tracker.Skip(h.scene) // The changes since it last listened are the harbor's own.
	if stored && len(b.store.berths) > 1 {
		h.stir(b.store.berths...)
	}
	var err error
	if stored && b.store.Inventory.Changed.HasListeners(h.scene) {
		err = scene.Raise(b.store.Inventory, "Changed", field.TextOf(item))
	}
	if err == nil && (!b.plain || h.scene.HasWatchers()) {
		err = scene.Raise(b.port, event, field.TextOf(item))
	}
	if err == nil && !b.plain {
		err = h.scene.Send(b.port.Message, field.TextOf(item))
	}
	h.listen()
	return err
}
