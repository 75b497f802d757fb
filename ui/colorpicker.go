package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/world/field"
)

// ColorPicker draws a color picker, and returns the color and whether it changed. The caller keeps the color as floats
// between frames, because rounding to bytes would make the hue jump.
func ColorPicker(mixed *[4]float32) (_ field.Color, changed bool) {
	const flags = imgui.ColorEditFlagsAlphaBar | imgui.ColorEditFlagsNoSidePreview | imgui.ColorEditFlagsNoSmallPreview |
		imgui.ColorEditFlagsDisplayRGB | imgui.ColorEditFlagsDisplayHex | imgui.ColorEditFlagsNoOptions
	imgui.SetNextItemWidth(Px(232))
	changed = imgui.ColorPicker4V("##picker", mixed, flags, nil)
	Observe("color picker")
	part := func(i int) uint8 { return uint8(min(max(mixed[i], 0), 1)*255 + .5) }
	return field.Color{R: part(0), G: part(1), B: part(2), A: part(3)}, changed
}

// ColorButton is a button filled with a color. A click loads the color into mixed, and opens the popup with the same id.
func ColorButton(id string, color field.Color, size imgui.Vec2, mixed *[4]float32) (clicked bool) {
	rgba := ColorOf(color).Vec()
	clicked = imgui.ColorButtonV(id, rgba, imgui.ColorEditFlagsNoTooltip|imgui.ColorEditFlagsNoDragDrop|imgui.ColorEditFlagsAlphaPreviewHalf, size)
	if clicked {
		*mixed = [4]float32{rgba.X, rgba.Y, rgba.Z, rgba.W}
		imgui.OpenPopupStr(id)
	}
	return clicked
}

// DistinctColor returns the color for a new entry in a list. It steps round the hues by the golden angle, so that
// neighbors do not look alike.
func DistinctColor(index int) field.Color {
	var r, g, b float32
	imgui.ColorConvertHSVtoRGB(float32(index*382%1000)/1000, .5, .75, &r, &g, &b)
	return field.Color{R: uint8(r * 255), G: uint8(g * 255), B: uint8(b * 255), A: 255}
}
