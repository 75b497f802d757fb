package tileset

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
)

func removeButton(id, help string) bool {
	pressed := ui.IconButton(id, ui.CloseIcon, false)
	ui.Tooltip(help, "")
	return pressed
}

// besideButton is the width that leaves room for an icon button on the line.
func besideButton() float32 { return imgui.ContentRegionAvail().X - imgui.FrameHeight() - ui.Px(10) }

// square is a button with nothing on it, which flows on from the last unless it is the first.
func square(index int, side float32) (low, high imgui.Vec2, pressed bool) {
	side = max(side, ui.Px(20))
	if index > 0 {
		ui.Flow(side)
	}
	imgui.PushIDInt(int32(index))
	defer imgui.PopID()
	pressed = imgui.InvisibleButton("square", ui.V(side, side))
	return imgui.ItemRectMin(), imgui.ItemRectMax(), pressed
}

// frameSquare lights the last item if it is on or under the pointer.
func frameSquare(on bool) {
	if on {
		ui.Highlight(imgui.ItemRectMin(), imgui.ItemRectMax(), ui.White)
	} else if imgui.IsItemHovered() {
		ui.Highlight(imgui.ItemRectMin(), imgui.ItemRectMax(), ui.Accent)
	}
}

// badge is a short text in a tile's top left corner.
func badge(low, high imgui.Vec2, color ui.Color, text string) {
	ui.PushFont(ui.Strong, .87)
	text = ui.Shortened(text, high.X-low.X-ui.Px(8))
	corner, size := low.Add(ui.PxV(2, 2)), ui.TextSize(text).Add(ui.PxV(6, 1))
	imgui.WindowDrawList().AddRectFilledV(corner, corner.Add(size), ui.Backdrop.Alpha(.85).U32(), ui.Px(3), 0)
	ui.DrawText(corner.Add(ui.V(ui.Px(3), size.Y/2)), color, text)
	imgui.PopFont()
}

type question struct {
	text, answer string
	then         func() error
	open         bool
}

func (w *Window) ask(text, answer string, then func() error) {
	w.asking = &question{text, answer, then, true}
}

func (w *Window) drawQuestion() {
	q := w.asking
	if q == nil {
		return
	}
	ui.Modal("Are you sure?", &q.open, ui.Px(420), func() {
		ui.Wrapped(ui.Ink, q.text)
		ui.Observe("Are you sure?")
		pressed := ui.Buttons("Cancel", q.answer)
		q.open = pressed < 0
		if pressed == 1 {
			w.did(q.then())
		}
	})
	if !q.open {
		w.asking = nil
	}
}
