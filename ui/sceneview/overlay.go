package sceneview

import (
	"image"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

func (s *SceneView) overlay(c *ui.Context) {
	ed := c.Editor
	s.follow(nil)
	if camera := stage.MainCamera(ed.Scene); camera != nil {
		s.box(camera.Box(), ui.White.Alpha(.3), 1)
	}
	m := ed.Tilemap()
	if maps := scene.All[*tilemap.Tilemap](ed.Scene); m == nil && len(maps) > 0 && ed.SceneView.ShowGrid {
		s.gridLines(maps[0], .5)
	}
	s.follow(ed.Selected())
	if m != nil {
		if ed.SceneView.ShowGrid {
			s.gridLines(m, 1)
		}
		s.cells(m, image.Rectangle{Max: m.Size()}, ui.Accent.Alpha(.85), 1)
		s.marks(m)
	}
	s.follow(nil)
	s.collisions(ed)
	s.beltFlow(ed)
	s.follow(ed.Selected())
	s.tools(c)
	if ed.SceneView.Painting() == nil {
		s.path(ed.Selected())
		s.selection(ed)
	}
	if ed.Scene.Count() == 0 {
		const hint = "An empty scene. Entity → Level → Tilemap makes a map to paint."
		ui.DrawText(ui.ItemCenter().Sub(ui.V(ui.TextSize(hint).X/2, 0)), ui.DimInk, hint)
	}
}

// inView is the map's cells on screen, and a few more.
func (s *SceneView) inView(m *tilemap.Tilemap) image.Rectangle {
	return grid.Covering(m.Geometry(), s.frame.View.Box().Moved(fixed.Vec{}.Sub(m.Entity().Position()).Sub(s.drift))).Inset(-2)
}

// Polygon draws a closed line through points in the world.
func (s *SceneView) Polygon(corners []fixed.Vec, color ui.Color, thickness float32) {
	if len(corners) == 0 {
		return
	}
	list, centre := imgui.WindowDrawList(), float32(int(ui.Px(thickness))%2)/2
	for _, corner := range corners { // The binding's AddPolyline copies only its first point.
		list.PathLineTo(whole(s.ToScreen(corner)).Add(ui.V(centre, centre)))
	}
	list.PathStrokeV(color.U32(), imgui.DrawFlagsClosed, ui.Px(thickness))
}

func whole(p imgui.Vec2) imgui.Vec2 {
	return ui.V(float32(math.Round(float64(p.X))), float32(math.Round(float64(p.Y))))
}

func (s *SceneView) box(box fixed.Box, color ui.Color, thickness float32) {
	corners := box.Corners()
	s.Polygon(corners[:], color, thickness)
}

// cells outlines a box of cells, cut to the view so that a huge one costs no more.
func (s *SceneView) cells(m *tilemap.Tilemap, cells image.Rectangle, color ui.Color, thickness float32) {
	if cells = cells.Intersect(s.inView(m)); !cells.Empty() {
		s.Polygon(m.Outline(cells), color, thickness)
	}
}

// gridLines fade out as cells get small.
func (s *SceneView) gridLines(m *tilemap.Tilemap, strength float32) {
	geometry, list := m.Geometry(), imgui.WindowDrawList()
	straight, smallest := geometry.Period() == image.Pt(1, 1), float32(7)
	if !straight {
		smallest = 18 // These take a polygon each.
	}
	side := float32(geometry.CellSize().Y.Float()*s.frame.View.Scale) / ui.Px(1)
	cells := s.inView(m).Intersect(image.Rectangle{Max: m.Size()})
	if side <= smallest || cells.Empty() {
		return
	}
	color := ui.Color(0x707888FF).Alpha(strength * .3 * min(side/smallest-1, 1)) // A grey that shows on light and dark.
	if !straight {
		for row := range geometry.Rows(cells) {
			for i := range row.Count {
				s.Polygon(m.Outline(grid.One(row.Cell(i))), color.Alpha(float32(color&255)/510), 1)
			}
		}
		return
	}
	ink := color.U32()
	line := func(x0, y0, x1, y1 int) {
		from := whole(s.ToScreen(m.PointAt(fixed.Vec{X: fixed.FromInt(x0), Y: fixed.FromInt(y0)})))
		to := whole(s.ToScreen(m.PointAt(fixed.Vec{X: fixed.FromInt(x1), Y: fixed.FromInt(y1)})))
		if from.X == to.X || from.Y == to.Y {
			list.AddRectFilled(from, to.Add(ui.V(1, 1)), ink)
		} else {
			list.AddLine(from, to, ink)
		}
	}
	for x := cells.Min.X; x <= cells.Max.X; x++ {
		line(x, cells.Min.Y, x, cells.Max.Y)
	}
	for y := cells.Min.Y; y <= cells.Max.Y; y++ {
		line(cells.Min.X, y, cells.Max.X, y)
	}
}

// selection outlines what a click would select and what is selected, and draws the handles.
func (s *SceneView) selection(ed *editor.Editor) {
	e, handle := ed.Selected(), s.handleAt(ed, imgui.MousePos())
	if s.Hovered && s.gesture == resting && handle == editor.NoHandle {
		if under := stage.EditorContext(s.frame.View).Pick(ed.Scene, s.Pointer.Add(s.drift)); under != nil && under != e && scene.Get[*tilemap.Tilemap](under) == nil {
			s.follow(under)
			s.box(editor.Extent(under), ui.White.Alpha(.7), 1)
			s.follow(e)
		}
	}
	s.band(ed)
	if e == nil {
		return
	}
	if ed.Several() {
		s.several(ed)
	} else if ed.Tilemap() == nil {
		s.box(editor.Extent(e), ui.Accent, 2)
	}
	list, at := imgui.WindowDrawList(), whole(s.ToScreen(e.Position()))
	lit := func(which editor.Handle, color ui.Color) uint32 {
		if s.Hovered && handle == which {
			return ui.White.U32()
		}
		return color.U32()
	}
	for i, way := range []imgui.Vec2{{X: 1}, {Y: -1}} {
		tip, side := at.Add(way.Mul(ui.Px(armLength))), ui.V(-way.Y, way.X).Mul(ui.Px(6))
		base, color := tip.Sub(way.Mul(ui.Px(13))), lit(editor.XHandle+editor.Handle(i), []ui.Color{0xF2565BFF, 0x8CE85CFF}[i])
		list.AddLineV(at, base, ui.Black.Alpha(.5).U32(), ui.Px(4))
		list.AddLineV(at, base, color, ui.Px(2))
		list.AddTriangleFilled(tip, base.Add(side), base.Sub(side), color)
		list.AddTriangle(tip, base.Add(side), base.Sub(side), ui.Black.Alpha(.5).U32())
	}
	list.AddRectFilledV(at.Sub(ui.PxV(6, 6)), at.Add(ui.PxV(6, 6)), ui.Black.Alpha(.5).U32(), ui.Px(3), 0)
	list.AddRectFilledV(at.Sub(ui.PxV(5, 5)), at.Add(ui.PxV(5, 5)), lit(editor.FreeHandle, ui.Accent), ui.Px(2), 0)
}

const armLength = 60

func (s *SceneView) handleAt(ed *editor.Editor, point imgui.Vec2) editor.Handle {
	if _, grip := s.gripAt(ed, point); ed.Selected() == nil || grip != nil {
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
