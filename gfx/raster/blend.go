// Package raster blends and resamples pictures on the CPU. Pixels have premultiplied alpha, except where a name says
// Straight. Blender applies a blend mode, and SpanPicture is a picture prepared for fast drawing.
package raster

import (
	"image"
	"math"
	"runtime"

	"tilewright/world/art"
	"tilewright/world/art/blend"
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

// Blender blends pixels in one blend mode. It is safe for concurrent use.
type Blender struct {
	mode blend.Mode
	// mixed has the mode's result for every pair of channel values, indexed by the top value and then the lower.
	mixed [256][256]uint8
}

// NewBlender computes the table for a mode, which takes about a millisecond.
func NewBlender(mode blend.Mode) *Blender {
	b := &Blender{mode: mode}
	for top := range b.mixed {
		for under := range b.mixed[top] {
			b.mixed[top][under] = uint8(math.Round(255 * mode.Mix(float64(top)/255, float64(under)/255)))
		}
	}
	return b
}

// Row is OverRow in the blender's mode.
func (b *Blender) Row(under, top []art.Pixel) {
	under = under[:len(top)]
	for x, p := range top {
		if p != 0 {
			under[x] = b.over(p, under[x])
		}
	}
}

// StraightRow is OverStraightRow in the blender's mode.
func (b *Blender) StraightRow(under, top []art.Pixel) {
	under = under[:len(top)]
	for x, p := range top {
		if p != 0 {
			under[x] = Pack(art.Unpremultiply(b.over(p, art.Premultiply(Unpack(under[x])))))
		}
	}
}

// over blends two premultiplied pixels. The mode applies in proportion to how opaque both are, and otherwise each shows
// unchanged.
func (b *Blender) over(top, under art.Pixel) (result art.Pixel) {
	if b.mode == blend.Add { // This mode adds all four channels, alpha included.
		for shift := 0; shift < 32; shift += 8 {
			result |= min(top>>shift&255+under>>shift&255, 255) << shift
		}
		return result
	}
	above, below := top>>24, under>>24
	if above == 0 || below == 0 {
		return art.Over(top, under)
	}
	result = (above + below - (above*below+127)/255) << 24
	for shift := 0; shift < 24; shift += 8 {
		t, u := top>>shift&255, under>>shift&255
		mixed := art.Pixel(b.mixed[straight(t, above)][straight(u, below)])
		result |= min((255*(t*(255-below)+u*(255-above))+above*below*mixed+255*255/2)/(255*255), result>>24) << shift
	}
	return result
}

// straight undoes the premultiplying of one channel.
func straight(channel, alpha art.Pixel) uint8 {
	if alpha == 255 {
		return uint8(channel)
	}
	return uint8(min((channel*255+alpha/2)/alpha, 255))
}

// SpanPicture is a picture that knows the visible span of each row, so that drawing skips the transparent ends and
// copies opaque spans without blending.
type SpanPicture struct {
	*art.Picture
	spans []span
}

// span is the part of a row between its transparent ends. If solid is set, it can be copied.
type span struct {
	from, to int32
	solid    bool
}

// FindSpans prepares a picture for drawing.
func FindSpans(p *art.Picture) SpanPicture {
	sp := SpanPicture{p, make([]span, p.Size.Y)}
	for y := range sp.spans {
		row := p.Row(y)
		from, to := 0, len(row)
		for from < to && row[from] == 0 {
			from++
		}
		for from < to && row[to-1] == 0 {
			to--
		}
		const shortestCopied = 4
		sp.spans[y] = span{int32(from), int32(to), to-from > shortestCopied && p.Part(image.Rect(from, y, to, y+1)).Opaque()}
	}
	return sp
}

// Draw blends the picture over another, with its top left at (x, y).
func (sp *SpanPicture) Draw(on *art.Picture, x, y int) {
	for row, end := max(-y, 0), min(len(sp.spans), on.Size.Y-y); row < end; row++ {
		s := sp.spans[row]
		from, to := max(int(s.from), -x), min(int(s.to), on.Size.X-x)
		if from >= to {
			continue
		}
		top, under := sp.Pix[row*sp.Stride+from:row*sp.Stride+to], on.Pix[(y+row)*on.Stride+x+from:]
		if s.solid {
			copy(under, top)
			continue
		}
		for i, p := range top {
			under[i] = art.Over(p, under[i])
		}
	}
}
