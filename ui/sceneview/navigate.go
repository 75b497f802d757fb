package sceneview

import (
	"image"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/editor"
)

func spaceHeld() bool { return imgui.IsKeyDown(imgui.KeySpace) && !imgui.CurrentIO().WantTextInput() }

// avoidSideWindows records how much of the right of the view is under a window. If a window has just opened over a map
// that was wholly in view, it moves the view so that all of the map shows again.
func (s *SceneView) avoidSideWindows(c *ui.Context, area image.Rectangle) {
	v, covered := c.Editor.SceneView, 0
	for _, name := range s.SideWindows {
		if w := imgui.InternalFindWindowByName(name); w.CData != nil && w.WasActive() && int(w.Pos().X) > area.Min.X+v.Covered && int(w.Pos().X+w.Size().X) >= area.Max.X {
			covered = max(covered, area.Max.X-int(w.Pos().X))
		}
	}
	was := v.CoveredRight
	v.CoveredRight = covered
	if m := c.Editor.Tilemap(); m != nil && was == 0 && covered > 0 && s.gesture == idle {
		box, seen := m.Bounds(), v.View.Box()
		if right := v.View.ToScreen(box.Corners()[2]).X(); seen.Union(box) == seen && int(right) > area.Dx()-covered {
			v.Frame(box)
			c.Wake()
		}
	}
}

// navigate pans and zooms.
func (s *SceneView) navigate(v *editor.SceneView) {
	io := imgui.CurrentIO()
	if imgui.IsItemActivated() && (imgui.IsMouseClickedBool(imgui.MouseButtonMiddle) || spaceHeld()) {
		s.gesture = panning
	} else if s.gesture == panning {
		v.View = v.View.Panned(float64(io.MouseDelta().X), float64(io.MouseDelta().Y))
	}
	if s.Hovered && (s.gesture == panning || spaceHeld()) {
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	if s.Hovered {
		s.scroll(v, io.MouseWheelH(), io.MouseWheel())
	}
}

// scroll pans or zooms by some notches of the wheel. A trackpad gives fractions of a notch, and Windows reports a pinch
// as Ctrl and the wheel.
func (s *SceneView) scroll(v *editor.SceneView, left, up float32) {
	const notchPixels, notchesToDouble = 40, 2
	at, pinching := imgui.MousePos(), imgui.CurrentIO().KeyCtrl()
	x, y := float64(at.X)-float64(s.frame.Area.Min.X), float64(at.Y)-float64(s.frame.Area.Min.Y)
	pan := ui.V(left, 0)
	switch {
	case s.ScrollPans && !pinching:
		pan.Y = up
	case pinching && up != float32(int(up)):
		v.View = v.View.Zoomed(v.View.Scale*math.Exp2(float64(up)/notchesToDouble), x, y)
	default:
		s.wheel += up
	}
	pan = pan.Mul(ui.Px(notchPixels))
	if pan != (imgui.Vec2{}) {
		v.View = v.View.Panned(float64(pan.X), float64(pan.Y))
	}
	if stops := int(s.wheel); stops != 0 {
		s.wheel -= float32(stops)
		v.ZoomBy(stops, x, y)
	}
}
