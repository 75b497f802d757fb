package text

import (
	"image"
	"math"
	"strings"

	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"tilewright/world/art"
)

// bitmapFace is a pixel font. Its lengths are in its own pixels, and it is drawn only at whole multiples of its size.
type bitmapFace struct {
	size, ascent, height int
	glyphs               map[rune]bitmapGlyph
	kerning              map[[2]rune]int
}

type bitmapGlyph struct {
	picture *art.Picture
	// offset is from the pen, at the top of the line, to the picture's top left.
	offset  image.Point
	advance int
}

func (f *bitmapFace) scale(size float64) int { return max(int(math.Round(size/float64(f.size))), 1) }

func (f *bitmapFace) has(character rune) bool {
	_, found := f.glyphs[character]
	return found
}

func (f *bitmapFace) metrics(size float64) metrics {
	scale := f.scale(size)
	return metrics{fixed.I(f.ascent * scale), fixed.I((f.height - f.ascent) * scale), fixed.I(f.height * scale)}
}

// mirrored has the pairs of characters that change places in text that runs from right to left.
const mirrored = "()[]{}<>"

func (f *bitmapFace) shape(glyphs []glyph, r run) []glyph {
	scale, previous := f.scale(r.size), rune(-1)
	for i := r.start; i < r.end; {
		end := i + 1
		for end < r.end && !norm.NFC.PropertiesString(string(r.paragraph[end])).BoundaryBefore() {
			end++
		}
		for _, character := range norm.NFC.String(string(r.paragraph[i:end])) {
			if at := strings.IndexRune(mirrored, character); at >= 0 && r.level%2 == 1 && f.has(rune(mirrored[at^1])) {
				character = rune(mirrored[at^1])
			}
			if !f.has(character) { // It is one that is never drawn, such as a joiner.
				continue
			}
			if kerning := f.kerning[[2]rune{previous, character}]; kerning != 0 && previous >= 0 && r.level%2 == 0 {
				glyphs[len(glyphs)-1].advance += fixed.I(kerning * scale)
			}
			glyphs = append(glyphs, glyph{face: f, id: uint32(character), size: r.size, index: i, level: r.level, advance: fixed.I(f.glyphs[character].advance * scale)})
			previous = character
		}
		i = end
	}
	return glyphs
}

func (f *bitmapFace) draw(letters *image.RGBA, g glyph, at fixed.Point26_6) {
	shape, scale := f.glyphs[rune(g.id)], f.scale(g.size)
	corner := image.Pt(at.X.Round(), at.Y.Round()-f.ascent*scale).Add(shape.offset.Mul(scale))
	box := image.Rectangle{corner, corner.Add(shape.picture.Size.Mul(scale))}.Intersect(letters.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := shape.picture.Row((y - corner.Y) / scale)
		for x := box.Min.X; x < box.Max.X; x++ {
			to := letters.Pix[letters.PixOffset(x, y):][:4]
			p := art.Over(row[(x-corner.X)/scale], art.Pixel(to[3])<<24|art.Pixel(to[0])<<16|art.Pixel(to[1])<<8|art.Pixel(to[2]))
			to[0], to[1], to[2], to[3] = uint8(p>>16), uint8(p>>8), uint8(p), uint8(p>>24)
		}
	}
}
