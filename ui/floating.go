package ui

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Floating is the state of a window that floats over the panels and has a button that closes it.
type Floating struct {
	Visible bool
	raise   bool
	// behind says that the window is docked behind another.
	docked, behind bool
}

// Raise makes the window visible, and brings it to the front in the next frame.
func (f *Floating) Raise() { f.Visible, f.raise = true, true }

// Close hides the window.
func (f *Floating) Close() { f.Visible = false }

// InFront reports whether the window is open, and not docked behind another.
func (f *Floating) InFront() bool { return f.Visible && !f.behind }

// KeepOnScreen moves and shrinks the current window so that it is wholly inside the program's, unless it is docked or
// may be being dragged.
func KeepOnScreen() {
	if imgui.IsWindowDocked() || imgui.IsMouseDown(imgui.MouseButtonLeft) && !imgui.IsWindowAppearing() {
		return
	}
	low, room := imgui.MainViewport().WorkPos(), imgui.MainViewport().WorkSize()
	at, size := imgui.WindowPos(), imgui.WindowSize()
	if room.X <= 0 || room.Y <= 0 { // The program is minimized.
		return
	}
	if fitted := V(min(size.X, room.X), min(size.Y, room.Y)); fitted != size {
		size = fitted
		imgui.SetWindowSizeVec2(size)
	}
	inside := V(max(min(at.X, low.X+room.X-size.X), low.X), max(min(at.Y, low.Y+room.Y-size.Y), low.Y))
	if inside != at {
		imgui.SetWindowPosVec2(inside)
	}
}

// DrawWindow draws the window's frame around its contents. The caller sets the window's position and size first.
func (f *Floating) DrawWindow(title string, flags imgui.WindowFlags, contents func()) {
	if f.raise {
		f.raise = false
		imgui.SetNextWindowFocus()
	}
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, Px(1))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, PxV(12, 12))
	titlePadding := PxV(12, 8)
	if f.docked { // Its tab is then like the panels'.
		titlePadding = imgui.CurrentStyle().FramePadding()
	}
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, titlePadding)
	shown := imgui.BeginV(title, &f.Visible, imgui.WindowFlagsNoCollapse|flags)
	ObserveBox("title bar", imgui.ItemRectMin(), imgui.ItemRectMax()) // ImGui never marks this item as visible.
	imgui.PopStyleVarV(3)
	f.docked, f.behind = imgui.IsWindowDocked(), !shown
	if shown {
		contents()
	}
	KeepOnScreen()
	imgui.End()
}

// BeginTransparent opens a window with no frame, background or padding, fixed in a box whose top left is low. End it
// with imgui.End.
func BeginTransparent(name string, low, size imgui.Vec2, flags imgui.WindowFlags) {
	imgui.SetNextWindowPos(low)
	imgui.SetNextWindowSize(size)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{})
	imgui.BeginV(name, nil, flags|imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoBackground|imgui.WindowFlagsNoDocking|
		imgui.WindowFlagsNoMove|imgui.WindowFlagsNoBringToFrontOnFocus|imgui.WindowFlagsNoScrollWithMouse|imgui.WindowFlagsNoFocusOnAppearing)
	imgui.PopStyleVar()
}

// Child draws a region of the current window that scrolls by itself.
func Child(id string, size imgui.Vec2, contents func()) {
	if imgui.BeginChildStrV(id, size, 0, 0) {
		contents()
	}
	imgui.EndChild()
}

// BeginColoredChild starts a child window with a background that the windows inside it do not inherit. The caller must
// call imgui.EndChild, whether or not the window is shown.
func BeginColoredChild(background Color, id string, size imgui.Vec2, childFlags imgui.ChildFlags, flags imgui.WindowFlags) (shown bool) {
	imgui.PushStyleColorVec4(imgui.ColChildBg, background.Vec())
	defer imgui.PopStyleColor()
	return imgui.BeginChildStrV(id, size, childFlags, flags)
}

// SunkenBox is a Child with padding and a darker background.
func SunkenBox(id string, size imgui.Vec2, childFlags imgui.ChildFlags, flags imgui.WindowFlags, contents func()) {
	imgui.PushStyleColorVec4(imgui.ColChildBg, Sunken.Vec())
	if imgui.BeginChildStrV(id, size, childFlags|imgui.ChildFlagsAlwaysUseWindowPadding, flags) {
		contents()
	}
	imgui.EndChild()
	imgui.PopStyleColor()
}

// Combo draws a drop-down list that shows its current line. It returns the index that was chosen in this frame, or -1.
func Combo(id string, lines []string, current int, width float32) int {
	imgui.PushStyleColorVec4(imgui.ColFrameBg, Raised.Vec())
	imgui.PushStyleColorVec4(imgui.ColFrameBgHovered, Hovered.Vec())
	imgui.SetNextItemWidth(width)
	middle, chosen := imgui.CursorScreenPos().Add(V(0, imgui.FrameHeight()/2)), -1
	imgui.PushIDStr(id)
	open := imgui.BeginComboV("##combo", "", imgui.ComboFlagsNoArrowButton|imgui.ComboFlagsHeightLarge)
	imgui.PopStyleColorV(2)
	if open {
		for i, line := range lines {
			if Row(fmt.Sprint(i), "", line, i == current, 0) {
				chosen = i
			}
		}
		closeOnEscape()
		imgui.EndCombo()
	}
	imgui.PopID()
	Observe(id)
	if current >= 0 {
		DrawText(middle.Add(PxV(7, 0)), Ink, Shortened(lines[current], width-Px(28)))
	}
	DownIcon.Draw(middle.Add(V(width-Px(12), 0)), Px(14), DimInk)
	return chosen
}
