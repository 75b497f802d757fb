// Package body holds the Collider and Body components, and connects them to physics/motion.
//
// A Space copies a scene's colliders and walls into a motion.World, and copies the results of each
// step back. It also answers rays and overlap queries, which scripts ask through Physics.
// A Driver is a component that steers a Body, such as those in package movers.
package body

import (
	"errors"

	"tilewright/physics/fixed"
	"tilewright/physics/motion"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Body moves its entity in each step. It holds no pointers, so that the rewind history can pack it as plain bytes.
type Body struct {
	scene.Base

	Velocity  fixed.Vec `min:"-10000" max:"10000" step:"0.1" help:"Its speed in tiles per second, to the right and upward."`
	Gravity   fixed.Num `min:"-10000" max:"10000" step:"0.1" help:"How fast it accelerates downward, in tiles per second squared."`
	Bounce    fixed.Num `min:"0" max:"1" help:"The fraction of its speed that it keeps when it bounces off something. At 0 it does not bounce."`
	Shovable  bool      `default:"true" help:"Lets other bodies push it, like a crate. A body that a movement component controls is never pushed this way."`
	Kinematic bool      `help:"Makes it move like a moving platform: nothing stops it, and it carries and pushes other bodies."`

	IsGrounded bool           `is:"unsaved,readonly" help:"Whether it stood on something at the end of the last step."`
	Clear      bool           `is:"unsaved,readonly,hidden" help:"Whether it was outside every wall at the end of the last step."`
	Ground     field.EntityID `is:"unsaved,readonly" help:"What it stands on."`
	Knocked    int            `is:"unsaved,readonly,hidden" help:"For how many more steps a knock carries it, in place of its mover."`
}

// BodyType describes the component, for the list of components.
var BodyType = scene.Define[Body]("Physics", "Moves its entity with a velocity and gravity. Add a Collider so that walls and other colliders stop it.",
	field.Method("Knock(by)", "Knocks it this many tiles right and up over a quarter of a second. Its movement component cannot steer it during that time."),
)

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

// knockSteps is how long a knock lasts.
const knockSteps = play.StepsPerSecond / 4

// Knock throws the body, fast at first and slowing to a stop. Nothing throws a kinematic body.
func (b *Body) Knock(by fixed.Vec) error {
	if !b.Scene().Recording() {
		return errors.New("a body is knocked only during play; call Game.Start() first")
	}
	if !b.Kinematic && by != (fixed.Vec{}) {
		scene.Touch(b)
		// The speed falls evenly, so the average speed is about half of the first.
		b.Velocity, b.Knocked = motion.ClampVelocity(by.Limited().Part(2*play.StepsPerSecond, knockSteps+1)), knockSteps
	}
	return nil
}

// slowKnock takes one step off a knock. The vertical speed of a body that falls is left to gravity.
func (b *Body) slowKnock(falls bool) {
	if b.Knocked == 0 {
		return
	}
	slower := b.Velocity.Part(fixed.Num(b.Knocked-1), fixed.Num(b.Knocked))
	if falls {
		slower.Y = b.Velocity.Y
	}
	scene.Touch(b)
	b.Velocity = slower
	b.Knocked--
}

// GroundVelocity is how fast what the body stands on is moving, by a Body or by a script. Drivers call it from Steer.
func (b *Body) GroundVelocity() fixed.Vec {
	c, ground := scene.Get[*Collider](b.Entity()), b.Scene().Entity(b.Ground)
	if c == nil || ground == nil || b.Entity().Within(ground) {
		return fixed.Vec{}
	}
	return motion.ClampVelocity(owner{ground}.Velocity().Add(c.groundTranslation(ground).Part(play.StepsPerSecond, 1)))
}

func (b *Body) setGround(ground field.EntityID) {
	if b.Ground != ground {
		scene.Touch(b)
		b.Ground, b.IsGrounded = ground, ground != 0
	}
}
