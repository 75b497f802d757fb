package palette

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/editor/paint"
	"tilewright/world/game/brush"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// shownTiles is as many of the brush's tiles as anyone would weigh by hand.
func shownTiles(painter *paint.Painter) []int {
	const most = 256
	numbers := painter.Tiles()
	return numbers[:min(len(numbers), most)]
}

// chances is Scatter's density, and the weight of each of the brush's tiles.
func chances(c *ui.Context, m *tilemap.Tilemap) {
	painter := c.Editor.SceneView.Painter
	if painter.Mode == brush.Plain || !painter.Tool().PaintsCells() {
		return
	}
	if painter.Mode == brush.Scatter {
		slider("density", &painter.Density, 100, "Density %d%%", -1, 0)
		ui.Tooltip("How many cells in a hundred get painted. Ctrl+click to type.", "")
	}
	numbers := shownTiles(painter)
	if painter.Terrain() != "" || painter.Prefab() != "" {
		return
	} else if len(numbers) == 1 {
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
	if imgui.BeginChildStrV("weights", ui.V(0, min(float32(lines), 2.5)*(side+gap)-gap), 0, 0) {
		width := (imgui.ContentRegionAvail().X+gap)/float32(across) - gap
		for i, number := range numbers {
			if i%across > 0 {
				imgui.SameLine()
			}
			weight(c, m, number, width, total)
		}
	}
	imgui.EndChild()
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
	ui.Tooltip(fmt.Sprintf("Tile %d comes up %.0f%% of the time. Drag its weight, or double-click to type.", number, 100*own/max(total, 1e-9)), "")
}
