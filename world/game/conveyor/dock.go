package conveyor

import (
	"image"
	"math/bits"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/game/conveyor/sim"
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
	d.version = n.Version()
	if !listed {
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
