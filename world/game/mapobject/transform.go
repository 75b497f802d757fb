package mapobject

import (
	"math"

	"tilewright/physics/fixed"
	"tilewright/world/scene"
)

// RotateBy turns the object clockwise about its entity.
func (o *MapObject) RotateBy(degrees fixed.Num) {
	if o.Shape != Point {
		scene.Modify(o, func() { o.Rotation = fixed.FromFloat(math.Remainder((o.Rotation + degrees).Float(), 360)) })
	}
}

// Flip mirrors the object on screen, left to right or upside down. A text stays readable. Flip returns how far the
// entity must then be moved from its own mirror image, for the object to cover the mirror image of what it covered.
func (o *MapObject) Flip(upsideDown bool) (shift fixed.Vec) {
	space := o.pixelSpace()
	toMiddle := func() fixed.Vec { return o.inWorld(space, o.box(space).Center()).Sub(o.Entity().Position()) }
	before := toMiddle()
	scene.Modify(o, func() {
		o.Rotation = -o.Rotation
		switch {
		case o.hasPoints():
			mirrored := make(Points, len(o.Points))
			for i, point := range o.Points {
				distance := space.toWorld([]fixed.Vec{space.ground.OnScreen(point)}, fixed.Vec{})[0]
				mirrored[i] = space.along(space.ground, Mirrored(distance, upsideDown))
			}
			o.Points = mirrored
		case o.Shape == Tile && upsideDown:
			o.FlipY = !o.FlipY
		case o.Shape == Tile:
			o.FlipX = !o.FlipX
		case o.Shape < Text && space.ground.Diamonds: // A mirror swaps the two axes of an isometric map.
			o.Size.X, o.Size.Y = o.Size.Y, o.Size.X
		}
	})
	if o.hasPoints() {
		return fixed.Vec{}
	}
	return Mirrored(before, upsideDown).Sub(toMiddle())
}

// Mirrored flips a distance left to right, or upside down.
func Mirrored(distance fixed.Vec, upsideDown bool) fixed.Vec {
	if upsideDown {
		return fixed.Vec{X: distance.X, Y: -distance.Y}
	}
	return fixed.Vec{X: -distance.X, Y: distance.Y}
}

// Rotated turns a distance in the world clockwise on screen.
func Rotated(distance fixed.Vec, degrees fixed.Num) fixed.Vec {
	return rotatePoints([]fixed.Vec{distance}, -degrees)[0]
}
