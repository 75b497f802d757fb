package editor_test

import (
	"os"
	"path/filepath"
	"testing"

	"tilewright/world/art"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/project"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

func TestUndoneEditsGiveTheFilesBesideASceneTheirFirstBytes(t *testing.T) {
	dir := t.TempDir()
	files := map[string]string{
		"a.tileset.json":   `{ "tileHeight":8,  "tileWidth":8 }`,
		"cart.prefab.json": `{ "components":{"Counter":{}},  "name":"Cart" }`,
		project.FileName:   `{ "layers":["Default"] }`,
	}
	for name, text := range files {
		wt.Write(t, dir, name, text)
	}
	sheet := wt.Image(t, dir, "a.png", 16, 8)
	ed := wt.OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {"Image": "a.png"}}}, {"name": "Cart", "prefab": "cart.prefab.json"}`)
	wt.OK(t, wt.Must(ed.Art.Tileset(sheet)).SetCollision(wt.Must(tile.ParseList("1")), art.Collision(1)))
	wt.Set(t, ed.Scene.Find("Cart").Components()[0], "Goal", "7")
	wt.OK(t, ed.Scene.Find("Cart").ApplyPrefab())
	settings := *ed.Project.Settings
	settings.Layers = []string{"Default", "Water"}
	scene.Assign(ed.Scene, "Add Layer", &ed.Project.Settings, &settings)
	for _, undone := range []bool{false, true} {
		wt.OK(t, ed.Save(""))
		for name, text := range files {
			if now := string(wt.Must(os.ReadFile(filepath.Join(dir, name)))); (now == text) != undone {
				t.Errorf("with undone %v, %s is %s", undone, name, now)
			}
		}
		for ed.Undo() {
		}
	}
}
