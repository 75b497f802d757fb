package tilemap

import (
	"cmp"
	"errors"
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/scene"
)

// Shape is the shape of a map's cells.
type Shape uint8

// The shapes. Staggered is diamonds in shifted rows, as Tiled has.
const (
	Square Shape = iota
	Isometric
	Hex
	Staggered
	Oblique
)

// Options implements field.Chooser.
func (Shape) Options() []string {
	return []string{"Square", "Isometric", "Hex", "Staggered", "Oblique"}
}

func (s Shape) diamonds() bool { return s == Isometric || s == Staggered }

// StaggerAxis is what a hex or staggered map shifts.
type StaggerAxis uint8

// The axes.
const (
	ShiftRows StaggerAxis = iota
	ShiftColumns
)

// Options implements field.Chooser.
func (StaggerAxis) Options() []string { return []string{"Rows", "Columns"} }

// StaggerIndex is which lines a hex or staggered map shifts.
type StaggerIndex uint8

// The indexes.
const (
	ShiftOdd StaggerIndex = iota
	ShiftEven
)

// Options implements field.Chooser.
func (StaggerIndex) Options() []string { return []string{"Odd", "Even"} }

// DrawOrder is the way that tiles are drawn along a row, and then row after row.
type DrawOrder uint8

// The draw orders.
const (
	RightDown DrawOrder = iota
	RightUp
	LeftDown
	LeftUp
)

// Options implements field.Chooser.
func (DrawOrder) Options() []string { return []string{"RightDown", "RightUp", "LeftDown", "LeftUp"} }

// Leftward says whether a row is drawn from its right end.
func (o DrawOrder) Leftward() bool { return o == LeftDown || o == LeftUp }

// Upward says whether the bottom row is drawn first.
func (o DrawOrder) Upward() bool { return o == RightUp || o == LeftUp }

// form is the settings that decide a grid, whatever its size.
type form struct {
	shape  Shape
	axis   StaggerAxis
	index  StaggerIndex
	side   fixed.Num
	skew   fixed.Vec
	pixels image.Point // 0 if tiles are stretched to their cells
}

func (m *Tilemap) form() form {
	f := form{m.Shape, m.StaggerAxis, m.StaggerIndex, m.HexSide, m.Skew, m.CellPixels.Floor()}
	if f.pixels.X == 0 || f.pixels.Y == 0 { // One alone means a square.
		side := max(f.pixels.X, f.pixels.Y)
		f.pixels = image.Pt(side, side)
	}
	return f
}

func (f form) cellSize(width fixed.Num) fixed.Vec {
	switch {
	case f.pixels.X > 0:
		return fixed.Vec{X: width, Y: max(fixed.MulDiv(width, fixed.Num(f.pixels.Y), fixed.Num(f.pixels.X)), 2)}
	case f.shape.diamonds():
		return fixed.Vec{X: width, Y: width / 2}
	}
	return fixed.Vec{X: width, Y: width}
}

func (f form) geometry(size fixed.Vec) grid.Geometry {
	stagger := grid.Stagger{Size: size, Columns: f.axis == ShiftColumns, Even: f.index == ShiftEven}
	switch f.shape {
	case Square:
		return grid.Square(size)
	case Isometric:
		return grid.Isometric(size)
	case Oblique:
		const parts = 16
		return grid.Oblique(size, fixed.Vec{
			X: fixed.MulDiv(f.skew.X, size.X, fixed.FromInt(cmp.Or(f.pixels.X, parts))), Y: fixed.MulDiv(f.skew.Y, size.Y, fixed.FromInt(cmp.Or(f.pixels.Y, parts))),
		})
	case Hex:
		stagger.Side = size.Y.Mul(f.side)
		if stagger.Columns {
			stagger.Side = size.X.Mul(f.side)
		}
	}
	return grid.Staggered(stagger)
}

var errBadGuide = errors.New("needs another tilemap, which is not inside this one and does not line up with it")

// guide is the tilemap whose settings decide this one's grid.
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
	f := guide.form()
	return f.geometry(f.cellSize(guide.TileSize))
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

// SnapAll settles every map that is on.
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

// GridAt undoes PointAt.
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

// Bounds is the box in the world round the map's grid.
func (m *Tilemap) Bounds() fixed.Box {
	return grid.Bounds(m.Geometry(), image.Rectangle{Max: m.Size()}).Moved(m.Entity().Position())
}

// PictureOf is the box in the world where a cell's tile is drawn.
func (m *Tilemap) PictureOf(cell image.Point) fixed.Box {
	return m.Appearance().ToWorld(m.Appearance().Box(m.Display().At(cell)), m.Geometry()).Moved(m.CellCenter(cell))
}
