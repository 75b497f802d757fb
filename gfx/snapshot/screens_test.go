package snapshot_test

import (
	"image"
	"testing"

	"tilewright/gfx/snapshot"
	"tilewright/world/art"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/stage"
)

func TestAScreenIsDrawnOverAllThatIsInTheWorld(t *testing.T) {
	ed := wt.Open(t, `
		{"name": "HUD", "components": {"Screen": {}}, "children": [
			{"name": "Box", "components": {"Layout": {"Size": [20, 20]}, "Panel": {"Color": "#FF0000", "Border": "#00000000"}}}]},
		{"name": "Camera", "components": {"Camera": {"Size": [20, 11.25]}}},
		{"name": "Treetops", "position": [-2, 2], "components": {"Tilemap": {"PlaceholderColors": ["#00FF00"], "Order": 1000, "Tiles": ["0000", "0000", "0000", "0000"]}}}`)
	v := stage.WindowViewport(ed.Scene, image.Pt(640, 360)).View
	red, green := art.Premultiply(field.Color{R: 255, A: 255}), art.Premultiply(field.Color{G: 255, A: 255})
	row := snapshot.View(ed.Scene, v, field.White).Row(180)
	wt.Equal(t, []art.Pixel{row[299], row[300], row[339], row[340]}, []art.Pixel{green, red, red, green})
	wt.Equal(t, snapshot.World(ed.Scene, v, field.White).Row(180)[320], green)
}
