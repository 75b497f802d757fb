// Package raster blends and resamples pictures on the CPU.
package raster

import "tilewright/world/art"

// White changes nothing as a tint.
const White art.Pixel = 0xFFFFFFFF

const lanes = 0x00FF00FF00FF00FF

// spread gives each of a pixel's four parts 16 bits, so that one multiplication scales them all.
func spread(p art.Pixel) uint64 { return (uint64(p) | uint64(p)<<24) & lanes }

func gather(parts uint64) art.Pixel { return art.Pixel(parts | parts>>24) }

// Over puts one pixel on another.
func Over(top, under art.Pixel) art.Pixel {
	parts := spread(under)*uint64(^top>>24) + 0x0080008000800080
	return top + gather((parts+parts>>8&lanes)>>8&lanes) // Divides by 255, rounding.
}

// Mix goes from one pixel to another by so many 256ths.
func Mix(from, to art.Pixel, by uint32) art.Pixel {
	return gather((spread(from)*uint64(256-by) + spread(to)*uint64(by) + 0x0080008000800080) >> 8 & lanes)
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
