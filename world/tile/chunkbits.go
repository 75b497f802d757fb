package tile

import (
	"image"
	"math/bits"
	"runtime"

	"tilewright/world/panics"
)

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
