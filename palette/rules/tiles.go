package rules

import (
	"fmt"
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/grid"
	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/game/rules"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
)

const tileBackground ui.Color = 0x30343FFF

// The two places where a tileset is shown.
const (
	resultSheet = iota
	sourceSheet
)

// sheet draws one of a map's tilesets with some tiles highlighted, and scrolls to goTo unless that is tile.None. When
// a click or a drag ends, done is true, picked holds the tiles, and adds reports whether Ctrl or Shift was held.
func (w *Window) sheet(which int, appearance *display.Appearance, most imgui.Vec2, highlighted func(int) bool, goTo int) (picked tile.Stamp, adds, done bool) {
	current := &w.sheets[which]
	if i := appearance.IndexOf(goTo); i >= 0 {
		*current = i
	}
	*current = min(*current, len(appearance.Tilesets)-1)
	if len(appearance.Tilesets) > 1 {
		if i := ui.Combo("Tileset", ui.TilesetTitles(appearance.Tilesets), *current, most.X); i >= 0 {
			*current = i
		}
	}
	set := appearance.Tilesets[*current]
	g, visible := ui.BeginTileGrid(appearance, set, most, 1)
	defer imgui.EndChild()
	if !visible {
		return picked, false, false
	}
	if set.Has(goTo) {
		place := g.Set.PlaceOf(goTo)
		imgui.SetScrollXFloat((float32(place.X)+.5)*g.Cell.X - most.X/2)
		imgui.SetScrollYFloat((float32(place.Y)+.5)*g.Cell.Y - most.Y/2)
	}
	g.Draw(w.Context, func(number int, low, high imgui.Vec2) {
		if highlighted(number) {
			ui.Highlight(low, high, ui.Accent)
		}
	})
	ui.Observe([...]string{"result tiles", "source tiles"}[which])
	at := g.At(imgui.MousePos())
	if !imgui.IsItemActive() && !imgui.IsItemDeactivated() || imgui.IsItemActivated() {
		w.dragFrom = at
	}
	box := grid.Between(w.dragFrom, at)
	if imgui.IsItemHovered() || imgui.IsItemActive() {
		g.Highlight(box)
	}
	io := imgui.CurrentIO()
	return set.Stamp(box), io.KeyCtrl() || io.KeyShift(), imgui.IsItemDeactivated() && imgui.IsMouseReleased(imgui.MouseButtonLeft)
}

// singles returns each of a stamp's tiles as a stamp of its own.
func singles(stamp tile.Stamp) (picks rules.Picks) {
	for _, cell := range stamp.Cells {
		if cell != tile.Empty {
			picks = append(picks, tile.Single(cell))
		}
	}
	return picks
}

func (w *Window) drawStamp(stamp tile.Stamp, low, high imgui.Vec2) {
	side := (high.X - low.X) / float32(max(stamp.Size.X, stamp.Size.Y))
	place := func(p image.Point) imgui.Vec2 { return ui.At(p).Mul(side) }
	low, appearance := low.Add(high).Sub(place(stamp.Size)).Div(2), w.shown.Layer().Appearance()
	for i, cell := range stamp.Cells {
		corner := low.Add(place(image.Pt(i%stamp.Size.X, i/stamp.Size.X)))
		w.Pictures.Tile(appearance, cell, corner, corner.Add(ui.V(side, side)), ui.White)
	}
}

func (w *Window) tilesSection(rule *rules.Rule) {
	imgui.Dummy(ui.PxV(0, 1))
	title("Lay", "The tile that the rule places. If you choose several, it picks one at random.", ui.ChipWidth("Random")+ui.ChipWidth("Stamp")+ui.Px(2))
	if ui.Chip("random", "Random", !w.stamping, "Dragging over the tileset chooses several tiles, and the rule picks one at random.") {
		w.stamping = false
	}
	imgui.SameLineV(0, ui.Px(2))
	if ui.Chip("stamp", "Stamp", w.stamping, "Dragging over the tileset chooses a block of tiles, and the rule places them together.") {
		w.stamping = true
	}

	highlighted, goTo := map[int]bool{}, tile.None
	for _, stamp := range rule.Tiles {
		for _, cell := range stamp.Cells {
			highlighted[cell.Tile()] = true
			if cell != tile.Empty && w.sheetFor != rule.ID && goTo == tile.None {
				goTo = cell.Tile()
			}
		}
	}
	w.sheetFor = rule.ID
	room := imgui.ContentRegionAvail()
	if len(w.shown.Layer().Appearance().Tilesets) > 1 {
		room.Y -= imgui.FrameHeightWithSpacing()
	}
	stamp, adds, done := w.sheet(resultSheet, w.shown.Layer().Appearance(), ui.V(room.X, max(room.Y-ui.Px(160), ui.Px(120))), func(number int) bool { return highlighted[number] }, goTo)
	if picked := singles(stamp); done && len(picked) > 0 {
		if w.stamping {
			picked = rules.Picks{stamp}
		}
		var picks rules.Picks
		if adds {
			picks = rule.Tiles
		}
		for _, one := range picked {
			picks = picks.Toggled(one)
		}
		w.set("Tiles", picks.Encode(field.Context{}))
	}
	w.picks(rule.Tiles)
}

// picks shows what the rule lays, in one line.
func (w *Window) picks(picks rules.Picks) {
	room, hint := int(imgui.ContentRegionAvail().X/(swatchSide()+ui.Px(3))), "Ctrl+click adds another."
	if len(picks) == 0 {
		hint = "Click the tile to lay, or drag over several."
	} else if len(picks) > room {
		room -= 2
		hint = fmt.Sprint("+", len(picks)-room)
	}
	for i, stamp := range picks[:min(len(picks), room)] {
		if swatch(i, fmt.Sprint("pick ", i), rules.Picks{stamp}.String()+". Click to remove it.", tileBackground) {
			rest := slices.Delete(slices.Clone(picks), i, i+1)
			w.set("Tiles", rest.Encode(field.Context{}))
		}
		w.drawStamp(stamp, imgui.ItemRectMin().Add(ui.PxV(1, 1)), imgui.ItemRectMax().Sub(ui.PxV(1, 1)))
		imgui.SameLineV(0, ui.Px(3))
	}
	imgui.Dummy(ui.V(0, swatchSide()))
	ink := ui.DimInk
	if len(picks) == 0 {
		ink = ui.Caution
	}
	ui.PushFont(ui.Regular, .93)
	if at := ui.ItemCenter().Add(ui.PxV(3, 0)); at.X+ui.TextSize(hint).X < imgui.WindowPos().X+imgui.WindowWidth() {
		ui.DrawText(at, ink, hint)
	}
	imgui.PopFont()
}
