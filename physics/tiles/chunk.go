package tiles

import (
	"image"
	"iter"

	"tilewright/physics/grid"
)

const (
	chunkShift = 5
	// ChunkSide is the width and height of a chunk, in cells.
	ChunkSide = 1 << chunkShift
	chunkMask = ChunkSide - 1
)

// ChunkBits holds one bit for each cell of a chunk. The cell at column x and row y is bit x of element y.
type ChunkBits [ChunkSide]uint32

// has reads the bit of a cell, which is given by its column and row on the whole map.
func (b *ChunkBits) has(cell image.Point) bool {
	return b[cell.Y&chunkMask]>>(cell.X&chunkMask)&1 != 0
}

// merge sets every bit that is set in other.
func (b *ChunkBits) merge(other ChunkBits) {
	for y, row := range other {
		b[y] |= row
	}
}

// chunkKey is the column and row, counted in chunks, of the chunk that holds a cell.
func chunkKey(cell image.Point) image.Point { return image.Pt(cell.X>>chunkShift, cell.Y>>chunkShift) }

// ChunkBox is the box of cells in the chunk at a key. A key is a column and row counted in chunks.
func ChunkBox(key image.Point) image.Rectangle {
	return image.Rectangle{Min: key.Mul(ChunkSide), Max: key.Add(image.Pt(1, 1)).Mul(ChunkSide)}
}

// chunksIn is how many columns and rows of chunks it takes to cover a map of a size.
func chunksIn(size image.Point) image.Point {
	return chunkKey(size.Add(image.Pt(chunkMask, chunkMask)))
}

// chunksUnder yields the keys of the chunks that a box of cells overlaps.
func chunksUnder(cells image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		if cells.Empty() {
			return
		}
		keys := grid.Between(chunkKey(cells.Min), chunkKey(cells.Max.Sub(image.Pt(1, 1))))
		for y := keys.Min.Y; y < keys.Max.Y; y++ {
			for x := keys.Min.X; x < keys.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
