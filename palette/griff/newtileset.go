package griff

import (
	"cmp"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/editor"
	"tilewright/world/editor/tileset"
	"tilewright/world/field"
)

// newTilesetDialog is the dialog for a new tileset.
type newTilesetDialog struct {
	asking      bool
	imageName   string
	size, count image.Point
}

// AskForNew opens the dialog for a new tileset, with tiles the size of the selected map's.
func (w *Window) AskForNew() {
	free := filepath.Base(string(w.Editor.Art.UnusedImageName(filepath.Join(w.Editor.Scene.Dir, "tiles"))))
	w.newTilesetDialog = newTilesetDialog{true, strings.TrimSuffix(free, ".png"), image.Pt(16, 16), image.Pt(8, 4)}
	if sheet := w.Editor.Tilemap().Appearance().Tilesets[0].Sheet; sheet != nil && sheet.TileSize.X > 0 {
		w.size = sheet.TileSize
	} else if cell := w.Editor.Tilemap().Appearance().Cell; cell.X != cell.Y || !w.Editor.Tilemap().Appearance().Rectangular() {
		w.size = cell // Diamonds and hexagons need more pixels.
	}
}

func (w *Window) drawNewTilesetDialog() {
	ui.Modal("New Tileset", &w.asking, ui.Px(420), func() {
		form.Label("Name")
		ui.FocusOnAppear()
		form.TextBox("Tileset name", "tiles", &w.imageName, -1, 0)
		form.Pair("Tile size", "A tile's width and height in pixels.", &w.size)
		form.Pair("Tiles", "Tiles across and down. You can add more later.", &w.count)
		stem := strings.TrimSpace(w.imageName)
		path, err := w.Editor.Scene.Context().Resolve(cmp.Or(stem, ".png"))
		if err == nil {
			path, err = w.Editor.Art.CheckNewImage(path)
		}
		err = cmp.Or(err, tileset.CheckSheet(w.size, w.count))
		form.Outcome(fmt.Sprintf("Saving the scene writes %s, %d×%d pixels, in %s.",
			filepath.Base(string(path)), w.size.X*w.count.X, w.size.Y*w.count.Y, folderOf(path, w.Editor)), err)
		if ui.Confirm(&w.asking, "Create") && err == nil {
			w.asking = false
			w.RunTask("Making the tileset", func() error {
				_, err := w.Editor.Art.NewTileset(path, w.size.X, w.size.Y, w.count.X, w.count.Y)
				if err == nil {
					w.Open()
				}
				return err
			})
		}
	})
}

func folderOf(path field.Path, ed *editor.Editor) string {
	if folder := filepath.Dir(string(path)); folder != ed.Scene.Dir {
		return folder
	}
	return "the scene's folder"
}
