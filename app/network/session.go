package network

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tilewright/world/play"
)

const (
	// Window is how many steps a game runs ahead on guesses before it waits.
	Window = 30
	// MaxDelay is the most steps between input and its effect.
	MaxDelay = 240

	stepTime = time.Second / play.StepsPerSecond
	// longestFrame is the most time that one call counts for, and mostWork how long it runs new steps.
	longestFrame, mostWork = 100 * time.Millisecond, 40 * time.Millisecond
)

// role is what a host does differently from a guest.
type role interface {
	// poll takes what has come, and says whether steps can run.
	poll() bool
	// pace is the multiple of the game's speed that keeps it level with the host, and a step that it should reach at once.
	pace() (speed float64, least int)
	// gave hears of the local player's controls, and finished of a step that is final.
	gave(c play.Controls)
	finished(sum uint64)
	// failed hears whose input made a final step fail.
	failed(player int, err error)
	// publish sends what the steps led to. blocked is the time just spent waiting for others.
	publish(blocked time.Duration, paced bool)
	// settled says whether the final steps have been compared with the host's.
	settled() bool
	peers() []Peer
	doing() string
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

	// sure holds the frames that the host has fixed, from the step after the final one.
	sure []play.Frame
	// given holds what players have given for the steps after those: on a guest, only its own.
	// It is nil for a seat that takes no part.
	given [play.MaxPlayers]*inputs
	// sums holds the hash of each step run since the final one.
	sums []uint64
	// stuck is how far the frames were sure when a guess made a step fail, or -1.
	stuck int
	chore *Chore

	owed        float64
	turned      time.Time
	waited      time.Duration
	lastRefusal time.Time
	rollbacks   int
	mismatch    string
	// ended is why the session is over.
	ended error
	// quiet means that a caller is waiting to be given that as its error.
	quiet bool
}

var errLeft = errors.New("you left the network game")

func (s *Session) clock() int     { return s.game.Scene().Clock }
func (s *Session) confirmed() int { return s.lockstep.Final() + len(s.sure) }
func (s *Session) own() *inputs   { return s.given[s.game.LocalPlayer()-1] }

func (s *Session) say(level play.LogLevel, format string, args ...any) {
	s.game.Print(level, fmt.Sprintf(format, args...))
}

// confirm takes the frame for the step after the last sure one.
func (s *Session) confirm(f play.Frame) {
	s.sure = append(s.sure, f)
	for _, in := range s.given {
		if in != nil && in.from == s.confirmed() && len(in.controls) > 0 {
			in.from, in.controls = in.from+1, in.controls[1:]
		}
	}
}

// frame is the best that is known of a step's input: players are taken to go on as they were.
func (s *Session) frame(step int) play.Frame {
	final := s.lockstep.Final()
	if step <= s.confirmed() {
		return s.sure[step-final-1]
	}
	var f play.Frame
	if len(s.sure) > 0 {
		f = s.sure[len(s.sure)-1]
	} else {
		f = s.lockstep.FrameAt(final)
	}
	f = f.Continued()
	for seat, in := range s.given {
		if in != nil && step >= in.from && len(in.controls) > 0 {
			f[seat] = in.controls[min(step, in.next()-1)-in.from]
			if step >= in.next() {
				f[seat].Orders = nil
			}
		}
	}
	return f
}

func (s *Session) guessedRight(step int) bool {
	used, best := s.lockstep.FrameAt(step), s.frame(step)
	return used.Equal(&best)
}

// rollBack returns to before the first wrong guess.
func (s *Session) rollBack() {
	for step := s.lockstep.Final() + 1; step <= s.clock(); step++ {
		if !s.guessedRight(step) {
			s.backTo(step - 1)
			s.rollbacks++
		}
	}
}

func (s *Session) backTo(step int) {
	s.lockstep.Back(step)
	s.sums = s.sums[:step-s.lockstep.Final()]
}

// give takes the local player's controls for every step up to one.
func (s *Session) give(upTo int) {
	for own := s.own(); own != nil && own.next() <= upTo; {
		c := s.game.TakeControls()
		own.controls = append(own.controls, c)
		s.gave(c)
	}
}

// step runs the next step, and says whether it could.
func (s *Session) step() bool {
	step := s.clock() + 1
	if step > s.confirmed()+Window {
		return false
	}
	s.give(step + s.delay)
	if step > s.confirmed() && s.stuck == s.confirmed() {
		return false
	}
	f := s.frame(step)
	if err := s.lockstep.Run(&f); err != nil {
		if step > s.confirmed() {
			s.stuck = s.confirmed()
			return false
		}
		if !s.runWithout(step, err) {
			s.end(err)
			return false
		}
	}
	s.sums = append(s.sums, s.game.RollingHash())
	return true
}

// runWithout finds the player whose input makes a step fail, and runs it as if they had done nothing new.
// Every machine comes to the same, so that no player can end the game for the rest.
func (s *Session) runWithout(step int, failure error) bool {
	sure, before := &s.sure[step-s.lockstep.Final()-1], s.lockstep.FrameAt(step-1)
	before = before.Continued()
	for seat := range slices.Backward(sure[:]) {
		f := *sure
		f[seat] = before[seat]
		if !f.Equal(sure) && s.lockstep.Run(&f) == nil {
			*sure = f
			s.say(play.Failure, "Player %d's input made step %d fail, and was left out: %v", seat+1, step, failure)
			s.failed(seat+1, failure)
			return true
		}
	}
	return false
}

// finish makes final the steps that ran on sure frames. Their prints and watchers run now.
func (s *Session) finish() (calls []func() error) {
	for len(s.sure) > 0 && len(s.sums) > 0 && s.guessedRight(s.lockstep.Final()+1) {
		calls = append(calls, s.lockstep.Finish()...)
		sum := s.sums[0]
		s.sure, s.sums = s.sure[1:], s.sums[1:]
		s.finished(sum)
	}
	return calls
}

// turn takes what has come, mends wrong guesses, runs up to some new steps, and sends. It gives the steps gained.
func (s *Session) turn(due int, paced bool) (gained int, err error) {
	before := s.clock() // A snapshot may move the clock.
	s.chore.Do(context.Background())
	if s.ended != nil {
		return 0, nil
	}
	began, blocked := time.Now(), false
	elapsed := min(began.Sub(s.turned), longestFrame)
	s.turned = began
	var calls []func() error
	if s.poll() {
		reached, aim := s.clock(), before+due
		if paced {
			_, least := s.pace()
			aim = max(aim, least)
		}
		s.give(reached + s.delay) // One just seated owes input for steps that it has already run.
		s.rollBack()
		for s.ended == nil && !blocked && (s.clock() < reached || s.clock() < aim && (s.clock() == reached || time.Since(began) < mostWork)) {
			blocked = !s.step()
		}
		gained = max(s.clock()-reached, 0)
		if s.ended == nil {
			calls = s.finish()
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
	s.owed += min(elapsed, longestFrame).Seconds() * s.game.Time.Speed() * speed * play.StepsPerSecond
	due := int(s.owed + 1e-4)
	s.owed -= float64(due)
	return s.turn(due, true)
}

// Step implements play.Link.
func (s *Session) Step(n int) error {
	aim := s.clock() + n
	return s.until(func() int { return aim - s.clock() }, func() bool { return s.clock() >= aim })
}

// until turns the session, waiting on the network between turns, until something holds.
func (s *Session) until(due func() int, holds func() bool) error {
	for s.ended == nil {
		gained, err := s.turn(due(), false)
		if err != nil || holds() {
			return err
		}
		if gained == 0 {
			s.pause()
		}
	}
	return s.ended
}

func (s *Session) pause() {
	select {
	case <-s.wake:
	case <-time.After(stepTime):
	}
}

// Refuse implements play.Link.
func (s *Session) Refuse(why error) {
	if time.Since(s.lastRefusal) > time.Second { // A drag asks in every frame.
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
	if s.chore != nil {
		s.chore.drop()
		s.chore = nil
	}
	s.close()
	s.lockstep.Close()
	if errors.Is(why, errLeft) {
		return
	}
	s.game.SetPaused(true)
	if !s.quiet {
		s.say(play.Failure, "%s", s.Status())
	}
	if g, joined := s.role.(*guest); joined && g.started && !g.entered {
		if err := s.game.Stop(false); err != nil {
			s.say(play.Failure, "%v", err)
		}
	}
}

// flush gives lines a moment to send their last words, since the program may be about to end.
func flush(closed ...chan struct{}) {
	timeout := time.After(time.Second / 2)
	for _, one := range closed {
		select {
		case <-one:
		case <-timeout:
			return
		}
	}
}
