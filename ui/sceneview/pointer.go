package sceneview

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/editor/paint"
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
	movingAxis
)

// point feeds the pointer to the tools, and gives the preview to show.
func (s *SceneView) point(c *ui.Context) *paint.Preview {
	v, io := c.Editor.SceneView, imgui.CurrentIO()
	at := v.PointerFor(v.Tool())
	at.At, at.Erase, at.Subtract = s.Pointer, io.KeyShift() || v.Painter.Erasing(), io.KeyCtrl() || io.KeyAlt()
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
	switch {
	case s.gesture == movingAxis || s.gesture == resting && s.knobAt(c.Editor) >= 0:
		imgui.SetMouseCursor(imgui.MouseCursorHand)
		return nil
	case s.gesture == picking || s.gesture == resting && picks(v, at):
		return v.Painter.PreviewPick(at)
	case v.Painter.MovesSelection(at):
		imgui.SetMouseCursor(imgui.MouseCursorResizeAll)
	}
	return v.Painter.Preview(at)
}

// picks says whether a click would take up a tile.
func picks(v *editor.SceneView, at paint.Pointer) bool {
	return imgui.CurrentIO().KeyCtrl() && !v.Tool().SelectsCells() && !v.Painter.Pasting(at.Map)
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
		v.Painter.BeginCapture(at)
	case s.knobAt(c.Editor) >= 0:
		s.gesture, s.knob = movingAxis, s.knobAt(c.Editor)
	case picks(v, at):
		s.gesture = picking
		v.Painter.Pick(at)
	default:
		s.gesture = painting
		c.Edit(v.Painter.Slow(at), "Painting", func() error { return v.Painter.Press(at) })
	}
}

func (s *SceneView) drag(c *ui.Context, at paint.Pointer) {
	v := c.Editor.SceneView
	if s.gesture == moving {
		c.Report(v.DragSelect(at.At.Add(s.drift), imgui.CurrentIO().KeyCtrl()))
	}
	if s.gesture == movingAxis && at.Map != nil {
		dragAxis(v.Painter, at, s.knob)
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
		at.At = s.toWorld(point)
		if c.Report(v.Painter.Move(at)) {
			v.EndDrag()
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
		c.Edit(v.Painter.Slow(at), "Painting", func() error { return v.Painter.Release(at) })
	} else {
		v.EndDrag()
	}
	s.gesture = resting
}
