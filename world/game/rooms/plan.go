package rooms

import (
	"image"
	"slices"
	"unsafe"

	"github.com/zeebo/xxh3"

	"tilewright/physics/grid"
	"tilewright/physics/tiles"
	"tilewright/world/tile"
)

const chunkSide = tile.ChunkSide

// chunkGrid is the grid that rooms lie on.
type chunkGrid struct {
	size image.Point
	// grown is how far the map's cells had moved, by its growing left and up.
	grown image.Point
	// sides are the steps to a cell's neighbours, by whether its column and row are odd. Unused ones are zero.
	sides [2][2][6]image.Point
}

func chunkGridOf(geometry grid.Geometry, size, grown image.Point) chunkGrid {
	f := chunkGrid{size: size, grown: grown}
	for i := range 4 {
		copy(f.sides[i&1][i>>1][:], geometry.Sides(image.Pt(i&1, i>>1)))
	}
	return f
}

// chunks is the box of the chunks' keys.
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

// eachChunkAround calls visit with a chunk and those that touch it.
func (f *chunkGrid) eachChunkAround(index int, visit func(index int)) {
	f.eachChunkUnder(tiles.ChunkBox(f.key(index)).Inset(-1), visit)
}

// chunkFloor is a chunk's floor cells, and those of them that lie next to the outside.
type chunkFloor struct{ floor, exposed tiles.ChunkBits }

// plan is the rooms at one moment, and all that play must remember of them. It never changes, and
// shares with the plan before it all but the chunks that differ, so a rewind only swaps a pointer.
type plan struct {
	chunkGrid
	pages  []*page
	lastID int32
}

const pageChunks = 32

type page [pageChunks]*planChunk

// planChunk is one chunk of a plan.
type planChunk struct {
	*chunkFloor
	// ids holds the room of each part of the chunk's layout.
	ids []int32
}

func (p *plan) at(index int) *planChunk { return p.pages[index/pageChunks][index%pageChunks] }

// blankPlan has no patches yet.
func blankPlan(f chunkGrid, lastID int32) *plan {
	return &plan{f, slices.Repeat([]*page{new(page)}, (f.chunkCount()+pageChunks-1)/pageChunks), lastID}
}

// set changes a plan that is being made from another, and leaves that one as it is.
func (p *plan) set(index int, to *planChunk, from *plan) {
	at := index / pageChunks
	if p.pages[at] == from.pages[at] {
		p.pages[at] = new(*from.pages[at])
	}
	p.pages[at][index%pageChunks] = to
}

// differences calls visit with each chunk that is not as in another plan of the same frame.
func (p *plan) differences(other *plan, visit func(index int)) {
	for i, mine := range p.pages {
		for j := 0; j < pageChunks && mine != other.pages[i]; j++ {
			if mine[j] != other.pages[i][j] {
				visit(i*pageChunks + j)
			}
		}
	}
}

func (p *plan) hash() uint64 {
	hash := uint64(p.lastID)
	for i := range p.chunkCount() {
		planChunk := p.at(i)
		hash = xxh3.HashSeed(unsafe.Slice((*byte)(unsafe.Pointer(planChunk.chunkFloor)), unsafe.Sizeof(chunkFloor{})), hash)
		hash = xxh3.HashSeed(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(planChunk.ids))), 4*len(planChunk.ids)), hash)
	}
	return hash
}
