package tile

import (
	"image"
	"iter"
	"math/bits"
)

// Area is a set of cells.
type Area interface {
	Bounds() image.Rectangle
	// Bits says which of the 32 cells from start rightward are in the set, lowest bit
	// first. Callers ignore the bits outside Bounds.
	Bits(start image.Point) uint32
}

// Box is the area of every cell in a rectangle.
type Box image.Rectangle

// Bounds is the rectangle.
func (b Box) Bounds() image.Rectangle { return image.Rectangle(b) }

// Bits are all set.
func (Box) Bits(image.Point) uint32 { return ^uint32(0) }

// span sets the bits from up to, but not including, to.
func span(from, to int) uint32 { return uint32(uint64(1)<<to - uint64(1)<<from) }

// Inside is the bits, of the 32 cells from start rightward, that lie in a box.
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

// Mask is an area of any shape.
type Mask struct {
	bounds image.Rectangle
	// words hold 32 cells each, lined up with the chunks of the grid that the mask was
	// made from. corner is the cell of the first word's first bit.
	words          []uint32
	corner         image.Point
	across, height int
}

// Bounds is a box that holds the mask's cells.
func (m *Mask) Bounds() image.Rectangle { return m.bounds }

func (m *Mask) word(x, y int) uint32 {
	if uint(x) >= uint(m.across) || uint(y) >= uint(m.height) {
		return 0
	}
	return m.words[m.index(x, y)]
}

// index keeps a chunk's words together, since a flood spreads up and down as much as sideways.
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
