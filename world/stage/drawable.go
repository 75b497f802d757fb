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

// Drawable is one picture in the world.
type Drawable struct {
	Picture      *art.Picture
	Box          fixed.Box
	Tint         field.Color
	FlipX, FlipY bool
	Order        int16
	// Unlit is drawn over the scene's light, at full brightness.
	Unlit bool
	// SortAsLayer sorts as a tilemap does, not by its feet.
	SortAsLayer      bool
	RepeatX, RepeatY bool
	Blend            blend.Mode
	// Sketch, if set, is drawn in the Tint in place of a picture.
	Outline *Outline
}

// Drawer is a component that draws one picture, given its entity's position.
type Drawer interface {
	Drawable(at fixed.Vec) Drawable
}

// Outline is a shape drawn in lines that stay thin at any zoom. One with no size is a dot.
type Outline struct {
	Corners []fixed.Vec
	Open    bool
}

// DotRadius is how far from a sketch, on screen, its dot or a click on it reaches.
const DotRadius = 5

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

// MultiDrawer is a component that draws any number of figures, each sorted by itself.
type MultiDrawer interface {
	// Drawables draws at least those in an area, each with the height that it sorts at by Y.
	// It must not change the scene.
	Drawables(area fixed.Box, draw func(figure Drawable, feet fixed.Num))
}

// SolidBox is a box of one color.
func SolidBox(box fixed.Box, color field.Color, order int) Drawable {
	return Drawable{Picture: plain, Box: box, Tint: color, Order: int16(order)}
}

// OnMapDrawer is a Crowd that lies on a map, as items on belts do. At one Order it draws over the
// layers inside its entity, and in one draw call whatever the sizes of its pictures.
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
