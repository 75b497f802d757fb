package tilemap

import (
	"image"
	"iter"
	"slices"

	"tilewright/physics/grid"
)

// Blocking is which cells of a map stop grid movers and paths: the walls of its layers, and of
// the maps that line up with it. It is right until the scene next changes; then ask for it again,
// which gives the same one, brought up to date.
type Blocking struct {
	filter  Filter
	stamp   sceneVersion
	size    image.Point
	parts   []blockingPart
	spare   []blockingPart
	chunks  []blockingChunk
	version uint64
	// recent holds the last few changes, oldest first, and is complete for versions after forgotten.
	recent    []int
	forgotten uint64
}

// blockingPart is a grid of walls, and the map's cell that its first cell lies on.
type blockingPart struct {
	walls    *Walls
	offset   image.Point
	versions []uint64
}

type blockingChunk struct {
	bits    *ChunkBits // nil until asked for
	version uint64
}

// Blocking gives the cells that stop what a filter describes.
func (m *Tilemap) Blocking(filter Filter) *Blocking {
	c := m.collision()
	i := slices.IndexFunc(c.blockings, func(b *Blocking) bool { return b.filter.equal(filter) })
	if i < 0 {
		i, c.blockings = len(c.blockings), append(c.blockings, &Blocking{filter: filter})
	}
	b := c.blockings[i]
	if b.stamp != c.stamp {
		b.stamp = c.stamp
		b.refresh(c)
	}
	return b
}

// Size is the map's columns and rows.
func (b *Blocking) Size() image.Point { return b.size }

// Version goes up when a cell that has been asked about starts or stops blocking, and when the size changes.
func (b *Blocking) Version() uint64 { return b.version }

// Blocked is true off the map too.
func (b *Blocking) Blocked(cell image.Point) bool {
	return b.Chunk(image.Pt(cell.X>>chunkShift, cell.Y>>chunkShift))[cell.Y&chunkMask]>>(cell.X&chunkMask)&1 != 0
}

var allBlocked = func() (all ChunkBits) {
	for y := range all {
		all[y] = ^uint32(0)
	}
	return all
}()

// Chunk gives the blocked cells in ChunkBox(key), those off the map included. The bits must not
// be written to. A later change makes new ones, so these can be kept to compare with.
func (b *Blocking) Chunk(key image.Point) *ChunkBits {
	across := chunksIn(b.size)
	if uint(key.X) >= uint(across.X) || uint(key.Y) >= uint(across.Y) {
		return &allBlocked
	}
	c := &b.chunks[key.Y*across.X+key.X]
	if c.bits == nil {
		c.bits = new(b.gather(key))
	}
	return c.bits
}

// ChangedSince yields, once each and in no set order, the keys of the chunks that are not as Chunk
// gave them at a version. After a change of size that is all of them.
func (b *Blocking) ChangedSince(version uint64) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		across, count, listed := chunksIn(b.size).X, len(b.chunks), version >= b.forgotten
		if listed {
			count = len(b.recent)
		}
		for i := range count {
			if listed {
				i = b.recent[i]
			}
			if b.chunks[i].version > version && !yield(image.Pt(i%across, i/across)) {
				return
			}
		}
	}
}

func (b *Blocking) gather(key image.Point) ChunkBits {
	box, blocked := ChunkBox(key), allBlocked
	inside := box.Intersect(image.Rectangle{Max: b.size})
	for y := range inside.Dy() {
		blocked[y] <<= inside.Dx()
	}
	for _, part := range b.parts {
		cells := inside.Sub(part.offset).Intersect(image.Rectangle{Max: part.walls.Size})
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			for x := cells.Min.X; x < cells.Max.X; x = x | chunkMask + 1 {
				row := part.walls.chunk(x, y).walls[y&chunkMask]
				blocked[y+part.offset.Y-box.Min.Y] |= row >> (x & chunkMask) << (x + part.offset.X - box.Min.X)
			}
		}
	}
	return blocked
}

func (b *Blocking) refresh(c *mapCollision) {
	before := b.parts
	b.parts, b.spare = b.spare[:0], before
	origin := c.root.Entity().Position()
	for _, w := range AllWalls(c.root.Scene()) {
		if b.filter.Meets(w.Owner.Layer, w.Owner.IgnoreLayers) && (w.root == c.root || w.root.guide() == c.guide) {
			offset := w.Geometry.CellAt(w.Geometry.Center(image.Point{}).Add(w.Origin).Sub(origin))
			b.parts = append(b.parts, blockingPart{walls: w, offset: offset})
		}
	}
	if b.size != c.size {
		b.resize(c.size)
	}
	for i := range b.parts {
		part := &b.parts[i]
		if was := slices.IndexFunc(before, func(p blockingPart) bool { return p.walls == part.walls && p.offset == part.offset }); was >= 0 {
			part.versions, before[was].walls = before[was].versions, nil
			b.followEdits(part)
			continue
		}
		for _, cells := range part.walls.sources {
			part.versions = append(part.versions, cells.Version())
		}
		b.check(image.Rectangle{Max: part.walls.Size}.Add(part.offset))
	}
	for _, gone := range before {
		if gone.walls != nil {
			b.check(image.Rectangle{Max: gone.walls.Size}.Add(gone.offset))
		}
	}
}

func (b *Blocking) resize(size image.Point) {
	b.version++
	across := chunksIn(size)
	b.size, b.chunks, b.recent, b.forgotten = size, make([]blockingChunk, across.X*across.Y), nil, b.version
	for i := range b.chunks {
		b.chunks[i].version = b.version
	}
}

func (b *Blocking) followEdits(part *blockingPart) {
	for i, cells := range part.walls.sources {
		changed := cells.ChangedSince(part.versions[i], image.Rectangle{Max: part.walls.Size})
		for key := range chunksUnder(changed) {
			if edited := cells.ChangedSince(part.versions[i], ChunkBox(key)); !edited.Empty() {
				b.check(edited.Inset(-part.walls.margin()).Add(part.offset))
			}
		}
		part.versions[i] = cells.Version()
	}
}

func chunksUnder(cells image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		if cells.Empty() {
			return
		}
		keys := grid.Between(cells.Min.Div(chunkMask+1), cells.Max.Sub(image.Pt(1, 1)).Div(chunkMask+1))
		for y := keys.Min.Y; y < keys.Max.Y; y++ {
			for x := keys.Min.X; x < keys.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// check works out again the chunks under some cells that have been asked for.
func (b *Blocking) check(cells image.Rectangle) {
	const mostRecent = 64
	for key := range chunksUnder(cells.Intersect(image.Rectangle{Max: b.size})) {
		i := key.Y*chunksIn(b.size).X + key.X
		if b.chunks[i].bits == nil {
			continue
		}
		now := b.gather(key)
		if now == *b.chunks[i].bits {
			continue
		}
		b.version++
		b.chunks[i] = blockingChunk{new(now), b.version}
		if b.recent = append(slices.DeleteFunc(b.recent, func(n int) bool { return n == i }), i); len(b.recent) > mostRecent {
			b.forgotten, b.recent = b.chunks[b.recent[0]].version, slices.Delete(b.recent, 0, 1)
		}
	}
}
