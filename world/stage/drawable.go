package stage

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/art/blend"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage/view"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
)

// Drawable is one picture or outline, placed in the world.
type Drawable struct {
	Picture *art.Picture
	// Box is the upright box around the picture. The picture fills it, unless Rotate or PlaceAlong has given it Axes.
	Box          fixed.Box
	Axes         Axes
	Tint         field.Color
	FlipX, FlipY bool
	Order        int16
	// Unlit draws it over the scene's lighting, at full brightness.
	Unlit bool
	// OnGround lifts one of a MultiDrawer's pictures onto the raised ground under its own middle.
	OnGround bool
	// SortAsLayer makes it sort by Y as its tilemap does, instead of by its bottom edge.
	SortAsLayer      bool
	RepeatX, RepeatY bool
	Blend            blend.Mode
	// Outline, if set, is drawn in the color of Tint instead of a picture.
	Outline *Outline
}

// Drawer is a component that draws one picture. It is given its entity's position.
type Drawer interface {
	Drawable(at fixed.Vec) Drawable
}

// Measurer is a Drawer whose picture is costly to make, so that it is asked for one only when its box is in view.
type Measurer interface {
	Drawer
	// Measure returns the box that Drawable would, and whether there would be a picture.
	Measure(at fixed.Vec) (box fixed.Box, shows bool)
}

// BoxOf returns the box of a Drawer's picture, and whether it has one.
func BoxOf(drawer Drawer, at fixed.Vec) (fixed.Box, bool) {
	if m, ok := drawer.(Measurer); ok {
		return m.Measure(at)
	}
	drawable := drawer.Drawable(at)
	return drawable.Box, drawable.Picture != nil
}

// TreeDrawables lists the pictures of the Drawers on and inside an entity, round the entity's own position.
func TreeDrawables(root *scene.Entity) (drawables []Drawable) {
	for e := range root.Tree() {
		for _, c := range e.Components() {
			if drawn, ok := c.(Drawer); ok && e.Shown() {
				if drawable := drawn.Drawable(e.Position().Sub(root.Position())); drawable.Picture != nil {
					drawables = append(drawables, drawable)
				}
			}
		}
	}
	return drawables
}

// Outline is a shape drawn in lines that stay thin at any zoom. An outline with no size is drawn as a dot.
type Outline struct {
	Corners []fixed.Vec
	Open    bool
}

// DotRadius is the radius of a dot in screen pixels, and also how near to an outline a click must be.
const DotRadius = 5

// ViewDrawer is a component whose picture depends on the view, or is too costly to make while it is out of view.
type ViewDrawer interface {
	// DrawableInView returns a Drawable with no Picture and no Outline if there is nothing to draw.
	DrawableInView(at fixed.Vec, ctx *ViewContext) Drawable
	// Extent returns the box that the component covers, or false if it has nothing to draw.
	Extent(at fixed.Vec) (fixed.Box, bool)
}

// ChildOrderer is a component that decides the order in which its entity's children are drawn.
type ChildOrderer interface {
	VisitChildren(visit func(*scene.Entity))
}

// MultiDrawer is a component that draws any number of pictures, each of which is sorted separately.
type MultiDrawer interface {
	// Drawables calls draw for at least the pictures that touch an area. bottom is the height that a picture has when
	// the camera sorts by Y. Drawables must not change the scene.
	Drawables(area fixed.Box, draw func(drawable Drawable, bottom fixed.Num))
}

// SolidBox returns a box of one color.
func SolidBox(box fixed.Box, color field.Color, order int) Drawable {
	return Drawable{Picture: whitePixel, Box: box, Tint: color, Order: int16(order)}
}

// OnMapDrawer is a MultiDrawer whose pictures lie on a map, as items on belts do. They are drawn over the layers inside
// its entity that have the same Order. They are never smoothed, so they take one draw call whatever their sizes.
type OnMapDrawer interface {
	MultiDrawer
	LiesOnMap()
}

// Preview is an edit to one layer that has not been made yet. The renderer draws it see-through, over the whole scene.
type Preview struct {
	// Map is the layer that gives the grids their shape, tilesets and position.
	Map *tilemap.Tilemap
	// Corner is the cell of Map where the grids' (0, 0) goes.
	Corner image.Point
	// Tiles holds the tiles that would be painted, or is nil.
	Tiles *tile.Grid
	// Shade marks the cells that would change, or is nil. They are red if Erase is set, and blue otherwise.
	Shade *tile.Grid
	Erase bool
}

// FloorTinter is a component that colors cells of a map's floor, under whatever stands there.
type FloorTinter interface {
	// TintedMap returns the map to color, or nil while there is nothing to show.
	TintedMap() *tilemap.Tilemap
	// TintName labels the colors in the Profiler.
	TintName() string
	// Tints returns the colors as a layer of tiles, which must be up to date within the given cells.
	Tints(cells image.Rectangle) display.Layer
}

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
	// Selected is the entity that is selected in the editor, or nil. It decides which screens are shown.
	Selected *scene.Entity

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
			origin, hasOrigin = e.DrawnPosition().Add(b.ParallaxOrigin), true
		}
	}
	from := ctx.Center.Sub(origin)
	return fixed.Vec{X: from.X.Mul(fixed.One - factor.X), Y: from.Y.Mul(fixed.One - factor.Y)}
}
