package inspector

import (
	"fmt"
	"image"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/keymap"
	"tilewright/world/tile"
)

const (
	pasteIcon ui.Icon = "p 3.5 3.5 12.5 3.5 12.5 14 3.5 14;f 5.5 1.8 10.5 1.8 10.5 5.5 5.5 5.5;l 6 8.5 10 8.5;l 6 11 10 11"

	rowsInView = 12
)

// cellSize has room for a CJK character, or for the longest number shown in place of one, so that every character is one
// column.
func (t *cellText) cellSize() imgui.Vec2 { return ui.PxV(max(13, 7*float32(t.digits)+5), 16) }

// cellText draws a map's size and two buttons beside the label, and under it the cells that are in view.
func (p *Panel) cellText(s *boundField, width float32) {
	t, corner := s.cells, imgui.CursorScreenPos()
	size := t.tilemap.Size()
	imgui.Dummy(ui.V(width-2*ui.IconButtonWidth(), imgui.FrameHeight()))
	imgui.SameLineV(0, 0)
	if ui.IconButton("copy", ui.CopyIcon, false, "Copies all of the text.") {
		imgui.SetClipboardText(t.text(t.bounds()))
	}
	imgui.SameLineV(0, 0)
	if ui.IconButton("paste", pasteIcon, false, "Replaces all of the text with the clipboard's.") {
		t.replace(imgui.ClipboardText())
	}

	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, ui.PxV(4, 4))
	height := t.cellSize().Y*float32(min(size.Y+1, rowsInView)) + ui.Px(8) + imgui.CurrentStyle().ScrollbarSize()
	flags := imgui.WindowFlagsHorizontalScrollbar
	if !t.focused { // Until it is clicked, the wheel scrolls the Inspector past it.
		flags |= imgui.WindowFlagsNoScrollWithMouse
	}
	shown := ui.BeginColoredChild(ui.Sunken, "cells", ui.V(0, height), imgui.ChildFlagsAlwaysUseWindowPadding, flags)
	imgui.PopStyleVar()
	t.focused = imgui.IsWindowFocused()
	if t.focused {
		p.typeCells(t)
	}
	if shown {
		t.draw()
	}
	imgui.EndChild()
	ui.Observe(s.Label + " text")
	caption := sizeText(size)
	if t.focused {
		ui.OutlineItem(ui.Accent)
		caption = fmt.Sprintf("at %d, %d", t.caret.X, t.caret.Y)
	}
	ui.DrawText(corner.Add(ui.V(0, imgui.FrameHeight()/2)), ui.DimInk, caption)
	if t.focused && imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) {
		t.err = nil
		imgui.SetWindowFocus()
	}
	if t.err != nil {
		ui.OutlineItem(ui.Danger)
		s.errs = append(s.errs, t.err)
	}
	if shown && !t.caretInView {
		t.caretInView = true
		p.Wake() // A scroll shows in the next frame.
	}
}

func (t *cellText) draw() {
	origin, cell, list := imgui.CursorScreenPos(), t.cellSize(), imgui.WindowDrawList()
	place := func(at image.Point) imgui.Vec2 { return origin.Add(ui.V(cell.X*float32(at.X), cell.Y*float32(at.Y))) }
	under := func(point imgui.Vec2) image.Point {
		return image.Pt(int((point.X-origin.X)/cell.X), int((point.Y-origin.Y)/cell.Y))
	}
	t.caret, t.anchor = t.clampCaret(t.caret), t.clampCaret(t.anchor) // Undo may have shrunk the map.
	room, whole := imgui.ContentRegionAvail(), place(t.tilemap.Size().Add(image.Pt(1, 1))).Sub(origin)
	imgui.InvisibleButton("text", ui.V(max(whole.X, room.X), max(whole.Y, room.Y)))
	if imgui.IsItemHovered() {
		imgui.SetMouseCursor(imgui.MouseCursorTextInput)
	}
	if !t.focused {
		ui.Tooltip("Click and type over the cells. Typing past the edge grows the map. To paste a whole level, select all first.", keymap.Spell("Ctrl+A, ")+keymap.Spell("Ctrl+V"))
	}
	if imgui.IsItemActivated() || imgui.IsItemActive() && imgui.IsMouseDragging(imgui.MouseButtonLeft) {
		t.moveTo(under(imgui.MousePos()), !imgui.IsItemActivated() || imgui.CurrentIO().KeyShift())
	}
	low, high := list.ClipRectMin(), list.ClipRectMax()
	if !t.caretInView {
		near, far := place(t.caret).Sub(imgui.WindowPos()).Sub(ui.PxV(4, 4)), place(t.caret).Add(cell).Sub(imgui.WindowPos().Add(room))
		imgui.SetScrollXFloat(imgui.ScrollX() + min(near.X, max(far.X, 0)))
		imgui.SetScrollYFloat(imgui.ScrollY() + min(near.Y, max(far.Y, 0)))
	}
	if t.focused {
		list.AddRectFilled(place(t.selection().Min), place(t.selection().Max), ui.Selection.U32())
		list.AddRectV(place(t.caret), place(t.caret).Add(cell), ui.Accent.U32(), 0, 0, ui.Px(1))
	}
	ui.PushFont(ui.Mono, .93)
	defer imgui.PopFont()
	view := image.Rectangle{Min: under(low), Max: under(high).Add(image.Pt(1, 1))}.Intersect(t.bounds())
	ink, faint, numbered := ui.Ink.U32(), ui.DimInk.Alpha(.6).U32(), ui.Accent.U32()
	for y := view.Min.Y; y < view.Max.Y; y++ {
		for i, character := range []rune(t.line(y, view.Min.X, view.Max.X)) {
			text, color := string(character), ink
			if character == '.' {
				color = faint
			} else if number, _ := tile.FromRune(character); !ui.HasGlyph(character) {
				text, color = strconv.Itoa(number), numbered
				t.digits = max(t.digits, len(text))
			}
			list.AddTextVec2(place(image.Pt(view.Min.X+i, y)).Add(cell.Sub(ui.TextSize(text)).Div(2)), color, text)
		}
	}
}

var caretKeys = map[imgui.Key]image.Point{
	imgui.KeyLeftArrow: {X: -1}, imgui.KeyRightArrow: {X: 1}, imgui.KeyUpArrow: {Y: -1}, imgui.KeyDownArrow: {Y: 1},
	imgui.KeyPageUp: {Y: -rowsInView}, imgui.KeyPageDown: {Y: rowsInView},
}

// typeCells handles the keyboard for a cellText, as one of ImGui's own text boxes would.
func (p *Panel) typeCells(t *cellText) {
	context, io := imgui.CurrentContext(), imgui.CurrentIO()
	ime := context.PlatformImeData()
	ime.SetWantTextInput(true)
	context.SetPlatformImeData(ime)

	pressed := imgui.IsKeyPressedBool
	for key, way := range caretKeys {
		if pressed(key) {
			t.moveTo(t.caret.Add(way), io.KeyShift())
		}
	}
	command := io.KeyCtrl() && !io.KeyAlt() // AltGr is both, and types accented letters.
	switch last := t.tilemap.Size().Sub(image.Pt(1, 1)); {
	case command && pressed(imgui.KeyHome):
		t.moveTo(image.Point{}, io.KeyShift())
	case command && pressed(imgui.KeyEnd):
		t.moveTo(last, io.KeyShift())
	case pressed(imgui.KeyHome):
		t.moveTo(image.Pt(0, t.caret.Y), io.KeyShift())
	case pressed(imgui.KeyEnd):
		t.moveTo(image.Pt(last.X, t.caret.Y), io.KeyShift())
	case pressed(imgui.KeyEnter), pressed(imgui.KeyKeypadEnter):
		t.enter()
	case pressed(imgui.KeyBackspace):
		t.backspace()
	case pressed(imgui.KeyDelete):
		t.erase()
	case !command:
	case pressed(imgui.KeyA):
		t.selectAll()
	case pressed(imgui.KeyC):
		imgui.SetClipboardText(t.text(t.selection()))
	case pressed(imgui.KeyX):
		imgui.SetClipboardText(t.text(t.selection()))
		t.erase()
	case pressed(imgui.KeyV):
		t.paste(imgui.ClipboardText())
	case pressed(imgui.KeyY), pressed(imgui.KeyZ) && io.KeyShift():
		t.typing, t.err = nil, nil
		p.Editor.Redo()
	case pressed(imgui.KeyZ):
		t.typing, t.err = nil, nil
		p.Editor.Undo()
	}
	if queue := io.InputQueueCharacters(); queue.Size > 0 && !command {
		for _, character := range queue.Slice() {
			t.write(rune(character))
		}
	}
}
