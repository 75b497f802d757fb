package pack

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

// Fingerprint tells whether two machines have the same game. It hashes the files as an export would hold them, so it does
// not depend on the folder or on line endings, and a project matches a game that was exported from it.
type Fingerprint struct {
	// Name is the game's name.
	Name string
	// Hashes holds each file's hash, by its path from the scene's folder. A file that is missing or broken is left out.
	Hashes map[string]uint64
	// Paths lists every file that the game names, whether or not it could be read.
	Paths []field.Path
}

// FingerprintOf hashes a game as it was saved. It reads the files again, since play may have changed the open scene.
func FingerprintOf(game *runtime.Game) (Fingerprint, error) {
	ctx := game.Scene().WorkContext()
	saved, err := game.Reopen(ctx)
	if err != nil {
		return Fingerprint{}, err
	}
	p := collect(ctx, saved, func(c scene.Component, f *field.Field) bool {
		return c.Type() == mapedit.Type && f.Name == "GameName" // This defaults to the name of the project's folder, which may differ.
	})
	p.addProject("") // The name defaults to that of the project's folder too.
	made := Fingerprint{p.name, map[string]uint64{}, slices.Collect(maps.Keys(p.included))}
	for _, file := range p.entries {
		if file.source.Is(scripting.Extension) {
			file.data = bytes.ReplaceAll(bytes.TrimPrefix(file.data, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
		}
		made.Hashes[saved.Scene().Context().Relative(file.source)] = xxh3.Hash(file.data)
		made.Paths = append(made.Paths, file.source)
	}
	return made, progress.Err(ctx)
}
