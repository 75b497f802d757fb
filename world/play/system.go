package play

import (
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// The hooks of a step, in the order that they run. A component takes part by having the method, and must
// call scene.Touch before it writes to its own fields.
type (
	// Starter runs once, when play begins or its scene first comes into play.
	Starter interface{ Start(g *Game) error }
	// Resumer prepares what is not in its fields, after a saved game has set those. It runs in place of Start.
	Resumer interface{ Resume(g *Game) }
	// Updater runs first in each step, to read input and decide what to do.
	Updater interface {
		scene.Component
		Update(g *Game) error
	}
	// Sleeper is an Updater that can tell when Update would do nothing. It is then skipped until its entity changes.
	Sleeper interface{ Asleep() bool }
	// Mover runs after every Updater, to move its entity.
	Mover interface {
		scene.Component
		Move(g *Game) error
	}
	// AfterStepper runs after everything has moved, as a camera that follows an entity must. It also runs when play begins.
	AfterStepper interface{ AfterStep() }
	// StepEnder runs last in each step, to raise events about what the step came to.
	StepEnder interface {
		scene.Component
		EndStep(g *Game) error
	}
)

// System is one part of a step. The list of them, in order, is game.Systems.
type System struct {
	// Name is the system's row in the Profiler. If it is empty, each kind of component that the system runs gets a row.
	Name string
	// Begin, if set, runs once when play begins, before any system's Start.
	Begin func(g *Game) error
	// Start, if set, runs when play begins, and whenever a scene comes into play. See Game.IsNew.
	Start func(g *Game) error
	// Step, if set, runs in each step.
	Step func(g *Game) error
	// WhilePaused has Step run while the game is paused too. Game.Runs says which components it should then run.
	WhilePaused bool
	// Scenes is set for the system that carries out a Request.
	Scenes Scenes
}

// The systems that run components' own hooks.
var (
	// UpdateSystem runs each Starter when play begins, and each Updater in every step.
	UpdateSystem = System{WhilePaused: true, Start: startComponents, Step: func(g *Game) error { return eachComponent(g, &g.updaters, update) }}
	// MoveSystem runs each Mover.
	MoveSystem = System{WhilePaused: true, Step: func(g *Game) error {
		return eachComponent(g, &g.movers, func(m Mover, g *Game) (bool, error) { return false, m.Move(g) })
	}}
	// AfterStepSystem lines maps up with each other and runs each AfterStepper, in each step and when play begins.
	AfterStepSystem = System{Name: "Cameras and followers", WhilePaused: true, Start: afterStep, Step: afterStep}
	// EndStepSystem runs each StepEnder.
	EndStepSystem = System{WhilePaused: true, Step: func(g *Game) error {
		return eachComponent(g, &g.stepEnders, func(r StepEnder, g *Game) (bool, error) { return false, r.EndStep(g) })
	}}
)

func startComponents(g *Game) error {
	for _, starter := range scene.All[Starter](g.scene) {
		if !g.IsNew(starter.(scene.Component).Entity()) {
			continue
		}
		if err := starter.Start(g); err != nil {
			return err
		}
	}
	return nil
}

func update(u Updater, g *Game) (idle bool, err error) {
	if sleeper, ok := u.(Sleeper); ok && sleeper.Asleep() {
		return true, nil
	}
	return false, u.Update(g)
}

// eachComponent runs a hook on the components that have it, in Hierarchy order.
func eachComponent[T scene.Component](g *Game, awake *scene.AwakeSet[T], act func(T, *Game) (idle bool, err error)) error {
	structure := g.scene.Structure()
	return awake.Each(g.scene, scene.All[T](g.scene), func(c T) (bool, error) {
		if g.scene.Structure() != structure {
			if e := c.Entity(); !e.Alive() || !e.Active() || e.Component(c.Type()) == nil {
				return false, nil // An earlier component has removed this one or turned it off.
			}
		}
		if g.Held() && !g.Runs(c) {
			return false, nil
		}
		if g.stopwatch != nil {
			g.stopwatch.switchTo(c.Type().Name)
		}
		return act(c, g)
	})
}

func afterStep(g *Game) error {
	for _, m := range scene.All[*tilemap.Tilemap](g.scene) {
		m.SnapToGuide()
	}
	for _, c := range scene.All[AfterStepper](g.scene) {
		if !g.Held() || JustEntered(g.scene) || g.Runs(c.(scene.Component)) {
			c.AfterStep()
		}
	}
	return nil
}
