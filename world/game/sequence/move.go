package sequence

import (
	"tilewright/physics/fixed"
	"tilewright/world/game/body"
	"tilewright/world/game/gridmove"
	"tilewright/world/game/movers"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// move plays a Move. Every walk has a time limit, so that one which is blocked never holds the player for good.
func (p *playback) move(step *Step) (done bool, err error) {
	e := p.find(step.Entity)
	if e != nil && !p.Begun {
		if !step.Flag {
			return true, p.moveAside(step)
		}
		if err := p.beginMove(e, step); err != nil {
			return false, err
		}
		if step.Amount > 0 { // It sets off in the next step of the game, so that no two moves share one.
			return false, nil
		}
	}
	if e != nil && !p.walk(e, step) {
		return false, nil
	}
	p.proceed(nil)
	return true, nil
}

// moveAside gives a Move to a run of its own, so that this one can go on.
func (p *playback) moveAside(step *Step) error {
	waited := *step
	waited.Flag = true
	p.proceed(nil)
	id, err := begin(p.owner, Run{This: p.This, Actor: p.Actor, Unpausable: p.Unpausable, Aside: true}, Steps{waited})
	if err != nil {
		return err
	}
	return advance(p.game, p.owner, id)
}

func (p *playback) beginMove(e *scene.Entity, step *Step) error {
	from := e
	if step.Other != "" {
		from = p.find(step.Other)
	}
	p.Goal = e.Position()
	if from != nil {
		p.Goal = from.Position().Add(step.Offset).Limited()
	}
	var steps int
	switch mover := scene.Get[*gridmove.GridMovement](e); {
	case step.Amount == 0:
		if mover != nil {
			mover.Stop()
		}
		e.Teleport(p.Goal)
	case mover != nil && mover.Tilemap() != nil:
		if _, err := mover.WalkTo(mover.Tilemap().CellAt(p.Goal)); err != nil {
			return err
		}
		const patience = 2 // The walk may take this many times as long as it would with no one in the way.
		steps = patience * movers.SecondsToSteps(fixed.FromInt(len(mover.Path())+1).Div(mover.Speed))
	default:
		steps = int(p.gap(e).Length()/stride(step)) + 1
	}
	p.waitFor(steps)
	return nil
}

// stride is how far a Move goes in one step of the game.
func stride(step *Step) fixed.Num { return max(step.Amount/play.StepsPerSecond, 1) }

// gap is how far an entity has yet to walk. One that falls walks only left and right.
func (p *playback) gap(e *scene.Entity) fixed.Vec {
	gap := p.Goal.Sub(e.Position())
	if b := scene.Get[*body.Body](e); b != nil && b.Gravity != 0 {
		gap.Y = 0
	}
	return gap
}

// walk takes an entity one step of the game further, and says whether the Move is over.
func (p *playback) walk(e *scene.Entity, step *Step) (over bool) {
	over = p.scene.Clock >= p.Until
	if mover := scene.Get[*gridmove.GridMovement](e); mover != nil && mover.Tilemap() != nil {
		if over {
			mover.Stop()
		}
		return over || !mover.IsMoving()
	}
	if step.Amount == 0 {
		return true
	}
	gap := p.gap(e)
	if gap.Length() <= stride(step) {
		e.SetPosition(e.Position().Add(gap))
		over = true
	} else {
		e.SetPosition(e.Position().Add(gap.WithLength(stride(step))))
	}
	if gap != (fixed.Vec{}) {
		movers.Lead(e, mainDirection(gap), !over)
	}
	return over
}

// mainDirection is the nearest of the four directions.
func mainDirection(v fixed.Vec) fixed.Vec {
	if v.X.Abs() >= v.Y.Abs() {
		return fixed.Vec{X: v.X.Sign() * fixed.One}
	}
	return fixed.Vec{Y: v.Y.Sign() * fixed.One}
}

// face turns an entity, and its sprite, in a direction.
func face(e *scene.Entity, way fixed.Vec) {
	switch mover := scene.Get[*gridmove.GridMovement](e); {
	case way == fixed.Vec{}:
	case mover != nil:
		mover.Face(mainDirection(way).Floor())
	default:
		movers.Lead(e, mainDirection(way), false)
	}
}
