package palette

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/editor/paint"
	"tilewright/world/game/line"
)

// beltTools is the whole palette for a conveyor that has no tilemap of its own.
func beltTools(c *ui.Context) {
	for _, tool := range []paint.Tool{paint.Select, paint.Line} {
		button(c, tool.Title(), toolIcon(tool))
		imgui.SameLineV(0, 0)
	}
	hint := c.Hint("Line", "draws belts", "The Line draws belts")
	if c.Editor.SceneView.Tool() == paint.Line {
		hint = "Belts · Shift takes up"
	}
	imgui.SameLine()
	imgui.AlignTextToFramePadding()
	imgui.TextDisabled(hint)
	ui.Observe(hint)
}

// beltSwitch chooses between belts and tiles for the Line tool, on a tilemap that has a conveyor.
func beltSwitch(c *ui.Context) {
	v := c.Editor.SceneView
	if v.Conveyor() == nil || v.Tool() != paint.Line {
		return
	}
	if ui.Chip("belts", "Draw Belts", v.DrawBelts) {
		v.DrawBelts = !v.DrawBelts
	}
	ui.Tooltip("The Line tool lays the conveyor's belts. Off, it lays only tiles.", "")
}

// lineLook says what the Line tool lays in place of the brush's tile, and gives the tile that stands for that.
func lineLook(c *ui.Context) (detail string, number int, instead bool) {
	v := c.Editor.SceneView
	at := v.PointerFor(paint.Line)
	pieces := line.TilesOf(at.Map)
	switch {
	case v.Tool() != paint.Line:
	case at.Belts != nil:
		if m := line.SiteOf(at.Belts).Tiles; m != nil && m.Map() == c.Editor.Tilemap().Map() {
			return "Belts · Shift takes up", line.TilesOf(m).StraightTile, true
		}
		return "Belts · Shift takes up", -1, true
	case pieces != nil && v.Terrain() == "" && v.Prefab() == "":
		return "Line Tiles · Shift erases", pieces.StraightTile, true
	}
	return "", 0, false
}
