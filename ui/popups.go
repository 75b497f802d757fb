package ui

import "github.com/AllenDang/cimgui-go/imgui"

// MenuItem draws a line in a menu, and reports whether it was chosen. ImGui reads ## in the label, so the label must
// not hold a user's text.
func MenuItem(label, shortcut, help string, enabled bool) bool {
	chosen := imgui.MenuItemBoolV(label, shortcut, false, enabled)
	Observe(label)
	Tooltip(help, "")
	return chosen
}

// Submenu draws a menu inside another menu. The label must not hold a user's text.
func Submenu(label string, inside func()) {
	if !imgui.BeginMenu(label) {
		Observe(label + " menu")
		return
	}
	inside()
	imgui.EndMenu()
}

// Menu is a Popup whose lines are spaced like those of the menu bar's menus.
func Menu(id string, draw func()) {
	Popup(id, func() { MenuSpacing(draw) })
}

// MenuSpacing draws a menu's items with the same spacing as the menu bar's menus have.
func MenuSpacing(draw func()) {
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, PxV(8, 8))
	draw()
	imgui.PopStyleVar()
}

// Notice is wrapped text after a warning sign.
func Notice(color Color, text string) {
	WarningIcon.Inline(color)
	imgui.SameLineV(0, Px(4))
	SmallWrapped(.93, color, text)
	Observe(text)
}

// EmptyState fills a panel that has nothing to show with an icon over a few short lines. The first line is brighter
// than the rest.
func EmptyState(icon Icon, lines ...string) {
	middle := imgui.CursorScreenPos().Add(V(imgui.ContentRegionAvail().X/2, min(imgui.ContentRegionAvail().Y/4, Px(70))))
	icon.Draw(middle, Px(30), DimInk.Alpha(.6))
	for i, line := range lines {
		color := DimInk
		if i == 0 {
			color = Ink
		}
		line = Shortened(line, imgui.ContentRegionAvail().X)
		DrawText(middle.Add(V(-float32(int(TextSize(line).X/2)), Px(34+20*float32(i)))), color, line)
	}
}

// Popup draws a popup while it is open. Esc closes it.
func Popup(id string, draw func()) {
	if imgui.BeginPopup(id) {
		draw()
		closeOnEscape()
		imgui.EndPopup()
	}
}

func closeOnEscape() {
	if imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) {
		imgui.CloseCurrentPopup()
	}
}

// Dropdown is a Popup that is placed above or below the last item, on whichever side has more room, so that the item
// stays in sight.
func Dropdown(id string, draw func()) {
	if !imgui.IsPopupOpenStr(id) {
		return
	}
	screen, gap := imgui.MainViewport().Size(), Px(3)
	at, pivot := V(imgui.ItemRectMin().X, imgui.ItemRectMax().Y+gap), V(0, 0)
	room := screen.Y - at.Y
	if above := imgui.ItemRectMin().Y - gap; above > room {
		at.Y, pivot.Y, room = above, 1, above
	}
	if at.X > screen.X/2 {
		at.X, pivot.X = imgui.WindowDrawList().ClipRectMax().X-Px(8), 1
	}
	imgui.SetNextWindowPosV(at, imgui.CondAlways, pivot)
	imgui.SetNextWindowSizeConstraints(V(0, 0), V(screen.X, room-gap))
	Popup(id, draw)
}

// PopupOpen reports whether any popup, menu or dialog is open.
func PopupOpen() bool { return imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) }

// FocusOnAppear gives the keyboard to the next item in the frame in which its window appears.
func FocusOnAppear() {
	if imgui.IsWindowAppearing() {
		imgui.SetKeyboardFocusHere()
	}
}

// DropdownButton is an IconButton that opens a Dropdown.
func DropdownButton(id string, icon Icon, help string, draw func()) {
	if IconButton(id, icon, false, help) {
		imgui.OpenPopupStr(id)
	}
	Dropdown(id, draw)
}
