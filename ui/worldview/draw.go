package worldview

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/game/level"
)

func drawBox(canvas Canvas, box fixed.Box, fill, line ui.Color, thickness float32) {
	low, high := canvas.corners(box)
	list := imgui.WindowDrawList()
	if fill != 0 {
		list.AddRectFilled(low, high, fill.U32())
	}
	list.AddRectV(low, high, line.U32(), 0, 0, ui.Px(thickness))
}

// drawName puts a label at the top left of the part of a box that is in view, if there is room for it.
func drawName(canvas Canvas, box fixed.Box, text string, background, ink ui.Color) {
	low, high := canvas.corners(box)
	low = ui.V(max(low.X, float32(canvas.Area.Min.X)), max(low.Y, float32(canvas.Area.Min.Y))).Add(ui.PxV(3, 3))
	padding, height := ui.Px(5), imgui.TextLineHeight()+ui.Px(4)
	room := high.X - low.X - 2*padding - ui.Px(3)
	if room < ui.Px(44) || high.Y-low.Y < height {
		return
	}
	text = ui.Shortened(text, room)
	imgui.WindowDrawList().AddRectFilledV(low, low.Add(ui.V(ui.TextSize(text).X+2*padding, height)), background.U32(), ui.Px(3), 0)
	ui.DrawText(low.Add(ui.V(padding, height/2)), ink, text)
}

// inView lists the levels of the depth that is shown that can be seen.
func inView(c *ui.Context, canvas Canvas) (placed []level.Placed) {
	depth, seen := c.Editor.World.Depth(), canvas.View.Box()
	for _, p := range level.Places(c.Editor.Scene) {
		if p.Depth == depth && p.Box.Touches(seen) {
			placed = append(placed, p)
		}
	}
	return placed
}

// fillOf is a level's color in the World view. A level whose tiles are drawn gets only enough to show where it is empty.
func fillOf(l *level.Level) ui.Color {
	if !l.Loaded() || l.Entity().OutOfView() {
		return ui.Raised
	}
	return ui.White.Alpha(.04)
}

// drawLevels draws the World view's boxes and names. The level under the pointer may be nil.
func drawLevels(c *ui.Context, canvas Canvas, under *level.Level) {
	current := c.Editor.World.Current()
	for _, p := range inView(c, canvas) {
		line := ui.DimInk.Alpha(.55)
		if p.Level == under {
			line = ui.White
		}
		drawBox(canvas, p.Box, fillOf(p.Level), line, 1)
		if p.Level != current {
			drawName(canvas, p.Box, p.Name(), ui.Backdrop.Alpha(.8), ui.Ink)
		}
	}
	if current == nil {
		return
	}
	box, label := current.Box(), current.Name()
	if m := current.Map(); m != nil {
		label += fmt.Sprintf("  %d×%d", m.Width(), m.Height())
	}
	drawBox(canvas, box, 0, ui.Accent, 2)
	drawName(canvas, box, label, ui.Selection, ui.White)
	low, high := canvas.corners(box)
	for _, corner := range []imgui.Vec2{low, high, ui.V(low.X, high.Y), ui.V(high.X, low.Y)} {
		imgui.WindowDrawList().AddRectFilled(corner.Sub(ui.PxV(3, 3)), corner.Add(ui.PxV(3, 3)), ui.White.U32())
	}
}

// drawDragBox shows the box of a level that is being drawn or resized.
func drawDragBox(canvas Canvas, drag *editor.LevelDrag) {
	drawBox(canvas, drag.Box, ui.Accent.Alpha(.15), ui.Accent, 2)
	ui.DrawText(imgui.MousePos().Add(ui.PxV(16, 20)), ui.White, fmt.Sprintf("%d×%d", drag.Cells.Dx(), drag.Cells.Dy()))
}

func drawHint(canvas Canvas, empty bool) {
	hint := "Double-click a level to edit it. Drag on empty ground to add one."
	at := ui.V(float32(canvas.Area.Min.X+canvas.Area.Max.X)/2, float32(canvas.Area.Max.Y)-ui.Px(16))
	if empty {
		hint, at.Y = "A world with no levels. Drag a box here to add one.", float32(canvas.Area.Min.Y+canvas.Area.Max.Y)/2
	}
	half := ui.TextSize(hint).Mul(.5).Add(ui.PxV(8, 3))
	imgui.WindowDrawList().AddRectFilledV(at.Sub(half), at.Add(half), ui.Backdrop.Alpha(.8).U32(), ui.Px(4), 0)
	ui.DrawText(at.Sub(ui.V(ui.TextSize(hint).X/2, 0)), ui.DimInk, hint)
}

// DimOthers darkens and names the levels around the one that is being edited.
func DimOthers(c *ui.Context, canvas Canvas) {
	world := c.Editor.World
	current, under := world.Current(), world.OtherLevelAt(canvas.Pointer)
	for _, p := range inView(c, canvas) {
		if p.Level == current {
			continue
		}
		fill, line := ui.Backdrop.Alpha(.6), ui.DimInk.Alpha(.35)
		if current == nil || current.Box().Touches(p.Box.Grown(-canvas.length(1))) { // Dimming it would dim the current level too.
			fill = 0
		} else if canvas.Free && p.Level == under {
			fill, line = ui.Backdrop.Alpha(.35), ui.Ink
		}
		drawBox(canvas, p.Box, fill, line, 1)
		drawName(canvas, p.Box, p.Name(), ui.Backdrop.Alpha(.8), ui.DimInk)
	}
}
