package shell

import (
	"image"
	"os"
	"strings"
	"testing"

	"tilewright/app/examples"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

func TestLeavingAsksBeforeLosingChanges(t *testing.T) {
	u := painter(t)
	u.clickAt(u.cell(0, 0), 1)
	u.keys("ctrl+q")
	u.click("Cancel")
	u.keys("ctrl+w", "Escape")
	u.assertTiles("Level", "0..... ...... ...... ......")
	u.keys("ctrl+w")
	u.click("Save")
	u.keys("ctrl+n", "Return")
	assertEqual(u, "the new map's size", image.Pt(32, 18), func() image.Point { return running.Editor.Tilemap().Size() })
	if !strings.Contains(u.read("level.scene.json"), `"0....."`) {
		t.Error("Save did not save")
	}
	u.click("File menu", "Open Recent menu")
	u.click(u.path("level.scene.json"))
	u.clickAt(u.cell(1, 0), 1)
	u.keys("ctrl+w")
	u.click("Don't Save")
	if !strings.Contains(u.read("level.scene.json"), `"0....."`) {
		t.Error("Don't Save saved")
	}
}

func TestSaveAsOffersToCreateAFolder(t *testing.T) {
	u := painter(t)
	u.keys("ctrl+shift+s")
	u.typeText("new/inner/copy.scene.json")
	u.keys("Return")
	u.box("Create")
	if _, err := os.Stat(u.path("new")); err == nil {
		t.Error("the folder was created before the user agreed")
	}
	u.click("Create")
	assertEqual(u, "the scene's file", u.path("new/inner/copy.scene.json"), func() string { return running.Editor.Path() })
}

func TestSaveAsATiledMapAndOpenIt(t *testing.T) {
	u := painter(t)
	u.clickAt(u.cell(2, 1), 1)
	u.write("50% ##taken.tmx", "not mine")
	u.keys("ctrl+shift+s")
	u.typeText("50% ##taken.tmx")
	u.keys("Return")
	u.box("Replace")
	if u.read("50% ##taken.tmx") != "not mine" {
		t.Fatal("a file was replaced without asking")
	}
	u.click("Replace")
	u.keys("ctrl+w", "ctrl+o")
	u.doubleClickAt(u.at("50% ##taken.tmx"))
	assertEqual(u, "the title", "50% ##taken.tmx", running.Editor.Title)
	u.assertTiles("Level", "...... ..0... ...... ......")
}

func TestSaveAsStopsOfferingToReplaceInAnotherFolder(t *testing.T) {
	u := painter(t)
	u.write("taken.tmx", "not mine")
	u.keys("ctrl+shift+s")
	u.typeText("taken.tmx")
	u.keys("Return")
	u.box("Replace")
	u.click("up")
	if u.sees("Replace") {
		t.Error("the button still says Replace")
	}
	u.click("Cancel")
}

func TestABrokenFileLeavesTheSceneOpen(t *testing.T) {
	u := painter(t)
	u.write("bad.tmx", "<map>\n<layer")
	u.keys("ctrl+o")
	u.typeText("bad.tmx")
	u.keys("Return")
	u.click("OK")
	assertEqual(u, "the title", "level.scene.json", running.Editor.Title)
	assertEqual(u, "the error's place", true, func() bool { return strings.Contains(running.Editor.Log.Lines[0].Text, "bad.tmx:2") })
}

func TestSavingOverAnotherProgramsChangeAsks(t *testing.T) {
	u := painter(t)
	u.clickAt(u.cell(0, 0), 1)
	u.write("level.scene.json", blankLevel+"\n")
	u.keys("ctrl+s")
	u.click("Cancel")
	if u.read("level.scene.json") != blankLevel+"\n" {
		t.Error("the file was overwritten")
	}
	u.keys("ctrl+s")
	u.click("Overwrite")
	if !strings.Contains(u.read("level.scene.json"), `"format"`) {
		t.Error("Overwrite did not save")
	}
}

func TestProjectImagesBecomeSpritesAndTilesets(t *testing.T) {
	u := painter(t)
	outside := t.TempDir()
	u.must(examples.All[0].Write(outside))
	u.moveTo(u.at("File menu"))
	running.Call(func() { running.dropped = []string{outside + "/terrain.png", outside + "/crate.png"} })
	u.drag(1, u.at("crate.png"), u.cell(3, 3), u.cell(3, 2))
	assertEqual(u, "the sprite's image", u.path("crate.png"), func() string { return string(scene.Get[*stage.Sprite](running.Editor.Selected()).Image) })
	u.keys("ctrl+z")
	running.Call(func() { running.Editor.Select(mapNamed("Level").Entity()) })
	u.click("Add Tileset to Tilemap…", "terrain.png", "Start Painting")
	assertEqual(u, "the map's tiles", 64, func() int { return mapNamed("Level").Appearance().Tilesets[0].Count })
	u.drag(1, u.at("crate.png"), u.cell(0, 0), u.at("palette tiles"))
	assertEqual(u, "the brush's tile", 100, running.Editor.SceneView.Tile)
	u.click("Start Painting", "terrain")
	u.clickAt(u.paletteTile(9, 8), 1)
	assertEqual(u, "the brush's tile", 9, running.Editor.SceneView.Tile)
}

func TestStartScreenOpensAnExample(t *testing.T) {
	u := painter(t)
	u.click("Help menu", "Start Screen", "meadow")
	assertEqual(u, "the title", "meadow.scene.json", running.Editor.Title)
	u.keys("F1")
	u.box("Fills the box that you drag out.")
	u.click("Close")
}

func TestProfilerLightsABatchAndBypassesTheCaches(t *testing.T) {
	u := openScene(t, `{"entities": [
		{"name": "Level", "components": {"Tilemap": {"PlaceholderColors": ["#FF0000"], "Tiles": [`+strings.Repeat(`"0000000000",`, 9)+`"0000000000"]}}},
		{"name": "Dot", "position": [2.5, -2.5], "components": {"Sprite": {"Tint": "#00FF00"}}}]}`)
	u.click("Profiler", "batch 2")
	if level, dot := u.pixel(u.cell(7, 7)), u.pixel(u.cell(2, 2)); level == 0xFFFF0000 || dot != 0xFF00FF00 {
		t.Errorf("with the sprite's batch lit, the map shows %08X and the sprite %08X", level, dot)
	}
	u.click("batch 2", "No caches")
	assertEqual(u, "the quads", 101, func() int { return len(running.renderer.List.Quads) })
	u.click("No caches", "Continuous")
	assertEqual(u, "animating", true, running.animating)
	u.click("Continuous")
	assertEqual(u, "animating", false, running.animating)
}
