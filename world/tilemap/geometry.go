package tilemap

import (
	"errors"
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/scene"
	"tilewright/world/tilemap/layout"
)

// layout collects this tilemap's own grid settings.
func (m *Tilemap) layout() layout.Layout {
	pixels := m.CellPixels.Floor()
	if pixels.X == 0 || pixels.Y == 0 { // Only one side is given, which means a square.
		side := max(pixels.X, pixels.Y)
		pixels = image.Pt(side, side)
	}
	return layout.Layout{Shape: m.Shape, Axis: m.StaggerAxis, Index: m.StaggerIndex, HexSide: m.HexSide, Skew: m.Skew, CellPixels: pixels}
}

var errBadGuide = errors.New("needs another tilemap, which is not inside this one and does not line up with it")

// guide returns the tilemap whose fields decide this one's grid: the end of the chain of Lines Up With fields, or this
// layer's own map if that chain is a loop or leads inside the map.
func (m *Tilemap) guide() *Tilemap {
	own := m.Map()
	const longestChain = 16
	for at, links := own, 0; links < longestChain; links++ {
		next := scene.Get[*Tilemap](m.Scene().Entity(at.LinesUpWith))
		if next == nil {
			return at
		}
		if next.Entity().Within(own.Entity()) {
			break
		}
		at = next.Map()
	}
	return own
}

// Geometry lays the map's cells out, in world units from its entity's position.
func (m *Tilemap) Geometry() grid.Geometry {
	guide := m.guide()
	settings := guide.layout()
	return settings.Geometry(settings.CellSize(guide.TileSize))
}

// SnapToGuide moves a map that lines up with another to the nearest place where their cells coincide.
func (m *Tilemap) SnapToGuide() {
	if m.LinesUpWith == 0 || m.IsLayer() || m.guide() == m {
		return
	}
	geometry, origin := m.Geometry(), m.guide().Entity().Position()
	first := geometry.Center(image.Point{})
	wanted := m.Entity().Position().Sub(origin).Add(first)
	under, period := geometry.CellAt(wanted), geometry.Period()
	var nearest fixed.Vec
	least := fixed.Num(-1)
	for _, offset := range append([]image.Point{{}}, geometry.Sides(under)...) {
		cell := under.Add(offset)
		gap := geometry.Center(cell).Sub(wanted)
		distance := gap.X.Mul(gap.X) + gap.Y.Mul(gap.Y)
		if cell.X%period.X == 0 && cell.Y%period.Y == 0 && (least < 0 || distance < least) {
			nearest, least = geometry.Center(cell), distance
		}
	}
	m.Entity().SetPosition(origin.Add(nearest).Sub(first))
}

// SnapAll calls SnapToGuide on every map that is turned on.
func SnapAll(s *scene.Scene) {
	for _, m := range scene.All[*Tilemap](s) {
		m.SnapToGuide()
	}
}

// CellAt is the cell under a point in the world. It may be off the map.
func (m *Tilemap) CellAt(point fixed.Vec) image.Point {
	return m.Geometry().CellAt(point.Sub(m.Entity().Position()))
}

// CellCenter is the middle of a cell in the world.
func (m *Tilemap) CellCenter(cell image.Point) fixed.Vec {
	return m.Geometry().Center(cell).Add(m.Entity().Position())
}

// PointAt is the point in the world so many columns and rows along the grid.
func (m *Tilemap) PointAt(along fixed.Vec) fixed.Vec {
	return m.Geometry().PointAt(along).Add(m.Entity().Position())
}

// GridAt returns how many columns and rows along the grid a point in the world is.
func (m *Tilemap) GridAt(point fixed.Vec) fixed.Vec {
	return m.Geometry().GridAt(point.Sub(m.Entity().Position()))
}

// Neighbors lists the cells that share a side with a cell, on the map or off it.
func (m *Tilemap) Neighbors(cell image.Point) []image.Point {
	var cells []image.Point
	for _, side := range m.Geometry().Sides(cell) {
		cells = append(cells, cell.Add(side))
	}
	return cells
}

// Outline is the polygon in the world round a box of cells.
func (m *Tilemap) Outline(cells image.Rectangle) []fixed.Vec {
	corners, position := m.Geometry().Outline(cells), m.Entity().Position()
	for i := range corners {
		corners[i] = corners[i].Add(position)
	}
	return corners
}

// OutlineOf is Outline for scripts.
func (m *Tilemap) OutlineOf(x, y, w, h int) ([]fixed.Vec, error) {
	if err := CheckSize(image.Pt(w, h)); err != nil {
		return nil, err
	}
	return m.Outline(image.Rect(x, y, x+w, y+h)), nil
}

// Bounds is the box in the world round the map's grid, with room above for its highest ground.
func (m *Tilemap) Bounds() fixed.Box {
	box := grid.Bounds(m.Geometry(), image.Rectangle{Max: m.Size()})
	if surface := m.Surface(); surface != nil {
		box.Max.Y += surface.MaxLift()
	}
	return box.Moved(m.Entity().Position())
}
