package rooms

import (
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/physics/tiles"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// wallReader works out which cells of a map are floor and which are outside. It reads again only the chunks that
// change.
type wallReader struct {
	readerSettings
	wallTiles tile.List
	// layers is empty unless Wall Tiles or Empty Is Outside makes the tiles themselves matter. spare is kept for its
	// memory.
	layers, spare   []layer
	blockingVersion uint64
	colliders       colliders

	// floors and holes are indexed by chunk. A hole is a cell that counts as the outside.
	floors, holes []tiles.ChunkBits
	// stale holds the chunks that have yet to be read. maybeChanged holds those whose floor may differ from the last
	// plan's.
	stale, maybeChanged chunkSet
}

// readerSettings holds the inputs that affect every chunk. If one of them changes, all chunks are read again.
type readerSettings struct {
	chunkGrid
	geometry       grid.Geometry
	blocking       *tiles.Blocking
	emptyIsOutside bool
}

// layer is a layer of the map, and its version when it was last read.
type layer struct {
	cells *tile.Grid
	// offset is the cell of the map on which the layer's cell (0, 0) lies.
	offset  image.Point
	version uint64
}

// chunkSet is a set of chunk indexes that remembers the order in which they were added.
type chunkSet struct {
	list []int
	has  []bool
}

func (s *chunkSet) add(chunk int) {
	if !s.has[chunk] {
		s.has[chunk] = true
		s.list = append(s.list, chunk)
	}
}

// drain empties the set and returns its chunks. The list is valid until the next add.
func (s *chunkSet) drain() []int {
	list := s.list
	for _, chunk := range list {
		s.has[chunk] = false
	}
	s.list = list[:0]
	return list
}

// update reads the chunks in which tiles, colliders or settings have changed.
func (s *wallReader) update(w *WallRooms, m *tilemap.Tilemap) {
	var blocking *tiles.Blocking
	solid := m.Blocking(tilemap.Filter{})
	if w.SolidTiles {
		blocking = solid
	}
	now := readerSettings{s.chunkGrid, m.Geometry(), blocking, w.EmptyIsOutside}
	if now.geometry != s.geometry || solid.Size() != s.size || w.grown() != s.grown {
		now.chunkGrid = chunkGridOf(now.geometry, solid.Size(), w.grown())
	}
	if now != s.readerSettings || !slices.Equal(w.WallTiles, s.wallTiles) {
		count := now.chunkCount()
		*s = wallReader{readerSettings: now, wallTiles: w.WallTiles, floors: make([]tiles.ChunkBits, count), holes: make([]tiles.ChunkBits, count)}
		s.stale.has, s.maybeChanged.has = make([]bool, count), make([]bool, count)
		s.eachChunkUnder(image.Rectangle{Max: s.size}, s.stale.add)
	}
	if blocking != nil && blocking.Version() != s.blockingVersion {
		for key := range blocking.ChangedSince(s.blockingVersion) {
			s.stale.add(s.index(key))
		}
		s.blockingVersion = blocking.Version()
	}
	if s.emptyIsOutside || len(s.wallTiles) > 0 {
		s.updateLayers(m)
	}
	s.colliders.update(s, w, m)
	for _, chunk := range s.stale.drain() {
		s.read(chunk)
	}
}

// updateLayers marks as stale the chunks in which a layer's tiles have changed.
func (s *wallReader) updateLayers(m *tilemap.Tilemap) {
	before := s.layers
	s.layers, s.spare = s.spare[:0], before
	for _, l := range m.Layers() {
		if l.Entity().Active() && l.LayerType != tilemap.FogOfWar {
			s.layers = append(s.layers, layer{l.Cells(), m.CellAt(l.CellCenter(image.Point{})), l.Cells().Version()})
		}
	}
	if !slices.EqualFunc(s.layers, before, func(a, b layer) bool { return a.cells == b.cells && a.offset == b.offset }) {
		s.eachChunkUnder(image.Rectangle{Max: s.size}, s.stale.add)
		return
	}
	for _, l := range before {
		s.eachChunkUnder(l.cells.ChangedSince(l.version, image.Rectangle{Max: s.size}.Sub(l.offset)).Add(l.offset), func(chunk int) {
			if !l.cells.ChangedSince(l.version, tiles.ChunkBox(s.key(chunk)).Sub(l.offset)).Empty() {
				s.stale.add(chunk)
			}
		})
	}
}

// read works out one chunk's floor and holes. Cells off the map are holes.
func (s *wallReader) read(chunk int) {
	key := s.key(chunk)
	box := tiles.ChunkBox(key).Intersect(image.Rectangle{Max: s.size})
	walls := s.colliders.coveredCells(chunk)
	var floor, holes tiles.ChunkBits
	for y := range chunkSide {
		holes[y] = ^uint32(0)
		if y >= box.Dy() {
			continue
		}
		tiled, listed := s.readRow(box.Min.Add(image.Pt(0, y)))
		walls[y] |= listed
		if s.blocking != nil {
			walls[y] |= s.blocking.Chunk(key)[y]
		}
		if !s.emptyIsOutside {
			tiled = ^uint32(0)
		}
		onMap := ^(^uint32(0) << box.Dx())
		floor[y], holes[y] = onMap&tiled&^walls[y], ^(onMap & (tiled | walls[y]))
	}
	s.maybeChanged.add(chunk)
	if holes != s.holes[chunk] {
		s.eachChunkAround(chunk, s.maybeChanged.add)
	}
	s.floors[chunk], s.holes[chunk] = floor, holes
}

// readRow marks the cells that have a tile on any layer, and those that have a Wall Tile.
func (s *wallReader) readRow(start image.Point) (tiled, listed uint32) {
	var cells [chunkSide]tile.Cell
	for _, l := range s.layers {
		l.cells.Read(grid.Row{Start: start.Sub(l.offset), Step: image.Pt(1, 0), Count: chunkSide}, cells[:])
		for x, cell := range &cells {
			if cell == tile.Empty {
				continue
			}
			tiled |= 1 << x
			if s.wallTiles.Has(cell.Tile()) {
				listed |= 1 << x
			}
		}
	}
	return tiled, listed
}

// floorOf gives a chunk's floor cells, and marks those that share a side with a hole.
func (s *wallReader) floorOf(chunk int) *chunkFloor {
	key, g := s.key(chunk), &chunkFloor{floor: s.floors[chunk]}
	holesIn := func(across, y int) uint64 {
		if near := key.Add(image.Pt(across, (y+chunkSide)/chunkSide-1)); near.In(s.chunks()) {
			return uint64(s.holes[s.index(near)][y&(chunkSide-1)])
		}
		return 1<<chunkSide - 1
	}
	var rows [chunkSide + 2]uint64 // The holes of the chunk, with a border of one cell.
	for y := range rows {
		rows[y] = holesIn(-1, y-1)>>(chunkSide-1) | holesIn(0, y-1)<<1 | holesIn(1, y-1)<<(chunkSide+1)
	}
	for y := range chunkSide {
		for odd, columns := range [...]uint32{0x55555555, 0xAAAAAAAA} {
			for _, step := range &s.sides[odd][y&1] {
				g.exposed[y] |= uint32(rows[y+1+step.Y]>>(1+step.X)) & columns & g.floor[y]
			}
		}
	}
	return g
}
