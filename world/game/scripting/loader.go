package scripting

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/scripting/limits"
)

// Extension ends the name of a script.
const Extension = ".star"

const maxSourceBytes = 16 << 20

// Dialect turns on the optional parts of Starlark that scripts may use.
var Dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, LoadBindsGlobally: true, Recursion: true}

// compiledFile is a script file that has been compiled, but not run.
type compiledFile struct {
	program *starlark.Program
	syntax  *syntax.File
	hash    uint64
}

// Parse parses a script and puts the checks of package limits into it. Errors give name as the file.
func Parse(name string, text []byte) (*syntax.File, error) {
	if len(text) > maxSourceBytes {
		return nil, tooLong(name)
	}
	file, err := Dialect.Parse(name, text, 0)
	if err == nil {
		limits.Rewrite(file)
	}
	return file, syntaxError(err, nil)
}

func tooLong(name string) error {
	return disk.WithPath(name, fmt.Errorf("larger than the limit of %d MB for a script", maxSourceBytes>>20))
}

// compile reads, parses and compiles a file. Errors give name as the file.
func compile(files disk.FS, path field.Path, name string, globals starlark.StringDict) (*compiledFile, error) {
	if info, err := files.Stat(string(path)); err != nil {
		return nil, disk.WithPath(name, err)
	} else if info.Size() > maxSourceBytes {
		return nil, tooLong(name)
	}
	text, err := files.ReadText(string(path))
	if err != nil {
		return nil, err
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) // The hash must be the same with either line ending.
	file, err := Parse(name, text)
	if err != nil {
		return nil, err
	}
	program, err := starlark.FileProgram(file, globals.Has)
	if err != nil {
		return nil, syntaxError(err, globals)
	}
	return &compiledFile{program, file, xxh3.Hash(text)}, nil
}

// module is a file whose top level has run. Its globals are frozen.
type module struct {
	*compiledFile
	loader                   *loader
	globals                  starlark.StringDict
	start, update, onMessage starlark.Value
}

// nameOf returns the name of one of the module's top-level functions, or "" for any other function.
func (m *module) nameOf(fn starlark.Callable) string {
	for _, name := range m.globals.Keys() {
		if global, ok := m.globals[name].(*starlark.Function); ok && global == fn {
			return name
		}
	}
	return ""
}

// loader loads files as modules, and runs the top level of each file only once.
type loader struct {
	env     *Env
	read    func(field.Path) (*compiledFile, error)
	modules map[field.Path]*module // nil while the file's top level runs
}

func newLoader(e *Env, read func(field.Path) (*compiledFile, error)) *loader {
	return &loader{e, read, map[field.Path]*module{}}
}

func (l *loader) load(path field.Path) (*module, error) {
	if m, seen := l.modules[path]; seen {
		if m == nil {
			return nil, loadsItself(path)
		}
		return m, nil
	}
	code, err := l.read(path)
	if err != nil {
		return nil, err
	}
	m := &module{compiledFile: code, loader: l}
	l.modules[path] = nil
	err = l.runIn(filepath.Dir(string(path)), func() (err error) {
		m.globals, err = code.program.Init(l.env.thread, l.env.globals)
		return err
	})
	if err == nil {
		err = disk.WithPath(code.program.Filename(), limits.Freeze(slices.Collect(maps.Values(m.globals))...))
	}
	if err != nil {
		delete(l.modules, path)
		return nil, err
	}
	m.start, m.update, m.onMessage = m.globals["Start"], m.globals["Update"], m.globals["OnMessage"]
	l.modules[path] = m
	return m, nil
}

func loadsItself(path field.Path) error {
	return fmt.Errorf("%s loads itself, through the files that it loads", filepath.Base(string(path)))
}

// runIn runs top-level code, resolving its load statements relative to a folder.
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
	return e.execute(topLevel)
}
