package sceneview

import (
	"github.com/AllenDang/cimgui-go/imgui"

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
		s.wheel += io.MouseWheel() // Trackpads give parts of a notch.
	}
	if stops := int(s.wheel); stops != 0 {
		s.wheel -= float32(stops)
		at := imgui.MousePos()
		v.ZoomBy(stops, float64(at.X)-float64(s.frame.Area.Min.X), float64(at.Y)-float64(s.frame.Area.Min.Y))
	}
}
