package shell

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/world/editor/worldtest"
	"tilewright/world/tile"
)

func TestAnLDtkProjectOffersItsLevelsAndSaysWhatItCannotHold(t *testing.T) {
	u := openScene(t, `{"entities": []}`)
	const layer = `"pxWid": 16, "pxHei": 8, "layerInstances": [{"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 8, "__cWid": 2, "__cHei": 1, "intGridCsv": `
	const project = `{"levels": [{"identifier": "Cave", ` + layer + `[1, 0]}]}, {"identifier": "Tower", ` + layer + `[0, 2]}]}]}`
	u.write("game.ldtk", project)
	u.open("game.ldtk")
	u.click("File menu", "Open Level menu", "Tower")
	u.assertTiles("Walls", ".2")
	assertEqual(u, "the edit", nil, func() error { return mapNamed("Walls").SetTurn(image.Pt(1, 0), tile.Turn90) })
	u.keys("ctrl+s")
	u.click("Save As…")
	u.keys("Return")
	u.eventually("the scene is saved", func() bool { return running.Editor.Title() == "Tower.scene.json" })
	worldtest.Equal(t, u.read("game.ldtk"), project)
	u.click("Art menu", "Export Layer as CSV…")
	u.keys("Return")
	worldtest.Equal(t, u.read("Walls.csv"), "-1,-1610612734\n") // Tile 2, with the bits of a quarter turn as Tiled writes them.
}

func TestAMovedImageIsRelinkedAndArtOutsideTheProjectReloads(t *testing.T) {
	outside := t.TempDir()
	far := worldtest.Image(t, outside, "far.png", 8, 8)
	u := openScene(t, `{"entities": []}`)
	u.must(os.Mkdir(u.path("art"), 0o777))
	worldtest.Image(t, u.path("art"), "land.png", 8, 8)
	u.write("moved.scene.json", `{"entities": [{"name": "Level", "components": {"Tilemap": {"Image": "land.png", "Tiles": ["0"], "MoreTilesets": ["`+filepath.ToSlash(string(far))+`"]}}}]}`)
	u.open("moved.scene.json")
	u.click("Relink to art/land.png")
	assertEqual(u, "the image", true, func() bool { return strings.HasSuffix(string(mapNamed("Level").Image), "art/land.png") })
	worldtest.Image(t, outside, "far.png", 16, 16)
	u.eventually("the far image is read anew", func() bool { return mapNamed("Level").Appearance().Tilesets[1].Sheet.TileSize.X == 16 })
}
