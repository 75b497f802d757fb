// Package script runs editor scripts: the Console's entries, the files given to `tilewright script`, and agents'
// commands. Its main type is Session. The Starlark binding itself, which games use too, is in world/game/scripting.
package script

import (
	"context"
	"errors"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"tilewright/app/profiling"
	"tilewright/physics/fixed"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/game/scripting"
	"tilewright/world/game/scripting/limits"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Script is the component that runs a Starlark file during play.
type Script = scripting.Script

// Budget limits the steps, time and memory of a script.
type Budget = scripting.Budget

var consoleBudget = Budget{Steps: 200_000_000, Time: 30 * time.Second, Memory: 2 << 30}

// Session runs editor scripts one after another, and keeps their globals from run to run. What they print goes to the
// editor's Log. Like the editor, a Session is not safe for concurrent use.
type Session struct {
	// Budget limits each run. It starts with the limits of the Console.
	Budget Budget
	// KeepUnsaved refuses to open another scene over changes that are not saved.
	KeepUnsaved bool
	// History lists the sources given to Run, oldest first, without repeats.
	History []string

	editor  *editor.Editor
	env     *scripting.Env
	name    string
	globals starlark.StringDict
}

const maxHistory = 500

// NewSession makes a session. Its name, such as "Console", labels its undo steps and stands for the file in its
// errors.
func NewSession(ed *editor.Editor, name string) *Session {
	s := &Session{Budget: consoleBudget, editor: ed, name: name}
	s.env = scripting.NewEnv(sessionEditor{s})
	s.globals = s.env.Globals()
	return s
}

// RunFile runs a file with globals of its own. Each call in it that changes the scene is an undo step.
func (s *Session) RunFile(ctx context.Context, path string) error {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	s.editor.Log.Report(s.editor.World.LoadAll())
	return s.env.RunFile(ctx, s.Budget, field.Path(absolute))
}

// Run runs statements as one undo step, which an error takes back. If the last is an expression,
// its value is printed and becomes _.
func (s *Session) Run(ctx context.Context, source string) error {
	if strings.TrimSpace(source) == "" {
		return nil
	}
	s.History = append(slices.DeleteFunc(s.History, func(earlier string) bool { return earlier == source }), source)
	s.History = s.History[max(len(s.History)-maxHistory, 0):]
	file, err := scripting.Parse(s.name, []byte(dedent(source)))
	if err != nil {
		return err
	}
	prints := assignLastValue(file)
	s.editor.Log.Report(s.editor.World.LoadAll()) // A script sees the whole world.
	return s.undoable(ctx, s.name, func() error {
		err := s.env.Exec(file, s.globals)
		if err != nil || !prints || s.globals["_"] == starlark.None {
			return err
		}
		text, err := limits.TextOf(s.globals["_"])
		if err == nil {
			s.editor.Log.Print(text)
		}
		return err
	})
}

// undoable runs Starlark code within the session's budget, as one undo step that an error takes back.
func (s *Session) undoable(ctx context.Context, label string, work func() error) error {
	return s.editor.BatchWithLabel(label, func() error { return s.env.Run(ctx, s.Budget, work) })
}

// dedent takes off the indent of the first line, which pasted code often has on every line.
func dedent(source string) string {
	indent := source[:len(source)-len(strings.TrimLeft(source, " \t\r\n"))]
	indent = indent[strings.LastIndexByte(indent, '\n')+1:]
	return strings.ReplaceAll("\n"+source, "\n"+indent, "\n")[1:]
}

// assignLastValue rewrites a last statement that is an expression as "_ = expression".
func assignLastValue(file *syntax.File) bool {
	if len(file.Stmts) == 0 {
		return false
	}
	last := &file.Stmts[len(file.Stmts)-1]
	expression, ok := (*last).(*syntax.ExprStmt)
	if ok {
		at := syntax.Start(expression)
		*last = &syntax.AssignStmt{OpPos: at, Op: syntax.EQ, LHS: &syntax.Ident{NamePos: at, Name: "_"}, RHS: expression.X}
	}
	return ok
}

// Unfinished says whether a Console should wait for more lines before it runs a source. That is so if the source ends
// inside brackets or a long string, or in a block that no empty line has closed.
func Unfinished(source string) bool {
	lines := slices.Collect(strings.Lines(dedent(source) + "\n"))
	needsMore := false
	_, _ = scripting.Dialect.ParseCompoundStmt("", func() ([]byte, error) {
		if len(lines) == 0 {
			needsMore = true
			return nil, errors.New("no more lines")
		}
		line := lines[0]
		lines = lines[1:]
		return []byte(line), nil
	})
	return needsMore
}

// The globals that editor scripts have and a scene's scripts do not. Package bindings adds Export and Network.
var _ = []*field.Global{
	field.Offer(func(ed *editor.Editor) *editor.Editor { return ed }),
	field.Offer(func(ed *editor.Editor) *editor.SceneView { return ed.SceneView }),
	field.Offer(func(ed *editor.Editor) *editor.Art { return ed.Art }),
	field.Offer(func(ed *editor.Editor) *editor.Create { return ed.Create }),
	field.Offer(func(ed *editor.Editor) *editor.Objects { return ed.Objects }),
	field.Offer(func(ed *editor.Editor) *editor.Types { return ed.Types }),
	field.Offer(func(ed *editor.Editor) *editor.World { return ed.World }),
	field.Offer(func(ed *editor.Editor) *editor.Window { return &ed.Window }),
	field.Offer(profiling.Of),
}

// sessionEditor implements scripting.Editor for a Session.
type sessionEditor struct{ *Session }

func (s sessionEditor) Game() *play.Game            { return s.editor.Game }
func (s sessionEditor) GlobalSource() reflect.Value { return reflect.ValueOf(s.editor) }

func (sessionEditor) Place(e *scene.Entity, at fixed.Vec) error { return editor.Place(e, at) }
func (sessionEditor) Move(e *scene.Entity, move func() error) error {
	return editor.MoveAndSettle(e, move)
}

func (s sessionEditor) IsOpen(wanted *scene.Scene) bool {
	return slices.ContainsFunc(s.editor.Tabs(), func(t *editor.Tab) bool { return t.Holds(wanted) })
}

// closesScene names the methods of Editor that drop the changes to the scene in front.
var closesScene = []string{"NewScene", "Open", "OpenLevel", "CloseTab"}

func (s sessionEditor) CheckCall(global, method string) error {
	if s.KeepUnsaved && global == "Editor" && slices.Contains(closesScene, method) && s.editor.Modified() {
		return errors.New("the open scene has changes that are not saved; save or undo them first")
	}
	return nil
}
