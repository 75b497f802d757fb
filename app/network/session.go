package network

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tilewright/world/play"
)

const (
	// Window is how many steps a game runs ahead on guesses before it waits.
	Window = 30
	// MaxDelay is the most steps between input and its effect.
	MaxDelay = 240

	stepTime = time.Second / play.StepsPerSecond
	// maxFrameTime caps the elapsed time that one call of Advance counts. maxStepTimePerFrame caps the time that it spends
	// on new steps.
	maxFrameTime, maxStepTimePerFrame = 100 * time.Millisecond, 40 * time.Millisecond
)

// role is what a host does differently from a guest.
type role interface {
	// poll handles the messages that have arrived, and reports whether steps can run.
	poll() bool
	// pace returns the multiple of the game's speed that keeps this machine level with the host, and a step that it should
	// reach at once.
	pace() (speed float64, least int)
	// onLocalInput is given the local player's controls for each step.
	onLocalInput(c play.Controls)
	// onStepFinal is given the hash of each step that becomes final.
	onStepFinal(hash uint64)
	// onStepFailed is told which player's input made a confirmed step fail.
	onStepFailed(player int, err error)
	// publish sends what this tick produced. blocked is the time that the tick spent waiting for other players, and paced is
	// true when the game runs in real time.
	publish(blocked time.Duration, paced bool)
	// hashesCompared reports whether every final step has been compared with the host's.
	hashesCompared() bool
	peers() []Peer
	// activity says what keeps the game from running, or is "".
	activity() string
	close()
}

// Session is one machine's part in a network game. It is the game's play.Link.
type Session struct {
	role
	game     *play.Game
	lockstep *play.Lockstep
	wake     signal

	address string
	code    code
	delay   int

	// confirmedFrames are the frames that the host has confirmed, starting at the step after the last final step.
	confirmedFrames []play.Frame
	// playerInputs holds each player's controls for the steps after confirmedFrames. A guest knows only its own. The entry
	// of a player who takes no part is nil.
	playerInputs [play.MaxPlayers]*inputs
	// hashes holds the hash of each step that has run since the last final step.
	hashes []uint64
	// guessFailedAt is the last confirmed step at the time when a guessed step failed, or -1. No guess is tried again until
	// more frames are confirmed.
	guessFailedAt int
	task          *Task

	// stepsDue is the fraction of a step that the last Advance left over.
	stepsDue float64
	lastTick time.Time
	// waited is how long the game has been waiting for other players since it last ran a step.
	waited      time.Duration
	lastRefusal time.Time
	rollbacks   int
	mismatch    string
	// ended is why the session is over, or nil while it is active.
	ended error
	// callerReports means that Join is waiting and will return that error, so it is not also logged.
	callerReports bool
}

func newSession() *Session { return &Session{wake: make(signal, 1), guessFailedAt: -1} }

var errLeft = errors.New("you left the network game")

func (s *Session) clock() int           { return s.game.Scene().Steps }
func (s *Session) confirmed() int       { return s.lockstep.Final() + len(s.confirmedFrames) }
func (s *Session) localInputs() *inputs { return s.playerInputs[s.game.LocalPlayer()-1] }

func (s *Session) logf(level play.LogLevel, format string, args ...any) {
	s.game.Print(level, fmt.Sprintf(format, args...))
}

// tick is one round of the session: it handles messages, rolls back wrong guesses, runs up to due new steps, and sends. It
// returns how many new steps ran.
func (s *Session) tick(due int, paced bool) (gained int, err error) {
	before := s.clock() // A snapshot may move the clock.
	s.task.Do(context.Background())
	if s.ended != nil {
		return 0, nil
	}
	began := time.Now()
	elapsed := min(began.Sub(s.lastTick), maxFrameTime)
	s.lastTick = began
	var calls []func() error
	blocked := false
	if s.poll() {
		reached, aim := s.clock(), before+due
		if paced {
			_, least := s.pace()
			aim = max(aim, least)
		}
		s.collectInput(reached + s.delay) // A guest who has just joined owes input for steps that it has already run.
		s.rollBack()
		// Steps that were rolled back are all run again. New steps run while there is time, but at least one does.
		for s.ended == nil && !blocked && (s.clock() < reached || s.clock() < aim && (s.clock() == reached || time.Since(began) < maxStepTimePerFrame)) {
			blocked = !s.step()
		}
		gained = max(s.clock()-reached, 0)
		if s.ended == nil {
			calls = s.finalize()
		}
	}
	if s.ended != nil {
		return gained, nil
	}
	if !blocked {
		elapsed = 0
	}
	s.noteWaiting(elapsed)
	if gained > 0 {
		s.waited = 0
	}
	s.publish(elapsed, paced)
	for _, call := range calls {
		err = errors.Join(err, call())
	}
	return gained, err
}

// Advance implements play.Link.
func (s *Session) Advance(elapsed time.Duration) (int, error) {
	speed, _ := s.pace()
	s.stepsDue += min(elapsed, maxFrameTime).Seconds() * s.game.Time.Speed() * speed * play.StepsPerSecond
	due := int(s.stepsDue + 1e-4)
	s.stepsDue -= float64(due)
	s.lockstep.SetDue(s.stepsDue)
	return s.tick(due, true)
}

// Step implements play.Link.
func (s *Session) Step(n int) error {
	aim := s.clock() + n
	return s.tickUntil(func() int { return aim - s.clock() }, func() bool { return s.clock() >= aim })
}

// tickUntil ticks until done returns true, waiting for the network whenever no step can run.
func (s *Session) tickUntil(due func() int, done func() bool) error {
	for s.ended == nil {
		gained, err := s.tick(due(), false)
		if err != nil || done() {
			return err
		}
		if gained == 0 {
			s.waitForMessage()
		}
	}
	return s.ended
}

func (s *Session) waitForMessage() {
	select {
	case <-s.wake:
	case <-time.After(stepTime):
	}
}

// Refuse implements play.Link.
func (s *Session) Refuse(why error) {
	if time.Since(s.lastRefusal) > time.Second { // A drag is refused in every frame, and one warning is enough.
		s.game.Print(play.Warning, why.Error())
	}
	s.lastRefusal = time.Now()
}

// Leave implements play.Link. The game goes on alone.
func (s *Session) Leave() { s.end(errLeft) }

// end stops the session. Unless the player chose to leave, the game pauses.
func (s *Session) end(why error) {
	if s.ended != nil {
		return
	}
	s.ended = why
	if s.task != nil {
		s.task.discard()
		s.task = nil
	}
	s.close()
	s.lockstep.Close()
	if errors.Is(why, errLeft) {
		return
	}
	s.game.SetPaused(true)
	if !s.callerReports {
		s.logf(play.Failure, "%s", s.Status())
	}
	if g, isGuest := s.role.(*guest); isGuest && g.startedToJoin && !g.joined {
		if err := s.game.Stop(false); err != nil {
			s.logf(play.Failure, "%v", err)
		}
	}
}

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
