package text

import (
	"fmt"
	"image"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
)

// An image that is a font has this many columns of characters.
const gridColumns = 16

// readGrid reads a font that is a grid of characters in an image. It has 6 rows, which begin with the space and go on in
// the order of ASCII, or 16 rows, which hold all of Latin-1. The color of its top left corner is its background.
func readGrid(files *art.Library, path field.Path) (face, error) {
	picture, err := files.Image(path)
	if err != nil {
		return nil, err
	}
	if background := picture.Pix[0]; background != 0 {
		picture = picture.Keyed(art.Unpremultiply(background))
	}
	size, rows, first := picture.Size, 6, ' '
	blank := func(width, height int) bool { return inkOf(picture.Part(image.Rect(0, 0, width, height))).Empty() }
	// In 6 rows, the first cell is the space, and marks follow it.
	fitsSixRows := size.Y%6 == 0 && blank(size.X/gridColumns, size.Y/6) && !blank(size.X, size.Y/8)
	if size.Y%16 == 0 && !fitsSixRows {
		rows, first = 16, 0
	}
	if size.X%gridColumns != 0 || size.Y%rows != 0 {
		return nil, disk.WithPath(string(path), fmt.Errorf("is %d×%d pixels, which cannot be cut into 16 columns and 6 or 16 rows of characters", size.X, size.Y))
	}
	cell := image.Pt(size.X/gridColumns, size.Y/rows)
	f := &bitmapFace{size: cell.Y, ascent: cell.Y, height: cell.Y, glyphs: map[rune]bitmapGlyph{}}
	for character := ' '; character < first+rune(rows*gridColumns); character++ {
		i := int(character - first)
		part := picture.Part(image.Rectangle{Max: cell}.Add(image.Pt(i%gridColumns*cell.X, i/gridColumns*cell.Y)))
		if character == ' ' || !inkOf(part).Empty() {
			f.glyphs[character] = bitmapGlyph{picture: part, advance: cell.X}
		}
	}
	if f.has('H') {
		f.ascent = inkOf(f.glyphs['H'].picture).Max.Y
	}
	return f, nil
}
