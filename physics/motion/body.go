package motion

import (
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
