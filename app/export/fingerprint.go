package export

import (
	"bytes"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"tilewright/app/runtime"
	"tilewright/world/field"
	"tilewright/world/game/mapedit"
	"tilewright/world/game/scripting"
	"tilewright/world/progress"
	"tilewright/world/scene"
)

// Fingerprint tells whether two machines have the same game. It sums the files as an export would hold them, so it is
// the same for a project, in any folder and with any line endings, and for a game that was exported from it.
type Fingerprint struct {
	// Name is the game's.
	Name string
	// Sums are by each file's name from the scene's folder. A file that is missing or broken has none.
	Sums map[string]uint64
	// Named is every path that the game names.
	Named []field.Path
}

// FingerprintOf reads the open scene's files afresh, since play may have changed the scene.
func FingerprintOf(game *runtime.Game) (Fingerprint, error) {
	ctx := game.Scene().WorkContext()
	saved, err := game.Reopen(ctx)
	if err != nil {
		return Fingerprint{}, err
	}
	p := collect(ctx, saved, func(c scene.Component, f *field.Field) bool {
		return c.Type() == mapedit.Type && f.Name == "GameName" // It may be the folder's.
	})
	made := Fingerprint{p.name, map[string]uint64{}, slices.Collect(maps.Keys(p.followed))}
	for _, file := range p.entries {
		if file.source.Is(scripting.Extension) {
			file.data = bytes.ReplaceAll(bytes.TrimPrefix(file.data, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
		}
		made.Sums[saved.Scene().Context().Relative(file.source)] = xxh3.Hash(file.data)
		made.Named = append(made.Named, file.source)
	}
	return made, progress.Err(ctx)
}
