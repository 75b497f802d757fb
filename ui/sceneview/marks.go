package sceneview

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// marks puts a dot on a layer's pinned cells, and a diamond on those with values of their own.
func (s *SceneView) marks(m *tilemap.Tilemap) {
	const smallestCell = 12
	side := float32(m.Geometry().CellSize().X.Float() * s.frame.View.Scale)
	if side < ui.Px(smallestCell) {
		return
	}
	list, cells, radius := imgui.WindowDrawList(), s.inView(m), min(side/7, ui.Px(5))
	mark := func(cell image.Point, across float32, corners int32, color ui.Color) {
		at := whole(s.ToScreen(m.CellCenter(cell)).Add(ui.V(across*side/5, 0)))
		list.AddNgonFilled(at, radius+ui.Px(1.5), ui.Black.Alpha(.7).U32(), corners)
		list.AddNgonFilled(at, radius, color.U32(), corners)
	}
	if !m.Baked { // Baking pins nearly every RPG Maker piece.
		for cell := range m.Pins.Within(cells) {
			mark(cell, -1, 10, ui.White)
		}
	}
	if own := scene.Get[*tilemap.CellValues](m.Entity()); own != nil {
		for cell := range own.Cells.Within(cells) {
			mark(cell, 1, 4, ui.Caution)
		}
	}
}
