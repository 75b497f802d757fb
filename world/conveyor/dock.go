package conveyor

import (
	"image"
	"math/bits"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/conveyor/sim"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// dock is where a harbor's ports meet one conveyor's belts.
type dock struct {
	geometry grid.Geometry
	origin   fixed.Vec
	moorings []mooring
	byCell   map[image.Point][]int32
	// stamp changes with byCell.
	stamp int
	// stirred has a bit for each port to ask.
	stirred []uint64
	// version is the belts' as last seen, and due how many of their due ends have been.
	version uint64
	due     int
}

// mooring is one port's cell, and the belts that it meets there.
type mooring struct {
	found  bool
	kind   PortKind
	name   sim.Name
	item   string // what name stands for
	ends   []sim.End
	inlets []sim.Inlet
	cell   image.Point
}

func (d *dock) stir(berths ...int32) {
	for _, i := range berths {
		if int(i) < len(d.moorings) {
			d.stirred[i>>6] |= 1 << (i & 63)
		}
	}
}

func (d *dock) stirAll() {
	for i := range d.moorings {
		d.stir(int32(i))
	}
}

// next takes the first stirred port from a place on.
func (d *dock) next(from int) (int, bool) {
	for word := from >> 6; word < len(d.stirred); word, from = word+1, 0 {
		if rest := d.stirred[word] >> (from & 63) << (from & 63); rest != 0 {
			d.stirred[word] &^= rest & -rest
			return word<<6 + bits.TrailingZeros64(rest), true
		}
	}
	return 0, false
}

func (d *dock) lay(berths []berth, geometry grid.Geometry, origin fixed.Vec) {
	*d = dock{
		geometry: geometry, origin: origin, stamp: d.stamp + 1, moorings: make([]mooring, len(berths)),
		byCell: make(map[image.Point][]int32, len(berths)), stirred: make([]uint64, len(berths)/64+1),
	}
	for i := range berths {
		d.moorings[i].cell = sim.Everywhere.Min
		d.moor(int32(i), berths[i].at)
	}
}

func (d *dock) moor(i int32, at fixed.Vec) {
	if d.geometry == nil {
		return
	}
	m, cell := &d.moorings[i], d.geometry.CellAt(at.Sub(d.origin))
	if cell == m.cell {
		return
	}
	if d.byCell[m.cell] = slices.DeleteFunc(d.byCell[m.cell], func(other int32) bool { return other == i }); len(d.byCell[m.cell]) == 0 {
		delete(d.byCell, m.cell)
	}
	d.byCell[cell], m.cell, m.found = append(d.byCell[cell], i), cell, false
	d.stamp++
	d.stir(i)
}

// listen stirs the ports that changes to the belts and their items concern.
func (d *dock) listen(n *sim.Network) {
	if d.version != n.Version() {
		d.relay(n)
	}
	for ; d.due < n.DueCount(); d.due++ {
		d.stir(d.takers(n.Due(d.due))...)
	}
	d.stir(n.Alerts()...)
}

func (d *dock) relay(n *sim.Network) {
	cells, listed := n.ChangedSince(d.version)
	if d.version = n.Version(); !listed {
		for i := range d.moorings {
			d.moorings[i].found = false
		}
		d.stirAll()
	}
	for _, cell := range cells {
		for _, near := range [...]image.Point{{}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			for _, i := range d.byCell[cell.Add(near)] {
				d.moorings[i].found = false
				d.stir(i)
			}
		}
	}
}

func (d *dock) takers(end sim.End) []int32 {
	takers := end.Takers()
	if takers.Version != d.stamp {
		cells := end.Cells()
		*takers = sim.Takers{Version: d.stamp, List: slices.Concat(d.byCell[cells[0]], d.byCell[cells[1]])}
	}
	return takers.List
}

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
	for i := -1; ; {
		h.listen()
		d.listen(n)
		var more bool
		if i, more = d.next(i + 1); !more {
			return nil
		}
		b, m := &h.berths[i], &d.moorings[i]
		if p := b.port; h.structure != h.scene.Structure() && (!p.Entity().Alive() || !p.Entity().Active() || scene.Get[*ConveyorPort](p.Entity()) != p) {
			d.stir(int32(i))
			continue
		}
		if !m.found || m.kind != b.port.Kind {
			m.found, m.kind, m.ends, m.inlets = true, b.port.Kind, n.EndsAt(m.ends[:0], m.cell), inletsAt(m.inlets[:0], n, m.cell)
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
		entry, wanted := p.entryFor(item)
		if !wanted || !p.hasRoom(b.inventory(), entry) {
			continue
		}
		if p.Accepts.Held() {
			accepted, err := p.Accepts.Allows(h.scene, "Accepts", field.TextOf(item))
			if err != nil {
				return err
			}
			h.listen()
			d.stir(int32(place)) // Its answer may change at any time, and it may have changed anything.
			refused = refused || !accepted
			if still, _ := n.Arriving(end); !accepted || d.version != n.Version() || still != item || !p.hasRoom(b.inventory(), entry) {
				continue
			}
		}
		if n.TakeFrom(end); b.store != nil {
			b.store.Put(h.scene, item)
		}
		if _, another := n.Arriving(end); another {
			d.stir(d.takers(end)...)
		}
		if err := h.passed(b, item, b.store != nil, &p.Received, "Received"); err != nil {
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
		item, from, laden := p.nextOut(b.inventory())
		if !laden {
			return nil
		}
		if item != m.item || item == "" {
			m.item, m.name = item, n.NameOf(item)
		}
		inlet := turn(m.inlets, i, first)
		fed := item != "" && n.Feed(inlet, m.name)
		if item == "" || !n.Await(inlet, place) {
			d.stir(int32(place))
		}
		switch {
		case from == fromTray && (fed || item == ""): // An empty row is no item.
			b.lease.Renew(h.scene, p, false)
			p.Tray = p.Tray[1:]
		case fed:
			b.store.Take(h.scene, from)
		}
		if !fed {
			continue
		}
		if err := h.passed(b, item, from != fromTray, &p.Sent, "Sent"); err != nil || d.version != n.Version() {
			d.stir(int32(place))
			return err
		}
	}
	return nil
}

// passed counts an item through a port, and tells those who listen.
func (h *harbor) passed(b *berth, item string, stored bool, event *scene.Event, name string) error {
	b.books.Touch(h.scene, b.books)
	b.books.Now.count++
	h.tracker.Skip(h.scene) // The changes since it last listened are the harbor's own.
	if stored && len(b.store.berths) > 1 {
		h.stir(b.store.berths...)
	}
	var err error
	if stored && b.store.Inventory.Changed.Heard(h.scene) {
		err = scene.Raise(b.store.Inventory, "Changed", field.TextOf(item))
	}
	if err == nil && event.Heard(h.scene) {
		err = scene.Raise(b.port, name, field.TextOf(item))
	}
	if err == nil && b.port.Message != "" {
		err = h.scene.Send(b.port.Message, field.TextOf(item))
	}
	h.listen()
	return err
}
