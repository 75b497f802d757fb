package shell

import (
	"image"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/world/game/brush"
)

func TestSelectMoveCopyAndPasteCells(t *testing.T) {
	u := painter(t)
	selected := running.Editor.SceneView.SelectedCount
	u.drag(1, u.cell(0, 0), u.cell(1, 0))
	u.keys("s")
	u.drag(1, u.cell(0, 0), u.cell(1, 1))
	u.drag(1, u.cell(0, 0), u.cell(2, 1))
	u.keys("Down", "ctrl+c")
	u.assertTiles("Level", "...... ...... ..00.. ......")
	assertEqual(u, "the clipboard", "00\n..\n", imgui.ClipboardText)

	u.keys("F2") // The box for a new name keeps its keys.
	u.keys("ctrl+a", "Delete", "Left", "ctrl+x", "Escape")
	u.assertTiles("Level", "...... ...... ..00.. ......")
	assertEqual(u, "the selected cells", 4, selected)

	u.copyText("1,2\r\n3,-1\r\n")
	u.moveTo(u.cell(4, 0))
	u.keys("ctrl+v")
	u.clickAt(u.cell(4, 0), 1)
	u.assertTiles("Level", "....12 ....3. ..00.. ......")
	u.keys("Delete", "r")
	u.drag(1, u.cell(0, 1), u.cell(5, 3))
	u.assertTiles("Level", "...... ....00 ..00.. ......")
	u.keys("Escape")
	assertEqual(u, "the selected cells", 0, selected)
	assertEqual(u, "whether the map is still selected", true, func() bool { return running.Editor.Tilemap() != nil })
}

func TestMirrorsSavedBrushesAndLocksInThePalette(t *testing.T) {
	u := painter(t)
	u.keys("bracketright", "ctrl+3", "bracketright")
	u.click("Brush 3", "Mirror Left and Right")
	u.clickAt(u.cell(0, 0), 1)
	axis, top := u.cell(2, 0).Add(u.cell(3, 0)).Div(2), inEditor(func() int { return running.view.Frame().Area.Min.Y })
	u.drag(1, image.Pt(axis.X, top+16), u.cell(2, 1))
	u.clickAt(u.cell(0, 1), 1)
	u.assertTiles("Level", "1....1 1...1. ...... ......")

	u.xdo("keydown", "ctrl")
	u.clickAt(u.paletteTile(2, 4), 1)
	u.xdo("keyup", "ctrl")
	u.box("weight of 2")
	assertEqual(u, "the mode", brush.Random, running.Editor.SceneView.BrushMode)

	u.clickAt(u.at("Paint on Level"), 3)
	u.click("lock layer", "opacity slider")
	u.keys("Escape")
	u.clickAt(u.cell(0, 3), 1)
	u.assertTiles("Level", "1....1 1...1. ...... ......")
	assertEqual(u, "whether the layer is half faded", true, func() bool { return mapNamed("Level").Tint.A > 100 && mapNamed("Level").Tint.A < 160 })
	assertEqual(u, "the message", "the layer Level is locked; unlock it to change its cells", func() string { return running.Editor.Log.Lines[len(running.Editor.Log.Lines)-1].Text })
}
