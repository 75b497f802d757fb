package sceneview

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/game/mapobject"
)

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
		at, fill, radius, corners := roundToPixel(s.ToScreen(handle.At)), ui.White, float32(4), int32(16)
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
			list.AddLineV(roundToPixel(s.ToScreen(handle.From)), at, ui.Accent.U32(), ui.Px(1))
		}
		list.AddNgonFilled(at, ui.Px(radius+1.5), ui.Black.Alpha(.8).U32(), corners)
		list.AddNgonFilled(at, ui.Px(radius), fill.U32(), corners)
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
