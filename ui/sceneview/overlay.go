package sceneview

import (
	"image"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/game/gridmove"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tile"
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

// chunks outlines the chunks that the selected layer is stored in, or with none the first map's.
func (s *SceneView) chunks(ed *editor.Editor) {
	m := ed.Tilemap()
	if maps := scene.All[*tilemap.Tilemap](ed.Scene); m == nil && len(maps) > 0 {
		m = maps[0]
	}
	if s.Chunks == nil || !*s.Chunks || m == nil {
		return
	}
	const fewestPixels = 24
	s.follow(m.Entity())
	defer s.follow(ed.Selected())
	if m.Geometry().CellSize().X.Float()*s.frame.View.Scale*tile.ChunkSide >= fewestPixels {
		for cells := range m.Cells().FilledChunks(s.inView(m)) {
			s.cells(m, cells, ui.Caution, 1)
		}
	}
}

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
