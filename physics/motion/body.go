package motion

import (
	"fmt"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/shape"
)

// MaxSpeed is the limit on each part of a velocity, so that an endless fall cannot overflow.
const MaxSpeed = 10_000 * fixed.One

// BodyType says how a body moves.
type BodyType uint8

// The body types.
const (
	// Static bodies move only when the host moves them.
	Static BodyType = iota
	// Kinematic bodies move by their velocity and gravity, and nothing stops them.
	Kinematic
	// Dynamic bodies are stopped by walls and by other bodies. They must be Solid.
	Dynamic
)

// Body is one shape in a World. The host sets the exported fields, and then calls World.Place.
type Body struct {
	Owner Owner
	Type  BodyType
	// A Solid body stops others. A Sensor only detects solid bodies. A body that is neither is ignored.
	Solid, Sensor bool
	// OneWay makes a solid body stop only what comes from above.
	OneWay bool
	// Pushable lets other dynamic bodies push this one along, unless it has a Control.
	Pushable bool

	// Grounded says whether the body stood on something at the end of its last step.
	Grounded bool
	// Clear says whether the body was outside every wall at the end of its last step.
	Clear bool
	// Resting says whether the body stood still in its last step, and RestsAt is where.
	Resting bool
	RestsAt fixed.Vec

	// Velocity is in units a second, and Gravity is the downward acceleration.
	Velocity fixed.Vec
	Gravity  fixed.Num
	// Restitution is the part of its speed, from 0 to 1, that the body keeps when it bounces.
	Restitution fixed.Num
	// Control is nil unless something steers the body.
	Control *Control

	// Layer is the body's physics layer, and IgnoreLayers are the layers that it does not collide with.
	Layer        string
	IgnoreLayers []string

	shape Shape
	hull  *shape.Convex
	// center is the middle of the shape in the world, and start is where that was before the last move.
	center, start fixed.Vec
}

// Control adjusts how a steered body moves in one step.
type Control struct {
	// Gravity applies if the body has no gravity of its own. Weightless turns both off.
	Gravity    fixed.Num
	Weightless bool
	// Drops lets the body pass down through one-way tiles and bodies.
	Drops bool
	// Climbs lets the body stand on the tops of ladders.
	Climbs bool
	// Flies lets the body pass over all walls and bodies.
	Flies bool
	// OnlyWalls, if its Grid is set, replaces the world's walls for this body.
	OnlyWalls Walls
}

// noControl stands in for a nil Control. It is never written to.
var noControl Control

// Center is the middle of the body's shape in the world.
func (b *Body) Center() fixed.Vec { return b.center }

// EffectiveGravity is the body's gravity once its Control is taken into account.
func (b *Body) EffectiveGravity() fixed.Num {
	switch {
	case b.Control != nil && b.Control.Weightless:
		return 0
	case b.Control != nil && b.Gravity == 0:
		return b.Control.Gravity
	}
	return b.Gravity
}

// canSleep says whether the next step would do nothing to the body, unless the body or its surroundings change.
func (b *Body) canSleep() bool {
	still := b.Control == nil && b.Gravity == 0 && b.Velocity == fixed.Vec{} && b.start == b.center
	return b.Type == Static || still && (b.Type == Kinematic || b.Clear && b.Resting)
}

// pieces are the convex shapes that others collide with. A dynamic body with an outline moves as
// the box round the outline, so others collide with that box too.
func (b *Body) pieces() []*shape.Convex {
	if b.shape.Outline != nil && b.Type != Dynamic {
		return b.shape.Outline.Pieces
	}
	return []*shape.Convex{b.hull}
}

// ClampVelocity keeps each part of a velocity within MaxSpeed.
func ClampVelocity(velocity fixed.Vec) fixed.Vec {
	return fixed.Vec{X: min(max(velocity.X, -MaxSpeed), MaxSpeed), Y: min(max(velocity.Y, -MaxSpeed), MaxSpeed)}
}

// Integrate applies one step of gravity to a velocity. It returns the new velocity, and how far that goes in one step.
func Integrate(velocity fixed.Vec, gravity fixed.Num) (next, translation fixed.Vec) {
	next = ClampVelocity(fixed.Vec{X: velocity.X, Y: velocity.Y - gravity/fixed.StepsPerSecond})
	return next, fixed.Vec{X: next.X / fixed.StepsPerSecond, Y: next.Y / fixed.StepsPerSecond}
}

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
