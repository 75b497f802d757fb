package tile

import (
	"image"
	"iter"

	"tilewright/physics/grid"
)

// MarkUsed sets the entry, by its number, of each tile that the grid holds.
func (g *Grid) MarkUsed(used *[1 << 16]bool) {
	var last *chunk
	for _, s := range g.slots {
		if s.chunk != nil && s.chunk != last {
			last = s.chunk
			for _, code := range &last.tiles {
				used[code-1] = true // An empty cell goes round to the last entry, which is no tile's.
			}
		}
	}
}

// FilledChunks yields the cells of each chunk that is stored under a box of cells.
func (g *Grid) FilledChunks(cells image.Rectangle) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		for key, box := range g.chunks(cells) {
			if g.slot(key).chunk != nil && !yield(box.Intersect(g.Bounds())) {
				return
			}
		}
	}
}

// Uniform says, by whole chunks, that a box on the grid holds one tile throughout. It may say false of one that does.
func (g *Grid) Uniform(cells image.Rectangle) (number int, alike bool) {
	if g.Blank(cells) {
		return None, true
	}
	if !cells.In(g.Bounds()) {
		return None, false
	}
	first := g.slot(g.keyAt(cells.Min)).chunk
	for key := range g.chunks(cells) {
		if g.slot(key).chunk != first {
			return None, false
		}
	}
	return first.at(0).Tile(), *(*[chunkCells - 1]uint16)(first.tiles[:]) == *(*[chunkCells - 1]uint16)(first.tiles[1:])
}

// CellsWith is the cells within a box that hold a tile, however turned, or with None those that are empty.
// It follows the grid's later changes until it is Settled.
func (g *Grid) CellsWith(number int, within image.Rectangle) Area {
	code := uint16(number + 1)
	word := func(x, y int) uint64 {
		if c := g.chunkAt(image.Pt(x, y>>chunkShift)); c != nil {
			return uint64(^differing(c.row(y&chunkMask), code))
		} else if number == None {
			return 1<<ChunkSide - 1
		}
		return 0
	}
	return AreaOf(within, func(start image.Point) uint32 {
		at := start.Add(g.frame.Min)
		if at.X&chunkMask == 0 {
			return uint32(word(at.X>>chunkShift, at.Y))
		}
		return uint32((word(at.X>>chunkShift+1, at.Y)<<ChunkSide | word(at.X>>chunkShift, at.Y)) >> (at.X & chunkMask))
	})
}

// Blank says, by whole chunks, that no cell in a box holds a tile. It may say false of a blank box.
func (g *Grid) Blank(cells image.Rectangle) bool {
	for key := range g.chunks(cells) {
		if g.slot(key).chunk != nil {
			return false
		}
	}
	return true
}

// Used is the smallest box that holds every tile.
func (g *Grid) Used() image.Rectangle {
	var used image.Rectangle
	for key, box := range g.chunks(g.Bounds()) {
		c := g.slot(key).chunk
		if c == nil || box.In(used) {
			continue
		}
		for i, tile := range &c.tiles {
			if cell := box.Min.Add(image.Pt(i&chunkMask, i>>chunkShift)); tile != 0 && !cell.In(used) {
				used = used.Union(grid.One(cell))
			}
		}
	}
	return used
}

// HasTurns says whether any cell is turned.
func (g *Grid) HasTurns() bool {
	for _, s := range g.slots {
		if s.chunk != nil && s.chunk.turns != nil && *s.chunk.turns != [chunkCells]Turn{} {
			return true
		}
	}
	return false
}
