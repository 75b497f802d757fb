package palette

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/palette/griff"
	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/game/brush"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// brushSummary shows what will be painted, as it is turned, beside the hint.
func brushSummary(c *ui.Context, m *tilemap.Tilemap) {
	painter, side := c.Editor.SceneView.Painter, ui.Px(36)
	stamps := painter.StampLayers()
	lineDetail, piece, drawsPieces := linePreview(c)
	if drawsPieces {
		stamps = []tile.Stamp{tile.Single(tile.Of(piece, painter.Turn()))}
	} else if stamps == nil {
		stamps = []tile.Stamp{painter.Stamp()}
	}
	imgui.Dummy(ui.V(side, side))
	low := imgui.ItemRectMin()
	imgui.WindowDrawList().AddRectFilledV(low, imgui.ItemRectMax(), ui.Sunken.U32(), ui.Px(4), 0)
	if painter.Erasing() {
		griff.EraserIcon.Draw(ui.ItemCenter(), ui.Px(22), ui.Ink)
	} else {
		picture(c, m, foldIntoSquare(stamps, painter.Mode), painter.Prefab(), ui.Px(32))
	}
	detail, color := cmp.Or(lineDetail, detailOf(c, m)), ui.DimInk
	switch selects := !painter.Tool().PaintsCells(); {
	case m.Locked && !selects && !painter.AcrossLayers():
		detail, color = m.Entity().Name()+" is locked", ui.Caution
	case painter.Selected(m) != nil && !selects && !painter.Pasting(m):
		detail, color = "In the selection only"+escapeHint(c, "ends"), ui.Caution
	}
	left, room := low.X+side+ui.Px(8), imgui.ContentRegionAvail().X-side-ui.Px(8)
	ui.DrawText(ui.V(left, low.Y+side*.25), ui.Ink, ui.Shortened(painter.Hint(), room))
	ui.DrawLabel(ui.Regular, .87, ui.V(left, low.Y+side*.76), room, color, detail)
	ui.Observe(painter.Hint())
}

// escapeHint returns a hint for the key that cancels. The action is named Deselect in the editor and Let Go in a
// game's map editor.
func escapeHint(c *ui.Context, does string) string {
	if key := c.KeysOf("Deselect", "Let Go"); key != "" {
		return " · " + key + " " + does
	}
	return ""
}

// detailOf returns the second line of the brush's summary.
func detailOf(c *ui.Context, m *tilemap.Tilemap) string {
	painter := c.Editor.SceneView.Painter
	switch stamp, layers := painter.Stamp(), len(painter.StampLayers()); {
	case painter.Pasting(m):
		return "Click to drop" + escapeHint(c, "cancels")
	case painter.Tool() == paint.Height:
		return "Drag to raise · Shift lowers"
	case painter.Tool() == paint.Ramp:
		return "Click below a cliff · Shift flattens"
	case !painter.Tool().OnCells():
		return "Click to select, drag to move"
	case painter.Tool().SelectsCells() && painter.Selected(m) != nil:
		return "Drag or arrow keys move it"
	case painter.Tool().SelectsCells():
		return "Shift adds · Ctrl subtracts"
	case painter.Erasing():
		return c.Hint("Brush", "paints again", "Pick a tile to paint again")
	case painter.Prefab() != "":
		return "Prefab · Shift erases"
	case painter.Terrain() != "":
		return "Terrain · Shift erases"
	case layers > 1:
		return fmt.Sprintf("%d×%d stamp on %d layers", stamp.Size.X, stamp.Size.Y, layers)
	case len(stamp.Cells) > 1 && painter.Mode != brush.Plain:
		return fmt.Sprintf("%d tiles · Shift erases", len(painter.Tiles()))
	case len(stamp.Cells) > 1:
		return fmt.Sprintf("%d×%d stamp · Shift erases", stamp.Size.X, stamp.Size.Y)
	case m.TileName(painter.Tile()) != "":
		return fmt.Sprintf("%s (%d) · Shift erases", m.TileName(painter.Tile()), painter.Tile())
	case m.Appearance().IsAutotile(painter.Tile()):
		return fmt.Sprintf("Autotile %d · Shift erases", painter.Tile())
	}
	return fmt.Sprintf("Tile %d · Shift erases", painter.Tile())
}

// foldIntoSquare returns a brush's stamps as they are shown. A random brush's single row of tiles is folded into a
// square.
func foldIntoSquare(stamps []tile.Stamp, mode brush.Mode) []tile.Stamp {
	if mode == brush.Plain || len(stamps) > 1 || stamps[0].Size.Y > 1 || stamps[0].Size.X == 1 {
		return stamps
	}
	const side = 3
	square := tile.Stamp{Size: image.Pt(side, side)}
	for i := range side * side {
		square.Cells = append(square.Cells, stamps[0].At(image.Pt(i+i/side*2, 0)))
	}
	return []tile.Stamp{square}
}

// picture draws a prefab, or else some stamps one over another, in a square in the middle of the last item.
func picture(c *ui.Context, m *tilemap.Tilemap, stamps []tile.Stamp, prefab field.Path, side float32) {
	if prefab != "" {
		prefabPicture(c, m, prefab, side)
		return
	}
	appearance, size := m.Appearance(), stamps[0].Size
	most := int(side / ui.Px(2.5)) // Of a larger stamp, cells are picked evenly.
	every := (max(size.X, size.Y) + most - 1) / most
	shown := image.Rectangle{Max: size.Add(image.Pt(every-1, every-1)).Div(every)}
	var cells []tile.Cell
	var boxes []fixed.Box
	g := appearance.Geometry(appearance.Cell)
	for _, stamp := range stamps {
		for row := range g.Rows(shown) {
			for i := range row.Count {
				if cell := stamp.At(row.Cell(i).Mul(every)); cell != tile.Empty {
					cells, boxes = append(cells, cell), append(boxes, appearance.ToWorld(appearance.Box(cell), g).Moved(g.Center(row.Cell(i))))
				}
			}
		}
	}
	fit(boxes, side, func(i int, low, high imgui.Vec2) { c.Pictures.Tile(appearance, cells[i], low, high, ui.White) })
}

// fit scales some world boxes together to fill a square in the middle of the last item, and calls draw with each box's
// screen corners.
func fit(boxes []fixed.Box, side float32, draw func(i int, low, high imgui.Vec2)) {
	if len(boxes) == 0 {
		return
	}
	all, middle := boxes[0], ui.ItemCenter()
	for _, box := range boxes {
		all = all.Union(box)
	}
	scale := float64(side) / max(all.Size().X, all.Size().Y, 1).Float()
	onScreen := func(point fixed.Vec) imgui.Vec2 {
		x, y := point.Sub(all.Center()).Floats()
		return middle.Add(ui.V(float32(x*scale), -float32(y*scale)))
	}
	for i, box := range boxes {
		corners := box.Corners()
		draw(i, onScreen(corners[0]), onScreen(corners[2]))
	}
}

func prefabPicture(c *ui.Context, m *tilemap.Tilemap, prefab field.Path, side float32) {
	sprites := brush.Drawables(m.Scene(), prefab)
	if len(sprites) == 0 {
		ui.PrefabIcon.Draw(ui.ItemCenter(), side*.7, ui.Ink)
	}
	boxes := ui.Map(sprites, func(sprite stage.Drawable) fixed.Box { return sprite.Box })
	fit(boxes, side, func(i int, low, high imgui.Vec2) { c.Pictures.DrawSprite(sprites[i], low, high, 1) })
}

// shownTiles returns the brush's tiles, limited to as many as anyone would weigh by hand.
func shownTiles(painter *paint.Painter) []int {
	const most = 256
	numbers := painter.Tiles()
	return numbers[:min(len(numbers), most)]
}

// randomOptions draws Scatter's density, and the weight of each of the brush's tiles.
func randomOptions(c *ui.Context, m *tilemap.Tilemap) {
	painter := c.Editor.SceneView.Painter
	if painter.Mode == brush.Plain || !painter.Tool().PaintsCells() {
		return
	}
	if painter.Mode == brush.Scatter {
		form.Slider("density", &painter.Density, 1, 100, "Density %d%%", -1, 0)
		ui.Tooltip("The percentage of cells that get painted. Ctrl+click to type a number.", "")
	}
	numbers := shownTiles(painter)
	if painter.Terrain() != "" || painter.Prefab() != "" {
		return
	}
	if len(numbers) == 1 {
		ui.PushFont(ui.Regular, .87)
		ui.Dim("Ctrl+click more tiles to mix them in.")
		imgui.PopFont()
		return
	}
	total := 0.0
	for _, number := range painter.Tiles() {
		total += painter.Weight(m, number)
	}
	side, gap := imgui.FrameHeight(), ui.Px(2)
	across := max(int((imgui.ContentRegionAvail().X+gap)/ui.Px(68)), 1)
	lines := (len(numbers) + across - 1) / across
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, ui.V(gap, gap))
	imgui.PushStyleColorVec4(imgui.ColChildBg, imgui.Vec4{})
	ui.Child("weights", ui.V(0, min(float32(lines), 2.5)*(side+gap)-gap), func() {
		width := (imgui.ContentRegionAvail().X+gap)/float32(across) - gap
		for i, number := range numbers {
			ui.SameLineAfterFirst(i%across, ui.DefaultGap)
			weight(c, m, number, width, total)
		}
	})
	imgui.PopStyleColor()
	imgui.PopStyleVar()
}

func weight(c *ui.Context, m *tilemap.Tilemap, number int, width float32, total float64) {
	v, side := c.Editor.SceneView, imgui.FrameHeight()
	imgui.PushIDInt(int32(number))
	defer imgui.PopID()
	imgui.BeginGroup()
	imgui.Dummy(ui.V(side, side))
	c.Pictures.Tile(m.Appearance(), tile.Of(number, tile.AsDrawn), imgui.ItemRectMin(), imgui.ItemRectMax(), ui.White)
	imgui.SameLineV(0, 0)
	imgui.SetNextItemWidth(width - side)
	own := v.Painter.Weight(m, number)
	shown := float32(own)
	if imgui.DragFloatV("##weight", &shown, .05, 0, brush.MaxWeight, "%.3g", imgui.SliderFlagsAlwaysClamp|imgui.SliderFlagsNoRoundToFormat) {
		c.Report(v.Weigh(number, math.Round(float64(shown)*100)/100))
	}
	ui.Observe(fmt.Sprint("weight of ", number))
	imgui.EndGroup()
	ui.Tooltip(fmt.Sprintf("Tile %d is picked %.0f%% of the time. Drag to change its weight, or double-click to type it.", number, 100*own/max(total, 1e-9)), "")
}
