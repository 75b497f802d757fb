package shell

import (
	"image"
	"testing"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/editor/griff"
	"tilewright/world/editor/paint"
	"tilewright/world/field"
)

// onPixel is the middle of one of the 16×16 pixels on Griff's canvas, or of one past its edge.
func (u user) onPixel(x, y int) image.Point {
	return u.onGrid("pixels", (float64(x)+.5)/2, (float64(y)+.5)/2)
}

func (u user) assertPixel(number, x, y int, color field.Color) {
	u.Helper()
	assertEqual(u, "the pixel", color, func() field.Color {
		set, _ := mapNamed("Level").Appearance().TilesetOf(number)
		return art.Unpremultiply(set.Sheet.Tile(number - set.First).Row(y)[x])
	})
}

func TestGriffDrawsOnTheMapsTilesWithKeysOfItsOwn(t *testing.T) {
	u := openWithSheet(t)
	ink := griff.NewSettings().Color
	u.clickAt(u.cell(0, 0), 1)
	u.keys("ctrl+shift+g", "l", "w")
	assertEqual(u, "the map's tool", paint.Brush, currentTool)
	u.drag(1, u.onPixel(12, 3), u.onPixel(14, 9), u.onPixel(17, 3))
	u.assertPixel(0, 1, 3, ink)
	u.assertPixel(0, 14, 9, field.White)
	u.keys("ctrl+z", "g")
	u.assertPixel(0, 1, 3, field.White)
	u.clickAt(u.onPixel(8, 8), 1)
	if shown := u.pixel(u.cell(0, 0)); shown != art.Premultiply(ink) {
		t.Errorf("the map shows %08X", shown)
	}
	u.keys("b", "ctrl+c", "Right", "ctrl+v")
	u.drag(3, u.onPixel(2, 2), u.onPixel(6, 2))
	u.assertPixel(1, 4, 2, field.Color{})
	u.assertPixel(1, 4, 3, ink)
	u.keys("m")
	u.drag(1, u.onGrid("griff sheet", 1.5, .5), u.onGrid("griff sheet", 4.5, 2.5))
	u.eventually("the tile moved", func() bool { return inEditor(func() bool { return landData().Arranged[1] == 20 }) })

	u.click("New…")
	u.typeText("cave")
	u.keys("Return")
	u.eventually("the new tileset", func() bool { return inEditor(running.Editor.SceneView.Tile) == 100 })
	u.waitUntilIdle()
	u.clickAt(u.onPixel(5, 5), 1)
	u.assertPixel(100, 5, 5, ink)
	u.clickAt(u.cell(1, 0), 1)
	u.keys("l", "ctrl+s")
	assertEqual(u, "the map's tool", paint.Line, currentTool)
	u.eventually("the save", func() bool { return !inEditor(running.Editor.Modified) })
	saved, err := art.Load(disk.OS, u.path("cave.png"))
	u.must(err)
	if saved.Row(5)[5] != art.Premultiply(ink) {
		t.Errorf("the file has %08X", saved.Row(5)[5])
	}
}

func TestReplacingResizingAndCroppingByTheirDialogs(t *testing.T) {
	u := openWithSheet(t)
	sized := func(width int) {
		u.eventually("the map's new size", func() bool { return inEditor(func() int { return mapNamed("Level").Width() }) == width })
	}
	u.drag(1, u.cell(1, 1), u.cell(2, 1))
	u.keys("ctrl+h")
	u.clickAt(u.onGrid("replacement tiles", 3.5, .5), 1)
	u.box("2 cells to change")
	u.click("Replace")
	u.eventually("the replacement", func() bool { return inEditor(func() int { return mapNamed("Level").CountOf(3) }) == 2 })
	u.keys("ctrl+shift+r")
	u.box("Cells across")
	u.waitUntilIdle()
	u.typeText("6")
	u.click("Right: this part", "Resize")
	sized(6)
	u.assertTiles("Level", "...... ...33. ......")
	u.keys("ctrl+shift+c")
	sized(2)
	u.assertTiles("Level", "33")
}
