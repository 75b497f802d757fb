// Package chase holds FreeChaser, which steers a body after a target. It goes straight where it fits, and otherwise
// follows the map's paths, which it shares with grid chasers.
package chase

import (
	"tilewright/physics/fixed"
	"tilewright/physics/motion"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/movers"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// FreeChaser moves its body toward a target, in any direction.
type FreeChaser struct {
	scene.Base

	Target      field.EntityID `help:"The entity to chase. If this is empty, it chases the nearest entity that a player controls."`
	Speed       fixed.Num      `default:"2.5" min:"0" max:"1000" step:"0.1" help:"How fast it goes, in tiles a second."`
	Range       fixed.Num      `default:"6" min:"0" max:"100000" step:"0.1" zero:"Any distance" help:"How many tiles away it notices its target."`
	NeedsSight  bool           `default:"true" help:"Notices its target only if no wall is between them."`
	SeesThrough field.Names    `help:"Physics layers that do not block its sight, such as water's."`
	Memory      fixed.Num      `default:"2" min:"0" max:"3600" step:"0.05" help:"How many seconds it keeps chasing a target that is out of range or out of sight."`
	StopsAt     fixed.Num      `min:"0" max:"100000" step:"0.05" zero:"Touching" help:"How many tiles from its target it stops."`
	Returns     bool           `help:"Goes back to where it began when it gives up."`
	Message     string         `help:"A message to send when it starts chasing. It carries this entity."`

	Noticed scene.Event `help:"Raised with its target when it begins to chase."`
	GaveUp  scene.Event `help:"Raised with None when it stops chasing."`

	Quarry   field.EntityID `is:"unsaved,readonly,hidden" help:"Whom it is after now."`
	Unseen   int            `is:"unsaved,readonly,hidden" help:"For how many steps it has not noticed them."`
	Home     fixed.Vec      `is:"unsaved,readonly,hidden" help:"Where it was when its first chase began."`
	HasHome  bool           `is:"unsaved,readonly,hidden" help:"Whether Home is set."`
	Stride   fixed.Vec      `is:"unsaved,readonly,hidden" help:"The velocity that it has chosen for this step."`
	LastWent fixed.Vec      `is:"unsaved,readonly,hidden" default:"0, -1" help:"The way that it faces."`
}

// Type describes the component, for the list of components.
var Type = scene.Define[FreeChaser]("Movement", "Chases a target that it notices, moving freely and going around walls. Add an Attack to make it hurt on touch.",
	field.Method("IsChasing", "Whether it is after a target."),
).Needing("Collider", "Body")

// IsChasing says whether the chaser is after a target.
func (c *FreeChaser) IsChasing() bool { return c.Quarry != 0 }

// Steer implements body.Driver. A body with gravity runs only left and right.
func (c *FreeChaser) Steer(_ *play.Game, b *body.Body, _ *body.Space) motion.Control {
	velocity := c.Stride
	if b.Gravity != 0 {
		velocity.Y = b.Velocity.Y
	}
	b.Drive(velocity)
	return motion.Control{}
}

// Arrive implements body.Driver.
func (c *FreeChaser) Arrive(*body.Body) {
	movers.Face(c.Entity(), c.LastWent, movers.PoseOf(c.Stride != fixed.Vec{}))
}

// Guides implements stage.Guider. It outlines the Range.
func (c *FreeChaser) Guides() []stage.Outline {
	if c.Range == 0 {
		return nil
	}
	return []stage.Outline{stage.CircleOutline(body.CenterOf(c.Entity()), c.Range)}
}

// HidesField implements scene.FieldHider.
func (c *FreeChaser) HidesField(f *field.Field) bool { return f.Name == "SeesThrough" && !c.NeedsSight }

// Problems implements scene.ProblemChecker.
func (c *FreeChaser) Problems() []scene.Problem {
	return append(movers.SecondDriverProblems(c), tilemap.LayerFieldProblems(c.Scene(), "SeesThrough", c.SeesThrough...)...)
}
