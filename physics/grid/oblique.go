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

// areaRatio is a cell's area as a part of the rectangle's.
func (o oblique) areaRatio() fixed.Num {
	return fixed.One - o.skew.X.Div(o.size.X).Mul(o.skew.Y.Div(o.size.Y))
}

func (o oblique) Center(cell image.Point) fixed.Vec {
	x, y := fixed.Num(2*cell.X+1), fixed.Num(2*cell.Y+1)
	return fixed.Vec{X: (x*o.size.X + y*o.skew.X) / 2, Y: -(y*o.size.Y + x*o.skew.Y) / 2}
}

func (o oblique) CellAt(point fixed.Vec) image.Point {
	at := o.GridAt(point)
	return at.Floor()
}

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

// Skew is an oblique grid's, and nothing for any other.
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

// Projection is how a drawing that lies on a map is slanted on screen. Here y is down.
type Projection struct {
	across, down fixed.Vec
	// Diamonds is true if things stand on a cell's bottom corner, not on its bottom edge.
	Diamonds bool
}

// Flat is the ground of a map that is seen from straight above.
var Flat = Projection{across: fixed.Vec{X: fixed.One}, down: fixed.Vec{Y: fixed.One}}

// ProjectionOf is a grid's ground. A diamond's side is as long on it as the diamond is tall on screen.
func ProjectionOf(g Geometry) Projection {
	switch g := g.(type) {
	case diamond:
		wide := g.size.X.Div(g.size.Y) / 2
		return Projection{fixed.Vec{X: wide, Y: fixed.Half}, fixed.Vec{X: -wide, Y: fixed.Half}, true}
	case oblique:
		return Projection{across: fixed.Vec{X: fixed.One, Y: g.skew.Y.Div(g.size.X)}, down: fixed.Vec{X: g.skew.X.Div(g.size.Y), Y: fixed.One}}
	}
	return Flat
}

// OnScreen converts a distance along the ground.
func (g Projection) OnScreen(p fixed.Vec) fixed.Vec {
	return g.across.Scale(p.X).Add(g.down.Scale(p.Y))
}

// Along undoes OnScreen. A ground that is seen edge on has no distances.
func (g Projection) Along(p fixed.Vec) fixed.Vec {
	cross := func(a, b fixed.Vec) fixed.Num { return a.X.Mul(b.Y) - a.Y.Mul(b.X) }
	area := cross(g.across, g.down)
	if area == 0 {
		return fixed.Vec{}
	}
	return fixed.Vec{X: cross(p, g.down).Div(area), Y: cross(g.across, p).Div(area)}
}
