package grid

import "tilewright/physics/fixed"

// Projection says how a drawing that lies flat on a map is slanted on screen. Here y is down.
type Projection struct {
	across, down fixed.Vec
	// Diamonds is true if things stand on a cell's bottom corner, not on its bottom edge.
	Diamonds bool
}

// Flat is the projection of a map that is seen from straight above.
var Flat = Projection{across: fixed.Vec{X: fixed.One}, down: fixed.Vec{Y: fixed.One}}

// ProjectionOf is the projection of a grid. On the ground, a diamond's side is as long as the diamond is tall on
// screen.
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

// OnScreen converts a vector along the ground to the screen.
func (g Projection) OnScreen(p fixed.Vec) fixed.Vec {
	return g.across.Scale(p.X).Add(g.down.Scale(p.Y))
}

// Along undoes OnScreen. It gives zero if the ground is seen edge on.
func (g Projection) Along(p fixed.Vec) fixed.Vec {
	cross := func(a, b fixed.Vec) fixed.Num { return a.X.Mul(b.Y) - a.Y.Mul(b.X) }
	area := cross(g.across, g.down)
	if area == 0 {
		return fixed.Vec{}
	}
	return fixed.Vec{X: cross(p, g.down).Div(area), Y: cross(g.across, p).Div(area)}
}

// Slant is a diamond's height over its width on a grid of diamonds, whose ground is seen at
// an angle. On other grids it is 0.
func Slant(g Geometry) fixed.Num {
	shifted, isShifted := g.(staggered)
	if _, isDiamond := g.(diamond); !isDiamond && (!isShifted || shifted.Side != 0) {
		return 0
	}
	return max(g.CellSize().Y.Div(g.CellSize().X), 1)
}
