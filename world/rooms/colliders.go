package rooms

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/body"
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
}

type watched struct {
	collider *body.Collider
	cover    cover
}

// cover is a wall's shape, from the map's position. The zero value is no wall.
type cover struct {
	box   fixed.Box
	round bool
}

func (c *colliders) follow(s *survey, w *WallRooms, m *tilemap.Tilemap) {
	if structure := m.Scene().Structure(); c.structure != structure {
		c.structure = structure
		c.relist(s, m.Scene())
	}
	origin, layer, listed := m.Entity().Position(), "", false
	for i := range c.watched {
		each, now := &c.watched[i], cover{}
		collider := each.collider
		if collider.Layer != layer {
			layer, listed = collider.Layer, w.WallLayers.Has(collider.Layer)
		}
		if listed && collider.WallLike() {
			now = cover{collider.Bounds().Moved(origin.Neg()), collider.Shape == body.Circle}
		}
		if now != each.cover {
			c.stamp(s, each.cover, -1)
			c.stamp(s, now, 1)
			each.cover = now
		}
	}
}

func (c *colliders) relist(s *survey, in *scene.Scene) {
	before := map[*body.Collider]cover{}
	for _, each := range c.watched {
		if each.cover != (cover{}) {
			before[each.collider] = each.cover
		}
	}
	c.watched = c.watched[:0]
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
		counts, part := c.counts[chunk], cells.Intersect(tilemap.ChunkBox(s.key(chunk)))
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
	if c.round {
		return p.Sub(c.box.Center()).Length() < c.box.Size().X/2
	}
	return c.box.Contains(p) && p.X != c.box.Max.X && p.Y != c.box.Min.Y && (!slanted || p.X != c.box.Min.X && p.Y != c.box.Max.Y)
}

// over marks a chunk's cells that are under a wall collider.
func (c *colliders) over(chunk int) (walls tilemap.ChunkBits) {
	if counts := c.counts[chunk]; counts != nil {
		for place, count := range counts {
			walls[place/side] |= uint32(min(count, 1)) << (place % side)
		}
	}
	return walls
}
