// Package shape holds convex shapes (Convex), and tests a Pair of them for overlap and for where a moving one hits the
// other (Hit). Split cuts any polygon into convex shapes.
//
// Every answer comes from the separating axis test: two convex shapes are apart if their projections on some axis are.
// Shapes must be smaller, and nearer each other, than MaxDistance.
package shape

import (
	"math/bits"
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

// Split cuts any polygon into convex pieces, by ear clipping. A polygon with no area, such as a line, gives its sides.
func Split(outline []fixed.Vec) []*Convex {
	corners := slices.Compact(slices.Clone(outline))
	if last := len(corners) - 1; last > 0 && corners[0] == corners[last] {
		corners = corners[:last]
	}
	if len(corners) < 2 {
		return nil
	}
	turns := windingOf(corners)
	if turns.area < 0 {
		slices.Reverse(corners)
		turns = windingOf(corners)
	}
	var pieces []*Convex
	for len(corners) > 2 && (turns.area == 0 || !turns.convex) {
		ear := turns.findEar(corners)
		if ear < 0 {
			break
		}
		if before, tip, after := cornerAndNeighbors(corners, ear); turns.turn(before, tip, after) > 0 {
			pieces = append(pieces, Polygon(before, tip, after))
		}
		corners = slices.Delete(corners, ear, ear+1)
		turns = windingOf(corners)
	}
	if turns.area > 0 && turns.convex {
		return append(pieces, Polygon(corners...))
	}
	for i := range corners { // What is left has no area, or crosses itself.
		if _, from, to := cornerAndNeighbors(corners, i); len(corners) > 2 || i == 0 {
			pieces = append(pieces, Polygon(from, to))
		}
	}
	return pieces
}

func cornerAndNeighbors(corners []fixed.Vec, i int) (before, at, after fixed.Vec) {
	return corners[(i+len(corners)-1)%len(corners)], corners[i], corners[(i+1)%len(corners)]
}

// winding holds a polygon's signed area and whether it is convex. Coordinates are shifted right by shift, so that their
// products cannot overflow.
type winding struct {
	shift  int
	area   fixed.Num
	convex bool
}

func windingOf(corners []fixed.Vec) winding {
	w := winding{shift: max(bits.Len64(uint64(fixed.Around(corners...).Size().Longest()))-26, 0), convex: true}
	for i := range corners {
		before, at, after := cornerAndNeighbors(corners, i)
		w.area += w.turn(corners[0], at, after)
		w.convex = w.convex && w.turn(before, at, after) >= 0
	}
	return w
}

// turn is positive where a path through three points turns left.
func (w winding) turn(from, through, to fixed.Vec) fixed.Num {
	in, out := through.Sub(from), to.Sub(through)
	return (in.X>>w.shift)*(out.Y>>w.shift) - (in.Y>>w.shift)*(out.X>>w.shift)
}

// findEar finds a corner whose triangle holds no other corner, and so can be cut off. It gives -1 if there is none.
func (w winding) findEar(corners []fixed.Vec) int {
	for i := range corners {
		before, tip, after := cornerAndNeighbors(corners, i)
		inCut := func(p fixed.Vec) bool {
			return p != before && p != tip && p != after && w.turn(before, tip, p) >= 0 && w.turn(tip, after, p) >= 0 && w.turn(after, before, p) >= 0
		}
		if turn := w.turn(before, tip, after); turn == 0 && w.area != 0 || turn > 0 && !slices.ContainsFunc(corners, inCut) {
			return i
		}
	}
	return -1
}
