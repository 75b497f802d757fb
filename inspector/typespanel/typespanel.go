// Package typespanel is the Types panel, where a project's enums and classes are defined. It draws with the
// Inspector's controls, and edits through editor.Types.
package typespanel

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/inspector"
	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/project/types"
)

// Window floats over the editor while it is open.
type Window struct {
	ui.Floating
	*ui.Context
	// selected is the name of the type that is shown.
	selected   string
	list, form inspector.Form
}

// classIcon is a dot, and enumIcon a short list.
const classIcon, enumIcon ui.Icon = "d 8 8 5", "d 3.5 4.5 1.2;d 3.5 8 1.2;d 3.5 11.5 1.2;l 6.5 4.5 13.5 4.5;l 6.5 8 13.5 8;l 6.5 11.5 13.5 11.5"

// Draw draws the whole window, if it is open.
func (w *Window) Draw(c *ui.Context) {
	if !w.Visible {
		return
	}
	w.Context = c
	screen := imgui.MainViewport()
	imgui.SetNextWindowPosV(screen.Center(), imgui.CondFirstUseEver, ui.V(.5, .5))
	imgui.SetNextWindowSizeV(ui.V(min(ui.Px(720), screen.Size().X*.9), min(ui.Px(480), screen.Size().Y*.9)), imgui.CondFirstUseEver)
	imgui.SetNextWindowSizeConstraints(ui.PxV(640, 260), screen.Size())
	w.DrawWindow("Types", 0, func() {
		set := c.Editor.Scene.Types()
		if !set.Has(w.selected) {
			w.selected = cmp.Or(slices.Concat(set.ClassNames(), set.EnumNames())...)
		}
		imgui.BeginDisabledV(c.Editor.Playing())
		ui.SunkenBox("types", ui.V(ui.Px(150), 0), 0, 0, func() { w.list.Draw(c, "", func() { w.drawList(set) }) })
		imgui.SameLine()
		ui.Child("type", ui.V(0, 0), func() { w.form.Draw(c, w.selected, w.drawSelected) })
		imgui.EndDisabled()
	})
}

func (w *Window) drawList(set *types.Set) {
	ui.Dim("Classes")
	for _, name := range set.ClassNames() {
		w.listRow(name, classIcon)
		color := cmp.Or(set.Class(name).Color, ui.DimInk.Field())
		classIcon.Draw(ui.V(imgui.ItemRectMin().X+ui.Px(12), ui.ItemCenter().Y), ui.Px(15), ui.ColorOf(color))
	}
	w.newType("New class", func(name string) error { return w.Editor.Types.DefineClass(name, nil) })
	imgui.Dummy(ui.PxV(0, 6))
	ui.Dim("Enums")
	for _, name := range set.EnumNames() {
		w.listRow(name, enumIcon)
	}
	w.newType("New enum", func(name string) error { return w.Editor.Types.DefineEnum(name, nil, false) })
}

func (w *Window) listRow(name string, icon ui.Icon) {
	if ui.Row("type "+name, icon, name, name == w.selected, 0) {
		w.selected = name
	}
}

// newType draws a box in which a name makes a type.
func (w *Window) newType(label string, define func(name string) error) {
	w.list.Name(label, "", label+"…", "Type a name, and press Enter.", imgui.ContentRegionAvail().X, func(name string) error {
		if w.Editor.Scene.Types().Has(name) {
			return fmt.Errorf("there is already a type named %s", name)
		}
		err := define(name)
		if err == nil {
			w.selected = name
		}
		return err
	})
	if !imgui.IsItemActive() {
		ui.OutlineItem(ui.Outline) // The box is as dark as the list.
	}
	w.list.Errors()
}

func (w *Window) drawSelected() {
	set, name := w.Editor.Scene.Types(), w.selected
	if !set.Has(name) {
		ui.EmptyState(ui.PrefabIcon, "The project has no types yet", "A class is a kind of object, such as Door.", "An enum is a list of names to choose from.", "Type a name on the left, and press Enter.")
		return
	}
	ui.PushFont(ui.Strong, 1)
	w.form.Name("type name", name, "Name", "The type's name. If you rename it, every level is updated.", imgui.ContentRegionAvail().X-ui.IconButtonWidth()-ui.Px(4), func(next string) error {
		err := w.Editor.Types.Rename(name, next)
		if err == nil {
			w.selected = next
		}
		return err
	})
	imgui.PopFont()
	imgui.SameLineV(0, ui.Px(4))
	if ui.IconButton("remove", ui.CloseIcon, false, "Removes this type. Objects keep the values that they were given.") {
		w.Report(w.Editor.Types.Remove(name))
	}
	w.form.Errors()
	if enum := set.Enum(name); enum != nil {
		w.drawEnum(enum)
	} else {
		w.drawClass(set.Class(name))
	}
}

var flagsSetting = &field.Field{
	Name: "Flags", Label: "Several at once", Kind: field.BoolKind, Default: field.BoolOf(false),
	Help: "Lets a property hold several of these values at once.",
}

func (w *Window) drawEnum(enum *types.Enum) {
	edit := w.Editor.Types
	define := func(values []string) error { return edit.DefineEnum(enum.Name, values, enum.Flags) }
	w.form.Row(flagsSetting, field.BoolOf(enum.Flags), func(v field.Value) error { return edit.DefineEnum(enum.Name, enum.Values, v.Bool) })
	heading("Values")
	width := imgui.ContentRegionAvail().X - rowButtonsWidth()
	for i, value := range enum.Values {
		imgui.PushIDInt(int32(i))
		w.form.Name(fmt.Sprint("value ", i), value, "Name", "If you rename it, every level is updated.", width, func(next string) error {
			return edit.RenameValue(enum.Name, value, next)
		})
		w.rowButtons("value", i, func() error { return define(movedUp(enum.Values, i)) }, func() error { return edit.RemoveValue(enum.Name, value) })
		w.form.Errors()
		imgui.PopID()
	}
	w.form.Name("New value", "", "New value…", "Type a value, and press Enter.", width, func(value string) error { return define(append(slices.Clip(enum.Values), value)) })
	w.form.Errors()
}

func heading(text string) {
	imgui.Dummy(ui.PxV(0, 2))
	ui.Heading(text, 1)
}

func rowButtonsWidth() float32 { return 2*ui.IconButtonWidth() + ui.Px(4) }

// rowButtons draws the buttons that end the row of a value or a field.
func (w *Window) rowButtons(what string, index int, moveUp, remove func() error) {
	imgui.SameLineV(0, ui.Px(4))
	imgui.BeginDisabledV(index == 0)
	if ui.IconButton("up", ui.UpIcon, false, "Moves this "+what+" up.") {
		w.Report(moveUp())
	}
	imgui.EndDisabled()
	imgui.SameLineV(0, 0)
	if ui.IconButton("remove", ui.CloseIcon, false, "Removes this "+what+".") {
		w.Report(remove())
	}
}

func movedUp[T any](list []T, index int) []T {
	list = slices.Clone(list)
	list[index-1], list[index] = list[index], list[index-1]
	return list
}
