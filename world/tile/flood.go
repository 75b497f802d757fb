package tile

import (
	"image"
	"math/bits"

	"tilewright/physics/grid"
)

// Flood returns the area that a flood fill from start would cover: the cells that hold the same tile, however turned,
// and are connected to start by their sides. It stays within the box from (0, 0) to size.
func (g *Grid) Flood(start, size image.Point, shape grid.Geometry) *Mask {
	limit := image.Rectangle{Max: size}
	if !start.In(limit) {
		return new(Mask)
	}
	keys := chunksOver(limit.Add(g.frame.Min))
	f := flood{Mask: newMask(keys, g.frame.Min), grid: g, keys: keys, limit: limit, tile: uint16(g.At(start))}
	f.scanned = make([]bool, keys.Dx()*keys.Dy())
	f.open = make([]uint32, len(f.words))
	f.pending = make([]uint32, len(f.words))
	f.waiting = make([]uint32, len(f.scanned))
	f.findJoins(shape)
	at := start.Sub(f.corner)
	f.reach(at.X>>chunkShift, at.Y, 1<<(at.X&chunkMask))
	for wave := []image.Point(nil); len(f.queue) > 0; {
		wave, f.queue = f.queue, wave[:0]
		for _, key := range wave {
			f.spreadInChunk(key.X, key.Y)
		}
	}
	return f.Mask
}

// flood is the state of a flood fill. It works on words of 32 cells, and spreads as far as it can within one chunk
// before it goes on to the next. In its methods, x counts words, and y and top count rows of the mask.
type flood struct {
	*Mask
	grid        *Grid
	keys, limit image.Rectangle
	tile        uint16
	// scanned says, for each chunk, whether its words in open have been worked out.
	scanned []bool
	// waiting has, for each chunk, a bit for each row that has pending cells.
	waiting []uint32
	// open has the cells that hold the tile and have not been reached yet.
	open []uint32
	// pending has the cells that have been reached, but not yet spread from.
	pending []uint32
	// queue lists the chunks that have pending cells.
	queue []image.Point
	// joins says which cells are neighbors. It is indexed by whether a row is odd, and then by the row above, the same
	// row and the row below.
	joins [2][3]join
	// leftward and rightward have a bit for each row whose end cell has a neighbor in the next chunk: one row up, in the
	// same row, and one row down.
	leftward, rightward [3]uint32
	// alongRows is true if every cell is a neighbor of the cells to its left and right.
	alongRows bool
}

// join has a bit for each cell of a row that has a neighbor in another row: one column left, in the same column, or one
// column right.
type join struct{ left, straight, right uint32 }

// within returns the neighbors of some cells, leaving out those in other words.
func (j *join) within(cells uint32) uint32 {
	return (cells&j.left)>>1 | cells&j.straight | (cells&j.right)<<1
}

// findJoins works out from the grid's shape which cells are neighbors.
func (f *flood) findJoins(shape grid.Geometry) {
	for y := range 2 {
		for x := range 2 {
			for _, side := range shape.Sides(f.corner.Add(image.Pt(x, y))) {
				j := &f.joins[y][side.Y+1]
				*[]*uint32{&j.left, &j.straight, &j.right}[side.X+1] |= 0x55555555 << x
			}
		}
		for i, j := range f.joins[y] {
			f.leftward[i] |= j.left & 1 * 0x55555555 << y
			f.rightward[i] |= j.right >> chunkMask * 0x55555555 << y
		}
	}
	f.alongRows = f.joins[0][1].right&f.joins[1][1].right == ^uint32(0)
}

// scan finds the cells that hold the tile, in the chunk at column x and row y of chunks.
func (f *flood) scan(x, y int) {
	c := f.grid.chunkAt(f.keys.Min.Add(image.Pt(x, y)))
	corner := f.corner.Add(image.Pt(x, y).Mul(ChunkSide))
	inside := f.limit.Sub(corner).Intersect(image.Rect(0, 0, ChunkSide, ChunkSide))
	f.bounds = f.bounds.Union(inside.Add(corner))
	open := f.open[f.index(x, y<<chunkShift):]
	for row := inside.Min.Y; row < inside.Max.Y; row++ {
		var same uint32
		if c != nil {
			same = ^differing(c.row(row), f.tile)
		} else if f.tile == 0 {
			same = ^same
		}
		open[row] = same & span(inside.Min.X, inside.Max.X)
	}
}

// reach makes some cells of a word pending, if they are open. It is for cells reached from another chunk.
func (f *flood) reach(x, y int, cells uint32) {
	if cells == 0 || uint(x) >= uint(f.across) || uint(y) >= uint(f.height) {
		return
	}
	i := f.scannedIndex(x, y)
	if cells &= f.open[i]; cells != 0 {
		f.open[i] &^= cells
		f.pending[i] |= cells
		f.enqueue(x, y&^chunkMask, 1<<(y&chunkMask))
	}
}

// scannedIndex returns the index of a word, after scanning its chunk if that has not been done.
func (f *flood) scannedIndex(x, y int) int {
	i := f.index(x, y)
	if !f.scanned[i>>chunkShift] {
		f.scanned[i>>chunkShift] = true
		f.scan(x, y>>chunkShift)
	}
	return i
}

// enqueue notes that some rows of a chunk have pending cells, and queues the chunk if it is not queued already.
func (f *flood) enqueue(x, top int, rows uint32) {
	waiting := &f.waiting[f.index(x, top)>>chunkShift]
	if *waiting == 0 && rows != 0 {
		f.queue = append(f.queue, image.Pt(x, top))
	}
	*waiting |= rows
}

// fillRuns extends each seed bit toward the high end of its run of open bits. The carry of an addition does this in one
// step.
func fillRuns(seeds, open uint32) uint32 { return ((open+seeds)^open)&open | seeds }

// sideways returns some cells together with the open cells that are connected to them within their row.
func (f *flood) sideways(cells, open uint32, beside *join) uint32 {
	if f.alongRows {
		open |= cells
		return fillRuns(cells, open) | bits.Reverse32(fillRuns(bits.Reverse32(cells), bits.Reverse32(open)))
	}
	for more := cells; more != 0; cells |= more {
		more = beside.within(cells) & open &^ cells
	}
	return cells
}

// spreadInChunk spreads the pending cells of the chunk whose first row is top, sweeping down and up in turn until none
// is left. It then passes the cells on the chunk's edges to the chunks round it.
func (f *flood) spreadInChunk(x, top int) {
	first := f.index(x, top)
	open, pending, words := (*ChunkBits)(f.open[first:]), (*ChunkBits)(f.pending[first:]), (*ChunkBits)(f.words[first:])
	waiting, touched := f.waiting[first>>chunkShift], uint32(0)
	f.waiting[first>>chunkShift] = 0
	var found ChunkBits
	for way := 1; waiting != 0; way = -way {
		y := bits.TrailingZeros32(waiting)
		if way < 0 {
			y = bits.Len32(waiting) - 1
		}
		for cells := uint32(0); uint(y) < ChunkSide; y += way {
			cells = cells&open[y] | pending[y]
			if cells == 0 {
				break
			}
			joins, rest := &f.joins[y&1], open[y]&^cells
			if (cells<<1|cells>>1)&rest != 0 {
				cells = f.sideways(cells, rest, &joins[1])
			}
			open[y], pending[y], found[y] = rest&^cells, 0, found[y]|cells
			waiting, touched = waiting&^(1<<y), touched|1<<y
			if back := y - way; uint(back) < ChunkSide {
				more := joins[1-way].within(cells) & open[back]
				open[back] &^= more
				pending[back] |= more
				waiting |= (more | -more) >> chunkMask << back // This sets the row's bit, with no branch, if more is not 0.
			}
			cells = joins[1+way].within(cells)
		}
	}
	var left, right uint32
	for ; touched != 0; touched &= touched - 1 {
		y := bits.TrailingZeros32(touched) & chunkMask
		words[y] |= found[y]
		left, right = left|found[y]&1<<y, right|found[y]>>chunkMask<<y
	}
	f.reach(x, top-1, f.joins[0][0].within(found[0]))
	f.reach(x, top+ChunkSide, f.joins[1][2].within(found[chunkMask]))
	f.cross(x-1, top, left, &f.leftward, chunkMask)
	f.cross(x+1, top, right, &f.rightward, 0)
}

// cross spreads from some rows on a chunk's left or right edge into the nearest column of the chunk beside it.
func (f *flood) cross(x, top int, rows uint32, joined *[3]uint32, column int) {
	if rows == 0 || uint(x) >= uint(f.across) {
		return
	}
	up, down, cell := rows&joined[0], rows&joined[2], uint32(1)<<column
	f.reach(x, top-1, up&1*cell)
	f.reach(x, top+ChunkSide, down>>chunkMask*cell)
	first := f.scannedIndex(x, top)
	open, pending := (*ChunkBits)(f.open[first:]), (*ChunkBits)(f.pending[first:])
	var reached uint32
	for rows = up>>1 | rows&joined[1] | down<<1; rows != 0; rows &= rows - 1 {
		y := bits.TrailingZeros32(rows) & chunkMask
		more := open[y] & cell
		open[y], pending[y], reached = open[y]^more, pending[y]|more, reached|more>>(column&chunkMask)<<y
	}
	f.enqueue(x, top, reached)
}
