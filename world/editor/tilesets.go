package editor

import (
	"errors"

	"tilewright/world/art"
	"tilewright/world/editor/griff"
	"tilewright/world/editor/tileset"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/artfiles"
	"tilewright/world/tilemap/tilesets"
)

var pixelArtMembers = []*field.Member{
	field.Method("Griff(path=None)", "The pixel painter, on an image or else on the brush's tile."),
	field.Method("NewTileset(path, width=16, height=16, across=8, down=8)", "Adds a blank tileset, with tiles of a size in pixels, to the selected map and gives Griff on it. Save writes its PNG and its tileset file."),
}

// GriffSettings returns the pixel painter's tool, color and size, which last as long as the editor.
func (a *Art) GriffSettings() *griff.Settings {
	if a.griffSettings == nil {
		a.griffSettings = griff.NewSettings()
	}
	return a.griffSettings
}

// Griff gives the pixel painter for an image, or with "" for the brush's tile.
func (a *Art) Griff(path field.Path) (*griff.Canvas, error) {
	t, err := a.Tileset(path)
	if err != nil {
		return nil, err
	}
	canvas := t.Canvas()
	if path == "" {
		set, _ := a.editor.Tilemap().Appearance().TilesetOf(a.editor.SceneView.Tile())
		if err := canvas.Pick(a.editor.SceneView.Tile()-set.First, 1, 1); err != nil {
			return nil, err
		}
	}
	if canvas.Path() != "" {
		_, err = a.Pixels(canvas.Path())
	}
	return canvas, err
}

// Pixels reads an image to draw on. If another program has changed the image, the scene reloads it first.
func (a *Art) Pixels(path field.Path) (*art.Pixels, error) {
	pixels, err := a.editor.Scene.Art.Pixels(path)
	if !errors.Is(err, art.ErrStale) {
		return pixels, err
	}
	if _, err := a.editor.ReloadArt(path); err != nil {
		return nil, err
	}
	return a.editor.Scene.Art.Pixels(path)
}

// Tileset returns the commands for an image, or with "" for the image that the brush's tile is in.
func (a *Art) Tileset(path field.Path) (*tileset.Tileset, error) {
	if path == "" {
		m := a.editor.Tilemap()
		if m == nil {
			return nil, errNoTilemap
		}
		set, _ := m.Appearance().TilesetOf(a.editor.SceneView.Tile())
		if set.Sheet == nil {
			return nil, errors.New("the brush's tile is not from an image")
		}
		path = set.Sheet.Name
	}
	t := a.tileset(path)
	if len(t.Sheet().Tileset.Pictures) > 0 {
		return t, nil
	}
	if _, err := t.Image(); err != nil {
		return nil, err
	}
	return t, nil
}

// TilesetOf gives the commands for one of a map's images, even one that cannot be read.
func (a *Art) TilesetOf(set tilesets.Tileset) *tileset.Tileset { return a.tileset(set.Sheet.Name) }

// Resized lists the images that need MarkGrown or MarkScaled.
func (a *Art) Resized() (paths []field.Path) {
	for _, resize := range artfiles.Resizes(a.editor.Scene) {
		paths = append(paths, resize.Path)
	}
	return paths
}

// warnOfResizes logs each image whose size has changed. The window asks the user about those, but scripts and agents
// cannot be asked.
func (ed *Editor) warnOfResizes() {
	for _, resize := range artfiles.Resizes(ed.Scene) {
		ed.Log.Add(play.Warning, resize.Error())
	}
}

func (a *Art) tileset(name field.Path) *tileset.Tileset { return tileset.New(tilesetHost{a}, name) }

// tilesetHost implements tileset.Host.
type tilesetHost struct{ *Art }

func (h tilesetHost) Scene() *scene.Scene           { return h.editor.Scene }
func (h tilesetHost) SelectedMap() *tilemap.Tilemap { return h.editor.Tilemap() }
func (h tilesetHost) Warn(text string)              { h.editor.Log.Add(play.Warning, text) }

func (h tilesetHost) Dependents(sheet *art.Sheet) []tileset.Dependent {
	ed := h.editor
	all := tileset.Dependents(ed.Scene, sheet, ed.Project.Dir, ed.Path())
	for _, tab := range ed.tabs {
		if tab != ed.front {
			all = append(all, tileset.DependentsIn(tab.game.Scene(), sheet, tab.Title())...)
		}
	}
	return all
}
