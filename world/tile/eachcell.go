package tile

import (
	"image"
	"iter"
	"math/bits"
)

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
