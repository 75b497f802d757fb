package art

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"

	"tilewright/world/field"
)

// lookUp maps a number through a table of moved tiles. A number that is not listed maps to itself.
func lookUp(table map[int]int, number int) int {
	if other, listed := table[number]; listed {
		return other
	}
	return number
}

func validateOrder(name string, table map[int]int) error {
	tiles := slices.Sorted(maps.Keys(table))
	if err := checkTiles(tiles...); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if !slices.Equal(tiles, slices.Sorted(maps.Values(table))) {
		return fmt.Errorf("%s: the tiles listed must take each other's places, one to each", name)
	}
	return nil
}

func (s *Sheet) hasKeys(table map[int]int) bool { return s.Has(slices.Collect(maps.Keys(table))...) }

// gridFor returns the columns and rows that the tileset gives an image of some size, whatever a scene asks for.
func (t *Tileset) gridFor(pixels image.Point) image.Point {
	columns, _ := t.divide(pixels.X, 0, t.Columns, t.TileWidth)
	rows, _ := t.divide(pixels.Y, 0, t.Rows, t.TileHeight)
	return image.Pt(columns, rows)
}

func (s *Sheet) arrangePalette() {
	s.shown = s.moved
	if len(s.Tileset.Arranged) > 0 && s.hasKeys(s.Tileset.Arranged) {
		s.shown = s.Tileset.Arranged
	}
	s.shownAt = make(map[int]int, len(s.shown))
	for number, place := range s.shown {
		s.shownAt[place] = number
	}
}

// PlaceOf is a tile's column and row in the palette.
func (s *Sheet) PlaceOf(number int) image.Point { return s.firstPlace(lookUp(s.shown, number)) }

// TileAt returns the tile at a column and row of the palette.
func (s *Sheet) TileAt(place image.Point) int { return lookUp(s.shownAt, s.firstTileAt(place)) }

// InOrder says whether the tiles lie on the image by their numbers, a row at a time, as other programs count them.
func (s *Sheet) InOrder() bool {
	return len(s.moved) == 0 && !slices.ContainsFunc(s.Tileset.Grown, func(size [2]int) bool { return size[0] != s.Columns })
}

// Rearranged returns a tileset in which some tiles have changed places in the palette. trades maps each old place to the
// new one.
func (s *Sheet) Rearranged(trades map[image.Point]image.Point) *Tileset {
	t := s.Tileset.CutAs(s)
	t.Arranged = map[int]int{}
	maps.Copy(t.Arranged, s.shown)
	for from, to := range trades {
		t.Arranged[s.TileAt(from)] = s.firstTileAt(to)
	}
	maps.DeleteFunc(t.Arranged, func(number, place int) bool { return number == place && lookUp(s.moved, number) == place })
	if maps.Equal(t.Arranged, s.moved) {
		t.Arranged = nil
	}
	return &t
}

// MovePixels moves a plain sheet's pixels to where a tileset from Rearranged shows its tiles. It returns the tileset
// that records the moves, and the new pixels.
func (s *Sheet) MovePixels(t Tileset, pixels *Pixels) (*Tileset, *Pixels) {
	if t.Arranged == nil {
		return &t, pixels
	}
	boxes, draft := map[int]image.Rectangle{}, pixels.Draft()
	for number := range t.Arranged {
		boxes[lookUp(s.moved, number)] = s.cutouts[number].Box
	}
	for number, place := range t.Arranged {
		from := s.cutouts[number].Box
		by := boxes[place].Min.Sub(from.Min)
		for at := range Points(from) {
			draft.Set(at.Add(by), pixels.At(at))
		}
	}
	t.Moved, t.Arranged = maps.Clone(t.Arranged), nil
	maps.DeleteFunc(t.Moved, func(number, place int) bool { return number == place })
	return &t, new(*draft.Done()) // The pointer is new even if no pixel changed, since a change to Moved is saved only along with its image.
}

// readMoves reads a tileset's file again, and reports whether its moved tiles differ from the library's.
func (l *Library) readMoves(name field.Path) (_ *Tileset, differs bool) {
	now := l.readEntry(name)
	entry := l.Entry(name)
	return now.Tileset, now.Tileset != nil && !entry.Embedded && !maps.Equal(now.Tileset.Moved, cmp.Or(entry.Tileset, new(Tileset)).Moved)
}

// WithMovesOnDisk returns a copy of a tileset with the moved tiles that its file now lists, for when another editor has
// moved some. It returns nil if the moves are the same, if the image has unsaved edits, or if the image is now cut
// differently.
func (l *Library) WithMovesOnDisk(name field.Path) *Tileset {
	stored, differs := l.readMoves(name)
	if !differs || l.unsavedImage(name) {
		return nil
	}
	t, sheet := *cmp.Or(l.Entry(name).Tileset, stored), l.Sheet(name, 0, 0)
	if l.Entry(name).Tileset != nil && stored.gridFor(l.sizes[name]) != image.Pt(sheet.Columns, sheet.Rows) {
		return nil
	}
	t.Moved, t.Arranged = stored.Moved, stored.Arranged
	return &t
}
