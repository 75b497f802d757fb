package editor_test

import (
	"fmt"
	"image"
	"os"
	"testing"

	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
)

func TestAWorldIsReadAgainOnlyWhenNothingWouldBeLost(t *testing.T) {
	dir, ed := t.TempDir(), wt.Must(editor.New("."))
	wt.Image(t, dir, "sheet.png", 64, 16)
	writeMap := func(tile int) field.Path {
		return wt.Write(t, dir, "a.tmx", fmt.Sprintf(`<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
			<tileset firstgid="1" name="s" tilewidth="16" tileheight="16" tilecount="4" columns="4"><image source="sheet.png" width="64" height="16"/></tileset>
			<layer id="1" name="Ground" width="1" height="1"><data encoding="csv">%d</data></layer></map>`, tile+1))
	}
	path := writeMap(0)
	wt.OK(t, ed.Open(wt.Write(t, dir, "all.world", `{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0, "width": 16, "height": 16}], "type": "world"}`)))
	ed.FollowsScenes = true
	ed.Select(ed.Scene.Find("Ground"))
	shows := func(tile int) {
		t.Helper()
		wt.OK(t, ed.Reread())
		wt.Equal(t, ed.Tilemap().GetTile(image.Point{}), tile)
	}

	ed.SceneView.View.Scale = 3
	ed.FileChanged(writeMap(1))
	shows(1)
	wt.Equal(t, []bool{ed.SceneView.View.Scale == 3, ed.Modified()}, []bool{true, false})

	wt.OK(t, ed.Game.Start())
	ed.FileChanged(writeMap(2))
	shows(1)
	wt.OK(t, ed.Game.Stop(false))
	shows(2)

	wt.OK(t, ed.NewTab())
	writeMap(3)
	wt.OK(t, ed.ShowTab(0))
	shows(3)

	ed.FileChanged(wt.Write(t, dir, "all.world", "<<<<<<< HEAD"))
	wt.Fails(t, ed.Reread(), "stays as it was here")
	wt.OK(t, os.Remove(ed.Path()))
	ed.FileChanged(field.Path(ed.Path()))
	shows(3)

	wt.OK(t, ed.Tilemap().SetTile(image.Point{}, 0, 0))
	ed.FileChanged(writeMap(1))
	shows(0)
	wt.Fails(t, ed.Save(""), "has changed a.tmx")

	wt.OK(t, ed.Overwrite(""))
	ed.FileChanged(path, field.Path(ed.Path()))
	shows(0)
	wt.Equal(t, ed.Undo(), true) // Our own save is no cause to drop the history.
}
