package sceneview

import (
	"cmp"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/game/body"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

const (
	wallColor       ui.Color = 0x6FF7FFFF
	unwalkableColor ui.Color = 0xFF2A2A70
	faint                    = .45
)

// drawCollisions outlines walls and colliders. The lines are faint while painting, so that the art stays readable.
func (s *SceneView) drawCollisions(ed *editor.Editor) {
	area, strength := s.frame.View.Box(), float32(.9)
	if m := cmp.Or(s.playedMap, ed.Tilemap()); m != nil && ed.SceneView.ShowCollisions {
		s.drawUnwalkable(m, area)
	}
	if s.playedMap != nil {
		return
	}
	if ed.SceneView.Painting() != nil {
		strength = faint
	}
	walls, colliders := ed.SceneView.Inspected(area)
	var slant fixed.Num
	for _, w := range walls {
		slant = max(slant, w.Slant)
		s.drawWalls(w, area, strength)
	}
	const fewestPixels = 4 // A smaller collider would be hidden by its own outline.
	for _, c := range colliders {
		if c.Entity() == ed.Selected() {
			s.drawCollider(c, slant, 1)
		} else if size := c.Bounds().Size(); max(size.X, size.Y).Float()*s.frame.View.Scale >= fewestPixels {
			s.drawCollider(c, slant, strength*.7)
		}
	}
}

func (s *SceneView) drawUnwalkable(m *tilemap.Tilemap, area fixed.Box) {
	const finestPixels = 2.5
	list := imgui.WindowDrawList()
	flags := list.Flags()
	list.SetFlags(flags &^ imgui.DrawListFlagsAntiAliasedFill) // Soft edges would show as stripes between rows.
	for patch := range editor.Unwalkable(m, area, fixed.FromFloat(float64(ui.Px(finestPixels))/s.frame.View.Scale)) {
		list.AddQuadFilled(s.ToScreen(patch[0]), s.ToScreen(patch[1]), s.ToScreen(patch[2]), s.ToScreen(patch[3]), unwalkableColor.U32())
	}
	list.SetFlags(flags)
}

// drawWalls outlines walls. The lines fade out as cells get small.
func (s *SceneView) drawWalls(walls *tilemap.Walls, area fixed.Box, strength float32) {
	const smallest = 6
	side := s.pixels(walls.Geometry.CellSize().Y) / ui.Px(1)
	if side <= smallest {
		return
	}
	fade := min(side/smallest-1, 1)
	for edge := range editor.Edges(walls, area) {
		if strength > faint { // Pale lines need a dark edge against the sky.
			s.drawEdge(edge, ui.Black.Alpha(fade*.35), 3)
		}
		s.drawEdge(edge, wallColor.Alpha(strength*fade), 1)
	}
}

// drawEdge draws a solid line, or a dashed one for an edge that can be passed through.
func (s *SceneView) drawEdge(edge editor.Edge, ink ui.Color, thickness float32) {
	const dash, mostDashes = 7, 200
	list, from, to := imgui.WindowDrawList(), s.toPixel(edge.From), s.toPixel(edge.To)
	if !edge.Open {
		list.AddLineV(from, to, ink.U32(), ui.Px(thickness))
		return
	}
	span := to.Sub(from)
	dashes := min(max(int(float32(math.Hypot(float64(span.X), float64(span.Y)))/ui.Px(dash)), 1), mostDashes)
	for i := range dashes {
		at := func(part float32) imgui.Vec2 { return from.Add(span.Mul((float32(i) + part) / float32(dashes))) }
		list.AddLineV(at(.25), at(.75), ink.U32(), ui.Px(thickness))
	}
}

func (s *SceneView) drawCollider(c *body.Collider, slant fixed.Num, strength float32) {
	ink := ui.Success.Alpha(strength)
	if c.Trigger {
		ink = ui.Caution.Alpha(strength)
	}
	s.drawColliderOutline(c, ui.Black.Alpha(strength*.5), 3) // The dark edge makes green visible on grass.
	s.drawColliderOutline(c, ink, 1)
	if slant != 0 && !c.Trigger && scene.Get[*body.Body](c.Entity()) != nil {
		corners := c.Footprint(slant)
		for i := range corners {
			corners[i] = corners[i].Add(c.Center()).Add(stage.LiftOf(c.Entity()))
		}
		s.drawPolygon(corners, wallColor.Alpha(strength), 1)
	}
}

func (s *SceneView) drawColliderOutline(c *body.Collider, ink ui.Color, thickness float32) {
	lift := stage.LiftOf(c.Entity())
	if c.Shape == body.Circle {
		imgui.WindowDrawList().AddCircleV(s.ToScreen(c.Center().Add(lift)), s.pixels(c.Radius), ink.U32(), 0, ui.Px(thickness))
		return
	}
	if drawn := c.Outline(); drawn != nil {
		shift := c.Entity().Position().Add(c.Offset).Add(lift)
		for _, corners := range drawn.Polygons {
			for i, from := range corners {
				s.drawEdge(editor.Edge{From: from.Add(shift), To: corners[(i+1)%len(corners)].Add(shift)}, ink, thickness)
			}
		}
		return
	}
	corners := c.Bounds().Moved(lift).Corners()
	for i, from := range corners {
		s.drawEdge(editor.Edge{From: from, To: corners[(i+1)%len(corners)], Open: c.OneWay && !c.Trigger && i > 0}, ink, thickness)
	}
}
