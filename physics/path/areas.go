package path

import (
	"image"
	"slices"
)

// areas says which cells can reach each other. A region is a connected set of open cells within one chunk. Each chunk
// numbers its own regions and lists the regions that they touch in other chunks, and a union-find joins them. An edit
// therefore redoes only one chunk's cells. Diagonal moves never cut corners, so they connect nothing that moves across
// sides do not.
type areas struct {
	chunks []chunkRegions
	// dirty lists the chunks that have been edited since the regions were joined.
	dirty []int
	// roots is the union-find's parent of each region. A chunk's regions start at its index first.
	roots []int32
	// allOpen is the labels that are shared by all chunks with no blocked cell.
	allOpen *[Side * Side]uint16
}

// chunkRegions holds the regions of one chunk.
type chunkRegions struct {
	// labels is the number of each cell's region, counted from 1, or 0 for a blocked cell.
	labels            *[Side * Side]uint16
	count, first      int32
	links             []link
	dirty, linksStale bool
}

// link says that the region own touches the region other of another chunk.
type link struct {
	chunk      int32
	own, other uint16
}

func (a *areas) markDirty(chunk int) {
	if a.chunks != nil && !a.chunks[chunk].dirty {
		a.chunks[chunk].dirty = true
		a.dirty = append(a.dirty, chunk)
	}
}

// Connected says whether there is a path between two cells. A blocked start may step out to an open side.
func (g *Grid) Connected(start, goal image.Point) bool {
	if !g.Open(goal) || !start.In(image.Rectangle{Max: g.size}) {
		return false
	}
	if g.areas.chunks == nil || len(g.areas.dirty) > 0 {
		g.joinRegions()
	}
	if g.Open(start) {
		return g.area(start) == g.area(goal)
	}
	return slices.ContainsFunc(g.moves[0][parity(start)], func(m move) bool {
		return g.allows(start, &m) && g.area(start.Add(m.offset)) == g.area(goal)
	})
}

// area identifies the set of cells that an open cell can reach.
func (g *Grid) area(cell image.Point) int32 {
	chunk, within := g.locate(cell)
	p := &g.areas.chunks[chunk]
	return g.areas.root(p.first + int32(p.labels[within]) - 1)
}

func (a *areas) root(region int32) int32 {
	for a.roots[region] != region {
		a.roots[region] = a.roots[a.roots[region]]
		region = a.roots[region]
	}
	return region
}

// joinRegions labels the edited chunks again, and rebuilds the union-find.
func (g *Grid) joinRegions() {
	a := &g.areas
	if a.chunks == nil {
		a.chunks = make([]chunkRegions, len(g.chunks))
		for i := range a.chunks {
			a.markDirty(i)
		}
	}
	for _, i := range a.dirty {
		g.labelRegions(i)
		for n := range 9 {
			if near := g.corner(i).Div(Side).Add(image.Pt(n%3-1, n/3-1)); near.In(image.Rectangle{Max: g.across}) {
				a.chunks[near.Y*g.across.X+near.X].linksStale = true
			}
		}
	}
	a.dirty, a.roots = a.dirty[:0], a.roots[:0]
	for i := range a.chunks {
		p := &a.chunks[i]
		p.first = int32(len(a.roots))
		if p.linksStale {
			g.linkRegions(i)
		}
		for region := range p.count {
			a.roots = append(a.roots, p.first+region)
		}
		for _, l := range p.links {
			own, other := a.root(p.first+int32(l.own)-1), a.root(a.chunks[l.chunk].first+int32(l.other)-1)
			a.roots[max(own, other)] = min(own, other)
		}
	}
}

// labelRegions finds a chunk's regions by flood fill.
func (g *Grid) labelRegions(chunk int) {
	a, left := &g.areas, g.chunks[chunk]
	p, whole := &a.chunks[chunk], !g.hasCliffs(chunk) && !slices.ContainsFunc(left[:], func(row uint32) bool { return ^row != 0 })
	p.dirty, p.labels, p.count = false, nil, 0
	if whole && a.allOpen != nil {
		p.labels, p.count = a.allOpen, 1
		return
	}
	if left == (Chunk{}) {
		return
	}
	p.labels = new([Side * Side]uint16)
	if whole {
		a.allOpen = p.labels
	}
	stack := make([]image.Point, 0, Side*Side)
	reach := func(cell image.Point) {
		if uint(cell.X|cell.Y) < Side && left[cell.Y]>>cell.X&1 != 0 {
			left[cell.Y] &^= 1 << cell.X
			p.labels[cell.Y<<shift|cell.X] = uint16(p.count)
			stack = append(stack, cell)
		}
	}
	for i := range p.labels {
		if left[i>>shift]>>(i&mask)&1 != 0 {
			p.count++
			reach(image.Pt(i&mask, i>>shift))
		}
		for len(stack) > 0 {
			cell := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for n, sides := 0, g.moves[0][parity(cell)]; n < len(sides); n++ {
				if !g.hasCliffs(chunk) || !g.crossesCliff(g.corner(chunk).Add(cell), &sides[n]) {
					reach(cell.Add(sides[n].offset))
				}
			}
		}
	}
}

// linkRegions lists where a chunk's regions touch those of the chunks with a lower index.
func (g *Grid) linkRegions(chunk int) {
	p, corner := &g.areas.chunks[chunk], g.corner(chunk)
	p.linksStale, p.links = false, p.links[:0]
	for i := 0; i < Side && p.count > 0; i++ {
		for _, edge := range [...]image.Point{{i, 0}, {0, i}, {mask, i}} {
			own, sides := p.labels[edge.Y<<shift|edge.X], g.moves[0][parity(edge)]
			for n := 0; n < len(sides) && own != 0; n++ {
				next := corner.Add(edge).Add(sides[n].offset)
				if other, within := g.locate(next); other < chunk && g.allows(corner.Add(edge), &sides[n]) {
					if l := (link{int32(other), own, g.areas.chunks[other].labels[within]}); !slices.Contains(p.links, l) {
						p.links = append(p.links, l)
					}
				}
			}
		}
	}
}
