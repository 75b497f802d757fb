package logic

import (
	"image"
	"image/color"
	"image/draw"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"tilewright/world/art"
	"tilewright/world/field"
)

// mostPixels is the widest and tallest that a text's picture gets.
const mostPixels = 4096

// lettering is all that a text's picture depends on.
type lettering struct {
	text           string
	pixels         int
	align          Align
	color, outline field.Color
}

var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, _ := opentype.Parse(gomedium.TTF) // It is built in.
	return parsed
})

// margin is the outline's width, which is left free even with no outline so that nothing shifts.
func (l lettering) margin() int { return max(l.pixels/16, 1) }

func (l lettering) lines() []string {
	return strings.Split(strings.NewReplacer("\r", "", "\t", "    ").Replace(l.text), "\n")
}

func (l lettering) measure() (font.Face, image.Point) {
	face, _ := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: float64(l.pixels), DPI: 72}) // It cannot fail.
	size := image.Pt(2*l.margin(), 2*l.margin())
	for _, line := range l.lines() {
		size.X = max(size.X, font.MeasureString(face, line).Ceil()+2*l.margin())
		size.Y += face.Metrics().Height.Ceil()
	}
	return face, size
}

// draw gives nil for a blank text.
func (l lettering) draw() *art.Picture {
	if strings.TrimSpace(l.text) == "" {
		return nil
	}
	face, size := l.measure()
	letters := image.NewAlpha(image.Rect(0, 0, min(size.X, mostPixels), min(size.Y, mostPixels)))
	pen := font.Drawer{Dst: letters, Src: image.Opaque, Face: face}
	for i, line := range l.lines() {
		spare := fixed.I(letters.Rect.Dx()-2*l.margin()) - pen.MeasureString(line)
		indent := [...]fixed.Int26_6{Center: spare / 2, Left: 0, Right: spare}[l.align]
		pen.Dot = fixed.P(l.margin()+indent.Round(), l.margin()+face.Metrics().Ascent.Ceil()+i*face.Metrics().Height.Ceil())
		pen.DrawString(line)
	}
	picture := image.NewRGBA(letters.Rect)
	ink := func(c field.Color, mask *image.Alpha) {
		draw.DrawMask(picture, picture.Rect, image.NewUniform(color.NRGBA(c)), image.Point{}, mask, image.Point{}, draw.Over)
	}
	if l.outline.A > 0 {
		ink(l.outline, spread(letters, l.margin()))
	}
	ink(l.color, letters)
	return art.FromImage(picture)
}

// spread widens a mask all round. Corners are added on every other pass, which gives an octagon.
func spread(mask *image.Alpha, by int) *image.Alpha {
	for pass := range by {
		wider := image.NewAlpha(mask.Rect)
		for y := range mask.Rect.Dy() {
			for x := range mask.Rect.Dx() {
				wider.Pix[y*mask.Stride+x] = max(mask.AlphaAt(x-1, y).A, mask.AlphaAt(x, y).A, mask.AlphaAt(x+1, y).A)
			}
		}
		from := mask.Pix
		if pass%2 == 0 {
			from = append([]uint8(nil), wider.Pix...)
		}
		for i := mask.Stride; i < len(from); i++ {
			wider.Pix[i] = max(wider.Pix[i], from[i-mask.Stride])
			wider.Pix[i-mask.Stride] = max(wider.Pix[i-mask.Stride], from[i])
		}
		mask = wider
	}
	return mask
}
