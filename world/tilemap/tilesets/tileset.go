package tilesets

import (
	"image"
	"slices"

	"tilewright/world/art"
	"tilewright/world/tile"
)

// Tileset is one of a map's tilesets. Its tiles have the Count numbers that start at First.
type Tileset struct {
	First, Count int
	// Sheet is nil for placeholder colours.
	Sheet *art.Sheet
}

// Title is a short name for tabs.
func (t Tileset) Title() string {
	if t.Sheet == nil {
		return "colors"
	}
	return t.Sheet.Title()
}

// Columns is how many tiles across the palette shows.
func (t Tileset) Columns() int {
	if t.Sheet == nil {
		const placeholdersAcross = 8
		return min(t.Count, placeholdersAcross)
	}
	return t.Sheet.Columns
}

// Has says whether a tile number is one of this tileset's.
func (t Tileset) Has(number int) bool { return t.First <= number && number < t.First+t.Count }

// TileAt is the number at a column and row of the palette.
func (t Tileset) TileAt(place image.Point) int {
	if t.Sheet == nil {
		return t.First + place.Y*t.Columns() + place.X
	}
	return t.First + t.Sheet.TileAt(place)
}

// PlaceOf returns a tile's column and row in the palette.
func (t Tileset) PlaceOf(number int) image.Point {
	if t.Sheet == nil {
		return image.Pt((number-t.First)%t.Columns(), (number-t.First)/t.Columns())
	}
	return t.Sheet.PlaceOf(number - t.First)
}

// Stamp returns a box of tiles as the palette lays them out.
func (t Tileset) Stamp(box image.Rectangle) tile.Stamp {
	stamp := tile.Stamp{Size: box.Size()}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			cell := tile.Empty
			if number := t.TileAt(image.Pt(x, y)); t.Has(number) && number < tile.Count {
				cell = tile.Plain(number)
			}
			stamp.Cells = append(stamp.Cells, cell)
		}
	}
	return stamp
}

// Next returns the first number of the tileset that follows this one.
func (t Tileset) Next() int { return NextFirst(t.First + t.Count) }

// NextFirst returns the first number for a new tileset, given the number just past the last tile so far.
func NextFirst(end int) int { return (end + 99) / 100 * 100 }

// IndexOf returns the index of the tileset that has a tile number, or -1.
func IndexOf(sets []Tileset, number int) int {
	return slices.IndexFunc(sets, func(set Tileset) bool { return set.Has(number) })
}
