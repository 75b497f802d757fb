package inspector

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
)

// appearance returns the appearance of the map whose tiles the field refers to, or nil.
func (s *boundField) appearance() *display.Appearance {
	if s.tiles != nil {
		return s.tiles.Appearance()
	}
	if s.component == nil {
		return nil
	}
	if m := tilemap.MapOf(s.component); m != nil {
		return m.Appearance()
	}
	return nil
}

// tileButton opens the popup "tiles". It shows a tile if it is given one.
func (p *Panel) tileButton(appearance *display.Appearance, number int, help string) {
	imgui.SameLineV(0, ui.Px(3))
	imgui.BeginDisabledV(appearance == nil)
	if imgui.ButtonV("##pick", ui.V(ui.IconButtonWidth(), 0)) {
		imgui.OpenPopupStr("tiles")
	}
	if appearance == nil || number == tile.None {
		ui.MapIcon.Draw(ui.ItemCenter(), ui.Px(14), ui.DimInk)
	} else {
		p.Pictures.Tile(appearance, tile.Of(number, tile.AsDrawn), imgui.ItemRectMin().Add(ui.PxV(2, 2)), imgui.ItemRectMax().Sub(ui.PxV(2, 2)), ui.White)
	}
	imgui.EndDisabled()
	if appearance == nil {
		help = "There is no tilemap to pick tiles from."
	}
	ui.Tooltip(help, "")
}

func (p *Panel) tile(s *boundField, width float32) {
	appearance, number := s.appearance(), int(s.value.Number)
	p.number(s, "value", s.value.Number, width-ui.IconButtonWidth()-ui.Px(3), func(v field.Value) field.Value { return v })
	p.tileButton(appearance, number, "Shows the tileset, so that you can click the tile you want.")
	ui.Dropdown("tiles", func() {
		picked, ok := p.pickTile(appearance, func(n int) bool { return n == number })
		if imgui.Button("None") {
			picked, ok = tile.None, true
		}
		if ok {
			p.commit(s, field.NumberOf(picked))
			imgui.CloseCurrentPopup()
		}
	})
}

func (p *Panel) tileList(s *boundField, width float32) {
	appearance := s.appearance()
	list, _ := tile.ParseList(s.value.Text) // The text was encoded from a list.
	imgui.BeginGroup()
	p.textBox(s, "value", s.value.Text, width-ui.IconButtonWidth()-ui.Px(3), field.TextOf)
	p.tileButton(appearance, tile.None, "Shows the tileset, so that you can click tiles to add them to the list.")
	ui.Dropdown("tiles", func() {
		if picked, ok := p.pickTile(appearance, list.Has); ok {
			p.commit(s, field.TextOf(list.Toggled(picked).String()))
		}
		ui.Dim("Click a tile to add it or take it out.")
	})
	if appearance != nil && len(list) > 0 {
		p.tileStrip(appearance, list, width)
	}
	imgui.EndGroup()
}

// runs draws a text box for animation frames, above pictures of the frames.
func (p *Panel) runs(s *boundField, width float32) {
	runs, _ := tile.ParseRuns(s.value.Text) // The text was encoded from runs.
	frames := ui.Map(runs, func(run tile.Run) tile.Range { return run.Range })
	imgui.BeginGroup()
	p.textBox(s, "value", s.value.Text, width, field.TextOf)
	if appearance := s.appearance(); appearance != nil && len(frames) > 0 {
		p.tileStrip(appearance, frames, width)
	}
	imgui.EndGroup()
}

// tileStrip shows as many of a list's tiles as fit on two lines, and counts the rest.
func (p *Panel) tileStrip(appearance *display.Appearance, list tile.List, width float32) {
	side, pitch, count := ui.Px(20), ui.Px(22), 0
	for _, r := range list {
		count += r.Last - r.First + 1
	}
	across := max(int(width/pitch), 2)
	shown := count
	if count > 2*across {
		shown = 2*across - 2
	}
	corner := imgui.CursorScreenPos()
	if imgui.InvisibleButton("strip", ui.V(width, pitch*float32((min(count, 2*across)+across-1)/across))) {
		imgui.OpenPopupStr("tiles")
	}
	i := 0
	for number := range list.All() {
		low := corner.Add(ui.V(float32(i%across), float32(i/across)).Mul(pitch))
		i++
		if i > shown {
			ui.DrawText(low.Add(ui.V(0, side/2)), ui.DimInk, fmt.Sprint("+", count-shown))
			break
		}
		high := low.Add(ui.V(side, side))
		imgui.WindowDrawList().AddRectFilled(low, high, ui.Raised.U32())
		p.Pictures.Tile(appearance, tile.Of(number, tile.AsDrawn), low, high, ui.White)
		if imgui.IsMouseHoveringRect(low, high) {
			ui.Tooltip(fmt.Sprint("Tile ", number), "")
		}
	}
}

// pickTile draws a map's tilesets with some tiles highlighted, and returns the tile that was clicked.
func (p *Panel) pickTile(appearance *display.Appearance, highlighted func(int) bool) (number int, clicked bool) {
	if appearance == nil {
		imgui.CloseCurrentPopup()
		return 0, false
	}
	const chipsAcross = 4
	for i := 0; i < len(appearance.Tilesets) && len(appearance.Tilesets) > 1; i++ {
		ui.SameLineAfterFirst(i%chipsAcross, ui.DefaultGap)
		if ui.Chip(fmt.Sprint(i), appearance.Tilesets[i].Title(), i == p.picker.tileset, "") {
			p.picker.tileset = i
		}
	}
	set := appearance.Tilesets[min(p.picker.tileset, len(appearance.Tilesets)-1)]
	if set.Count == 0 {
		ui.Dim("This tileset has no tiles.")
		return 0, false
	}
	grid := ui.NewTileGrid(appearance, set, ui.Px(288), 1)
	size, bar := grid.Size(), imgui.CurrentStyle().ScrollbarSize()
	if most := ui.PxV(420, 340); size.X > most.X || size.Y > most.Y {
		size = ui.V(min(size.X, most.X)+bar, min(size.Y, most.Y)+bar)
	}
	if imgui.BeginChildStrV("grid", size, 0, imgui.WindowFlagsHorizontalScrollbar) {
		grid.Draw(p.Context, func(n int, low, high imgui.Vec2) {
			if highlighted(n) {
				imgui.WindowDrawList().AddRectFilled(low, high, ui.Accent.Alpha(.25).U32())
				ui.Highlight(low, high, ui.Accent)
			}
		})
		ui.Observe("tile picker")
		number = grid.Number(grid.At(imgui.MousePos()))
		if number != tile.None {
			clicked = imgui.IsItemClicked()
			ui.Tooltip(fmt.Sprint("Tile ", number), "")
		}
	}
	imgui.EndChild()
	return number, clicked
}
