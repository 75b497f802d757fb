package stage

import (
	"image"
	"math"

	"tilewright/physics/fixed"
)

// Axes are the edges of a picture that is not upright: its top edge from left to right, and its left edge from top to
// bottom. They are in world units, with y down as on screen. The zero value stands for an upright picture.
type Axes struct{ RightX, RightY, DownX, DownY float32 }

// Upright reports whether the picture simply fills its box.
func (a Axes) Upright() bool { return a == Axes{} }

// Lengths returns the picture's width and height along its own edges.
func (a Axes) Lengths() (width, height float64) {
	return math.Hypot(float64(a.RightX), float64(a.RightY)), math.Hypot(float64(a.DownX), float64(a.DownY))
}

// Along converts a distance, with y down, to parts of the picture's width and height.
func (a Axes) Along(x, y float64) (across, down float64) {
	rightX, rightY, downX, downY := float64(a.RightX), float64(a.RightY), float64(a.DownX), float64(a.DownY)
	area := rightX*downY - rightY*downX
	return (x*downY - y*downX) / area, (y*rightX - x*rightY) / area
}

// PlaceAlong lays the picture round a center, with its top edge along right and its left edge along down. Box becomes
// the upright box around it. A picture that is left with no area is taken away.
func (d *Drawable) PlaceAlong(center, right, down fixed.Vec) {
	d.Box = fixed.Centered(center, fixed.Vec{X: right.X.Abs() + down.X.Abs(), Y: right.Y.Abs() + down.Y.Abs()})
	a := Axes{float32(right.X.Float()), float32(-right.Y.Float()), float32(down.X.Float()), float32(-down.Y.Float())}
	d.Axes = a
	if float64(a.RightX)*float64(a.DownY) == float64(a.RightY)*float64(a.DownX) {
		d.Picture, d.Axes = nil, Axes{}
	}
}

// Rotate turns an upright picture clockwise about a point.
func (d *Drawable) Rotate(degrees fixed.Num, about fixed.Vec) {
	if degrees%(360*fixed.One) == 0 {
		return
	}
	right := fixed.Direction(-degrees)
	down := fixed.Vec{X: right.Y, Y: -right.X}
	size, offset := d.Box.Size(), d.Box.Center().Sub(about)
	d.PlaceAlong(about.Add(right.Scale(offset.X)).Sub(down.Scale(offset.Y)), right.Scale(size.X), down.Scale(size.Y))
}

// Corners returns where the picture's top left, top right, bottom right and bottom left corners are, before any flip.
func (d *Drawable) Corners() [4]fixed.Vec {
	right, down := fixed.Vec{X: d.Box.Size().X}, fixed.Vec{Y: -d.Box.Size().Y}
	if a := d.Axes; !a.Upright() {
		right, down = fixed.V(float64(a.RightX), float64(-a.RightY)), fixed.V(float64(a.DownX), float64(-a.DownY))
	}
	first := d.Box.Center().Sub(right.Add(down).Scale(fixed.Half))
	return [4]fixed.Vec{first, first.Add(right), first.Add(right).Add(down), first.Add(down)}
}

// pixelUnder returns the pixel of the picture under a point, before any flip. It may be outside the picture.
func (d *Drawable) pixelUnder(point fixed.Vec) image.Point {
	pixels := d.Picture.Size
	if d.Axes.Upright() {
		return pixelAt(d.Box, pixels, point)
	}
	x, y := point.Sub(d.Box.Center()).Floats()
	across, down := d.Axes.Along(x, -y)
	return image.Pt(int(math.Floor((across+.5)*float64(pixels.X))), int(math.Floor((down+.5)*float64(pixels.Y))))
}
