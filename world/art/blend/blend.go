// Package blend holds the blend modes of the W3C's compositing rules, which Tiled and Aseprite share.
package blend

import "math"

// Mode is how a layer's colors combine with what is under it. The shader blend.frag numbers them the same.
type Mode uint8

// The modes.
const (
	Normal Mode = iota
	Add
	Multiply
	Screen
	Overlay
	Darken
	Lighten
	ColorDodge
	ColorBurn
	HardLight
	SoftLight
	Difference
	Exclusion
)

// Options implements field.Chooser.
func (Mode) Options() []string {
	return []string{"Normal", "Add", "Multiply", "Screen", "Overlay", "Darken", "Lighten", "ColorDodge", "ColorBurn", "HardLight", "SoftLight", "Difference", "Exclusion"}
}

// Mix combines the red, the green or the blue of two opaque colors. All three numbers are from 0 to 1.
func (mode Mode) Mix(top, under float64) float64 {
	const tiny = 1e-9
	switch mode {
	case Add:
		return min(top+under, 1)
	case Multiply:
		return top * under
	case Screen:
		return top + under - top*under
	case Overlay:
		return HardLight.Mix(under, top)
	case Darken:
		return min(top, under)
	case Lighten:
		return max(top, under)
	case ColorDodge:
		return min(under/max(1-top, tiny), 1)
	case ColorBurn:
		return 1 - min((1-under)/max(top, tiny), 1)
	case HardLight:
		if top < .5 {
			return Multiply.Mix(2*top, under)
		}
		return Screen.Mix(2*top-1, under)
	case SoftLight:
		lifted := math.Sqrt(under)
		if top <= .5 {
			lifted = under * (2 - under)
		} else if under <= .25 {
			lifted = ((16*under-12)*under + 4) * under
		}
		return under + (2*top-1)*(lifted-under)
	case Difference:
		return math.Abs(top - under)
	case Exclusion:
		return top + under - 2*top*under
	}
	return top
}
