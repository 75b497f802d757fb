package sceneview

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/game/mapobject"
)

const gripReach = 8

// gripAt finds the selected object's nearest handle, if one is within reach of a point on screen.
func (s *SceneView) gripAt(ed *editor.Editor, point imgui.Vec2) (o *mapobject.MapObject, nearest *mapobject.Handle) {
	o, grips := ed.SceneView.ObjectHandles(float64(ui.Px(gripReach)))
	least := ui.Px(gripReach)
	for i, grip := range grips {
		if gap := s.ToScreen(grip.At).Sub(point); max(gap.X, -gap.X, gap.Y, -gap.Y) < least {
			least, nearest = max(gap.X, -gap.X, gap.Y, -gap.Y), &grips[i]
		}
	}
	return o, nearest
}

// reshape gives the pointer to the selected object's handles, and says whether they took it.
func (s *SceneView) reshape(c *ui.Context) bool {
	v, io := c.Editor.SceneView, imgui.CurrentIO()
	if s.reshaping != nil {
		c.Report(s.reshaping.Drag(s.Pointer, io.KeyCtrl(), io.KeyShift()))
		if !imgui.IsItemActive() {
			v.ReleaseSelect()
			s.reshaping, s.gesture = nil, resting
		}
		return true
	}
	if !imgui.IsItemActivated() || s.gesture != resting {
		return false
	}
	switch o, grip := s.gripAt(c.Editor, imgui.MousePos()); {
	case grip == nil:
		return false
	case imgui.IsMouseClickedBool(imgui.MouseButtonLeft):
		s.reshaping, s.gesture = v.PressHandle(o, *grip, s.Pointer), moving
	case grip.Kind == mapobject.MovePoint:
		c.Report(o.RemovePoint(*grip))
	}
	return true
}

var gripHelp = [...]string{
	mapobject.Resize:    "Drag to resize. Shift keeps the proportions, and Ctrl snaps.",
	mapobject.MovePoint: "Drag to move the point. Ctrl snaps. Right-click removes it.",
	mapobject.AddPoint:  "Drag to add a point.",
	mapobject.Rotate:    "Drag to rotate. Shift goes in steps of 15°.",
}

// grips draws the selected object's handles.
func (s *SceneView) grips(ed *editor.Editor) {
	_, grips := ed.SceneView.ObjectHandles(float64(ui.Px(gripReach)))
	var hovered *mapobject.Handle
	if s.Hovered && s.gesture == resting {
		_, hovered = s.gripAt(ed, imgui.MousePos())
	}
	list, seen := imgui.WindowDrawList(), s.frame.View.Box().Moved(s.drift.Neg())
	for _, grip := range grips {
		if !seen.Contains(grip.At) {
			continue
		}
		at, fill, radius, corners := whole(s.ToScreen(grip.At)), ui.White, float32(4), int32(16)
		if hovered != nil && *hovered == grip {
			fill = ui.Caution
		}
		switch grip.Kind {
		case mapobject.Resize:
			list.AddRectFilled(at.Sub(ui.PxV(5, 5)), at.Add(ui.PxV(5, 5)), ui.Black.Alpha(.8).U32())
			list.AddRectFilled(at.Sub(ui.PxV(4, 4)), at.Add(ui.PxV(4, 4)), fill.U32())
			continue
		case mapobject.AddPoint:
			corners = 4
		case mapobject.Rotate:
			list.AddLineV(whole(s.ToScreen(grip.From)), at, ui.Accent.U32(), ui.Px(1))
		}
		list.AddNgonFilled(at, ui.Px(radius+1.5), ui.Black.Alpha(.8).U32(), corners)
		list.AddNgonFilled(at, ui.Px(radius), fill.U32(), corners)
	}
	if hovered != nil {
		s.hint(gripHelp[hovered.Kind])
	}
}

// hint writes a line at the top of the view, where it covers nothing that is being pulled.
func (s *SceneView) hint(text string) {
	size, pad := ui.TextSize(text), ui.PxV(8, 4)
	at := ui.V(float32(math.Round(float64(float32(s.frame.Area.Min.X+s.frame.Area.Max.X)-size.X)/2)), float32(s.frame.Area.Min.Y)+ui.Px(12))
	imgui.WindowDrawList().AddRectFilledV(at.Sub(pad), at.Add(size).Add(pad), ui.Black.Alpha(.75).U32(), ui.Px(4), 0)
	ui.DrawText(at.Add(ui.V(0, size.Y/2)), ui.White, text)
}
