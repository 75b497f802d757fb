package art

import "tilewright/world/field"

// Washes says whether Tiled would wash a picture before giving it a tint.
func Washes(tint field.Color) bool { return tint.R&tint.G&tint.B != 255 }

// Washed is a copy with white mixed into each pixel as far as it is see-through. Tiled does that to whatever it tints.
func (p *Picture) Washed() *Picture {
	washed := NewPicture(p.Size)
	for y := range p.Size.Y {
		for x, pixel := range p.Row(y) {
			c := Straighten(Over(pixel, 0xFFFFFFFF))
			c.A = uint8(pixel >> 24)
			washed.Pix[y*washed.Stride+x] = Premultiply(c)
		}
	}
	return washed
}
