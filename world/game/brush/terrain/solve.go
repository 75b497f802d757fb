package terrain

import (
	"image"
	"math"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/tile"
)

// wantedMarks is the marks that a cell should have. The places with a bit set in firm are already decided, and the
// others should only be matched as well as possible.
type wantedMarks struct {
	marks marks
	firm  uint8
}

// match finds the tiles that come nearest to the wanted marks. Where two terrains have no direct transition, those are
// the tiles that lead to a terrain between them.
func (s *wangSet) match(w wantedMarks) *tileGroup {
	if known := s.best[w]; known != nil {
		return known
	}
	least := math.MaxInt
	for _, g := range s.groups {
		if cost := s.cost(w, g.marks); cost < least {
			least, s.best[w] = cost, g
		}
	}
	return s.best[w]
}

// cost measures how far a tile's marks are from the wanted marks.
func (s *wangSet) cost(w wantedMarks, m marks) (cost int) {
	const firmly = 1 << 12
	for _, place := range s.places {
		distance := s.distance[w.marks[place]][m[place]]
		if w.firm>>place&1 != 0 {
			distance *= firmly
		}
		cost += distance
	}
	return cost
}

// choice is the group of tiles that has been chosen for a cell.
type choice struct {
	at     image.Point
	pieces *tileGroup
}

// solver holds the state of one call of Paint.
type solver struct {
	*Terrain
	cells    *tile.Grid
	geometry grid.Geometry
	bounds   image.Rectangle
	area     tile.Area
	// lone is true if the area is a single cell. A road there has no direction, so all four edges are painted.
	lone bool
	// settled holds the marks decided so far, by markKey.
	settled map[image.Point]uint8
	// queue lists the cells to choose tiles for, from the area outward. queued is the same cells as a set.
	queue  []image.Point
	queued map[image.Point]bool
}

// Paint works out the cells that change when an area gets the terrain: the area's own cells, and as many round it,
// within bounds, as the transitions need. It passes each change to put, which must not change the grid.
func (t *Terrain) Paint(cells *tile.Grid, g grid.Geometry, bounds image.Rectangle, area tile.Area, put func(at image.Point, cell tile.Cell)) {
	s := solver{
		Terrain: t, cells: cells, geometry: g, bounds: bounds, area: area, lone: area.Bounds().Size() == image.Pt(1, 1),
		settled: map[image.Point]uint8{}, queued: map[image.Point]bool{},
	}
	lay := func(at image.Point, pieces *tileGroup) {
		if pieces.marks != s.marksAt(at) || pieces.marks == (marks{}) && s.inside(at) {
			put(at, pieces.pick(at))
		}
	}
	whole := wantedMarks{firm: 255}
	for _, place := range t.set.places {
		whole.marks[place] = t.mark
	}
	full := t.set.match(whole)
	if t.corners {
		s.area = tile.Box{}
		s.settleCorners(area)
	}
	for at := range tile.Each(s.area) {
		onEdge := slices.ContainsFunc(grid.Neighbors[:], func(way image.Point) bool { return !s.inside(grid.Stepped(g, at, way)) })
		if !onEdge {
			lay(at, full)
			continue
		}
		s.enqueue(at)
		for _, place := range t.set.places {
			if !t.ByEdges() || s.lone || s.inside(grid.Stepped(g, at, grid.Neighbors[place])) {
				s.settled[s.markKey(at, place)] = t.mark
			}
		}
	}
	chosen, closed := s.spread()
	if !closed {
		chosen = s.nearest(chosen)
	}
	for _, c := range chosen {
		lay(c.at, c.pieces)
	}
}

func (s *solver) enqueue(at image.Point) {
	if at.In(s.bounds) && !s.queued[at] {
		s.queued[at] = true
		s.queue = append(s.queue, at)
	}
}

// spread chooses tiles ring by ring until they match the cells round them. With a set that lacks some tiles that may
// never happen, and the whole map would be flooded. Then closed is false, and only the first two rings are returned.
func (s *solver) spread() (chosen []choice, closed bool) {
	var decided []image.Point
	near := 0
	for ring := 0; len(chosen) < len(s.queue); ring++ {
		if ring > max(s.set.reach, 1) {
			for _, key := range decided {
				delete(s.settled, key)
			}
			return chosen[:near], false
		}
		for _, at := range s.queue[len(chosen):] {
			w := s.wantedMarks(at)
			pieces := s.set.match(w)
			chosen = append(chosen, choice{at, pieces})
			for _, place := range s.set.places {
				key := s.markKey(at, place)
				if w.firm>>place&1 == 0 {
					s.settled[key] = pieces.marks[place]
					decided = append(decided, key)
				}
				s.eachSharer(at, place, func(other image.Point, theirs int) {
					if m := s.marksAt(other); !s.inside(other) && m[theirs] != s.settled[key] && (s.set.open || m != marks{}) {
						s.enqueue(other)
					}
				})
			}
		}
		if ring <= 1 {
			near = len(chosen)
		}
	}
	return chosen, true
}

// nearest chooses again for each cell by itself, after spread has failed. A cell outside the area changes only if it
// touches the painted terrain and another tile suits all its neighbors better.
func (s *solver) nearest(cells []choice) (chosen []choice) {
	for _, c := range cells {
		w := s.wantedMarks(c.at)
		if s.inside(c.at) {
			chosen = append(chosen, choice{c.at, s.set.match(w)})
			continue
		}
		even := wantedMarks{marks: w.marks}
		if pieces := s.set.match(even); w.firm != 0 && s.set.cost(even, pieces.marks) < s.set.cost(even, s.marksAt(c.at)) {
			chosen = append(chosen, choice{c.at, pieces})
		}
	}
	return chosen
}

// settleCorners gives the terrain to the top left corners of an area's cells, and to the edges between those.
func (s *solver) settleCorners(area tile.Area) {
	const top, right, bottom, left, topLeft = 0, 2, 4, 6, 7
	for at := range tile.Each(area) {
		s.settled[s.markKey(at, topLeft)] = s.mark
		if tile.Has(area, grid.Stepped(s.geometry, at, grid.Neighbors[right])) {
			s.settled[s.markKey(at, top)] = s.mark
		}
		if tile.Has(area, grid.Stepped(s.geometry, at, grid.Neighbors[bottom])) {
			s.settled[s.markKey(at, left)] = s.mark
		}
		s.enqueue(at)
		s.eachSharer(at, topLeft, func(other image.Point, _ int) { s.enqueue(other) })
	}
}

func (s *solver) inside(at image.Point) bool {
	return tile.Has(s.area, at)
}

func (s *solver) marksAt(at image.Point) marks { return s.set.marksOf(s.cells.At(at)) }

// markKey identifies an edge or a corner. Every cell that shares the edge or corner gets the same key.
func (s *solver) markKey(at image.Point, place int) image.Point {
	return grid.Step(s.geometry, image.Point{}, at).Mul(2).Add(grid.Neighbors[place])
}

// eachSharer visits the other cells that share one of a cell's places: one across an edge, or three round a corner.
func (s *solver) eachSharer(at image.Point, place int, visit func(other image.Point, theirs int)) {
	visit(grid.Stepped(s.geometry, at, grid.Neighbors[place]), (place+4)%8)
	if place%2 == 1 {
		visit(grid.Stepped(s.geometry, at, grid.Neighbors[place-1]), (place+2)%8)
		visit(grid.Stepped(s.geometry, at, grid.Neighbors[(place+1)%8]), (place+6)%8)
	}
}

func (s *solver) wantedMarks(at image.Point) wantedMarks {
	w := wantedMarks{marks: s.marksAt(at)}
	for _, place := range s.set.places {
		if mark, settled := s.settled[s.markKey(at, place)]; settled {
			w.marks[place], w.firm = mark, w.firm|1<<place
		} else if w.marks[place] == 0 {
			s.eachSharer(at, place, func(other image.Point, theirs int) { w.marks[place] = max(w.marks[place], s.marksAt(other)[theirs]) })
		}
	}
	return w
}
