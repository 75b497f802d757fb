package sceneview

import (
	"image"
	"math"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/game/conveyor"
	"tilewright/world/game/gridmove"
	"tilewright/world/game/line"
	"tilewright/world/game/mapobject"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// drawOverlay draws all that the editor adds on top of the scene.
func (s *SceneView) drawOverlay(c *ui.Context) {
	ed := c.Editor
	s.useParallaxOf(nil)
	if camera := stage.MainCamera(ed.Scene); camera != nil {
		s.drawBox(camera.Box(), ui.White.Alpha(.3), 1)
	}
	m := ed.Tilemap()
	if nearest := mapobject.NearestMap(ed.Scene, ed.Selected()); m == nil && nearest != nil && ed.SceneView.ShowGrid {
		s.drawGrid(nearest, .5)
	}
	s.useParallaxOf(ed.Selected())
	if m != nil {
		if ed.SceneView.ShowGrid {
			s.drawGrid(m, 1)
		}
		s.drawCellBox(m, image.Rectangle{Max: m.Size()}, ui.Accent.Alpha(.85), 1)
		s.drawCellMarks(m)
	}
	s.useParallaxOf(nil)
	s.drawCollisions(ed)
	s.drawBeltFlow(ed)
	if s.playedMap == nil { // Players see no objects.
		s.drawObjectMarks(ed)
	}
	s.useParallaxOf(ed.Selected())
	s.drawToolOverlay(c)
	if ed.SceneView.Painting() == nil {
		s.drawPath(ed.Selected())
		s.drawGuides(ed.Selected())
		s.drawSelection(ed)
		s.drawSketch(c, s.sketch)
	}
	if ed.Scene.Count() == 0 {
		const hint = "An empty scene. Entity → Level → Tilemap makes a map to paint."
		ui.DrawText(ui.ItemCenter().Sub(ui.V(ui.TextSize(hint).X/2, 0)), ui.DimInk, hint)
	}
}

// drawGuides outlines the ranges and zones of an entity, which may be nil.
func (s *SceneView) drawGuides(e *scene.Entity) {
	if e == nil {
		return
	}
	for _, c := range e.Components() {
		guider, ok := c.(stage.Guider)
		if !ok {
			continue
		}
		for _, guide := range guider.Guides() {
			corners := guide.Moved(stage.LiftOf(e)).Corners
			s.drawLine(corners, !guide.Open, ui.Black.Alpha(.4), 3) // The dark edge keeps the line visible on pale art.
			s.drawLine(corners, !guide.Open, ui.Caution, 1)
		}
	}
}

// cellsInView returns the map's cells that are on screen, with a small margin.
func (s *SceneView) cellsInView(m *tilemap.Tilemap) image.Rectangle {
	box := s.frame.View.Box().Moved(m.Entity().Position().Add(s.parallax).Neg())
	if surface := m.Surface(); surface != nil {
		box.Min.Y -= surface.MaxLift()
	}
	return grid.Covering(m.Geometry(), box).Inset(-2)
}

// drawPolygon draws a closed line through points in the world.
func (s *SceneView) drawPolygon(corners []fixed.Vec, color ui.Color, thickness float32) {
	s.drawLine(corners, true, color, thickness)
}

// drawLine draws a line through points in the world and, if it is closed, back to the first.
func (s *SceneView) drawLine(corners []fixed.Vec, closed bool, color ui.Color, thickness float32) {
	if len(corners) == 0 {
		return
	}
	flags := imgui.DrawFlagsNone
	if closed {
		flags = imgui.DrawFlagsClosed
	}
	list, centre := imgui.WindowDrawList(), float32(int(ui.Px(thickness))%2)/2
	for _, corner := range corners { // The binding's AddPolyline copies only its first point.
		list.PathLineTo(s.toPixel(corner).Add(ui.V(centre, centre)))
	}
	list.PathStrokeV(color.U32(), flags, ui.Px(thickness))
}

// pixels converts a length in the world to screen pixels.
func (s *SceneView) pixels(length fixed.Num) float32 {
	return float32(length.Float() * s.frame.View.Scale)
}

// longestSide returns the larger of a vector's horizontal and vertical lengths.
func longestSide(v imgui.Vec2) float32 { return max(v.X, -v.X, v.Y, -v.Y) }

// toPixel is ToScreen rounded to a whole pixel, which keeps lines sharp.
func (s *SceneView) toPixel(p fixed.Vec) imgui.Vec2 { return roundToPixel(s.ToScreen(p)) }

func roundToPixel(p imgui.Vec2) imgui.Vec2 {
	return ui.V(float32(math.Round(float64(p.X))), float32(math.Round(float64(p.Y))))
}

func (s *SceneView) drawBox(box fixed.Box, color ui.Color, thickness float32) {
	corners := box.Corners()
	s.drawPolygon(corners[:], color, thickness)
}

// drawCellBox outlines a box of cells. The box is clipped to the view, so that a huge one costs no more.
func (s *SceneView) drawCellBox(m *tilemap.Tilemap, cells image.Rectangle, color ui.Color, thickness float32) {
	if cells = cells.Intersect(s.cellsInView(m)); !cells.Empty() {
		s.drawPolygon(m.Outline(cells), color, thickness)
	}
}

// drawGrid draws the lines between cells. They fade out as cells get small.
func (s *SceneView) drawGrid(m *tilemap.Tilemap, strength float32) {
	geometry, list := m.Geometry(), imgui.WindowDrawList()
	straight, smallest := geometry.Period() == image.Pt(1, 1), float32(7)
	surface := m.Surface()
	if !straight || surface != nil {
		smallest = 18 // Such cells take a polygon each, which is slower.
	}
	side := s.pixels(geometry.CellSize().Y) / ui.Px(1)
	cells := s.cellsInView(m).Intersect(image.Rectangle{Max: m.Size()})
	if side <= smallest || cells.Empty() {
		return
	}
	color := ui.Color(0x707888FF).Alpha(strength * .3 * min(side/smallest-1, 1)) // A grey that shows on light and dark.
	if surface != nil {
		s.drawRaisedGrid(m, surface, cells, color)
		return
	}
	if !straight {
		for row := range geometry.Rows(cells) {
			for i := range row.Count {
				s.drawPolygon(m.Outline(grid.One(row.Cell(i))), color.Alpha(float32(color&255)/510), 1)
			}
		}
		return
	}
	ink := color.U32()
	line := func(x0, y0, x1, y1 int) {
		from := s.toPixel(m.PointAt(fixed.Vec{X: fixed.FromInt(x0), Y: fixed.FromInt(y0)}))
		to := s.toPixel(m.PointAt(fixed.Vec{X: fixed.FromInt(x1), Y: fixed.FromInt(y1)}))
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

// drawCellMarks puts a dot on a layer's pinned cells, and a diamond on the cells that have values of their own.
func (s *SceneView) drawCellMarks(m *tilemap.Tilemap) {
	const smallestCell = 12
	side := s.pixels(m.Geometry().CellSize().X)
	if side < ui.Px(smallestCell) {
		return
	}
	list, cells, radius := imgui.WindowDrawList(), s.cellsInView(m), min(side/7, ui.Px(5))
	mark := func(cell image.Point, across float32, corners int32, color ui.Color) {
		at := roundToPixel(s.ToScreen(m.ShownCenter(cell)).Add(ui.V(across*side/5, 0)))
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

// drawChunks outlines the chunks that the selected layer is stored in. With no layer selected, it uses the first map.
func (s *SceneView) drawChunks(ed *editor.Editor) {
	m := ed.Tilemap()
	if maps := scene.All[*tilemap.Tilemap](ed.Scene); m == nil && len(maps) > 0 {
		m = maps[0]
	}
	if s.Chunks == nil || !*s.Chunks || m == nil {
		return
	}
	const fewestPixels = 24
	s.useParallaxOf(m.Entity())
	defer s.useParallaxOf(ed.Selected())
	if m.Geometry().CellSize().X.Float()*s.frame.View.Scale*tile.ChunkSide >= fewestPixels {
		for cells := range m.Cells().FilledChunks(s.cellsInView(m)) {
			s.drawCellBox(m, cells, ui.Caution, 1)
		}
	}
}

// drawPath draws the path that an entity's Grid Movement is about to walk.
func (s *SceneView) drawPath(e *scene.Entity) {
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
		from := e.Position().Add(stage.LiftOf(e))
		for _, cell := range cells {
			to := b.Map.ShownCenter(cell)
			if shown.Contains(to) {
				list.AddLineV(s.ToScreen(from), s.ToScreen(to), pen.color.U32(), ui.Px(pen.width))
			}
			from = to
		}
		list.AddCircleFilled(s.ToScreen(from), ui.Px(4+pen.width/2), pen.color.U32())
	}
}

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
		taken = drawTag(taken, s.ToScreen(m.CellCenter(gauge.Cell)).Sub(ui.V(0, ui.Px(side/4))), ink, text)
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
