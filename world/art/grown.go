package art

import (
	"cmp"
	"fmt"
	"image"
	"slices"
)

// numberGrown numbers the tiles of a sheet that has grown. The tiles of each earlier size are numbered before those
// added round them, so that no tile's number has ever changed.
func (s *Sheet) numberGrown() {
	whole := image.Rect(0, 0, s.Columns, s.Rows)
	if len(s.Tileset.Grown) == 0 {
		return
	}
	s.numbers = map[image.Point]int{}
	var done image.Rectangle
	for _, size := range append(slices.Clip(s.Tileset.Grown), [2]int{s.Columns, s.Rows}) {
		box := image.Rect(0, 0, size[0], size[1]).Intersect(whole).Union(done)
		for i := 0; box != done && i < box.Dx()*box.Dy(); i++ {
			if at := image.Pt(i%box.Dx(), i/box.Dx()); !at.In(done) {
				s.numbers[at], s.places = len(s.places), append(s.places, at)
			}
		}
		done = box
	}
}

// firstPlace returns the column and row that a tile had before any tiles were moved.
func (s *Sheet) firstPlace(number int) image.Point {
	if number >= 0 && number < len(s.places) {
		return s.places[number]
	}
	return image.Pt(number%s.Columns, number/s.Columns)
}

// firstTileAt returns the tile that was at a column and row before any tiles were moved.
func (s *Sheet) firstTileAt(place image.Point) int {
	if number, ok := s.numbers[place]; ok {
		return number
	}
	return place.Y*s.Columns + place.X
}

// outgrown says whether columns and rows, as a scene gives them, are a size that the sheet once had.
func (t *Tileset) outgrown(columns, rows int) bool {
	return slices.ContainsFunc(t.Grown, func(size [2]int) bool { return columns == size[0] && cmp.Or(rows, size[1]) == size[1] })
}

// useEarlierSize checks whether the image still has one of the sheet's earlier sizes, and if so gives the sheet the
// columns and rows that it had then.
func (s *Sheet) useEarlierSize(pixels, size image.Point) {
	t := s.Tileset
	if len(t.Grown) == 0 || size.X < 1 || size.Y < 1 {
		return
	}
	columns, _ := t.divide(pixels.X, 0, 0, size.X)
	rows, _ := t.divide(pixels.Y, 0, 0, size.Y)
	if slices.Contains(t.Grown, [2]int{columns, rows}) {
		s.Columns, s.Rows = columns, rows
	}
}

// Widened returns the tileset that keeps the sheet's tile numbers when its image changes to another size. It returns nil
// if the new size cannot be the same tiles with more added right and below.
func (s *Sheet) Widened(pixels image.Point) *Tileset {
	t := *s.Tileset
	if s.Err != nil || s.whole == nil || t.Layout != Plain || s.entry.Embedded {
		return nil
	}
	was, pitch := s.whole.Size, s.TileSize.Add(image.Pt(t.Spacing, t.Spacing))
	gained, sized := pixels.Sub(was), t.TileWidth == s.TileSize.X
	if gained.X < 0 || gained.Y < 0 || !sized && (gained.X%pitch.X != 0 || gained.Y%pitch.Y != 0) {
		return nil
	}
	before, after := image.Pt(s.Columns, s.Rows), image.Pt(s.Columns+gained.X/pitch.X, s.Rows+gained.Y/pitch.Y)
	if sized {
		after.X, _ = t.divide(pixels.X, 0, 0, s.TileSize.X)
		after.Y, _ = t.divide(pixels.Y, 0, 0, s.TileSize.Y)
	}
	if len(t.Grown) > 0 { // Another scene may have seen it grow already.
		before = image.Pt(max(before.X, t.Columns), max(before.Y, t.Rows))
	}
	if gained.X < pitch.X && gained.Y < pitch.Y && (t.Columns > 0 || !sized) || after.X < before.X || after.Y < before.Y || after == before {
		return nil
	}
	t.Grown = append(slices.Clip(t.Grown), [2]int{before.X, before.Y})
	t.Columns, t.Rows, t.TileWidth, t.TileHeight = after.X, after.Y, s.TileSize.X, s.TileSize.Y
	return &t
}

// Enlarged is the tileset of a plain sheet that is given more columns and rows, and the size that its image then needs.
func (s *Sheet) Enlarged(count image.Point) (*Tileset, image.Point) {
	t := *s.Tileset
	if !s.entry.Embedded {
		t.Grown = append(slices.Clip(t.Grown), [2]int{s.Columns, s.Rows})
	}
	t.Columns, t.Rows, t.TileWidth, t.TileHeight = count.X, count.Y, s.TileSize.X, s.TileSize.Y
	side := func(pixels, before, after, size int) int {
		if after == before {
			return pixels
		}
		return max(pixels, 2*t.Margin+after*(size+t.Spacing)-t.Spacing)
	}
	return &t, image.Pt(side(s.whole.Size.X, s.Columns, count.X, s.TileSize.X), side(s.whole.Size.Y, s.Rows, count.Y, s.TileSize.Y))
}

func (t *Tileset) validateGrown() error {
	for _, size := range t.Grown {
		if min(size[0], size[1]) < 1 || max(size[0], size[1]) > MaxImageSide {
			return fmt.Errorf("grown: columns and rows must be from 1 to %d, not %d×%d", MaxImageSide, size[0], size[1])
		}
	}
	return nil
}
