package path

import (
	"image"
	"slices"

	"tilewright/physics/grid"
)

// search is the memory of an A* search, which the next search reuses. It grows with the cells visited, not with the
// grid.
type search struct {
	pages      []*[Side * Side]node
	generation uint32
	open       []entry
	goal       image.Point
}

// node is the best known path to a cell. It counts only if its generation is that of the current search.
type node struct {
	cost       Cost
	generation uint32
	parent     packedCell
	// scan is the index of the latest scan from this cell, which outlasts the search.
	scan int32
}

type packedCell struct{ x, y uint16 }

func pack(cell image.Point) packedCell   { return packedCell{uint16(cell.X), uint16(cell.Y)} }
func (p packedCell) unpack() image.Point { return image.Pt(int(p.x), int(p.y)) }

// entry is a cell waiting in the heap.
type entry struct {
	// priority is the least that a path through the cell can cost. Its low bits hold the distance to the goal, to break
	// ties.
	priority Cost
	at       packedCell
	// way is the direction in which a jump arrived at the cell.
	way uint8
}

const tieBits = 12

func priority(cost, left Cost) Cost { return (cost+left)<<tieBits | min(left>>19, 1<<tieBits-1) }

func (g *Grid) beginSearch(start, goal image.Point) {
	s := &g.search
	s.generation++
	if s.pages == nil || s.generation == 0 {
		s.pages, s.generation = make([]*[Side * Side]node, len(g.chunks)), 1
	}
	s.open, s.goal = s.open[:0], goal
	g.relax(start, start, 0)
}

func (g *Grid) node(cell image.Point) *node {
	chunk, within := g.locate(cell)
	if g.search.pages[chunk] == nil {
		g.search.pages[chunk] = new([Side * Side]node)
	}
	return &g.search.pages[chunk][within]
}

// relax records a path to a cell and returns true, unless a path as short is already known.
func (g *Grid) relax(cell, parent image.Point, cost Cost) bool {
	n := g.node(cell)
	if n.generation == g.search.generation && n.cost <= cost {
		return false
	}
	n.cost, n.generation, n.parent = cost, g.search.generation, pack(parent)
	return true
}

func (s *search) push(e entry) {
	s.open = append(s.open, e)
	s.siftUp(len(s.open)-1, e)
}

func (s *search) siftUp(i int, e entry) {
	for ; i > 0 && e.priority < s.open[(i-1)/2].priority; i = (i - 1) / 2 {
		s.open[i] = s.open[(i-1)/2]
	}
	s.open[i] = e
}

// pop removes the entry with the least priority. It moves the gap down to a leaf and sifts the last entry up from
// there, which mispredicts fewer branches than the usual method.
func (s *search) pop() entry {
	open, last := s.open, len(s.open)-1
	least, i := open[0], 0
	for child := 1; child < last; child = 2*i + 1 {
		child += int(uint64(open[child+1].priority-open[child].priority) >> 63)
		open[i], i = open[child], child
	}
	s.siftUp(i, open[last])
	s.open = open[:last]
	return least
}

func octile(step image.Point) Cost {
	x, y := max(step.X, -step.X), max(step.Y, -step.Y)
	return Cost(max(x, y))*Straight + Cost(min(x, y))*(Diagonal-Straight)
}

// octileDistance is the length of a path that may go diagonally, with nothing in the way.
func (g *Grid) octileDistance(from, to image.Point) Cost {
	return octile(grid.Step(g.geometry, from, to))
}

// Find gives a shortest path with both its ends, or nil. The start may be blocked.
func (g *Grid) Find(start, goal image.Point, diagonal bool) []image.Point {
	switch {
	case !g.Connected(start, goal):
		return nil
	case g.hexes == nil && g.geometry.Period() != image.Pt(1, 1) || !g.Open(start) || g.cliffs != nil:
		return g.FindAround(start, goal, diagonal, nil, g.size.X*g.size.Y)
	case g.hexes != nil:
		return g.jumpPointSearchOnHexes(start, goal)
	case diagonal:
		return g.jumpPointSearch(start, goal)
	}
	return g.jumpPointSearchBySides(start, goal)
}

// FindAround is Find for a path that also keeps off the cells to avoid. It gives up after expanding tries cells.
func (g *Grid) FindAround(start, goal image.Point, diagonal bool, avoid func(image.Point) bool, tries int) []image.Point {
	if !g.Connected(start, goal) {
		return nil
	}
	diagonal = diagonal && len(g.moves[1][0]) > len(g.moves[0][0])
	left := func(cell image.Point) Cost {
		if diagonal {
			return g.octileDistance(cell, goal)
		}
		return Straight * Cost(g.geometry.Distance(cell, goal))
	}
	g.beginSearch(start, goal)
	s, moves := &g.search, g.movesWith(diagonal)
	s.push(entry{priority: priority(0, left(start)), at: pack(start)})
	for len(s.open) > 0 && tries > 0 {
		e := s.pop()
		at := e.at.unpack()
		if at == goal {
			return g.trace(start, goal, func(_, parent image.Point) image.Point { return parent })
		}
		cost := g.node(at).cost
		if e.priority != priority(cost, left(at)) {
			continue
		}
		tries--
		for i := range moves[parity(at)] {
			m := &moves[parity(at)][i]
			if next := at.Add(m.offset); g.allows(at, m) && (avoid == nil || !avoid(next)) && g.relax(next, at, cost+m.cost) {
				s.push(entry{priority: priority(cost+m.cost, left(next)), at: pack(next)})
			}
		}
	}
	return nil
}

// trace builds the path by following parents back from the goal. The function toward goes one cell toward a parent.
func (g *Grid) trace(start, goal image.Point, toward func(at, parent image.Point) image.Point) []image.Point {
	cells := append(make([]image.Point, 0, g.node(goal).cost/Straight+1), goal)
	for at := goal; at != start; {
		for parent := g.node(at).parent.unpack(); at != parent; cells = append(cells, at) {
			at = toward(at, parent)
		}
	}
	slices.Reverse(cells)
	return cells
}
