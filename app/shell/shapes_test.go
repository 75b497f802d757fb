package shell

import (
	"image"
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
)

func TestPickATerrainAndPaintARoad(t *testing.T) {
	u := painter(t)
	wt.Image(t, u.dir, "road.png", 32, 8)
	u.write("road.tileset.json", `{"columns": 4, "rows": 1, "terrains": [{"name": "Ways", "kind": "Edges", "terrains": [{"name": "Road"}],
		"marks": {"1": [0,0,1,0,0,0,0,0], "2": [0,0,1,0,0,0,1,0], "3": [0,0,0,0,0,0,1,0]}}]}`)
	u.write("roads.scene.json", strings.Replace(blankLevel, `"Tiles"`, `"Image": "road.png", "Tiles"`, 1))
	u.open("roads.scene.json")
	u.click("Road")
	u.drag(1, u.cell(1, 1), u.cell(4, 1))
	u.assertTiles("Level", "...... .1223. ...... ......")
	u.clickAt(u.paletteTile(2, 4), 1)
	assertEqual(u, "the terrain", "", running.Editor.SceneView.Terrain)
}

func TestHexKeysTurnBySixthsAndSwitchTheSmartBrush(t *testing.T) {
	u := openScene(t, strings.Replace(blankLevel, `"Tiles"`, `"Shape": "Hex", "Tiles"`, 1))
	u.keys("z", "m")
	u.box("Smart Brush (turned 60°)")
	u.drag(1, u.cell(0, 0), u.cell(0, 3))
	u.assertTiles("Level", "0..... 0..... 0..... 0.....")
	u.click("Smart Brush")
	assertEqual(u, "the Smart Brush", false, running.Editor.SceneView.SmartBrush)
}

func TestPinAPieceAndBakeTheLayer(t *testing.T) {
	u := openScene(t, strings.Replace(blankLevel, `"Tiles"`, `"AutoTiles": "0-15", "Tiles"`, 1))
	u.drag(1, u.cell(1, 1), u.cell(2, 1))
	u.keys("p")
	u.drag(1, u.cell(3, 1), u.cell(4, 1))
	assertEqual(u, "the pinned end", 8, func() int { return mapNamed("Level").ShownTile(image.Pt(2, 1)) })
	u.moveTo(u.cell(2, 1))
	u.keys("p")
	u.click("Art menu", "Bake Layer")
	u.assertTiles("Level", "...... .2aa8. ...... ......")
}
