package palette

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// terrains is a named swatch for each terrain of the tileset shown.
func (p *Palette) terrains(c *ui.Context, m *tilemap.Tilemap) {
	v, look, first := c.Editor.SceneView, m.Appearance(), true
	for i, t := range v.Painter.Terrains(m) {
		if !look.Tilesets[p.tab].Has(t.Tile) {
			continue
		}
		side := imgui.FrameHeight()
		if !first {
			ui.Flow(side + ui.ChipWidth(t.Name))
		}
		first = false
		imgui.BeginGroup()
		clicked := imgui.InvisibleButton(fmt.Sprint("swatch", i), ui.V(side, side))
		imgui.WindowDrawList().AddRectFilled(imgui.ItemRectMin(), imgui.ItemRectMax(), ui.DimInk.Alpha(.4).U32())
		c.Pictures.Tile(look, tile.Of(t.Tile, tile.AsDrawn), imgui.ItemRectMin(), imgui.ItemRectMax(), ui.White)
		imgui.SameLineV(0, 0)
		if ui.Chip(fmt.Sprint("terrain", i), t.Name, t.Name == v.Terrain()) || clicked {
			c.Report(v.SetTerrain(t.Name))
		}
		imgui.EndGroup()
		ui.Tooltip("Paint "+t.Name+", with the pieces that join it to the terrain round it.", "")
	}
}
