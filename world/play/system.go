package play

import (
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// System is one part of a step. The list of them, in order, is game.Systems.
type System struct {
	// Name is its row in the Profiler. With none, each kind of component that it runs has a row.
	Name string
	// Start, if set, runs once when play begins.
	Start func(g *Game) error
	Step  func(g *Game) error
}

// The systems that run components' own hooks.
var (
	// UpdateSystem runs each Starter when play begins, and each Updater in every step.
	UpdateSystem = System{Start: startComponents, Step: func(g *Game) error { return eachComponent(g, &g.updaters, update) }}
	// MoveSystem runs each Mover.
	MoveSystem = System{Step: func(g *Game) error {
		return eachComponent(g, &g.movers, func(m Mover, g *Game) (bool, error) { return false, m.Move(g) })
	}}
	// AfterStepSystem lines maps up and runs each Follower, also when play begins.
	AfterStepSystem = System{Name: "Cameras and followers", Start: follow, Step: follow}
	// EndStepSystem runs each Reporter.
	EndStepSystem = System{Step: func(g *Game) error {
		return eachComponent(g, &g.reporters, func(r StepEnder, g *Game) (bool, error) { return false, r.EndStep(g) })
	}}
)

func startComponents(g *Game) error {
	for _, starter := range scene.All[Starter](g.scene) {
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
func eachComponent[T scene.Component](g *Game, roster *scene.AwakeSet[T], act func(T, *Game) (idle bool, err error)) error {
	structure := g.scene.Structure()
	return roster.Each(g.scene, scene.All[T](g.scene), func(c T) (bool, error) {
		if g.scene.Structure() != structure {
			if e := c.Entity(); !e.Alive() || !e.Active() || e.Component(c.Type()) == nil {
				return false, nil // Something earlier in the phase took it away.
			}
		}
		if g.stopwatch != nil {
			g.stopwatch.charge(c.Type().Name)
		}
		return act(c, g)
	})
}

func follow(g *Game) error {
	for _, m := range scene.All[*tilemap.Tilemap](g.scene) {
		m.SnapToGuide()
	}
	for _, follower := range scene.All[AfterStepper](g.scene) {
		follower.AfterStep()
	}
	return nil
}
