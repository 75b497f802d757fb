// Package form draws the labelled rows, notes and inputs that dialogs and side panels are made of.
package form

import (
	"fmt"
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
)

// Heading starts a part of a form.
func Heading(text string) {
	if imgui.CursorPosY() > ui.Px(4) {
		imgui.Dummy(ui.PxV(0, 4))
	}
	ui.Heading(ui.Shortened(text, imgui.ContentRegionAvail().X), 1)
}

// Note is small text that wraps.
func Note(text string) { ui.SmallWrapped(.93, ui.DimInk, text) }

// Label draws a row's label, and leaves the cursor where the row's input goes.
func Label(text string) {
	left := imgui.CursorPosX()
	imgui.AlignTextToFramePadding()
	ui.Text(ui.Shortened(text, ui.Px(92)))
	imgui.SameLine()
	imgui.SetCursorPosX(left + ui.Px(98))
}

// Button draws a button with a tooltip. The name must not hold a user's text.
func Button(name, help string) bool { return ui.Button(name, ui.V(0, 0), help) }

// Int is a box for a whole number, with buttons to step it.
func Int(name string, n *int, step int, width float32) bool {
	value := int32(*n)
	imgui.SetNextItemWidth(width)
	changed := imgui.InputIntV("##"+name, &value, int32(step), int32(8*step), imgui.InputTextFlagsAutoSelectAll)
	ui.Observe(name)
	*n = int(value)
	return changed
}

// TextBox is a line to type in, with a hint while it is empty.
func TextBox(name, hint string, text *string, width float32, flags imgui.InputTextFlags) bool {
	imgui.PushIDStr(name)
	defer imgui.PopID()
	imgui.SetNextItemWidth(width)
	defer ui.Observe(name)
	return ui.InputText("##text", hint, text, flags|imgui.InputTextFlagsAutoSelectAll)
}

// Chips draws a row of choices, and returns the index of the clicked choice, or -1. Helps holds their tooltips, and
// may be nil.
func Chips(names, helps []string, current int) int {
	chosen := -1
	for i, name := range names {
		ui.FlowAfterFirst(i, ui.ChipWidth(name))
		if ui.Chip(fmt.Sprint(i, name), name, i == current, "") {
			chosen = i
		}
		if helps != nil {
			ui.Tooltip(helps[i], "")
		}
	}
	return chosen
}

// Pair draws a row with two integer boxes, and reports whether either changed. Tests know the boxes as the name
// followed by "across" and "down".
func Pair(name, help string, pair *image.Point) bool {
	Label(name)
	width := (imgui.ContentRegionAvail().X - ui.Px(22)) / 2
	changed := Int(name+" across", &pair.X, 1, width)
	ui.Tooltip(help, "")
	imgui.SameLineV(0, ui.Px(22))
	ui.DrawText(imgui.CursorScreenPos().Add(ui.V(-ui.Px(15), imgui.FrameHeight()/2)), ui.DimInk, "×")
	changed = Int(name+" down", &pair.Y, 1, width) || changed
	ui.Tooltip(help, "")
	return changed
}

// Outcome shows what a dialog would do, or the error that prevents it. It always takes two lines, so that the dialog
// keeps its size.
func Outcome(text string, err error) {
	bottom := imgui.CursorPosY() + 2*imgui.TextLineHeightWithSpacing() - ui.Px(4)
	if err != nil {
		ui.Notice(ui.Danger, err.Error())
	} else {
		Note(text)
	}
	imgui.Dummy(ui.V(0, max(bottom-imgui.CursorPosY(), 0)))
}

// Slider draws a slider for an integer. The format must not hold a user's text.
func Slider(id string, value *int, least, most int, format string, width float32, flags imgui.SliderFlags) bool {
	number := int32(*value)
	imgui.SetNextItemWidth(width)
	imgui.PushStyleColorVec4(imgui.ColSliderGrab, ui.Selection.Vec())
	imgui.PushStyleColorVec4(imgui.ColSliderGrabActive, ui.Accent.Alpha(.6).Vec())
	defer imgui.PopStyleColorV(2)
	changed := imgui.SliderIntV("##"+id, &number, int32(least), int32(most), format, flags|imgui.SliderFlagsAlwaysClamp)
	*value = int(number)
	ui.Observe(id + " slider")
	return changed
}

// Check draws a row with a label and a check box.
func Check(name, help string, on *bool) {
	Label(name)
	imgui.PushIDStr(name)
	if ui.Checkbox(*on, false) {
		*on = !*on
	}
	imgui.PopID()
	ui.Observe(name)
	ui.Tooltip(help, "")
}
