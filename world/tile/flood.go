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
	f := flood{
		Mask: &Mask{
			words:  make([]uint32, keys.Dx()*keys.Dy()*ChunkSide),
			corner: keys.Min.Mul(ChunkSide).Sub(g.frame.Min), across: keys.Dx(), height: keys.Dy() * ChunkSide,
		},
		grid: g, keys: keys, limit: limit, tile: uint16(g.At(start)), scanned: make([]bool, keys.Dx()*keys.Dy()),
	}
	f.open = make([]uint32, len(f.words))
	f.pending = make([]uint32, len(f.words))
	f.learn(shape)
	at := start.Sub(f.corner)
	f.reach(at.X>>chunkShift, at.Y, 1<<(at.X&chunkMask))
	f.run()
	return f.Mask
}

// flood spreads 32 cells at a time.
type flood struct {
	*Mask
	grid        *Grid
	keys, limit image.Rectangle
	tile        uint16
	scanned     []bool   // by chunk: open is worked out
	open        []uint32 // matching cells not yet reached
	pending     []uint32 // reached cells that have yet to spread
	queue       []wordAt
	moves       [2][]move // by the parity of the mask's row
	alongRows   bool      // every cell joins those left and right of it
}

type wordAt struct{ x, y int32 }

// move carries the cells under a pattern of bits to their neighbours at an offset.
type move struct {
	offset image.Point
	from   uint32
}

func (f *flood) learn(shape grid.Geometry) {
	for y := range 2 {
		from := map[image.Point]uint32{}
		for x := range 2 {
			for _, side := range shape.Sides(f.corner.Add(image.Pt(x, y))) {
				from[side] |= 0x55555555 << x
			}
		}
		f.alongRows = from[image.Pt(1, 0)] == ^uint32(0)
		for offset, pattern := range from { // The order does not affect the cells found.
			f.moves[y] = append(f.moves[y], move{offset, pattern})
		}
	}
}

func (f *flood) scan(x, y int) {
	var c *chunk
	if key := f.keys.Min.Add(image.Pt(x, y)); key.In(f.grid.table) {
		c = f.grid.slot(key).chunk
	}
	corner := f.corner.Add(image.Pt(x, y).Mul(ChunkSide))
	inside := f.limit.Sub(corner).Intersect(image.Rect(0, 0, ChunkSide, ChunkSide))
	f.bounds = f.bounds.Union(inside.Add(corner))
	open := f.open[f.index(x, y<<chunkShift):]
	for row := inside.Min.Y; row < inside.Max.Y; row++ {
		var same uint32
		if c != nil {
			for i, tile := range c.tiles[row<<chunkShift:][:ChunkSide] {
				same |= (uint32(tile^f.tile) - 1) >> 31 << (i & chunkMask)
			}
		} else if f.tile == 0 {
			same = ^same
		}
		open[row] = same & span(inside.Min.X, inside.Max.X)
	}
}

func (f *flood) reach(x, y int, cells uint32) {
	if cells == 0 || uint(x) >= uint(f.across) || uint(y) >= uint(f.height) {
		return
	}
	i := f.index(x, y)
	if !f.scanned[i>>chunkShift] {
		f.scanned[i>>chunkShift] = true
		f.scan(x, y>>chunkShift)
	}
	open := f.open[i]
	if cells &= open; cells == 0 {
		return
	}
	if f.alongRows {
		cells = fillRuns(cells, open) | bits.Reverse32(fillRuns(bits.Reverse32(cells), bits.Reverse32(open)))
	}
	if f.pending[i] == 0 {
		f.queue = append(f.queue, wordAt{int32(x), int32(y)})
	}
	f.open[i] &^= cells
	f.words[i] |= cells
	f.pending[i] |= cells
}

// fillRuns extends each seed upward to the end of its run of open bits, by carrying.
func fillRuns(seeds, open uint32) uint32 { return ((open+seeds)^open)&open | seeds }

func (f *flood) run() {
	var wave []wordAt
	for len(f.queue) > 0 {
		wave, f.queue = f.queue, wave[:0]
		for _, at := range wave {
			x, y := int(at.x), int(at.y)
			cells := f.pending[f.index(x, y)]
			f.pending[f.index(x, y)] = 0
			for _, m := range f.moves[y&1] {
				moved := uint64(cells&m.from) << ((16 + m.offset.X) & 31)
				if !f.alongRows || m.offset.Y != 0 {
					f.reach(x, y+m.offset.Y, uint32(moved>>16))
				}
				if over := uint32(moved>>48) | uint32(moved)<<16; over != 0 {
					f.reach(x+m.offset.X, y+m.offset.Y, over)
				}
			}
		}
	}
}
