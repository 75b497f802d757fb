// Package raster blends and resamples pictures on the CPU. Pixels have premultiplied alpha, except where a name says
// Straight. Blender applies a blend mode, and SpanPicture is a picture prepared for fast drawing.
package raster

import (
	"runtime"

	"tilewright/world/art"
	"tilewright/world/field"
)

// White is the tint that changes nothing.
const White art.Pixel = 0xFFFFFFFF

// Mix interpolates between two pixels. by runs from 0 to 256.
func Mix(from, to art.Pixel, by uint32) art.Pixel {
	return art.Gather((art.Spread(from)*uint64(256-by) + art.Spread(to)*uint64(by) + 0x0080008000800080) >> 8 & art.SpreadMask)
}

// Multiply tints a pixel.
func Multiply(p, tint art.Pixel) (product art.Pixel) {
	for shift := 0; shift < 32; shift += 8 {
		product |= (p>>shift&255*(tint>>shift&255) + 127) / 255 << shift
	}
	return product
}

// OverRow blends the row top over the row under, which must be at least as long.
func OverRow(under, top []art.Pixel) {
	under = under[:len(top)]
	for x, p := range top {
		if p >= 0xFF000000 {
			under[x] = p
		} else if p != 0 {
			under[x] = art.Over(p, under[x])
		}
	}
}

// OverStraightRow is like OverRow, but under has straight alpha, as a PNG does. Faint pixels keep more of their color
// that way, and the result matches Tiled's rasterizer.
func OverStraightRow(under, top []art.Pixel) {
	under = under[:len(top)]
	for x, p := range top {
		if p >= 0xFF000000 {
			under[x] = p
		} else if p != 0 {
			under[x] = overStraight(p, under[x])
		}
	}
}

// overStraight blends a premultiplied pixel over a straight one, with 16 bits to a channel.
func overStraight(top, under art.Pixel) art.Pixel {
	const full, widen = 0xFFFF, 0x101
	below, through := uint64(under>>24*widen), uint64(^top>>24*widen)
	part := func(shift int, premultiplied uint64) uint64 {
		return uint64(top>>shift&255*widen) + (premultiplied*through+full/2)/full
	}
	alpha := part(24, below)
	result := art.Pixel((alpha+widen/2)/widen) << 24
	for shift := 0; shift < 24; shift += 8 {
		premultiplied := uint64(under>>shift&255*widen) * below >> 16
		color := part(shift, premultiplied+premultiplied>>15)
		result |= art.Pixel(min((color*255+(alpha-1)/2)/alpha, 255)) << shift
	}
	return result
}

// OverAll blends one pixel over every pixel of a row. It is quickest where the row is all one color.
func OverAll(under []art.Pixel, top art.Pixel) {
	if top == 0 {
		return
	}
	last, blended := art.Pixel(0), top
	for x, p := range under {
		if p != last && top < 0xFF000000 {
			last, blended = p, art.Over(top, p)
		}
		under[x] = blended
	}
}

// Workers is how many goroutines draw at once.
func Workers() int { return min(runtime.GOMAXPROCS(0), 8) }

// Pack puts a color's channels in a pixel as they are, without premultiplying them.
func Pack(c field.Color) art.Pixel {
	return art.Pixel(c.A)<<24 | art.Pixel(c.R)<<16 | art.Pixel(c.G)<<8 | art.Pixel(c.B)
}

// Unpack is the inverse of Pack.
func Unpack(p art.Pixel) field.Color {
	return field.Color{R: uint8(p >> 16), G: uint8(p >> 8), B: uint8(p), A: uint8(p >> 24)}
}
