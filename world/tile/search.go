package tile

import (
	"bytes"
	"image"
	"iter"
	"math/bits"

	"tilewright/physics/grid"
)

// MarkUsed sets used[n] for each tile n that the grid holds.
func (g *Grid) MarkUsed(used *[1 << 16]bool) {
	var last *chunk
	for _, s := range g.slots {
		if s.chunk != nil && s.chunk != last {
			last = s.chunk
			for _, code := range &last.tiles {
				used[code-1] = true // An empty cell's code wraps round to the last entry, which no tile has.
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

// Uniform reports whether every cell in a box holds the same tile. It compares whole chunks, so it is fast, but may
// return false for a box that is uniform.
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

// CellsWith returns the cells within a box that hold a tile, however turned. With None it returns the empty cells. The
// area reads the grid each time it is asked, so pass it to Evaluate before changing the grid.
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

// Blank reports whether a box has no tiles. It looks at whole chunks, so it is fast, but may return false for a box that
// is blank.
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

// cellsWith returns which of a chunk's cells hold a tile, and how many.
func (c *chunk) cellsWith(number int) (rows ChunkBits, count int) {
	code := uint16(number + 1)
	if c == nil || bytes.IndexByte(bytesOf(&c.tiles), byte(code)) < 0 { // IndexByte is very fast, and rules out most chunks.
		return rows, 0
	}
	for y := range rows {
		rows[y] = ^differing(c.row(y), code)
		count += bits.OnesCount32(rows[y])
	}
	return rows, count
}

// CountOf is how many cells hold a tile, however turned.
func (g *Grid) CountOf(number int) (total int) {
	var last *chunk
	count := 0
	for _, s := range g.slots {
		if s.chunk != last { // A fill leaves one chunk in many slots.
			last = s.chunk
			_, count = last.cellsWith(number)
		}
		total += count
	}
	return total
}

// Substitute replaces one tile with another, or with None, and keeps each cell's turn. It returns how many cells held
// the tile. The patch is nil if nothing changed.
func (g *Grid) Substitute(from, to int) (_ *Patch, total int) {
	patch := &Patch{grid: g}
	var with tileRow
	for x := range with {
		with[x] = uint16(to + 1)
	}
	var last, made *chunk
	var rows ChunkBits
	count := 0
	for key, box := range g.chunks(g.Bounds()) {
		if old := g.slot(key).chunk; old != last {
			last, made = old, nil
			rows, count = old.cellsWith(from)
		}
		total += count
		switch {
		case count == 0 || from == to:
			continue
		case count <= fewCells:
			eachBit(&rows, func(x, y int) { patch.set(box.Min.Add(image.Pt(x, y)), Of(to, last.at(y<<chunkShift|x).Turn())) })
			continue
		case made != nil:
			made.shared = true
		case to == None && last.turns != nil:
			made = last.clone()
			eachBit(&rows, func(x, y int) { made.set(y<<chunkShift|x, Empty) })
		default:
			made = last.clone()
			for y, set := range rows {
				blend(made.row(y), &with, set)
			}
		}
		patch.chunks = append(patch.chunks, chunkEdit{key, g.exchange(key, made)})
	}
	return patch.orNil(), total
}
