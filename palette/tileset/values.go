package tileset

import (
	"bytes"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/tilevalue"
)

// valueForm lists named values, over a line for a new one.
type valueForm struct {
	name, value string
	gesture     ui.Gesture
}

// draw draws a row for each name, and a row for adding a value. read returns a value's text and the hint to show if
// the text is empty. The results say whether an edit was made, and its error.
func (f *valueForm) draw(s *scene.Scene, names []string, read func(name string) (text, hint string), set func(string, field.Value) error) (edited bool, err error) {
	for _, name := range names {
		imgui.PushIDStr(name)
		text, hint := read(name)
		form.Label(name)
		changed := form.TextBox("value of "+name, hint, &text, besideButton(), 0)
		f.gesture.Track(s, "Set Value")
		if changed && imgui.IsItemActive() {
			edited, err = true, f.gesture.Replace(func() error { return set(name, tilevalue.Parse(text)) })
		}
		ui.Tooltip("A number, true, false or any text.", "")
		imgui.SameLine()
		if removeButton("remove value", "Takes this value away.") {
			edited, err = true, set(name, field.Value{})
		}
		imgui.PopID()
	}
	entered := form.TextBox("new name", "Name", &f.name, ui.Px(92), imgui.InputTextFlagsEnterReturnsTrue)
	imgui.SameLine()
	entered = form.TextBox("new value", "Value", &f.value, besideButton(), imgui.InputTextFlagsEnterReturnsTrue) || entered
	imgui.SameLine()
	entered = ui.IconButton("add value", ui.PlusIcon, false, "") || entered
	ui.Tooltip("Adds the value. If you leave the value empty, it is set to true.", "Enter")
	if entered {
		value := tilevalue.Parse(f.value)
		if value.Shape == field.NullShape {
			value = field.BoolOf(true)
		}
		edited, err = true, set(strings.TrimSpace(f.name), value)
		if err == nil {
			f.name, f.value = "", ""
		}
	}
	return edited, err
}

func (w *Window) valueSheet() {
	all := w.set.Sheet.Tileset.Tiles
	p := w.pickTiles(func(number int, low, high imgui.Vec2) {
		if values := all[number].Values; len(values) > 0 {
			text := tilevalue.Format(values[slices.Min(slices.Collect(maps.Keys(values)))])
			if len(values) > 1 {
				text += "…"
			}
			badge(low, high, ui.Caution, text)
		}
	})
	var lines []string
	for name, value := range all[p.tile].Values {
		lines = append(lines, name+": "+tilevalue.Format(value))
	}
	slices.Sort(lines)
	ui.Tooltip(strings.Join(lines, "\n"), "")
}

func (w *Window) valueSide() {
	if !w.pickedHeading(ui.ScriptIcon, "No tile is picked", "Pick tiles to give them values,", "such as damage or cost.") {
		return
	}
	all := w.set.Sheet.Tileset.Tiles
	imgui.PushIDStr(w.picked.String())
	defer imgui.PopID()
	// A name stays while its only value is being typed over.
	if names := w.commands.ValueNames(); !imgui.IsAnyItemActive() || w.valueNames == nil {
		w.valueNames = names
	}
	edited, err := w.values.draw(w.Editor.Scene, w.valueNames, func(name string) (text, hint string) {
		shared := all[w.firstPicked()].Values[name]
		for number := range w.picked.All() {
			if !bytes.Equal(all[number].Values[name], shared) {
				return "", "Mixed"
			}
		}
		return tilevalue.Format(shared), "None"
	}, func(name string, v field.Value) error { return w.commands.SetValue(w.picked, name, v) })
	if edited {
		w.showResult(err)
	}
	imgui.Dummy(ui.PxV(0, 4))
	form.Note("A script reads one with:\n" + `map.ValueAt(x, y, "damage", 0)`)
	form.Note("To give one cell its own, point at it in the Scene view and press " + w.Actions.Named(CellAction).Shortcut() + ".")
}

// CellAction names the action that opens a CellForm.
const CellAction = "Cell Values"

// CellForm is a popup with one cell's values.
type CellForm struct {
	layer   *tilemap.Tilemap
	cell    image.Point
	opening bool
	names   []string
	form    valueForm
	err     error
}

// Open shows the popup at the pointer.
func (f *CellForm) Open(layer *tilemap.Tilemap, cell image.Point) {
	*f = CellForm{layer: layer, cell: cell, opening: true}
}

// Draw draws the popup while it is open.
func (f *CellForm) Draw(c *ui.Context) {
	if f.opening {
		f.opening = false
		imgui.OpenPopupStr(CellAction)
	}
	if !imgui.IsPopupOpenStr(CellAction) {
		return
	}
	imgui.SetNextWindowSize(ui.PxV(290, 0))
	ui.Popup(CellAction, func() {
		if c.Editor.Tilemap() != f.layer {
			imgui.CloseCurrentPopup()
			return
		}
		own, fromTile := f.layer.OwnValues(f.cell), f.layer.Appearance().Info(f.layer.GetTile(f.cell)).Values
		f.names = slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.AppendSeq(f.names, maps.Keys(own)), maps.Keys(fromTile)))))
		ui.Heading(ui.Shortened(fmt.Sprintf("Cell %d, %d of %s", f.cell.X, f.cell.Y, f.layer.Entity().Name()), ui.Px(270)), 1)
		edited, err := f.form.draw(c.Editor.Scene, f.names, func(name string) (text, hint string) {
			return tilevalue.Format(own[name]), tilevalue.Format(fromTile[name])
		}, func(name string, v field.Value) error { return f.layer.SetValueAt(f.cell, name, v) })
		if edited {
			f.err = err
		}
		form.Note("Dimmed values come from the tile. Type over one to change it for this cell only.")
		if f.err != nil {
			ui.Notice(ui.Danger, f.err.Error())
		}
	})
}
