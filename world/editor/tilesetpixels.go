package editor

import (
	"errors"

	"tilewright/world/art"
	"tilewright/world/editor/griff"
	"tilewright/world/field"
	"tilewright/world/play"
)

var pixelArtMembers = []*field.Member{
	field.Method("Griff(path=None)", "The pixel painter, on an image or else on the brush's tile."),
	field.Method("NewTileset(path, width=16, height=16, across=8, down=8)", "Adds a blank tileset, with tiles of a size in pixels, to the selected map and gives Griff on it. Save writes its PNG and its tileset file."),
}

var pixelTilesetMembers = []*field.Member{
	field.Method("Grow(across, down)", "Gives the sheet more columns or rows. Its tiles keep their numbers."),
	field.Method("UseCopy(path=None, tile=0)", "Points the scene at a new PNG copy of the image, or of a collection's tile's image, and gives its path. Save writes it."),
}

// Kit is Griff's tools, which last as long as the editor.
func (a *Art) Kit() *griff.Kit {
	if a.kit == nil {
		a.kit = griff.NewKit()
	}
	return a.kit
}

// Easel sets Griff up on the tileset. It reads nothing.
func (t *Tileset) Easel() *griff.Easel {
	s, found, version := t.editor.Scene, t.Sheet(), t.editor.Scene.Version()
	easel := griff.New(s, t.editor.Art.Kit(), func() *art.Sheet {
		if t.editor.Scene == s && (version != s.Version() || !found.Current()) {
			found, version = t.Sheet(), s.Version()
		}
		return found
	})
	easel.Warn = func(text string) { t.editor.Log.Add(play.Warning, text) }
	return easel
}

// Griff gives the pixel painter for an image, or with "" for the brush's tile.
func (a *Art) Griff(path field.Path) (*griff.Easel, error) {
	t, err := a.Tileset(path)
	if err != nil {
		return nil, err
	}
	easel := t.Easel()
	if path == "" {
		set, _ := a.editor.Tilemap().Appearance().TilesetOf(a.editor.SceneView.Tile())
		if err := easel.Pick(a.editor.SceneView.Tile()-set.First, 1, 1); err != nil {
			return nil, err
		}
	}
	if easel.Path() != "" {
		_, err = a.Pixels(easel.Path())
	}
	return easel, err
}

// Pixels reads an image to draw on. If another program has changed it, the scene takes that up first.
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
