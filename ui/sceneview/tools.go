package sceneview

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/editor/paint"
	"tilewright/world/game/brush"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// tools draws the selected cells, the mirrors and the lines round what the tool would do.
func (s *SceneView) tools(c *ui.Context) {
	v, preview := c.Editor.SceneView, s.preview
	if m := c.Editor.Tilemap(); v.SelectedCells() != nil {
		s.rim(&s.rims[0], rimKey{selection: v.Painter.Mask}, m, v.SelectedCells(), ui.Caution)
	}
	s.mirrors(c.Editor)
	if preview == nil {
		return
	}
	color := ui.White
	if preview.Erase || preview.Locked {
		color = ui.Danger
	}
	s.cells(preview.Map, preview.Outline, ui.Black.Alpha(.45), 4)
	s.cells(preview.Map, preview.Outline, color, 2)
	if preview.OutlinedArea != nil {
		s.rim(&s.rims[1], rimKey{preview: preview}, preview.Map, preview.OutlinedArea, color)
	}
	s.arrows(preview.Map, preview.Belts)
	s.points(c, preview, color)
	if at := imgui.MousePos().Add(ui.PxV(22, 18)); preview.Locked {
		imgui.WindowDrawList().AddCircleFilled(at, ui.Px(12), ui.Surface.U32())
		ui.LockIcon.Draw(at, ui.Px(16), ui.Danger)
	}
}

func (s *SceneView) points(c *ui.Context, preview *paint.Preview, color ui.Color) {
	for _, point := range preview.Points {
		if len(preview.Drawables) == 0 {
			imgui.WindowDrawList().AddCircleFilled(s.ToScreen(point), ui.Px(6), ui.Black.Alpha(.6).U32())
			imgui.WindowDrawList().AddCircleFilled(s.ToScreen(point), ui.Px(4), color.U32())
		}
		for _, figure := range preview.Drawables {
			corners := figure.Box.Moved(point).Corners()
			low, high := s.ToScreen(corners[0]), s.ToScreen(corners[2])
			c.Pictures.Figure(figure, low, high, .65)
		}
	}
}

// rim remembers an outline, which a huge area takes some milliseconds to give.
type rim struct {
	rimKey
	edges []paint.Edge
}

type rimKey struct {
	selection      *brush.Mask
	preview        *paint.Preview
	geometry       grid.Geometry
	bounds, within image.Rectangle
	side           int
}

// rim draws round an area of any shape. Where cells are too small to see, it goes round blocks of them.
func (s *SceneView) rim(kept *rim, key rimKey, m *tilemap.Tilemap, area tile.Area, color ui.Color) {
	const fewestPixels, jump = 3, 16
	key.geometry, key.bounds, key.side = m.Geometry(), area.Bounds(), 1
	for pixels := key.geometry.CellSize().X.Float() * s.frame.View.Scale; float32(pixels)*float32(key.side) < ui.Px(fewestPixels) && key.side < tile.MaxSide; {
		key.side *= 2
	}
	// The box moves in jumps, so that most frames of a pan use the same outline.
	view, step := s.inView(m), image.Rect(0, 0, jump*key.side, jump*key.side)
	key.within = image.Rectangle{Min: view.Min.Sub(view.Min.Mod(step)), Max: view.Max.Sub(view.Max.Mod(step)).Add(step.Max)}.Intersect(key.bounds)
	if key != kept.rimKey {
		*kept = rim{key, paint.Edges(key.geometry, area, key.within, key.side)}
	}
	const fewEdges = 3000 // Past this, a shadow under each only muddies them.
	list, position, window := imgui.WindowDrawList(), m.Entity().Position(), s.frame.Area.Inset(-8)
	stroke := func(color ui.Color, thickness float32) {
		ink, half := color.U32(), ui.V(thickness/2, thickness/2)
		for _, edge := range kept.edges {
			from, to := whole(s.ToScreen(edge.From.Add(position))), whole(s.ToScreen(edge.To.Add(position)))
			low, high := ui.V(min(from.X, to.X), min(from.Y, to.Y)), ui.V(max(from.X, to.X), max(from.Y, to.Y))
			switch {
			case !image.Rect(int(low.X), int(low.Y), int(high.X)+1, int(high.Y)+1).Overlaps(window):
			case from.X == to.X || from.Y == to.Y:
				list.AddRectFilled(low.Sub(half), high.Add(half), ink)
			default:
				list.AddLineV(from, to, ink, thickness)
			}
		}
	}
	if len(kept.edges) > fewEdges {
		stroke(color, ui.Px(1))
		return
	}
	stroke(ui.Black.Alpha(.55), ui.Px(4))
	stroke(color, ui.Px(2))
}

// mirror is one of the two on screen: a point of it, the way that it runs, and the knob that drags it.
type mirror struct {
	on               bool
	point, way, knob imgui.Vec2
}

// mirrorsOf puts each knob near the view's top or right edge. It stays in view when its mirror does not.
func (s *SceneView) mirrorsOf(ed *editor.Editor) (both [2]mirror) {
	p, m := ed.SceneView.Painter, ed.SceneView.Painting()
	if m == nil || p.Tool().SelectsCells() || !p.MirrorX && !p.MirrorY {
		return both
	}
	point, along := p.Axis(m)
	room := s.frame.Area.Inset(int(ui.Px(16)))
	room.Min.X = min(room.Min.X+ed.SceneView.Covered, room.Max.X)
	for i, on := range []bool{p.MirrorX, p.MirrorY} {
		x, y := along[i].Floats()
		one := mirror{on: on, point: s.ToScreen(point), way: ui.V(float32(x), -float32(y))}
		one.way = one.way.Div(max(one.way.X, -one.way.X, one.way.Y, -one.way.Y))
		if i == 0 {
			one.knob = one.point.Add(one.way.Mul((float32(room.Min.Y) - one.point.Y) / one.way.Y))
		} else {
			one.knob = one.point.Add(one.way.Mul((float32(room.Max.X) - one.point.X) / one.way.X))
		}
		one.knob = whole(ui.V(min(max(one.knob.X, float32(room.Min.X)), float32(room.Max.X)), min(max(one.knob.Y, float32(room.Min.Y)), float32(room.Max.Y))))
		both[i] = one
	}
	return both
}

// knobAt is which mirror's knob the pointer is on, or -1.
func (s *SceneView) knobAt(ed *editor.Editor) int {
	for i, one := range s.mirrorsOf(ed) {
		if off := imgui.MousePos().Sub(one.knob); one.on && max(off.X, -off.X, off.Y, -off.Y) <= ui.Px(12) {
			return i
		}
	}
	return -1
}

// dragAxis takes one mirror to the pointer, and leaves the other where it is.
func dragAxis(p *paint.Painter, at paint.Pointer, which int) {
	point, along := p.Axis(at.Map)
	cross := func(a, b fixed.Vec) float64 { return a.X.Float()*b.Y.Float() - a.Y.Float()*b.X.Float() }
	p.SetAxis(at.Map, point.Add(along[1-which].Scale(fixed.FromFloat(cross(at.At.Sub(point), along[which])/cross(along[1-which], along[which])))))
}

func (s *SceneView) mirrors(ed *editor.Editor) {
	list := imgui.WindowDrawList()
	for i, one := range s.mirrorsOf(ed) {
		if !one.on {
			continue
		}
		// The line is measured from near the view, since its point may be far off.
		off := one.knob.Sub(one.point)
		near := one.point.Add(one.way.Mul((off.X*one.way.X + off.Y*one.way.Y) / (one.way.X*one.way.X + one.way.Y*one.way.Y)))
		reach := one.way.Mul(float32(s.frame.Area.Dx() + s.frame.Area.Dy()))
		list.AddLineV(whole(near.Sub(reach)), whole(near.Add(reach)), ui.Black.Alpha(.45).U32(), ui.Px(3))
		list.AddLineV(whole(near.Sub(reach)), whole(near.Add(reach)), ui.Success.U32(), ui.Px(1))
		color := ui.Success
		if s.Hovered && s.gesture == resting && s.knobAt(ed) == i || s.gesture == movingAxis && s.knob == i {
			color = ui.White
		}
		list.AddCircleFilled(one.knob, ui.Px(11), color.U32())
		[]ui.Icon{"f 1.5 8 6.5 4 6.5 12;f 14.5 8 9.5 12 9.5 4", "f 8 1.5 12 6.5 4 6.5;f 8 14.5 4 9.5 12 9.5"}[i].Draw(one.knob, ui.Px(16), ui.Backdrop)
	}
}
