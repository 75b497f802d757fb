package sceneview

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/paint"
)

// gesture is what the button that is down is doing.
type gesture uint8

const (
	resting gesture = iota
	panning
	painting
	picking
	grabbing
	moving
)

// point feeds the pointer to the tools, and gives the preview to show.
func (s *SceneView) point(c *ui.Context) *paint.Preview {
	v, io := c.Editor.SceneView, imgui.CurrentIO()
	at := v.PointerFor(v.Tool())
	at.At, at.Erase = s.Pointer, io.KeyShift()
	if imgui.IsItemActivated() && s.gesture != panning {
		s.press(c, at)
	} else if s.gesture != resting {
		s.drag(c, at)
	}
	if !imgui.IsItemActive() {
		s.release(c, at)
	}
	if at.Map = v.Painting(); at.Map == nil || !s.Hovered || s.gesture == panning || s.gesture == resting && spaceHeld() {
		return nil
	}
	if s.gesture == picking || s.gesture == resting && io.KeyCtrl() {
		return v.Painter.Aim(at)
	}
	return v.Painter.Ghost(at)
}

func (s *SceneView) press(c *ui.Context, at paint.Pointer) {
	v, left := c.Editor.SceneView, imgui.IsMouseClickedBool(imgui.MouseButtonLeft)
	switch {
	case at.Map == nil && left:
		s.gesture = moving
		v.PressSelect(at.At.Add(s.drift), s.handleAt(c.Editor, imgui.MousePos()), pressing())
	case at.Map == nil:
	case !left:
		s.gesture = grabbing
		v.Painter.Grab(at)
	case imgui.CurrentIO().KeyCtrl():
		s.gesture = picking
		v.Painter.Pick(at)
	default:
		s.gesture = painting
		c.Report(v.Painter.Press(at))
	}
}

func (s *SceneView) drag(c *ui.Context, at paint.Pointer) {
	v := c.Editor.SceneView
	if s.gesture == moving {
		c.Report(v.DragSelect(at.At.Add(s.drift), imgui.CurrentIO().KeyCtrl()))
	}
	if at.Map == nil || !v.Painter.Dragging() {
		return
	}
	// The trail can be ahead of ImGui's pointer, which then has nothing to add.
	way := []imgui.Vec2{imgui.MousePos()}
	if s.gesture == painting {
		way = s.Trail()
	}
	for _, point := range way {
		if at.At = s.toWorld(point); c.Report(v.Painter.Move(at)) {
			v.LetGo()
			return
		}
	}
}

func (s *SceneView) release(c *ui.Context, at paint.Pointer) {
	if s.gesture == resting {
		return
	}
	if s.gesture == moving {
		c.Editor.SceneView.ReleaseSelect()
	}
	if v := c.Editor.SceneView; at.Map != nil && v.Painter.Dragging() {
		c.Report(v.Painter.Release(at))
	} else {
		v.LetGo()
	}
	s.gesture = resting
}
