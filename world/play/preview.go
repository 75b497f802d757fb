package play

import (
	"tilewright/world/scene"
	"tilewright/world/scene/history"
)

// preview is what Preview has made of the commands so far, so that it runs each only once.
type preview struct {
	trial history.Trial
	// lastID is the highest id that the trial has given out.
	lastID   scene.ID
	commands int
}

// EditVersion changes whenever the scene that Stop would keep does. Steps and rewinds leave it alone.
func (g *Game) EditVersion() uint64 {
	if !g.playing {
		return g.scene.Version()
	}
	g.collect()
	return g.editVersion
}

// Preview shows a function the scene as Stop would leave it if it kept the changes made from outside the game.
// The function must not change it. Play then goes on as if nothing had happened.
// It costs about as much as rewinding to the start and coming back.
func (g *Game) Preview(look func()) error {
	if err := g.ready(true); err != nil {
		return err
	}
	g.collect()
	played := [][]history.Change{g.prelude}
	for _, made := range g.spans[:g.applied] {
		played = append(played, made.changes)
	}
	_, err := g.inside(true, func() error {
		defer g.scene.Changes.Suspend(played)()
		defer g.suspendPlayState()()
		g.scene.History.Try(&g.preview.trial, func() {
			_ = g.applyLasting(g.commands[g.preview.commands:]) // Stop reports those that no longer fit.
			g.preview.commands = len(g.commands)
		}, look)
		return nil
	})
	return err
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
	for e := range s.Entities() {
		for _, c := range e.Components() {
			if suspender, ok := c.(StateSuspender); ok {
				resumes = append(resumes, suspender.SuspendState())
			}
		}
	}
	clock, lastID := s.Clock, s.LastID()
	s.Clock = 0
	s.SetLastID(max(lastID, g.preview.lastID))
	return func() {
		for _, resume := range resumes {
			resume()
		}
		g.preview.lastID = s.LastID()
		s.Clock = clock
		s.SetLastID(lastID)
	}
}

// applyLasting makes the changes that Stop keeps. One that no longer fits must not lose the rest.
func (g *Game) applyLasting(commands []command) (skipped []error) {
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

// setCommands replaces the log of commands with one that has the same first few.
func (g *Game) setCommands(commands []command, same int) {
	if same < g.preview.commands {
		g.preview = preview{}
	}
	if lastingIn(g.commands) != lastingIn(commands[:same]) || lastingIn(commands) != lastingIn(commands[:same]) {
		g.editVersion = g.scene.Version()
	}
	g.commands = commands
}
