package network

import (
	"context"

	"tilewright/world/play"
)

// Chore is work on a snapshot, which takes long in a large scene. The game's next turn does it, unless a window
// has done it before that with its progress showing.
type Chore struct {
	Title   string
	session *Session
	work    func(ctx context.Context)
	// drop lets go of the line if the game ends first.
	drop func()
}

// ChoreOf is the work that a network game has waiting, or nil.
func ChoreOf(g *play.Game) *Chore {
	if s, ok := g.Link().(*Session); ok {
		return s.chore
	}
	return nil
}

func (s *Session) putOff(c Chore) {
	c.session, s.chore = s, &c
	s.wake.raise()
}

// Do does the work, if it is still waiting. If the context is cancelled, the player does not get in.
func (c *Chore) Do(ctx context.Context) {
	if c != nil && c.session.chore == c {
		c.session.chore = nil
		c.work(ctx)
	}
}
