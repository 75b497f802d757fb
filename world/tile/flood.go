package tile

import (
	"image"
	"math/bits"

	"tilewright/physics/grid"
)

// Flood finds the cells within a box from (0, 0) that are joined to start side by side
// and hold the same tile, however turned.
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

// flood spreads 32 cells at a time, and as far as it can in one chunk before the next.
type flood struct {
	*Mask
	grid        *Grid
	keys, limit image.Rectangle
	tile        uint16
	scanned     []bool   // by chunk: open is worked out
	waiting     []uint32 // by chunk: the rows with pending cells
	open        []uint32 // matching cells not yet reached
	pending     []uint32 // reached cells that have yet to spread
	queue       []image.Point
	// joins is by the parity of the mask's row, then for the row above, the same and the one below.
	joins [2][3]join
	// leftward and rightward are the rows that join the next chunk a row up, level and a row down.
	leftward, rightward [3]uint32
	alongRows           bool // every cell joins those left and right of it
}

// join says which of a row's cells have a neighbour in some row: to the left, in line and to the right.
type join struct{ left, straight, right uint32 }

func (j *join) within(cells uint32) uint32 {
	return (cells&j.left)>>1 | cells&j.straight | (cells&j.right)<<1
}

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

// reach comes into a chunk from outside.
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

// scannedIndex gives the index of a word, once its chunk is scanned.
func (f *flood) scannedIndex(x, y int) int {
	i := f.index(x, y)
	if !f.scanned[i>>chunkShift] {
		f.scanned[i>>chunkShift] = true
		f.scan(x, y>>chunkShift)
	}
	return i
}

func (f *flood) enqueue(x, top int, rows uint32) {
	waiting := &f.waiting[f.index(x, top)>>chunkShift]
	if *waiting == 0 && rows != 0 {
		f.queue = append(f.queue, image.Pt(x, top))
	}
	*waiting |= rows
}

// fillRuns extends each seed upward to the end of its run of open bits, by carrying.
func fillRuns(seeds, open uint32) uint32 { return ((open+seeds)^open)&open | seeds }

// sideways adds to some cells the open ones that they join within their row.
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

// spreadInChunk spreads the pending cells of the chunk whose first row is top, sweeping down and up in turn.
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

// cross carries the cells in some rows of a chunk's side into a column of the chunk beside it.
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
