package sceneview

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// clickMode returns how a click changes the selection, given the modifier keys that are down.
func clickMode() editor.ClickMode {
	io := imgui.CurrentIO()
	switch {
	case io.KeyShift():
		return editor.ClickExtends
	case io.KeyCtrl():
		return editor.ClickToggles
	}
	return editor.ClickReplaces
}

// drawRubberBand draws the box that the Select tool is dragging out.
func (s *SceneView) drawRubberBand(ed *editor.Editor) {
	if band, dragging := ed.SceneView.RubberBand(); dragging {
		s.useParallaxOf(nil)
		imgui.WindowDrawList().AddRectFilled(s.toPixel(fixed.Vec{X: band.Min.X, Y: band.Max.Y}), s.toPixel(fixed.Vec{X: band.Max.X, Y: band.Min.Y}), ui.Accent.Alpha(.18).U32())
		s.drawBox(band, ui.Black.Alpha(.5), 3)
		s.drawBox(band, ui.White, 1)
		s.useParallaxOf(ed.Selected())
	}
}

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

// drawSelection outlines what is selected and what a click would select, and draws the arrows that move the selection.
func (s *SceneView) drawSelection(ed *editor.Editor) {
	e, handle := ed.Selected(), s.moveHandleAt(ed, imgui.MousePos())
	if s.Hovered && s.gesture == idle && handle == editor.NoHandle {
		if under := stage.EditorContext(s.frame.View).Pick(ed.Scene, s.Pointer.Add(s.parallax)); under != nil && under != e && scene.Get[*tilemap.Tilemap](under) == nil {
			s.useParallaxOf(under)
			s.drawBox(editor.Extent(under), ui.White.Alpha(.7), 1)
			s.useParallaxOf(e)
		}
	}
	s.drawRubberBand(ed)
	if e == nil {
		return
	}
	if ed.SeveralSelected() {
		s.drawMultiSelection(ed)
	} else if ed.Tilemap() == nil {
		s.drawBox(editor.Extent(e), ui.Accent, 2)
	}
	list, at := imgui.WindowDrawList(), s.toPixel(e.Position())
	colorOf := func(which editor.Handle, color ui.Color) uint32 {
		if s.Hovered && handle == which {
			return ui.White.U32()
		}
		return color.U32()
	}
	for i, direction := range []imgui.Vec2{{X: 1}, {Y: -1}} {
		tip, side := at.Add(direction.Mul(ui.Px(armLength))), ui.V(-direction.Y, direction.X).Mul(ui.Px(6))
		base, color := tip.Sub(direction.Mul(ui.Px(13))), colorOf(editor.XHandle+editor.Handle(i), []ui.Color{0xF2565BFF, 0x8CE85CFF}[i])
		list.AddLineV(at, base, ui.Black.Alpha(.5).U32(), ui.Px(4))
		list.AddLineV(at, base, color, ui.Px(2))
		list.AddTriangleFilled(tip, base.Add(side), base.Sub(side), color)
		list.AddTriangle(tip, base.Add(side), base.Sub(side), ui.Black.Alpha(.5).U32())
	}
	list.AddRectFilledV(at.Sub(ui.PxV(6, 6)), at.Add(ui.PxV(6, 6)), ui.Black.Alpha(.5).U32(), ui.Px(3), 0)
	list.AddRectFilledV(at.Sub(ui.PxV(5, 5)), at.Add(ui.PxV(5, 5)), colorOf(editor.FreeHandle, ui.Accent), ui.Px(2), 0)
}

// armLength is the length in pixels of the arrows that move the selection.
const armLength = 60

// moveHandleAt returns the arrow or square that moves the selection, if one is at a point on screen.
func (s *SceneView) moveHandleAt(ed *editor.Editor, point imgui.Vec2) editor.Handle {
	if _, handle := s.objectHandleAt(ed, point); ed.Selected() == nil || handle != nil {
		return editor.NoHandle
	}
	from, slack := point.Sub(s.ToScreen(ed.Selected().Position())), ui.Px(8)
	across, upright := max(from.X, -from.X) <= slack, max(from.Y, -from.Y) <= slack
	switch {
	case across && upright:
		return editor.FreeHandle
	case upright && from.X > 0 && from.X <= ui.Px(armLength):
		return editor.XHandle
	case across && from.Y < 0 && -from.Y <= ui.Px(armLength):
		return editor.YHandle
	}
	return editor.NoHandle
}

// handleReach is how near to a handle, in pixels, the pointer must be to take it.
const handleReach = 8

// objectHandleAt returns the selected map object and its nearest handle, which is nil if none is within reach of a
// point on screen.
func (s *SceneView) objectHandleAt(ed *editor.Editor, point imgui.Vec2) (o *mapobject.MapObject, nearest *mapobject.Handle) {
	o, handles := ed.SceneView.ObjectHandles(float64(ui.Px(handleReach)))
	least := ui.Px(handleReach)
	for i, handle := range handles {
		if gap := longestSide(s.ToScreen(handle.At).Sub(point)); gap < least {
			least, nearest = gap, &handles[i]
		}
	}
	return o, nearest
}

// dragObjectHandle offers the pointer to the selected map object's handles, and reports whether they took it.
func (s *SceneView) dragObjectHandle(c *ui.Context) bool {
	v, io := c.Editor.SceneView, imgui.CurrentIO()
	if s.handleDrag != nil {
		c.Report(s.handleDrag.Drag(s.Pointer, io.KeyCtrl(), io.KeyShift()))
		if !imgui.IsItemActive() {
			v.ReleaseSelect()
			s.handleDrag, s.gesture = nil, idle
		}
		return true
	}
	if !imgui.IsItemActivated() || s.gesture != idle {
		return false
	}
	o, handle := s.objectHandleAt(c.Editor, imgui.MousePos())
	switch {
	case handle == nil:
		return false
	case imgui.IsMouseClickedBool(imgui.MouseButtonLeft):
		s.handleDrag, s.gesture = v.PressHandle(o, *handle, s.Pointer), moving
	case handle.Kind == mapobject.MovePoint:
		c.Report(o.RemovePoint(*handle))
	}
	return true
}

var handleHelp = [...]string{
	mapobject.Resize:    "Drag to resize. Shift keeps the proportions, and Ctrl snaps.",
	mapobject.MovePoint: "Drag to move the point. Ctrl snaps. Right-click removes it.",
	mapobject.AddPoint:  "Drag to add a point.",
	mapobject.Rotate:    "Drag to rotate. Shift goes in steps of 15°.",
}

// drawObjectHandles draws the selected map object's handles.
func (s *SceneView) drawObjectHandles(ed *editor.Editor) {
	_, handles := ed.SceneView.ObjectHandles(float64(ui.Px(handleReach)))
	var hovered *mapobject.Handle
	if s.Hovered && s.gesture == idle {
		_, hovered = s.objectHandleAt(ed, imgui.MousePos())
	}
	list, seen := imgui.WindowDrawList(), s.frame.View.Box().Moved(s.parallax.Neg())
	for _, handle := range handles {
		if !seen.Contains(handle.At) {
			continue
		}
		at, fill, corners := s.toPixel(handle.At), ui.White, int32(16)
		if hovered != nil && *hovered == handle {
			fill = ui.Caution
		}
		switch handle.Kind {
		case mapobject.Resize:
			list.AddRectFilled(at.Sub(ui.PxV(5, 5)), at.Add(ui.PxV(5, 5)), ui.Black.Alpha(.8).U32())
			list.AddRectFilled(at.Sub(ui.PxV(4, 4)), at.Add(ui.PxV(4, 4)), fill.U32())
			continue
		case mapobject.AddPoint:
			corners = 4
		case mapobject.Rotate:
			list.AddLineV(s.toPixel(handle.From), at, ui.Accent.U32(), ui.Px(1))
		}
		list.AddNgonFilled(at, ui.Px(5.5), ui.Black.Alpha(.8).U32(), corners)
		list.AddNgonFilled(at, ui.Px(4), fill.U32(), corners)
	}
	if hovered != nil {
		s.drawHint(handleHelp[hovered.Kind])
	}
}

// drawHint writes a line of help at the top of the view, where it does not cover what is being dragged.
func (s *SceneView) drawHint(text string) {
	size, pad := ui.TextSize(text), ui.PxV(8, 4)
	at := ui.V(float32(math.Round(float64(float32(s.frame.Area.Min.X+s.frame.Area.Max.X)-size.X)/2)), float32(s.frame.Area.Min.Y)+ui.Px(12))
	imgui.WindowDrawList().AddRectFilledV(at.Sub(pad), at.Add(size).Add(pad), ui.Black.Alpha(.75).U32(), ui.Px(4), 0)
	ui.DrawText(at.Add(ui.V(0, size.Y/2)), ui.White, text)
}
