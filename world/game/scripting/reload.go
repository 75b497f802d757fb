package scripting

import (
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

// edition is the code that a game runs from one reload to the next.
type edition struct {
	*loader
	// reloaded takes the place of the files as first read.
	reloaded map[field.Path]*source
}

type editionChange struct {
	host    *host
	edition *edition
}

func (c *editionChange) Swap() {
	c.host.edition, c.edition = c.edition, c.host.edition
	c.host.scene.Changes.Invalidate() // A Script that slept may have an Update now.
}

// use puts an edition on the timeline.
func (h *host) use(next *edition) {
	h.scene.Commands.AddTransient(func() error { h.use(next); return nil })
	h.scene.Apply("", &editionChange{h, next})
}

func (h *host) newEdition(reloaded map[field.Path]*source) *edition {
	firstRead := h.firstRead
	return &edition{reloaded: reloaded, loader: newLoader(h.env, func(path field.Path) (code *source, err error) {
		if code = reloaded[path]; code != nil {
			return code, nil
		}
		if code = firstRead[path]; code == nil {
			if code, err = compileWithin(h.scene.Loader.FS, h.game.Project().Dir, path, h.env.globals); err == nil {
				firstRead[path] = code
			}
		}
		return code, err
	})}
}

// compileWithin compiles a scene's script, which must be in the project's folder.
func compileWithin(files disk.FS, project string, path field.Path, globals starlark.StringDict) (*source, error) {
	name := field.Context{Dir: project}.Relative(path)
	if !files.Inside(project, string(path)) {
		return nil, fmt.Errorf("%s is outside the project folder", name)
	}
	return compile(files, path, name, globals)
}

// begin gives a play its first edition.
func (h *host) begin(g *play.Game) {
	h.game = g
	if h.edition != nil {
		return
	}
	if !h.replaying() {
		h.firstRead = map[field.Path]*source{}
	}
	h.use(h.newEdition(nil))
}

// Reload takes up a file that was saved, and says whether the game's code changed. State is kept and
// Start does not run again. It is a change on the timeline, so earlier steps replay with the earlier
// code. On an error the old code runs on. Outside play it does nothing: Start reads every file.
func Reload(g *play.Game, path string) (bool, error) {
	return reload(g, func(used field.Path) bool {
		return g.Scene().Loader.FS.Inside(path, string(used)) // Also true of two names for one file.
	})
}

// ReloadAll is Reload for every file in use. Call it on carrying on from a rewind, which may have
// gone back to before a reload.
func ReloadAll(g *play.Game) (bool, error) { return reload(g, func(field.Path) bool { return true }) }

func reload(g *play.Game, wanted func(field.Path) bool) (bool, error) {
	s := g.Scene()
	h := hostOf(s)
	if h.edition == nil {
		return false, nil
	}
	if g.Stepping() {
		return false, errors.New("scripts cannot be reloaded inside a step")
	}
	reloaded, changed := map[field.Path]*source{}, []field.Path(nil)
	maps.Copy(reloaded, h.edition.reloaded)
	for _, path := range slices.Sorted(maps.Keys(h.firstRead)) {
		if !wanted(path) {
			continue
		}
		code, err := compileWithin(s.Loader.FS, g.Project().Dir, path, h.env.globals)
		if err != nil {
			return false, err
		}
		if old, _ := h.edition.read(path); old.sum != code.sum {
			reloaded[path], changed = code, append(changed, path)
		}
	}
	if len(changed) == 0 {
		return false, nil
	}
	next := h.newEdition(reloaded)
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
	h.use(next)
	return true, nil
}
