package tile

import (
	"cmp"
	"image"
	"math/bits"
	"runtime"

	"tilewright/world/panics"
)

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

// ChunkBits is a set of cells in a chunk, a bit to a cell from the left.
type ChunkBits = [ChunkSide]uint32

func chunkBox(corner image.Point) image.Rectangle {
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(ChunkSide, ChunkSide))}
}

var FullChunk = func() (rows ChunkBits) {
	for y := range rows {
		rows[y] = ^uint32(0)
	}
	return rows
}()

// coverage is the part of a chunk's box that an area covers, a bit to a cell.
func coverage(area Area, clip, box image.Rectangle) (rows ChunkBits, count int) {
	if _, isBox := area.(Box); isBox && box.In(clip) {
		return FullChunk, chunkCells
	}
	inside := box.Intersect(clip)
	columns := span(inside.Min.X-box.Min.X, inside.Max.X-box.Min.X)
	for y := inside.Min.Y; y < inside.Max.Y; y++ {
		rows[y-box.Min.Y] = area.Bits(image.Pt(box.Min.X, y)) & columns
		count += bits.OnesCount32(rows[y-box.Min.Y])
	}
	return rows, count
}

func eachBit(rows *ChunkBits, visit func(x, y int)) {
	for y, row := range rows {
		for ; row != 0; row &= row - 1 {
			visit(bits.TrailingZeros32(row), y)
		}
	}
}

// parallelBands shares a box of chunks' keys among the processors, if it is large enough to pay.
func parallelBands(keys image.Rectangle, work func(band image.Rectangle)) {
	const fewestChunks = 512
	bands := min(runtime.GOMAXPROCS(0), keys.Dx()*keys.Dy()/fewestChunks)
	if bands < 2 {
		work(keys)
		return
	}
	panics.Parallel(bands, bands, func(_, i int) {
		work(image.Rect(keys.Min.X, keys.Min.Y+keys.Dy()*i/bands, keys.Max.X, keys.Min.Y+keys.Dy()*(i+1)/bands))
	})
}

// FilterBits returns those of a row's set bits whose cells pass a test. The lowest bit is the cell at start.
func FilterBits(row uint32, start image.Point, test func(image.Point) bool) (passed uint32) {
	for ; row != 0; row &= row - 1 {
		if test(start.Add(image.Pt(bits.TrailingZeros32(row), 0))) {
			passed |= row & -row
		}
	}
	return passed
}

// BitBounds returns the box round the set bits in at most 32 rows, and the number of those bits.
func BitBounds(rows []uint32) (box image.Rectangle, count int) {
	var columns, filled uint32
	for y, row := range rows {
		columns |= row
		filled |= min(row, 1) << y
		count += bits.OnesCount32(row)
	}
	if count > 0 {
		box = image.Rect(bits.TrailingZeros32(columns), bits.TrailingZeros32(filled), bits.Len32(columns), bits.Len32(filled))
	}
	return box, count
}
