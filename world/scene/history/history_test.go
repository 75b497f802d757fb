package history_test

import (
	"errors"
	"testing"

	"tilewright/world/scene/history"
)

func expect[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

var errFailed = errors.New("failed")

// setting returns an edit that sets a variable and then returns an error, which may be nil.
func setting(r *history.Recorder, target *int, value int, err error) func() error {
	return func() error {
		history.Assign(r, "", target, value)
		return err
	}
}

func TestAFailedInnerTransactionUndoesOnlyItself(t *testing.T) {
	r, steps, _ := history.New()
	var a, b int
	expect(t, r.Do("Outer", func() error {
		expect(t, r.Do("Kept", setting(r, &a, 1, nil)), nil)
		expect(t, r.Do("Dropped", setting(r, &b, 2, errFailed)), errFailed)
		return nil
	}), nil)
	expect(t, [2]int{a, b}, [2]int{1, 0})
	expect(t, steps.Steps(), history.Steps{Present: 1, Last: 1})
	expect(t, steps.StepLabel(1), "Outer")
	expect(t, steps.GoTo(t.Context(), 0), nil)
	expect(t, a, 0)
	expect(t, steps.Modified(), false)
}

func TestAGestureIsOneStepAndSurvivesAFailedReplace(t *testing.T) {
	r, steps, _ := history.New()
	var n int
	drag := steps.Begin("Drag")
	expect(t, errors.Join(drag.Add(setting(r, &n, 1, nil)), drag.Add(setting(r, &n, 2, nil))), nil)
	steps.MarkSaved()
	expect(t, drag.Replace(setting(r, &n, 3, errFailed)), errFailed)
	expect(t, n, 2)
	expect(t, steps.Steps(), history.Steps{Present: 1, Last: 1, Saved: 1})
	drag.Cancel()
	expect(t, n, 0)
	expect(t, steps.Modified(), true)
}

func TestCommandsRepeatOnlyTheEditsThatSucceeded(t *testing.T) {
	r, steps, commands := history.New()
	var n int
	r.SetRecording(true)
	commands.SetEnabled(true)
	expect(t, r.Do("", setting(r, &n, 1, nil)), nil)
	expect(t, r.Do("", setting(r, &n, 2, errFailed)), errFailed)
	commands.Unlogged(func() { history.Assign(r, "", &n, 3) })
	expect(t, commands.Transiently(setting(r, &n, 4, nil)), nil)
	logged := commands.Take()
	expect(t, len(logged), 2)
	expect(t, [2]bool{logged[0].Transient, logged[1].Transient}, [2]bool{false, true})
	expect(t, logged[0].Apply(), nil)
	expect(t, n, 1)
	expect(t, steps.Steps().Last, 0)
}
