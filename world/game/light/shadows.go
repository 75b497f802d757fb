package light

import (
	"image"
	"math"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/physics/motion"
	"tilewright/physics/tiles"
	"tilewright/world/game/body"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// edgeFinder finds the edges that cast shadows. Each scene has one, which keeps its memory from one light to the next.
type edgeFinder struct {
	found  []stage.ShadowEdge
	placed []tiles.Placed
	// cellSides has the sides of a cell of geometry, indexed by whether the cell's column and row are odd.
	cellSides [2][2][]cellSide
	geometry  grid.Geometry
	// solids lists the scene's colliders as they were at solidsVersion.
	solids        []solid
	solidsVersion sceneVersion
}

var edgeFinders = scene.NewCache[edgeFinder]()

// cellSide is one side of a cell, measured from the cell's center, and the step to the neighbor across it.
type cellSide struct {
	from, to fixed.Vec
	across   image.Point
}

// ShadowEdges implements stage.LightSource. The edges are those of walls and colliders within the light's radius.
func (l *Light) ShadowEdges(found []stage.ShadowEdge) (fixed.Vec, []stage.ShadowEdge) {
	origin := l.Entity().DrawnPosition()
	if !l.Shadows {
		return l.Emission().Position, found
	}
	f := edgeFinders.Of(l.Scene())
	f.found = found
	reach, filter := fixed.Around(origin).Grown(l.Radius), tilemap.Filter{Ignore: l.IgnoreLayers}
	for _, walls := range tilemap.AllWalls(l.Scene()) {
		if filter.Meets(walls.Owner.Layer, nil) {
			origin = moveOutOfWall(walls, origin)
			f.addWalls(walls, reach)
		}
	}
	f.addColliders(l, origin, reach)
	lift := stage.LiftOf(l.Entity()) // The shadows lie at the height of the ground under the light.
	for i := len(found); lift.Y != 0 && i < len(f.found); i++ {
		f.found[i].From, f.found[i].To = f.found[i].From.Add(lift), f.found[i].To.Add(lift)
	}
	return origin.Add(lift), f.found
}

// opaque reports whether a shape fills its whole cell and blocks light from every side.
func opaque(b *tiles.Shape) bool { return b.Whole && !b.OneWay }

// moveOutOfWall moves a light that is inside a wall to just past the wall's nearest open side, so that it shines into
// one room. Between two equally near sides it takes the lower, since that is the face of the wall that the art shows.
func moveOutOfWall(walls *tilemap.Walls, origin fixed.Vec) fixed.Vec {
	geometry, local := walls.Geometry, origin.Sub(walls.Origin)
	cell := geometry.CellAt(local)
	if !opaque(walls.At(cell)) {
		return origin
	}
	center, least := geometry.Center(cell), fixed.Num(-1)
	local.Y -= geometry.CellSize().Y / 64
	for _, step := range geometry.Sides(cell) {
		next, onMap := geometry.Center(cell.Add(step)), cell.Add(step).In(image.Rectangle{Max: walls.Size})
		if gap := next.Sub(local).Length(); onMap && !opaque(walls.At(cell.Add(step))) && (least < 0 || gap < least) {
			least, origin = gap, center.Add(next.Sub(center).Part(3, 4)).Add(walls.Origin)
		}
	}
	return origin
}

// addWalls adds the edges of the walls in a box. It skips the sides that two solid cells share.
func (f *edgeFinder) addWalls(walls *tilemap.Walls, reach fixed.Box) {
	f.placed = walls.Near(reach, f.placed[:0])
	if len(f.placed) > 0 && f.geometry != walls.Geometry {
		f.findCellSides(walls.Geometry)
	}
	depth := walls.Geometry.CellSize().X
	for _, placed := range f.placed {
		switch {
		case opaque(placed.Shape):
			for _, e := range f.cellSides[placed.Cell.X&1][placed.Cell.Y&1] {
				if !opaque(walls.At(placed.Cell.Add(e.across))) {
					f.found = append(f.found, stage.ShadowEdge{From: placed.Center.Add(e.from), To: placed.Center.Add(e.to), Depth: depth})
				}
			}
		case !placed.OneWay && placed.Cliffs == 0:
			for _, piece := range placed.Pieces {
				f.addPolygon(piece.Corners, placed.Center, depth)
			}
		}
	}
}

// addPolygon adds a polygon's edges, moved by at, in the direction that has the inside on the left.
func (f *edgeFinder) addPolygon(corners []fixed.Vec, at fixed.Vec, depth fixed.Num) {
	reversed := clockwise(corners)
	for i, corner := range corners {
		edge := stage.ShadowEdge{From: corner.Add(at), To: corners[(i+1)%len(corners)].Add(at), Depth: depth}
		if reversed {
			edge.From, edge.To = edge.To, edge.From
		}
		f.found = append(f.found, edge)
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

// findCellSides pairs each side of a cell with the neighbor that lies across it.
func (f *edgeFinder) findCellSides(geometry grid.Geometry) {
	corners := slices.Clone(geometry.Corners())
	if clockwise(corners) {
		slices.Reverse(corners)
	}
	f.geometry, f.cellSides = geometry, [2][2][]cellSide{}
	for _, cell := range [...]image.Point{{0, 0}, {0, 1}, {1, 0}, {1, 1}} {
		for i, from := range corners {
			to := corners[(i+1)%len(corners)]
			across := geometry.CellAt(geometry.Center(cell).Add(from).Add(to)).Sub(cell)
			f.cellSides[cell.X][cell.Y] = append(f.cellSides[cell.X][cell.Y], cellSide{from, to, across})
		}
	}
}

// solid is a collider that may cast a shadow, and where it is.
type solid struct {
	collider *body.Collider
	box      fixed.Box
	outline  *motion.Outline
}

func (s solid) contains(p fixed.Vec) bool {
	return s.box.Contains(p) && (s.outline == nil || s.outline.Covers(p.Sub(s.box.Center())))
}

type sceneVersion struct {
	scene   *scene.Scene
	version uint64
}

// addColliders adds the edges of the colliders in a box. It skips those that contain the light, such as the collider of
// whoever carries it.
func (f *edgeFinder) addColliders(l *Light, origin fixed.Vec, reach fixed.Box) {
	if now := (sceneVersion{l.Scene(), l.Scene().Version()}); now != f.solidsVersion {
		f.solidsVersion, f.solids = now, f.solids[:0]
		for _, collider := range scene.All[*body.Collider](now.scene) {
			if collider.WallLike() {
				f.solids = append(f.solids, solid{collider, collider.Bounds(), collider.Outline()})
			}
		}
	}
	for _, s := range f.solids {
		if !s.box.Touches(reach) || s.contains(origin) || !l.ColliderLayers.Has(s.collider.Layer) || l.IgnoreLayers.Has(s.collider.Layer) {
			continue
		}
		if s.outline != nil {
			for _, piece := range s.outline.Pieces {
				f.addPolygon(piece.Corners, s.box.Center(), fixed.One)
			}
			continue
		}
		corners := s.box.Corners()
		if s.collider.Shape != body.Circle {
			f.addPolygon(corners[:], fixed.Vec{}, fixed.One)
			continue
		}
		var circle [16]fixed.Vec
		for i := range circle {
			circle[i] = fixed.V(math.Sincos(2 * math.Pi * float64(i) / float64(len(circle)))).Scale(s.collider.Radius)
		}
		f.addPolygon(circle[:], s.box.Center(), fixed.One)
	}
}
