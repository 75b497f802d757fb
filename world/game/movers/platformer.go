package movers

import (
	"tilewright/physics/fixed"
	"tilewright/physics/motion"
	"tilewright/world/game/body"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// PlatformerMovement runs, jumps and climbs.
type PlatformerMovement struct {
	scene.Base

	Speed        fixed.Num `default:"7" min:"0" max:"1000" step:"0.1" help:"How fast it runs, in tiles a second."`
	Acceleration fixed.Num `default:"70" min:"0" max:"10000" step:"1" help:"How quickly it speeds up and slows down, in tiles per second squared. 0 means instantly."`
	ClimbSpeed   fixed.Num `default:"4" min:"0" max:"1000" step:"0.1" help:"How fast it climbs ladders."`
	FallSpeed    fixed.Num `default:"24" min:"0" max:"10000" step:"0.1" help:"The fastest that it falls."`
	Controllable bool      `default:"true" help:"Follows the Left, Right, Up, Down and Jump actions."`

	JumpHeight fixed.Num `group:"Jump" default:"3.25" min:"0" max:"1000" step:"0.1" help:"How high it jumps while Jump is held, in tiles. Letting go cuts the jump short."`
	CoyoteTime fixed.Num `group:"Jump" default:"0.1" min:"0" max:"10" help:"For how many seconds after running off a ledge it can still jump."`
	JumpBuffer fixed.Num `group:"Jump" default:"0.12" min:"0" max:"10" help:"If Jump is pressed up to this many seconds before landing, it jumps as soon as it lands."`

	FallGravity        fixed.Num `group:"Jump" default:"1" min:"0.1" max:"10" step:"0.02" help:"How many times stronger gravity is on the way down. About 1.6 makes a jump feel snappy."`
	CornerForgiveness  fixed.Num `group:"Jump" min:"0" max:"1" step:"0.01" zero:"Off" help:"A jump that clips a ceiling's corner or a ledge by up to this many tiles slips past it. Try 0.25."`
	KeepsPlatformSpeed bool      `group:"Jump" help:"Keeps a moving platform's speed after jumping or walking off it."`

	Jumped scene.Event `help:"Raised with its entity at each jump."`

	Launched bool `is:"unsaved,readonly,hidden" help:"Whether it has jumped in this step."`
	Climbing bool `is:"unsaved,readonly,hidden" help:"Whether it is on a ladder."`
	Rising   bool `is:"unsaved,readonly,hidden" help:"Whether it is in a jump that letting go would cut short."`
	Grace    int  `is:"unsaved,readonly,hidden" help:"For how many more steps it can jump without ground."`
	Waiting  int  `is:"unsaved,readonly,hidden" help:"For how many more steps a pressed Jump waits."`
	Led      bool `is:"unsaved,readonly,hidden" help:"Whether a Sequence walked it in the last step."`
	Heading  int  `is:"unsaved,readonly,hidden" help:"The way pressed: -1, 0 or 1."`

	Platform fixed.Vec `is:"unsaved,readonly,hidden" help:"The velocity of the ground that it last stood on."`
	Drifting bool      `is:"unsaved,readonly,hidden" help:"Whether its own velocity includes that of Platform."`
}

// PlatformerMovementType describes the component, for the list of components.
var PlatformerMovementType = scene.Define[PlatformerMovement]("Movement", "Lets the player run, jump and climb ladders. Pressing Down and Jump drops through one-way tiles.").Needing("Collider", "Body")

// Finish implements scene.Finisher.
func (p *PlatformerMovement) Finish(func(string) bool) error {
	if b := scene.Get[*body.Body](p.Entity()); b != nil && b.Gravity == 0 {
		scene.Modify(b, func() { b.Gravity = defaultGravity })
	}
	return nil
}

// Problems implements scene.ProblemChecker.
func (p *PlatformerMovement) Problems() []scene.Problem { return SecondDriverProblems(p) }

// probeDistance is how far past its edge a mover tests for ladders, floors and corners.
const probeDistance = fixed.One / 1000

// Steer implements body.Driver.
func (p *PlatformerMovement) Steer(g *play.Game, b *body.Body, space *body.Space) motion.Control {
	var way fixed.Vec
	in := g.InputOf(p.Entity())
	held := p.Controllable && in.Down("Jump")
	setState(p, &p.Waiting, max(p.Waiting-1, 0))
	if p.Controllable {
		way = in.Way()
		if in.WentDown("Jump") {
			setState(p, &p.Waiting, SecondsToSteps(p.JumpBuffer)+1)
		}
	}
	setState(p, &p.Heading, int(way.X.Sign()))
	collider, control := scene.Get[*body.Collider](p.Entity()), motion.Control{Climbs: true}
	velocity, drift := p.keepPlatformSpeed(b)
	velocity.X = approach(fixed.Vec{X: velocity.X}, fixed.Vec{X: drift + way.X.Mul(p.Speed)}, p.Acceleration).X
	climb, drops := p.climb(b, collider, space, way)
	if p.Climbing {
		velocity, control.Drops = climb, drops
	} else if drops {
		velocity.Y = 0 // The body has climbed off the top of the ladder.
	}
	if b.IsGrounded || p.Climbing {
		setState(p, &p.Grace, SecondsToSteps(p.CoyoteTime)+1)
	} else {
		setState(p, &p.Grace, max(p.Grace-1, 0))
	}
	up := b.Gravity.Sign()
	if p.Waiting > 0 && p.Grace > 0 {
		scene.Touch(p)
		drops := way.Y < 0 && (p.Climbing || b.IsGrounded && !space.Blocked(collider, collider.Center().Sub(fixed.Vec{Y: probeDistance})))
		p.Waiting, p.Grace, p.Climbing, p.Rising, control.Drops = 0, 0, false, !drops, drops
		p.Launched = !drops
		if !drops { // Add half a step's gravity, since the step applies gravity before it moves the body.
			velocity.Y = up * (fixed.GeometricMean(2*b.Gravity.Abs(), p.JumpHeight) + b.Gravity.Abs()/(2*play.StepsPerSecond) + max(up*p.Platform.Y, 0))
		}
	}
	if p.Rising && (!held || velocity.Y*up <= 0) {
		setState(p, &p.Rising, false)
		if velocity.Y*up > 0 {
			velocity.Y /= 2
		}
	}
	control.Weightless = p.Climbing
	if !p.Climbing && !b.IsGrounded && velocity.Y*up < 0 {
		velocity.Y -= b.Gravity.Mul(p.FallGravity-fixed.One) / play.StepsPerSecond
	}
	if !p.Climbing && velocity.Y*up < b.Gravity.Abs()/play.StepsPerSecond-p.FallSpeed {
		velocity.Y = b.Gravity/play.StepsPerSecond - up*p.FallSpeed
	}
	if p.CornerForgiveness > 0 && !p.Climbing && (!b.IsGrounded || velocity.Y*up > 0) {
		p.forgiveCorner(collider, space, velocity, up)
	}
	b.Drive(velocity)
	return control
}

// EndStep implements play.StepEnder. Jumped is raised here, since a listener must not run while the bodies move.
func (p *PlatformerMovement) EndStep(*play.Game) error {
	if !p.Launched {
		return nil
	}
	setState(p, &p.Launched, false)
	return scene.Raise(p, "Jumped", p.Entity().AsValue())
}

// keepPlatformSpeed returns the body's velocity, and the sideways speed that it drifts at with no key down. The ground
// carries a body that stands on it, so the ground's speed becomes the body's own on leaving, and is given up on landing.
func (p *PlatformerMovement) keepPlatformSpeed(b *body.Body) (velocity fixed.Vec, drift fixed.Num) {
	velocity = b.Velocity
	if p.KeepsPlatformSpeed && !b.IsGrounded && !p.Climbing {
		if !p.Drifting && p.Platform.X != 0 {
			setState(p, &p.Drifting, true)
			velocity.X += p.Platform.X
		}
		return velocity, p.Platform.X
	}
	var ground fixed.Vec
	if p.KeepsPlatformSpeed {
		ground = b.GroundVelocity()
	}
	if p.Drifting {
		velocity.X -= ground.X
	}
	setState(p, &p.Platform, ground)
	setState(p, &p.Drifting, false)
	return velocity, 0
}

// forgiveCorner moves a body in the air aside from a corner that its head is about to clip, or up onto a ledge that its
// feet are about to miss. It never moves the body against the way pressed.
func (p *PlatformerMovement) forgiveCorner(collider *body.Collider, space *body.Space, velocity fixed.Vec, up fixed.Num) {
	center, heading := collider.Center(), fixed.Num(p.Heading)
	slip := func(move fixed.Vec, sides ...fixed.Vec) bool {
		if !space.Blocked(collider, center.Add(move)) {
			return false
		}
		side, gap := clearance(space, collider, center.Add(move), p.CornerForgiveness, sides...)
		if gap == 0 || space.Blocked(collider, center.Add(side.Part(gap, 1))) {
			return false
		}
		p.Entity().SetPosition(p.Entity().Position().Add(side.Part(gap, 1)))
		return true
	}
	sides := []fixed.Vec{{X: 1}, {X: -1}}
	if heading != 0 {
		sides = []fixed.Vec{{X: heading}}
	}
	rising := velocity.Y*up > 0
	if rising && slip(fixed.Vec{Y: velocity.Y / play.StepsPerSecond}, sides...) {
		return
	}
	if !rising && velocity.X*heading > 0 { // A body that is still rising will clear the ledge by itself.
		slip(fixed.Vec{X: velocity.X / play.StepsPerSecond}, fixed.Vec{Y: up})
	}
}

// climb takes hold of a ladder or lets go, and gives the velocity on the ladder. The result through says that the body
// is passing a floor: down through a one-way tile or, having let go, up over the ladder's top.
func (p *PlatformerMovement) climb(b *body.Body, collider *body.Collider, space *body.Space, way fixed.Vec) (velocity fixed.Vec, through bool) {
	if !p.Climbing && (way.Y == 0 || b.Velocity.Y > p.ClimbSpeed) {
		return velocity, false
	}
	box, filter := collider.Bounds(), collider.Filter()
	middle := box.Center()
	below, continues := space.Ladder(fixed.Vec{X: middle.X, Y: box.Min.Y - probeDistance}, filter)
	rung, holds := space.Ladder(middle, filter)
	if !holds {
		rung, holds = space.Ladder(fixed.Vec{X: middle.X, Y: box.Min.Y + probeDistance}, filter)
	}
	if way.Y < 0 && continues {
		rung, holds = below, true
	} else if way.Y < 0 && b.IsGrounded {
		holds = false
	}
	was := p.Climbing
	setState(p, &p.Climbing, holds)
	if !holds {
		return velocity, was && way.Y > 0
	}
	velocity = way.Scale(p.ClimbSpeed)
	if way.X == 0 && way.Y != 0 { // Line up with the ladder, so as to fit through its gap.
		velocity.X = min(max((rung.X-middle.X)*play.StepsPerSecond, -p.ClimbSpeed), p.ClimbSpeed)
	}
	return velocity, way.Y < 0 && continues
}

// Arrive implements body.Driver.
func (p *PlatformerMovement) Arrive(b *body.Body) {
	pose := PoseOf(p.Heading != 0 || p.Led)
	setState(p, &p.Led, false)
	switch {
	case p.Climbing && b.Velocity == fixed.Vec{}:
		pose = Hanging
	case p.Climbing:
		pose = Climbing
	case !b.IsGrounded && b.Velocity.Y*b.Gravity.Sign() > 0:
		pose = Jumping
	case !b.IsGrounded:
		pose = Falling
	}
	Face(p.Entity(), fixed.Vec{X: fixed.Num(p.Heading)}, pose)
}
