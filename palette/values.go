package palette

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/editor/paint"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

const valuesIcon ui.Icon = "f 2 3 5 3 5 6 2 6;l 7.5 4.5 14 4.5;f 2 10 5 10 5 13 2 13;l 7.5 11.5 14 11.5"

// valueList is the drop-down that names and colors a map's plain values.
type valueList struct {
	// change makes a run of typing, or a drag in the color picker, one undo step.
	change ui.Gesture
	color  [4]float32
	// refused is a name that could not be given. It stays in its box, with the reason under it.
	refused struct {
		tile int
		name string
		err  error
	}
	// added is true until the row of a new value has taken the keyboard.
	added bool
}

// button draws the button that opens the list.
func (l *valueList) button(c *ui.Context, m *tilemap.Tilemap) {
	ui.DropdownButton("edit values", valuesIcon, "Names these values, changes their colors, or adds one.", func() {
		if imgui.IsWindowAppearing() {
			l.refused.err = nil
		}
		count := m.Appearance().Tilesets[0].Count
		rows := float32(count)
		if l.refused.err != nil {
			rows++
		}
		imgui.PushStyleColorVec4(imgui.ColChildBg, imgui.Vec4{})
		ui.Child("values", ui.V(ui.Px(240), min(rows, 10.5)*imgui.FrameHeightWithSpacing()), func() {
			for number := range count {
				l.row(c, m, number, l.added && number == count-1)
			}
		})
		imgui.PopStyleColor()
		l.added = ui.Button("Add Value", ui.PxV(240, 0), "Adds a value after the last.")
		if l.added {
			_, err := m.AddValue("", ui.DistinctColor(count))
			c.Report(err)
		}
	})
}

func (l *valueList) row(c *ui.Context, m *tilemap.Tilemap, number int, focus bool) {
	imgui.PushIDInt(int32(number))
	defer imgui.PopID()
	ui.RowText(ui.DimInk, fmt.Sprint(number))
	imgui.SameLineV(ui.Px(26), 0)
	ui.ColorButton("color", m.PlaceholderColorOf(number), ui.V(ui.IconButtonWidth(), imgui.FrameHeight()), &l.color)
	l.change.Track(m.Scene(), "Set Value Color")
	ui.Observe(fmt.Sprint("color of value ", number))
	ui.Tooltip("Changes this value's color.", "")
	ui.Dropdown("color", func() {
		if color, changed := ui.ColorPicker(&l.color); changed {
			c.Report(l.change.Replace(func() error { return m.SetPlaceholderColor(number, color) }))
		}
	})

	imgui.SameLineV(0, ui.Px(4))
	name, refused := m.TileName(number), l.refused.err != nil && l.refused.tile == number
	if refused {
		name = l.refused.name
	}
	if focus {
		imgui.SetKeyboardFocusHere()
	}
	typed := form.TextBox(fmt.Sprint("name of value ", number), "Name", &name, imgui.ContentRegionAvail().X, 0)
	l.change.Track(m.Scene(), "Name Tile")
	ui.Tooltip("What the palette, the status bar, rules and scripts call this value.", "")
	if typed {
		l.refused.tile, l.refused.name = number, name
		l.refused.err = l.change.Replace(func() error { return m.SetTileName(number, name) })
		if l.refused.err != nil {
			l.change.Cancel() // Or the value would keep as much of the name as was typed before.
		}
	}
	if refused && l.refused.err != nil {
		ui.OutlineItem(ui.Danger)
		ui.Notice(ui.Danger, l.refused.err.Error())
	}
}

// namedTiles draws a swatch and a chip for each tile of the tileset shown that has a name.
func (p *Palette) namedTiles(c *ui.Context, m *tilemap.Tilemap) {
	const most = 64
	v, appearance, drawn := c.Editor.SceneView, m.Appearance(), 0
	for _, name := range m.Map().TileNames {
		if !appearance.Tilesets[p.tab].Has(name.Tile) || drawn == most {
			continue
		}
		picked := v.Tile() == name.Tile && v.Terrain() == "" && !v.Painter.Erasing()
		if tileChip(c, m, drawn, fmt.Sprint("named", name.Tile), name.Tile, name.Text, picked) {
			c.Report(v.SetTile(name.Tile))
			if v.Painter.Tool().SelectsCells() {
				v.Painter.SetTool(paint.Brush)
			}
		}
		ui.Tooltip(fmt.Sprintf("Paint %s (%d).", name.Text, name.Tile), "")
		drawn++
	}
}

// tileChip draws a tile's picture beside a name, as one button in a flowing series, and reports whether it was clicked.
func tileChip(c *ui.Context, m *tilemap.Tilemap, index int, id string, number int, name string, on bool) bool {
	side := imgui.FrameHeight()
	ui.FlowAfterFirst(index, side+ui.ChipWidth(name))
	imgui.BeginGroup()
	defer imgui.EndGroup()
	clicked := imgui.InvisibleButton("swatch"+id, ui.V(side, side))
	imgui.WindowDrawList().AddRectFilled(imgui.ItemRectMin(), imgui.ItemRectMax(), ui.DimInk.Alpha(.4).U32())
	c.Pictures.Tile(m.Appearance(), tile.Plain(number), imgui.ItemRectMin(), imgui.ItemRectMax(), ui.White)
	imgui.SameLineV(0, 0)
	return ui.Chip(id, name, on, "") || clicked
}
