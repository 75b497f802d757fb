package griff

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/editor/griff"
	"tilewright/world/field"
)

// colorPicker holds the color as floats while it is being mixed, because rounding to bytes would make the hue jump.
// typed is the text in the color code box.
type colorPicker struct {
	mixed [4]float32
	typed string
}

const usedColorsPerRow = 20

func swatchHeight() float32 { return ui.Px(18) }

func usedColorRows(count int) int { return max((count+usedColorsPerRow-1)/usedColorsPerRow, 1) }

func colorsHeight(own int) float32 {
	return float32(2+usedColorRows(own))*swatchHeight() + imgui.CurrentStyle().ItemSpacing().Y
}

func (w *Window) drawColors(own []field.Color) {
	width, side, top := imgui.ContentRegionAvail().X, 2*swatchHeight()-ui.Px(1), imgui.CursorPosY()
	ui.ColorButton("chooser", w.image.Color, ui.V(side, side), &w.mixed)
	ui.OutlineItem(ui.DimInk)
	ui.Tooltip("The color that you draw with. Click to choose another.", "")
	ui.Dropdown("chooser", func() {
		if color, changed := ui.ColorPicker(&w.mixed); changed {
			w.image.Color = color
		}
	})
	imgui.SameLineV(0, ui.Px(6))
	imgui.SetCursorPosY(top + (side-imgui.FrameHeight())/2)
	if form.TextBox("color code", "#RRGGBB", &w.typed, ui.Px(86), 0) {
		if color, err := field.ParseColor(w.typed); err == nil {
			w.image.Color = color
		}
	} else if !imgui.IsItemActive() {
		w.typed = w.image.Color.String()
	}
	ui.Tooltip("The color's hex code. Add two more digits to set its opacity.", "")
	imgui.SameLineV(0, ui.Px(6))
	imgui.SetCursorPosY(top)
	w.swatches("starter colors", "Starter color ", griff.DefaultColors, len(griff.DefaultColors)/2, 2, imgui.ContentRegionAvail().X)
	imgui.SetCursorPosY(top + 2*swatchHeight() + imgui.CurrentStyle().ItemSpacing().Y)
	w.swatches("sheet colors", "In this image: ", own, usedColorsPerRow, usedColorRows(len(own)), width)
	if len(own) == 0 {
		ui.DrawLabel(ui.Regular, .87, ui.V(imgui.ItemRectMin().X+ui.Px(6), ui.ItemCenter().Y), width, ui.DimInk, "The colors that you use gather here.")
	}
}

// swatches is rows of colours to click, as one item.
func (w *Window) swatches(id, tip string, colors []field.Color, across, down int, width float32) {
	corner, cell, list := imgui.CursorScreenPos(), ui.V(width/float32(across), swatchHeight()), imgui.WindowDrawList()
	imgui.InvisibleButton(id, ui.V(width, cell.Y*float32(down)))
	ui.Observe(id)
	list.AddRectFilledV(corner, imgui.ItemRectMax(), ui.Sunken.U32(), ui.Px(2), 0)
	for i, color := range colors {
		at := corner.Add(ui.V(cell.X*float32(i%across), cell.Y*float32(i/across)))
		low, high := ui.Floor(at), ui.Floor(at.Add(cell))
		if color.A < 255 {
			w.drawCheckerboard(low, high.Sub(ui.PxV(1, 1)), ui.Px(4), ui.White)
		}
		list.AddRectFilledV(low, high.Sub(ui.PxV(1, 1)), ui.ColorOf(color).U32(), ui.Px(2), 0)
		if color == w.image.Color {
			ui.Highlight(low, high.Sub(ui.PxV(1, 1)), ui.White)
		}
		if !imgui.IsItemHovered() || !imgui.IsMouseHoveringRect(low, high) {
			continue
		}
		ui.Tooltip(tip+color.String(), "")
		if imgui.IsItemClicked() {
			w.image.Color = color
			if w.image.Tool == griff.Eraser || w.image.Tool == griff.Picker {
				w.image.Tool = griff.Pencil
			}
		}
	}
}
