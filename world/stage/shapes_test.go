package stage_test

import (
	"image"
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

func TestAGroupSortsAmongTallRowsByItsFeetOnEveryShape(t *testing.T) {
	for _, shape := range []string{`"Square"`, `"Isometric"`, `"Hex"`, `"Staggered"`, `"Hex", "StaggerAxis": "Columns"`, `"Staggered", "StaggerAxis": "Columns", "StaggerIndex": "Even"`} {
		dir := t.TempDir()
		wt.Image(t, dir, "block.png", 16, 16)
		ed := wt.OpenIn(t, dir, `{"name": "Walls", "components": {"Tilemap": {"Image": "block.png", "TileHeight": 3, "SortByY": true, "Tiles": "...\n...\n..0", "Shape": `+shape+`}}},
			{"name": "Pallet", "components": {"SortGroup": {}, "Sprite": {"Image": "block.png"}}, "children": [
				{"name": "Crate", "position": [0, 1], "components": {"Sprite": {"Image": "block.png"}}}]},
			{"name": "Camera", "components": {"Camera": {"SortByY": true}}}`)
		m, wall, pallet := wt.On[*tilemap.Tilemap](ed, "Walls"), image.Pt(2, 2), ed.Scene.Find("Pallet")
		// Its picture is a unit tall, so its feet are half a unit down.
		for feet, onTop := range map[float64]string{0.2: "Walls", -0.6: "Crate"} {
			pallet.SetPosition(m.CellCenter(wall).Add(fixed.V(0, feet+0.5)))
			wt.Equal(t, stage.ViewContext{}.Pick(ed.Scene, ed.Scene.Find("Crate").Position()).Name(), onTop)
		}
		cell, _ := stage.CellDrawnAt(m, m.CellCenter(wall).Add(fixed.V(0, 2)))
		wt.Equal(t, cell, wall)
	}
}
