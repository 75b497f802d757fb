package typespanel

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// The settings of a class. Each is named as files name it.
var (
	colorSetting = &field.Field{Name: "color", Label: "Color", Kind: field.ColorKind, Default: field.TextOf("#A0A0A4"), Help: "The color that this class's objects are marked with in the editor."}
	shapeSetting = &field.Field{
		Name: "shape", Label: "Shape", Kind: field.ChoiceKind, Options: types.Shapes, Default: field.TextOf(types.Shapes[0]),
		Help: "The shape of this class's objects, used when the class has no tile.",
	}
	tileSetting = &field.Field{
		Name: "tile", Label: "Tile", Kind: field.TileKind, Min: -1, Max: math.Inf(1), Default: field.NumberOf(-1),
		Help: "The tile that the class's objects show, or -1 for none.",
	}
	sizeSetting = &field.Field{
		Name: "size", Label: "Size", Kind: field.PairKind, Max: math.Inf(1), Step: .25, Zero: "auto", Default: field.VecOf(fixed.Vec{}),
		Help: "An object's width and height in the map's pixels. By default it is the size of one cell, or of its tile.",
	}
	mostSetting = &field.Field{
		Name: "most", Label: "Most per Level", Kind: field.IntKind, Max: math.Inf(1), Zero: "Any number", Default: field.NumberOf(0),
		Help: "How many objects of the class a level may have.",
	}
	prefabSetting = &field.Field{
		Name: "prefab", Label: "Prefab", Kind: field.FileKind, Extensions: []string{scene.PrefabExtension}, Default: field.TextOf(""),
		Help: "When play begins, each object of the class gets this prefab's components and children.",
	}
)

func (w *Window) drawClass(class *types.Class) {
	edit := w.Editor.Types
	row := func(spec *field.Field, value field.Value) {
		w.form.Row(spec, value, func(v field.Value) error { return edit.Configure(class.Name, spec.Name, v) })
	}
	tile := -1
	if m := edit.TileMap(); m != nil && class.Tile != nil {
		tile = mapobject.TileNumber(m.Entity(), *class.Tile)
	}
	if imgui.BeginTableV("settings", 2, imgui.TableFlagsSizingStretchSame, ui.V(0, 0), 0) {
		imgui.TableNextColumn()
		row(colorSetting, field.TextOf(class.Color.String()))
		row(shapeSetting, field.TextOf(cmp.Or(class.Shape, types.Shapes[0])))
		row(tileSetting, field.NumberOf(tile))
		imgui.TableNextColumn()
		row(sizeSetting, field.VecOf(class.Size))
		row(mostSetting, field.NumberOf(class.Most))
		row(prefabSetting, field.TextOf(w.Editor.Scene.Context().Relative(class.Prefab)))
		imgui.EndTable()
	}
	heading("Fields")
	columns := columnsFor(imgui.ContentRegionAvail().X)
	if len(class.Fields) > 0 {
		columns.drawTitles()
	}
	for i := range class.Fields {
		imgui.PushIDInt(int32(i))
		w.drawField(class, i, columns)
		imgui.PopID()
	}
	w.form.AddField(columns.name, func(added types.Field) error { return edit.SetField(class.Name, len(class.Fields), added) })
}

// columns holds the widths of the boxes in a field's row.
type columns struct{ name, kind, value, bound float32 }

func columnsFor(width float32) columns {
	width -= rowButtonsWidth() + 4*ui.Px(4)
	c := columns{name: float32(int(width * .23)), kind: float32(int(width * .24)), bound: float32(int(width * .1))}
	c.value = width - c.name - c.kind - 2*c.bound
	return c
}

func (c columns) drawTitles() {
	imgui.Dummy(ui.V(1, imgui.TextLineHeight()))
	at := ui.V(imgui.ItemRectMin().X+ui.Px(6), ui.ItemCenter().Y)
	for i, width := range []float32{c.name, c.kind, c.value, c.bound, c.bound} {
		ui.DrawLabel(ui.Regular, .93, at, width, ui.DimInk, []string{"Name", "Type", "Default", "Min", "Max"}[i])
		at.X += width + ui.Px(4)
	}
}

func (w *Window) drawField(class *types.Class, index int, c columns) {
	edit, f := w.Editor.Types, class.Fields[index]
	defaults := edit.Defaults(class)
	w.form.Name(fmt.Sprint("field ", index), f.Name, "Name", "If you rename it, every level is updated.", c.name, func(next string) error {
		return edit.RenameField(class.Name, f.Name, next)
	})
	left := imgui.ItemRectMax().X + ui.Px(4)
	imgui.SameLineV(0, ui.Px(4))
	w.form.Type(f, c.kind, func(next types.Field) error {
		next.Name = f.Name
		return edit.SetField(class.Name, index, next)
	})
	imgui.SameLineV(0, ui.Px(4))
	w.form.Default(defaults, index, c.value)
	imgui.SameLine()
	imgui.SetCursorScreenPos(ui.V(left+c.kind+c.value+2*ui.Px(4), imgui.CursorScreenPos().Y)) // Some controls are narrower than their column.
	if f.IsNumber() {
		w.drawBound(class, index, "min", &f, &f.Min, c.bound)
		imgui.SameLineV(0, ui.Px(4))
		w.drawBound(class, index, "max", &f, &f.Max, c.bound)
	} else {
		imgui.Dummy(ui.V(2*c.bound+ui.Px(4), 1))
	}
	moveUp := func() error {
		moved := *class
		moved.Fields = movedUp(class.Fields, index)
		return edit.Replace(class, &moved)
	}
	w.rowButtons("field", index, moveUp, func() error { return edit.RemoveField(class.Name, f.Name) })
	w.form.Errors()
	w.form.Inside(defaults, index)
}

// drawBound draws the box for one end of a field's range. bound points into f.
func (w *Window) drawBound(class *types.Class, index int, end string, f *types.Field, bound **float64, width float32) {
	text := ""
	if *bound != nil {
		text = strconv.FormatFloat(**bound, 'f', -1, 64)
	}
	w.form.Name(f.Name+" "+end, text, "any", "One end of the range of numbers that the field allows. Leave it empty for no limit.", width, func(typed string) (err error) {
		if *bound, err = types.ParseBound(typed); err != nil {
			return err
		}
		return w.Editor.Types.SetField(class.Name, index, *f)
	})
}
