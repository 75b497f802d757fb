package scripting

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"reflect"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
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
	frames *frameRecorder
	// dictValues is scratch memory for a dataEncoder.
	dictValues dictValues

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
	e.frames = &frameRecorder{thread: e.thread}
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
		context.Within, context.Redirect = e.host.game.Project().Dir, e.host.game.FileNoter()
		if running := e.host.running; running != nil {
			context.Dir = e.host.game.FolderOf(running.Entity())
		}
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
		if e.depth--; e.depth > 0 {
			return
		}
		e.frames.forget()
		if e.memory != nil {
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

// Editor is what editor scripts need from the editor that runs them. A scene's own scripts have no Editor.
type Editor interface {
	// Game is the game of the scene that scripts now work on. It changes when another scene is opened.
	Game() *play.Game
	// IsOpen says whether a scene is still open, in any tab.
	IsOpen(s *scene.Scene) bool
	// GlobalSource is the value that the editor's own globals are built from. See field.Offer.
	GlobalSource() reflect.Value
	// CheckCall may refuse a call of a global's method.
	CheckCall(global, method string) error
	// Place puts a new entity at a point in the world.
	Place(e *scene.Entity, at fixed.Vec) error
	// Move calls a function that moves an entity, and then lines up the tilemaps that follow other tilemaps.
	Move(e *scene.Entity, move func() error) error
}

// NewEnv makes an interpreter for editor scripts.
func NewEnv(ed Editor) *Env { return newEnv(ed, nil, Budget{}) }

// Globals returns a copy of the names that every script starts with.
func (e *Env) Globals() starlark.StringDict { return maps.Clone(e.globals) }

// Global returns one of Globals, or nil.
func (e *Env) Global(name string) starlark.Value { return e.globals[name] }

// RunFile runs the file at an absolute path, with globals of its own. It stops when the budget is spent or ctx ends.
func (e *Env) RunFile(ctx context.Context, budget Budget, path field.Path) error {
	return e.withLoader(ctx, budget, func(l *loader) error {
		_, err := l.load(path)
		return err
	})
}

// Run calls a function that uses Exec or Call, and gives its error the form of an Error. The Starlark code stops
// when the budget is spent or ctx ends. Its load statements are relative to the scene's folder.
func (e *Env) Run(ctx context.Context, budget Budget, work func() error) error {
	return e.withLoader(ctx, budget, func(l *loader) error { return l.runIn(e.scene().Dir, work) })
}

// Exec runs parsed statements, which read and assign the given globals. Call it inside Run.
func (e *Env) Exec(file *syntax.File, globals starlark.StringDict) error {
	err := starlark.ExecREPLChunk(file, e.thread, globals)
	if _, ran := err.(*starlark.EvalError); ran {
		return err
	}
	return syntaxError(err, globals)
}

// Call calls a Starlark function or method. Call it inside Run.
func (e *Env) Call(fn starlark.Value, args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
	return starlark.Call(e.thread, fn, args, keywords)
}

// withLoader sets the limits of one run, and gives the run a loader that reads each file afresh.
func (e *Env) withLoader(ctx context.Context, budget Budget, run func(*loader) error) error {
	e.budget, e.interrupt = budget, ctx
	// Functions that were added to events run later, when ctx no longer applies.
	defer func() { e.interrupt = context.Background() }()
	return run(newLoader(e, func(path field.Path) (*compiledFile, error) {
		return compile(disk.OS, path, shortName(path), e.globals)
	}))
}

// shortName is a path from the working folder, if it is inside that.
func shortName(path field.Path) string {
	if dir, err := os.Getwd(); err == nil && field.Inside(dir, string(path)) {
		return field.Context{Dir: dir}.Relative(path)
	}
	return string(path)
}
