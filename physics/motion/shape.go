package motion

import (
	"fmt"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/shape"
)

// ShapeKind is the kind of a Shape.
type ShapeKind uint8

// The kinds of shape. A diamond is only ever the Footprint of another shape.
const (
	Box ShapeKind = iota
	Circle
	diamond
)

// Shape describes the shape of a body, about its middle. Shapes can be compared with ==.
type Shape struct {
	Kind ShapeKind
	// Size is the width and height of the box round the shape.
	Size fixed.Vec
	// Outline, if it is set, gives polygons that lie within a Box.
	Outline *Outline
}

// CircleShape is the circle of a radius.
func CircleShape(radius fixed.Num) Shape {
	return Shape{Kind: Circle, Size: fixed.Vec{X: 2 * radius, Y: 2 * radius}}
}

// Footprint is the diamond with which the shape collides with an isometric grid of a slant.
func (s Shape) Footprint(slant fixed.Num) Shape {
	return Shape{Kind: diamond, Size: fixed.Vec{X: s.Size.X, Y: min(s.Size.X.Mul(slant), shape.MaxDistance/4)}}
}

// Hull builds the convex shape that moves. World.Hull is the same, but cached.
func (s Shape) Hull() *shape.Convex {
	switch s.Kind {
	case Circle:
		return shape.Circle(s.Size.X / 2)
	case diamond:
		return shape.Diamond(s.Size)
	}
	return shape.Rectangle(s.Size)
}

// The limits on an outline.
const (
	maxOutlineCorners = 1024
	maxOutlineSpan    = 10_000 * fixed.One
)

// Outline is a shape made of polygons, which need not be convex. It is never changed once made.
type Outline struct {
	// Polygons are as they were given to NewOutline. A polygon with two corners is a line.
	Polygons [][]fixed.Vec
	// Bounds is the box round the polygons.
	Bounds fixed.Box
	// Pieces are the convex parts of the polygons, measured from the middle of Bounds.
	Pieces []*shape.Convex
	// Err is set if the polygons are past a limit. There are then no Pieces.
	Err error
}

// NewOutline cuts polygons into convex pieces.
func NewOutline(polygons [][]fixed.Vec) *Outline {
	o, corners := &Outline{Polygons: polygons}, slices.Concat(polygons...)
	switch {
	case len(corners) == 0:
	case fixed.Around(corners...).Size().Longest() > maxOutlineSpan:
		o.Err = fmt.Errorf("an outline spans at most %v units", maxOutlineSpan)
	case slices.ContainsFunc(polygons, func(polygon []fixed.Vec) bool { return len(polygon) > maxOutlineCorners }):
		o.Err = fmt.Errorf("an outline has at most %d corners", maxOutlineCorners)
	default:
		o.Bounds = fixed.Around(corners...)
		for _, polygon := range polygons {
			centered := make([]fixed.Vec, len(polygon))
			for i, corner := range polygon {
				centered[i] = corner.Sub(o.Bounds.Center())
			}
			o.Pieces = append(o.Pieces, shape.Split(centered)...)
		}
	}
	return o
}

// Covers says whether a point, measured from the middle of Bounds, is inside the outline.
func (o *Outline) Covers(point fixed.Vec) bool {
	return slices.ContainsFunc(o.Pieces, func(piece *shape.Convex) bool { return piece.Contains(point) })
}
