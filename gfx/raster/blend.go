// Package raster blends and resamples pictures on the CPU.
package raster

import "tilewright/world/art"

// White changes nothing as a tint.
const White art.Pixel = 0xFFFFFFFF

// Over puts one pixel on another.
func Over(top, under art.Pixel) art.Pixel { return art.Over(top, under) }

// Mix goes from one pixel to another by so many 256ths.
func Mix(from, to art.Pixel, by uint32) art.Pixel {
	return art.Gather((art.Spread(from)*uint64(256-by) + art.Spread(to)*uint64(by) + 0x0080008000800080) >> 8 & art.Lanes)
}

// Multiply tints a pixel.
func Multiply(p, tint art.Pixel) (product art.Pixel) {
	for shift := 0; shift < 32; shift += 8 {
		product |= (p>>shift&255*(tint>>shift&255) + 127) / 255 << shift
	}
	return product
}

// OverRow puts a row of pixels on another at least as long.
func OverRow(under, top []art.Pixel) {
	under = under[:len(top)]
	for x, p := range top {
		if p >= 0xFF000000 {
			under[x] = p
		} else if p != 0 {
			under[x] = Over(p, under[x])
		}
	}
}
