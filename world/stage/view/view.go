// Package view has the View type, which converts between the world and a box of screen pixels.
package view

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"tilewright/physics/fixed"
)

// The smallest and largest Scale.
const (
	MinScale = 1.0 / 256
	MaxScale = 4096
)

// View is the part of the world that a box of the screen shows. Pixels count right and down from the box's top left.
type View struct {
	// Left and Top are the world position of the top left corner.
	Left, Top float64
	// Scale is the number of pixels in a world unit.
	Scale float64
	Size  image.Point
}

// Centered returns the view of some scale and size that has a point at its center.
func Centered(center fixed.Vec, scale float64, size image.Point) View {
	x, y := center.Floats()
	return View{x - float64(size.X/2)/scale, y + float64(size.Y/2)/scale, scale, size}
}

// Origin returns where the world's origin is on screen. It is a whole pixel, so that panning moves the whole picture
// together and nothing shimmers.
func (v View) Origin() mgl64.Vec2 {
	return mgl64.Vec2{math.Round(-v.Left * v.Scale), math.Round(v.Top * v.Scale)}
}

// ToScreen is where a point is on screen.
func (v View) ToScreen(p fixed.Vec) mgl64.Vec2 { return v.Origin().Add(YDown(p).Mul(v.Scale)) }

// ToWorld is the point under a screen position.
func (v View) ToWorld(x, y float64) fixed.Vec {
	offset := mgl64.Vec2{x, y}.Sub(v.Origin())
	return fixed.V(offset.X()/v.Scale, -offset.Y()/v.Scale)
}

// YDown converts a vector in the world, where y points up, to floats with y pointing down as it does on screen.
func YDown(p fixed.Vec) mgl64.Vec2 { return mgl64.Vec2{p.X.Float(), -p.Y.Float()} }

// Box is the part of the world in view.
func (v View) Box() fixed.Box {
	return fixed.Around(v.ToWorld(0, 0), v.ToWorld(float64(v.Size.X), float64(v.Size.Y)))
}

// Panned returns the view with its picture dragged by some pixels.
func (v View) Panned(dx, dy float64) View {
	v.Left = min(max(v.Left-dx/v.Scale, -fixed.Limit), fixed.Limit)
	v.Top = min(max(v.Top+dy/v.Scale, -fixed.Limit), fixed.Limit)
	return v
}

// Zoomed returns the view at another scale, keeping the same point of the world under the screen position (x, y).
func (v View) Zoomed(scale, x, y float64) View {
	v = v.Panned(-x, -y)
	v.Scale = min(max(scale, MinScale), MaxScale)
	return v.Panned(x, y)
}

// Resized returns the view with another size and the same center.
func (v View) Resized(size image.Point) View {
	grown := size.Div(2).Sub(v.Size.Div(2))
	v.Size = size
	return v.Panned(float64(grown.X), float64(grown.Y))
}

// Fit is the largest scale at which a box fits in a size.
func Fit(box fixed.Box, size image.Point) float64 {
	width, height := box.Size().Floats()
	return min(max(min(float64(size.X)/max(width, 1e-3), float64(size.Y)/max(height, 1e-3)), MinScale), MaxScale)
}
