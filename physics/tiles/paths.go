package tiles

import (
	"image"
	"maps"

	"tilewright/physics/grid"
	"tilewright/physics/path"
)

// Obstacles is a set of cells that block paths although their tiles do not. It is keyed by chunk.
type Obstacles map[image.Point]ChunkBits

// Add blocks a cell.
func (o Obstacles) Add(cell image.Point) {
	bits := o[chunkKey(cell)]
	bits[cell.Y&chunkMask] |= 1 << (cell.X & chunkMask)
	o[chunkKey(cell)] = bits
}

// Merge adds all the cells of another set.
func (o Obstacles) Merge(other Obstacles) {
	for key, bits := range other {
		bits.merge(o[key])
		o[key] = bits
	}
}

// Has says whether a cell is in the set.
func (o Obstacles) Has(cell image.Point) bool {
	return len(o) > 0 && o[chunkKey(cell)][cell.Y&chunkMask]>>(cell.X&chunkMask)&1 != 0
}

// Paths keeps a path.Grid up to date with a Blocking, by copying only the chunks that have changed.
type Paths struct {
	grid *path.Grid
	// blocking, version and obstacles are what the grid was last copied from.
	blocking  *Blocking
	version   uint64
	obstacles Obstacles
}

// Grid is the grid to search for paths round the blocked cells and the obstacles, which may be nil.
func (p *Paths) Grid(geometry grid.Geometry, b *Blocking, obstacles Obstacles) *path.Grid {
	changed := b.ChangedSince(p.version)
	if p.blocking != b || p.grid.Size() != b.Size() || p.grid.Geometry() != geometry {
		p.grid, p.blocking = path.New(geometry, b.Size()), b
		changed = chunksUnder(image.Rectangle{Max: b.Size()})
	}
	copyChunk := func(key image.Point) {
		if key.In(image.Rectangle{Max: chunksIn(b.Size())}) {
			blocked := *b.Chunk(key)
			blocked.merge(obstacles[key])
			p.grid.SetChunk(key, (*path.Chunk)(&blocked))
		}
	}
	for key := range changed {
		copyChunk(key)
	}
	p.version = b.Version()
	if !maps.Equal(obstacles, p.obstacles) {
		for _, set := range [...]Obstacles{obstacles, p.obstacles} {
			for key := range set {
				copyChunk(key)
			}
		}
		p.obstacles = maps.Clone(obstacles)
	}
	return p.grid
}
