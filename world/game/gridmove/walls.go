package gridmove

import (
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/physics/path"
	"tilewright/physics/tiles"
	"tilewright/world/game/body"
	"tilewright/world/game/rooms"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// wallSet is the cells of a board that block all movers with the same filter. Tiles block, and so do solid colliders
// that cover a cell's middle and components such as conveyor belts.
type wallSet struct {
	board                          *Board
	filter                         tilemap.Filter
	generation, colliderGeneration uint64
	// forBodies leaves out what does not stop a body, which is belts, and what moves out of its way, which is other bodies.
	forBodies bool

	tiles     *tiles.Blocking
	obstacles tiles.Obstacles
	// covered is the cells under the shapes in solids, for the map as layout describes it. spare is kept for its
	// memory.
	solids, spare []rooms.WallShape
	covered       tiles.Obstacles
	layout        layout

	paths tiles.Paths
	grid  *path.Grid // This is nil until a path is needed in this generation.
}

// layout is the shape, position and size of a map.
type layout struct {
	geometry grid.Geometry
	origin   fixed.Vec
	size     image.Point
}

// filter says which physics layers block the mover.
func (m *GridMovement) filter() tilemap.Filter {
	filter := tilemap.Filter{Layer: "Default"}
	if c := m.siblings().collider; c != nil {
		filter = c.Filter()
	}
	filter.Only = m.BlockingLayers
	return filter
}

// wallsFor gives the cells that block a mover, brought up to date.
func (b *Board) wallsFor(m *GridMovement) *wallSet { return b.walls(m.filter(), false) }

func (b *Board) walls(filter tilemap.Filter, forBodies bool) *wallSet {
	i := slices.IndexFunc(b.wallSets, func(w *wallSet) bool { return w.forBodies == forBodies && w.filter.Equal(filter) })
	if i < 0 {
		i = len(b.wallSets)
		b.wallSets = append(b.wallSets, &wallSet{board: b, filter: filter, forBodies: forBodies, obstacles: tiles.Obstacles{}, covered: tiles.Obstacles{}})
	}
	w := b.wallSets[i]
	if w.generation != b.all.generation {
		w.generation = b.all.generation
		w.refresh()
	}
	return w
}

func (w *wallSet) refresh() {
	b := w.board
	w.tiles = b.Map.Blocking(w.filter)
	w.grid = nil
	w.followColliders()
	clear(w.obstacles)
	w.obstacles.Merge(w.covered)
	if w.forBodies {
		return
	}
	for _, blocker := range scene.All[tilemap.CellBlocker](b.all.scene) {
		if on, layer, cells := blocker.BlockedCells(); on != nil && on.Map() == b.Map && w.filter.Meets(layer, nil) {
			w.obstacles.Merge(cells)
		}
	}
}

// followColliders works out the covered cells again if a solid collider or the map's layout has changed.
func (w *wallSet) followColliders() {
	b, solids := w.board, w.spare[:0]
	now := layout{b.Geometry, b.origin, w.tiles.Size()}
	if w.colliderGeneration == b.all.colliderGeneration && now == w.layout {
		return
	}
	w.colliderGeneration = b.all.colliderGeneration
	for _, c := range scene.All[*body.Collider](b.all.scene) {
		if w.forBodies && scene.Above[*body.Body](c.Entity()) != nil {
			continue
		}
		if c.WallLike() && w.filter.Meets(c.Layer, c.IgnoreLayers) && scene.Above[*GridMovement](c.Entity()) == nil {
			solids = append(solids, rooms.WallShapeOf(c, b.origin))
		}
	}
	same := now == w.layout && slices.Equal(solids, w.solids)
	w.solids, w.spare, w.layout = solids, w.solids, now
	if same {
		return
	}
	clear(w.covered)
	for _, s := range solids {
		s.EachCell(b.Geometry, now.size, w.covered.Add)
	}
}

func (w *wallSet) blocked(cell image.Point) bool {
	return w.tiles.Blocked(cell) || w.obstacles.Has(cell)
}

// allows says whether a step is free of walls and cliffs, both at its end and at any corner that it would cut.
func (w *wallSet) allows(from image.Point, way grid.Way) bool {
	blocked := func(step image.Point) bool { return w.blocked(grid.Stepped(w.board.Geometry, from, step)) }
	flanks := way.Flanks()
	return !blocked(way.Step) && (!way.Diagonal || !blocked(flanks[0]) && !blocked(flanks[1])) && !w.tiles.CrossesCliff(from, way.Step)
}

// Paths gives the grid in which to search for a mover's paths round walls. It ignores other movers. The grid is built
// only on demand, since it covers the whole map.
func (b *Board) Paths(m *GridMovement) *path.Grid { return b.wallsFor(m).pathGrid() }

// BodyPaths is Paths for a body that moves freely. It ignores other bodies.
func (b *Board) BodyPaths(c *body.Collider) *path.Grid { return b.walls(c.Filter(), true).pathGrid() }

func (w *wallSet) pathGrid() *path.Grid {
	if b := w.board; w.grid == nil {
		w.grid = w.paths.Grid(b.Map.Geometry(), b.Map.Blocking(w.filter), w.obstacles)
	}
	return w.grid
}

// Allows says whether a mover could step from a cell in a direction without hitting a wall.
func (b *Board) Allows(m *GridMovement, from image.Point, way grid.Way) bool {
	return b.wallsFor(m).allows(from, way)
}

// nearestReachable is NearestReachable from a mover's cell.
func (b *Board) nearestReachable(m *GridMovement, cell image.Point) (image.Point, bool) {
	return NearestReachable(b.Paths(m), m.cache.cell, cell)
}

// NearestReachable gives a cell or, if that cell is a wall, a cell close to it. It is false if no path leads there.
func NearestReachable(paths *path.Grid, from, cell image.Point) (image.Point, bool) {
	const furthest = 3
	if paths.Open(cell) {
		return cell, paths.Connected(from, cell)
	}
	return grid.Nearest(paths.Geometry(), cell, furthest, func(near image.Point) bool { return paths.Connected(from, near) })
}

// MovesOnGrid implements rooms.GridMover.
func (*GridMovement) MovesOnGrid() {}

// Feet implements stage.Stander.
func (*GridMovement) Feet() fixed.Vec { return fixed.Vec{} }
