package movers

import (
	"tilewright/physics/fixed"
	"tilewright/physics/motion"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Patrol moves its body to and fro, turning at walls, at ledges or after a distance.
type Patrol struct {
	scene.Base

	Speed         fixed.Num `default:"2" min:"0" max:"1000" step:"0.1" help:"How fast it goes, in tiles a second."`
	Way           fixed.Vec `default:"1, 0" min:"-1000" max:"1000" step:"0.1" help:"The direction that it starts moving in, as amounts right and up. If Falls is on, it moves only left or right."`
	Distance      fixed.Num `min:"0" max:"100000" step:"0.1" help:"How far it goes before turning back. If this is 0, it turns only at walls and ledges."`
	Falls         bool      `default:"true" help:"Falls and walks on the ground. Turn it off for a flier, or on a map seen from above."`
	TurnsAtLedges bool      `default:"true" help:"Turns where the ground ends, and does not walk off."`

	Returning bool      `is:"unsaved,readonly,hidden" help:"Whether it is going against its Way."`
	Gone      fixed.Num `is:"unsaved,readonly,hidden" help:"How far along its Distance it is."`
}

// PatrolType describes the component, for the list of components.
var PatrolType = scene.Define[Patrol]("Movement", "Moves back and forth, turning at walls and ledges. With a Kinematic Body, it makes a moving platform.").Needing("Collider", "Body")

// HidesField implements scene.FieldHider.
func (p *Patrol) HidesField(f *field.Field) bool { return f.Name == "TurnsAtLedges" && !p.Falls }

// Problems implements scene.ProblemChecker.
func (p *Patrol) Problems() []scene.Problem {
	problems := SecondDriverProblems(p)
	if b := scene.Get[*body.Body](p.Entity()); b != nil && p.heading(b) == (fixed.Vec{}) {
		problems = append(problems, scene.Problem{Field: "Way", Cause: "it has no direction to move in; set Way, which must point left or right if Falls is on"})
	}
	return problems
}

func (p *Patrol) walks(b *body.Body) bool { return p.Falls && !b.Kinematic }

// heading is the direction in which the patrol is going, with length 1.
func (p *Patrol) heading(b *body.Body) fixed.Vec {
	way := p.Way
	if p.walks(b) {
		way.Y = 0
	}
	if p.Returning {
		way = way.Neg()
	}
	return way.WithLength(fixed.One)
}

// Steer implements body.Driver.
func (p *Patrol) Steer(_ *play.Game, b *body.Body, space *body.Space) motion.Control {
	if p.Distance > 0 && (p.Returning && p.Gone <= 0 || !p.Returning && p.Gone >= p.Distance) ||
		p.walks(b) && p.TurnsAtLedges && b.IsGrounded && p.atLedge(b, space) {
		setState(p, &p.Returning, !p.Returning)
	}
	velocity := p.heading(b).Scale(p.Speed)
	if stride := p.Speed / play.StepsPerSecond; p.Distance > 0 && p.Returning {
		setState(p, &p.Gone, p.Gone-stride)
	} else if p.Distance > 0 {
		setState(p, &p.Gone, p.Gone+stride)
	}
	if p.walks(b) {
		velocity.Y = b.Velocity.Y
	}
	b.Drive(velocity)
	return motion.Control{Gravity: defaultGravity, Weightless: !p.walks(b)}
}

// atLedge casts rays down to see whether the ground ends under the body's leading edge. On a slope the ground may be as
// far down as the body is wide.
func (p *Patrol) atLedge(b *body.Body, space *body.Space) bool {
	collider := scene.Get[*body.Collider](p.Entity())
	middle, size, down := collider.Center(), collider.Bounds().Size(), -(b.Gravity.Sign() | 1)
	ahead := p.heading(b).X.Sign() * (size.X/2 - probeDistance)
	castDown := func(aside fixed.Num) (body.Hit, bool) {
		from := middle.Add(fixed.Vec{X: aside})
		return space.Ray(from, from.Add(fixed.Vec{Y: down * (size.Y/2 + size.X*5/4)}), body.Query{Filter: collider.Filter(), Except: p.Entity()})
	}
	front, grounded := castDown(ahead)
	if grounded && (front.Distance <= size.Y/2+size.X/4 || front.Normal.X != 0) {
		return false
	}
	back, _ := castDown(-ahead)
	return !grounded || back.Normal.X == 0
}

// Arrive implements body.Driver. The patrol turns round if a collision took more than a tenth of its speed.
func (p *Patrol) Arrive(b *body.Body) {
	if way := p.heading(b); b.Velocity.Dot(way)/fixed.One < p.Speed*9/10 {
		setState(p, &p.Returning, !p.Returning)
	}
	if !b.Kinematic {
		Face(p.Entity(), p.heading(b), PoseOf(p.Speed > 0))
	}
}
