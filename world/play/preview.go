package play

import (
	"tilewright/world/scene"
	"tilewright/world/scene/history"
)

// preview holds the edits that Preview has made from the commands so far, so that it runs each command only once.
type preview struct {
	trial history.Trial
	// lastID is the highest id that the trial has given out.
	lastID scene.ID
	// commands is how many commands of the log the trial includes.
	commands int
}

// EditVersion changes whenever the scene that Stop would keep changes. Steps and rewinds do not change it.
func (g *Game) EditVersion() uint64 {
	if !g.playing {
		return g.scene.Version()
	}
	g.collectCommands()
	return g.editVersion
}

// Preview calls look with the scene as Stop would leave it if it kept the changes made from outside the game.
// look must not change the scene. Play then goes on as if nothing had happened.
// It costs about as much as rewinding to the start and coming back.
func (g *Game) Preview(look func()) error {
	if err := g.checkState(true); err != nil {
		return err
	}
	g.collectCommands()
	_, err := g.runGameCode(true, func() error {
		g.BeforePlay(func() {
			g.scene.History.Try(&g.preview.trial, func() {
				_ = g.applyKeepable(g.commands[g.preview.commands:]) // Stop will report any that fail.
				g.preview.commands = len(g.commands)
			}, look)
		})
		return nil
	})
	return err
}

// BeforePlay calls look with the scene as it was before Start. look must leave it so. The game must not be Disposable.
func (g *Game) BeforePlay(look func()) {
	played := [][]history.Change{g.prelude}
	for _, made := range g.spans[:g.applied] {
		played = append(played, made.changes)
	}
	defer g.scene.Changes.Suspend(played)()
	defer g.suspendPlayState()()
	look()
}

// StateSuspender is a component with play state that an edit outside play would overwrite without recording it.
type StateSuspender interface {
	// SuspendState puts that state out of reach until resume is called.
	SuspendState() (resume func())
}

// suspendPlayState sets aside, until resume is called, the play state that undoing the game's changes does not reset.
func (g *Game) suspendPlayState() (resume func()) {
	s := g.scene
	var resumes []func()
	for _, suspender := range scene.AllIncludingOff[StateSuspender](s) {
		resumes = append(resumes, suspender.SuspendState())
	}
	steps, clock, lastID := s.Steps, s.Clock, s.LastID()
	s.Steps, s.Clock = 0, 0
	s.SetLastID(max(lastID, g.preview.lastID))
	return func() {
		for _, resume := range resumes {
			resume()
		}
		g.preview.lastID = s.LastID()
		s.Steps, s.Clock = steps, clock
		s.SetLastID(lastID)
	}
}

// applyKeepable applies the commands that Stop keeps. If one fails, the rest are still applied, and its error is returned.
func (g *Game) applyKeepable(commands []command) (skipped []error) {
	for _, c := range commands {
		if c.Transient {
			continue
		}
		if err := c.Apply(); err != nil {
			skipped = append(skipped, err)
		}
	}
	return skipped
}

// setCommands replaces the log of commands. The first same commands of the old log and the new are the same.
func (g *Game) setCommands(commands []command, same int) {
	if same < g.preview.commands {
		g.preview = preview{}
	}
	if keepableIn(g.commands) != keepableIn(commands[:same]) || keepableIn(commands) != keepableIn(commands[:same]) {
		g.editVersion = g.scene.Version()
	}
	g.commands = commands
}
