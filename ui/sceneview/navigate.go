package sceneview

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/editor"
)

func spaceHeld() bool { return imgui.IsKeyDown(imgui.KeySpace) && !imgui.CurrentIO().WantTextInput() }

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

// scroll takes notches of a wheel, or a trackpad's parts of one. Windows reports a pinch as Ctrl and the wheel.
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
	if pan = pan.Mul(ui.Px(notchPixels)); pan != (imgui.Vec2{}) {
		v.View = v.View.Panned(float64(pan.X), float64(pan.Y))
	}
	if stops := int(s.wheel); stops != 0 {
		s.wheel -= float32(stops)
		v.ZoomBy(stops, x, y)
	}
}
