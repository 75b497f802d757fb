package rooms

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/zeebo/xxh3"

	"tilewright/physics/grid"
	"tilewright/physics/tiles"
	"tilewright/world/tile"
)

const chunkSide = tile.ChunkSide

// chunkGrid describes the map that rooms lie on, and numbers its chunks row by row.
type chunkGrid struct {
	size image.Point
	// grown is how far the map's cells had been shifted by the map growing left and up.
	grown image.Point
	// sides are the steps to a cell's neighbours, indexed by whether its column and its row are odd. Unused steps are
	// zero.
	sides [2][2][6]image.Point
}

func chunkGridOf(geometry grid.Geometry, size, grown image.Point) chunkGrid {
	f := chunkGrid{size: size, grown: grown}
	for i := range 4 {
		copy(f.sides[i&1][i>>1][:], geometry.Sides(image.Pt(i&1, i>>1)))
	}
	return f
}

// chunks is the box of chunks, counted in columns and rows of chunks.
func (f *chunkGrid) chunks() image.Rectangle {
	return image.Rectangle{Max: f.size.Add(image.Pt(chunkSide-1, chunkSide-1)).Div(chunkSide)}
}

func (f *chunkGrid) chunkCount() int           { return f.chunks().Dx() * f.chunks().Dy() }
func (f *chunkGrid) index(key image.Point) int { return key.Y*f.chunks().Dx() + key.X }
func (f *chunkGrid) key(index int) image.Point {
	return image.Pt(index%f.chunks().Dx(), index/f.chunks().Dx())
}

// eachChunkUnder calls visit with the index of each chunk under a box of cells.
func (f *chunkGrid) eachChunkUnder(cells image.Rectangle, visit func(index int)) {
	cells = cells.Intersect(image.Rectangle{Max: f.size})
	for y := cells.Min.Y / chunkSide; y*chunkSide < cells.Max.Y; y++ {
		for x := cells.Min.X / chunkSide; x*chunkSide < cells.Max.X; x++ {
			visit(f.index(image.Pt(x, y)))
		}
	}
}

// eachChunkAround calls visit with the index of a chunk and of each chunk that touches it.
func (f *chunkGrid) eachChunkAround(index int, visit func(index int)) {
	f.eachChunkUnder(tiles.ChunkBox(f.key(index)).Inset(-1), visit)
}

// chunkFloor marks the floor cells of a chunk. exposed marks those that lie next to the outside.
type chunkFloor struct{ floor, exposed tiles.ChunkBits }

// plan is the rooms of a map at one moment, and is all that a game must remember of them. A plan never changes. It
// shares its unchanged chunks with the plan before it, so a rewind only swaps a pointer.
type plan struct {
	chunkGrid
	pages  []*page
	lastID int32
	// cachedHash is 0 until hash is first called.
	cachedHash uint64
}

const pageChunks = 32

// page is a run of a plan's chunks. Plans share whole pages, so that copying a plan is cheap.
type page [pageChunks]*planChunk

// planChunk is one chunk of a plan.
type planChunk struct {
	*chunkFloor
	// ids holds the room id of each part of the chunk's layout.
	ids []int32
}

func (p *plan) at(index int) *planChunk { return p.pages[index/pageChunks][index%pageChunks] }

// blankPlan makes a plan whose chunks are all nil.
func blankPlan(f chunkGrid, lastID int32) *plan {
	return &plan{chunkGrid: f, pages: slices.Repeat([]*page{new(page)}, (f.chunkCount()+pageChunks-1)/pageChunks), lastID: lastID}
}

// clone makes a copy to build the next plan in, which shares all its pages with this one.
func (p *plan) clone() *plan {
	return &plan{chunkGrid: p.chunkGrid, pages: slices.Clone(p.pages), lastID: p.lastID}
}

// set replaces a chunk in a plan that is being built as a copy of from. It first copies the page if the two still share
// it.
func (p *plan) set(index int, to *planChunk, from *plan) {
	at := index / pageChunks
	if p.pages[at] == from.pages[at] {
		p.pages[at] = new(*from.pages[at])
	}
	p.pages[at][index%pageChunks] = to
}

// differences calls visit with the index of each chunk that differs from another plan of the same chunkGrid.
func (p *plan) differences(other *plan, visit func(index int)) {
	for i, mine := range p.pages {
		for j := 0; j < pageChunks && mine != other.pages[i]; j++ {
			if mine[j] != other.pages[i][j] {
				visit(i*pageChunks + j)
			}
		}
	}
}

// hash is a hash of every chunk's floor and room ids.
func (p *plan) hash() uint64 {
	if p.cachedHash != 0 {
		return p.cachedHash
	}
	hash := uint64(p.lastID)
	var data []byte
	for i := range p.chunkCount() {
		chunk := p.at(i)
		data = appendWords(appendWords(data[:0], chunk.floor[:]), chunk.exposed[:])
		hash = xxh3.HashSeed(data, hash)
		data = appendWords(data[:0], chunk.ids)
		hash = xxh3.HashSeed(data, hash)
	}
	p.cachedHash = hash
	return hash
}

func appendWords[T int32 | uint32](data []byte, words []T) []byte {
	for _, word := range words {
		data = binary.LittleEndian.AppendUint32(data, uint32(word))
	}
	return data
}
