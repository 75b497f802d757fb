package script

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"tilewright/world/editor"
	"tilewright/world/field"
)

// Session runs editor scripts, one after another, with globals that last. What they print goes to
// the editor's Log. Like the editor, it is not safe for concurrent use.
type Session struct {
	// Budget limits each run. It starts as the Console's.
	Budget Budget
	// KeepUnsaved refuses to open another scene over changes that are not saved.
	KeepUnsaved bool
	// History is what Run was given, oldest first, each once.
	History []string

	env     *env
	name    string
	globals starlark.StringDict
}

const mostHistory = 500

// NewSession makes a session. Its name, such as "Console", is its undo steps' label and its errors' file.
func NewSession(ed *editor.Editor, name string) *Session {
	Connect(ed)
	e := newEnv(ed, nil, consoleBudget)
	return &Session{Budget: consoleBudget, env: e, name: name, globals: maps.Clone(e.globals)}
}

func (s *Session) limited(ctx context.Context, work func(*loader) error) error {
	e := s.env
	e.budget, e.keepsUnsaved, e.interrupt = s.Budget, s.KeepUnsaved, ctx
	// Functions left listening to events run later, with no caller to interrupt them.
	defer func() { e.interrupt = context.Background() }()
	return work(newLoader(e, func(path field.Path) (*source, error) { return compile(path, shortName(path), e.globals) }))
}

// shortName is a path from the working folder, if it is inside that.
func shortName(path field.Path) string {
	if dir, err := os.Getwd(); err == nil && field.Inside(dir, string(path)) {
		return field.Context{Dir: dir}.Relative(path)
	}
	return string(path)
}

// RunFile runs a file with globals of its own. Each call in it that changes the scene is an undo step.
func (s *Session) RunFile(ctx context.Context, path string) error {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	return s.limited(ctx, func(l *loader) error {
		_, err := l.load(field.Path(absolute))
		return err
	})
}

// Run runs statements as one undo step, which an error takes back. If the last is an expression,
// its value is printed and becomes _.
func (s *Session) Run(ctx context.Context, source string) error {
	if source = strings.TrimPrefix(source, "\ufeff"); strings.TrimSpace(source) == "" {
		return nil
	}
	s.History = append(slices.DeleteFunc(s.History, func(earlier string) bool { return earlier == source }), source)
	s.History = s.History[max(len(s.History)-mostHistory, 0):]
	file, err := parse(s.name, []byte(dedent(source)))
	if err != nil {
		return err
	}
	prints := assignLastValue(file)
	return s.undoable(ctx, s.name, func() error {
		err := starlark.ExecREPLChunk(file, s.env.thread, s.globals)
		if _, ran := err.(*starlark.EvalError); err != nil && !ran {
			return explainSource(err, s.globals)
		}
		if err != nil || !prints || s.globals["_"] == starlark.None {
			return err
		}
		text, err := textOf(s.globals["_"])
		if err == nil {
			s.env.say(editor.Info, text)
		}
		return err
	})
}

func (s *Session) undoable(ctx context.Context, label string, work func() error) error {
	open := s.env.scene()
	return s.limited(ctx, func(l *loader) error {
		return s.env.editor.Gather(label, func() error { return l.runIn(open.Dir, work) })
	})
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

// Unfinished says whether a Console should take more lines before it runs these: they end inside
// brackets or a long string, or in a block that no empty line has closed.
func Unfinished(source string) bool {
	lines, starved := slices.Collect(strings.Lines(dedent(source)+"\n")), false
	_, _ = dialect.ParseCompoundStmt("", func() ([]byte, error) {
		if starved = starved || len(lines) == 0; starved {
			return nil, errors.New("no more lines")
		}
		line := lines[0]
		lines = lines[1:]
		return []byte(line), nil
	})
	return starved
}
