package app

import (
	"errors"
	"image"
	"os"
	"path/filepath"
	"testing"

	_ "tilewright/app/script"
	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	wt "tilewright/world/worldtest"
)

// The files in testdata/format1 are what users have stored. Never change them: add a migration,
// and a folder for the next format.

func openStored(t *testing.T, name string) *editor.Editor {
	t.Helper()
	dir := t.TempDir()
	wt.OK(t, os.CopyFS(dir, os.DirFS("testdata/format1")))
	ed, err := editor.New(dir)
	wt.OK(t, err)
	wt.OK(t, ed.Open(field.Path(filepath.Join(dir, name))))
	return ed
}

func TestEveryFieldOfFormat1IsStillKnown(t *testing.T) {
	ed := openStored(t, "fields.scene.json")
	file, err := disk.ReadJSON(ed.Path())
	wt.OK(t, err)
	wt.Equal(t, ed.Scene.Count(), len(file.Get("entities").Items))
	for _, stored := range file.Get("entities").Items {
		e := ed.Scene.Find(stored.Get("name").Text)
		wt.OK(t, errors.Join(e.Strangers()...))
		c, err := e.GetComponent(e.Name())
		wt.OK(t, err)
		// Each value here was its field's default. Files leave those out, so a new default would change them.
		for name, value := range stored.Get("components").Get(e.Name()).Members {
			if now := c.Type().Field(name).Default; !now.Equal(value) {
				t.Errorf("the default of %s.%s is now %s", e.Name(), name, now.Describe())
			}
		}
	}
}

func TestAProjectOfFormat1OpensWhole(t *testing.T) {
	ed := openStored(t, "level.scene.json")
	wt.OK(t, errors.Join(ed.Check()...))
	m := wt.On[*tilemap.Tilemap](ed, "Level")
	wt.Equal(t, m.GetTile(image.Pt(2, 0)), 62)
	wt.Equal(t, m.GetTurn(image.Pt(2, 0)), tile.MirrorTurn90)
	wt.Equal(t, m.ShownTile(image.Pt(1, 1)), 20)
	wt.Equal(t, m.Layers()[1].GetTile(image.Pt(1, 0)), 3)
	wt.Equal(t, m.Look().Info(1).Collision, art.Fence)
	wt.Equal(t, len(m.Look().Info(2).Shapes), 1)
	wt.Equal(t, m.Look().Info(8).Frames[1], art.Frame{Tile: 9, Milliseconds: 100})
	tileset := m.Look().Tilesets[0].Sheet.Tileset
	wt.Equal(t, len(tileset.Runs)+len(tileset.Terrains[0].Marks), 2)
	coin := ed.Scene.Find("Coin")
	wt.Equal(t, coin.Position(), fixed.V(1.5, -0.25))
	wt.Equal(t, scene.Get[*stage.Sprite](coin).Tint, field.Color{R: 255, A: 128})
	wt.Equal(t, scene.Get[*stage.Sprite](coin).Clip, "Spin")
	bindings, err := ed.Game.Bindings("Dash")
	wt.OK(t, err)
	wt.Equal(t, len(bindings), 2)
}
