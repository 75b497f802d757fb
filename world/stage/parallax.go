package stage

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Parallax makes an entity and its descendants seem nearer or further away. Only their pictures move, not their
// positions.
type Parallax struct {
	scene.Base

	Factor fixed.Vec `default:"1, 1" step:"0.005" help:"How fast it scrolls compared with its parent. 1 scrolls with the world, 0.5 looks far away, and 0 stays fixed on the screen."`
}

// Backdrop holds a map's background color, and the point that its parallax is measured from.
type Backdrop struct {
	scene.Base

	Color          field.Color `help:"The color that shows where nothing is drawn, unless the camera has its own Background."`
	ParallaxOrigin fixed.Vec   `step:"0.1" help:"The point that parallax is measured from, relative to this entity. When the view is centered on it, no Parallax inside this entity is shifted."`
}

// These describe the components, for the list of components.
var (
	ParallaxType = scene.Define[Parallax]("Look", "Scrolls this entity, and all inside it, slower or faster than the world.")
	BackdropType = scene.Define[Backdrop]("Look", "A map's background color, and where its parallax is measured from.")
)

// HoldsDataOnly implements scene.DataOnly.
func (*Parallax) HoldsDataOnly() {}

// HoldsDataOnly implements scene.DataOnly.
func (*Backdrop) HoldsDataOnly() {}

// ShiftCells implements tilemap.CellShifter: the origin stays where it is in the world.
func (b *Backdrop) ShiftCells(grown *tilemap.Tilemap, by image.Point) {
	if grown.Entity() == b.Entity() {
		moved := grown.CellCenter(by).Sub(grown.CellCenter(image.Point{}))
		scene.Modify(b, func() { b.ParallaxOrigin = b.ParallaxOrigin.Add(moved) })
	}
}

// Background returns the color of the first visible Backdrop, blended over another color.
func Background(s *scene.Scene, under field.Color) field.Color {
	for _, b := range scene.All[*Backdrop](s) {
		if b.Color.A > 0 && b.Entity().Shown() {
			return art.Unpremultiply(art.Over(art.Premultiply(b.Color), art.Premultiply(under)))
		}
	}
	return under
}

// ParallaxOffsetFor returns how far parallax moves an entity's picture for a player. The result is the same on every
// machine, so it may decide play.
func ParallaxOffsetFor(player int, e *scene.Entity) fixed.Vec {
	camera := cameraOf(e.Scene(), player)
	if camera == nil {
		return fixed.Vec{}
	}
	ctx := ViewContext{Center: new(camera.viewCenterFor(player))}
	return ctx.ParallaxOffset(e)
}

// OwnerParallaxOffset is ParallaxOffsetFor the entity's owner, or for player 1 if it has none.
func OwnerParallaxOffset(e *scene.Entity) fixed.Vec {
	return ParallaxOffsetFor(max(play.OwnerOf(e), 1), e)
}

// WithParallax wraps a MultiDrawer's draw function, so that its pictures move with the parallax of an entity.
func WithParallax(e *scene.Entity, draw func(Drawable, fixed.Num)) func(Drawable, fixed.Num) {
	var ctx ViewContext
	if camera := MainCamera(e.Scene()); camera != nil {
		ctx.Center = new(camera.drawnCenter())
	}
	by := ctx.ParallaxOffset(e)
	return func(drawable Drawable, bottom fixed.Num) {
		drawable.Box = drawable.Box.Moved(by)
		draw(drawable, bottom+by.Y)
	}
}
