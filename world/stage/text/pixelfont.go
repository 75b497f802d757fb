package text

import (
	_ "embed"
	"image"
	"strings"

	"golang.org/x/text/unicode/norm"

	"tilewright/world/art"
)

// pixelDrawings is the built-in pixel font. Each block is a line of characters, and under it their drawings: seven rows
// that stand on the baseline, and two below it.
//
//go:embed pixelfont.txt
var pixelDrawings string

// The built-in pixel font's heights. The rows above the capitals are for accents.
const (
	pixelSize    = 8
	pixelAscent  = 10
	pixelHeight  = 12
	pixelCapsTop = 3
)

// pixelAccents has the drawing of each combining mark. Accented letters are put together from these.
var pixelAccents = map[rune]string{
	'\u0300': "#. .#", '\u0301': ".# #.", '\u0302': ".#. #.#", '\u0303': ".#.# #.#.", '\u0304': "###", '\u0306': "#..# .##.", '\u0307': "#",
	'\u0308': "#.#", '\u030A': ".#. #.# .#.", '\u030B': "#.# #.#", '\u030C': "#.# .#.", comma: ".# #.", cedilla: ".# ##", ogonek: "#. ##",
}

// These accents hang under their letters.
const (
	comma   = '\u0326'
	cedilla = '\u0327'
	ogonek  = '\u0328'
)

func pixelFace() *bitmapFace {
	space := bitmapGlyph{picture: new(art.Picture), advance: 4}
	f := &bitmapFace{size: pixelSize, ascent: pixelAscent, height: pixelHeight, glyphs: map[rune]bitmapGlyph{' ': space, '\u00A0': space}}
	for block := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(pixelDrawings, "\r", "")), "\n\n") {
		lines := strings.Split(block, "\n")
		for i, character := range strings.Fields(lines[0]) {
			var rows []string
			for _, line := range lines[1:] {
				rows = append(rows, strings.Fields(line)[i])
			}
			picture := art.NewPicture(image.Pt(len(rows[0]), pixelHeight))
			stamp(picture, rows, image.Pt(0, pixelCapsTop))
			f.glyphs[[]rune(character)[0]] = bitmapGlyph{picture: picture, advance: picture.Size.X + 1}
		}
	}
	for character := 'À'; character <= 'ț'; character++ {
		if parts := []rune(norm.NFD.String(string(character))); len(parts) == 2 && !f.has(character) && f.has(parts[0]) && pixelAccents[parts[1]] != "" {
			f.glyphs[character] = accented(f, parts[0], parts[1])
		}
	}
	return f
}

// accented puts an accent on a letter of the built-in pixel font.
func accented(f *bitmapFace, letter, accent rune) bitmapGlyph {
	rows, below := strings.Fields(pixelAccents[accent]), accent == comma || accent == cedilla || accent == ogonek
	if letter == 'i' && !below {
		letter = 'ı'
	}
	base := f.glyphs[letter].picture
	if accent == '\u0308' && base.Size.X == 4 {
		rows = []string{"#..#"} // The dots are set wider, so that they are centered.
	}
	picture := art.NewPicture(image.Pt(max(base.Size.X, len(rows[0])), pixelHeight))
	picture.Paste(base, image.Point{})
	at := image.Pt((picture.Size.X-len(rows[0])+1)/2, pixelAscent)
	switch {
	case accent == ogonek:
		at.X = picture.Size.X - len(rows[0])
	case !below:
		at.Y = max(inkOf(base).Min.Y-1-len(rows), 0)
	}
	stamp(picture, rows, at)
	return bitmapGlyph{picture: picture, advance: picture.Size.X + 1}
}

// stamp draws a white pixel for each # in some rows.
func stamp(picture *art.Picture, rows []string, at image.Point) {
	for y, row := range rows {
		for x, mark := range row {
			if mark == '#' {
				picture.Row(at.Y + y)[at.X+x] = 0xFFFFFFFF
			}
		}
	}
}

// inkOf returns the box around a picture's pixels that are not see-through.
func inkOf(picture *art.Picture) (box image.Rectangle) {
	for y := range picture.Size.Y {
		for x, pixel := range picture.Row(y) {
			if pixel != 0 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}
