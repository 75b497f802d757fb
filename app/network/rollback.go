package network

import (
	"slices"

	"tilewright/world/play"
)

// This file holds the steps of a Session: guessing frames, running them, rolling back and making them final.

// confirm appends the next confirmed frame, and drops the players' inputs that it covers.
func (s *Session) confirm(f play.Frame) {
	s.confirmedFrames = append(s.confirmedFrames, f)
	for _, in := range s.playerInputs {
		if in != nil && in.from == s.confirmed() && len(in.controls) > 0 {
			in.from, in.controls = in.from+1, in.controls[1:]
		}
	}
}

// bestFrame returns a step's confirmed frame, or else a guess in which each player whose input is unknown carries on as
// before.
func (s *Session) bestFrame(step int) play.Frame {
	final := s.lockstep.Final()
	if step <= s.confirmed() {
		return s.confirmedFrames[step-final-1]
	}
	var f play.Frame
	if len(s.confirmedFrames) > 0 {
		f = s.confirmedFrames[len(s.confirmedFrames)-1]
	} else {
		f = s.lockstep.FrameAt(final)
	}
	f = f.Continued()
	for slot, in := range s.playerInputs {
		if in != nil && step >= in.from && len(in.controls) > 0 {
			f[slot] = in.controls[min(step, in.next()-1)-in.from]
			if step >= in.next() {
				f[slot].Orders = nil
			}
		}
	}
	return f
}

func (s *Session) guessedRight(step int) bool {
	used, best := s.lockstep.FrameAt(step), s.bestFrame(step)
	return used.Equal(&best)
}

// rollBack rewinds the game to just before the first step that ran on a wrong guess.
func (s *Session) rollBack() {
	for step := s.lockstep.Final() + 1; step <= s.clock(); step++ {
		if !s.guessedRight(step) {
			s.lockstep.Back(step - 1)
			s.hashes = s.hashes[:step-1-s.lockstep.Final()]
			s.rollbacks++
		}
	}
}

// collectInput records the local player's controls for every step up to and including upTo.
func (s *Session) collectInput(upTo int) {
	for own := s.localInputs(); own != nil && own.next() <= upTo; {
		c := s.game.TakeControls()
		own.controls = append(own.controls, c)
		s.onLocalInput(c)
	}
}

// step runs the next step, and reports whether it could.
func (s *Session) step() bool {
	step := s.clock() + 1
	if step > s.confirmed()+Window {
		return false
	}
	s.collectInput(step + s.delay)
	if step > s.confirmed() && s.guessFailedAt == s.confirmed() {
		return false
	}
	f := s.bestFrame(step)
	if err := s.lockstep.Run(&f); err != nil {
		if step > s.confirmed() {
			s.guessFailedAt = s.confirmed()
			return false
		}
		if !s.runWithoutCulprit(step, err) {
			s.end(err)
			return false
		}
	}
	s.hashes = append(s.hashes, s.game.RollingHash())
	return true
}

// runWithoutCulprit finds the player whose input makes a confirmed step fail, and runs the step as if that player had done
// nothing new. Every machine reaches the same result, so no player can end the game for the others.
func (s *Session) runWithoutCulprit(step int, failure error) bool {
	confirmed := &s.confirmedFrames[step-s.lockstep.Final()-1]
	before := s.lockstep.FrameAt(step - 1)
	before = before.Continued()
	for slot := range slices.Backward(confirmed[:]) {
		f := *confirmed
		f[slot] = before[slot]
		if !f.Equal(confirmed) && s.lockstep.Run(&f) == nil {
			*confirmed = f
			s.logf(play.Failure, "Player %d's input made step %d fail, and was left out: %v", slot+1, step, failure)
			s.onStepFailed(slot+1, failure)
			return true
		}
	}
	return false
}

// finalize makes final the steps that have run on their confirmed frames. It returns their held-back prints and watchers,
// for the caller to run.
func (s *Session) finalize() (calls []func() error) {
	for len(s.confirmedFrames) > 0 && len(s.hashes) > 0 && s.guessedRight(s.lockstep.Final()+1) {
		calls = append(calls, s.lockstep.Finish()...)
		hash := s.hashes[0]
		s.confirmedFrames, s.hashes = s.confirmedFrames[1:], s.hashes[1:]
		s.onStepFinal(hash)
	}
	return calls
}
