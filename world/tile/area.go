package tile

import (
	"image"
	"iter"
	"math/bits"
)

// Area is a set of cells. An area never changes, so any goroutine may read it.
type Area interface {
	Bounds() image.Rectangle
	// Bits says which of the 32 cells from start rightward are in the set, lowest bit
	// first. Callers ignore the bits outside Bounds.
	Bits(start image.Point) uint32
}

// Box is the area of every cell in a rectangle.
type Box image.Rectangle

// Bounds implements Area.
func (b Box) Bounds() image.Rectangle { return image.Rectangle(b) }

// Bits implements Area.
func (Box) Bits(image.Point) uint32 { return ^uint32(0) }

// span returns a row in which the bits from index from up to, but not including, to are set.
func span(from, to int) uint32 { return uint32(uint64(1)<<to - uint64(1)<<from) }

// Inside returns a bit for each of the 32 cells from start rightward, which is set if the cell lies in a box.
func Inside(box image.Rectangle, start image.Point) uint32 {
	from, to := max(box.Min.X-start.X, 0), min(box.Max.X-start.X, ChunkSide)
	if from >= to || start.Y < box.Min.Y || start.Y >= box.Max.Y {
		return 0
	}
	return span(from, to)
}

// Has says whether a cell is in an area.
func Has(area Area, cell image.Point) bool { return cell.In(area.Bounds()) && area.Bits(cell)&1 != 0 }

// Each yields an area's cells, a row at a time.
func Each(area Area) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		box := area.Bounds()
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x += ChunkSide {
				for row := area.Bits(image.Pt(x, y)) & span(0, min(box.Max.X-x, ChunkSide)); row != 0; row &= row - 1 {
					if !yield(image.Pt(x+bits.TrailingZeros32(row), y)) {
						return
					}
				}
			}
		}
	}
}

// Mask is an area of any shape, stored as one bit for each cell.
type Mask struct {
	bounds image.Rectangle
	// words hold 32 cells each, lined up with the chunks of the grid that the mask was
	// made from. corner is the cell of the first word's first bit.
	words          []uint32
	corner         image.Point
	across, height int
}

// newMask makes an empty mask over a box of chunk keys, in a grid that stores its cell (0, 0) at origin.
func newMask(keys image.Rectangle, origin image.Point) *Mask {
	words := make([]uint32, keys.Dx()*keys.Dy()*ChunkSide)
	return &Mask{words: words, corner: keys.Min.Mul(ChunkSide).Sub(origin), across: keys.Dx(), height: keys.Dy() * ChunkSide}
}

// Bounds is a box that holds the mask's cells.
func (m *Mask) Bounds() image.Rectangle { return m.bounds }

// word returns the xth word of row y, or 0 outside the mask.
func (m *Mask) word(x, y int) uint32 {
	if uint(x) >= uint(m.across) || uint(y) >= uint(m.height) {
		return 0
	}
	return m.words[m.index(x, y)]
}

// index returns where the xth word of row y is stored. A chunk's words are kept together, since a flood fill spreads up
// and down as much as sideways.
func (m *Mask) index(x, y int) int {
	return (y>>chunkShift*m.across+x)<<chunkShift | y&chunkMask
}

// Bits implements Area.
func (m *Mask) Bits(start image.Point) uint32 {
	at := start.Sub(m.corner)
	x := at.X >> chunkShift
	return uint32((uint64(m.word(x+1, at.Y))<<32 | uint64(m.word(x, at.Y))) >> (at.X & chunkMask))
}

// Has says whether a cell is in the mask.
func (m *Mask) Has(cell image.Point) bool { return m.Bits(cell)&1 != 0 }

// computed is an area that works out its bits each time it is asked.
type computed struct {
	bounds image.Rectangle
	bits   func(start image.Point) uint32
}

// Bounds implements Area.
func (c *computed) Bounds() image.Rectangle { return c.bounds }

// Bits implements Area. The bits outside the bounds are clear.
func (c *computed) Bits(start image.Point) uint32 {
	within := Inside(c.bounds, start)
	if within == 0 {
		return 0
	}
	return c.bits(start) & within
}

// AreaOf is the area whose Bits, within a box, a function gives.
func AreaOf(bounds image.Rectangle, bits func(start image.Point) uint32) Area {
	return &computed{bounds, bits}
}

// Clipped returns the same area, in a form whose Bits are clear outside its Bounds.
func Clipped(area Area) Area {
	switch area.(type) {
	case *computed, *Mask:
		return area
	}
	return AreaOf(area.Bounds(), area.Bits)
}

// Where is the cells of an area that pass a test.
func Where(area Area, test func(cell image.Point) bool) Area {
	area = Clipped(area)
	return AreaOf(area.Bounds(), func(start image.Point) uint32 { return FilterBits(area.Bits(start), start, test) })
}

// Intersect returns the cells that are in both of two areas. It asks b only about the rows where a has cells.
func Intersect(a, b Area) Area {
	bounds := a.Bounds().Intersect(b.Bounds())
	_, firstBox := a.(Box)
	_, secondBox := b.(Box)
	switch {
	case firstBox && secondBox:
		return Box(bounds)
	case firstBox && bounds == b.Bounds():
		return b
	case secondBox && bounds == a.Bounds():
		return a
	}
	return AreaOf(bounds, func(start image.Point) uint32 {
		if row := a.Bits(start); row != 0 {
			return row & b.Bits(start)
		}
		return 0
	})
}

// Union is the cells that are in one area or the other.
func Union(a, b Area) Area {
	a, b = Clipped(a), Clipped(b)
	return AreaOf(a.Bounds().Union(b.Bounds()), func(start image.Point) uint32 { return a.Bits(start) | b.Bits(start) })
}

// Subtract is the cells of one area that are not in another.
func Subtract(a, b Area) Area {
	b = Clipped(b)
	return AreaOf(a.Bounds(), func(start image.Point) uint32 {
		if row := a.Bits(start); row != 0 {
			return row &^ b.Bits(start)
		}
		return 0
	})
}

// Shifted is an area moved by some columns and rows.
func Shifted(area Area, by image.Point) Area {
	if by == (image.Point{}) {
		return area
	}
	switch area := area.(type) {
	case Box:
		return Box(area.Bounds().Add(by))
	case *Mask:
		moved := *area
		moved.bounds, moved.corner = area.bounds.Add(by), area.corner.Add(by)
		return &moved
	}
	return AreaOf(area.Bounds().Add(by), func(start image.Point) uint32 { return area.Bits(start.Sub(by)) })
}

// Lines returns the cells of an area that lie on every other row or column, as on a staggered map. The period is 1 or 2
// in each direction, and through is one of the cells to keep.
func Lines(area Area, period, through image.Point) Area {
	return AreaOf(area.Bounds(), func(start image.Point) uint32 {
		off := start.Sub(through)
		switch {
		case off.Y&(period.Y-1) != 0:
			return 0
		case period.X == 2:
			return area.Bits(start) & (0x55555555 << (off.X & 1))
		}
		return area.Bits(start)
	})
}

// Evaluate works out all of an area's bits now and stores them, so that reading them is fast. The result has the
// smallest possible bounds, and is a Box if it fills them.
func Evaluate(area Area) Area {
	box := area.Bounds()
	if _, isBox := area.(Box); isBox || box.Empty() {
		return Box(box.Intersect(box)) // Intersect turns every empty box into the zero box.
	}
	keys := chunksOver(box)
	m := newMask(keys, image.Point{})
	parallelBands(keys, func(band image.Rectangle) {
		for y := band.Min.Y; y < band.Max.Y; y++ {
			for x := band.Min.X; x < band.Max.X; x++ {
				rows, _ := coverage(area, box, chunkBox(image.Pt(x, y).Mul(ChunkSide)))
				copy(m.words[m.index(x-keys.Min.X, (y-keys.Min.Y)<<chunkShift):], rows[:])
			}
		}
	})
	count := 0
	for i := 0; i < len(m.words); i += ChunkSide {
		used, more := BitBounds(m.words[i : i+ChunkSide])
		corner := image.Pt(i>>chunkShift%m.across, i>>chunkShift/m.across).Mul(ChunkSide).Add(m.corner)
		m.bounds = m.bounds.Union(used.Add(corner))
		count += more
	}
	if count == m.bounds.Dx()*m.bounds.Dy() {
		return Box(m.bounds.Intersect(m.bounds))
	}
	return m
}

// CountOf is how many cells an area has.
func CountOf(area Area) (count int) {
	box := area.Bounds()
	if _, isBox := area.(Box); isBox {
		return box.Dx() * box.Dy()
	}
	for y := box.Min.Y; y < box.Max.Y; y += ChunkSide {
		for x := box.Min.X; x < box.Max.X; x += ChunkSide {
			_, more := coverage(area, box, chunkBox(image.Pt(x, y)))
			count += more
		}
	}
	return count
}
