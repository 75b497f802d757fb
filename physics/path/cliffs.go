package path

import (
	"image"
	"slices"

	"github.com/zeebo/xxh3"

	"tilewright/physics/grid"
)

// Cliffs holds, for each cell of a chunk in rows, the sides that no path may cross.
type Cliffs [Side * Side]grid.SideSet

// SetCliffs sets the cliffs of the chunk at a key. A cliff must be set for the cells on both its sides.
func (g *Grid) SetCliffs(key image.Point, cliffs Cliffs) {
	i := key.Y*g.across.X + key.X
	var old Cliffs
	if g.hasCliffs(i) {
		old = *g.cliffs[i]
	}
	if cliffs == old {
		return
	}
	if g.cliffs == nil {
		g.cliffs = make([]*Cliffs, len(g.chunks))
	}
	g.cliffs[i] = nil
	if cliffs != (Cliffs{}) {
		g.cliffs[i] = new(cliffs)
	} else if !slices.ContainsFunc(g.cliffs, func(c *Cliffs) bool { return c != nil }) {
		g.cliffs = nil // Ties between paths must break as on a grid that never had any.
	}
	g.digest ^= old.digest(i) ^ cliffs.digest(i)
	g.markChanged(i)
}

func (c *Cliffs) digest(chunk int) uint64 {
	if *c == (Cliffs{}) {
		return 0
	}
	var data [len(c)]byte
	for i, sides := range c {
		data[i] = byte(sides)
	}
	return xxh3.HashSeed(data[:], uint64(chunk))
}

func (g *Grid) hasCliffs(chunk int) bool { return g.cliffs != nil && g.cliffs[chunk] != nil }

// crossesCliff reports whether a move between two cells of the grid crosses a cliff.
func (g *Grid) crossesCliff(from image.Point, m *move) bool {
	return g.cliffs != nil && grid.Crosses(g.geometry, from, m.step, g.cliffsAt)
}

func (g *Grid) cliffsAt(cell image.Point) grid.SideSet {
	if chunk, within := g.locate(cell); g.cliffs[chunk] != nil {
		return g.cliffs[chunk][within]
	}
	return 0
}
