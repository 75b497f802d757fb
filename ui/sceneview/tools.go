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

// drawToolOverlay draws the selected cells, the mirrors, and the outline of what the tool would change.
func (s *SceneView) drawToolOverlay(c *ui.Context) {
	v, preview := c.Editor.SceneView, s.preview
	if v.SelectedCells() != nil {
		s.drawAreaOutline(&s.outlines[0], outlineKey{selection: v.Painter.Mask}, c.Editor.Tilemap(), v.SelectedCells(), ui.Caution)
	}
	s.drawMirrors(c.Editor)
	if preview == nil {
		return
	}
	color := ui.White
	if preview.Erase || preview.Locked {
		color = ui.Danger
	}
	if preview.Map.Surface() != nil {
		s.drawAreaOutline(new(areaOutline), outlineKey{}, preview.Map, tile.Box(preview.Outline), color)
	} else {
		s.drawCellBox(preview.Map, preview.Outline, ui.Black.Alpha(.45), 4)
		s.drawCellBox(preview.Map, preview.Outline, color, 2)
	}
	if preview.OutlinedArea != nil {
		s.drawAreaOutline(&s.outlines[1], outlineKey{preview: preview}, preview.Map, preview.OutlinedArea, color)
	}
	s.drawBeltArrows(preview.Map, preview.Belts)
	s.drawPreviewPoints(c, preview, color)
	if preview.Locked {
		at := imgui.MousePos().Add(ui.PxV(22, 18))
		imgui.WindowDrawList().AddCircleFilled(at, ui.Px(12), ui.Surface.U32())
		ui.LockIcon.Draw(at, ui.Px(16), ui.Danger)
	}
}

// drawPreviewPoints shows where the tool would place prefabs: their pictures, or dots if they have none.
func (s *SceneView) drawPreviewPoints(c *ui.Context, preview *paint.Preview, color ui.Color) {
	for _, point := range preview.Points {
		point.Y += preview.Map.LiftAt(point)
		if len(preview.Drawables) == 0 {
			imgui.WindowDrawList().AddCircleFilled(s.ToScreen(point), ui.Px(6), ui.Black.Alpha(.6).U32())
			imgui.WindowDrawList().AddCircleFilled(s.ToScreen(point), ui.Px(4), color.U32())
		}
		for _, drawable := range preview.Drawables {
			corners := drawable.Box.Moved(point).Corners()
			c.Pictures.DrawSprite(drawable, s.ToScreen(corners[0]), s.ToScreen(corners[2]), .65)
		}
	}
}

// areaOutline caches the edges of an area, which take some milliseconds to find if the area is huge.
type areaOutline struct {
	outlineKey
	edges []paint.Edge
}

// outlineKey is everything that an areaOutline depends on. side is the size of the blocks of cells that it goes around.
type outlineKey struct {
	selection      *brush.Mask
	preview        *paint.Preview
	geometry       grid.Geometry
	bounds, within image.Rectangle
	side           int
	// version is the scene's on a map with height, whose outlines change with its ground.
	version uint64
}

// drawAreaOutline outlines an area of any shape. Where cells are too small to see, it goes around blocks of them.
func (s *SceneView) drawAreaOutline(cached *areaOutline, key outlineKey, m *tilemap.Tilemap, area tile.Area, color ui.Color) {
	const fewestPixels, jump = 3, 16
	key.geometry, key.bounds, key.side = m.Geometry(), area.Bounds(), 1
	for s.pixels(key.geometry.CellSize().X)*float32(key.side) < ui.Px(fewestPixels) && key.side < tile.MaxSide {
		key.side *= 2
	}
	// The box moves in large steps, so that most frames of a pan reuse the same outline.
	view, step := s.cellsInView(m), image.Rect(0, 0, jump*key.side, jump*key.side)
	key.within = image.Rectangle{Min: view.Min.Sub(view.Min.Mod(step)), Max: view.Max.Sub(view.Max.Mod(step)).Add(step.Max)}.Intersect(key.bounds)
	if m.Surface() != nil {
		key.version = m.Scene().Version()
	}
	if key != cached.outlineKey {
		*cached = areaOutline{key, paint.EdgesOn(m, area, key.within, key.side)}
	}
	const fewEdges = 3000 // With more edges than this, their shadows would blur together.
	list, position, window := imgui.WindowDrawList(), m.Entity().Position(), s.frame.Area.Inset(-8)
	stroke := func(color ui.Color, thickness float32) {
		ink, half := color.U32(), ui.V(thickness/2, thickness/2)
		for _, edge := range cached.edges {
			from, to := s.toPixel(edge.From.Add(position)), s.toPixel(edge.To.Add(position))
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
	if len(cached.edges) > fewEdges {
		stroke(color, ui.Px(1))
		return
	}
	stroke(ui.Black.Alpha(.55), ui.Px(4))
	stroke(color, ui.Px(2))
}

// mirrorLine is one of the two axes of mirrored painting, on screen: a point on it, its direction, and the knob that
// drags it.
type mirrorLine struct {
	on                     bool
	point, direction, knob imgui.Vec2
}

// mirrorsOf returns both axes, with each knob near the top or right edge of the view. A knob stays in view even when
// its axis does not.
func (s *SceneView) mirrorsOf(ed *editor.Editor) (both [2]mirrorLine) {
	p, m := ed.SceneView.Painter, ed.SceneView.Painting()
	if m == nil || p.Tool().SelectsCells() || !p.MirrorX && !p.MirrorY {
		return both
	}
	point, along := p.Axis(m)
	room := s.frame.Area.Inset(int(ui.Px(16)))
	room.Min.X = min(room.Min.X+ed.SceneView.Covered, room.Max.X)
	for i, on := range []bool{p.MirrorX, p.MirrorY} {
		x, y := along[i].Floats()
		mirror := mirrorLine{on: on, point: s.ToScreen(point), direction: ui.V(float32(x), -float32(y))}
		mirror.direction = mirror.direction.Div(longestSide(mirror.direction))
		if i == 0 {
			mirror.knob = mirror.point.Add(mirror.direction.Mul((float32(room.Min.Y) - mirror.point.Y) / mirror.direction.Y))
		} else {
			mirror.knob = mirror.point.Add(mirror.direction.Mul((float32(room.Max.X) - mirror.point.X) / mirror.direction.X))
		}
		mirror.knob = roundToPixel(ui.V(min(max(mirror.knob.X, float32(room.Min.X)), float32(room.Max.X)), min(max(mirror.knob.Y, float32(room.Min.Y)), float32(room.Max.Y))))
		both[i] = mirror
	}
	return both
}

// knobAt returns the index of the mirror whose knob is under the pointer, or -1.
func (s *SceneView) knobAt(ed *editor.Editor) int {
	for i, mirror := range s.mirrorsOf(ed) {
		if mirror.on && longestSide(imgui.MousePos().Sub(mirror.knob)) <= ui.Px(12) {
			return i
		}
	}
	return -1
}

// dragAxis moves one mirror to the pointer, and leaves the other where it is.
func dragAxis(p *paint.Painter, at paint.Pointer, which int) {
	point, along := p.Axis(at.Map)
	cross := func(a, b fixed.Vec) float64 { return a.X.Float()*b.Y.Float() - a.Y.Float()*b.X.Float() }
	p.SetAxis(at.Map, point.Add(along[1-which].Scale(fixed.FromFloat(cross(at.At.Sub(point), along[which])/cross(along[1-which], along[which])))))
}

func (s *SceneView) drawMirrors(ed *editor.Editor) {
	list := imgui.WindowDrawList()
	for i, mirror := range s.mirrorsOf(ed) {
		if !mirror.on {
			continue
		}
		// The line is drawn from a point near the view, since the mirror's own point may be far off screen.
		off := mirror.knob.Sub(mirror.point)
		near := mirror.point.Add(mirror.direction.Mul((off.X*mirror.direction.X + off.Y*mirror.direction.Y) / (mirror.direction.X*mirror.direction.X + mirror.direction.Y*mirror.direction.Y)))
		reach := mirror.direction.Mul(float32(s.frame.Area.Dx() + s.frame.Area.Dy()))
		list.AddLineV(roundToPixel(near.Sub(reach)), roundToPixel(near.Add(reach)), ui.Black.Alpha(.45).U32(), ui.Px(3))
		list.AddLineV(roundToPixel(near.Sub(reach)), roundToPixel(near.Add(reach)), ui.Success.U32(), ui.Px(1))
		color := ui.Success
		if s.Hovered && s.gesture == idle && s.knobAt(ed) == i || s.gesture == movingAxis && s.knob == i {
			color = ui.White
		}
		list.AddCircleFilled(mirror.knob, ui.Px(11), color.U32())
		[]ui.Icon{"f 1.5 8 6.5 4 6.5 12;f 14.5 8 9.5 12 9.5 4", "f 8 1.5 12 6.5 4 6.5;f 8 14.5 4 9.5 12 9.5"}[i].Draw(mirror.knob, ui.Px(16), ui.Backdrop)
	}
}
