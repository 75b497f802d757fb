package scripting

import (
	"context"
	"maps"
	"os"
	"reflect"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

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
