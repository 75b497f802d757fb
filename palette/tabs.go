package palette

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/palette/griff"
	"tilewright/palette/tileset"
	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/tilesets"
)

const addTileset = "Add Tileset to Tilemap…"

// tabs is a chip for each tileset, and the buttons that add and edit one.
func (p *Palette) tabs(c *ui.Context, m *tilemap.Tilemap) {
	sets, buttons := m.Appearance().Tilesets, float32(0)
	adds, edits := c.Actions.Has(addTileset), sets[p.tab].Sheet != nil && c.Actions.Has(tileset.Title)
	if adds {
		buttons += ui.IconButtonWidth()
	}
	if edits {
		buttons += 2 * ui.IconButtonWidth()
	} else if adds {
		buttons += ui.IconButtonWidth()
	}
	longest := titleWidth(sets, imgui.ContentRegionAvail().X-buttons)
	titles := ui.Map(sets, func(set tilesets.Tileset) string { return ui.Shortened(set.Title(), longest) })
	helps := ui.Map(sets, func(set tilesets.Tileset) string {
		return fmt.Sprintf("%s: tiles %d to %d", set.Title(), set.First, set.First+set.Count-1)
	})
	if i := form.Chips(titles, helps, p.tab); i >= 0 {
		p.tab = i
	}
	if !adds {
		return
	}
	ui.Flow(buttons)
	c.ActionButton(addTileset, ui.PlusIcon)
	if !edits {
		if sets[p.tab].Sheet == nil {
			imgui.SameLineV(0, 0)
			p.values.button(c, m)
		}
		offerSampleArt(c, sets)
		return
	}
	imgui.SameLineV(0, 0)
	ui.AlignRight(2 * ui.IconButtonWidth())
	if ui.IconButton("edit tileset", tileset.Icon, false, "") {
		if v, set := c.Editor.SceneView, sets[p.tab]; !set.Has(v.Tile()) {
			c.Report(v.SetTile(set.First))
		}
		c.Report(c.Actions.Named(tileset.Title).Run())
	}
	ui.Tooltip("Edits this tileset: slicing, autotiles, animations and collisions.", c.KeysOf(tileset.Title))
	imgui.SameLineV(0, 0)
	c.ActionButton(griff.Title, griff.Icon)
}

// SampleArtAction names the action that adds the sample tilesets to a map. The editor's window adds that action.
const SampleArtAction = "Add Sample Art"

// offerSampleArt draws the Sample Art button for a map that has only placeholder colors.
func offerSampleArt(c *ui.Context, sets []tilesets.Tileset) {
	const text = "Sample Art"
	if len(sets) == 1 && c.Actions.Has(SampleArtAction) {
		imgui.SameLineV(0, 0)
		ui.AlignRight(ui.ChipWidth(text))
		c.ActionChip(SampleArtAction, text)
	}
}

// titleWidth returns how wide each title may be for all the chips to fit in a width. If that would be too narrow to
// read, it returns the full width, and the chips wrap.
func titleWidth(sets []tilesets.Tileset, width float32) float32 {
	most, least := ui.Px(150), ui.Px(48)
	for room := most; room >= least && len(sets) <= int(width/ui.ChipWidth("")); room -= ui.Px(6) {
		total := float32(0)
		for _, set := range sets {
			total += min(ui.ChipWidth(set.Title()), room+ui.ChipWidth("")) + ui.Px(4)
		}
		if total <= width {
			return room
		}
	}
	return most
}

// terrains is a named swatch for each terrain of the tileset shown.
func (p *Palette) terrains(c *ui.Context, m *tilemap.Tilemap) {
	v, appearance, drawn := c.Editor.SceneView, m.Appearance(), 0
	for i, t := range v.Painter.Terrains(m) {
		if !appearance.Tilesets[p.tab].Has(t.Tile) {
			continue
		}
		if tileChip(c, m, drawn, fmt.Sprint("terrain", i), t.Tile, t.Name, t.Name == v.Terrain()) {
			c.Report(v.SetTerrain(t.Name))
		}
		drawn++
		ui.Tooltip("Paint "+t.Name+", and the edge tiles that blend it with the terrain around it.", "")
	}
}
