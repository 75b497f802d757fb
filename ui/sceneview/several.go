package sceneview

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/world/editor"
)

func pressing() editor.Pressing {
	switch io := imgui.CurrentIO(); {
	case io.KeyShift():
		return editor.Extending
	case io.KeyCtrl():
		return editor.Toggling
	}
	return editor.Plainly
}

// band draws the box that the Select tool is dragging out.
func (s *SceneView) band(ed *editor.Editor) {
	if band, dragging := ed.SceneView.Band(); dragging {
		s.follow(nil)
		imgui.WindowDrawList().AddRectFilled(whole(s.ToScreen(fixed.Vec{X: band.Min.X, Y: band.Max.Y})), whole(s.ToScreen(fixed.Vec{X: band.Max.X, Y: band.Min.Y})), ui.Accent.Alpha(.18).U32())
		s.box(band, ui.Black.Alpha(.5), 3)
		s.box(band, ui.White, 1)
		s.follow(ed.Selected())
	}
}

// several outlines each selected entity in view or, if they are too many to tell apart, only the whole.
func (s *SceneView) several(ed *editor.Editor) {
	const mostOutlined = 1000
	boxes, all, shift := ed.SceneView.Outlines()
	seen := s.frame.View.Box().Moved(fixed.Vec{}.Sub(shift))
	var shown []int
	for i := 0; i < len(boxes) && len(shown) <= mostOutlined; i++ {
		if boxes[i].Touches(seen) {
			shown = append(shown, i)
		}
	}
	if len(shown) > mostOutlined {
		s.box(all.Moved(shift), ui.Accent, 2)
		return
	}
	list, ink := imgui.WindowDrawList(), ui.Accent.U32()
	for _, i := range shown {
		box := boxes[i].Moved(shift)
		s.follow(ed.Selection()[i])
		list.AddRectV(whole(s.ToScreen(fixed.Vec{X: box.Min.X, Y: box.Max.Y})), whole(s.ToScreen(fixed.Vec{X: box.Max.X, Y: box.Min.Y})), ink, 0, 0, ui.Px(2))
	}
	s.follow(ed.Selected())
}
