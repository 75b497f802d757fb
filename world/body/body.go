// Package body holds the component that moves an entity by its velocity.
package body

import (
	"tilewright/physics/fixed"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// topSpeed is the most that Velocity takes, so that a fall without end stays in range.
const topSpeed = 10_000 * fixed.One

// Body moves its entity in each step.
type Body struct {
	scene.Base

	Velocity fixed.Vec `min:"-10000" max:"10000" step:"0.1" help:"Tiles a second, right and up."`
	Gravity  fixed.Num `min:"-10000" max:"10000" step:"0.1" help:"How fast it gains speed downward, in tiles a second each second."`
}

var _ = scene.Register[Body]("Physics", "Moves its entity by a velocity, and falls.")

// Move implements play.Mover.
func (b *Body) Move(*play.Game) error {
	if b.Gravity != 0 {
		scene.Touch(b)
		b.Velocity.Y = min(max(b.Velocity.Y-b.Gravity/play.StepsPerSecond, -topSpeed), topSpeed)
	}
	if b.Velocity != (fixed.Vec{}) {
		e := b.Entity()
		e.SetLocalPosition(e.LocalPosition().Add(fixed.Vec{X: b.Velocity.X / play.StepsPerSecond, Y: b.Velocity.Y / play.StepsPerSecond}))
	}
	return nil
}
