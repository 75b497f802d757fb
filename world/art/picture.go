package art

import (
	"image"
	"image/color"
	"image/draw"

	"tilewright/world/field"
)

// Pixel is 0xAARRGGBB with premultiplied alpha: BGRA in memory, which GPUs take as it is.
type Pixel = uint32

// Premultiply converts a colour.
func Premultiply(c field.Color) Pixel {
	scale := func(part uint8) Pixel { // As Qt rounds, so that a map comes out as in Tiled.
		product := Pixel(part) * Pixel(c.A)
		return (product + product>>8 + 128) >> 8
	}
	return Pixel(c.A)<<24 | scale(c.R)<<16 | scale(c.G)<<8 | scale(c.B)
}

// Unpremultiply converts a pixel back to a colour.
func Unpremultiply(p Pixel) field.Color {
	alpha := p >> 24
	if alpha == 0 || alpha == 255 {
		return field.Color{R: uint8(p >> 16), G: uint8(p >> 8), B: uint8(p), A: uint8(alpha)}
	}
	scale := func(part Pixel) uint8 { return uint8(min((part&255*255+(alpha-1)/2)/alpha, 255)) }
	return field.Color{R: scale(p >> 16), G: scale(p >> 8), B: scale(p), A: uint8(alpha)}
}

// Picture is a box of premultiplied pixels. A Library hands out a new pointer once an image's pixels have changed, so
// the pointer can be the key of a cache.
type Picture struct {
	Pix    []Pixel
	Stride int
	Size   image.Point
}

// NewPicture makes a see-through picture.
func NewPicture(size image.Point) *Picture {
	return &Picture{make([]Pixel, size.X*size.Y), size.X, size}
}

// Row is one row's pixels.
func (p *Picture) Row(y int) []Pixel { return p.Pix[y*p.Stride:][:p.Size.X] }

// Bounds implements image.Image.
func (p *Picture) Bounds() image.Rectangle { return image.Rectangle{Max: p.Size} }

// ColorModel implements image.Image.
func (*Picture) ColorModel() color.Model { return color.NRGBAModel }

// At implements image.Image.
func (p *Picture) At(x, y int) color.Color {
	if !image.Pt(x, y).In(p.Bounds()) {
		return color.NRGBA{}
	}
	return color.NRGBA(Unpremultiply(p.Pix[y*p.Stride+x]))
}

// Part returns the part of the picture within a box. It shares the picture's pixels.
func (p *Picture) Part(box image.Rectangle) *Picture {
	if box = box.Intersect(p.Bounds()); box.Empty() {
		return &Picture{}
	}
	return &Picture{p.Pix[box.Min.Y*p.Stride+box.Min.X:], p.Stride, box.Size()}
}

// Fill sets every pixel.
func (p *Picture) Fill(with Pixel) {
	for y := range p.Size.Y {
		switch row := p.Row(y); {
		case with == 0:
			clear(row)
		case y > 0:
			copy(row, p.Row(0))
		default:
			for x := range row {
				row[x] = with
			}
		}
	}
}

// Paste copies another picture in, with no blending.
func (p *Picture) Paste(from *Picture, at image.Point) {
	box := from.Bounds().Add(at).Intersect(p.Bounds())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		copy(p.Row(y)[box.Min.X:box.Max.X], from.Row(y - at.Y)[box.Min.X-at.X:])
	}
}

// Opaque says whether nothing shows through the picture.
func (p *Picture) Opaque() bool {
	for y := range p.Size.Y {
		for _, pixel := range p.Row(y) {
			if pixel < 0xFF000000 {
				return false
			}
		}
	}
	return true
}

// FromImage converts any image.
func FromImage(source image.Image) *Picture {
	bounds := source.Bounds()
	p := NewPicture(bounds.Size())
	straight, isStraight := source.(*image.NRGBA)
	line := image.NewRGBA(image.Rect(0, 0, bounds.Dx(), 1))
	for y := range p.Size.Y {
		bytes := line.Pix
		if isStraight { // Premultiplied here, since image/draw rounds down.
			bytes = straight.Pix[y*straight.Stride:]
		} else {
			draw.Draw(line, line.Rect, source, bounds.Min.Add(image.Pt(0, y)), draw.Src)
		}
		for x, row := 0, p.Row(y); x < len(row); x++ {
			c := field.Color{R: bytes[4*x], G: bytes[4*x+1], B: bytes[4*x+2], A: bytes[4*x+3]}
			row[x] = Pixel(c.A)<<24 | Pixel(c.R)<<16 | Pixel(c.G)<<8 | Pixel(c.B)
			if isStraight && c.A < 255 {
				row[x] = Premultiply(c)
			}
		}
	}
	return p
}

// Keyed is a copy in which one colour is see-through.
func (p *Picture) Keyed(key field.Color) *Picture {
	keyed, unwanted := NewPicture(p.Size), Premultiply(key)
	keyed.Paste(p, image.Point{})
	for i, pixel := range keyed.Pix {
		if pixel == unwanted {
			keyed.Pix[i] = 0
		}
	}
	return keyed
}

// Missing returns the checked picture that is drawn for a tile whose art cannot be read. The tile's number varies its
// shade, so that different tiles can still be told apart.
func Missing(size image.Point, number int) *Picture {
	p := NewPicture(size)
	dark := 0xFF200820 + Pixel(number*37%64)<<16 + Pixel(number*23%48)<<8 + Pixel(number*53%80)
	for y := range size.Y {
		for x, row := 0, p.Row(y); x < size.X; x++ {
			row[x] = dark
			if (2*x < size.X) == (2*y < size.Y) {
				row[x] = 0xFFE030C8
			}
		}
	}
	return p
}

// SpreadMask masks the four channels of a pixel that Spread has spread out.
const SpreadMask = 0x00FF00FF00FF00FF

// Spread gives each of a pixel's four channels 16 bits, so that one multiplication scales them all.
func Spread(p Pixel) uint64 { return (uint64(p) | uint64(p)<<24) & SpreadMask }

// Gather undoes Spread.
func Gather(parts uint64) Pixel { return Pixel(parts | parts>>24) }

// Over blends one pixel over another.
func Over(top, under Pixel) Pixel {
	parts := Spread(under)*uint64(^top>>24) + 0x0080008000800080
	return top + Gather((parts+parts>>8&SpreadMask)>>8&SpreadMask) // Divides by 255, rounding.
}

// TintAddsWhite reports whether Tiled mixes a picture with white before giving it a tint. It does for any tint but
// white.
func TintAddsWhite(tint field.Color) bool { return tint.R&tint.G&tint.B != 255 }

// MixedWithWhite returns a copy in which each pixel has been blended over white, and then given its old alpha again.
// Tiled does that to whatever it tints.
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
