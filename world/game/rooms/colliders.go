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

// colliders counts, for each cell, the wall colliders over its middle.
type colliders struct {
	// counts is by chunk, and lacks those that never had any.
	counts map[int]*[chunkSide * chunkSide]int32
	// watched is the scene's colliders as of structure, less those of grid movers.
	watched   []watched
	structure uint64
	// indexOf says where in watched each entity's is. It is made when first needed.
	indexOf map[scene.ID]int
	// The covers are as of feed, for a map at origin and these Wall Layers.
	feed   scene.ChangeFeed
	origin fixed.Vec
	layers field.Names
}

type watched struct {
	collider *body.Collider
	shape    WallShape
}

// WallShape is a wall's shape, from the map's position. The zero value is no wall.
type WallShape struct {
	box     fixed.Box
	circle  bool
	outline *motion.Outline
}

// update reads only the colliders that have changed, unless all may have.
func (c *colliders) update(s *wallReader, w *WallRooms, m *tilemap.Tilemap) {
	in, origin := m.Scene(), m.Entity().Position()
	same := c.structure == in.Structure() && c.origin == origin && slices.Equal(c.layers, w.WallLayers)
	c.origin, c.layers = origin, w.WallLayers
	if c.structure != in.Structure() {
		c.structure = in.Structure()
		c.relist(s, in)
	}
	if same && c.feed.CatchUp(in, func(id scene.ID) { c.readEntity(s, id) }) {
		return
	}
	c.feed.Skip(in)
	for i := range c.watched {
		c.read(s, &c.watched[i])
	}
}

func (c *colliders) readEntity(s *wallReader, id scene.ID) {
	if c.indexOf == nil {
		c.indexOf = make(map[scene.ID]int, len(c.watched))
		for i, each := range c.watched {
			c.indexOf[each.collider.Entity().ID()] = i
		}
	}
	if i, has := c.indexOf[id]; has {
		c.read(s, &c.watched[i])
	}
}

func (c *colliders) read(s *wallReader, each *watched) {
	var now WallShape
	if collider := each.collider; collider.WallLike() && c.layers.Has(collider.Layer) {
		now = WallShape{collider.Bounds().Moved(c.origin.Neg()), collider.Shape == body.Circle, collider.Outline()}
	}
	if now != each.shape {
		c.addCoverage(s, each.shape, -1)
		c.addCoverage(s, now, 1)
		each.shape = now
	}
}

func (c *colliders) relist(s *wallReader, in *scene.Scene) {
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
		c.addCoverage(s, gone, -1)
	}
}

func (c *colliders) addCoverage(s *wallReader, wall WallShape, by int32) {
	if wall == (WallShape{}) {
		return
	}
	if c.counts == nil {
		c.counts = map[int]*[chunkSide * chunkSide]int32{}
	}
	cells, slanted := grid.Touching(s.geometry, wall.box), grid.Slant(s.geometry) != 0
	s.eachChunkUnder(cells, func(chunk int) {
		if c.counts[chunk] == nil {
			c.counts[chunk] = new([chunkSide * chunkSide]int32)
		}
		counts, part := c.counts[chunk], cells.Intersect(tiles.ChunkBox(s.key(chunk)))
		for y := part.Min.Y; y < part.Max.Y; y++ {
			for x := part.Min.X; x < part.Max.X; x++ {
				if wall.coversCell(s.geometry.Center(image.Pt(x, y)), slanted) {
					counts[y%chunkSide*chunkSide+x%chunkSide] += by
					s.stale.add(chunk)
				}
			}
		}
	})
}

// coversCell counts a box's left and top edges as inside, so that a wall a cell thick is one wherever it
// stands. Among diamonds it counts none, since the edges of such a box run through its neighbours' middles.
func (c WallShape) coversCell(p fixed.Vec, slanted bool) bool {
	if c.outline != nil {
		return c.outline.Covers(p.Sub(c.box.Center()))
	}
	if c.circle {
		return p.Sub(c.box.Center()).Length() < c.box.Size().X/2
	}
	return c.box.Contains(p) && p.X != c.box.Max.X && p.Y != c.box.Min.Y && (!slanted || p.X != c.box.Min.X && p.Y != c.box.Max.Y)
}

// Covers says whether a collider's box, or the circle or drawing in it, makes a wall of the cell with a middle.
// Grid movers ask it too, so that they and rooms agree.
func Covers(g grid.Geometry, box fixed.Box, round bool, drawn *motion.Outline, middle fixed.Vec) bool {
	return WallShape{box, round, drawn}.coversCell(middle, grid.Slant(g) != 0)
}

// coveredCells marks a chunk's cells that are under a wall collider.
func (c *colliders) coveredCells(chunk int) (walls tiles.ChunkBits) {
	if counts := c.counts[chunk]; counts != nil {
		for place, count := range counts {
			walls[place/chunkSide] |= uint32(min(count, 1)) << (place % chunkSide)
		}
	}
	return walls
}
