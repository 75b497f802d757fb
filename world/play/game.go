// Package play runs a scene in fixed steps, and can go back to any of them.
//
// A keyframe is the undo records since the keyframe before, so history grows with what
// changed. Going back undoes to a keyframe and replays the log from there: each step's
// input, and every change made from outside the game.
package play

import (
	"errors"
	"fmt"
	"time"

	"tilewright/world/field"
	"tilewright/world/project"
	"tilewright/world/scene"
	"tilewright/world/scene/keyframe"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// StepsPerSecond never changes: speed is how many steps a frame runs.
const StepsPerSecond = tile.StepsPerSecond

// The phases of a step, in order. A component takes part by having the method, and must
// call scene.Touch before it writes to its own fields.
type (
	// Starter runs once, when play begins.
	Starter interface{ Start(g *Game) error }
	// Updater decides what to do.
	Updater interface {
		scene.Component
		Update(g *Game) error
	}
	// Sleeper is an Updater that is passed over, until its entity changes, while its Update would do nothing.
	Sleeper interface{ Asleep() bool }
	// Mover moves.
	Mover interface {
		scene.Component
		Move(g *Game) error
	}
	// AfterStepper reacts to where everything ended up.
	AfterStepper interface{ AfterStep() }
	// StepEnder tells others what the step came to.
	StepEnder interface {
		scene.Component
		EndStep(g *Game) error
	}
)

// Game plays one scene.
type Game struct {
	// Time is how fast the game runs against the wall clock.
	Time Time
	// Input is what entities with no Owner obey in the step that is running. See InputOf.
	Input Input
	// Disposable lets go of what only Stop needs, for a game that ends with its process.
	Disposable bool
	// Log receives what the scene's scripts print. If it is nil, they print to standard error.
	Log *Log
	// Meter, if set, hears how each step's time was spent.
	OnProfile func(StepProfile)

	scene     *scene.Scene
	project   *project.Project
	systems   []System
	compactor *keyframe.Compactor

	playing, paused, stepping bool
	// live is the input for the next step that is not a replay.
	live   Controls
	outbox outbox
	local  int
	// now and before are the input of the latest step and of the one before it.
	now, before moment
	seats       [MaxPlayers]Input
	limits      limits
	updaters    scene.AwakeSet[Updater]
	movers      scene.AwakeSet[Mover]
	reporters   scene.AwakeSet[StepEnder]
	stopwatch   *stopwatch
	timeline

	checkpoint *Checkpoint
	lockstep   *Lockstep
	asides     []func() error
	dealt      dealt
	scratch    hasher
}

var _ = field.Declare[*Game]("Game", "Play mode.",
	field.Method("Start()", "Starts playing."),
	field.Method("Stop(keep=False)", "Puts the scene back as it was before play. With keep, the changes made from outside the game are then made again, as one undo step."),
	field.Method("Step(n=1)", "Runs steps of 1/60 s. After a rewind, what came after is dropped. A network game runs them as fast as the other players allow."),
	field.Method("Rewind(n)", "Goes back some steps, as far as ten minutes."),
	field.Method("Hash()", "A number that is the same whenever the game's state is."),
	field.Method("Hold(actions)", "Keeps these actions down, and no others, until the next Hold."),
	field.Method("PointAt(point)", "Puts the pointer at a point in the world."),
	field.Method("Playing", "Whether the game has been started."),
	field.Method("Paused", "Whether the editor's window has stopped running steps."),
	field.Method("Bind(action, bindings)", "Sets the keys and buttons of an action, adding it if it is new."),
	field.Method("RemoveAction(action)", "Removes an action that is not built in."),
	field.Method("Bindings(action)", "The keys and buttons of an action."),
)

// New makes a game that has not started. Each step runs the systems in order; game.New gives the usual ones.
func New(s *scene.Scene, p *project.Project, systems []System) *Game {
	tilemap.UseProject(s, p)
	g := &Game{scene: s, project: p, systems: systems, compactor: keyframe.NewCompactor(s.Changes), limits: usualLimits}
	g.Time, g.Input = Time{game: g, scale: 1, fastForward: 1}, Input{game: g}
	for i := range g.seats {
		g.seats[i] = Input{g, i + 1}
	}
	*games.Of(s) = g
	return g
}

var games = scene.NewCache[*Game]()

// Of is the game that was made for a scene, or nil.
func Of(s *scene.Scene) *Game { return *games.Of(s) }

// Scene is what the game plays.
func (g *Game) Scene() *scene.Scene { return g.scene }

// Project holds the game's controls.
func (g *Game) Project() *project.Project { return g.project }

// Playing says whether the game has started and not stopped.
func (g *Game) Playing() bool { return g.playing }

// Stepping says whether the caller is inside a step.
func (g *Game) Stepping() bool { return g.stepping }

// Paused says whether Advance runs no steps.
func (g *Game) Paused() bool { return g.paused }

// SetPaused pauses or carries on. A network game says that it cannot pause.
func (g *Game) SetPaused(paused bool) {
	if paused && g.lockstep != nil {
		g.Link().Refuse(errLinkedTime)
		return
	}
	g.paused = paused
}

var errNotPlaying = errors.New("the game is not playing; call Game.Start() first")

func (g *Game) ready(playing bool) error {
	switch {
	case g.stepping || g.scene.Editing():
		return errors.New("play cannot be started, stepped, rewound or stopped from inside a step or an edit")
	case playing && !g.playing:
		return errNotPlaying
	case !playing && g.playing:
		return errors.New("the game is already playing")
	}
	return nil
}

// Start begins play. If a component fails to start, the scene is as it was.
func (g *Game) Start() error {
	if err := g.ready(false); err != nil {
		return err
	}
	g.playing, g.paused, g.timeline = true, false, timeline{editVersion: g.scene.Version()}
	g.Time.speedBeforePlay, g.Time.owed = g.Time.scale, 0
	g.readInput()
	g.scene.SetRecording(true)
	calls, err := g.inside(false, func() error {
		for _, system := range g.systems {
			if system.Start == nil {
				continue
			}
			if err := system.Start(g); err != nil {
				return err
			}
		}
		return nil
	})
	g.prelude = g.compactor.Take()
	if err != nil {
		return errors.Join(err, g.Stop(false))
	}
	return run(calls)
}

// OutsideChanges is how many changes were made from outside the game since it started, that Stop could keep.
func (g *Game) OutsideChanges() int {
	g.collect()
	return lastingIn(g.commands)
}

// Stop puts the scene back as it was before Start. With keep, the changes made from outside
// the game are then made again, as one undo step. Stopping a stopped game does nothing.
func (g *Game) Stop(keep bool) error {
	if !g.playing {
		return nil
	}
	if err := g.ready(true); err != nil {
		return err
	}
	if g.lockstep != nil {
		g.Link().Leave()
	}
	g.collect()
	g.scene.Commands.SetEnabled(false)
	g.scene.Changes.Undo(g.compactor.Take())
	g.backTo(0)
	g.scene.Changes.Undo(g.prelude)
	g.scene.SetRecording(false)
	g.checkpoint.noteStop()
	commands := g.commands
	g.playing, g.paused, g.scene.Clock, g.timeline, g.live = false, false, 0, timeline{}, Controls{}
	g.outbox, g.local = outbox{}, 0
	g.Time.scale, g.Time.fastForward = g.Time.speedBeforePlay, 1
	if !keep {
		return g.scene.ReloadWaitingPrefabs()
	}
	var skipped []error
	err := g.scene.Do("Keep Play Changes", func() error {
		skipped = g.applyLasting(commands)
		return nil
	})
	return errors.Join(append(skipped, err, g.scene.ReloadWaitingPrefabs())...)
}

// Step runs steps. One that fails is taken back whole, and pauses the game.
func (g *Game) Step(n int) error {
	if err := g.ready(true); err != nil {
		return err
	}
	if n < 0 {
		return fmt.Errorf("cannot step %d times; use Rewind to go back", n)
	}
	if g.lockstep != nil {
		return g.Link().Step(n)
	}
	for ; n > 0 && g.playing; n-- { // A watcher may stop the game.
		g.collect()
		g.carryOn()
		g.keepKeyframes()
		var alone Frame
		alone[g.LocalPlayer()-1] = g.TakeControls()
		g.logInput(&alone)
		began := time.Now()
		calls, err := g.step(false)
		g.open.cost += time.Since(began)
		if err != nil {
			g.paused = true
			return errors.Join(err, g.restore(g.head))
		}
		g.head, g.interrupted = g.scene.Clock, false
		if err := run(calls); err != nil {
			g.paused = true
			return err
		}
	}
	return nil
}

func run(calls []func() error) error {
	for _, call := range calls {
		if err := call(); err != nil {
			return err
		}
	}
	return nil
}

// inside runs the game's own code, whose changes a replay makes again by itself.
func (g *Game) inside(replay bool, work func() error) ([]func() error, error) {
	g.stepping = true
	g.scene.Commands.SetEnabled(false)
	defer func() {
		g.stepping, g.asides = false, nil
		g.scene.Commands.SetEnabled(true)
	}()
	calls, err := g.scene.HoldWatchers(replay, work)
	return append(g.asides, calls...), err
}

func (g *Game) step(replay bool) ([]func() error, error) {
	s := g.scene
	s.Clock++
	if g.OnProfile != nil {
		g.stopwatch = startStopwatch(s.Clock, replay)
		defer g.tellMeter()
	}
	g.readInput()
	return g.inside(replay, func() error {
		for _, system := range g.systems {
			if system.Name != "" {
				g.stopwatch.charge(system.Name)
			}
			if err := system.Step(g); err != nil {
				return err
			}
		}
		return nil
	})
}
