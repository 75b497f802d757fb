package conveyor

import (
	"image"
	"math/bits"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/game/conveyor/sim"
)

// beltLinks says where each of the scene's ports meets one conveyor's belts, and which ports are awake for that
// conveyor. Ports are known by their index in the portScheduler.
type beltLinks struct {
	geometry grid.Geometry
	origin   fixed.Vec
	links    []beltLink
	byCell   map[image.Point][]int32
	// cellsVersion changes whenever byCell does.
	cellsVersion int
	// awake has a bit set for each port that must be run.
	awake []uint64
	// beltsVersion is the network's Version at the last catchUp. dueSeen is how many of its due ends have woken their
	// ports.
	beltsVersion uint64
	dueSeen      int
}

// beltLink is one port's cell, and the belts that the port meets there.
type beltLink struct {
	// valid means that ends and inlets are up to date.
	valid  bool
	kind   PortKind
	name   sim.Name
	item   string // the text of name, the item last put on
	ends   []sim.End
	inlets []sim.Inlet
	cell   image.Point
}

func (l *beltLinks) wake(ports ...int32) {
	for _, i := range ports {
		if int(i) < len(l.links) {
			l.awake[i>>6] |= 1 << (i & 63)
		}
	}
}

func (l *beltLinks) wakeAll() {
	for i := range l.links {
		l.wake(int32(i))
	}
}

// nextAwake returns the first awake port whose index is at least from, and puts that port to sleep.
func (l *beltLinks) nextAwake(from int) (int, bool) {
	for word := from >> 6; word < len(l.awake); word, from = word+1, 0 {
		if rest := l.awake[word] >> (from & 63) << (from & 63); rest != 0 {
			l.awake[word] &^= rest & -rest
			return word<<6 + bits.TrailingZeros64(rest), true
		}
	}
	return 0, false
}

// reset places every port on a map with some geometry and origin.
func (l *beltLinks) reset(ports []portState, geometry grid.Geometry, origin fixed.Vec) {
	*l = beltLinks{
		geometry: geometry, origin: origin, cellsVersion: l.cellsVersion + 1, links: make([]beltLink, len(ports)),
		byCell: make(map[image.Point][]int32, len(ports)), awake: make([]uint64, len(ports)/64+1),
	}
	for i := range ports {
		l.links[i].cell = sim.Everywhere.Min
		l.place(int32(i), ports[i].position)
	}
}

// place moves a port to the cell under a point, and wakes the port if that is another cell.
func (l *beltLinks) place(i int32, at fixed.Vec) {
	if l.geometry == nil {
		return
	}
	link, cell := &l.links[i], l.geometry.CellAt(at.Sub(l.origin))
	if cell == link.cell {
		return
	}
	l.byCell[link.cell] = slices.DeleteFunc(l.byCell[link.cell], func(other int32) bool { return other == i })
	if len(l.byCell[link.cell]) == 0 {
		delete(l.byCell, link.cell)
	}
	l.byCell[cell] = append(l.byCell[cell], i)
	link.cell, link.valid = cell, false
	l.cellsVersion++
	l.wake(i)
}

// catchUp wakes the ports that are affected by changes to the belts and their items.
func (l *beltLinks) catchUp(n *sim.Network) {
	if l.beltsVersion != n.Version() {
		l.beltsChanged(n)
	}
	for ; l.dueSeen < n.DueCount(); l.dueSeen++ {
		l.wake(l.portsAt(n.Due(l.dueSeen))...)
	}
	l.wake(n.ReadyWaiters()...)
}

// beltsChanged wakes the ports on or beside the belts that were edited, and makes them find their belts again.
func (l *beltLinks) beltsChanged(n *sim.Network) {
	cells, listed := n.ChangedSince(l.beltsVersion)
	l.beltsVersion = n.Version()
	if !listed {
		for i := range l.links {
			l.links[i].valid = false
		}
		l.wakeAll()
	}
	for _, cell := range cells {
		for _, near := range [...]image.Point{{}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			for _, i := range l.byCell[cell.Add(near)] {
				l.links[i].valid = false
				l.wake(i)
			}
		}
	}
}

// portsAt lists the ports that can take items from an end.
func (l *beltLinks) portsAt(end sim.End) []int32 {
	cache := end.Cache()
	if cache.Version != l.cellsVersion {
		cells := end.Cells()
		*cache = sim.EndCache{Version: l.cellsVersion, Ports: slices.Concat(l.byCell[cells[0]], l.byCell[cells[1]])}
	}
	return cache.Ports
}
