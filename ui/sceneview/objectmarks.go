package sceneview

import (
	"image"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// drawObjectMarks draws objects' paths, links and names.
func (s *SceneView) drawObjectMarks(ed *editor.Editor) {
	if !ed.Objects.ShowLinks && !ed.Objects.ShowNames {
		return
	}
	s.useParallaxOf(nil)
	marks := ed.Objects.Marks()
	if ed.Objects.ShowLinks {
		s.drawDoors(marks.Doors)
		s.drawPaths(ed, marks.Paths)
		s.drawLinks(ed, marks.Arrows)
	}
	if ed.Objects.ShowNames {
		s.drawNames(ed, marks.Names)
	}
}

// parallaxes returns a function that gives each entity's parallax. Most scenes have none to work out.
func (s *SceneView) parallaxes(ed *editor.Editor) func(*scene.Entity) fixed.Vec {
	context := stage.EditorContext(s.frame.View)
	if len(scene.All[*stage.Parallax](ed.Scene)) == 0 {
		return func(*scene.Entity) fixed.Vec { return fixed.Vec{} }
	}
	return context.ParallaxOffset
}

// drawDoors outlines the doors that are in view, in the color of a trigger.
func (s *SceneView) drawDoors(areas []fixed.Box) {
	seen := s.frame.View.Box()
	for _, area := range areas {
		if area.Touches(seen) {
			s.drawBox(area, ui.Black.Alpha(.5), 3)
			s.drawBox(area, ui.Caution, 1)
		}
	}
}

// drawPaths draws the paths that are in view, unless there are too many to follow.
func (s *SceneView) drawPaths(ed *editor.Editor, paths []editor.PathMark) {
	const mostPaths = 200
	seen, parallaxOf := s.frame.View.Box(), s.parallaxes(ed)
	var shown []editor.PathMark
	for _, path := range paths {
		if len(shown) <= mostPaths && path.Box.Moved(parallaxOf(path.Entity)).Touches(seen) {
			shown = append(shown, path)
		}
	}
	for i := 0; i < len(shown) && len(shown) <= mostPaths; i++ {
		s.parallax = parallaxOf(shown[i].Entity)
		s.drawPathMark(shown[i], ui.ColorOf(shown[i].Color).Alpha(.85))
	}
	s.useParallaxOf(nil)
}

// drawPathMark draws a thin line from an entity to its path, and then the path with a dot on each point.
func (s *SceneView) drawPathMark(path editor.PathMark, color ui.Color) {
	s.drawLine(path.Points[:2], false, color, 1)
	s.drawLine(path.Points[1:], false, ui.Black.Alpha(.5), 4)
	s.drawLine(path.Points[1:], false, color, 2)
	for _, point := range path.Points[1:] {
		imgui.WindowDrawList().AddCircleFilled(s.toPixel(point), ui.Px(3.5), color.U32())
	}
}

// drawLinks draws the arrows that are in view. If there are too many to follow, it draws only the selection's.
func (s *SceneView) drawLinks(ed *editor.Editor, arrows []editor.ArrowMark) {
	const mostArrows = 300
	seen, parallaxOf := s.frame.View.Box(), s.parallaxes(ed)
	var selected, others []editor.ArrowMark
	for _, arrow := range arrows {
		arrow.From, arrow.To = arrow.From.Add(parallaxOf(arrow.Source)), arrow.To.Add(parallaxOf(arrow.Target))
		switch {
		case !fixed.Spanning(arrow.From, arrow.To).Touches(seen):
		case (ed.IsSelected(arrow.Source) || ed.IsSelected(arrow.Target)) && len(selected) < mostArrows:
			selected = append(selected, arrow)
		case len(others) <= mostArrows:
			others = append(others, arrow)
		}
	}
	for i := 0; i < len(others) && len(others) <= mostArrows; i++ {
		s.drawArrow(others[i].From, others[i].To, ui.ColorOf(others[i].Color).Alpha(.85))
	}
	for _, arrow := range selected {
		s.drawArrow(arrow.From, arrow.To, ui.White)
	}
}

// drawArrow draws an arrow that bends a little to its left, so that two objects that link to each other have two.
func (s *SceneView) drawArrow(from, to fixed.Vec, color ui.Color) {
	list, start, end := imgui.WindowDrawList(), s.ToScreen(from), s.ToScreen(to)
	way := end.Sub(start)
	length, head := lengthOf(way), ui.Px(10)
	if length < head {
		return
	}
	bend := start.Add(way.Div(2)).Add(ui.V(way.Y, -way.X).Mul(min(length/8, ui.Px(40)) / length))
	last := end.Sub(bend).Mul(head / lengthOf(end.Sub(bend)))
	base, side := end.Sub(last), ui.V(-last.Y, last.X).Div(2)
	shadow, ink := ui.Black.Alpha(.5).U32(), color.U32()
	const segments = 12
	list.AddBezierQuadraticV(start, bend, base, shadow, ui.Px(4), segments)
	list.AddTriangleV(end, base.Add(side), base.Sub(side), shadow, ui.Px(2))
	list.AddBezierQuadraticV(start, bend, base, ink, ui.Px(2), segments)
	list.AddTriangleFilled(end, base.Add(side), base.Sub(side), ink)
	list.AddCircleFilled(start, ui.Px(3), ink)
}

func lengthOf(v imgui.Vec2) float32 { return float32(math.Hypot(float64(v.X), float64(v.Y))) }

// drawNames writes the names of the objects in view, leaving out those that would cover another. If there are too many
// to read, it writes only the selected entity's.
func (s *SceneView) drawNames(ed *editor.Editor, names []editor.NameMark) {
	const mostNames = 200
	seen, parallaxOf, selected := s.frame.View.Box(), s.parallaxes(ed), ed.Selected()
	var first, others []editor.NameMark
	for _, name := range names {
		name.Box = name.Box.Moved(parallaxOf(name.Entity))
		switch {
		case !name.Box.Touches(seen):
		case name.Entity == selected:
			first = append(first, name)
		case len(others) <= mostNames:
			others = append(others, name)
		}
	}
	if len(others) > mostNames {
		others = nil
	}
	ui.PushFont(ui.Regular, .86)
	defer imgui.PopFont()
	var taken []image.Rectangle
	for _, name := range slices.Concat(first, others) {
		top := s.ToScreen(fixed.Vec{X: name.Box.Center().X, Y: name.Box.Max.Y})
		taken = drawTag(taken, top.Sub(ui.PxV(0, 7)), ui.White, ui.Shortened(name.Entity.Name(), ui.Px(160)))
	}
}

// drawTag writes a text on a dark ground that stands on a point, unless it would cover one of the boxes that are taken.
// It returns those boxes with its own added.
func drawTag(taken []image.Rectangle, bottom imgui.Vec2, ink ui.Color, text string) []image.Rectangle {
	size := ui.TextSize(text).Add(ui.PxV(8, 2))
	corner := roundToPixel(bottom.Sub(ui.V(size.X/2, size.Y)))
	box := image.Rect(int(corner.X), int(corner.Y), int(corner.X+size.X), int(corner.Y+size.Y))
	if slices.ContainsFunc(taken, box.Overlaps) {
		return taken
	}
	imgui.WindowDrawList().AddRectFilledV(corner, corner.Add(size), ui.Black.Alpha(.7).U32(), ui.Px(4), 0)
	ui.DrawText(corner.Add(ui.V(ui.Px(4), size.Y/2)), ink, text)
	return append(taken, box)
}
