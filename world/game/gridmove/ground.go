package gridmove

import (
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/physics/motion"
	"tilewright/physics/path"
	"tilewright/physics/tiles"
	"tilewright/world/game/body"
	"tilewright/world/game/rooms"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// wallSet is a board's walls for the movers that meet the same physics layers: tiles, solid
// colliders over a cell's middle, and what components such as belts block.
type wallSet struct {
	board                          *Board
	filter                         tilemap.Filter
	generation, colliderGeneration uint64

	tiles     *tiles.Blocking
	obstacles tiles.Obstacles
	// covered is the cells under solids, when the board was laid out as given.
	solids, spare []solid
	covered       tiles.Obstacles
	layout        layout

	paths tiles.Paths
	grid  *path.Grid // nil until asked for in this round
}

type solid struct {
	box   fixed.Box
	round bool
	drawn *motion.Outline
}

type layout struct {
	geometry grid.Geometry
	origin   fixed.Vec
	size     image.Point
}

func (m *GridMovement) filter() tilemap.Filter {
	filter := tilemap.Filter{Layer: "Default"}
	if c := m.siblings().collider; c != nil {
		filter = c.Filter()
	}
	filter.Only = m.BlockingLayers
	return filter
}

func (b *Board) wallsFor(m *GridMovement) *wallSet {
	filter := m.filter()
	i := slices.IndexFunc(b.wallSets, func(g *wallSet) bool { return g.filter.Equal(filter) })
	if i < 0 {
		i, b.wallSets = len(b.wallSets), append(b.wallSets, &wallSet{board: b, filter: filter, obstacles: tiles.Obstacles{}, covered: tiles.Obstacles{}})
	}
	g := b.wallSets[i]
	if g.generation != b.all.generation {
		g.generation = b.all.generation
		g.refresh()
	}
	return g
}

func (g *wallSet) refresh() {
	b := g.board
	g.tiles, g.grid = tilemap.BlockingOf(b.Map, g.filter), nil
	g.followColliders()
	clear(g.obstacles)
	g.obstacles.Merge(g.covered)
	for _, blocker := range scene.All[tilemap.CellBlocker](b.all.scene) {
		if on, layer, cells := blocker.BlockedCells(); on != nil && on.Map() == b.Map && g.filter.Meets(layer, nil) {
			g.obstacles.Merge(cells)
		}
	}
}

func (g *wallSet) followColliders() {
	b, solids := g.board, g.spare[:0]
	now := layout{b.Geometry, b.origin, g.tiles.Size()}
	if g.colliderGeneration == b.all.colliderGeneration && now == g.layout {
		return
	}
	g.colliderGeneration = b.all.colliderGeneration
	for _, c := range scene.All[*body.Collider](b.all.scene) {
		if c.On && !c.Trigger && !c.OneWay && g.filter.Meets(c.Layer, c.IgnoreLayers) && scene.Above[*GridMovement](c.Entity()) == nil {
			solids = append(solids, solid{c.Bounds(), c.Shape == body.Circle, c.Outline()})
		}
	}
	same := now == g.layout && slices.Equal(solids, g.solids)
	g.solids, g.spare, g.layout = solids, g.solids, now
	if same {
		return
	}
	clear(g.covered)
	for _, s := range solids {
		cells := grid.Touching(b.Geometry, s.box.Moved(b.origin.Neg())).Intersect(image.Rectangle{Max: now.size})
		for i := range cells.Dx() * cells.Dy() {
			if cell := cells.Min.Add(image.Pt(i%cells.Dx(), i/cells.Dx())); rooms.Covers(b.Geometry, s.box, s.round, s.drawn, b.Center(cell)) {
				g.covered.Add(cell)
			}
		}
	}
}

func (g *wallSet) blocked(cell image.Point) bool {
	return g.tiles.Blocked(cell) || g.obstacles.Has(cell)
}

// allows says that no wall stops a step, at its end or at a corner that it would cut.
func (g *wallSet) allows(from image.Point, way grid.Way) bool {
	blocked := func(step image.Point) bool { return g.blocked(grid.Stepped(g.board.Geometry, from, step)) }
	flanks := way.Flanks()
	return !blocked(way.Step) && (!way.Diagonal || !blocked(flanks[0]) && !blocked(flanks[1]))
}

// search is made only for those who need paths, since it takes in the whole map.
func (g *wallSet) search() *path.Grid {
	if g.grid == nil {
		g.grid = g.paths.Grid(g.board.Map.Geometry(), tilemap.BlockingOf(g.board.Map, g.filter), g.obstacles)
	}
	return g.grid
}

// Paths is the board's walls as a mover meets them, to search.
func (b *Board) Paths(m *GridMovement) *path.Grid { return b.wallsFor(m).search() }

// Allows says that no wall of a mover's would stop a step from a cell.
func (b *Board) Allows(m *GridMovement, from image.Point, way grid.Way) bool {
	return b.wallsFor(m).allows(from, way)
}

// nearestReachable is a cell itself or, if that is a wall, the nearest that a mover can get to.
func (b *Board) nearestReachable(m *GridMovement, cell image.Point) (image.Point, bool) {
	const furthest = 3
	paths := b.Paths(m)
	if paths.Open(cell) {
		return cell, paths.Connected(m.cache.cell, cell)
	}
	return grid.Nearest(b.Geometry, cell, furthest, func(near image.Point) bool { return paths.Connected(m.cache.cell, near) })
}

// MovesOnGrid implements rooms.GridMover.
func (*GridMovement) MovesOnGrid() {}
