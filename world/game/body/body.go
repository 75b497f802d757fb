// Package body holds colliders, the bodies that move among them and among tiles, and the queries that see both.
package body

import (
	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// topSpeed is the most that Velocity takes, so that a fall without end stays in range.
const topSpeed = 10_000 * fixed.One

// Body moves its entity in each step. It has no pointers, so that history packs it.
type Body struct {
	scene.Base

	Velocity  fixed.Vec `min:"-10000" max:"10000" step:"0.1" help:"Tiles a second, right and up."`
	Gravity   fixed.Num `min:"-10000" max:"10000" step:"0.1" help:"How fast it gains speed downward, in tiles a second each second."`
	Bounce    fixed.Num `min:"0" max:"1" help:"The part of its speed that it comes back with from what it hits."`
	Shovable  bool      `default:"true" help:"Other bodies push it along, as a crate. One that a mover steers is never shoved."`
	Kinematic bool      `help:"Nothing stops it, and it carries and pushes other bodies, as a moving platform."`

	IsGrounded bool           `is:"unsaved,readonly" help:"Whether it stood on something at the end of the last step."`
	Clear      bool           `is:"unsaved,readonly,hidden" help:"Whether it was outside every wall at the end of the last step."`
	Ground     field.EntityID `is:"unsaved,readonly" help:"What it stands on."`
}

// BodyType describes the component, for the list of components.
var BodyType = scene.Define[Body]("Physics", "Moves its entity by a velocity, and falls. With a Collider, walls and other colliders stop it.")

// HidesField implements scene.FieldHider.
func (b *Body) HidesField(f *field.Field) bool {
	switch f.Name {
	case "Bounce", "Shovable":
		return b.Kinematic || scene.Get[*Collider](b.Entity()) == nil
	case "Kinematic":
		return scene.Get[*Collider](b.Entity()) == nil
	case "IsGrounded", "Ground":
		return !b.Scene().Recording()
	}
	return false
}

// Driver is a component that steers the Body on its entity, which must have a Collider too.
// Its methods may write fields and positions, but not add, remove, hide or turn off anything.
type Driver interface {
	scene.Component
	// Steer runs before any body moves, and sets the velocity.
	Steer(g *play.Game, b *Body, space *Space) Handling
	// Arrive runs once every body has moved.
	Arrive(b *Body)
}

// Flier is a Driver that other bodies pass under while it is aloft.
type Flier interface{ Aloft() bool }

// Handling is how a driver wants its body moved in one step.
type Handling struct {
	// Gravity counts if the body has none of its own. Weightless turns both off.
	Gravity    fixed.Num
	Weightless bool
	// Drops passes down through one-way tiles. Climbs stands on the tops of ladders.
	Drops, Climbs bool
	// Flies passes over walls and colliders.
	Flies bool
	// Shores, if set, is the only walls that it meets.
	Shores *tilemap.Walls
}

// Drive sets the velocity from inside a step.
func (b *Body) Drive(velocity fixed.Vec) {
	if velocity = limited(velocity); velocity != b.Velocity {
		scene.Touch(b)
		b.Velocity = velocity
	}
}

func limited(velocity fixed.Vec) fixed.Vec {
	return fixed.Vec{X: min(max(velocity.X, -topSpeed), topSpeed), Y: min(max(velocity.Y, -topSpeed), topSpeed)}
}

// inOneStep is how far a velocity goes.
func inOneStep(velocity fixed.Vec) fixed.Vec {
	return fixed.Vec{X: velocity.X / play.StepsPerSecond, Y: velocity.Y / play.StepsPerSecond}
}

func fallen(velocity fixed.Vec, gravity fixed.Num) fixed.Vec {
	return limited(fixed.Vec{X: velocity.X, Y: velocity.Y - gravity/play.StepsPerSecond})
}

func (h *Handling) gravityOf(b *Body) fixed.Num {
	switch {
	case h.Weightless:
		return 0
	case b.Gravity != 0:
		return b.Gravity
	}
	return h.Gravity
}

// drift moves a body that nothing stops.
func (b *Body) drift(h *Handling) {
	b.Drive(fallen(b.Velocity, h.gravityOf(b)))
	b.stand(0)
	if b.Velocity != (fixed.Vec{}) {
		e := b.Entity()
		e.SetLocalPosition(e.LocalPosition().Add(inOneStep(b.Velocity)))
	}
}

// still says whether a body that nothing steers stays where it is.
func (b *Body) still() bool { return b.Gravity == 0 && b.Velocity == fixed.Vec{} }

func (b *Body) stand(ground field.EntityID) {
	if b.Ground != ground {
		scene.Touch(b)
		b.Ground, b.IsGrounded = ground, ground != 0
	}
}
