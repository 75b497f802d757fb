package sceneview

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/world/game/line"
	"tilewright/world/tilemap"
)

// arrows shows the way that each belt of a line would carry.
func (s *SceneView) arrows(m *tilemap.Tilemap, belts []line.Cell) {
	if len(belts) == 0 {
		return
	}
	list, inView := imgui.WindowDrawList(), s.inView(m)
	for _, c := range belts {
		if !c.Cell.In(inView) {
			continue
		}
		middle, reach := m.GridAt(m.CellCenter(c.Cell)), c.Size()/10
		corner := func(along, side int) imgui.Vec2 {
			by := fixed.Vec{X: reach * fixed.Num(along*c.Way.X+side*c.Way.Y), Y: reach * fixed.Num(side*c.Way.X-along*c.Way.Y)}
			return s.ToScreen(m.PointAt(middle.Add(by)))
		}
		tip, left, right := corner(2, 0), corner(-1, 2), corner(-1, -2)
		list.AddTriangleV(tip, left, right, ui.Black.Alpha(.5).U32(), ui.Px(3))
		list.AddTriangleFilled(tip, left, right, ui.White.U32())
	}
}
