package tiles

import (
	"image"
	"iter"
	"maps"
	"slices"

	"tilewright/physics/grid"
	"tilewright/physics/path"
)

// Blocking says which cells of a map stop grid movers and paths: those that are a Wall in any
// of several grids. It records which chunks change, so that its users can redo only those.
// The zero Blocking is an empty map.
type Blocking struct {
	// Cliffs is the grid that holds the cliffs between the map's cells, or nil.
	Cliffs *Grid

	size image.Point
	// sources are the grids given to the last Update. spare is the list before that, kept for its memory.
	sources, spare []blockingSource
	chunks         []blockingChunk
	version        uint64
	// recent holds the indexes of the chunks that changed last, oldest first.
	// It includes every change after the version recentSince.
	recent      []int
	recentSince uint64
}

// Overlay is a grid laid over the map of a Blocking.
type Overlay struct {
	Grid *Grid
	// Offset is the cell of the map on which the grid's cell (0, 0) lies.
	Offset image.Point
}

// cells is the box of the map's cells that the grid lies on.
func (o Overlay) cells() image.Rectangle { return image.Rectangle{Max: o.Grid.Size}.Add(o.Offset) }

// blockingSource is an overlay, and the versions of its layers at the last Update.
type blockingSource struct {
	Overlay
	versions []uint64
}

type blockingChunk struct {
	// bits is nil until the chunk is asked for.
	bits *ChunkBits
	// version is the Blocking's version when the chunk last changed.
	version uint64
}

// Size is the number of columns and rows of the map.
func (b *Blocking) Size() image.Point { return b.size }

// Version goes up when a cell that has been asked about starts or stops blocking, and when the size changes.
func (b *Blocking) Version() uint64 { return b.version }

// Blocked says whether a cell blocks. Every cell off the map does.
func (b *Blocking) Blocked(cell image.Point) bool { return b.Chunk(chunkKey(cell)).has(cell) }

// allBlocked has every cell's bit set. It must not be changed.
var allBlocked = ChunkBits(slices.Repeat([]uint32{^uint32(0)}, ChunkSide))

// Chunk gives the blocked cells in ChunkBox(key), including those off the map. The bits must not
// be written to. A later change allocates new bits, so the caller can keep these to compare with.
func (b *Blocking) Chunk(key image.Point) *ChunkBits {
	across := chunksIn(b.size)
	if uint(key.X) >= uint(across.X) || uint(key.Y) >= uint(across.Y) {
		return &allBlocked
	}
	c := &b.chunks[key.Y*across.X+key.X]
	if c.bits == nil {
		c.bits = new(b.mergeWalls(key))
	}
	return c.bits
}

// ChangedSince yields the keys of the chunks whose bits have changed after a version, once each and
// in no set order. After a change of size it yields every chunk.
func (b *Blocking) ChangedSince(version uint64) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		across, count := chunksIn(b.size).X, len(b.chunks)
		onlyRecent := version >= b.recentSince
		if onlyRecent {
			count = len(b.recent)
		}
		for i := range count {
			if onlyRecent {
				i = b.recent[i]
			}
			if b.chunks[i].version > version && !yield(image.Pt(i%across, i/across)) {
				return
			}
		}
	}
}

// mergeWalls works out the blocked cells of one chunk from all the grids.
func (b *Blocking) mergeWalls(key image.Point) ChunkBits {
	box, blocked := ChunkBox(key), allBlocked
	inside := box.Intersect(image.Rectangle{Max: b.size})
	for y := range inside.Dy() {
		blocked[y] <<= inside.Dx()
	}
	for _, source := range b.sources {
		cells := inside.Intersect(source.cells()).Sub(source.Offset)
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			for x := cells.Min.X; x < cells.Max.X; x = x | chunkMask + 1 { // One of the grid's chunks at a time.
				row := source.Grid.chunkAt(x, y).walls[y&chunkMask]
				blocked[y+source.Offset.Y-box.Min.Y] |= row >> (x & chunkMask) << (x + source.Offset.X - box.Min.X)
			}
		}
	}
	return blocked
}

// Update sets the size of the map and the grids that lie on it, and catches up with edits to those grids.
func (b *Blocking) Update(size image.Point, overlays []Overlay) {
	before := b.sources
	b.sources, b.spare = b.spare[:0], before
	for _, overlay := range overlays {
		b.sources = append(b.sources, blockingSource{Overlay: overlay})
	}
	if b.size != size {
		b.resize(size)
	}
	for i := range b.sources {
		source := &b.sources[i]
		if kept := slices.IndexFunc(before, func(old blockingSource) bool { return old.Overlay == source.Overlay }); kept >= 0 {
			source.versions = before[kept].versions
			before[kept].Grid = nil
			b.recheckEdits(source)
			continue
		}
		for _, layer := range source.Grid.Layers {
			source.versions = append(source.versions, layer.Version())
		}
		b.recheck(source.cells())
	}
	for _, removed := range before {
		if removed.Grid != nil {
			b.recheck(removed.cells())
		}
	}
}

func (b *Blocking) resize(size image.Point) {
	across := chunksIn(size)
	b.version++
	b.size, b.chunks = size, make([]blockingChunk, across.X*across.Y)
	b.recent, b.recentSince = nil, b.version
	for i := range b.chunks {
		b.chunks[i].version = b.version
	}
}

// recheckEdits rechecks the cells near those that were edited on a grid's layers.
func (b *Blocking) recheckEdits(source *blockingSource) {
	for i, layer := range source.Grid.Layers {
		changed := layer.ChangedSince(source.versions[i], image.Rectangle{Max: source.Grid.Size})
		for key := range chunksUnder(changed) {
			if edited := layer.ChangedSince(source.versions[i], ChunkBox(key)); !edited.Empty() {
				b.recheck(edited.Inset(-source.Grid.editReach()).Add(source.Offset))
			}
		}
		source.versions[i] = layer.Version()
	}
}

// recheck works out again the chunks under a box of cells, and records those that differ.
// It skips the chunks that nobody has asked for.
func (b *Blocking) recheck(cells image.Rectangle) {
	const maxRecent = 64
	for key := range chunksUnder(cells.Intersect(image.Rectangle{Max: b.size})) {
		i := key.Y*chunksIn(b.size).X + key.X
		if b.chunks[i].bits == nil {
			continue
		}
		now := b.mergeWalls(key)
		if now == *b.chunks[i].bits {
			continue
		}
		b.version++
		b.chunks[i] = blockingChunk{new(now), b.version}
		b.recent = append(slices.DeleteFunc(b.recent, func(n int) bool { return n == i }), i)
		if len(b.recent) > maxRecent {
			b.recentSince = b.chunks[b.recent[0]].version
			b.recent = slices.Delete(b.recent, 0, 1)
		}
	}
}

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
	// The rest is what the grid was last copied from.
	blocking      *Blocking
	version       uint64
	obstacles     Obstacles
	cliffs        *Grid
	cliffsVersion uint64
}

// Grid is the grid to search for paths round the blocked cells and the obstacles, which may be nil.
func (p *Paths) Grid(geometry grid.Geometry, b *Blocking, obstacles Obstacles) *path.Grid {
	changed := b.ChangedSince(p.version)
	fresh := p.blocking != b || p.cliffs != b.Cliffs || p.grid.Size() != b.Size() || p.grid.Geometry() != geometry
	if fresh {
		p.grid, p.blocking, p.cliffs = path.New(geometry, b.Size()), b, b.Cliffs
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
	if b.Cliffs != nil {
		p.copyCliffs(b.Cliffs, fresh)
	}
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
