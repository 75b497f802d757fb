package play

import (
	"errors"
	"slices"

	"tilewright/world/scene"
)

// Checkpoint is the state of a game before some work that must be done completely or not at all, such as a script.
// Rolling back replays the logs as they were, so the work may step, rewind, start and stop the game as well as edit the scene.
type Checkpoint struct {
	game *Game

	playing, paused, interrupted bool
	version                      uint64
	oldest, now, latest          int
	time                         Time
	state                        State
	live                         Controls
	outbox                       outbox
	commands                     []command
	inputs                       []loggedInput

	// sameSteps and sameCommands say how far the game's logs still agree with the checkpoint's.
	sameSteps, sameCommands int
	// stopped means that the game has been stopped since, and lastID is the scene's LastID just after that.
	stopped bool
	lastID  scene.ID
}

// Checkpoint notes the game's state, and must be followed by Commit or RollBack. It returns nil, which those methods accept,
// inside a step or an edit, since they roll back by themselves, and in a network game, which refuses edits.
func (g *Game) Checkpoint() *Checkpoint {
	if g.stepping || g.scene.Editing() || g.lockstep != nil {
		return nil
	}
	oldest, now, latest := g.Timeline()
	if g.playing && !g.rewound && len(g.scene.Changes.Log()) > 0 {
		g.addKeyframe() // With a keyframe here, going back replays nothing.
	}
	g.checkpoint = &Checkpoint{
		game: g, playing: g.playing, paused: g.paused, interrupted: g.interrupted, version: g.scene.Version(),
		oldest: oldest, now: now, latest: latest, time: g.Time, state: g.state.Now, live: g.live, outbox: g.outbox,
		commands: g.commands, inputs: g.inputs, sameSteps: latest, sameCommands: len(g.commands),
	}
	g.checkpoint.outbox.waiting = slices.Clone(g.outbox.waiting)
	return g.checkpoint
}

// Commit keeps everything that has been done since the checkpoint.
func (c *Checkpoint) Commit() {
	if c != nil {
		c.game.checkpoint = nil
	}
}

// noteBranch is called before the game drops the steps and commands that lay ahead of a rewind.
func (c *Checkpoint) noteBranch(step, commands int) {
	if c != nil && !c.stopped && (step < c.sameSteps || commands < c.sameCommands) {
		c.commands, c.inputs = slices.Clone(c.commands), slices.Clone(c.inputs) // The game is about to overwrite the arrays that they share.
		c.sameSteps, c.sameCommands = min(c.sameSteps, step), min(c.sameCommands, commands)
	}
}

// noteStop is called after Stop has restored the scene.
func (c *Checkpoint) noteStop() {
	if c != nil && !c.stopped {
		c.stopped, c.lastID = true, c.game.scene.LastID()
	}
}

// shares reports whether a keyframe of the game lies in the part of the logs that has not changed since the checkpoint.
func (c *Checkpoint) shares(keyframe span) bool {
	return keyframe.start <= c.sameSteps && keyframe.command <= c.sameCommands
}

// RollBack puts the game and its timeline back as they were. It calls undoEdits at the point
// where the edits that were made outside play can be taken back.
func (c *Checkpoint) RollBack(undoEdits func()) (err error) {
	if c == nil {
		undoEdits()
		return nil
	}
	g := c.game
	paused := c.paused || g.paused // A step that failed has paused the game.
	if !c.playing || c.stopped || g.lockstep != nil || !c.shares(g.keyframe(0)) {
		err = g.Stop(false)
	}
	c.Commit()
	undoEdits()
	switch {
	case !c.playing:
		g.state.Now = c.state
	case !g.playing:
		err = errors.Join(err, c.restart())
	case g.scene.Version() != c.version || g.scene.Steps != c.now || g.head != c.latest:
		err = c.replay()
	}
	g.Time, g.live, g.outbox, g.interrupted = c.time, c.live, c.outbox, c.interrupted
	g.paused = g.playing && paused
	return err
}

// restart starts the game again and replays it, for when the keyframes that the checkpoint shared are gone.
func (c *Checkpoint) restart() error {
	g := c.game
	g.scene.SetLastID(max(c.lastID, highestID(g.scene))) // The replay must give out the same ids as before.
	if err := g.Start(); err != nil {
		return err
	}
	if c.oldest > 0 { // The first steps have been forgotten, so only the changes from outside can be restored.
		g.applyKeepable(c.commands)
		return nil
	}
	c.sameSteps, c.sameCommands = 0, 0
	return c.replay()
}

func highestID(s *scene.Scene) (highest scene.ID) {
	for e := range s.Entities() {
		highest = max(highest, e.ID())
	}
	return highest
}

// replay goes to the last keyframe that the game and the checkpoint share, and replays the checkpoint's logs from there.
func (c *Checkpoint) replay() error {
	g := c.game
	g.scene.Commands.Take()
	wanted := len(g.spans)
	for !c.shares(g.keyframe(wanted)) {
		wanted--
	}
	g.goToKeyframe(wanted)
	g.dropSpansAhead()
	g.setCommands(c.commands, c.sameCommands)
	g.inputs, g.head, g.rewound = c.inputs, c.latest, false
	err := g.replayTo(g.scene.Steps)
	for err == nil && g.scene.Steps < c.latest {
		g.maintainKeyframes()
		err = g.replayTo(g.scene.Steps + 1)
	}
	return errors.Join(err, g.Seek(c.now))
}
