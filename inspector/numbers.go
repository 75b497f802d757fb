package inspector

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/field"
)

// numberDrag is a press on a number.
type numberDrag struct {
	// at is where the pointer has taken the number, before rounding.
	at       float64
	underWay bool
}

// number draws a box that changes a number by dragging or, after a click, by typing. ImGui's own would round to 32
// bits and would wait for Enter. The function whole builds the field's value from the number.
func (p *Panel) number(s *boundField, box string, now float64, width float32, whole func(field.Value) field.Value) {
	if corner := imgui.CursorScreenPos(); !isTyping(box) {
		// The first item at a place takes the pointer, so the text box gets only the keyboard.
		released := imgui.InvisibleButton("drag "+box, ui.V(width, imgui.FrameHeight()))
		if imgui.IsItemActivated() {
			p.edit, p.drag = edit{}, numberDrag{at: now}
		}
		if imgui.IsItemHovered() || imgui.IsItemActive() {
			imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
		}
		if imgui.IsItemActive() {
			if next, moved := p.drag.follow(s.Field); moved {
				now = next
				delete(p.drafts, s.key+"/"+box)
				if err := p.preview(s, whole(field.NumberOf(next))); err != nil {
					p.drafts[s.key+"/"] = &draft{err: err, fieldValue: s.value}
				}
			}
		}
		imgui.SameLine()
		imgui.SetCursorScreenPos(corner)
		if released && !p.drag.underWay {
			imgui.SetKeyboardFocusHere()
			p.Wake()
		}
	}
	text := strconv.FormatFloat(now, 'f', -1, 64)
	if now == 0 && s.Zero != "" {
		text = "" // The box's hint shows instead.
	}
	p.textBox(s, box, text, width, func(text string) field.Value {
		if s.Zero != "" && strings.TrimSpace(text) == "" {
			text = "0"
		}
		return whole(field.TextOf(text))
	})
	if text == "" {
		ui.Observe(s.Label + " is " + s.Zero)
	}
}

// follow returns the number that the pointer has dragged to. Shift makes it ten times as fast, and Alt ten times as
// slow.
func (d *numberDrag) follow(f *field.Field) (next float64, moved bool) {
	io := imgui.CurrentIO()
	pixels := io.MouseDelta().X
	if !d.underWay {
		pixels = imgui.MouseDragDeltaV(imgui.MouseButtonLeft, ui.Px(3)).X
	}
	if pixels == 0 {
		return 0, false
	}
	step, precision := cmp.Or(f.Step, .02), 100.0
	if f.Kind == field.IntKind || f.Kind == field.TileKind || f == sizeField {
		step, precision = cmp.Or(f.Step, .2), 1
	}
	if io.KeyShift() {
		step *= 10
	}
	if io.KeyAlt() {
		step /= 10
	}
	d.underWay, d.at = true, min(max(d.at+float64(pixels/ui.Px(100)*100)*step, f.Min), f.Max)
	return min(max(math.Round(d.at*precision)/precision, f.Min), f.Max) + 0, true // Adding 0 turns -0 into 0.
}

func (p *Panel) pair(s *boundField, width float32) {
	half := float32(int((width - ui.Px(4)) / 2))
	imgui.PushStyleVarX(imgui.StyleVarFramePadding, ui.Px(17))
	defer imgui.PopStyleVar()
	for i, axis := range []struct {
		name  string
		color ui.Color
	}{{"x", ui.Danger}, {"y", ui.Success}} {
		ui.SameLineAfterFirst(i, width-2*half)
		p.number(s, axis.name, s.value.Items[i].Number, half, func(part field.Value) field.Value {
			both := slices.Clone(s.value.Items)
			both[i] = part
			if s.multiple {
				both[1-i] = field.Value{} // Each entity keeps its own value on the other axis.
			}
			return field.ListOf(both...)
		})
		ui.DrawText(ui.V(imgui.ItemRectMin().X+ui.Px(5), ui.ItemCenter().Y-ui.Px(1)), axis.color.Alpha(.85), axis.name)
	}
}

func sizeText(size image.Point) string { return fmt.Sprintf("%d×%d", size.X, size.Y) }
