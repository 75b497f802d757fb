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
	counts map[int]*[side * side]int32
	// watched is the scene's colliders as of structure, less those of grid movers.
	watched   []watched
	structure uint64
	// places says where in watched each entity's is. It is made when first needed.
	places map[scene.ID]int
	// The covers are as of feed, for a map at origin and these Wall Layers.
	feed   scene.ChangeFeed
	origin fixed.Vec
	layers field.Names
}

type watched struct {
	collider *body.Collider
	cover    cover
}

// cover is a wall's shape, from the map's position. The zero value is no wall.
type cover struct {
	box   fixed.Box
	round bool
	drawn *motion.Outline
}

// follow reads only the colliders that have changed, unless all may have.
func (c *colliders) follow(s *survey, w *WallRooms, m *tilemap.Tilemap) {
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

func (c *colliders) readEntity(s *survey, id scene.ID) {
	if c.places == nil {
		c.places = make(map[scene.ID]int, len(c.watched))
		for i, each := range c.watched {
			c.places[each.collider.Entity().ID()] = i
		}
	}
	if i, has := c.places[id]; has {
		c.read(s, &c.watched[i])
	}
}

func (c *colliders) read(s *survey, each *watched) {
	var now cover
	if collider := each.collider; collider.WallLike() && c.layers.Has(collider.Layer) {
		now = cover{collider.Bounds().Moved(c.origin.Neg()), collider.Shape == body.Circle, collider.Outline()}
	}
	if now != each.cover {
		c.stamp(s, each.cover, -1)
		c.stamp(s, now, 1)
		each.cover = now
	}
}

func (c *colliders) relist(s *survey, in *scene.Scene) {
	before := map[*body.Collider]cover{}
	for _, each := range c.watched {
		if each.cover != (cover{}) {
			before[each.collider] = each.cover
		}
	}
	c.watched, c.places = c.watched[:0], nil
	for _, collider := range scene.All[*body.Collider](in) {
		if scene.Above[GridMover](collider.Entity()) == nil {
			c.watched = append(c.watched, watched{collider, before[collider]})
			delete(before, collider)
		}
	}
	for _, gone := range before {
		c.stamp(s, gone, -1)
	}
}

func (c *colliders) stamp(s *survey, wall cover, by int32) {
	if wall == (cover{}) {
		return
	}
	if c.counts == nil {
		c.counts = map[int]*[side * side]int32{}
	}
	cells, slanted := grid.Touching(s.geometry, wall.box), grid.Slant(s.geometry) != 0
	s.under(cells, func(chunk int) {
		if c.counts[chunk] == nil {
			c.counts[chunk] = new([side * side]int32)
		}
		counts, part := c.counts[chunk], cells.Intersect(tiles.ChunkBox(s.key(chunk)))
		for y := part.Min.Y; y < part.Max.Y; y++ {
			for x := part.Min.X; x < part.Max.X; x++ {
				if wall.holds(s.geometry.Center(image.Pt(x, y)), slanted) {
					counts[y%side*side+x%side] += by
					s.stale.add(chunk)
				}
			}
		}
	})
}

// holds counts a box's left and top edges as inside, so that a wall a cell thick is one wherever it
// stands. Among diamonds it counts none, since the edges of such a box run through its neighbours' middles.
func (c cover) holds(p fixed.Vec, slanted bool) bool {
	if c.drawn != nil {
		return c.drawn.Covers(p.Sub(c.box.Center()))
	}
	if c.round {
		return p.Sub(c.box.Center()).Length() < c.box.Size().X/2
	}
	return c.box.Contains(p) && p.X != c.box.Max.X && p.Y != c.box.Min.Y && (!slanted || p.X != c.box.Min.X && p.Y != c.box.Max.Y)
}

// Covers says whether a collider's box, or the circle or drawing in it, makes a wall of the cell with a middle.
// Grid movers ask it too, so that they and rooms agree.
func Covers(g grid.Geometry, box fixed.Box, round bool, drawn *motion.Outline, middle fixed.Vec) bool {
	return cover{box, round, drawn}.holds(middle, grid.Slant(g) != 0)
}

// over marks a chunk's cells that are under a wall collider.
func (c *colliders) over(chunk int) (walls tiles.ChunkBits) {
	if counts := c.counts[chunk]; counts != nil {
		for place, count := range counts {
			walls[place/side] |= uint32(min(count, 1)) << (place % side)
		}
	}
	return walls
}
