package runtime

import (
	"cmp"
	"context"
	"image"
	"io/fs"
	"path/filepath"
	"strings"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/game"
	"tilewright/world/play"
	"tilewright/world/stage"
)

// Game is a playable scene, together with the file that it came from.
type Game struct {
	*play.Game
	File *format.File
	// Path is the file's absolute path among the scene's files (see disk.FS), or "" for a scene that was never saved.
	Path string
}

// Open reads a scene or a map from a file system, such as a zip. The game reads its project, images, prefabs and scripts
// from there too. level chooses among an LDtk project's levels, and is otherwise "".
func Open(ctx context.Context, fsys fs.FS, name, level string) (*Game, error) {
	file, err := format.OpenFS(ctx, fsys, name, level)
	if err != nil {
		return nil, err
	}
	return New(file, name)
}

// New makes a game of a file that has been read from a path. The game has not started.
func New(file *format.File, path string) (*Game, error) {
	s := file.Scene
	return &Game{game.New(s, s.Project()), file, filepath.Join(s.Dir, filepath.Base(path))}, nil
}

// Reopen reads the game's file again, and returns a second game that has none of the changes made by play or by editing.
func (g *Game) Reopen(ctx context.Context) (*Game, error) {
	file, err := g.File.Reread(ctx, g.Path)
	if err != nil {
		return nil, err
	}
	return New(file, g.Path)
}

// Title is the name of the game's file, as messages show it.
func (g *Game) Title() string { return g.File.Title(g.Path) }

// WindowTitle is the title that the project gives its game, or else the name of the game's scene.
func (g *Game) WindowTitle() string {
	return cmp.Or(g.Project().Settings.Export.Title, strings.TrimSuffix(g.Title(), format.SceneExtension))
}

// Icon is the picture that the project gives its game, or nil.
func (g *Game) Icon() (*art.Picture, error) {
	path, _ := field.Context{Dir: g.Project().Dir}.Resolve(g.Project().Settings.Export.Icon) // Only a confined context fails.
	if path == "" {
		return nil, nil
	}
	return g.Scene().Art.Image(path)
}

// StartOnce starts a game that will never be stopped, which lets it free what only Stop needs.
// A game that is already playing, because it was hosted or joined, carries on.
func (g *Game) StartOnce() error {
	g.Disposable = true
	if g.Playing() {
		return nil
	}
	return g.Start()
}

// View is what the game's camera shows in a window of some size, in pixels.
func (g *Game) View(window image.Point) stage.Viewport {
	return stage.WindowViewport(g.Scene(), window)
}

// PointAtPixel puts the game's pointer at what a pixel of the window shows, in the world and on its screens.
func (g *Game) PointAtPixel(window image.Point, x, y float64) {
	viewport := g.View(window)
	stage.PointAt(g.Game, viewport.View, viewport.View.ToWorld(x-float64(viewport.Area.Min.X), y-float64(viewport.Area.Min.Y)))
}
