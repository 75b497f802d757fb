package scripting

import (
	"bytes"
	"cmp"
	"errors"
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
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Extension ends the name of a script.
const Extension = ".star"

const maxSourceBytes = 16 << 20

// Dialect turns on the optional parts of Starlark that scripts may use.
var Dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, LoadBindsGlobally: true, Recursion: true}

// compiledFile is a script file that has been compiled, but not run.
type compiledFile struct {
	program  *starlark.Program
	syntax   *syntax.File
	hash     uint64
	declared declarations
}

// Parse parses a script and puts the checks of package limits into it. Errors give name as the file.
func Parse(name string, text []byte) (*syntax.File, error) {
	if len(text) > maxSourceBytes {
		return nil, tooLong(name)
	}
	file, err := Dialect.Parse(name, text, 0)
	if err == nil {
		limits.Rewrite(file)
		recordFrames(file)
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
	return &compiledFile{program: program, syntax: file, hash: xxh3.Hash(text)}, nil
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
	if err == nil && l.env.host != nil {
		_, err = code.fields(l.env.scene())
	}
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

// codeVersion is the code that a game runs between two reloads. Each version runs a file's top level once.
type codeVersion struct {
	*loader
	// reloaded holds the files that have changed since play began. The others come from host.originals.
	reloaded map[field.Path]*compiledFile
}

// versionChange is the undo record of a reload, so that a rewind brings back the earlier code.
type versionChange struct {
	host    *host
	version *codeVersion
}

func (c *versionChange) Swap() {
	c.host.version, c.version = c.version, c.host.version
	c.host.scene.Changes.Invalidate() // A Script that slept may have an Update now.
}

// setVersion makes the game run another version of the code. The change is undone by a rewind and repeated by a
// replay.
func (h *host) setVersion(next *codeVersion) {
	h.scene.Commands.AddTransient(func() error { h.setVersion(next); return nil })
	h.scene.Apply("", &versionChange{h, next})
}

// newVersion makes a version that takes files from reloaded, or else as they were when this play first read them.
func (h *host) newVersion(reloaded map[field.Path]*compiledFile) *codeVersion {
	originals := h.originals
	read := func(path field.Path) (*compiledFile, error) {
		if code := cmp.Or(reloaded[path], originals[path]); code != nil {
			return code, nil
		}
		code, err := compileWithin(h.scene.Loader.FS, h.game.Project().Dir, path, h.env.globals)
		if err == nil {
			originals[path] = code
		}
		return code, err
	}
	return &codeVersion{reloaded: reloaded, loader: newLoader(h.env, read)}
}

// compileWithin compiles a scene's script, which must be in the project's folder.
func compileWithin(files disk.FS, project string, path field.Path, globals starlark.StringDict) (*compiledFile, error) {
	name := field.Context{Dir: project}.Relative(path)
	if !files.Inside(project, string(path)) {
		return nil, fmt.Errorf("%s is outside the project folder", name)
	}
	return compile(files, path, name, globals)
}

// beginPlay makes the first version of the code, unless play already has one.
func (h *host) beginPlay(g *play.Game) {
	h.game = g
	if h.version != nil {
		return
	}
	if !h.replaying() {
		h.originals = map[field.Path]*compiledFile{}
	}
	h.setVersion(h.newVersion(nil))
}

// Reload makes a playing game use a script file that was saved, and says whether the game's code changed. Scripts keep
// their State, and Start does not run again. The reload is recorded on the timeline, so earlier steps replay with the
// earlier code. After an error the old code keeps running. Outside play Reload does nothing, since starting a game
// reads every file.
func Reload(g *play.Game, path string) (bool, error) {
	return reload(g, func(used field.Path) bool {
		return g.Scene().Loader.FS.Inside(path, string(used)) // This is also true of two names for the same file.
	})
}

// ReloadAll is Reload for every file in use. Call it on carrying on from a rewind, which may have
// gone back to before a reload.
func ReloadAll(g *play.Game) (bool, error) { return reload(g, func(field.Path) bool { return true }) }

// reload compiles the wanted files again. It switches to the new code only if every changed file and every running
// script loads.
func reload(g *play.Game, wanted func(field.Path) bool) (bool, error) {
	s := g.Scene()
	h := hostOf(s)
	if h.version == nil {
		return false, nil
	}
	if g.Stepping() {
		return false, errors.New("scripts cannot be reloaded inside a step")
	}
	var changed []field.Path
	reloaded := map[field.Path]*compiledFile{}
	maps.Copy(reloaded, h.version.reloaded)
	for _, path := range slices.Sorted(maps.Keys(h.originals)) {
		if !wanted(path) {
			continue
		}
		code, err := compileWithin(s.Loader.FS, g.Project().Dir, path, h.env.globals)
		if err != nil {
			return false, err
		}
		if old, _ := h.version.read(path); old.hash != code.hash {
			reloaded[path] = code
			changed = append(changed, path)
		}
	}
	if len(changed) == 0 {
		return false, nil
	}
	next := h.newVersion(reloaded)
	for _, running := range scene.All[*Script](s) {
		if running.Started {
			changed = append(changed, running.File)
		}
	}
	for _, path := range changed {
		if _, err := next.load(path); err != nil {
			return false, err
		}
	}
	h.setVersion(next)
	return true, nil
}
