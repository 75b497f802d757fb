package tilemap

import (
	"image"
	"math/bits"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/tile"
)

// Walls is a grid of blocks: one layer's under the Solid model, or all the Ground layers'
// under the Tileset model. It is right until the scene next changes; then ask for it again.
type Walls struct {
	// Owner is the layer whose entity is hit, and whose Layer and IgnoreLayers count.
	Owner    *Tilemap
	Geometry grid.Geometry
	// Slant is grid.Slant of the geometry.
	Slant fixed.Num
	// Origin is where the grid is in the world.
	Origin fixed.Vec
	Size   image.Point

	root *Tilemap
	kit  *kit
	wallRecipe
	bounds fixed.Box
	// edits is the sum of the sources' versions.
	edits uint64
	// renewals counts the times that it was kept through a change of settings.
	renewals uint64
	chunks   []*wallChunk
}

// wallRecipe is what a grid of blocks is made from.
type wallRecipe struct {
	// sources are asked in turn, top layer first.
	sources []*tile.Grid
	solid   bool
	// only, if not nil, makes a wall of every cell whose top tile is not listed.
	only tile.List
}

// ChunkBits holds a bit for each cell of a chunk: bit x of element y.
type ChunkBits [tile.ChunkSide]uint32

type wallChunk struct {
	edits  uint64
	blocks *[tile.ChunkSide * tile.ChunkSide]blockID // nil while all are open
	// used marks the cells that have pieces or a ladder.
	used, walls ChunkBits
	versions    []uint64
}

const chunkShift, chunkMask = 5, tile.ChunkSide - 1

func chunksIn(size image.Point) image.Point {
	return size.Add(image.Pt(chunkMask, chunkMask)).Div(tile.ChunkSide)
}

// ChunkBox is the cells of a chunk.
func ChunkBox(key image.Point) image.Rectangle {
	return image.Rectangle{Min: key.Mul(tile.ChunkSide), Max: key.Add(image.Pt(1, 1)).Mul(tile.ChunkSide)}
}

// chunk is the one that holds a cell on the map, brought up to date.
func (w *Walls) chunk(x, y int) *wallChunk {
	place := &w.chunks[y>>chunkShift*((w.Size.X+chunkMask)>>chunkShift)+x>>chunkShift]
	if c := *place; c == nil || c.edits != w.edits {
		w.compile(place, ChunkBox(image.Pt(x>>chunkShift, y>>chunkShift)))
	}
	return *place
}

// margin is how many cells away a change of tile can change a block.
func (w *Walls) margin() int {
	if w.kit.model == ByTileset {
		return 2 // Across a corner, on shifted rows.
	}
	return 0
}

func (w *Walls) compile(place **wallChunk, box image.Rectangle) {
	box = box.Intersect(image.Rectangle{Max: w.Size})
	var stale image.Rectangle
	if *place == nil {
		*place, stale = &wallChunk{versions: make([]uint64, len(w.sources))}, box
	}
	c := *place
	for i, cells := range w.sources {
		if changed := cells.ChangedSince(c.versions[i], box.Inset(-w.margin())); !changed.Empty() {
			stale = stale.Union(changed.Inset(-w.margin()).Intersect(box))
		}
		c.versions[i] = cells.Version()
	}
	c.edits = w.edits
	for y := stale.Min.Y; y < stale.Max.Y; y++ {
		w.compileRow(c, grid.Row{Start: image.Pt(stale.Min.X, y), Step: image.Pt(1, 0), Count: stale.Dx()})
	}
}

func (w *Walls) compileRow(c *wallChunk, row grid.Row) {
	var cells [tile.ChunkSide]tile.Cell
	undecided := uint32(uint64(1)<<row.Count - 1)
	last, lastID := tile.Empty, seeThrough
	for _, source := range w.sources {
		source.Read(row, cells[:])
		for rest := undecided; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros32(rest)
			if cells[i] != last {
				last, lastID = cells[i], w.blockOf(cells[i])
			}
			id := lastID
			if id == seeThrough {
				continue
			}
			if id == joinedWall || id == joinedFence {
				id = w.kit.joined(id, source, w.Size, row.Cell(i))
			}
			c.set(row.Cell(i), id, w.kit.blocks[id])
			undecided &^= 1 << i
		}
	}
	bare := openBlock
	if w.only != nil {
		bare = wholeBlock
	}
	for ; undecided != 0; undecided &= undecided - 1 {
		c.set(row.Cell(bits.TrailingZeros32(undecided)), bare, w.kit.blocks[bare])
	}
}

func (w *Walls) blockOf(cell tile.Cell) blockID {
	switch id := w.kit.blockOf(cell, w.solid); {
	case w.only == nil || id == seeThrough:
		return id
	case w.only.Has(cell.Tile()):
		return openBlock
	}
	return wholeBlock
}

func (c *wallChunk) set(cell image.Point, id blockID, block *Block) {
	if c.blocks == nil {
		if id == openBlock {
			return
		}
		c.blocks = new([tile.ChunkSide * tile.ChunkSide]blockID)
	}
	x, y := cell.X&chunkMask, cell.Y&chunkMask
	c.blocks[y<<chunkShift|x] = id
	c.used[y] &^= 1 << x
	c.walls[y] &^= 1 << x
	if len(block.Pieces) > 0 || block.Ladder {
		c.used[y] |= 1 << x
	}
	if block.Wall {
		c.walls[y] |= 1 << x
	}
}

// At is a cell's block. Off the map it is open.
func (w *Walls) At(cell image.Point) *Block {
	if uint(cell.X) < uint(w.Size.X) && uint(cell.Y) < uint(w.Size.Y) {
		x, y := cell.X&chunkMask, cell.Y&chunkMask
		if c := w.chunk(cell.X, cell.Y); c.used[y]>>x&1 != 0 {
			return w.kit.blocks[c.blocks[y<<chunkShift|x]]
		}
	}
	return w.kit.blocks[openBlock]
}

// Placed is a block in the world.
type Placed struct {
	*Block
	Cell image.Point
	// Center is the middle of the cell.
	Center fixed.Vec
}

// Near appends the cells with pieces or a ladder that may touch an area of the world, row by row.
func (w *Walls) Near(area fixed.Box, found []Placed) []Placed {
	cells := grid.Touching(w.Geometry, area.Grown(w.kit.overhang).Moved(w.Origin.Neg()))
	left, right := max(cells.Min.X, 0), min(cells.Max.X, w.Size.X)
	for y := max(cells.Min.Y, 0); y < min(cells.Max.Y, w.Size.Y); y++ {
		for x := left; x < right; x = x | chunkMask + 1 {
			c := w.chunk(x, y)
			for used := c.used[y&chunkMask] >> (x & chunkMask); used != 0; used &= used - 1 {
				cell := image.Pt(x+bits.TrailingZeros32(used), y)
				if cell.X >= right {
					break
				}
				block := w.kit.blocks[c.blocks[y&chunkMask<<chunkShift|cell.X&chunkMask]]
				found = append(found, Placed{block, cell, w.Geometry.Center(cell).Add(w.Origin)})
			}
		}
	}
	return found
}

// Covers says whether a point in the world is in a wall. One-way tiles are not walls.
func (w *Walls) Covers(point fixed.Vec) bool {
	if w.kit.overhang > 0 {
		var room [32]Placed
		for _, placed := range w.Near(fixed.Box{Min: point, Max: point}, room[:0]) {
			if placed.Covers(point.Sub(placed.Center)) {
				return true
			}
		}
		return false
	}
	point = point.Sub(w.Origin)
	cell := w.Geometry.CellAt(point)
	block := w.At(cell)
	if block.Whole || len(block.Pieces) == 0 {
		return block.Whole && !block.OneWay
	}
	return block.Covers(point.Sub(w.Geometry.Center(cell)))
}

// WallStamp differs after anything that changes what meets some walls, and where.
type WallStamp struct {
	walls           *Walls
	origin          fixed.Vec
	edits, renewals uint64
}

// Stamp is for comparing with a later one.
func (w *Walls) Stamp() WallStamp { return WallStamp{w, w.Origin, w.edits, w.renewals} }

// Bounds is a box in the world that holds every piece.
func (w *Walls) Bounds() fixed.Box { return w.bounds.Moved(w.Origin) }

// Enabled is false while the map's Collision Enabled is off in play. Bodies, rays and points then pass through.
func (w *Walls) Enabled() bool { return w.root.CollisionEnabled || !w.root.Scene().Recording() }
