package sceneview

import (
	"image"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/keymap"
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
	// onEntities is a drag of a tool that works on entities.
	onEntities
	movingAxis
)

// updateTool passes the pointer to the current tool, and returns the preview to show, or nil.
func (s *SceneView) updateTool(c *ui.Context) *paint.Preview {
	v, io := c.Editor.SceneView, imgui.CurrentIO()
	at := v.Pointer()
	at.MoveTo(s.Pointer)
	at.Erase, at.Subtract = io.KeyShift() || v.Painter.Erasing(), io.KeyCtrl() || io.KeyAlt()
	shown := paint.Pointer{At: s.Pointer.Add(s.parallax), Shift: io.KeyShift(), Ctrl: io.KeyCtrl()}
	if at.Map == nil && s.gesture == idle || s.gesture == onEntities {
		at = shown
	}
	if imgui.IsItemActivated() && s.gesture != panning {
		s.press(c, at)
	} else if s.gesture != idle {
		s.drag(c, at)
	}
	if !imgui.IsItemActive() {
		s.release(c, at)
	}
	at.Map = v.Painting()
	s.sketch = paint.Sketch{Gizmo: at.Map == nil && !v.Tool().OnObjects()}
	if !s.Hovered || s.gesture == panning || s.gesture == idle && spaceHeld() {
		return nil
	}
	switch {
	case at.Map == nil || s.gesture == onEntities:
		s.sketch = v.Painter.Sketch(shown)
		return nil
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
		s.gesture = onEntities
		c.Report(v.Painter.Press(at))
	case at.Map == nil:
		c.Report(v.Painter.RightClick(at))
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
	if s.gesture == onEntities {
		c.Report(v.Painter.Move(at))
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
		points = s.PointerPath()
	}
	for _, point := range points {
		at.MoveTo(s.toWorld(point))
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
	if v := c.Editor.SceneView; (at.Map != nil || s.gesture == onEntities) && v.Painter.Dragging() {
		c.Edit(v.Painter.Slow(at), "Painting", func() error { return v.Painter.Release(at) })
	} else {
		v.EndDrag()
	}
	s.gesture = idle
}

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
	const notchesToDouble = 2
	notchPixels := float32(40)
	if keymap.OnMac { // There GLFW counts a notch for each ten points that the fingers move.
		notchPixels = 10
	}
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
