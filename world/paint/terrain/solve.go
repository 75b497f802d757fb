package terrain

import (
	"image"
	"math"

	"tilewright/physics/grid"
	"tilewright/world/tile"
)

// wish is the marks wanted of a cell. Those with a bit in firm are settled; the rest are as near as can be had.
type wish struct {
	marks marks
	firm  uint8
}

// match finds the pieces that come nearest. Where two terrains have no transition, that is one to a terrain between them.
func (s *set) match(w wish) *group {
	if known := s.best[w]; known != nil {
		return known
	}
	const firmly = 1 << 12
	least := math.MaxInt
	for _, g := range s.groups {
		cost := 0
		for _, place := range s.places {
			apart := s.apart[w.marks[place]][g.marks[place]]
			if w.firm>>place&1 != 0 {
				apart *= firmly
			}
			cost += apart
		}
		if cost < least {
			least, s.best[w] = cost, g
		}
	}
	return s.best[w]
}

type solver struct {
	*Terrain
	cells    *tile.Grid
	geometry grid.Geometry
	area     tile.Area
	// lone says that the area is one cell, which has all its edges painted for want of a way to go.
	lone bool
	// settled holds the marks decided so far, by their spot.
	settled map[image.Point]uint8
}

// Paint works out the cells that change when an area gets the terrain: its own, and as many
// round it, within bounds, as the transitions need. It hands each to put, which must leave cells as it is.
func (t *Terrain) Paint(cells *tile.Grid, g grid.Geometry, bounds image.Rectangle, area tile.Area, put func(at image.Point, cell tile.Cell)) {
	s := solver{t, cells, g, area, area.Bounds().Size() == image.Pt(1, 1), map[image.Point]uint8{}}
	var queue []image.Point
	queued := map[image.Point]bool{}
	visit := func(at image.Point) {
		if at.In(bounds) && !queued[at] && (t.set.open || s.marksAt(at) != marks{} || s.inside(at)) {
			queued[at], queue = true, append(queue, at)
		}
	}
	lay := func(at image.Point, pieces *group) {
		if pieces.marks != s.marksAt(at) || pieces.marks == (marks{}) && s.inside(at) {
			put(at, pieces.pick(at))
		}
	}
	whole := wish{firm: 255}
	for _, place := range t.set.places {
		whole.marks[place] = t.mark
	}
	full := t.set.match(whole)
	if t.corners {
		s.area = tile.Box{}
		s.settleCorners(area, func(at image.Point) {
			if at.In(bounds) && !queued[at] {
				queued[at], queue = true, append(queue, at)
			}
		})
	}
	for at := range tile.Each(s.area) {
		var outside []image.Point
		for _, way := range ways {
			if next := grid.Stepped(g, at, way); !s.inside(next) {
				outside = append(outside, next)
			}
		}
		if len(outside) == 0 {
			lay(at, full)
			continue
		}
		visit(at)
		for _, place := range t.set.places {
			if !t.ByEdges() || s.lone || s.inside(grid.Stepped(g, at, ways[place])) {
				s.settled[s.spot(at, place)] = t.mark
			}
		}
	}
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		w := s.wish(at)
		pieces := t.set.match(w)
		lay(at, pieces)
		for _, place := range t.set.places {
			if w.firm>>place&1 == 0 {
				s.settled[s.spot(at, place)] = pieces.marks[place]
			}
			s.sharers(at, place, func(other image.Point, theirs int) {
				if !s.inside(other) && s.marksAt(other)[theirs] != s.settled[s.spot(at, place)] {
					visit(other)
				}
			})
		}
	}
}

// settleCorners gives the terrain to the top left corners of an area's cells, and to the edges between those.
func (s *solver) settleCorners(area tile.Area, visit func(at image.Point)) {
	const top, right, bottom, left, topLeft = 0, 2, 4, 6, 7
	for at := range tile.Each(area) {
		s.settled[s.spot(at, topLeft)] = s.mark
		if tile.Has(area, grid.Stepped(s.geometry, at, ways[right])) {
			s.settled[s.spot(at, top)] = s.mark
		}
		if tile.Has(area, grid.Stepped(s.geometry, at, ways[bottom])) {
			s.settled[s.spot(at, left)] = s.mark
		}
		visit(at)
		s.sharers(at, topLeft, func(other image.Point, _ int) { visit(other) })
	}
}

func (s *solver) inside(at image.Point) bool {
	return tile.Has(s.area, at)
}

func (s *solver) marksAt(at image.Point) marks { return s.set.marksOf(s.cells.At(at)) }

// spot names a mark the same from every cell that has it.
func (s *solver) spot(at image.Point, place int) image.Point {
	return grid.Step(s.geometry, image.Point{}, at).Mul(2).Add(ways[place])
}

// sharers visits the other cells that have a mark: one across an edge, three round a corner.
func (s *solver) sharers(at image.Point, place int, visit func(other image.Point, theirs int)) {
	visit(grid.Stepped(s.geometry, at, ways[place]), (place+4)%8)
	if place%2 == 1 {
		visit(grid.Stepped(s.geometry, at, ways[place-1]), (place+2)%8)
		visit(grid.Stepped(s.geometry, at, ways[(place+1)%8]), (place+6)%8)
	}
}

func (s *solver) wish(at image.Point) wish {
	w := wish{marks: s.marksAt(at)}
	for _, place := range s.set.places {
		if mark, settled := s.settled[s.spot(at, place)]; settled {
			w.marks[place], w.firm = mark, w.firm|1<<place
		} else if w.marks[place] == 0 {
			s.sharers(at, place, func(other image.Point, theirs int) { w.marks[place] = max(w.marks[place], s.marksAt(other)[theirs]) })
		}
	}
	return w
}
