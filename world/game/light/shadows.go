package light

import (
	"image"
	"math"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/physics/tiles"
	"tilewright/world/game/body"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// caster finds what casts shadows. It keeps its memory from one light to the next.
type caster struct {
	sides  []stage.ShadowEdge
	placed []tiles.Placed
	// edges are those of geometry's cells, by whether the column and the row are odd.
	edges    [2][2][]edge
	geometry grid.Geometry
	// solids are the scene's as of listed.
	solids []solid
	listed moment
}

var casters = scene.NewCache[caster]()

// edge is a side of a cell, about its middle, and the step to the cell across it.
type edge struct {
	from, to fixed.Vec
	across   image.Point
}

// ShadowEdges implements stage.LightSource. The edges are those of walls and colliders within the light's radius.
func (l *Light) ShadowEdges(sides []stage.ShadowEdge) (fixed.Vec, []stage.ShadowEdge) {
	eye := l.Entity().Position()
	if !l.Shadows {
		return eye, sides
	}
	c := casters.Of(l.Scene())
	c.sides = sides
	reach, filter := fixed.Around(eye).Grown(l.Radius), tilemap.Filter{Ignore: l.IgnoreLayers}
	for _, walls := range tilemap.AllWalls(l.Scene()) {
		if filter.Meets(walls.Owner.Layer, nil) {
			eye = outOf(walls, eye)
			c.addWalls(walls, reach)
		}
	}
	c.addColliders(l, eye, reach)
	return eye, c.sides
}

func opaque(b *tiles.Shape) bool { return b.Whole && !b.OneWay }

// outOf moves a light that hangs on a wall to just past the wall's nearest open side, so that it
// shines into one room. Of two as near, it takes the lower: that is the face which the art shows.
func outOf(walls *tilemap.Walls, eye fixed.Vec) fixed.Vec {
	geometry, local := walls.Geometry, eye.Sub(walls.Origin)
	cell := geometry.CellAt(local)
	if !opaque(walls.At(cell)) {
		return eye
	}
	middle, least := geometry.Center(cell), fixed.Num(-1)
	local.Y -= geometry.CellSize().Y / 64
	for _, step := range geometry.Sides(cell) {
		next, onMap := geometry.Center(cell.Add(step)), cell.Add(step).In(image.Rectangle{Max: walls.Size})
		if gap := next.Sub(local).Length(); onMap && !opaque(walls.At(cell.Add(step))) && (least < 0 || gap < least) {
			least, eye = gap, middle.Add(next.Sub(middle).Part(3, 4)).Add(walls.Origin)
		}
	}
	return eye
}

func (c *caster) addWalls(walls *tilemap.Walls, reach fixed.Box) {
	if c.placed = walls.Near(reach, c.placed[:0]); len(c.placed) > 0 && c.geometry != walls.Geometry {
		c.learn(walls.Geometry)
	}
	thick := walls.Geometry.CellSize().X
	for _, placed := range c.placed {
		switch {
		case opaque(placed.Shape):
			for _, e := range c.edges[placed.Cell.X&1][placed.Cell.Y&1] {
				if !opaque(walls.At(placed.Cell.Add(e.across))) {
					c.sides = append(c.sides, stage.ShadowEdge{From: placed.Center.Add(e.from), To: placed.Center.Add(e.to), Depth: thick})
				}
			}
		case !placed.OneWay:
			for _, piece := range placed.Pieces {
				c.addPolygon(piece.Corners, placed.Center, thick)
			}
		}
	}
}

func (c *caster) addPolygon(corners []fixed.Vec, at fixed.Vec, thick fixed.Num) {
	turned := clockwise(corners)
	for i, corner := range corners {
		side := stage.ShadowEdge{From: corner.Add(at), To: corners[(i+1)%len(corners)].Add(at), Depth: thick}
		if turned {
			side.From, side.To = side.To, side.From
		}
		c.sides = append(c.sides, side)
	}
}

func clockwise(corners []fixed.Vec) bool {
	area := 0.0
	for i, corner := range corners {
		next := corners[(i+1)%len(corners)]
		area += float64(corner.X)*float64(next.Y) - float64(corner.Y)*float64(next.X)
	}
	return area < 0
}

// learn pairs each side of a cell with the neighbour that lies across it.
func (c *caster) learn(geometry grid.Geometry) {
	corners := slices.Clone(geometry.Corners())
	if clockwise(corners) {
		slices.Reverse(corners)
	}
	c.geometry, c.edges = geometry, [2][2][]edge{}
	for _, cell := range [...]image.Point{{0, 0}, {0, 1}, {1, 0}, {1, 1}} {
		for i, from := range corners {
			to := corners[(i+1)%len(corners)]
			across := geometry.CellAt(geometry.Center(cell).Add(from).Add(to)).Sub(cell)
			c.edges[cell.X][cell.Y] = append(c.edges[cell.X][cell.Y], edge{from, to, across})
		}
	}
}

// solid is a collider that may cast a shadow, and where it is.
type solid struct {
	collider *body.Collider
	box      fixed.Box
	drawn    *body.Drawn
}

func (s solid) holds(p fixed.Vec) bool {
	return s.box.Contains(p) && (s.drawn == nil || s.drawn.Covers(p.Sub(s.box.Center())))
}

type moment struct {
	scene   *scene.Scene
	version uint64
}

// addColliders leaves out those that the light is in, such as that of whoever carries it.
func (c *caster) addColliders(l *Light, eye fixed.Vec, reach fixed.Box) {
	if now := (moment{l.Scene(), l.Scene().Version()}); now != c.listed {
		c.listed, c.solids = now, c.solids[:0]
		for _, collider := range scene.All[*body.Collider](now.scene) {
			if collider.WallLike() {
				c.solids = append(c.solids, solid{collider, collider.Bounds(), collider.Drawn()})
			}
		}
	}
	for _, s := range c.solids {
		if !s.box.Touches(reach) || s.holds(eye) || !l.ColliderLayers.Has(s.collider.Layer) || l.IgnoreLayers.Has(s.collider.Layer) {
			continue
		}
		if s.drawn != nil {
			for _, piece := range s.drawn.Pieces {
				c.addPolygon(piece.Corners, s.box.Center(), fixed.One)
			}
			continue
		}
		corners := s.box.Corners()
		if s.collider.Shape != body.Circle {
			c.addPolygon(corners[:], fixed.Vec{}, fixed.One)
			continue
		}
		var round [16]fixed.Vec
		for i := range round {
			round[i] = fixed.V(math.Sincos(2 * math.Pi * float64(i) / float64(len(round)))).Scale(s.collider.Radius)
		}
		c.addPolygon(round[:], s.box.Center(), fixed.One)
	}
}
