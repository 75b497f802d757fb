package sceneview

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/world/art"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/relief"
)

// drawRaisedGrid draws the lines between the cells of a map with height, on top of the ground that can be seen.
func (s *SceneView) drawRaisedGrid(m *tilemap.Tilemap, surface *relief.Surface, cells image.Rectangle, color ui.Color) {
	list, position, ink := imgui.WindowDrawList(), m.Entity().Position(), color.U32()
	inView := s.frame.View.Box().Grown(surface.Geometry.CellSize().X).Moved(position.Add(s.parallax).Neg())
	for cell := range art.Points(cells) {
		top := surface.Top(cell)
		if !inView.Contains(top[0]) {
			continue
		}
		middle := top[0].Add(top[2]).Part(1, 2)
		for _, end := range [...]fixed.Vec{top[1], top[3]} { // The front edges belong to the cells in front, or are walls.
			nearEdge := top[0].Add(end).Part(3, 8).Add(middle.Part(1, 4))
			if surface.Geometry.CellAt(surface.SeenAt(nearEdge)) == cell {
				list.AddLine(s.toPixel(top[0].Add(position)), s.toPixel(end.Add(position)), ink)
			}
		}
	}
}
