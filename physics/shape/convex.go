// Package shape holds convex shapes (Convex), and tests a Pair of them for overlap and for where a moving one hits the
// other (Hit). Split cuts any polygon into convex shapes.
//
// Every answer comes from the separating axis test: two convex shapes are apart if their projections on some axis are.
// Shapes must be smaller, and nearer each other, than MaxDistance.
package shape

import (
	"slices"

	"tilewright/physics/fixed"
)

// MaxDistance is the greatest size or distance whose products fit in a Num.
const MaxDistance = 50_000 * fixed.One

// Convex is a polygon, a circle or a point, about its own origin. It is not changed once made.
type Convex struct {
	// Corners go round a polygon. A circle has one, its middle.
	Corners []fixed.Vec
	Radius  fixed.Num
	Box     fixed.Box
	// SlantedAxes are the normals of the sides that are neither level nor upright.
	SlantedAxes []Axis
}

// Axis is a direction whose Length is close to 1. A side with a simple slope, such as 1 in 2, keeps that slope exactly,
// so that a row of such sides makes one straight wall.
type Axis struct {
	Direction fixed.Vec
	Length    fixed.Num
}

// Point is the shape that has no size.
var Point = Polygon(fixed.Vec{})

// Polygon is the shape with these corners, which must go round a convex area either way.
func Polygon(corners ...fixed.Vec) *Convex {
	c := &Convex{Corners: corners, Box: fixed.Around(corners...)}
	for i, corner := range corners {
		side := corners[(i+1)%len(corners)].Sub(corner)
		if side.X == 0 || side.Y == 0 {
			continue
		}
		if axis := axisAlong(fixed.Vec{X: -side.Y * side.X.Sign(), Y: side.X.Abs()}); !slices.Contains(c.SlantedAxes, axis) {
			c.SlantedAxes = append(c.SlantedAxes, axis)
		}
	}
	return c
}

// axisAlong scales a direction to a length close to 1. If its parts reduce to a simple ratio, it keeps that ratio
// exact.
func axisAlong(way fixed.Vec) Axis {
	const simplest = 4096
	divisor := way.X.Abs()
	for rest := way.Y.Abs(); rest != 0; {
		divisor, rest = rest, divisor%rest
	}
	simple := fixed.Vec{X: way.X / divisor, Y: way.Y / divisor}
	way = way.WithLength(fixed.One)
	if simple.Longest() <= simplest {
		way = simple.Part(way.Longest()/simple.Longest(), 1)
	}
	return Axis{way, way.Length()}
}

// Rectangle is an upright rectangle with its middle at the origin.
func Rectangle(size fixed.Vec) *Convex {
	corners := fixed.Centered(fixed.Vec{}, size).Corners()
	return Polygon(corners[:]...)
}

// Diamond is the rhombus that touches the middle of each side of a Rectangle of a size.
func Diamond(size fixed.Vec) *Convex {
	x, y := size.X/2, size.Y/2
	return Polygon(fixed.Vec{Y: y}, fixed.Vec{X: x}, fixed.Vec{Y: -y}, fixed.Vec{X: -x})
}

// circleAxes are the axes on which a moving circle is tested. With them it rounds a corner as a polygon of 32 sides
// would.
var circleAxes = func() (axes []Axis) {
	for _, way := range []fixed.Vec{{X: 1, Y: 5}, {X: 5, Y: 12}, {X: 2, Y: 3}, {X: 1, Y: 1}, {X: 3, Y: 2}, {X: 12, Y: 5}, {X: 5, Y: 1}} {
		axes = append(axes, axisAlong(way), axisAlong(fixed.Vec{X: -way.X, Y: way.Y}))
	}
	return axes
}()

// Circle is a circle with its middle at the origin.
func Circle(radius fixed.Num) *Convex {
	return &Convex{Corners: Point.Corners, Radius: radius, Box: fixed.Box{}.Grown(radius), SlantedAxes: circleAxes}
}

// project gives the interval of an axis that the shape covers, in the raw units of fixed.Vec.Dot.
func (c *Convex) project(axis Axis) (low, high fixed.Num) {
	low = c.Corners[0].Dot(axis.Direction)
	high = low
	for _, corner := range c.Corners[1:] {
		along := corner.Dot(axis.Direction)
		low, high = min(low, along), max(high, along)
	}
	return low - c.Radius*axis.Length, high + c.Radius*axis.Length
}

// Contains says whether a point is inside the shape or on its edge.
func (c *Convex) Contains(point fixed.Vec) bool {
	if !c.Box.Contains(point) {
		return false
	}
	if c.Radius > 0 {
		return point.Length() <= c.Radius
	}
	for _, axis := range c.SlantedAxes {
		if low, high := c.project(axis); point.Dot(axis.Direction) < low || point.Dot(axis.Direction) > high {
			return false
		}
	}
	return true
}
