package tile

import "cmp"

const (
	chunkShift = 5
	// ChunkSide is the width and height of the blocks that a grid stores and versions.
	ChunkSide  = 1 << chunkShift
	chunkMask  = ChunkSide - 1
	chunkCells = ChunkSide * ChunkSide
)

// chunk is a block of cells. A nil chunk is empty.
type chunk struct {
	turns *[chunkCells]Turn  // nil while nothing is turned; first, so that the collector reads no further
	tiles [chunkCells]uint16 // tile + 1
	// shared chunks stand in several slots at once, and are copied before a write.
	shared bool
	hash   uint64 // 0 until asked for
}

func (c *chunk) at(i int) Cell {
	switch {
	case c == nil:
		return Empty
	case c.turns == nil:
		return Cell(c.tiles[i])
	}
	return Cell(c.tiles[i]) | Cell(c.turns[i])<<turnShift
}

func (c *chunk) set(i int, cell Cell) {
	c.tiles[i], c.hash = uint16(cell), 0
	if c.turns == nil {
		if cell.Turn() == AsDrawn {
			return
		}
		c.turns = new([chunkCells]Turn)
	}
	c.turns[i] = cell.Turn()
}

// read copies cells from index i on.
func (c *chunk) read(i int, into []Cell) {
	if c == nil {
		clear(into)
		return
	}
	for n, tile := range c.tiles[i : i+len(into)] {
		into[n] = Cell(tile)
	}
	if c.turns != nil {
		for n, turn := range c.turns[i : i+len(into)] {
			into[n] |= Cell(turn) << turnShift
		}
	}
}

func (c *chunk) clone() *chunk {
	if c == nil {
		return new(chunk)
	}
	clone := new(chunk)
	clone.tiles = c.tiles
	if c.turns != nil {
		clone.turns = new(*c.turns)
	}
	return clone
}

// blank stands for a nil chunk. It is never written to.
var blank chunk

// unturned stands for nil turns in the same way.
var unturned [chunkCells]Turn

func (c *chunk) equal(other *chunk) bool {
	c, other = cmp.Or(c, &blank), cmp.Or(other, &blank)
	if c == other || c.tiles != other.tiles {
		return c == other
	}
	return c.turns == other.turns || *cmp.Or(c.turns, &unturned) == *cmp.Or(other.turns, &unturned)
}

// uniform makes a shared chunk of one cell.
func uniform(cell Cell) *chunk {
	if cell == Empty {
		return nil
	}
	c := &chunk{shared: true}
	for i := range chunkCells {
		c.set(i, cell)
	}
	return c
}

// A cell's share of a hash is its code times these to the power of its column and row, so that
// the hash does not depend on where the chunks' edges fall.
const columnFactor, rowFactor = 0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4B

func power(base uint64, exponent int) uint64 {
	result := uint64(1)
	for ; exponent > 0; exponent, base = exponent>>1, base*base {
		if exponent&1 != 0 {
			result *= base
		}
	}
	return result
}

// digest is 0 for a chunk with no tiles, however it came to be so.
func (c *chunk) digest() uint64 {
	if c == nil {
		return 0
	}
	if c.hash == 0 {
		for y := ChunkSide - 1; y >= 0; y-- {
			var row uint64
			for x := ChunkSide - 1; x >= 0; x-- {
				code := uint64(c.at(y<<chunkShift|x)) * rowFactor
				row = row*columnFactor + (code ^ code>>29)
			}
			c.hash = c.hash*rowFactor + row
		}
	}
	return c.hash
}
