package scripting

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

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
