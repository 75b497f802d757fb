package shell

import (
	"image"
	"slices"
	"strings"
	"testing"

	"tilewright/world/art"
	"tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/tilemap"
)

// openWithSheet opens a map of land.png, which is 8×8 tiles.
func openWithSheet(t *testing.T) user {
	u := openScene(t, `{"entities": []}`)
	worldtest.Image(t, u.dir, "land.png", 128, 128)
	u.write("level.scene.json", `{"entities": [{"name": "Level", "components": {"Tilemap": {"Image": "land.png", "Columns": 8, "Rows": 8, "Tiles": ["....", "....", "...."]}}}]}`)
	u.open("level.scene.json")
	return u
}

// onGrid is a point in a control that is 8×8 tiles, in tiles from its top left.
func (u user) onGrid(name string, x, y float64) image.Point {
	box := u.box(name)
	return box.Min.Add(image.Pt(int(x*float64(box.Dx())/8), int(y*float64(box.Dy())/8)))
}

func (u user) sheetTile(number int) image.Point {
	return u.onGrid("tileset sheet", float64(number%8)+.5, float64(number/8)+.5)
}

func landData() *art.Tileset { return mapNamed("Level").Appearance().Tilesets[0].Sheet.Tileset }

func TestFromANewSheetToPaintingAutotiles(t *testing.T) {
	u := openWithSheet(t)
	worldtest.Image(t, u.dir, "cave.png", 128, 128)
	u.keys("ctrl+t")
	u.box("cave.png")
	u.typeText("cave")
	u.keys("Return")
	u.click("Autotiles")
	u.drag(1, u.sheetTile(0), u.sheetTile(27))
	u.box("painted patch")
	u.click("piece 0")
	u.clickAt(u.sheetTile(63), 1)
	u.click("Start Painting")
	u.drag(1, u.cell(0, 0), u.cell(1, 0))
	u.clickAt(u.cell(3, 2), 1)
	assertEqual(u, "the pieces", [3]int{102, 116, 163}, func() [3]int {
		m := mapNamed("Level")
		return [3]int{m.ShownTile(image.Pt(0, 0)), m.ShownTile(image.Pt(1, 0)), m.ShownTile(image.Pt(3, 2))}
	})
	u.keys("ctrl+s")
	if !strings.Contains(u.read("cave.tileset.json"), `"Sides"`) {
		t.Fatal("the run was not saved")
	}
}

func TestTypingATileSizeIsOneStep(t *testing.T) {
	u := openWithSheet(t)
	count := func() int { return mapNamed("Level").Appearance().Tilesets[0].Count }
	u.click("Art menu", "Tileset Window", "Slice")
	u.clickAt(u.box("Width").Min.Add(image.Pt(10, 10)), 1)
	u.typeText("32")
	u.keys("Return")
	assertEqual(u, "the count", 32, count)
	u.keys("ctrl+z")
	assertEqual(u, "the count", 64, count)
	assertEqual(u, "modified", false, running.Editor.Modified)
}

func TestMarkingTerrainsFramesValuesAndShapes(t *testing.T) {
	u := openWithSheet(t)
	u.click("edit tileset", "Terrains", "+ Set")
	u.drag(1, u.onGrid("tileset sheet", .2, .2), u.onGrid("tileset sheet", 2.2, .2))
	assertEqual(u, "the marks", [8]int{1: 1, 7: 1}, func() [8]int { return landData().Terrains[0].Marks[1] })
	u.keys("ctrl+z")
	assertEqual(u, "the marked tiles", 0, func() int { return len(landData().Terrains[0].Marks) })

	u.click("Rotate")
	assertEqual(u, "the transformations", art.Transformations{Rotate: true}, func() art.Transformations { return landData().Transformations })

	u.click("Animations")
	for _, number := range []int{8, 10, 9} {
		u.clickAt(u.sheetTile(number), 1)
	}
	u.click("Done")
	assertEqual(u, "the frames", true, func() bool {
		return slices.EqualFunc(landData().Tiles[8].Frames, []int{8, 10, 9}, func(f art.Frame, number int) bool { return f.Tile == number })
	})

	u.click("Values")
	u.drag(1, u.sheetTile(0), u.sheetTile(1))
	u.click("new name")
	u.typeText("50% ##cost")
	u.click("new value")
	u.typeText("3")
	u.keys("Return")
	u.click("value of 50% ##cost")
	u.keys("BackSpace")
	u.typeText("mud")
	u.keys("Return")
	assertEqual(u, "the value", `"mud"`, func() string { return string(landData().Tiles[1].Values["50% ##cost"]) })

	u.click("Shapes")
	u.drag(1, u.sheetTile(2), u.sheetTile(3))
	u.click("Whole")
	u.drag(1, u.box("corners").Min.Add(image.Pt(14, 14)), u.at("corners"))
	assertEqual(u, "the corner", [2]float64{.5, .5}, func() [2]float64 { return landData().Tiles[3].Shapes[0][0] })
	u.clickAt(u.at("corners"), 3)
	assertEqual(u, "the corners left", 3, func() int { return len(landData().Tiles[3].Shapes[0]) })
}

func TestTheCollisionsTab(t *testing.T) {
	u := openWithSheet(t)
	first := func() art.Collision { return landData().Tiles[0].Collision }
	u.click("edit tileset", "Collisions")
	for _, expected := range []art.Collision{art.Block, art.Wall, art.Fence, art.Overlay, art.Passable} {
		u.clickAt(u.onGrid("collisions of land", .5, .5), 1)
		assertEqual(u, "the type", expected, first)
	}
	u.clickAt(u.onGrid("collisions of land", .5, .5), 3)
	u.box("Fence Collision")
	u.click("Default Configuration")
	if u.sees("Are you sure?") || !u.sees("why no default") {
		t.Fatal("Default Configuration is on for a sheet that is not an A sheet, or does not say why not")
	}
	u.click("Clear", "Cancel")
	assertEqual(u, "the type", art.Overlay, first)
	u.click("Clear", "Clear All")
	assertEqual(u, "the type", art.Passable, first)

	roofs := worldtest.Image(t, u.dir, "roofs_A3.png", 256, 128)
	u.must(inEditor(func() error {
		worldtest.Must(running.Editor.Art.AddTileset(roofs, 0, 0))
		return worldtest.Must(running.Editor.Art.Tileset(roofs)).Guess(0)
	}))
	u.click("Tileset:", "roofs_A3", "Default Configuration", "Set Them")
	assertEqual(u, "a roof's type", art.Block, func() art.Collision { return mapNamed("Level").CollisionOf(131) })
}

func TestShiftClickSetsCollisionsOnlyInThePaintTabAfterEdit(t *testing.T) {
	u := openWithSheet(t)
	second := func() art.Collision { return landData().Tiles[1].Collision }
	t.Cleanup(func() { u.click("Settings") })
	u.click("Paint")
	if u.sees("paint land") {
		t.Fatal("the palette is up before Edit")
	}
	u.click("Edit")
	u.clickAt(u.onGrid("paint land", 2.5, .5), 1)
	assertEqual(u, "the brush", 2, running.Editor.SceneView.Tile)
	if u.sees("Block Collision") {
		t.Fatal("the legend is up without Shift")
	}
	u.xdo("keydown", "shift")
	u.box("Block Collision")
	u.clickAt(u.onGrid("palette tiles", 1.5, .5), 1)
	assertEqual(u, "the type", art.Passable, second)
	u.clickAt(u.onGrid("paint land", 1.5, .5), 3)
	assertEqual(u, "the type", art.Overlay, second)
}

func TestTheSettingsTab(t *testing.T) {
	u := openWithSheet(t)
	folds := []string{"Tilemap/Tileset fold", "Tilemap/Grid fold", "Tilemap/Look fold"}
	u.click(folds...)
	t.Cleanup(func() { u.click(folds...) })
	u.click("Layer suggestions", "Doors", "Ignore Layers suggestions", "Walls", "Ignore Layers suggestions", "Obstacle")
	assertEqual(u, "the layers", "Doors Walls Obstacle", func() string {
		return mapNamed("Level").Layer + " " + strings.Join(mapNamed("Level").IgnoreLayers, " ")
	})
	u.keys("ctrl+s")
	u.click("Show Collisions value")
	assertEqual(u, "shown, and modified", [2]bool{true, false}, func() [2]bool { return [2]bool{running.Editor.SceneView.ShowCollisions, running.Editor.Modified()} })
	u.click("Show Collisions value")
	if u.sees("Collision Enabled value") {
		t.Fatal("Collision Enabled shows outside play")
	}
	u.keys("F5")
	u.click("Collision Enabled value")
	assertEqual(u, "Collision Enabled", false, func() bool { return mapNamed("Level").CollisionEnabled })
	u.must(inEditor(func() error { return running.Editor.Game.Stop(false) }))
}

func TestOneCellsValue(t *testing.T) {
	u := openWithSheet(t)
	u.moveTo(u.cell(2, 1))
	u.keys("k")
	u.click("new name")
	u.typeText("locked")
	u.keys("Return")
	assertEqual(u, "the value", true, func() bool { return mapNamed("Level").ValueAt(image.Pt(2, 1), "locked", field.Value{}).Bool })
	u.click("Takes this value away")
	assertEqual(u, "the cells with values", true, func() bool { return worldtest.On[*tilemap.CellValues](running.Editor, "Level").Cells.Empty() })
}

func TestADoubledSheetAsksWhatHappened(t *testing.T) {
	u := openWithSheet(t)
	cut := func() [2]int {
		set := mapNamed("Level").Appearance().Tilesets[0]
		return [2]int{set.Count, set.Sheet.TileSize.X}
	}
	worldtest.Image(t, u.dir, "land.png", 256, 256)
	u.box("It Grew")
	u.click("It Grew")
	assertEqual(u, "the count and size", [2]int{256, 16}, cut)
	u.keys("ctrl+z", "ctrl+s")
	assertEqual(u, "modified", false, running.Editor.Modified)
	u.click("Art menu", "Explain Resized Sheets…", "Later")

	u.write("closed.scene.json", strings.Replace(u.read("level.scene.json"), "....", "0123", 1))
	u.open("closed.scene.json")
	u.click("Scaled Up")
	assertEqual(u, "the count and size", [2]int{64, 32}, cut)
	assertEqual(u, "the sheets left to explain", 0, func() int { return len(running.Editor.Art.Resized()) })
}

func TestANewSheetIsCutLikeTheFirstUntilTheGuessIsTaken(t *testing.T) {
	u := openWithSheet(t)
	count := func() int { return mapNamed("Level").Appearance().Tilesets[1].Count }
	worldtest.Image(t, u.dir, "cave-32px.png", 128, 128)
	u.keys("ctrl+t")
	u.box("cave-32px.png")
	u.typeText("cave")
	u.keys("Return")
	u.box("Cut It That Way")
	assertEqual(u, "the count", 64, count)
	u.click("Cut It That Way")
	assertEqual(u, "the count", 16, count)
}

func TestTheImageIsRewrittenOnlyOnRequest(t *testing.T) {
	u := openWithSheet(t)
	unsaved := func() int { return len(running.Editor.Scene.Art.UnsavedImages()) }
	u.keys("ctrl+shift+m")
	u.drag(1, u.sheetTile(1), u.sheetTile(20))
	u.click("Rewrite Image…")
	u.box("Rewrite")
	assertEqual(u, "the images to write", 0, unsaved)
	u.click("Rewrite")
	assertEqual(u, "the images to write", 1, unsaved)
	assertEqual(u, "the tile's place", 20, func() int { return landData().Moved[1] })
}
