package text

import (
	"image"
	"image/draw"
	"slices"

	"golang.org/x/image/math/fixed"

	"tilewright/world/art"
)

// drawLine draws one line in white, with its underline and strikeout, from a point on its baseline.
func (s Style) drawLine(letters *image.RGBA, line line, pen fixed.Point26_6) {
	thickness := (line.height / 16).Ceil()
	for _, g := range line.glyphs {
		if pen.X.Floor() > 2*letters.Rect.Max.X+MaxLabelSide {
			break
		}
		if g.index < line.shown {
			g.face.draw(letters, g, pen.Add(g.offset))
			stroke := image.Rect(pen.X.Round(), 0, (pen.X + g.advance).Round(), thickness)
			if s.Underline {
				draw.Draw(letters, stroke.Add(image.Pt(0, (pen.Y+line.descent/3).Round())), image.White, image.Point{}, draw.Src)
			}
			if s.Strikeout {
				draw.Draw(letters, stroke.Add(image.Pt(0, (pen.Y-line.ascent/3).Round())), image.White, image.Point{}, draw.Src)
			}
		}
		pen.X += g.advance
	}
}

// paint tints the letters with the style's color, and puts them over their outline if they have one. The letters of a
// pixel font may have colors of their own.
func (s Style) paint(letters *image.RGBA, outline *image.Alpha) *art.Picture {
	picture := art.NewPicture(letters.Rect.Size())
	ink, edge := art.Premultiply(s.Color), art.Premultiply(s.Outline)
	for i := range picture.Pix {
		if from := letters.Pix[4*i:][:4]; from[3] > 0 {
			picture.Pix[i] = multiply(ink, from[0], from[1], from[2], from[3])
		}
		if outline != nil && outline.Pix[i] > 0 {
			cover := outline.Pix[i]
			picture.Pix[i] = art.Over(picture.Pix[i], multiply(edge, cover, cover, cover, cover))
		}
	}
	return picture
}

func multiply(p art.Pixel, red, green, blue, alpha uint8) art.Pixel {
	part := func(shift int, by uint8) art.Pixel { return (p>>shift&255*art.Pixel(by) + 127) / 255 << shift }
	return part(24, alpha) | part(16, red) | part(8, green) | part(0, blue)
}

func alphaOf(letters *image.RGBA) *image.Alpha {
	mask := image.NewAlpha(letters.Rect)
	for i := range mask.Pix {
		mask.Pix[i] = letters.Pix[4*i+3]
	}
	return mask
}

// dilate widens a mask by some pixels on every side. A point grows into a square, or else into an octagon, which is close
// to a circle: diagonal neighbors then count only on every other pass.
func dilate(mask *image.Alpha, by int, square bool) *image.Alpha {
	for pass := range by {
		wider := image.NewAlpha(mask.Rect)
		for y := range mask.Rect.Dy() {
			row := mask.Pix[y*mask.Stride:][:mask.Stride]
			for x := range row {
				wider.Pix[y*mask.Stride+x] = max(row[max(x-1, 0)], row[x], row[min(x+1, len(row)-1)])
			}
		}
		from := mask.Pix
		if square || pass%2 == 0 {
			from = slices.Clone(wider.Pix)
		}
		for i := mask.Stride; i < len(from); i++ {
			wider.Pix[i] = max(wider.Pix[i], from[i-mask.Stride])
			wider.Pix[i-mask.Stride] = max(wider.Pix[i-mask.Stride], from[i])
		}
		mask = wider
	}
	return mask
}
