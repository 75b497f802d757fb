package grid

import (
	"image"
	"iter"

	"tilewright/physics/fixed"
)

// lattice is what square, isometric and oblique grids share: straight columns and rows.
type lattice struct{ size fixed.Vec }

func (l lattice) CellSize() fixed.Vec             { return l.size }
func (lattice) Sides(image.Point) []image.Point   { return SideNeighbors[:] }
func (lattice) Period() image.Point               { return image.Pt(1, 1) }
func (lattice) Distance(from, to image.Point) int { return abs(to.X-from.X) + abs(to.Y-from.Y) }

func latticeOutline(g Geometry, cells image.Rectangle) []fixed.Vec {
	at := func(x, y int) fixed.Vec { return g.PointAt(fixed.FromPoint(image.Pt(x, y))) }
	return []fixed.Vec{at(cells.Min.X, cells.Min.Y), at(cells.Max.X, cells.Min.Y), at(cells.Max.X, cells.Max.Y), at(cells.Min.X, cells.Max.Y)}
}

type square struct{ lattice }

// Square is a grid of upright rectangles whose first cell has its top left at the origin.
func Square(size fixed.Vec) Geometry { return square{lattice{size}} }

func (s square) Center(cell image.Point) fixed.Vec {
	return fixed.Vec{X: s.size.X*fixed.Num(cell.X) + s.size.X/2, Y: -s.size.Y*fixed.Num(cell.Y) - s.size.Y/2}
}

func (s square) CellAt(point fixed.Vec) image.Point {
	return image.Pt(fixed.FloorDiv(point.X, s.size.X), fixed.FloorDiv(-point.Y, s.size.Y))
}

func (s square) PointAt(along fixed.Vec) fixed.Vec {
	return fixed.Vec{X: along.X.Mul(s.size.X), Y: -along.Y.Mul(s.size.Y)}
}

func (s square) GridAt(point fixed.Vec) fixed.Vec {
	return fixed.Vec{X: point.X.Div(s.size.X), Y: -point.Y.Div(s.size.Y)}
}

func (s square) Corners() []fixed.Vec {
	corners := fixed.Centered(fixed.Vec{}, s.size).Corners()
	return corners[:]
}

func (s square) Outline(cells image.Rectangle) []fixed.Vec { return latticeOutline(s, cells) }

func (square) Rows(cells image.Rectangle) iter.Seq[Row] { return straightRows(cells) }

func straightRows(cells image.Rectangle) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			if !yield(Row{image.Pt(cells.Min.X, y), image.Pt(1, 0), cells.Dx()}) {
				return
			}
		}
	}
}

type diamond struct{ lattice }

// Isometric is a grid of diamonds whose first cell has its top corner at the origin.
func Isometric(size fixed.Vec) Geometry { return diamond{lattice{size}} }

func (d diamond) Center(cell image.Point) fixed.Vec {
	return fixed.Vec{X: d.size.X * fixed.Num(cell.X-cell.Y) / 2, Y: -d.size.Y * fixed.Num(cell.X+cell.Y+1) / 2}
}

func (d diamond) CellAt(point fixed.Vec) image.Point { return d.GridAt(point).Floor() }

func (d diamond) PointAt(along fixed.Vec) fixed.Vec {
	return fixed.Vec{X: (along.X - along.Y).Mul(d.size.X) / 2, Y: -(along.X + along.Y).Mul(d.size.Y) / 2}
}

func (d diamond) GridAt(point fixed.Vec) fixed.Vec {
	across, down := point.X.Div(d.size.X), -point.Y.Div(d.size.Y)
	return fixed.Vec{X: down + across, Y: down - across}
}

func (d diamond) Corners() []fixed.Vec {
	x, y := d.size.X/2, d.size.Y/2
	return []fixed.Vec{{Y: y}, {X: x}, {Y: -y}, {X: -x}}
}

func (d diamond) Outline(cells image.Rectangle) []fixed.Vec { return latticeOutline(d, cells) }

func (diamond) Rows(cells image.Rectangle) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		if cells.Empty() {
			return
		}
		for sum := cells.Min.X + cells.Min.Y; sum <= cells.Max.X+cells.Max.Y-2; sum++ {
			first, last := max(cells.Min.X, sum-cells.Max.Y+1), min(cells.Max.X-1, sum-cells.Min.Y)
			if !yield(Row{image.Pt(first, sum-first), image.Pt(1, -1), last - first + 1}) {
				return
			}
		}
	}
}

type oblique struct {
	lattice
	skew fixed.Vec
}

// Oblique is a grid of rectangles that are sheared: each row is moved skew.X right of the one above, and each
// column skew.Y below the one before. A shear that would flatten the cells, or turn them over, is left out.
func Oblique(size, skew fixed.Vec) Geometry {
	// The shear multiplies a cell's area by areaRatio.
	if areaRatio := fixed.One - skew.X.Div(size.X).Mul(skew.Y.Div(size.Y)); areaRatio < fixed.One/100 {
		skew = fixed.Vec{}
	}
	return oblique{lattice{size}, skew}
}

func (o oblique) Center(cell image.Point) fixed.Vec {
	x, y := fixed.Num(2*cell.X+1), fixed.Num(2*cell.Y+1)
	return fixed.Vec{X: (x*o.size.X + y*o.skew.X) / 2, Y: -(y*o.size.Y + x*o.skew.Y) / 2}
}

func (o oblique) CellAt(point fixed.Vec) image.Point { return o.GridAt(point).Floor() }

func (o oblique) PointAt(along fixed.Vec) fixed.Vec {
	return fixed.Vec{X: along.X.Mul(o.size.X) + along.Y.Mul(o.skew.X), Y: -along.Y.Mul(o.size.Y) - along.X.Mul(o.skew.Y)}
}

func (o oblique) GridAt(point fixed.Vec) fixed.Vec {
	// Each divisor is the pitch of the lines, along the screen's axis that crosses them.
	return fixed.Vec{
		X: (point.X + fixed.MulDiv(point.Y, o.skew.X, o.size.Y)).Div(o.size.X - fixed.MulDiv(o.skew.Y, o.skew.X, o.size.Y)),
		Y: (-point.Y - fixed.MulDiv(point.X, o.skew.Y, o.size.X)).Div(o.size.Y - fixed.MulDiv(o.skew.X, o.skew.Y, o.size.X)),
	}
}

func (o oblique) Corners() []fixed.Vec {
	corners := o.Outline(One(image.Point{}))
	for i := range corners {
		corners[i] = corners[i].Sub(o.Center(image.Point{}))
	}
	return corners
}

func (o oblique) Outline(cells image.Rectangle) []fixed.Vec { return latticeOutline(o, cells) }

func (oblique) Rows(cells image.Rectangle) iter.Seq[Row] { return straightRows(cells) }

// Skew is the skew of an oblique grid, and zero for any other grid.
func Skew(g Geometry) fixed.Vec {
	o, _ := g.(oblique)
	return o.skew
}

// upright says whether rows run more or less across the screen, and columns down it.
func upright(g Geometry) bool {
	switch g.(type) {
	case square, oblique:
		return true
	}
	return false
}
