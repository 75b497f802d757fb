package rules

import (
	"math"
	"reflect"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/game/rules"
	"tilewright/world/tile"
)

// liveCells is the number of cells in the largest map that is dressed again in every frame of a drag.
const liveCells = 1 << 20

// setting is one of the edited rule's fields.
type setting struct {
	*field.Field
	value field.Value
}

func (w *Window) settingOf(rule *rules.Rule, name string) setting {
	f := rules.RuleClass.Field(name)
	if w.pending.Has(name) {
		return setting{f, w.pending.Get(name)}
	}
	return setting{f, f.Get(reflect.ValueOf(rule), field.Context{})}
}

// row draws a setting's label, dimmed if the setting has its default value, and returns the width that is left.
func (s setting) row() float32 {
	left, ink := imgui.CursorPosX(), ui.Ink
	if s.value.Equal(s.Default) {
		ink = ui.DimInk
	}
	ui.RowText(ink, s.Label)
	ui.Tooltip(s.Help, "")
	imgui.SameLine()
	imgui.SetCursorPosX(left + ui.Px(88))
	return imgui.ContentRegionAvail().X
}

func (w *Window) settings(rule *rules.Rule) {
	imgui.Dummy(ui.PxV(0, 1))
	w.number(w.settingOf(rule, "Chance"), "%.3g%%", 1)
	for i, chip := range [...][2]string{{"FlipX", "Flip X"}, {"FlipY", "Flip Y"}, {"Rotate", "Rotate"}, {"BreakOnMatch", "Break"}} {
		ui.FlowAfterFirst(i, ui.ChipWidth(chip[1]))
		s := w.settingOf(rule, chip[0])
		if ui.Chip(s.Name, chip[1], s.value.Bool, s.Help) {
			w.set(s.Name, field.BoolOf(!s.value.Bool))
		}
	}
	w.outside(w.settingOf(rule, "Outside"), rule.Outside)
	if ui.Row("more", ui.Arrow(w.more), "Spacing, noise and offsets", false, 0) {
		w.more = !w.more
		w.opening = w.more
	}
	if !w.more {
		return
	}
	w.number(w.settingOf(rule, "Every"), "%.0f", 1)
	if every := w.settingOf(rule, "Every"); !every.value.Equal(every.Default) {
		w.number(w.settingOf(rule, "From"), "%.0f", 1)
		checker := w.settingOf(rule, "Checker")
		if i := ui.Combo(checker.Name, checker.Options, int(rule.Checker), checker.row()); i >= 0 {
			w.set(checker.Name, field.TextOf(checker.Options[i]))
		}
	}
	w.number(w.settingOf(rule, "Noise"), "%.3g", .1)
	if rule.Noise > 0 {
		w.number(w.settingOf(rule, "NoiseDetail"), "%.0f", 1)
		w.number(w.settingOf(rule, "NoiseSeed"), "%.0f", 1)
	}
	if slices.ContainsFunc(rule.Tiles, func(s tile.Stamp) bool { return len(s.Cells) > 1 }) {
		w.number(w.settingOf(rule, "Pivot"), "%.3g", .05)
	}
	w.number(w.settingOf(rule, "Offset"), "%.0f px", 1)
	w.number(w.settingOf(rule, "Scatter"), "%.0f px", 1)
	w.number(w.settingOf(rule, "Opacity"), "%.3g%%", 1)
	name := w.settingOf(rule, "Name")
	imgui.SetNextItemWidth(name.row())
	changed := ui.InputText("##Name", "", &name.value.Text, 0)
	w.applyLive(name.Name, changed, name.value)
	if w.opening {
		w.opening = false
		imgui.SetScrollHereYV(1)
	}
}

// number is a box to drag or type in for a setting, or two for a pair. A drag moves it in steps of a unit.
func (w *Window) number(s setting, format string, unit float64) {
	parts := []field.Value{s.value}
	if s.Kind == field.PairKind {
		parts = slices.Clone(s.value.Items)
	}
	width := (s.row() - ui.Px(4)*float32(len(parts)-1)) / float32(len(parts))
	imgui.PushIDStr(s.Name)
	defer imgui.PopID()
	for i := range parts {
		ui.SameLineAfterFirst(i, ui.Px(4))
		n, changed, id := float32(parts[i].Number), false, [...]string{"##x", "##y"}[i]
		imgui.SetNextItemWidth(width)
		if s.Max == 100 {
			changed = imgui.SliderFloatV(id, &n, 0, 100, format, imgui.SliderFlagsAlwaysClamp)
		} else {
			changed = imgui.DragFloatV(id, &n, float32(unit)/8, float32(s.Min), float32(s.Max), format, imgui.SliderFlagsAlwaysClamp)
		}
		if imgui.IsMouseDown(imgui.MouseButtonLeft) {
			n = float32(math.Round(float64(n)/unit) * unit)
		}
		parts[i] = field.NumberOf(math.Round(float64(n)*1000) / 1000)
		value := parts[0]
		if len(parts) > 1 {
			value = field.ListOf(slices.Clone(parts)...)
		}
		w.applyLive(s.Name, changed, value)
		ui.Tooltip(s.Help, "Ctrl+click to type")
	}
}

// applyLive applies the last item's changes as one undo step. On a large map, the change waits until the item is
// released.
func (w *Window) applyLive(name string, changed bool, value field.Value) {
	ui.Observe(name)
	w.gesture.Track(w.Editor.Scene, "Change Rule")
	size := w.shown.Layer().Size()
	switch {
	case changed && imgui.IsItemActive() && size.X*size.Y > liveCells:
		w.pending = field.Object().With(name, value)
	case changed:
		w.pending = field.Value{}
		w.drag(name, value)
	case imgui.IsItemDeactivated() && w.pending.Has(name):
		w.drag(name, w.pending.Get(name))
		w.pending = field.Value{}
	}
}

func (w *Window) outside(s setting, now rules.Outside) {
	options := []rules.Outside{{}, {Skip: true}}
	lines := []string{"Empty", "Skip the cell"}
	for _, term := range append(w.swatchTerms(), rules.Term{Tiles: tile.ListOf([]int{now.Cell.Tile()})}) {
		if len(term.Tiles) == 0 {
			continue
		}
		if option := (rules.Outside{Cell: tile.Of(term.Tiles[0].First, tile.AsDrawn)}); !slices.Contains(options, option) {
			options, lines = append(options, option), append(lines, "Tile "+option.Encode(field.Context{}).Describe())
		}
	}
	if i := ui.Combo(s.Name, lines, slices.Index(options, now), s.row()); i >= 0 {
		w.set(s.Name, options[i].Encode(field.Context{}))
	}
	ui.Tooltip(s.Help, "")
}
