package display

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tile"
)

func PlaceholderColor(colors []field.Color, number int) field.Color {
	switch {
	case number < 0:
		return field.Color{}
	case len(colors) == 0:
		return field.White
	}
	return colors[number%len(colors)]
}

// lineColor is a little darker than a colour, or lighter than a dark one.
func lineColor(c field.Color) field.Color {
	const dark = 64
	shade := func(part uint8) uint8 { return uint8(int(part) * 4 / 5) }
	if (3*int(c.R)+6*int(c.G)+int(c.B))/10 < dark {
		shade = func(part uint8) uint8 { return part + (255-part)/10 }
	}
	return field.Color{R: shade(c.R), G: shade(c.G), B: shade(c.B), A: c.A}
}

// placeholder draws a cell that has no art in the cell's own shape.
func (l *Appearance) placeholder(cell tile.Cell) *art.Picture {
	picture, line := art.NewPicture(l.Cell), art.Pixel(0)
	switch set, known := l.TilesetOf(cell.Tile()); {
	case cell.Tile() == tile.Marker.Tile():
		picture.Fill(art.Premultiply(field.White))
	case l.Tilesets[0].Sheet == nil && (!known || set.Sheet == nil):
		color := PlaceholderColor(l.Colors, cell.Tile())
		picture.Fill(art.Premultiply(color))
		if l.PlaceholderGrid {
			line = art.Premultiply(lineColor(color))
		}
	default:
		picture = art.Missing(l.Cell, cell.Tile())
	}
	geometry := l.Geometry(l.Cell)
	corner := fixed.Centered(geometry.Center(image.Point{}), geometry.CellSize()).Corners()[0]
	inside := func(x, y int) bool {
		middle := fixed.Vec{X: fixed.FromInt(x) + fixed.Half, Y: -fixed.FromInt(y) - fixed.Half}
		return geometry.CellAt(corner.Add(middle)) == image.Point{}
	}
	for y := range l.Cell.Y {
		for x, row := 0, picture.Row(y); x < len(row); x++ {
			if !inside(x, y) {
				row[x] = 0
			} else if line != 0 && (!inside(x-1, y) || !inside(x+1, y) || !inside(x, y-1) || !inside(x, y+1)) {
				row[x] = line
			}
		}
	}
	return picture
}
