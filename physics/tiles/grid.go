package tiles

import (
	"image"
	"math/bits"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
)

// Layer is one layer of cells from which a Grid reads its shapes.
type Layer interface {
	// Version goes up with every edit.
	Version() uint64
	// ChangedSince is a box round the cells, among those given, that may have been edited after a version.
	ChangedSince(version uint64, cells image.Rectangle) image.Rectangle
	// ReadShapes gives the shapes of a run of at most ChunkSide cells, from start to the right.
	ReadShapes(start image.Point, into []ShapeID)
	// Joins says whether a JoinedWall or JoinedFence cell joins a neighbouring cell.
	Joins(cell, neighbor image.Point) bool
}

// GridDef is what a Grid is made from. None of it may change once the grid is made.
type GridDef struct {
	Shapes *ShapeSet
	// Size is the number of columns and rows.
	Size image.Point
	// Layers are listed from the top down. A cell has the first shape that is not Transparent.
	Layers []Layer
	// Background is the shape of a cell that is Transparent on every layer.
	Background ShapeID
	// Joins must be set if the layers can hold a JoinedWall or a JoinedFence.
	Joins bool
}

// Grid holds the collision shape of every cell of a map. Call Update after its layers are edited.
type Grid struct {
	GridDef
	Geometry grid.Geometry
	// Slant is grid.Slant of the geometry.
	Slant fixed.Num
	// Origin is the position of the grid in the world.
	Origin fixed.Vec

	// physicsLayer and ignoreLayers are compared with a Filter.
	physicsLayer string
	ignoreLayers []string
	// bounds holds every piece, measured from Origin.
	bounds fixed.Box
	// edits is the sum of the layers' versions, and layerChanges counts the calls of SetPhysicsLayer.
	edits, layerChanges uint64
	// chunks are in rows. Each is nil until a query needs it.
	chunks []*chunk
	// row is the buffer that layers are read into.
	row [ChunkSide]ShapeID
}

// chunk holds the shapes of one square of cells.
type chunk struct {
	// edits and versions are the grid's edits and each layer's version when the chunk was last read.
	edits    uint64
	versions []uint64
	// shapes is nil while every cell is Open.
	shapes *[ChunkSide * ChunkSide]ShapeID
	// used marks the cells that have pieces or a ladder, and walls marks the cells whose shape is a Wall.
	used, walls ChunkBits
}

// NewGrid makes a grid at the world's origin. It reads no cells yet.
func NewGrid(def GridDef) *Grid {
	geometry, chunks := def.Shapes.geometry, chunksIn(def.Size)
	return &Grid{
		GridDef: def, Geometry: geometry, Slant: grid.Slant(geometry),
		bounds: grid.Bounds(geometry, image.Rectangle{Max: def.Size}).Grown(def.Shapes.overhang),
		chunks: make([]*chunk, chunks.X*chunks.Y),
	}
}

// Update moves the grid to an origin, and makes later queries see the edits to its layers.
func (g *Grid) Update(origin fixed.Vec) {
	g.Origin, g.edits = origin, 0
	for _, layer := range g.Layers {
		g.edits += layer.Version()
	}
}

// SetPhysicsLayer sets the physics layer that the grid is on, and the layers that pass through it.
func (g *Grid) SetPhysicsLayer(layer string, ignore []string) {
	g.physicsLayer, g.ignoreLayers = layer, ignore
	g.layerChanges++
}

// Stops says whether a body or query with a filter collides with the grid.
func (g *Grid) Stops(filter *Filter) bool { return filter.Meets(g.physicsLayer, g.ignoreLayers) }

// Stamp identifies a grid and its state. Two stamps differ if the grid was moved, edited or given a physics layer in between.
type Stamp struct {
	grid                *Grid
	origin              fixed.Vec
	edits, layerChanges uint64
}

// Stamp is the state of the grid now, to compare with a later one.
func (g *Grid) Stamp() Stamp { return Stamp{g, g.Origin, g.edits, g.layerChanges} }

// chunkAt is the chunk that holds a cell on the map, brought up to date.
func (g *Grid) chunkAt(x, y int) *chunk {
	slot := &g.chunks[y>>chunkShift*((g.Size.X+chunkMask)>>chunkShift)+x>>chunkShift]
	if c := *slot; c == nil || c.edits != g.edits {
		*slot = g.readChunk(c, chunkKey(image.Pt(x, y)))
	}
	return *slot
}

// editReach is how many cells away an edit can change a shape.
func (g *Grid) editReach() int {
	if g.Joins {
		return 2 // On shifted rows, the neighbour across a corner is two rows away.
	}
	return 0
}

// readChunk reads again the cells of a chunk that edits may have changed. Given nil, it reads a new chunk whole.
func (g *Grid) readChunk(c *chunk, key image.Point) *chunk {
	box := ChunkBox(key).Intersect(image.Rectangle{Max: g.Size})
	var stale image.Rectangle
	if c == nil {
		c = &chunk{versions: make([]uint64, len(g.Layers))}
		stale = box
	}
	for i, layer := range g.Layers {
		if changed := layer.ChangedSince(c.versions[i], box.Inset(-g.editReach())); !changed.Empty() {
			stale = stale.Union(changed.Inset(-g.editReach()).Intersect(box))
		}
		c.versions[i] = layer.Version()
	}
	c.edits = g.edits
	for y := stale.Min.Y; y < stale.Max.Y; y++ {
		g.readRow(c, image.Pt(stale.Min.X, y), stale.Dx())
	}
	return c
}

// readRow gives each cell of a run the shape from the top layer on which that cell is not Transparent.
func (g *Grid) readRow(c *chunk, start image.Point, count int) {
	undecided := uint32(uint64(1)<<count - 1) // A bit for each cell of the run.
	for _, layer := range g.Layers {
		if undecided == 0 {
			return
		}
		layer.ReadShapes(start, g.row[:count])
		for rest := undecided; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros32(rest)
			cell, id := start.Add(image.Pt(i, 0)), g.row[i]
			if id == Transparent {
				continue
			}
			if id == JoinedWall || id == JoinedFence {
				id = g.joinedShape(id, layer, cell)
			}
			c.set(cell, id, g.Shapes.shapes[id])
			undecided &^= 1 << i
		}
	}
	for ; undecided != 0; undecided &= undecided - 1 {
		c.set(start.Add(image.Pt(bits.TrailingZeros32(undecided), 0)), g.Background, g.Shapes.shapes[g.Background])
	}
}

func (c *chunk) set(cell image.Point, id ShapeID, shape *Shape) {
	if c.shapes == nil {
		if id == Open {
			return
		}
		c.shapes = new([ChunkSide * ChunkSide]ShapeID)
	}
	x, y := cell.X&chunkMask, cell.Y&chunkMask
	c.shapes[y<<chunkShift|x] = id
	c.used[y] &^= 1 << x
	c.walls[y] &^= 1 << x
	if len(shape.Pieces) > 0 || shape.Ladder {
		c.used[y] |= 1 << x
	}
	if shape.Wall {
		c.walls[y] |= 1 << x
	}
}

// At is the shape of a cell. Cells off the map are open.
func (g *Grid) At(cell image.Point) *Shape {
	if uint(cell.X) < uint(g.Size.X) && uint(cell.Y) < uint(g.Size.Y) {
		if c := g.chunkAt(cell.X, cell.Y); c.used.has(cell) {
			return g.shapeIn(c, cell)
		}
	}
	return g.Shapes.shapes[Open]
}

func (g *Grid) shapeIn(c *chunk, cell image.Point) *Shape {
	return g.Shapes.shapes[c.shapes[cell.Y&chunkMask<<chunkShift|cell.X&chunkMask]]
}

// Placed is the shape of a cell, and where that cell is.
type Placed struct {
	*Shape
	Cell image.Point
	// Center is the middle of the cell in the world.
	Center fixed.Vec
}

// Near appends to found, row by row, the cells with pieces or a ladder that may touch an area of the world.
func (g *Grid) Near(area fixed.Box, found []Placed) []Placed {
	cells := grid.Touching(g.Geometry, area.Grown(g.Shapes.overhang).Moved(g.Origin.Neg()))
	left, right := max(cells.Min.X, 0), min(cells.Max.X, g.Size.X)
	for y := max(cells.Min.Y, 0); y < min(cells.Max.Y, g.Size.Y); y++ {
		for x := left; x < right; x = x | chunkMask + 1 { // One chunk at a time.
			c := g.chunkAt(x, y)
			for used := c.used[y&chunkMask] >> (x & chunkMask); used != 0; used &= used - 1 {
				cell := image.Pt(x+bits.TrailingZeros32(used), y)
				if cell.X >= right {
					break
				}
				found = append(found, Placed{g.shapeIn(c, cell), cell, g.Geometry.Center(cell).Add(g.Origin)})
			}
		}
	}
	return found
}

// Covers says whether a point in the world is inside a shape. One-way shapes do not count.
func (g *Grid) Covers(point fixed.Vec) bool {
	if g.Shapes.overhang > 0 { // The shape of a neighbouring cell may cover the point.
		var buffer [32]Placed
		for _, placed := range g.Near(fixed.Box{Min: point, Max: point}, buffer[:0]) {
			if placed.Covers(point.Sub(placed.Center)) {
				return true
			}
		}
		return false
	}
	point = point.Sub(g.Origin)
	cell := g.Geometry.CellAt(point)
	shape := g.At(cell)
	if shape.Whole || len(shape.Pieces) == 0 {
		return shape.Whole && !shape.OneWay
	}
	return shape.Covers(point.Sub(g.Geometry.Center(cell)))
}

// Bounds is a box in the world that holds every piece.
func (g *Grid) Bounds() fixed.Box { return g.bounds.Moved(g.Origin) }
