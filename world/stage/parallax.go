package stage

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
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

// Background is the first Backdrop's color, over another.
func Background(s *scene.Scene, under field.Color) field.Color {
	for _, b := range scene.All[*Backdrop](s) {
		if b.Color.A > 0 && b.Entity().Shown() {
			return art.Straighten(art.Over(art.Premultiply(b.Color), art.Premultiply(under)))
		}
	}
	return under
}
