package tile

import (
	"image"
	"math/bits"
)

// These areas work out their bits when asked. Like every area, they never change, so any goroutine may read them.

type computed struct {
	bounds image.Rectangle
	bits   func(start image.Point) uint32
}

func (c *computed) Bounds() image.Rectangle { return c.bounds }

// Bits are clear outside the bounds.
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

// Clipped is an area whose Bits are clear outside its bounds.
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
	return AreaOf(area.Bounds(), func(start image.Point) (passed uint32) {
		for row := area.Bits(start); row != 0; row &= row - 1 {
			if test(start.Add(image.Pt(bits.TrailingZeros32(row), 0))) {
				passed |= row & -row
			}
		}
		return passed
	})
}

// Intersect is the cells that are in two areas. The second is asked only where the first has cells.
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

// Lines is the cells of an area that are a whole number of periods from a cell. A period is 1 or 2 each way.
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

// Evaluate works an area out once and for all. Its bounds are as small as can be, and a full box is a Box.
func Evaluate(area Area) Area {
	box := area.Bounds()
	if _, isBox := area.(Box); isBox || box.Empty() {
		return Box(box.Intersect(box)) // Every empty box is then the same one.
	}
	keys := chunksOver(box)
	m := &Mask{words: make([]uint32, keys.Dx()*keys.Dy()*ChunkSide), corner: keys.Min.Mul(ChunkSide), across: keys.Dx(), height: keys.Dy() * ChunkSide}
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
		var columns, rows uint32
		for y, word := range m.words[i : i+ChunkSide] {
			columns, rows, count = columns|word, rows|min(word, 1)<<y, count+bits.OnesCount32(word)
		}
		if corner := image.Pt(i>>chunkShift%m.across, i>>chunkShift/m.across).Mul(ChunkSide); columns != 0 {
			m.bounds = m.bounds.Union(image.Rect(bits.TrailingZeros32(columns), bits.TrailingZeros32(rows), bits.Len32(columns), bits.Len32(rows)).Add(corner).Add(m.corner))
		}
	}
	if count == m.bounds.Dx()*m.bounds.Dy() {
		return Box(m.bounds)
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
