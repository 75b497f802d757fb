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

// Budget stops a script that does not end. A field that is 0 sets no limit.
type Budget struct {
	// Steps counts the interpreter's instructions.
	Steps uint64
	// Time catches a loop of few steps and slow calls.
	Time time.Duration
	// Memory is roughly how many bytes the heap may grow by.
	Memory uint64
}

var playBudget = Budget{Steps: 10_000_000, Time: 10 * time.Second, Memory: 1 << 30}

const (
	maxNestedCalls = 10_000
	// maxCallbacks limits nested calls from Go back into Starlark. It is lower than maxNestedCalls because each such
	// call copies the whole call stack when it fails.
	maxCallbacks = 200
	// stepsToFirstCheck is small, so that the memory watch starts before a loop that doubles a value has got far.
	stepsToFirstCheck = 64
	stepsPerCheck     = 256
)

// Env is a Starlark interpreter with its globals and limits. It runs either editor scripts or the scripts of one
// scene.
type Env struct {
	editor Editor // nil for a scene's scripts
	host   *host  // nil for the editor's

	thread  *starlark.Thread
	globals starlark.StringDict
	budget  Budget
	// interrupt stops the running script when it is done.
	interrupt context.Context
	// depth counts the nested calls from Go into Starlark, and began is when the outermost of them was first checked.
	depth  int
	began  time.Time
	memory *limits.MemoryWatch

	// callbackErr is the error of a script's function that Go called through a func type with no error result. The Go
	// method that made the call fails with this error when it returns.
	callbackErr error
	// loading counts the files whose top level is running.
	loading int
	// random and subscriptions belong to editor scripts. A scene's scripts keep theirs in the scene, where they
	// rewind.
	random        randomState
	subscriptions []subscription
}

func newEnv(ed Editor, h *host, budget Budget) *Env {
	e := &Env{editor: ed, host: h, budget: budget, interrupt: context.Background()}
	e.thread = &starlark.Thread{
		Print: func(_ *starlark.Thread, text string) { e.print(play.Info, text) },
		OnMaxSteps: func(thread *starlark.Thread) {
			thread.SetMaxExecutionSteps(thread.Steps + stepsPerCheck)
			if err := e.checkBudget(); err != nil {
				thread.Cancel(err.Error())
			}
		},
	}
	e.globals = e.makeGlobals()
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

// context says how paths and entity names are resolved. It keeps a scene's scripts inside the project folder.
func (e *Env) context() field.Context {
	context := e.scene().Context()
	if e.host != nil {
		context.Within = e.host.game.Project().Dir
	}
	return context
}

// print adds a message to the game's log. A step that is being replayed has printed its messages already.
func (e *Env) print(level play.LogLevel, text string) {
	if g := e.game(); e.host == nil {
		g.Print(level, text)
	} else if !e.host.replaying() {
		g.RunSideEffect(func() { g.Print(level, text) })
	}
}

// checkBudget returns the reason that the running script must stop, or nil if it may go on.
func (e *Env) checkBudget() error {
	if e.began.IsZero() {
		e.began = time.Now() // A short call ends before its first check, and so never reads the clock.
		if e.budget.Memory > 0 {
			e.memory = limits.WatchMemory(e.thread, e.budget.Memory)
		}
	}
	switch {
	case e.interrupt.Err() != nil:
		return errors.New("interrupted")
	case e.thread.CallStackDepth() > maxNestedCalls:
		return fmt.Errorf("calls nest more than %d deep; does a function call itself without end?", maxNestedCalls)
	case e.budget.Steps > 0 && e.thread.Steps > e.budget.Steps:
		return fmt.Errorf("stopped after %d steps; is there a loop without end?", e.budget.Steps)
	case e.budget.Time > 0 && time.Since(e.began) > e.budget.Time:
		return fmt.Errorf("stopped after %v; is there a loop without end?", e.budget.Time)
	}
	return nil
}

// execute calls a function that runs Starlark, and converts its error or panic. The outermost call starts a fresh
// budget.
func (e *Env) execute(work func() error) (err error) {
	if e.depth == 0 {
		e.thread.Steps = 0
		e.began, e.callbackErr = time.Time{}, nil
		e.thread.SetMaxExecutionSteps(stepsToFirstCheck)
		if e.editor != nil { // Check at once: a few steps can double a huge list from an earlier Console entry.
			e.thread.SetMaxExecutionSteps(1)
		}
		e.thread.Uncancel()
	}
	if e.depth >= maxCallbacks {
		return fmt.Errorf("loads and callbacks nest more than %d deep", maxCallbacks)
	}
	e.depth++
	defer func() {
		if e.depth--; e.depth == 0 && e.memory != nil {
			e.memory.Stop()
			e.memory = nil
		}
	}()
	defer panics.Recover(&err)
	return e.toError(work())
}

func (e *Env) call(fn starlark.Value, args starlark.Tuple) (result starlark.Value, err error) {
	err = e.execute(func() (err error) {
		result, err = starlark.Call(e.thread, fn, args, nil)
		return err
	})
	return result, err
}

// reportCallbackError handles an error that a callback cannot return. Inside a script, the error is kept for that
// script. Otherwise it is logged and the game is paused.
func (e *Env) reportCallbackError(err error) {
	if e.depth == 0 {
		e.print(play.Failure, err.Error())
		e.game().SetPaused(e.game().Playing())
	} else if e.callbackErr == nil {
		e.callbackErr = err
	}
}
