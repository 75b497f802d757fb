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

// Parallax makes an entity, and all inside it, seem nearer or further. Only its picture moves.
type Parallax struct {
	scene.Base

	Factor fixed.Vec `default:"1, 1" step:"0.005" help:"How fast it scrolls, times that of what it is inside: 1 is with the world, 0.5 is far off, 0 stays on screen."`
}

// Backdrop is what lies behind a map.
type Backdrop struct {
	scene.Base

	Color          field.Color `help:"What shows where nothing is drawn, unless the camera has a Background of its own."`
	ParallaxOrigin fixed.Vec   `step:"0.1" help:"With the middle of the view this far from the entity, every Parallax inside it is in its own place."`
}

// The components' entries in the registry.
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

// Background is the first Backdrop's color, over another.
func Background(s *scene.Scene, under field.Color) field.Color {
	for _, b := range scene.All[*Backdrop](s) {
		if b.Color.A > 0 && b.Entity().Shown() {
			return art.Straighten(art.Over(art.Premultiply(b.Color), art.Premultiply(under)))
		}
	}
	return under
}

// ParallaxOffsetFor is how far parallax moves an entity's picture for a player. It follows from the scene alone, so play may use it.
func ParallaxOffsetFor(player int, e *scene.Entity) fixed.Vec {
	camera := cameraOf(e.Scene(), player)
	if camera == nil {
		return fixed.Vec{}
	}
	lens := ViewContext{Center: new(camera.eyeOf(player))}
	return lens.ParallaxOffset(e)
}

// OwnerParallaxOffset is DriftSeenBy the entity's owner, or else player 1.
func OwnerParallaxOffset(e *scene.Entity) fixed.Vec {
	return ParallaxOffsetFor(max(play.OwnerOf(e), 1), e)
}

// WithParallax makes what a Crowd draws keep with the parallax of an entity.
func WithParallax(e *scene.Entity, draw func(Drawable, fixed.Num)) func(Drawable, fixed.Num) {
	by := ParallaxOffsetFor(localPlayer(e.Scene()), e)
	return func(figure Drawable, feet fixed.Num) {
		figure.Box = figure.Box.Moved(by)
		draw(figure, feet+by.Y)
	}
}
