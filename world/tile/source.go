package tile

import (
	"image"
	"math"
)

// Source is the pixel of a picture of some size that a pixel of the turned picture shows. It may lie outside.
func (t Turn) Source(pixel, size image.Point) image.Point {
	turned, by := t.Fit(size), rotations[t%TurnCount]
	right, down := float64(2*pixel.X+1-turned.X)/2, float64(2*pixel.Y+1-turned.Y)/2
	right, down = right*by.cos+down*by.sin, down*by.cos-right*by.sin
	if t.Mirrored() {
		right = -right
	}
	return image.Pt(int(math.Floor(right+float64(size.X)/2)), int(math.Floor(down+float64(size.Y)/2)))
}

var rotations = func() (all [TurnCount]struct{ sin, cos float64 }) {
	for turn := range all {
		all[turn].sin, all[turn].cos = math.Sincos(float64(turnDegrees[turn]) * math.Pi / 180)
	}
	return all
}()
