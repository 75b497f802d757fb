package grid

import (
	"image"
	"iter"

	"tilewright/physics/fixed"
)

type oblique struct {
	lattice
	skew fixed.Vec
}

// Oblique is a grid of rectangles that are sheared: each row is moved skew.X right of the one above, and each
// column skew.Y below the one before. A shear that would flatten the cells, or turn them over, is left out.
func Oblique(size, skew fixed.Vec) Geometry {
	o := oblique{lattice{size}, skew}
	if o.areaRatio() < fixed.One/100 {
		o.skew = fixed.Vec{}
	}
	return o
}

// areaRatio is a cell's area divided by the area of the rectangle before it was sheared.
func (o oblique) areaRatio() fixed.Num {
	return fixed.One - o.skew.X.Div(o.size.X).Mul(o.skew.Y.Div(o.size.Y))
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
