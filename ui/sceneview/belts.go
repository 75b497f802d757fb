package sceneview

import (
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/game/conveyor"
	"tilewright/world/game/line"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// drawBeltFlow shows, for the selected conveyor during play, where items are queuing and how many pass each minute.
func (s *SceneView) drawBeltFlow(ed *editor.Editor) {
	c := scene.Get[*conveyor.Conveyor](ed.Selected())
	if c == nil || !ed.Game.Playing() || c.Tilemap() == nil {
		return
	}
	const smallestShaded, smallestLabelled = 6, 14
	m, list := c.Tilemap(), imgui.WindowDrawList()
	side := s.pixels(m.Geometry().CellSize().X) / ui.Px(1)
	if side < smallestShaded {
		return
	}
	cells, shade := s.cellsInView(m), ui.Danger.Alpha(.33).U32()
	for cell := range c.Network().Queues(cells) {
		at := m.Outline(grid.One(cell))
		list.AddQuadFilled(s.toPixel(at[0]), s.toPixel(at[1]), s.toPixel(at[2]), s.toPixel(at[3]), shade)
	}
	if side < smallestLabelled {
		return
	}
	var taken []image.Rectangle
	for gauge := range c.Network().Gauges(cells) {
		rate := int(math.Round(gauge.PerStep * 60 * play.StepsPerSecond))
		text, ink := strconv.Itoa(rate)+"/min", ui.White
		if rate == 0 {
			ink = ui.DimInk
		}
		size := ui.TextSize(text).Add(ui.PxV(8, 2))
		corner := roundToPixel(s.ToScreen(m.CellCenter(gauge.Cell)).Sub(ui.V(size.X/2, size.Y+ui.Px(side/4))))
		box := image.Rect(int(corner.X), int(corner.Y), int(corner.X+size.X), int(corner.Y+size.Y))
		if slices.ContainsFunc(taken, box.Overlaps) {
			continue
		}
		taken = append(taken, box)
		list.AddRectFilledV(corner, corner.Add(size), ui.Black.Alpha(.75).U32(), ui.Px(4), 0)
		ui.DrawText(corner.Add(ui.PxV(4, 1)), ink, text)
	}
}

// drawBeltArrows shows the direction that each previewed belt would run in.
func (s *SceneView) drawBeltArrows(m *tilemap.Tilemap, belts []line.Cell) {
	if len(belts) == 0 {
		return
	}
	list, inView := imgui.WindowDrawList(), s.cellsInView(m)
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
