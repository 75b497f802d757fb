// Package pack gathers the files of a game. It follows the file names in the scene, its prefabs, its tilesets and its
// scripts, and adds those that the project lists. It never guesses at a name that a script builds.
//
// [Gather] makes the [Game] that package export writes out. A [Watcher] tells the editor what play has used and an export
// would lack. A [Fingerprint] hashes the same files, so that a network game can check that its players have the same game.
package pack

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"tilewright/app/runtime"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/project"
	"tilewright/world/scene"
)

// Game is all of a game's files, as an export holds them.
type Game struct {
	// Name is that of the first scene. See NameOf.
	Name string
	// Scene is the first scene's name among Contents.
	Scene string
	// Contents has each file's bytes, by its name in the game's archive.
	Contents map[string][]byte
	Files    []File
	// Notes are what the user should look at before giving the game away.
	Notes []string
	// Uses says, for each type of component that the game has, one place where it has it.
	Uses map[*scene.Type]string
}

// File is one of the files in a game. Name is the source file's path from the project's folder.
type File struct {
	Name string
	Size int64
}

// Gather packs a game, with its unsaved changes, for a target. It fails if the game is not fit to give away.
func Gather(ctx context.Context, game *runtime.Game, target project.Target) (*Game, error) {
	p, err := gather(ctx, game)
	if err == nil {
		err = p.checkNames(target)
	}
	if err != nil {
		return nil, err
	}
	return p.game(), nil
}

func (p *packer) game() *Game {
	g := &Game{Name: p.name, Scene: p.sceneName, Contents: map[string][]byte{}, Notes: p.notes, Uses: p.uses}
	for _, name := range p.names() {
		file := p.entries[name]
		g.Contents[name] = file.data
		g.Files = append(g.Files, File{p.displayName(file.source), int64(len(file.data))})
	}
	return g
}

// Names lists the names of the files.
func (g *Game) Names() (names []string) {
	for _, file := range g.Files {
		names = append(names, file.Name)
	}
	return names
}

// NameOf is the name of the game that is exported from a scene's file. It does not depend on the executable's name.
func NameOf(scenePath string) string {
	if scenePath == "" {
		return "game"
	}
	return cmp.Or(strings.Trim(disk.SafeName(stem(filepath.Base(scenePath))), ". "), "game")
}

// stem is a file's name without the scene extension or, if it has another, without its last extension.
func stem(name string) string {
	if field.Path(name).Is(format.SceneExtension) {
		return name[:len(name)-len(format.SceneExtension)]
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}
