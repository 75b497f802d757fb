package path

import (
	"image"
	"math"
	"slices"
)

// Field holds the distance from every cell to one goal, so that many walkers can share one search. It runs Dijkstra's
// algorithm only as far as each query needs, and its answers do not depend on earlier queries.
type Field struct {
	grid            *Grid
	goal            image.Point
	diagonal, stale bool
	// pages holds the cost of each cell, by chunk. used lists the chunks that have a page, and spare holds pages to
	// reuse.
	pages []*costs
	used  []int
	spare []*costs
	// queues holds the cells reached by straight moves and by diagonal moves. Each queue stays sorted by itself, so no
	// heap is needed.
	queues [2]queue
}

type costs [Side * Side]Cost

const (
	wall      Cost = -1
	unreached Cost = math.MaxInt64
)

type reached struct {
	cost Cost
	at   packedCell
}

type queue struct {
	cells []reached
	head  int
}

func (q *queue) least() Cost {
	if q.head == len(q.cells) {
		return unreached
	}
	return q.cells[q.head].cost
}

func (q *queue) pop() reached {
	const slack = 4096
	first := q.cells[q.head]
	q.head++
	if q.head >= slack && 2*q.head >= len(q.cells) {
		q.cells, q.head = q.cells[:copy(q.cells, q.cells[q.head:])], 0
	}
	return first
}

// Toward gives the field of distances to a goal. It is valid until the next call or the next edit. The grid caches a
// few fields, and more once a goal that it evicted is asked for again.
func (g *Grid) Toward(goal image.Point, diagonal bool) *Field {
	const fewest, most, mostCells = 4, 64, 1 << 22
	i := slices.IndexFunc(g.fields, func(f *Field) bool { return f.goal == goal && f.diagonal == diagonal })
	switch kept := len(g.fields); {
	case i >= 0:
	case kept < fewest || kept < most && (kept < 2*fewest || kept*g.size.X*g.size.Y < mostCells) && slices.Contains(g.evictedGoals, goal):
		g.fields = slices.Insert(g.fields, 0, &Field{grid: g, pages: make([]*costs, len(g.chunks))})
	default:
		g.evictedGoals = append(g.evictedGoals[max(len(g.evictedGoals)-most, 0):], g.fields[0].goal)
	}
	f := g.fields[max(i, 0)]
	g.fields = append(slices.Delete(g.fields, max(i, 0), max(i, 0)+1), f)
	if i < 0 || f.stale {
		f.restart(goal, diagonal)
	}
	return f
}

func (f *Field) restart(goal image.Point, diagonal bool) {
	for _, chunk := range f.used {
		f.spare = append(f.spare, f.pages[chunk])
		f.pages[chunk] = nil
	}
	f.goal, f.diagonal, f.stale, f.used = goal, diagonal, false, f.used[:0]
	for i := range f.queues {
		f.queues[i] = queue{cells: f.queues[i].cells[:0]}
	}
	if f.grid.Open(goal) {
		*f.cost(goal) = 0
		f.queues[0].cells = append(f.queues[0].cells, reached{0, pack(goal)})
	}
}

// cost points to the stored cost of a cell, which must be on the grid.
func (f *Field) cost(cell image.Point) *Cost {
	chunk, within := f.grid.locate(cell)
	if f.pages[chunk] == nil {
		f.addPage(chunk)
	}
	return &f.pages[chunk][within]
}

func (f *Field) addPage(chunk int) {
	if len(f.spare) == 0 {
		f.spare = append(f.spare, new(costs))
	}
	page := f.spare[len(f.spare)-1]
	f.spare = f.spare[:len(f.spare)-1]
	f.pages[chunk], f.used = page, append(f.used, chunk)
	for y, open := range f.grid.chunks[chunk] {
		for x, row := 0, (*[Side]Cost)(page[y<<shift:]); x < Side; x, open = x+1, open>>1 {
			row[x] = wall ^ Cost(open&1)<<63 // Flipping the sign bit turns wall into unreached.
		}
	}
}

// Cost is the length of a shortest path from an open cell to the goal, or false if there is none.
func (f *Field) Cost(cell image.Point) (Cost, bool) {
	if !f.grid.Open(cell) || !f.grid.Connected(cell, f.goal) {
		return 0, false
	}
	cost := f.cost(cell)
	f.expand(cost, math.MaxInt)
	return *cost, true
}

// Prepare does some of the work of Cost ahead of time. It visits at most budget cells, returns what is left of the
// budget, and changes no answer.
func (f *Field) Prepare(cell image.Point, budget int) int {
	if !f.grid.Open(cell) || !f.grid.Connected(cell, f.goal) {
		return budget
	}
	return f.expand(f.cost(cell), budget)
}

// expand continues the search until the cost of the wanted cell is final, or the budget of cells is spent.
func (f *Field) expand(wanted *Cost, budget int) int {
	g, moves := f.grid, f.grid.movesWith(f.diagonal)
	for ; ; budget-- {
		q := &f.queues[0]
		if f.queues[1].least() < q.least() {
			q = &f.queues[1]
		}
		if q.least() >= *wanted || budget <= 0 {
			return budget
		}
		from := q.pop()
		at := from.at.unpack()
		chunk, within := g.locate(at)
		page := f.pages[chunk]
		if page[within] != from.cost {
			continue
		}
		list := moves[parity(at)]
		for i := range list {
			m := &list[i]
			next, cost := at.Add(m.offset), &page[(within+m.offset.Y<<shift+m.offset.X)&(Side*Side-1)]
			if uint((next.X^at.X)|(next.Y^at.Y)) > mask { // The next cell is in another chunk.
				if !g.Open(next) {
					continue
				}
				cost = f.cost(next)
			}
			if *cost <= from.cost+m.cost {
				continue
			}
			q = &f.queues[0]
			if m.diagonal {
				q = &f.queues[1]
			}
			if (m.diagonal || g.cliffs != nil) && !g.allows(at, m) {
				continue
			}
			*cost = from.cost + m.cost
			q.cells = append(q.cells, reached{*cost, pack(next)})
		}
	}
}

// Next is the cell to step to from a cell. It considers the neighbours that are nearer the goal and not to be avoided,
// prefers the shortest path, and breaks ties by the straight-line distance. It is false if there is no such neighbour,
// as at the goal.
func (f *Field) Next(from image.Point, avoid func(image.Point) bool) (best image.Point, found bool) {
	g := f.grid
	here, open := f.Cost(from)
	if !open {
		here = unreached
	}
	least, nearest := unreached, Cost(0)
	for _, m := range g.movesWith(f.diagonal)[parity(from)] {
		next := from.Add(m.offset)
		if !g.allows(from, &m) || open && *f.cost(next) >= here || avoid != nil && avoid(next) {
			continue
		}
		cost, reachable := f.Cost(next)
		if left := g.octileDistance(next, f.goal); reachable && (cost+m.cost < least || cost+m.cost == least && left < nearest) {
			best, found, least, nearest = next, true, cost+m.cost, left
		}
	}
	return best, found
}
