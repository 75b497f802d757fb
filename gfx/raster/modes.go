package raster

import (
	"math"

	"tilewright/world/art"
	"tilewright/world/art/blend"
)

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
