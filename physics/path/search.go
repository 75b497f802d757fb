package path

import (
	"image"
	"slices"

	"tilewright/physics/grid"
)

// search is the memory of an A* search, kept for the next. It grows with the cells visited, not with the grid.
type search struct {
	pages []*[Side * Side]node
	round uint32
	open  []entry
	goal  image.Point
}

type node struct {
	cost   Cost
	round  uint32
	parent point
}

type point struct{ x, y uint16 }

func narrow(cell image.Point) point { return point{uint16(cell.X), uint16(cell.Y)} }
func (p point) wide() image.Point   { return image.Pt(int(p.x), int(p.y)) }

// entry is a cell waiting in the heap.
type entry struct {
	// rank is the least that a path through the cell can cost, and in its low bits how far the goal is.
	rank Cost
	at   point
	// way is the one that a jump came by.
	way uint8
}

const tieBits = 12

func rank(cost, left Cost) Cost { return (cost+left)<<tieBits | min(left>>19, 1<<tieBits-1) }

func (g *Grid) begin(start, goal image.Point) {
	s := &g.search
	if s.round++; s.pages == nil || s.round == 0 {
		s.pages, s.round = make([]*[Side * Side]node, len(g.chunks)), 1
	}
	s.open, s.goal = s.open[:0], goal
	*g.node(start) = node{0, s.round, narrow(start)}
}

func (g *Grid) node(cell image.Point) *node {
	chunk, within := g.place(cell)
	if g.search.pages[chunk] == nil {
		g.search.pages[chunk] = new([Side * Side]node)
	}
	return &g.search.pages[chunk][within]
}

// improves notes a way to a cell, unless one as short is known.
func (g *Grid) improves(cell, parent image.Point, cost Cost) bool {
	n := g.node(cell)
	if n.round == g.search.round && n.cost <= cost {
		return false
	}
	*n = node{cost, g.search.round, narrow(parent)}
	return true
}

func (s *search) push(e entry) {
	s.open = append(s.open, e)
	s.lift(len(s.open)-1, e)
}

func (s *search) lift(i int, e entry) {
	for ; i > 0 && e.rank < s.open[(i-1)/2].rank; i = (i - 1) / 2 {
		s.open[i] = s.open[(i-1)/2]
	}
	s.open[i] = e
}

// pop sinks the gap to the bottom and lifts the last entry from there, which takes fewer guessed branches.
func (s *search) pop() entry {
	open, last := s.open, len(s.open)-1
	least, i := open[0], 0
	for child := 1; child < last; child = 2*i + 1 {
		child += int(uint64(open[child+1].rank-open[child].rank) >> 63)
		open[i], i = open[child], child
	}
	s.lift(i, open[last])
	s.open = open[:last]
	return least
}

func octile(step image.Point) Cost {
	x, y := max(step.X, -step.X), max(step.Y, -step.Y)
	return Cost(max(x, y))*Straight + Cost(min(x, y))*(Diagonal-Straight)
}

// directly is the length of a path that may go diagonally, with nothing in the way.
func (g *Grid) directly(from, to image.Point) Cost { return octile(grid.Step(g.geometry, from, to)) }

// Find gives a shortest path with both its ends, or nil. The start may be blocked.
func (g *Grid) Find(start, goal image.Point, diagonal bool) []image.Point {
	switch {
	case !g.Connected(start, goal):
		return nil
	case diagonal && g.geometry.Period() == image.Pt(1, 1) && g.Open(start):
		return g.jump(start, goal)
	}
	return g.FindAround(start, goal, diagonal, nil, g.size.X*g.size.Y)
}

// FindAround is Find for a path that also keeps off the cells to avoid. It gives up after trying a number of cells.
func (g *Grid) FindAround(start, goal image.Point, diagonal bool, avoid func(image.Point) bool, tries int) []image.Point {
	if !g.Connected(start, goal) {
		return nil
	}
	diagonal = diagonal && len(g.moves[1][0]) > len(g.moves[0][0])
	left := func(cell image.Point) Cost {
		if diagonal {
			return g.directly(cell, goal)
		}
		return Straight * Cost(g.geometry.Distance(cell, goal))
	}
	g.begin(start, goal)
	s, moves := &g.search, g.movesWith(diagonal)
	for s.push(entry{rank: rank(0, left(start)), at: narrow(start)}); len(s.open) > 0 && tries > 0; {
		e := s.pop()
		at := e.at.wide()
		if at == goal {
			return g.trace(start, goal, func(_, parent image.Point) image.Point { return parent })
		}
		cost := g.node(at).cost
		if e.rank != rank(cost, left(at)) {
			continue
		}
		tries--
		for i := range moves[parity(at)] {
			m := &moves[parity(at)][i]
			if next := at.Add(m.offset); g.allows(at, m) && (avoid == nil || !avoid(next)) && g.improves(next, at, cost+m.cost) {
				s.push(entry{rank: rank(cost+m.cost, left(next)), at: narrow(next)})
			}
		}
	}
	return nil
}

// trace follows parents back from the goal, given how to go one cell toward a parent.
func (g *Grid) trace(start, goal image.Point, toward func(at, parent image.Point) image.Point) []image.Point {
	cells := append(make([]image.Point, 0, g.node(goal).cost/Straight+1), goal)
	for at := goal; at != start; {
		for parent := g.node(at).parent.wide(); at != parent; cells = append(cells, at) {
			at = toward(at, parent)
		}
	}
	slices.Reverse(cells)
	return cells
}
