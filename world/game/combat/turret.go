package combat

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/gridmove"
	"tilewright/world/game/movers"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// Turret shoots at a target that it can see.
type Turret struct {
	scene.Base

	Target      field.EntityID `help:"The entity to shoot at. If this is empty, it shoots at the first grid mover that a player controls."`
	Range       fixed.Num      `default:"6" min:"0" max:"1000" step:"0.05" help:"How far it sees and shoots, in world units."`
	Interval    fixed.Num      `default:"1" min:"0" max:"3600" step:"0.02" help:"How long it aims before each shot. This is in seconds, or in turns if it has a Turn Taker."`
	Damage      int            `default:"1" min:"0" max:"1000000" step:"0.1" help:"The health that each hit takes."`
	SeesThrough field.Names    `help:"Physics layers that it can see and shoot through, such as one for water."`
	Message     string         `help:"A message to send on each shot. It carries this entity."`

	ShotSpeed fixed.Num   `group:"Shots" default:"12" min:"0.1" max:"600" step:"0.1" help:"How fast its shots fly, in world units per second."`
	ShotSize  fixed.Num   `group:"Shots" default:"0.25" min:"0.01" max:"100" step:"0.01" help:"How wide a shot is drawn."`
	ShotColor field.Color `group:"Shots" default:"#FF7A45" help:"The color of its shots, and of the dotted line that shows its aim."`

	Fired scene.Event `help:"Raised with its target at each shot."`
	Hit   scene.Event `help:"Raised with the entity that a shot hurt."`

	Aimed int   `is:"unsaved,readonly,hidden" help:"For how many steps, or turns, it has been aiming."`
	Shots shots `is:"unsaved,readonly,hidden,derived" help:"Its shots in the air."`
}

// shot is a projectile in flight. It is at a position, and goes by move in each step.
type shot struct {
	at, move fixed.Vec
	// stepsLeft is the number of steps before the shot is out of range.
	stepsLeft int
}

type shots []shot

// Kind implements field.Custom.
func (*shots) Kind() field.Kind { return field.DataKind }

// Encode implements field.Custom.
func (s *shots) Encode(field.Context) field.Value {
	var parts []field.Value
	for _, one := range *s {
		parts = append(parts, field.VecOf(one.at), field.VecOf(one.move), field.NumberOf(one.stepsLeft))
	}
	return field.ListOf(parts...)
}

// Decode implements field.Custom. Only the default, with no shots, is ever read.
func (*shots) Decode(field.Value, field.Context) error { return nil }

// TurretType describes the component, for the list of components.
var TurretType = scene.Define[Turret]("Combat", "Aims and shoots at a target in range, unless a wall or a solid collider is in the way.",
	field.Method("SeesTarget", "Whether its target is in range and in sight."),
)

func (t *Turret) filter() tilemap.Filter { return tilemap.Filter{Ignore: t.SeesThrough} }

// visibleTarget is the target if the turret can shoot at it, or else nil.
func (t *Turret) visibleTarget() *scene.Entity {
	e, target := t.Entity(), gridmove.TargetOr(t.Scene(), t.Target)
	if target == nil || target == e || target.Position().Sub(e.Position()).Length() > t.Range || !gridmove.Sees(e, target, t.filter()) {
		return nil
	}
	return target
}

// SeesTarget says whether the turret's target is in range and in sight.
func (t *Turret) SeesTarget() bool { return t.visibleTarget() != nil }

// Performing implements gridmove.Performer.
func (t *Turret) Performing() bool { return len(t.Shots) > 0 }

// Update implements play.Updater.
func (t *Turret) Update(*play.Game) error {
	e := t.Entity()
	taker, needed := scene.Get[*gridmove.TurnTaker](e), (t.Interval * play.StepsPerSecond).Floor()
	if taker != nil {
		needed = t.Interval.Floor()
		if !taker.Allows() {
			return nil
		}
		// The turret looks only once the target has reached its cell, and keeps its turn until then.
		if m := scene.Get[*gridmove.GridMovement](gridmove.TargetOr(t.Scene(), t.Target)); m != nil && m.Gliding && scene.Get[*gridmove.TurnTaker](m.Entity()) != nil {
			taker.Hold()
			return nil
		}
	}
	target := t.visibleTarget()
	if target == nil {
		if t.Aimed > 0 {
			scene.Modify(t, func() { t.Aimed = 0 })
		}
		return nil
	}
	way := target.Position().Sub(e.Position())
	movers.Face(e, fixed.Vec{X: way.X}, movers.Idle)
	taker.Spend()
	scene.Touch(t)
	t.Aimed++
	if t.Aimed < needed || taker != nil && t.Aimed == needed {
		return nil
	}
	stride := t.ShotSpeed / play.StepsPerSecond
	t.Aimed = 0
	t.Shots = append(slices.Clip(t.Shots), shot{e.Position(), way.WithLength(stride), int(t.Range/stride) + 1})
	return scene.Announce(t, "Fired", target.AsValue(), &t.Message)
}

// Move implements play.Mover.
func (t *Turret) Move(*play.Game) error {
	if len(t.Shots) == 0 {
		return nil
	}
	var flying shots
	var victims []*Health
	for _, s := range t.Shots {
		if victim, stopped := t.traceShot(s); victim != nil {
			victims = append(victims, victim)
		} else if !stopped && s.stepsLeft > 1 {
			flying = append(flying, shot{s.at.Add(s.move), s.move, s.stepsLeft - 1})
		}
	}
	scene.Touch(t)
	t.Shots = flying
	for _, victim := range victims {
		hit := victim.Entity().AsValue()
		hurt, err := victim.Damage(t.Damage, t.Entity())
		if hurt && err == nil {
			err = scene.Raise(t, "Hit", hit)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// traceShot finds what a shot hits in one step: a wall, a collider, or an enemy whose middle it passes close to.
func (t *Turret) traceShot(s shot) (victim *Health, stopped bool) {
	const hitRadius = fixed.One * 2 / 5
	reach, ahead := s.move.Length(), s.move.WithLength(fixed.One)
	if hit, hits := body.SpaceOf(t.Scene()).Ray(s.at, s.at.Add(s.move), body.Query{Filter: t.filter(), Except: t.Entity()}); hits {
		reach, stopped = hit.Distance, true
		if h := scene.Above[*Health](hit.Entity); h != nil {
			victim = attackableHealth(h.Entity(), t.Entity())
		}
	}
	for _, h := range scene.All[*Health](t.Scene()) {
		gap := h.Entity().Position().Sub(s.at)
		if gap.Longest() > reach+hitRadius || attackableHealth(h.Entity(), t.Entity()) == nil {
			continue
		}
		if along := min(max(gap.X.Mul(ahead.X)+gap.Y.Mul(ahead.Y), 0), reach); gap.Sub(ahead.Scale(along)).Length() <= hitRadius {
			victim, reach = h, along
		}
	}
	return victim, stopped
}

// Drawables implements stage.MultiDrawer. It draws the shots, and a dotted line while the turret aims.
func (t *Turret) Drawables(_ fixed.Box, draw func(stage.Drawable, fixed.Num)) {
	const order, mostDots = 800, 200
	dot := func(at fixed.Vec, size fixed.Num) {
		figure := stage.SolidBox(fixed.Centered(at, fixed.Vec{X: size, Y: size}), t.ShotColor, order)
		figure.Unlit = true
		draw(figure, at.Y)
	}
	lag := stage.ClockLag(t.Scene())
	for _, s := range t.Shots {
		dot(s.at.Sub(s.move.Scale(lag)), t.ShotSize)
	}
	if t.Aimed == 0 {
		return
	}
	if from, target := t.Entity().DrawnPosition(), t.visibleTarget(); target != nil {
		way := target.DrawnPosition().Sub(from)
		dots := min(way.Length()/t.ShotSize, mostDots)
		for n := fixed.Num(3); n < dots-1; n++ {
			dot(from.Add(way.Part(n, dots)), t.ShotSize/4)
		}
	}
}

// Problems implements scene.ProblemChecker.
func (t *Turret) Problems() []scene.Problem {
	return tilemap.LayerFieldProblems(t.Scene(), "SeesThrough", t.SeesThrough...)
}
