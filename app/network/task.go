package network

import (
	"context"

	"tilewright/world/play"
)

// Task is the making or loading of a snapshot, which takes long in a large scene. The session's next tick does it, unless a
// window does it first so as to show its progress.
type Task struct {
	Title   string
	session *Session
	work    func(ctx context.Context)
	// discard closes the connection if the session ends before the work is done.
	discard func()
}

// PendingTask returns the task that a network game has waiting, or nil.
func PendingTask(g *play.Game) *Task {
	if s, ok := g.Link().(*Session); ok {
		return s.task
	}
	return nil
}

func (s *Session) postpone(t Task) {
	t.session, s.task = s, &t
	s.wake.notify()
}

// Do does the work, if it is still waiting. If the work is cancelled, the player does not get in.
func (t *Task) Do(ctx context.Context) {
	if t != nil && t.session.task == t {
		t.session.task = nil
		t.work(ctx)
	}
}
