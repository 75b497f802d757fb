package shell

import (
	"image"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor/paint"
	"tilewright/world/tile"
)

const blankLevel = `{"entities": [{"name": "Level", "components": {"Tilemap": {
	"PlaceholderColors": ["#FF0000", "#00FF00", "#0000FF", "#FFFF00"],
	"Tiles": ["......", "......", "......", "......"]}}}]}`

// painter sits at a small blank map, zoomed out so that cells past its edges are in view.
func painter(t *testing.T) user {
	u := openScene(t, blankLevel)
	u.keys("minus")
	return u
}

// paletteTile is where a tile of a palette so many across is.
func (u user) paletteTile(number, across int) image.Point {
	box := u.box("palette tiles")
	side := box.Dx() / across
	return box.Min.Add(image.Pt(number%across, number/across).Mul(side)).Add(image.Pt(side/2, side/2))
}

func (u user) assertTurns(rows string) {
	u.Helper()
	assertEqual(u, "the turns", rows, func() string { return strings.Join(mapNamed("Level").Turns(), " ") })
}

func TestPaintUndoSaveAndOpenAgain(t *testing.T) {
	u := painter(t)
	assertEqual(u, "the first tool", paint.Brush, running.Editor.SceneView.Tool)
	u.drag(1, u.cell(0, 0), u.cell(2, 0))
	u.keys("bracketright")
	u.drag(1, u.cell(0, 1), u.cell(0, 3))
	u.assertTiles("Level", "000... 1..... 1..... 1.....")
	u.moveTo(u.cell(5, 3))
	if got := u.pixel(u.cell(0, 2)); got != 0xFF00FF00 {
		t.Errorf("a cell of tile 1 shows %08X", got)
	}
	u.keys("ctrl+z")
	u.assertTiles("Level", "000... ...... ...... ......")
	u.keys("ctrl+shift+z", "ctrl+s")
	assertEqual(u, "modified", false, running.Editor.Modified)
	u.open("level.scene.json")
	u.assertTiles("Level", "000... 1..... 1..... 1.....")
}

func TestFastDragLeavesNoGapsAndCutsNoCorners(t *testing.T) {
	u := painter(t)
	a, b, c := u.cell(0, 0), u.cell(5, 0), u.cell(5, 3)
	u.xdo("mousemove", a.X, a.Y, "mousedown", 1, "mousemove", b.X, b.Y, "mousemove", c.X, c.Y, "mouseup", 1, "mousemove", a.X, c.Y)
	u.assertTiles("Level", "000000 .....0 .....0 .....0")
	u.keys("ctrl+z")
	u.assertTiles("Level", "...... ...... ...... ......")
}

func TestRectangleFillAndErase(t *testing.T) {
	u := painter(t)
	u.keys("r")
	u.hold(1, u.cell(1, 1), u.cell(3, 2))
	if u.pixel(u.cell(2, 1)) == u.pixel(u.cell(5, 0)) {
		t.Error("the rectangle is not shown while it is dragged")
	}
	u.keys("Escape")
	u.xdo("mouseup", 1)
	u.assertTiles("Level", "...... ...... ...... ......")
	u.drag(1, u.cell(2, 0), u.cell(3, 3))
	u.keys("g", "bracketleft")
	u.moveTo(u.cell(0, 0))
	if u.pixel(u.cell(1, 3)) == u.pixel(u.cell(5, 3)) {
		t.Error("hovering with Fill does not show its area")
	}
	u.clickAt(u.cell(0, 0), 1)
	u.assertTiles("Level", "3300.. 3300.. 3300.. 3300..")
	u.xdo("keydown", "shift")
	u.clickAt(u.cell(2, 2), 1)
	u.xdo("keyup", "shift")
	u.assertTiles("Level", "33.... 33.... 33.... 33....")
}

func TestTurnsAndPickingUp(t *testing.T) {
	u := painter(t)
	u.clickAt(u.paletteTile(2, 4), 1)
	u.keys("z")
	u.box("Brush (turned 90°)")
	u.clickAt(u.cell(0, 0), 1)
	u.keys("shift+z", "x")
	u.clickAt(u.cell(1, 0), 1)
	u.keys("x", "shift+x", "bracketright")
	u.clickAt(u.cell(2, 0), 1)
	u.xdo("keydown", "ctrl")
	u.clickAt(u.cell(0, 0), 1)
	u.xdo("keyup", "ctrl")
	u.clickAt(u.cell(3, 0), 1)
	u.assertTiles("Level", "2232.. ...... ...... ......")
	u.assertTurns("1461.. ...... ...... ......")
}

func TestLineTurnsItsCornerWithZ(t *testing.T) {
	u := painter(t)
	u.keys("l")
	u.hold(1, u.cell(0, 0), u.cell(1, 0), u.cell(2, 2))
	u.keys("z")
	u.xdo("mouseup", 1)
	u.assertTiles("Level", "0..... 0..... 000... ......")
	u.assertTurns("1..... 1..... ...... ......")
}

func TestStampsFromThePaletteAndTheMap(t *testing.T) {
	u := painter(t)
	u.drag(1, u.paletteTile(1, 4), u.paletteTile(2, 4))
	u.clickAt(u.cell(0, 0), 1)
	u.drag(3, u.cell(0, 0), u.cell(1, 0))
	u.keys("z")
	u.clickAt(u.cell(4, 1), 1)
	u.assertTiles("Level", "12.... ....1. ....2. ......")
	assertEqual(u, "the stamp's turn", tile.Turn90, func() tile.Turn { return mapNamed("Level").GetTurn(image.Pt(4, 2)) })
}

func TestPaintingPastTheEdgeMovesNothingOnScreen(t *testing.T) {
	u := painter(t)
	u.keys("minus")
	corner := u.cell(0, 0)
	u.drag(1, corner, u.cell(-1, -1))
	u.assertTiles("Level", "0...... .0..... ....... ....... .......")
	if now := u.cell(1, 1); now != corner {
		t.Errorf("the first cell moved from %v to %v", corner, now)
	}
}

func TestLayersFadeAndSwitch(t *testing.T) {
	u := painter(t)
	u.clickAt(u.cell(0, 0), 1)
	u.click("+ Layer")
	u.clickAt(u.cell(1, 0), 1)
	u.moveTo(u.cell(5, 3))
	if below, painting := u.pixel(u.cell(0, 0)), u.pixel(u.cell(1, 0)); below == painting || painting != 0xFFFF0000 {
		t.Errorf("the layer below shows %08X and the one being painted %08X", below, painting)
	}
	u.click("Paint on Level")
	u.clickAt(u.cell(2, 0), 1)
	u.assertTiles("Level", "0.0... ...... ...... ......")
	u.assertTiles("Layer 1", ".0.... ...... ...... ......")
}

func TestSelectMovesAndStaysPicked(t *testing.T) {
	u := painter(t)
	u.keys("v")
	handle := u.point(fixed.Vec{}).Add(image.Pt(40, 0))
	step := u.cell(1, 1).Sub(u.cell(0, 0))
	u.drag(1, handle, handle.Add(step))
	assertEqual(u, "the position", fixed.V(1, 0), func() fixed.Vec { return mapNamed("Level").Entity().Position() })
	u.keys("Escape")
	assertEqual(u, "the selection", nil, running.Editor.Selected)
	if u.sees("palette tiles") {
		t.Error("the palette stayed up with nothing selected")
	}
	u.keys("ctrl+z")
	assertEqual(u, "the position", fixed.Vec{}, func() fixed.Vec { return mapNamed("Level").Entity().Position() })
	assertEqual(u, "the tool", paint.Select, running.Editor.SceneView.Tool)
	u.assertTiles("Level", "...... ...... ...... ......")
}

func TestPanAndZoom(t *testing.T) {
	u := painter(t)
	start, by := u.cell(2, 2), image.Pt(30, -20)
	u.drag(2, start, start.Add(by))
	u.xdo("keydown", "space")
	u.drag(1, start, start.Add(by))
	u.xdo("keyup", "space")
	at := u.cell(2, 2)
	if at != start.Add(by.Mul(2)) {
		t.Fatalf("two pans of %v took %v to %v", by, start, at)
	}
	zoom := inEditor(running.Editor.SceneView.Zoom)
	u.xdo("mousemove", at.X, at.Y, "click", 4)
	if now := u.cell(2, 2).Sub(at); inEditor(running.Editor.SceneView.Zoom) <= zoom || !now.In(image.Rect(-1, -1, 2, 2)) {
		t.Errorf("zooming in moved the point under the pointer by %v", now)
	}
	u.assertTiles("Level", "...... ...... ...... ......")
}
