package play

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"tilewright/world/field"
	"tilewright/world/project"
	"tilewright/world/scene"
	"tilewright/world/scene/keyframe"
	"tilewright/world/tile"
)

// StepsPerSecond is the number of steps in a second of game time. A faster game runs more steps in a frame, never longer ones.
const StepsPerSecond = tile.StepsPerSecond

// Game plays one scene.
type Game struct {
	// Time is how fast the game runs against the wall clock.
	Time Time
	// Input is the shared input of the running step, which entities with no Owner obey. See InputOf.
	Input Input
	// Disposable saves memory by dropping the changes that only Stop would need. It is for a game that ends with its process.
	Disposable bool
	// Log receives what the scene's scripts print. If it is nil, they print to standard error.
	Log *Log
	// OnProfile, if set, is told after each step how its time was spent.
	OnProfile func(StepProfile)
	// OpenSaves, if set, returns where the saved games of a scene's game are kept.
	OpenSaves func(*scene.Scene) SaveStore

	scene     *scene.Scene
	project   *project.Project
	systems   []System
	compactor *keyframe.Compactor

	playing, paused, stepping bool
	// ended means that the game stopped because it quit.
	ended bool
	// live is what the local player is holding and pointing at, which the next new step will use.
	live   Controls
	outbox outbox
	// heldBefore is what live held when the last new step took it.
	heldBefore []string
	// localPlayer is the number of the player at this machine, or 0 outside a network game.
	localPlayer int
	// now and before are the input of the latest step and of the step before it.
	now, before  stepInput
	playerInputs [MaxPlayers]Input
	limits       limits
	updaters     scene.AwakeSet[Updater]
	movers       scene.AwakeSet[Mover]
	stepEnders   scene.AwakeSet[StepEnder]
	stopwatch    *stopwatch
	timeline
	state  scene.Rewindable[State]
	scenes Scenes
	named  namedFiles
	// isNew is what StartScene was given, while that runs.
	isNew func(*scene.Entity) bool

	checkpoint *Checkpoint
	lockstep   *Lockstep
	// sideEffects holds the work that RunSideEffect has put off during this step.
	sideEffects []func() error
	hashGroups  entityGroups
	// scratch is the buffer that RollingHash reuses.
	scratch hasher
}

var _ = field.Declare[*Game]("Game", "Play mode.",
	field.Method("Start()", "Starts playing."),
	field.Method("Stop(keep=False)", "Puts the scene back as it was before play. With keep, the changes made from outside the game are then made again, as one undo step."),
	field.Method("Step(n=1)", "Runs steps of 1/60 s. After a rewind, what came after is dropped. A network game runs them as fast as the other players allow."),
	field.Method("Rewind(n)", "Goes back some steps, as far as ten minutes."),
	field.Method("Hash()", "A checksum of the game's state. Two games in the same state have the same number."),
	field.Method("Hold(actions)", "Keeps these actions down, and no others, until the next Hold."),
	field.Method("PointAt(point)", "Puts the pointer at a point in the world."),
	field.Method("PointOver(entity, part=0)", "Puts the pointer over a button, or with None over no screen. A dialogue box's choices are its parts, from 1."),
	field.Method("Playing", "Whether the game has been started."),
	field.Method("Paused", "Pauses the game. If a scene's script sets it, steps keep running, but only that script and the screens update. If an editor script sets it, the window stops running steps."),
	field.Method("Values", "A dict of game-wide values. They go along to other scenes, and into saved games."),
	field.Method("Scene", "The path, from the project folder, of the scene or level in play."),
	field.Method("Load(scene, at=None, fade=0)", "Goes to a scene or level, given by its path from the project folder. Carried entities arrive at the entity whose name is given in at. The screen fades out and in over the given seconds."),
	field.Method("Restart(fade=0)", "Begins the game again in its first scene. Saved games stay."),
	field.Method("Quit()", "Ends the game: its window closes, or the editor stops playing."),
	field.Method("Ended", "Whether the game has quit."),
	field.Method("Save(slot)", "Saves the game under a name, at the end of the step."),
	field.Method("Continue(slot, fade=0)", "Loads a saved game and continues from it."),
	field.Method("HasSave(slot)", "Whether a game has been saved under a name."),
	field.Method("Fade(cover, seconds=0.5, color='#000000')", "Fades the screen. 1 fades to a color, and 0 fades back."),
	field.Method("Bind(action, bindings)", "Sets the keys and buttons of an action, adding it if it is new."),
	field.Method("RemoveAction(action)", "Removes an action that is not built in."),
	field.Method("Bindings(action)", "The keys and buttons of an action."),
)

// New makes a game that has not started. Each step runs the systems in order; game.New gives the usual ones.
// A nil project stands for the scene's own.
func New(s *scene.Scene, p *project.Project, systems []System) *Game {
	p = cmp.Or(p, s.Project())
	s.Loader.Project = p
	g := &Game{scene: s, project: p, systems: systems, compactor: keyframe.NewCompactor(s.Changes), limits: defaultLimits}
	g.Time, g.Input = Time{game: g, preview: 1}, Input{game: g}
	g.state.Now = State{Scale: 1, FastForward: 1}
	for _, system := range systems {
		g.scenes = cmp.Or(system.Scenes, g.scenes)
	}
	for i := range g.playerInputs {
		g.playerInputs[i] = Input{g, i + 1}
	}
	*games.Of(s) = g
	return g
}

var games = scene.NewCache[*Game]()

// Of is the game that was made for a scene, or nil.
func Of(s *scene.Scene) *Game { return *games.Of(s) }

// Scene is the scene that the game plays.
func (g *Game) Scene() *scene.Scene { return g.scene }

// Project is the project whose controls the game uses.
func (g *Game) Project() *project.Project { return g.project }

// Playing says whether the game has started and not stopped.
func (g *Game) Playing() bool { return g.playing }

// Stepping says whether the caller is inside a step.
func (g *Game) Stepping() bool { return g.stepping }

// Paused reports whether the editor has paused the game, in which case Advance runs no steps. See also PlayPaused.
func (g *Game) Paused() bool { return g.paused }

// SetPaused pauses or resumes the game. A network game cannot be paused, and tells the user so.
func (g *Game) SetPaused(paused bool) {
	if paused && g.lockstep != nil {
		g.Link().Refuse(errLinkedTime)
		return
	}
	g.paused = paused
	if paused {
		g.scene.SetLag(0)
	}
}

var errNotPlaying = errors.New("the game is not playing; call Game.Start() first")

// checkState returns an error if the caller is inside a step or an edit, or if the game is not playing or stopped as required.
func (g *Game) checkState(playing bool) error {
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
	if err := g.checkState(false); err != nil {
		return err
	}
	g.playing, g.paused, g.ended = true, false, false
	g.timeline = timeline{editVersion: g.scene.Version()}
	g.Time.due, g.named = 0, namedFiles{}
	g.readInput()
	g.scene.SetRecording(true)
	calls, err := g.runGameCode(false, func() error {
		for _, system := range g.systems {
			if system.Begin == nil {
				continue
			}
			if err := system.Begin(g); err != nil {
				return err
			}
		}
		return g.StartScene(nil)
	})
	g.prelude = g.compactor.Take()
	if err != nil {
		return errors.Join(err, g.Stop(false))
	}
	return runAll(calls)
}

// StartScene runs each system's Start, inside a step, for a scene that has come into play. If isNew is not nil, it
// says which entities have not been started before.
func (g *Game) StartScene(isNew func(*scene.Entity) bool) error {
	g.isNew = isNew
	defer func() { g.isNew = nil }()
	for _, system := range g.systems {
		if system.Start == nil {
			continue
		}
		if err := system.Start(g); err != nil {
			return err
		}
	}
	return nil
}

// IsNew tells a system's Start whether an entity is starting. One that was carried in, or is being visited again, is not.
func (g *Game) IsNew(e *scene.Entity) bool { return g.isNew == nil || g.isNew(e) }

// OutsideChanges counts the changes made from outside the game since it started that Stop could keep.
func (g *Game) OutsideChanges() int {
	g.collectCommands()
	return keepableIn(g.commands)
}

// Stop puts the scene back as it was before Start. With keep, the changes made from outside
// the game are then made again, as one undo step. Stopping a stopped game does nothing.
func (g *Game) Stop(keep bool) error {
	if !g.playing {
		return nil
	}
	if err := g.checkState(true); err != nil {
		return err
	}
	if g.lockstep != nil {
		g.Link().Leave()
	}
	g.collectCommands()
	g.scene.Commands.SetEnabled(false)
	g.scene.Changes.Undo(g.compactor.Take())
	g.applySpans(0)
	g.scene.Changes.Undo(g.prelude)
	g.scene.SetRecording(false)
	g.checkpoint.noteStop()
	commands := g.commands
	g.playing, g.paused = false, false
	g.scene.Steps, g.scene.Clock, g.timeline = 0, 0, timeline{}
	g.live, g.outbox, g.localPlayer = Controls{}, outbox{}, 0
	g.state.Now = State{Scale: g.state.Now.Scale, FastForward: 1}
	g.heldBefore = nil
	if !keep {
		return g.scene.ReloadWaitingPrefabs()
	}
	var skipped []error
	err := g.scene.Do("Keep Play Changes", func() error {
		skipped = g.applyKeepable(commands)
		return nil
	})
	return errors.Join(append(skipped, err, g.scene.ReloadWaitingPrefabs())...)
}

// Step runs n steps. A step that fails is undone completely, and pauses the game.
func (g *Game) Step(n int) error {
	if err := g.checkState(true); err != nil {
		return err
	}
	if n < 0 {
		return fmt.Errorf("cannot step %d times; use Rewind to go back", n)
	}
	if g.lockstep != nil {
		return g.Link().Step(n)
	}
	for ; n > 0 && g.playing; n-- { // A watcher may stop the game.
		g.collectCommands()
		g.dropFuture()
		g.maintainKeyframes()
		var frame Frame
		frame[g.LocalPlayer()-1] = g.TakeControls()
		g.logInput(&frame)
		began := time.Now()
		calls, err := g.step(false)
		g.open.cost += time.Since(began)
		if err != nil {
			g.paused = true
			return errors.Join(err, g.restore(g.head))
		}
		g.head, g.interrupted = g.scene.Steps, false
		if err := runAll(calls); err != nil {
			g.paused = true
			return err
		}
		if g.playing && g.Ended() && !g.Disposable && g.OutsideChanges() == 0 {
			err := g.Stop(false)
			g.ended = true
			return err
		}
	}
	return nil
}

// runAll calls functions in order, and stops at the first error.
func runAll(calls []func() error) error {
	for _, call := range calls {
		if err := call(); err != nil {
			return err
		}
	}
	return nil
}

// runGameCode runs code that belongs to the game itself. Its changes are not logged as commands, because a replay
// makes them again by running the same code. It returns the calls to code outside the game that were held back.
func (g *Game) runGameCode(replay bool, work func() error) ([]func() error, error) {
	g.stepping = true
	g.scene.Commands.SetEnabled(false)
	defer func() {
		g.stepping, g.sideEffects = false, nil
		g.scene.Commands.SetEnabled(true)
	}()
	calls, err := g.scene.HoldWatchers(replay, work)
	return append(g.sideEffects, calls...), err
}

// step runs every system once, on the logged input of the next step.
func (g *Game) step(replay bool) ([]func() error, error) {
	g.scene.Steps++
	if g.OnProfile != nil {
		g.startProfile(replay)
		defer g.reportProfile()
	}
	g.readInput()
	return g.runGameCode(replay, func() error {
		if err := g.advanceClock(); err != nil || g.state.Now.EndedAt > 0 {
			return err
		}
		for _, system := range g.systems {
			if system.Step == nil || g.Held() && !system.WhilePaused {
				continue
			}
			if system.Name != "" {
				g.stopwatch.switchTo(system.Name)
			}
			if err := system.Step(g); err != nil {
				return err
			}
		}
		return nil
	})
}
