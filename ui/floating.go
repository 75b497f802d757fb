package ui

import "github.com/AllenDang/cimgui-go/imgui"

// BeginFloating is imgui.Begin for a window that floats over the panels, with a button that closes it.
func BeginFloating(title string, open *bool, flags imgui.WindowFlags) bool {
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, Px(1))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, PxV(12, 12))
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, PxV(12, 8))
	defer imgui.PopStyleVarV(3)
	defer Observe("title bar")
	return imgui.BeginV(title, open, imgui.WindowFlagsNoCollapse|flags)
}

// Combo is a list that drops down from its current line. It gives the index that was chosen, or -1.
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
			imgui.PushIDInt(int32(i))
			if Row("line", "", line, i == current, 0) {
				chosen = i
			}
			imgui.PopID()
		}
		if imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) {
			imgui.CloseCurrentPopup()
		}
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
