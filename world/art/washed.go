package art

import "tilewright/world/field"

// TintAddsWhite says whether Tiled would wash a picture before giving it a tint.
func TintAddsWhite(tint field.Color) bool { return tint.R&tint.G&tint.B != 255 }

// MixedWithWhite is a copy with white mixed into each pixel as far as it is see-through. Tiled does that to whatever it tints.
func (p *Picture) MixedWithWhite() *Picture {
	mixed := NewPicture(p.Size)
	for y := range p.Size.Y {
		for x, pixel := range p.Row(y) {
			c := Unpremultiply(Over(pixel, 0xFFFFFFFF))
			c.A = uint8(pixel >> 24)
			mixed.Pix[y*mixed.Stride+x] = Premultiply(c)
		}
	}
	return mixed
}
