package sceneview

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/gfx/render"
	"tilewright/ui"
	"tilewright/world/editor/paint"
	"tilewright/world/tilemap"
)

// DrawDraft is the view for players, in the current window. The Context's scene holds a draft of the map that is
// played, which the tools paint on. If aim is set, the pointer is its own, and it gives the cell to outline.
func (s *SceneView) DrawDraft(c *ui.Context, area image.Rectangle, played *tilemap.Tilemap, aim func() *paint.Preview) {
	v := c.Editor.SceneView
	s.canvas(area)
	defer imgui.PopClipRect()
	v.Covered = int(max(s.paletteWidth, ui.Px(240)) + ui.Px(8))
	v.Resize(area.Size())
	s.played, s.frame = played, render.Frame{Area: area, View: v.View}
	s.preview = nil
	s.navigate(v)
	s.frame.View = v.View
	s.Pointer = s.toWorld(imgui.MousePos())
	switch {
	case aim == nil:
		s.preview = s.point(c)
	case s.gesture == panning && imgui.IsItemActive():
	default:
		s.gesture = resting
		if s.Hovered && !spaceHeld() {
			s.preview = aim()
		}
	}
	s.overlay(c)
	imgui.SetCursorScreenPos(ui.At(area.Min).Add(ui.PxV(8, 8)))
	s.paletteWidth = s.Palette(c, c.Editor.Tilemap(), float32(area.Dy())-ui.Px(16))
}
