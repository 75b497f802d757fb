package stage

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/art/blend"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
)

// Drawable is one picture or outline, placed in the world.
type Drawable struct {
	Picture      *art.Picture
	Box          fixed.Box
	Tint         field.Color
	FlipX, FlipY bool
	Order        int16
	// Unlit draws it over the scene's lighting, at full brightness.
	Unlit bool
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
