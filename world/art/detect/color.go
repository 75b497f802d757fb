package detect

import (
	"image"
	"math"

	"tilewright/world/art"
)

// color is blue, green, red and alpha, premultiplied, from 0 to 255.
type color [4]float64

func colorOf(p art.Pixel) color {
	return color{float64(p & 255), float64(p >> 8 & 255), float64(p >> 16 & 255), float64(p >> 24)}
}

func (c color) distance(to color) (sum float64) {
	for i := range c {
		sum += math.Abs(c[i] - to[i])
	}
	return sum
}

func (c color) plus(other color, share float64) color {
	for i := range c {
		c[i] += other[i] * share
	}
	return c
}

func meanOf(p *art.Picture, box image.Rectangle) (mean color) {
	part := p.Part(box)
	for y := range part.Size.Y {
		for _, pixel := range part.Row(y) {
			mean = mean.plus(colorOf(pixel), 1/float64(part.Size.X*part.Size.Y))
		}
	}
	return mean
}
