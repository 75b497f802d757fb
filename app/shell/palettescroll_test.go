package shell

import (
	"image"
	"testing"

	wt "tilewright/world/editor/worldtest"
)

func TestTheWheelScrollsALongPaletteAndNotTheView(t *testing.T) {
	u := openScene(t, blankLevel)
	wt.Image(t, u.dir, "long.png", 128, 1024)
	u.write("long.scene.json", `{"entities": [{"name": "Level", "components": {"Tilemap": {"Image": "long.png", "Columns": 8, "Rows": 64, "Tiles": ["...."]}}}]}`)
	u.open("long.scene.json")
	first, zoom := u.box("palette tiles").Min.Add(image.Pt(8, 8)), inEditor(func() float64 { return running.Editor.SceneView.Zoom() })
	u.moveTo(first)
	u.xdo("click", "--repeat", 3, "--delay", 1, 5)
	u.clickAt(first, 1)
	assertEqual(u, "a tile from a later row", true, func() bool { return running.Editor.SceneView.Tile() >= 8 })
	assertEqual(u, "the zoom", zoom, func() float64 { return running.Editor.SceneView.Zoom() })
}
