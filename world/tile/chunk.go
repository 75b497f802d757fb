package tile

import (
	"cmp"
	"image"
	"math/bits"
	"runtime"
	"slices"

	"tilewright/world/panics"
)

const (
	chunkShift = 5
	// ChunkSide is the width and height of the blocks that a grid stores and versions.
	ChunkSide  = 1 << chunkShift
	chunkMask  = ChunkSide - 1
	chunkCells = ChunkSide * ChunkSide
)

// chunk is a square of 32×32 cells. A nil chunk is empty.
type chunk struct {
	// turns is nil while no cell is turned. It comes first so that the garbage collector need not scan the rest.
	turns *[chunkCells]Turn
	// tiles holds each cell's tile number plus 1, so that 0 is empty.
	tiles [chunkCells]uint16
	// shared is true if several slots or grids may point to the chunk. It must then be copied before a write.
	shared bool
	// hash is 0 until digest is called.
	hash uint64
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

// blank is read in place of a nil chunk. It is never written to.
var blank chunk

// unturned is read in place of a chunk's nil turns. It is never written to.
var unturned [chunkCells]Turn

func (c *chunk) equal(other *chunk) bool {
	c, other = cmp.Or(c, &blank), cmp.Or(other, &blank)
	if c == other || c.tiles != other.tiles {
		return c == other
	}
	return c.turns == other.turns || *cmp.Or(c.turns, &unturned) == *cmp.Or(other.turns, &unturned)
}

// uniform makes a shared chunk in which every cell is the same.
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

// A grid's hash is the sum, over its cells, of the cell's code times columnFactor to the power of its column and
// rowFactor to the power of its row. So the hash does not depend on where the chunks' edges fall.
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

// digest returns the chunk's part of the grid's hash, as if it were at (0, 0). It is 0 for any chunk with no tiles.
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

// ChunkBits is a set of the cells in a chunk. It has a word for each row, whose lowest bit is the leftmost cell.
type ChunkBits = [ChunkSide]uint32

func chunkBox(corner image.Point) image.Rectangle {
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(ChunkSide, ChunkSide))}
}

// FullChunk has every cell's bit set. It must not be changed.
var FullChunk = ChunkBits(slices.Repeat([]uint32{^uint32(0)}, ChunkSide))

// coverage returns which cells of a chunk's box are both in an area and within clip, and how many those are.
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

// parallelBands cuts a box of chunk keys into bands of rows and works on them in parallel. A box too small to be worth
// that is done in one call.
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

func chunkOf(cells *[chunkCells]Cell) *chunk {
	c, seen := new(chunk), Empty
	for i, cell := range cells {
		c.tiles[i], seen = uint16(cell), seen|cell
	}
	if seen.Turn() != AsDrawn {
		c.turns = new([chunkCells]Turn)
		for i, cell := range cells {
			c.turns[i] = cell.Turn()
		}
	}
	return c
}

// A chunk's rows are compared and painted four tiles at a time, with the four packed into one 64-bit number.

type tileRow = [ChunkSide]uint16

func (c *chunk) row(y int) *tileRow { return (*tileRow)(c.tiles[y<<chunkShift:]) }

func packFour(four []uint16) uint64 {
	return uint64(four[0]) | uint64(four[1])<<16 | uint64(four[2])<<32 | uint64(four[3])<<48
}

const lowBitOfEach, highBitOfEach = 0x0001_0001_0001_0001, 0x8000_8000_8000_8000

// differing returns a bit for each cell of a row, which is set if its code is not the one given.
func differing(row *tileRow, tile uint16) (set uint32) {
	const gather = 1<<48 | 1<<33 | 1<<18 | 1<<3 // Multiplying by this moves the low bit of each of the four to bits 48 to 51.
	for x := ChunkSide - 4; x >= 0; x -= 4 {
		gaps := packFour(row[x:x+4]) ^ uint64(tile)*lowBitOfEach
		nonzero := (gaps&^highBitOfEach + (highBitOfEach - lowBitOfEach) | gaps) & highBitOfEach
		set = set<<4 | uint32(nonzero>>15*gather>>48)
	}
	return set
}

// fourMasks turns a bit for each of four tiles into a mask over those tiles when they are packed.
var fourMasks = func() (masks [16]uint64) {
	for set := range masks {
		for place := range 4 {
			masks[set] |= uint64(set>>place&1) * 0xFFFF << (16 * place)
		}
	}
	return masks
}()

// blend copies the tiles whose bits are set from one row into another.
func blend(into, from *tileRow, set uint32) {
	for x := 0; x <= ChunkSide-4; x, set = x+4, set>>4 {
		four := into[x : x+4]
		mixed := packFour(four)
		mixed ^= (mixed ^ packFour(from[x:x+4])) & fourMasks[set&15]
		four[0], four[1], four[2], four[3] = uint16(mixed), uint16(mixed>>16), uint16(mixed>>32), uint16(mixed>>48)
	}
}
