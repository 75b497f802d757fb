package sequence

import (
	"fmt"
	"slices"

	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// playback is one run while it is being advanced. Run is a copy, which store writes back.
type playback struct {
	Run
	game  *play.Game
	scene *scene.Scene
	owner Runner
}

// advance plays a run's steps until one has to be waited for, or none is left.
func advance(g *play.Game, owner Runner, id int) error {
	const mostAtOnce = 2 * MaxSteps
	p := playback{game: g, scene: g.Scene(), owner: owner}
	waited := p.load(id) && p.Begun
	for played := 0; p.load(id); played++ {
		step := p.next()
		switch {
		case step == nil && p.Loops:
			p.startAgain()
			if !waited { // A loop in which no time passes plays once in each step of the game.
				return nil
			}
			waited = false
			continue
		case step == nil:
			return p.finish()
		case played == mostAtOnce:
			return p.errorIn(step, fmt.Errorf("%d steps have played with no time passing; add a Wait step", mostAtOnce))
		case p.Leaves && g.Leaving(): // What follows belongs to the next scene.
			return nil
		case p.Leaves:
			p.Leaves = false
			p.store()
		}
		if done, err := p.play(step); err != nil || !done {
			return p.errorIn(step, err)
		}
	}
	return nil
}

// startAgain takes a loop back to the top of its sequence.
func (p *playback) startAgain() {
	q, ok := p.owner.(*Sequence)
	p.Loops = ok && q.Plays == Loop && len(q.Steps) > 0
	p.First = false
	if p.Loops {
		p.enter(q.Steps)
	}
	p.store()
}

func (p *playback) errorIn(step *Step, err error) error {
	if err == nil || step.Kind == Call { // A script's error names its own place.
		return err
	}
	return fmt.Errorf("%s: %s: %s: %w", p.owner.Entity().Name(), p.owner.Type().Name, step.Kind, err)
}

// load copies the run with an id. It is false if a step has ended the run, or destroyed its entity.
func (p *playback) load(id int) bool {
	runs := *p.owner.Playing()
	i := runs.index(id)
	if i >= 0 {
		p.Run = runs[i]
	}
	return i >= 0 && p.owner.Entity().Alive()
}

func (p *playback) store() {
	runs := slices.Clone(*p.owner.Playing())
	if i := runs.index(p.ID); i >= 0 {
		runs[i] = p.Run
		scene.Modify(p.owner, func() { *p.owner.Playing() = runs })
	}
}

// drop takes the run off its component.
func (p *playback) drop() { dropRuns(p.owner, func(r Run) bool { return r.ID == p.ID }) }

// finish ends a run that has played its last step.
func (p *playback) finish() error {
	p.drop()
	if q := scene.Get[*Sequence](p.scene.Entity(p.This)); q != nil && p.Announces {
		return scene.Raise(q, "Finished", field.Value{})
	}
	return nil
}

// proceed leaves the present step behind, and puts some steps first.
func (p *playback) proceed(first Steps) {
	p.dropNext()
	p.enter(first)
	p.store()
}

// waitFor marks the present step as begun, to be over after some steps of the game.
func (p *playback) waitFor(steps int) {
	p.Begun, p.Until = true, p.scene.Clock+steps
	p.store()
}

// play plays a step, or goes on with it, and says whether it is over.
func (p *playback) play(step *Step) (done bool, err error) {
	switch step.Kind {
	case Say, Choose:
		return p.talk(step)
	case Move:
		return p.move(step)
	case Wait, Fade, Save:
		return p.wait(step)
	}
	// These steps can set off other components, which may look at this run or end it. So it is up to date before they act.
	p.Leaves = step.Kind == GoToScene || step.Kind == Continue || step.Kind == Restart
	p.proceed(nil)
	var inner Steps
	switch step.Kind {
	case If:
		inner, err = p.pickBranch(step)
	case Call:
		inner, err = p.call(step)
	default:
		return true, p.act(step)
	}
	if len(inner) > 0 && p.load(p.ID) {
		if len(p.Lists) >= maxLists {
			return false, fmt.Errorf("%s: %w", p.owner.Entity().Name(), errTooManyLists)
		}
		p.enter(inner)
		p.store()
	}
	return true, err
}

// Caller is a component whose functions steps can call.
type Caller interface {
	scene.Component
	// CallStep calls a function, and returns its result. A list is steps, in the form that Steps.Decode reads.
	// The context is for the paths in those steps.
	CallStep(function string) (field.Value, field.Context, error)
	// Functions lists the functions that can be called.
	Functions() []string
}

func (p *playback) callFunction(name string) (field.Value, field.Context, error) {
	this := p.scene.Entity(p.This)
	if this == nil { // The script has gone with its entity.
		return field.Value{}, field.Context{}, nil
	}
	caller := scene.Get[Caller](this)
	if caller == nil {
		return field.Value{}, field.Context{}, fmt.Errorf("%s has no Script with a function %s", this.Name(), name)
	}
	return caller.CallStep(name)
}

func (p *playback) call(step *Step) (steps Steps, err error) {
	result, context, err := p.callFunction(step.Name)
	if result.Shape == field.ObjectShape {
		result = field.ListOf(result)
	}
	if err != nil || result.Shape != field.ListShape {
		return nil, err
	}
	if err := steps.Decode(result, context); err != nil {
		return nil, fmt.Errorf("%s: the result of %s: %w", p.owner.Entity().Name(), step.Name, err)
	}
	return steps, nil
}
