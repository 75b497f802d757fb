package pack

import (
	"context"

	"tilewright/app/runtime"
	"tilewright/world/field"
	"tilewright/world/game/scripting"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Watcher follows one run of a game, and finds the files that its scripts use and that an export would lack. The zero value
// is ready to use.
type Watcher struct {
	// checked counts the game's NamedFiles that have been looked at.
	checked int
	// packed is what an export would hold. It is gathered only once a script has built a name.
	packed *packer
}

// Unlisted returns the files that scripts have named since the last call, and that an export would lack.
func (w *Watcher) Unlisted(game *runtime.Game) (missing []field.Path, err error) {
	named := game.NamedFiles()
	named, w.checked = named[min(w.checked, len(named)):], len(named)
	for _, file := range named {
		if gameExtension(file) == "" || scripting.SpellsOut(game.Game, file) {
			continue
		}
		if w.packed == nil {
			if err := w.gather(game); err != nil {
				return nil, err
			}
		}
		file, _ = file.SplitLevel()
		if w.packed.lacks(file) {
			missing = append(missing, file)
		}
	}
	return missing, nil
}

func (w *Watcher) gather(game *runtime.Game) error {
	look := func() {
		w.packed = collect(context.Background(), game, func(c scene.Component, f *field.Field) bool {
			return c.Type() == tilemap.Type && (f.Name == "Tiles" || f.Name == "Turns") // They are large, and name no files.
		})
	}
	if game.Playing() {
		return game.Preview(look)
	}
	look()
	return nil
}

func (p *packer) lacks(file field.Path) bool {
	_, tried := p.included[file]
	_, packed := p.entries[p.zipName(file)]
	return !tried && !packed && !p.known[file] && p.exists(file)
}
