package scripting

import (
	"bytes"
	"fmt"
	"path/filepath"

	"github.com/zeebo/xxh3"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/scripting/limits"
)

// Extension ends the name of a script.
const Extension = ".star"

const mostSourceBytes = 16 << 20

var Dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, LoadBindsGlobally: true, Recursion: true}

// source is a file that has been compiled, but not run.
type source struct {
	program *starlark.Program
	syntax  *syntax.File
	sum     uint64
}

func Parse(name string, text []byte) (*syntax.File, error) {
	if len(text) > mostSourceBytes {
		return nil, tooLong(name)
	}
	file, err := Dialect.Parse(name, text, 0)
	if err == nil {
		limits.Rewrite(file)
	}
	return file, explainSource(err, nil)
}

func tooLong(name string) error {
	return disk.WithPath(name, fmt.Errorf("larger than the limit of %d MB for a script", mostSourceBytes>>20))
}

// compile reads a file. Errors call it name.
func compile(files disk.FS, path field.Path, name string, globals starlark.StringDict) (*source, error) {
	if info, err := files.Stat(string(path)); err != nil {
		return nil, disk.WithPath(name, err)
	} else if info.Size() > mostSourceBytes {
		return nil, tooLong(name)
	}
	text, err := files.ReadText(string(path))
	if err != nil {
		return nil, err
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) // So that the sum is the same in any checkout.
	file, err := Parse(name, text)
	if err != nil {
		return nil, err
	}
	program, err := starlark.FileProgram(file, globals.Has)
	if err != nil {
		return nil, explainSource(err, globals)
	}
	return &source{program, file, xxh3.Hash(text)}, nil
}

// module is a file whose top level has run. Its globals are frozen.
type module struct {
	*source
	loader                   *loader
	globals                  starlark.StringDict
	start, update, onMessage starlark.Value
}

// nameOf is the name of a top-level function, or "".
func (m *module) nameOf(fn starlark.Callable) string {
	for _, name := range m.globals.Keys() {
		if global, ok := m.globals[name].(*starlark.Function); ok && global == fn {
			return name
		}
	}
	return ""
}

// loader runs each file once.
type loader struct {
	env     *Env
	read    func(field.Path) (*source, error)
	modules map[field.Path]*module // nil while the file's top level runs
}

func newLoader(e *Env, read func(field.Path) (*source, error)) *loader {
	return &loader{e, read, map[field.Path]*module{}}
}

func (l *loader) load(path field.Path) (*module, error) {
	if m, seen := l.modules[path]; m != nil {
		return m, nil
	} else if seen {
		return nil, loadsItself(path)
	}
	code, err := l.read(path)
	if err != nil {
		return nil, err
	}
	m := &module{source: code, loader: l}
	l.modules[path] = nil
	err = l.runIn(filepath.Dir(string(path)), func() (err error) {
		m.globals, err = code.program.Init(l.env.thread, l.env.globals)
		return err
	})
	if err != nil {
		delete(l.modules, path)
		return nil, err
	}
	m.globals.Freeze()
	m.start, m.update, m.onMessage = m.globals["Start"], m.globals["Update"], m.globals["OnMessage"]
	l.modules[path] = m
	return m, nil
}

func loadsItself(path field.Path) error {
	return fmt.Errorf("%s loads itself, through the files that it loads", filepath.Base(string(path)))
}

// runIn runs a top level, whose loads are relative to a folder.
func (l *loader) runIn(dir string, topLevel func() error) error {
	e, outer := l.env, l.env.thread.Load
	e.loading++
	defer func() { e.thread.Load, e.loading = outer, e.loading-1 }()
	e.thread.Load = func(_ *starlark.Thread, written string) (starlark.StringDict, error) {
		path, err := field.Context{Dir: dir}.Resolve(written)
		if err != nil {
			return nil, err
		}
		m, err := l.load(path)
		if err != nil {
			return nil, err
		}
		return m.globals, nil
	}
	return e.enter(topLevel)
}
