package inspector

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/field"
)

// swatch is a button in a colour, which opens the popup "picker".
func (p *Panel) swatch(v field.Value, width float32) {
	color, _ := v.AsColor() // The value was encoded from a color.
	if ui.ColorButton("picker", color, ui.V(width, imgui.FrameHeight()), &p.picker.color) {
		p.edit = edit{}
	}
}

// pickColor draws a color picker that previews each color at once. The function whole builds the field's value from
// the color.
func (p *Panel) pickColor(s *boundField, whole func(field.Value) field.Value) {
	if color, changed := ui.ColorPicker(&p.picker.color); changed {
		p.Report(p.preview(s, whole(field.TextOf(color.String()))))
	}
}

func (p *Panel) color(s *boundField, width float32) {
	p.swatch(s.value, ui.IconButtonWidth())
	ui.Tooltip("Opens the color picker.", "")
	ui.Dropdown("picker", func() { p.pickColor(s, func(v field.Value) field.Value { return v }) })
	imgui.SameLineV(0, ui.Px(3))
	p.textBox(s, "value", s.value.Text, width-ui.IconButtonWidth()-ui.Px(3), field.TextOf)
}

func (p *Panel) colors(s *boundField, width float32) {
	dragType := fmt.Sprint("swatch ", imgui.IDStr("")) // Each list accepts only its own swatches.
	colors, side := s.value.Items, imgui.FrameHeight()
	across := max(int((width+ui.Px(3))/(side+ui.Px(3))), 1)
	without := func(i int) []field.Value { return slices.Delete(slices.Clone(colors), i, i+1) }
	imgui.BeginGroup()
	for i, color := range colors {
		imgui.PushIDInt(int32(i))
		ui.SameLineAfterFirst(i%across, ui.Px(3))
		p.swatch(color, side)
		ui.Tooltip(fmt.Sprintf("%d: %s\nClick to change or remove it, or drag it to another place.", i, color.Text), "")
		if ui.Drag(dragType, func() { p.swatch(color, side) }) {
			p.picker.swatch = i
		}
		if imgui.BeginDragDropTarget() {
			if from := p.picker.swatch; imgui.AcceptDragDropPayload(dragType).CData != nil && from < len(colors) {
				p.commit(s, field.ListOf(slices.Insert(without(from), i, colors[from])...))
			}
			imgui.EndDragDropTarget()
		}
		ui.Dropdown("picker", func() {
			p.pickColor(s, func(v field.Value) field.Value { return field.ListOf(slices.Insert(without(i), i, v)...) })
			if imgui.ButtonV("Remove", ui.PxV(232, 0)) {
				p.commit(s, field.ListOf(without(i)...))
				imgui.CloseCurrentPopup()
			}
		})
		imgui.PopID()
	}
	ui.SameLineAfterFirst(len(colors)%across, ui.Px(3))
	if imgui.ButtonV("##add", ui.V(side, side)) {
		p.commit(s, field.ListOf(append(slices.Clip(colors), field.TextOf(ui.DistinctColor(len(colors)).String()))...))
	}
	ui.PlusIcon.Draw(ui.ItemCenter(), ui.Px(14), ui.Ink)
	ui.Tooltip("Adds a color.", "")
	imgui.EndGroup()
}
