package play

import (
	"errors"
	"slices"

	"tilewright/world/scene"
)

// Checkpoint is a game as it was before some work that must be done whole or not at all, such as a script.
// Going back replays the log as it was, so the work may step, rewind, start and stop as well as edit.
type Checkpoint struct {
	game *Game

	playing, paused, interrupted bool
	version                      uint64
	oldest, now, latest          int
	time                         Time
	live                         Controls
	outbox                       outbox
	commands                     []command
	inputs                       []loggedInput

	// The game's log is still the same as this one for so many steps and commands.
	sameSteps, sameCommands int
	// stopped means that the play has ended since, and lastID is the scene's as that left it.
	stopped bool
	lastID  scene.ID
}

// Checkpoint notes how the game stands, until Commit or RollBack. It gives nil where time cannot go back: inside
// a step or an edit, which are all or nothing themselves, and in a network game, which refuses edits.
func (g *Game) Checkpoint() *Checkpoint {
	if g.stepping || g.scene.Editing() || g.lockstep != nil {
		return nil
	}
	oldest, now, latest := g.Timeline()
	if g.playing && !g.rewound && len(g.scene.Changes.Log()) > 0 {
		g.cut() // With a keyframe here, going back replays nothing.
	}
	g.checkpoint = &Checkpoint{
		game: g, playing: g.playing, paused: g.paused, interrupted: g.interrupted, version: g.scene.Version(),
		oldest: oldest, now: now, latest: latest, time: g.Time, live: g.live, outbox: g.outbox,
		commands: g.commands, inputs: g.inputs, sameSteps: latest, sameCommands: len(g.commands),
	}
	g.checkpoint.outbox.waiting = slices.Clone(g.outbox.waiting)
	return g.checkpoint
}

// Commit keeps what has been done since.
func (c *Checkpoint) Commit() {
	if c != nil {
		c.game.checkpoint = nil
	}
}

// noteBranch comes before the game drops what lay ahead of a rewind.
func (c *Checkpoint) noteBranch(step, commands int) {
	if c != nil && !c.stopped && (step < c.sameSteps || commands < c.sameCommands) {
		c.commands, c.inputs = slices.Clone(c.commands), slices.Clone(c.inputs) // The game is about to write over its own.
		c.sameSteps, c.sameCommands = min(c.sameSteps, step), min(c.sameCommands, commands)
	}
}

// noteStop comes once Stop has put the scene back.
func (c *Checkpoint) noteStop() {
	if c != nil && !c.stopped {
		c.stopped, c.lastID = true, c.game.scene.LastID()
	}
}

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
	case !g.playing:
		err = errors.Join(err, c.restart())
	case g.scene.Version() != c.version || g.scene.Clock != c.now || g.head != c.latest:
		err = c.replay()
	}
	g.Time, g.live, g.outbox = c.time, c.live, c.outbox
	g.paused, g.interrupted = g.playing && paused, c.interrupted
	return err
}

// restart is for a play whose keyframes are gone.
func (c *Checkpoint) restart() error {
	g := c.game
	g.scene.SetLastID(max(c.lastID, highestID(g.scene))) // So that the replay gives out the same ones.
	if err := g.Start(); err != nil {
		return err
	}
	if c.oldest > 0 { // The first steps are forgotten, so only the changes from outside can be saved.
		g.applyLasting(c.commands)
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

// replay goes to the last keyframe that the two logs share, and runs the checkpoint's from there.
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
	err := g.replayTo(g.scene.Clock)
	for err == nil && g.scene.Clock < c.latest {
		g.keepKeyframes()
		err = g.replayTo(g.scene.Clock + 1)
	}
	return errors.Join(err, g.Seek(c.now))
}
