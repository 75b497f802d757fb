package sceneview

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/game/gridmove"
	"tilewright/world/scene"
)

// path draws the way that a grid mover means to walk: to its goal, to whom it chases or round its patrol.
func (s *SceneView) path(e *scene.Entity) {
	m := scene.Get[*gridmove.GridMovement](e)
	if m == nil {
		return
	}
	cells, list := m.Path(), imgui.WindowDrawList()
	if len(cells) < 2 {
		return
	}
	b := m.Board()
	shown := s.frame.View.Box().Grown(2 * b.Geometry.CellSize().Longest())
	for _, pen := range []struct {
		color ui.Color
		width float32
	}{{ui.Black.Alpha(.5), 5}, {ui.Accent, 2}} {
		from := e.Position()
		for _, cell := range cells {
			to := b.Center(cell)
			if shown.Contains(to) {
				list.AddLineV(s.ToScreen(from), s.ToScreen(to), pen.color.U32(), ui.Px(pen.width))
			}
			from = to
		}
		list.AddCircleFilled(s.ToScreen(from), ui.Px(4+pen.width/2), pen.color.U32())
	}
}
