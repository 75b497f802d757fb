package stage

import (
	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/scene"
	"tilewright/world/stage/view"
	"tilewright/world/tilemap/display"
)

// ViewContext describes the view that a scene is drawn for. The zero value shows everything at its true position, with
// no parallax.
type ViewContext struct {
	// Center is the middle of the view, which parallax is measured from. If it is nil, there is no parallax.
	Center *fixed.Vec
	// ShowShapes shows the outlines of map objects, which players do not see.
	ShowShapes bool
	// PixelSize is the size of one screen pixel in world units.
	PixelSize fixed.Num
	// ExtraSteps is added to the scene's clock, so that tiles can animate while the game is stopped.
	ExtraSteps int

	// The Sorter sets these: the part of the world in view, the step that animations are at, and when one next changes.
	area                  fixed.Box
	now, stepsUntilChange int
}

// EditorContext returns the context in which the editor shows a view.
func EditorContext(v view.View) ViewContext {
	center := v.Box().Center()
	return ViewContext{Center: &center, ShowShapes: true, PixelSize: fixed.FromFloat(1 / max(v.Scale, view.MinScale))}
}

// InView reports whether a box, or an outline drawn around it, is in view.
func (ctx *ViewContext) InView(box fixed.Box) bool {
	return box.Grown((DotRadius + 2) * ctx.PixelSize).Touches(ctx.area)
}

// AnimatedTile returns the tile that an animation shows now, or staticTile if it has no frames. It also records when
// the tile next changes.
func (ctx *ViewContext) AnimatedTile(frames []art.Frame, staticTile int) int {
	index, left := display.FrameAt(frames, ctx.now)
	if index < 0 {
		return staticTile
	}
	ctx.stepsUntilChange = min(ctx.stepsUntilChange, left)
	return frames[index].Tile
}

// StepsUntilChange returns how many steps pass before any result of AnimatedTile in the last sort changes.
func (ctx *ViewContext) StepsUntilChange() int { return ctx.stepsUntilChange }

// ParallaxOffset returns how far from its true position an entity is drawn. The entity may be nil.
func (ctx *ViewContext) ParallaxOffset(e *scene.Entity) fixed.Vec {
	if ctx.Center == nil {
		return fixed.Vec{}
	}
	factor, origin, hasOrigin := fixed.V(1, 1), fixed.Vec{}, false
	for ; e != nil; e = e.Parent() {
		if p := scene.Get[*Parallax](e); p != nil {
			factor = fixed.Vec{X: factor.X.Mul(p.Factor.X), Y: factor.Y.Mul(p.Factor.Y)}
		}
		if b := scene.Get[*Backdrop](e); b != nil && !hasOrigin {
			origin, hasOrigin = e.Position().Add(b.ParallaxOrigin), true
		}
	}
	from := ctx.Center.Sub(origin)
	return fixed.Vec{X: from.X.Mul(fixed.One - factor.X), Y: from.Y.Mul(fixed.One - factor.Y)}
}
