package sceneview

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/editor/paint"
)

// gesture is what the current drag of the mouse is doing.
type gesture uint8

const (
	idle gesture = iota
	panning
	painting
	picking
	capturing
	moving
	movingAxis
)

// updateTool passes the pointer to the current tool, and returns the preview to show, or nil.
func (s *SceneView) updateTool(c *ui.Context) *paint.Preview {
	v, io := c.Editor.SceneView, imgui.CurrentIO()
	at := v.PointerFor(v.Tool())
	at.At, at.Erase, at.Subtract = s.Pointer, io.KeyShift() || v.Painter.Erasing(), io.KeyCtrl() || io.KeyAlt()
	if imgui.IsItemActivated() && s.gesture != panning {
		s.press(c, at)
	} else if s.gesture != idle {
		s.drag(c, at)
	}
	if !imgui.IsItemActive() {
		s.release(c, at)
	}
	at.Map = v.Painting()
	if at.Map == nil || !s.Hovered || s.gesture == panning || s.gesture == idle && spaceHeld() {
		return nil
	}
	switch {
	case s.gesture == movingAxis || s.gesture == idle && s.knobAt(c.Editor) >= 0:
		imgui.SetMouseCursor(imgui.MouseCursorHand)
		return nil
	case s.gesture == picking || s.gesture == idle && picksTile(v, at):
		return v.Painter.PreviewPick(at)
	case v.Painter.MovesSelection(at):
		imgui.SetMouseCursor(imgui.MouseCursorResizeAll)
	}
	return v.Painter.Preview(at)
}

// picksTile reports whether a click would pick the tile under the pointer instead of painting.
func picksTile(v *editor.SceneView, at paint.Pointer) bool {
	return imgui.CurrentIO().KeyCtrl() && !v.Tool().SelectsCells() && !v.Painter.Pasting(at.Map)
}

func (s *SceneView) press(c *ui.Context, at paint.Pointer) {
	v, left := c.Editor.SceneView, imgui.IsMouseClickedBool(imgui.MouseButtonLeft)
	switch {
	case at.Map == nil && left:
		s.gesture = moving
		v.PressSelect(at.At.Add(s.parallax), s.moveHandleAt(c.Editor, imgui.MousePos()), clickMode())
	case at.Map == nil:
	case !left:
		s.gesture = capturing
		v.Painter.BeginCapture(at)
	case s.knobAt(c.Editor) >= 0:
		s.gesture, s.knob = movingAxis, s.knobAt(c.Editor)
	case picksTile(v, at):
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
		c.Report(v.DragSelect(at.At.Add(s.parallax), imgui.CurrentIO().KeyCtrl()))
	}
	if s.gesture == movingAxis && at.Map != nil {
		dragAxis(v.Painter, at, s.knob)
	}
	if at.Map == nil || !v.Painter.Dragging() {
		return
	}
	// Painting follows every position that the pointer passed through. The trail can be ahead of ImGui's pointer, so that is not added.
	points := []imgui.Vec2{imgui.MousePos()}
	if s.gesture == painting {
		points = s.Trail()
	}
	for _, point := range points {
		at.At = s.toWorld(point)
		if c.Report(v.Painter.Move(at)) {
			v.EndDrag()
			return
		}
	}
}

func (s *SceneView) release(c *ui.Context, at paint.Pointer) {
	if s.gesture == idle {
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
	s.gesture = idle
}
