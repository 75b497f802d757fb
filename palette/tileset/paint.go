package tileset

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/art"
	"tilewright/world/editor/tileset"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
	"tilewright/world/tilemap/tilesets"
)

// PaintTab is the map Inspector's palette, where Shift shows and sets collisions.
type PaintTab struct {
	// editing is the map that Edit was pressed on.
	editing *tilemap.Tilemap
	sub     int
}

// Draw draws the tab for a Tilemap.
func (t *PaintTab) Draw(c *ui.Context, component scene.Component) {
	m := component.(*tilemap.Tilemap)
	on := t.editing == m.Map()
	if ui.Chip("edit", "Edit", on, "Shows a palette to paint from. Hold Shift over it to set collisions.") {
		t.editing = nil
		if !on {
			t.editing = m.Map()
			c.Report(c.Actions.Named("Brush").Run())
		}
	}
	imgui.SameLine()
	c.ActionButton(Title, Icon)
	if !on {
		helpBox(func() { form.Note("Press Edit to pick tiles here, and to set their collisions.") })
		return
	}
	groups, shift := tileset.SubTilesets(m.Appearance()), imgui.CurrentIO().KeyShift()
	if len(groups) == 0 {
		helpBox(func() { form.Note("This map has no image yet. Add one with Art → Add Tileset to Tilemap.") })
		return
	}
	t.sub = min(t.sub, len(groups)-1)
	imgui.SameLine()
	if i := ui.Combo("Paint tileset", ui.Map(groups, titleOf), t.sub, imgui.ContentRegionAvail().X); i >= 0 {
		t.sub = i
	}
	helpBox(func() {
		if !shift {
			form.Note("Click a tile, then paint in the Scene view.")
			form.Note("Hold Shift to see each tile's collision, and click with the left or right button to change it.")
		}
		for kind := art.Block; shift && kind <= art.Overlay; kind++ {
			legendLine(kind)
		}
	})
	for _, set := range groups[t.sub] {
		imgui.PushIDInt(int32(set.First))
		paintGrid(c, m.Appearance(), set, shift)
		imgui.PopID()
	}
	offerTilesetCollision(c, m)
}

// helpBox draws a box of fixed height, so that the palette below does not move when Shift changes the box's contents.
func helpBox(draw func()) {
	ui.SunkenBox("help", ui.V(0, 4*imgui.TextLineHeightWithSpacing()+ui.Px(13)), 0, imgui.WindowFlagsNoScrollbar, draw)
}

func paintGrid(c *ui.Context, appearance *display.Appearance, set tilesets.Tileset, collisions bool) {
	g, visible := ui.BeginTileGrid(appearance, set, ui.V(imgui.ContentRegionAvail().X, math.MaxFloat32), 1)
	defer imgui.EndChild()
	if !visible {
		return
	}
	defer ui.Observe("paint " + set.Title())
	if collisions {
		c.Report(collisionGrid(c, g))
		return
	}
	v := c.Editor.SceneView
	p := drawGrid(c, g, func(number int, low, high imgui.Vec2) {
		if set.First+number == v.Tile() {
			ui.Highlight(low, high, ui.White)
		}
	})
	if p.clicked(imgui.MouseButtonLeft) {
		c.Report(v.SetTile(set.First + p.tile))
	}
}
