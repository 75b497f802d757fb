package path

import (
	"image"
	"slices"
)

// areas says which cells can reach each other. Each chunk numbers its own patches of open cells
// and lists those that they touch outside it, so an edit redoes one chunk and joins patches, not cells.
// A diagonal never cuts a corner, so it joins nothing that sides do not.
type areas struct {
	chunks []patches
	// spoiled lists the chunks edited since the patches were joined.
	spoiled []int
	// roots has an entry for each patch, from its chunk's first.
	roots []int32
	// clear is shared by the chunks that have no blocked cell.
	clear *[Side * Side]uint16
}

type patches struct {
	// of is each cell's patch, from 1.
	of                *[Side * Side]uint16
	count, first      int32
	links             []link
	spoiled, unlinked bool
}

type link struct {
	chunk      int32
	own, other uint16
}

func (a *areas) spoil(chunk int) {
	if a.chunks != nil && !a.chunks[chunk].spoiled {
		a.chunks[chunk].spoiled, a.spoiled = true, append(a.spoiled, chunk)
	}
}

// Connected says whether there is a path between two cells. A blocked start may step out to an open side.
func (g *Grid) Connected(start, goal image.Point) bool {
	if !g.Open(goal) || !start.In(image.Rectangle{Max: g.size}) {
		return false
	}
	if g.areas.chunks == nil || len(g.areas.spoiled) > 0 {
		g.join()
	}
	if g.Open(start) {
		return g.area(start) == g.area(goal)
	}
	return slices.ContainsFunc(g.moves[0][parity(start)], func(m move) bool {
		return g.allows(start, &m) && g.area(start.Add(m.offset)) == g.area(goal)
	})
}

func (g *Grid) area(cell image.Point) int32 {
	chunk, within := g.place(cell)
	p := &g.areas.chunks[chunk]
	return g.areas.root(p.first + int32(p.of[within]) - 1)
}

func (a *areas) root(patch int32) int32 {
	for a.roots[patch] != patch {
		a.roots[patch] = a.roots[a.roots[patch]]
		patch = a.roots[patch]
	}
	return patch
}

func (g *Grid) join() {
	a := &g.areas
	if a.chunks == nil {
		a.chunks = make([]patches, len(g.chunks))
		for i := range a.chunks {
			a.spoil(i)
		}
	}
	for _, i := range a.spoiled {
		g.number(i)
		for n := range 9 {
			if near := g.corner(i).Div(Side).Add(image.Pt(n%3-1, n/3-1)); near.In(image.Rectangle{Max: g.across}) {
				a.chunks[near.Y*g.across.X+near.X].unlinked = true
			}
		}
	}
	a.spoiled, a.roots = a.spoiled[:0], a.roots[:0]
	for i := range a.chunks {
		p := &a.chunks[i]
		p.first = int32(len(a.roots))
		if p.unlinked {
			g.link(i)
		}
		for patch := range p.count {
			a.roots = append(a.roots, p.first+patch)
		}
		for _, l := range p.links {
			own, other := a.root(p.first+int32(l.own)-1), a.root(a.chunks[l.chunk].first+int32(l.other)-1)
			a.roots[max(own, other)] = min(own, other)
		}
	}
}

// number finds a chunk's patches.
func (g *Grid) number(chunk int) {
	a, left := &g.areas, g.chunks[chunk]
	p, whole := &a.chunks[chunk], !slices.ContainsFunc(left[:], func(row uint32) bool { return ^row != 0 })
	p.spoiled, p.of, p.count = false, nil, 0
	if whole && a.clear != nil {
		p.of, p.count = a.clear, 1
		return
	}
	if left == (Chunk{}) {
		return
	}
	p.of = new([Side * Side]uint16)
	if whole {
		a.clear = p.of
	}
	waiting := make([]image.Point, 0, Side*Side)
	reach := func(cell image.Point) {
		if uint(cell.X|cell.Y) < Side && left[cell.Y]>>cell.X&1 != 0 {
			left[cell.Y] &^= 1 << cell.X
			p.of[cell.Y<<shift|cell.X], waiting = uint16(p.count), append(waiting, cell)
		}
	}
	for i := range p.of {
		if left[i>>shift]>>(i&mask)&1 != 0 {
			p.count++
			reach(image.Pt(i&mask, i>>shift))
		}
		for len(waiting) > 0 {
			cell := waiting[len(waiting)-1]
			waiting = waiting[:len(waiting)-1]
			for n, sides := 0, g.moves[0][parity(cell)]; n < len(sides); n++ {
				reach(cell.Add(sides[n].offset))
			}
		}
	}
}

// link lists where a chunk's patches touch those of the chunks before it.
func (g *Grid) link(chunk int) {
	p, corner := &g.areas.chunks[chunk], g.corner(chunk)
	p.unlinked, p.links = false, p.links[:0]
	for i := 0; i < Side && p.count > 0; i++ {
		for _, edge := range [...]image.Point{{i, 0}, {0, i}, {mask, i}} {
			own, sides := p.of[edge.Y<<shift|edge.X], g.moves[0][parity(edge)]
			for n := 0; n < len(sides) && own != 0; n++ {
				next := corner.Add(edge).Add(sides[n].offset)
				if other, within := g.place(next); other < chunk && g.Open(next) {
					if l := (link{int32(other), own, g.areas.chunks[other].of[within]}); !slices.Contains(p.links, l) {
						p.links = append(p.links, l)
					}
				}
			}
		}
	}
}
