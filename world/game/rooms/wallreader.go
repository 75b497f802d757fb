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
	wallTiles, doorTiles tile.List
	// layers is empty unless Wall Tiles, Door Tiles or Empty Is Outside makes the tiles themselves matter. spare is kept for its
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
func (r *wallReader) update(w *WallRooms, m *tilemap.Tilemap) {
	var blocking *tiles.Blocking
	solid := m.Blocking(tilemap.Filter{})
	if w.SolidTiles {
		blocking = solid
	}
	now := readerSettings{r.chunkGrid, m.Geometry(), blocking, w.EmptyIsOutside}
	if now.geometry != r.geometry || solid.Size() != r.size || w.grown() != r.grown {
		now.chunkGrid = chunkGridOf(now.geometry, solid.Size(), w.grown())
	}
	if now != r.readerSettings || !slices.Equal(w.WallTiles, r.wallTiles) || !slices.Equal(w.DoorTiles, r.doorTiles) {
		count := now.chunkCount()
		*r = wallReader{readerSettings: now, wallTiles: w.WallTiles, doorTiles: w.DoorTiles, floors: make([]tiles.ChunkBits, count), holes: make([]tiles.ChunkBits, count)}
		r.stale.has, r.maybeChanged.has = make([]bool, count), make([]bool, count)
		r.eachChunkUnder(image.Rectangle{Max: r.size}, r.stale.add)
	}
	if blocking != nil && blocking.Version() != r.blockingVersion {
		for key := range blocking.ChangedSince(r.blockingVersion) {
			r.stale.add(r.index(key))
		}
		r.blockingVersion = blocking.Version()
	}
	if r.emptyIsOutside || len(r.wallTiles)+len(r.doorTiles) > 0 {
		r.updateLayers(m)
	}
	r.colliders.update(r, w, m)
	for _, chunk := range r.stale.drain() {
		r.read(chunk)
	}
}

// updateLayers marks as stale the chunks in which a layer's tiles have changed.
func (r *wallReader) updateLayers(m *tilemap.Tilemap) {
	before := r.layers
	r.layers, r.spare = r.spare[:0], before
	for _, l := range m.Layers() {
		if l.Entity().Active() && l.LayerType != tilemap.FogOfWar {
			r.layers = append(r.layers, layer{l.Cells(), m.CellAt(l.CellCenter(image.Point{})), l.Cells().Version()})
		}
	}
	if !slices.EqualFunc(r.layers, before, func(a, b layer) bool { return a.cells == b.cells && a.offset == b.offset }) {
		r.eachChunkUnder(image.Rectangle{Max: r.size}, r.stale.add)
		return
	}
	for _, l := range before {
		r.eachChunkUnder(l.cells.ChangedSince(l.version, image.Rectangle{Max: r.size}.Sub(l.offset)).Add(l.offset), func(chunk int) {
			if !l.cells.ChangedSince(l.version, tiles.ChunkBox(r.key(chunk)).Sub(l.offset)).Empty() {
				r.stale.add(chunk)
			}
		})
	}
}

// read works out one chunk's floor and holes. Cells off the map are holes.
func (r *wallReader) read(chunk int) {
	key := r.key(chunk)
	box := tiles.ChunkBox(key).Intersect(image.Rectangle{Max: r.size})
	walls := r.colliders.coveredCells(chunk)
	var floor, holes tiles.ChunkBits
	for y := range chunkSide {
		holes[y] = ^uint32(0)
		if y >= box.Dy() {
			continue
		}
		tiled, listed := r.readRow(box.Min.Add(image.Pt(0, y)))
		walls[y] |= listed
		if r.blocking != nil {
			walls[y] |= r.blocking.Chunk(key)[y]
		}
		if !r.emptyIsOutside {
			tiled = ^uint32(0)
		}
		onMap := ^(^uint32(0) << box.Dx())
		floor[y], holes[y] = onMap&tiled&^walls[y], ^(onMap & (tiled | walls[y]))
	}
	r.maybeChanged.add(chunk)
	if holes != r.holes[chunk] {
		r.eachChunkAround(chunk, r.maybeChanged.add)
	}
	r.floors[chunk], r.holes[chunk] = floor, holes
}

// readRow marks the cells that have a tile on any layer, and those that have a Wall Tile or a Door Tile.
func (r *wallReader) readRow(start image.Point) (tiled, listed uint32) {
	var cells [chunkSide]tile.Cell
	for _, l := range r.layers {
		l.cells.Read(grid.Row{Start: start.Sub(l.offset), Step: image.Pt(1, 0), Count: chunkSide}, cells[:])
		for x, cell := range &cells {
			if cell == tile.Empty {
				continue
			}
			tiled |= 1 << x
			if r.wallTiles.Has(cell.Tile()) || r.doorTiles.Has(cell.Tile()) {
				listed |= 1 << x
			}
		}
	}
	return tiled, listed
}

// floorOf gives a chunk's floor cells, and marks those that share a side with a hole.
func (r *wallReader) floorOf(chunk int) *chunkFloor {
	key, g := r.key(chunk), &chunkFloor{floor: r.floors[chunk]}
	holesIn := func(across, y int) uint64 {
		if near := key.Add(image.Pt(across, (y+chunkSide)/chunkSide-1)); near.In(r.chunks()) {
			return uint64(r.holes[r.index(near)][y&(chunkSide-1)])
		}
		return 1<<chunkSide - 1
	}
	var rows [chunkSide + 2]uint64 // The holes of the chunk, with a border of one cell.
	for y := range rows {
		rows[y] = holesIn(-1, y-1)>>(chunkSide-1) | holesIn(0, y-1)<<1 | holesIn(1, y-1)<<(chunkSide+1)
	}
	for y := range chunkSide {
		for odd, columns := range [...]uint32{0x55555555, 0xAAAAAAAA} {
			for _, step := range &r.sides[odd][y&1] {
				g.exposed[y] |= uint32(rows[y+1+step.Y]>>(1+step.X)) & columns & g.floor[y]
			}
		}
	}
	return g
}
