package sceneview

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/editor/paint"
)

// drawSketch draws what a tool for entities would do.
func (s *SceneView) drawSketch(c *ui.Context, sketch paint.Sketch) {
	if sketch.Target != nil {
		color := ui.White.Alpha(.7)
		if sketch.Deletes {
			color = ui.Danger
		}
		s.useParallaxOf(sketch.Target)
		s.drawBox(editor.Extent(sketch.Target), color, 1)
	}
	s.useParallaxOf(nil)
	defer s.useParallaxOf(c.Editor.Selected())
	list, color := imgui.WindowDrawList(), ui.White
	if sketch.Color.A > 0 {
		color = ui.ColorOf(sketch.Color)
	}
	for _, drawable := range sketch.Drawables {
		corners := drawable.Box.Corners()
		c.Pictures.DrawSprite(drawable, s.ToScreen(corners[0]), s.ToScreen(corners[2]), .65)
	}
	s.drawLine(sketch.Outline, !sketch.Open, ui.Black.Alpha(.45), 4)
	s.drawLine(sketch.Outline, !sketch.Open, color, 2)
	if len(sketch.Outline) == 1 {
		sketch.Dots = sketch.Outline
	}
	for _, dot := range sketch.Dots {
		drawKnob(s.toPixel(dot), color, roundKnob)
	}
	if band := sketch.Band; band != nil {
		list.AddRectFilled(s.toPixel(fixed.Vec{X: band.Min.X, Y: band.Max.Y}), s.toPixel(fixed.Vec{X: band.Max.X, Y: band.Min.Y}), ui.Accent.Alpha(.18).U32())
		s.drawBox(*band, ui.Black.Alpha(.5), 3)
		s.drawBox(*band, ui.White, 1)
	}
	if len(sketch.Arrow) == 2 {
		s.drawArrow(sketch.Arrow[0], sketch.Arrow[1], ui.Caution)
	}
	if sketch.Hint != "" {
		s.drawHint(sketch.Hint)
	}
}
