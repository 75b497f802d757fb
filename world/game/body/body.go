// Package body holds the Collider and Body components, and connects them to physics/motion.
//
// A Space copies a scene's colliders and walls into a motion.World, and copies the results of each
// step back. It also answers rays and overlap queries, which scripts ask through Physics.
// A Driver is a component that steers a Body, such as those in package movers.
package body

import (
	"tilewright/physics/fixed"
	"tilewright/physics/motion"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Body moves its entity in each step. It holds no pointers, so that the rewind history can pack it as plain bytes.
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
	// Steer runs before any body moves. It sets the velocity, and says how the body moves in this step.
	Steer(g *play.Game, b *Body, space *Space) motion.Control
	// Arrive runs once every body has moved.
	Arrive(b *Body)
}

// Flier is a Driver that other bodies pass under while it is aloft.
type Flier interface{ Aloft() bool }

// Drive sets the velocity from inside a step.
func (b *Body) Drive(velocity fixed.Vec) {
	velocity = motion.ClampVelocity(velocity)
	if velocity != b.Velocity {
		scene.Touch(b)
		b.Velocity = velocity
	}
}

func (b *Body) setGround(ground field.EntityID) {
	if b.Ground != ground {
		scene.Touch(b)
		b.Ground, b.IsGrounded = ground, ground != 0
	}
}
