// Package shape holds convex shapes, and says where they overlap and when one that moves meets another.
//
// Every answer comes from the same test: two convex shapes are apart if their shadows on some
// axis are. Shapes must be smaller, and nearer each other, than Far.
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
	// SlantedAxes are the axes across its sides, but for the level and upright ones.
	SlantedAxes []Axis
}

// Axis is a direction whose Length is close to 1. Sides with a simple slope keep it
// exactly, so that a row of them makes one straight wall.
type Axis struct {
	Direction fixed.Vec
	Length    fixed.Num
}

// Point has no size.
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

// Rectangle is upright, about its middle.
func Rectangle(size fixed.Vec) *Convex {
	corners := fixed.Centered(fixed.Vec{}, size).Corners()
	return Polygon(corners[:]...)
}

// Diamond touches the middle of each side of a rectangle of a size.
func Diamond(size fixed.Vec) *Convex {
	x, y := size.X/2, size.Y/2
	return Polygon(fixed.Vec{Y: y}, fixed.Vec{X: x}, fixed.Vec{Y: -y}, fixed.Vec{X: -x})
}

// circleAxes are where a moving circle is flat: it rounds a corner as a polygon of 32 sides does.
var circleAxes = func() (axes []Axis) {
	for _, way := range []fixed.Vec{{X: 1, Y: 5}, {X: 5, Y: 12}, {X: 2, Y: 3}, {X: 1, Y: 1}, {X: 3, Y: 2}, {X: 12, Y: 5}, {X: 5, Y: 1}} {
		axes = append(axes, axisAlong(way), axisAlong(fixed.Vec{X: -way.X, Y: way.Y}))
	}
	return axes
}()

// Circle is about its middle.
func Circle(radius fixed.Num) *Convex {
	return &Convex{Corners: Point.Corners, Radius: radius, Box: fixed.Box{}.Grown(radius), SlantedAxes: circleAxes}
}

// project is the part of an axis that the shape covers, in the units of Dot.
func (c *Convex) project(axis Axis) (low, high fixed.Num) {
	low = c.Corners[0].Dot(axis.Direction)
	high = low
	for _, corner := range c.Corners[1:] {
		along := corner.Dot(axis.Direction)
		low, high = min(low, along), max(high, along)
	}
	return low - c.Radius*axis.Length, high + c.Radius*axis.Length
}

// Contains counts the edges as inside.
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
