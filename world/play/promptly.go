package play

import "slices"

// promptSlack is how many steps earlier or later something may happen after a rollback, and still count as the same thing.
// A wrong guess about another player usually only shifts what they do by a few steps.
const promptSlack = 15

// earlyWork is something that RunPromptly did for a step that was not final yet.
type earlyWork struct {
	key  string
	step int
	// undone means that its step has been rolled back, and that no corrected step has asked for the work again.
	undone bool
}

// RunPromptly does something that the player should notice without delay, such as making a sound. It is never done
// in a replay. Unlike RunSideEffect, it does not wait for a network game's step to be final. Instead, work is skipped
// if a step that was rolled back has already done work with the same key at about the same time.
func (g *Game) RunPromptly(key string, work func()) {
	if g.lockstep == nil || !g.stepping {
		_ = g.scene.AfterStep(func() error { work(); return nil }) // The function cannot fail.
		return
	}
	l, step := g.lockstep, g.scene.Steps
	l.early = slices.DeleteFunc(l.early, func(w earlyWork) bool { return w.step+promptSlack <= l.final })
	i := slices.IndexFunc(l.early, func(w earlyWork) bool {
		return w.undone && w.key == key && max(w.step-step, step-w.step) <= promptSlack
	})
	if i >= 0 {
		l.early[i] = earlyWork{key: key, step: step}
		return
	}
	l.early = append(l.early, earlyWork{key: key, step: step})
	work()
}

// undoEarlyWork notes that the steps after one have been rolled back.
func (l *Lockstep) undoEarlyWork(step int) {
	for i := range l.early {
		if l.early[i].step > step {
			l.early[i].undone = true
		}
	}
}
