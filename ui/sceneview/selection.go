package sceneview

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/editor/paint"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// drawMultiSelection outlines each selected entity in view or, if there are too many to tell apart, the box around them
// all.
func (s *SceneView) drawMultiSelection(ed *editor.Editor) {
	const mostOutlined = 1000
	boxes, all, shift := ed.SceneView.Outlines()
	seen := s.frame.View.Box().Moved(shift.Neg())
	var shown []int
	for i := 0; i < len(boxes) && len(shown) <= mostOutlined; i++ {
		if boxes[i].Touches(seen) {
			shown = append(shown, i)
		}
	}
	if len(shown) > mostOutlined {
		s.drawBox(all.Moved(shift), ui.Accent, 2)
		return
	}
	list, ink := imgui.WindowDrawList(), ui.Accent.U32()
	for _, i := range shown {
		box := boxes[i].Moved(shift)
		s.useParallaxOf(ed.Selection()[i])
		list.AddRectV(s.toPixel(fixed.Vec{X: box.Min.X, Y: box.Max.Y}), s.toPixel(fixed.Vec{X: box.Max.X, Y: box.Min.Y}), ink, 0, 0, ui.Px(2))
	}
	s.useParallaxOf(ed.Selected())
}

// drawSelection outlines what is selected and, if it can be dragged, draws its arrows and handles.
func (s *SceneView) drawSelection(ed *editor.Editor) {
	e := ed.Selected()
	if e == nil {
		return
	}
	if ed.SeveralSelected() {
		s.drawMultiSelection(ed)
	} else if ed.Tilemap() == nil && scene.Get[*mapobject.ObjectLayer](e) == nil {
		s.drawBox(editor.Extent(e), ui.Accent, 2)
	}
	for _, route := range mapobject.Routes(e) {
		if len(route.Points) > 0 {
			s.drawPathMark(editor.PathMarkOf(e, route.Points), ui.White)
		}
	}
	if s.sketch.Gizmo {
		s.parallax = s.parallax.Add(stage.GizmoOffset(e))
		defer s.useParallaxOf(e)
		s.drawArms(e.Position())
		s.drawHandles(ed.SceneView.Painter.Handles())
	}
}

// drawArms draws the arrows and the square that move the selection.
func (s *SceneView) drawArms(position fixed.Vec) {
	list, at := imgui.WindowDrawList(), s.toPixel(position)
	colorOf := func(arm paint.Arm, color ui.Color) uint32 {
		if s.sketch.Grip.Arm == arm {
			return ui.White.U32()
		}
		return color.U32()
	}
	for i, direction := range []imgui.Vec2{{X: 1}, {Y: -1}} {
		tip, side := at.Add(direction.Mul(ui.Px(paint.ArmLength))), ui.V(-direction.Y, direction.X).Mul(ui.Px(6))
		base, color := tip.Sub(direction.Mul(ui.Px(13))), colorOf(paint.XArm+paint.Arm(i), []ui.Color{0xF2565BFF, 0x8CE85CFF}[i])
		list.AddLineV(at, base, ui.Black.Alpha(.5).U32(), ui.Px(4))
		list.AddLineV(at, base, color, ui.Px(2))
		list.AddTriangleFilled(tip, base.Add(side), base.Sub(side), color)
		list.AddTriangle(tip, base.Add(side), base.Sub(side), ui.Black.Alpha(.5).U32())
	}
	list.AddRectFilledV(at.Sub(ui.PxV(6, 6)), at.Add(ui.PxV(6, 6)), ui.Black.Alpha(.5).U32(), ui.Px(3), 0)
	list.AddRectFilledV(at.Sub(ui.PxV(5, 5)), at.Add(ui.PxV(5, 5)), colorOf(paint.FreeArm, ui.Accent), ui.Px(2), 0)
}

// These are how many corners a knob has.
const (
	roundKnob   = 16
	diamondKnob = 4
)

func drawKnob(at imgui.Vec2, fill ui.Color, corners int32) {
	imgui.WindowDrawList().AddNgonFilled(at, ui.Px(5.5), ui.Black.Alpha(.8).U32(), corners)
	imgui.WindowDrawList().AddNgonFilled(at, ui.Px(4), fill.U32(), corners)
}

// drawHandles draws the selected object's handles.
func (s *SceneView) drawHandles(handles []mapobject.Handle) {
	list, seen := imgui.WindowDrawList(), s.frame.View.Box().Moved(s.parallax.Neg())
	for _, handle := range handles {
		if !seen.Contains(handle.At) {
			continue
		}
		at, fill := s.toPixel(handle.At), ui.White
		if hovered := s.sketch.Grip.Handle; hovered != nil && *hovered == handle {
			fill = ui.Caution
		}
		switch handle.Kind {
		case mapobject.Resize:
			list.AddRectFilled(at.Sub(ui.PxV(5, 5)), at.Add(ui.PxV(5, 5)), ui.Black.Alpha(.8).U32())
			list.AddRectFilled(at.Sub(ui.PxV(4, 4)), at.Add(ui.PxV(4, 4)), fill.U32())
		case mapobject.AddPoint:
			drawKnob(at, fill, diamondKnob)
		case mapobject.Rotate:
			list.AddLineV(s.toPixel(handle.From), at, ui.Accent.U32(), ui.Px(1))
			drawKnob(at, fill, roundKnob)
		default:
			drawKnob(at, fill, roundKnob)
		}
	}
}

// drawHint writes a line of help at the top of the view, where it does not cover what is being dragged.
func (s *SceneView) drawHint(text string) {
	size, pad := ui.TextSize(text), ui.PxV(8, 4)
	at := ui.V(float32(math.Round(float64(float32(s.frame.Area.Min.X+s.frame.Area.Max.X)-size.X)/2)), float32(s.frame.Area.Min.Y)+ui.Px(12))
	imgui.WindowDrawList().AddRectFilledV(at.Sub(pad), at.Add(size).Add(pad), ui.Black.Alpha(.75).U32(), ui.Px(4), 0)
	ui.DrawText(at.Add(ui.V(0, size.Y/2)), ui.White, text)
}
