package rooms

import (
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/physics/motion"
	"tilewright/physics/tiles"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// GridMover is a component that steps from cell to cell. Colliders on and inside its entity are never walls.
type GridMover interface {
	scene.Component
	MovesOnGrid()
}

// colliders counts, for each cell, the wall colliders that cover the cell's middle.
type colliders struct {
	// counts is keyed by the index of a chunk. It lacks the chunks that never had a collider.
	counts map[int]*[chunkSide * chunkSide]int32
	// watched lists the colliders that the scene had at the version structure, except those of grid movers.
	watched   []watched
	structure uint64
	// indexOf finds an entity's collider in watched. It is made when first needed.
	indexOf map[scene.ID]int
	// feed reports changed entities. origin and layers are the map's position and the Wall Layers at the last update.
	feed   scene.ChangeFeed
	origin fixed.Vec
	layers field.Names
}

// watched is a collider and the shape with which it was last counted.
type watched struct {
	collider *body.Collider
	shape    WallShape
}

// WallShape is the shape of a collider that acts as a wall, measured from the map's position. The zero value is no
// wall. Grid movers use it too, so that they and rooms agree on which cells are walls.
type WallShape struct {
	box     fixed.Box
	circle  bool
	outline *motion.Outline
}

// update counts again the colliders that have changed, or all of them if the scene cannot say which.
func (c *colliders) update(r *wallReader, w *WallRooms, m *tilemap.Tilemap) {
	in, origin := m.Scene(), m.Entity().Position()
	same := c.structure == in.Structure() && c.origin == origin && slices.Equal(c.layers, w.WallLayers)
	c.origin, c.layers = origin, w.WallLayers
	if c.structure != in.Structure() {
		c.structure = in.Structure()
		c.relist(r, in)
	}
	if same {
		caughtUp := c.feed.CatchUp(in, func(id scene.ID) { c.readEntity(r, id) })
		if caughtUp {
			return
		}
	}
	c.feed.Skip(in)
	for i := range c.watched {
		c.read(r, &c.watched[i])
	}
}

func (c *colliders) readEntity(r *wallReader, id scene.ID) {
	if c.indexOf == nil {
		c.indexOf = make(map[scene.ID]int, len(c.watched))
		for i, each := range c.watched {
			c.indexOf[each.collider.Entity().ID()] = i
		}
	}
	if i, has := c.indexOf[id]; has {
		c.read(r, &c.watched[i])
	}
}

// read counts one collider again if its shape has changed.
func (c *colliders) read(r *wallReader, each *watched) {
	var now WallShape
	if collider := each.collider; collider.WallLike() && c.layers.Has(collider.Layer) {
		now = WallShapeOf(collider, c.origin)
	}
	if now != each.shape {
		c.addCoverage(r, each.shape, -1)
		c.addCoverage(r, now, 1)
		each.shape = now
	}
}

// relist finds the scene's colliders again, and stops counting those that are gone.
func (c *colliders) relist(r *wallReader, in *scene.Scene) {
	before := map[*body.Collider]WallShape{}
	for _, each := range c.watched {
		if each.shape != (WallShape{}) {
			before[each.collider] = each.shape
		}
	}
	c.watched, c.indexOf = c.watched[:0], nil
	for _, collider := range scene.All[*body.Collider](in) {
		if scene.Above[GridMover](collider.Entity()) == nil {
			c.watched = append(c.watched, watched{collider, before[collider]})
			delete(before, collider)
		}
	}
	for _, gone := range before {
		c.addCoverage(r, gone, -1)
	}
}

// addCoverage adds 1 or -1 to the count of each cell that a shape covers.
func (c *colliders) addCoverage(r *wallReader, wall WallShape, by int32) {
	if wall == (WallShape{}) {
		return
	}
	if c.counts == nil {
		c.counts = map[int]*[chunkSide * chunkSide]int32{}
	}
	var counts *[chunkSide * chunkSide]int32
	last := -1
	wall.EachCell(r.geometry, r.size, func(cell image.Point) {
		if chunk := r.index(cell.Div(chunkSide)); chunk != last {
			if c.counts[chunk] == nil {
				c.counts[chunk] = new([chunkSide * chunkSide]int32)
			}
			last, counts = chunk, c.counts[chunk]
			r.stale.add(chunk)
		}
		counts[cell.Y%chunkSide*chunkSide+cell.X%chunkSide] += by
	})
}

// WallShapeOf is the shape of a collider on a map whose position is origin.
func WallShapeOf(c *body.Collider, origin fixed.Vec) WallShape {
	return WallShape{c.Bounds().Moved(origin.Neg()), c.Shape == body.Circle, c.Outline()}
}

// EachCell calls visit with each cell, on a map of a size, whose middle the shape covers.
func (c WallShape) EachCell(g grid.Geometry, size image.Point, visit func(cell image.Point)) {
	cells, isometric := grid.Touching(g, c.box).Intersect(image.Rectangle{Max: size}), grid.Slant(g) != 0
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if cell := image.Pt(x, y); c.covers(g.Center(cell), isometric) {
				visit(cell)
			}
		}
	}
}

// covers says whether the shape covers the middle of a cell. The left and top edges of a box count as inside, so that a
// box one cell thick always covers a line of cells. On an isometric grid no edge counts, since there the
// edges of such a box run through the middles of the neighbouring cells.
func (c WallShape) covers(p fixed.Vec, isometric bool) bool {
	if c.outline != nil {
		return c.outline.Covers(p.Sub(c.box.Center()))
	}
	if c.circle {
		return p.Sub(c.box.Center()).Length() < c.box.Size().X/2
	}
	return c.box.Contains(p) && p.X != c.box.Max.X && p.Y != c.box.Min.Y && (!isometric || p.X != c.box.Min.X && p.Y != c.box.Max.Y)
}

// coveredCells marks the cells of a chunk that are under a wall collider.
func (c *colliders) coveredCells(chunk int) (walls tiles.ChunkBits) {
	if counts := c.counts[chunk]; counts != nil {
		for place, count := range counts {
			walls[place/chunkSide] |= uint32(min(count, 1)) << (place % chunkSide)
		}
	}
	return walls
}
