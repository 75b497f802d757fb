package stage

import (
	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/scene"
	"tilewright/world/stage/view"
	"tilewright/world/tilemap/display"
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

// InView says whether a box, or a mark round it, is in view.
func (l *ViewContext) InView(box fixed.Box) bool {
	near := (DotRadius + 2) * l.PixelSize
	return box.Max.X+near >= l.area.Min.X && box.Min.X-near <= l.area.Max.X && box.Max.Y+near >= l.area.Min.Y && box.Min.Y-near <= l.area.Max.Y
}

// AnimatedTile is the tile that some frames show now, or with none the still one.
func (l *ViewContext) AnimatedTile(frames []art.Frame, still int) int {
	index, left := display.FrameAt(frames, l.now)
	if index < 0 {
		return still
	}
	l.lasts = min(l.lasts, left)
	return frames[index].Tile
}

// StepsUntilChange is how many steps all that was played in the last sort stays as it is.
func (l *ViewContext) StepsUntilChange() int { return l.lasts }

// ParallaxOffset is how far from its place an entity is drawn. The entity may be nil.
func (l *ViewContext) ParallaxOffset(e *scene.Entity) fixed.Vec {
	if l.Center == nil {
		return fixed.Vec{}
	}
	factor, origin, given := fixed.V(1, 1), fixed.Vec{}, false
	for ; e != nil; e = e.Parent() {
		if p := scene.Get[*Parallax](e); p != nil {
			factor = fixed.Vec{X: factor.X.Mul(p.Factor.X), Y: factor.Y.Mul(p.Factor.Y)}
		}
		if b := scene.Get[*Backdrop](e); b != nil && !given {
			origin, given = e.Position().Add(b.ParallaxOrigin), true
		}
	}
	from := l.Center.Sub(origin)
	return fixed.Vec{X: from.X.Mul(fixed.One - factor.X), Y: from.Y.Mul(fixed.One - factor.Y)}
}
