package aseprite

import (
	"image/color"
	"math"

	"tilewright/world/art/blend"
)

type blendMode uint16

const (
	normal blendMode = iota
	multiply
	screen
	overlay
	darken
	lighten
	dodge
	burn
	hardLight
	softLight
	difference
	exclusion
	hue
	saturation
	colorize
	luminosity
	addition
	subtract
	divide
)

func scale(a, b uint8) uint8 { return uint8((int(a)*int(b) + 127) / 255) }

// over blends one colour over another. The blend mode has its full effect only where the lower colour is opaque.
func (mode blendMode) over(top, under color.NRGBA) color.NRGBA {
	if under.A == 0 || top.A == 255 && mode == normal {
		return top
	}
	if mode != normal {
		own, share := rgbOf(top), float64(under.A)/255
		mixed := mode.mix(own, rgbOf(under))
		part := func(i int) uint8 { return uint8(math.Round(255 * (own[i] + (min(max(mixed[i], 0), 1)-own[i])*share))) }
		top = color.NRGBA{part(0), part(1), part(2), top.A}
	}
	alpha := int(top.A) + int(under.A) - int(scale(top.A, under.A))
	part := func(t, u uint8) uint8 { return uint8(int(u) + (int(t)-int(u))*int(top.A)/alpha) }
	return color.NRGBA{part(top.R, under.R), part(top.G, under.G), part(top.B, under.B), uint8(alpha)}
}

// rgb has parts from 0 to 1.
type rgb [3]float64

func rgbOf(c color.NRGBA) rgb { return rgb{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255} }

func (mode blendMode) mix(top, under rgb) rgb {
	switch mode {
	case hue:
		return top.withSpread(under.spread()).withLight(under.light())
	case saturation:
		return under.withSpread(top.spread()).withLight(under.light())
	case colorize:
		return top.withLight(under.light())
	case luminosity:
		return under.withLight(top.light())
	}
	return rgb{mode.part(top[0], under[0]), mode.part(top[1], under[1]), mode.part(top[2], under[2])}
}

// part mixes one of red, green and blue. The result may need clamping.
func (mode blendMode) part(top, under float64) float64 {
	switch {
	case mode == subtract:
		return under - top
	case mode >= divide:
		return under / max(top, 1e-9)
	}
	return [...]blend.Mode{
		multiply: blend.Multiply, screen: blend.Screen, overlay: blend.Overlay, darken: blend.Darken, lighten: blend.Lighten,
		dodge: blend.ColorDodge, burn: blend.ColorBurn, hardLight: blend.HardLight, softLight: blend.SoftLight,
		difference: blend.Difference, exclusion: blend.Exclusion, addition: blend.Add,
	}[mode].Mix(top, under)
}

func (c rgb) light() float64  { return .3*c[0] + .59*c[1] + .11*c[2] }
func (c rgb) least() float64  { return min(c[0], c[1], c[2]) }
func (c rgb) spread() float64 { return max(c[0], c[1], c[2]) - c.least() }

// stretched scales each channel's distance from the value about, and then moves that value to the value to.
func (c rgb) stretched(about, by, to float64) rgb {
	return rgb{to + (c[0]-about)*by, to + (c[1]-about)*by, to + (c[2]-about)*by}
}

// withSpread returns the colour with another saturation, which is the gap between its highest and lowest channels.
func (c rgb) withSpread(spread float64) rgb {
	return c.stretched(c.least(), spread/max(c.spread(), 1e-9), 0)
}

// withLight returns the colour with another luminosity, faded toward grey as far as it must be to stay in range.
func (c rgb) withLight(light float64) rgb {
	own, by := c.light(), 1.0
	if below := own - c.least(); below > light {
		by = light / below
	} else if above := c.spread() - below; above > 1-light {
		by = (1 - light) / above
	}
	return c.stretched(own, by, light)
}
