package stage

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/scene"
	"tilewright/world/stage/view"
	"tilewright/world/tilemap"
)

// ViewContext is how a scene is looked at. The zero value shows everything where it really is, as the game knows it.
type ViewContext struct {
	// Eye, if set, is the middle of the view, which Parallax is measured from.
	Center *fixed.Vec
	// ShowShapes shows the shapes that only mark places.
	ShowShapes bool
	// PixelSize is the size in the world of one on screen.
	PixelSize fixed.Num
	// ExtraSteps is steps to add to the scene's own.
	ExtraSteps int

	area       fixed.Box
	now, lasts int
}

// EditorContext is the editor's lens for a view.
func EditorContext(v view.View) ViewContext {
	eye := v.Box().Center()
	return ViewContext{Center: &eye, ShowShapes: true, PixelSize: fixed.FromFloat(1 / max(v.Scale, view.MinScale))}
}

// ViewDrawer is a component whose figure depends on how it is looked at, or is too costly to make when out of view.
type ViewDrawer interface {
	// DrawableInView gives a figure with no Picture and no Sketch if there is nothing to draw.
	DrawableInView(at fixed.Vec, lens *ViewContext) Drawable
	Extent(at fixed.Vec) (fixed.Box, bool)
}

// ChildOrderer is a component that decides the order in which its entity's children are drawn.
type ChildOrderer interface {
	VisitChildren(visit func(*scene.Entity))
}

// Outline is a shape drawn in lines that stay thin at any zoom. One with no size is a dot.
type Outline struct {
	Corners []fixed.Vec
	Open    bool
}

// DotRadius is how far from a sketch, on screen, its dot or a click on it reaches.
const DotRadius = 5

// InView says whether a box, or a mark round it, is in view.
func (l *ViewContext) InView(box fixed.Box) bool {
	near := (DotRadius + 2) * l.PixelSize
	return box.Max.X+near >= l.area.Min.X && box.Min.X-near <= l.area.Max.X && box.Max.Y+near >= l.area.Min.Y && box.Min.Y-near <= l.area.Max.Y
}

// AnimatedTile is the tile that some frames show now, or with none the still one.
func (l *ViewContext) AnimatedTile(frames []art.Frame, still int) int {
	index, left := tilemap.FrameAt(frames, l.now)
	if index < 0 {
		return still
	}
	l.lasts = min(l.lasts, left)
	return frames[index].Tile
}

// StepsUntilChange is how many steps all that was played in the last sort stays as it is.
func (l *ViewContext) StepsUntilChange() int { return l.lasts }

func (s *Outline) covers(point fixed.Vec, slack fixed.Num) bool {
	if !s.Open && fixed.Encloses(s.Corners, point) {
		return true
	}
	corners := s.Corners
	if !s.Open || len(corners) == 1 {
		corners = append(slices.Clip(corners), corners[0])
	}
	for i, from := range corners[:len(corners)-1] {
		x, y := point.Sub(from).Floats()
		dx, dy := corners[i+1].Sub(from).Floats()
		along := min(max((x*dx+y*dy)/max(dx*dx+dy*dy, 1e-12), 0), 1)
		if x, y = x-along*dx, y-along*dy; x*x+y*y <= slack.Float()*slack.Float() {
			return true
		}
	}
	return false
}
