package scripting

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.starlark.net/starlark"

	"tilewright/world/field"
	"tilewright/world/game/scripting/limits"
	"tilewright/world/panics"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Budget stops a script that does not end. A part that is 0 sets no limit.
type Budget struct {
	// Steps counts the interpreter's instructions.
	Steps uint64
	// Time catches a loop of few steps and slow calls.
	Time time.Duration
	// Memory is roughly how many bytes more the program may come to hold.
	Memory uint64
}

var playBudget = Budget{Steps: 10_000_000, Time: 10 * time.Second, Memory: 1 << 30}

const (
	mostNestedCalls = 10_000
	// mostCallbacks is lower, since each that fails copies the whole call stack.
	mostCallbacks = 200
	// firstCheck comes before a loop that doubles something can have got far.
	firstCheck    = 64
	stepsPerCheck = 256
)

// Env is where scripts run: for the editor, or inside one scene's game.
type Env struct {
	editor Editor // nil for a scene's scripts
	host   *host  // nil for the editor's

	thread  *starlark.Thread
	globals starlark.StringDict
	budget  Budget
	// interrupt ends the outermost call, which is depth calls away and has been running since began.
	interrupt context.Context
	depth     int
	began     time.Time
	memory    *limits.MemoryWatch

	// pending is the failure of a function that Go called with no way to return an error.
	pending error
	// loading counts the files whose top level is running.
	loading int
	dice    dice
	watches []watch
}

func newEnv(ed Editor, h *host, budget Budget) *Env {
	e := &Env{editor: ed, host: h, budget: budget, interrupt: context.Background()}
	e.thread = &starlark.Thread{
		Print: func(_ *starlark.Thread, text string) { e.say(play.Info, text) },
		OnMaxSteps: func(thread *starlark.Thread) {
			thread.SetMaxExecutionSteps(thread.Steps + stepsPerCheck)
			if err := e.overspent(); err != nil {
				thread.Cancel(err.Error())
			}
		},
	}
	e.globals = e.predeclare()
	return e
}

func (e *Env) scene() *scene.Scene {
	if e.editor != nil {
		return e.editor.Game().Scene()
	}
	return e.host.scene
}

func (e *Env) game() *play.Game {
	if e.editor != nil {
		return e.editor.Game()
	}
	return e.host.game
}

// context keeps a scene's scripts inside the project folder.
func (e *Env) context() field.Context {
	context := e.scene().Context()
	if e.host != nil {
		context.Within = e.host.game.Project().Dir
	}
	return context
}

func (e *Env) say(level play.LogLevel, text string) {
	if e.editor != nil {
		e.game().Print(level, text)
		return
	}
	e.host.say(level, text)
}

func (e *Env) overspent() error {
	if e.began.IsZero() {
		e.began = time.Now() // Short calls end before they need the clock.
		if e.budget.Memory > 0 {
			e.memory = limits.WatchMemory(e.thread, e.budget.Memory)
		}
	}
	switch {
	case e.interrupt.Err() != nil:
		return errors.New("interrupted")
	case e.thread.CallStackDepth() > mostNestedCalls:
		return fmt.Errorf("calls nest more than %d deep; does a function call itself without end?", mostNestedCalls)
	case e.budget.Steps > 0 && e.thread.Steps > e.budget.Steps:
		return fmt.Errorf("stopped after %d steps; is there a loop without end?", e.budget.Steps)
	case e.budget.Time > 0 && time.Since(e.began) > e.budget.Time:
		return fmt.Errorf("stopped after %v; is there a loop without end?", e.budget.Time)
	}
	return nil
}

// enter runs Starlark. The outermost call starts a fresh budget.
func (e *Env) enter(work func() error) (err error) {
	if e.depth == 0 {
		e.thread.Steps, e.began, e.pending = 0, time.Time{}, nil
		e.thread.SetMaxExecutionSteps(firstCheck)
		if e.editor != nil { // A few lines can double a huge list that an earlier entry left.
			e.thread.SetMaxExecutionSteps(1)
		}
		e.thread.Uncancel()
	}
	if e.depth >= mostCallbacks {
		return fmt.Errorf("loads and callbacks nest more than %d deep", mostCallbacks)
	}
	e.depth++
	defer func() {
		if e.depth--; e.depth == 0 && e.memory != nil {
			e.memory.Stop()
			e.memory = nil
		}
	}()
	defer panics.Recover(&err)
	return e.explain(work())
}

func (e *Env) call(fn starlark.Value, args starlark.Tuple) (result starlark.Value, err error) {
	err = e.enter(func() (err error) {
		result, err = starlark.Call(e.thread, fn, args, nil)
		return err
	})
	return result, err
}

// callback is a script's function as Go may call it, now or long after.
func (e *Env) callback(fn starlark.Callable) func(starlark.Tuple) (starlark.Value, error) {
	if e.host == nil {
		return func(args starlark.Tuple) (starlark.Value, error) { return e.call(fn, args) }
	}
	fn.Freeze() // What it closes over would not rewind.
	owner := e.host.running
	return func(args starlark.Tuple) (starlark.Value, error) { return e.host.run(owner, fn, args) }
}

// fail reports an error that has no caller to return to.
func (e *Env) fail(err error) {
	if e.depth == 0 {
		e.say(play.Failure, err.Error())
		e.game().SetPaused(e.game().Playing())
	} else if e.pending == nil {
		e.pending = err
	}
}
