package sparse

import (
	"cmp"
	"image"
	"iter"
	"slices"
	"sort"

	"tilewright/physics/grid"
	"tilewright/world/tile"
)

// Table maps a few of a map's cells to values. It is never changed in place, so a copy is cheap and can serve as an undo
// record. If a component's field embeds a Table, and the component is on a map or a layer, the table's cells move and
// are cropped along with the map's.
type Table[T any] struct {
	// bands is a tree of four levels, so that an edit copies little: a band holds 64 rows, a row holds spans, and a span
	// holds 64 cells.
	bands sorted[sorted[sorted[sorted[T]]]]
}

// groupShift turns a row number into a band number, and a column number into a span number.
const groupShift = 6

// Edit sets a cell's value, or removes it.
type Edit[T any] struct {
	Cell   image.Point
	Value  T
	Remove bool
}

// Collect makes a table from cells and their values. If a cell comes twice, the later value is kept.
func Collect[T any](all iter.Seq2[image.Point, T]) (s Table[T]) {
	var edits []Edit[T]
	for cell, value := range all {
		edits = append(edits, Edit[T]{Cell: cell, Value: value})
	}
	return s.Edited(edits)
}

// Edited returns a copy with some edits made. It sorts the edits. If a cell is edited twice, the later edit wins.
func (s Table[T]) Edited(edits []Edit[T]) Table[T] {
	inRows := func(a, b Edit[T]) int { return cmp.Or(a.Cell.Y-b.Cell.Y, a.Cell.X-b.Cell.X) }
	if !slices.IsSortedFunc(edits, inRows) {
		slices.SortStableFunc(edits, inRows)
	}
	type edit = Edit[T]
	cell := func(_ T, edits []edit) (T, bool) { return edits[len(edits)-1].Value, !edits[len(edits)-1].Remove }
	span := levelEditor(func(e edit) int { return e.Cell.X }, cell)
	row := levelEditor(func(e edit) int { return e.Cell.X >> groupShift }, span)
	band := levelEditor(func(e edit) int { return e.Cell.Y }, row)
	s.bands, _ = levelEditor(func(e edit) int { return e.Cell.Y >> groupShift }, band)(s.bands, edits)
	return s
}

// Empty says whether no cell has a value.
func (s Table[T]) Empty() bool { return len(s.bands) == 0 }

// At is a cell's value, if it has one.
func (s Table[T]) At(cell image.Point) (value T, ok bool) {
	band, _ := s.bands.at(cell.Y >> groupShift)
	row, _ := band.at(cell.Y)
	span, _ := row.at(cell.X >> groupShift)
	return span.at(cell.X)
}

// With is a copy in which a cell has a value.
func (s Table[T]) With(cell image.Point, value T) Table[T] {
	return s.Edited([]Edit[T]{{Cell: cell, Value: value}})
}

// Without is a copy in which some cells have no value.
func (s Table[T]) Without(cells ...image.Point) Table[T] {
	edits := make([]Edit[T], len(cells))
	for i, cell := range cells {
		edits[i] = Edit[T]{Cell: cell, Remove: true}
	}
	return s.Edited(edits)
}

// Everywhere is a box that holds every cell that a table can have, even while its map is being resized.
var Everywhere = image.Rect(-tile.MaxSide, -tile.MaxSide, 2*tile.MaxSide, 2*tile.MaxSide)

// All yields every cell that has a value, a row at a time.
func (s Table[T]) All() iter.Seq2[image.Point, T] { return s.Within(Everywhere) }

// Within yields the cells inside a box that have a value, a row at a time.
func (s Table[T]) Within(cells image.Rectangle) iter.Seq2[image.Point, T] {
	return func(yield func(image.Point, T) bool) {
		last := cells.Max.Sub(image.Pt(1, 1))
		for _, band := range s.bands.between(cells.Min.Y>>groupShift, last.Y>>groupShift) {
			for _, row := range band.value.between(cells.Min.Y, last.Y) {
				for _, span := range row.value.between(cells.Min.X>>groupShift, last.X>>groupShift) {
					for _, cell := range span.value.between(cells.Min.X, last.X) {
						if !yield(image.Pt(cell.key, row.key), cell.value) {
							return
						}
					}
				}
			}
		}
	}
}

// Along yields the values of the cells in a grid.Row, each with the cell's index in that row.
func (s Table[T]) Along(row grid.Row) iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		if s.Empty() || row.Count == 0 {
			return
		}
		if row.Step == image.Pt(1, 0) {
			s.Within(grid.Between(row.Start, row.Cell(row.Count-1)))(func(at image.Point, value T) bool { return yield(at.X-row.Start.X, value) })
			return
		}
		for i := range row.Count {
			if value, ok := s.At(row.Cell(i)); ok && !yield(i, value) {
				return
			}
		}
	}
}

// Mapped is a copy with every cell and value passed through a function.
func (s Table[T]) Mapped(change func(image.Point, T) (image.Point, T)) Table[T] {
	return Collect(func(yield func(image.Point, T) bool) {
		s.All()(func(cell image.Point, value T) bool { return yield(change(cell, value)) })
	})
}

// Shift implements tilemap.Shifter.
func (s *Table[T]) Shift(by image.Point) { *s = s.Moved(by.Add) }

// Used implements tilemap.Cropper.
func (s Table[T]) Used() (box image.Rectangle) {
	for cell := range s.All() {
		box = box.Union(grid.One(cell))
	}
	return box
}

// Crop implements tilemap.Cropper.
func (s *Table[T]) Crop(keep image.Rectangle) { *s = Collect(s.Within(keep)) }

// RemoveIf returns a copy without the cells, within a box, for which a test is true. It reports whether there were any.
func (s Table[T]) RemoveIf(box image.Rectangle, test func(image.Point, T) bool) (Table[T], bool) {
	var cells []image.Point
	for cell, value := range s.Within(box) {
		if test(cell, value) {
			cells = append(cells, cell)
		}
	}
	if cells == nil {
		return s, false
	}
	return s.Without(cells...), true
}

// Moved returns a copy in which each value is in the cell that a function gives for its old cell.
func (s Table[T]) Moved(to func(image.Point) image.Point) Table[T] {
	return s.Mapped(func(cell image.Point, value T) (image.Point, T) { return to(cell), value })
}

// Part returns the values within an area, with cells counted from the top left of the area's bounds.
func (s Table[T]) Part(area tile.Area) Table[T] {
	var edits []Edit[T]
	for cell, value := range s.Within(area.Bounds()) {
		if tile.Has(area, cell) {
			edits = append(edits, Edit[T]{Cell: cell.Sub(area.Bounds().Min), Value: value})
		}
	}
	return Table[T]{}.Edited(edits)
}

// Overlaid returns a copy in which an area is cleared, and another table is then laid with its cell (0, 0) at a corner.
// It returns false if there was nothing to clear or to lay.
func (s Table[T]) Overlaid(area tile.Area, top Table[T], corner image.Point) (Table[T], bool) {
	s, cleared := s.RemoveIf(area.Bounds(), func(cell image.Point, _ T) bool { return tile.Has(area, cell) })
	var edits []Edit[T]
	for cell, value := range top.All() {
		edits = append(edits, Edit[T]{Cell: cell.Add(corner), Value: value})
	}
	return s.Edited(edits), cleared || edits != nil
}

// Any reports whether any cell in a box has a value.
func (s Table[T]) Any(cells image.Rectangle) bool {
	for range s.Within(cells) {
		return true
	}
	return false
}

// Same reports whether one table is an unedited copy of another.
func (s Table[T]) Same(other Table[T]) bool { return s.bands.same(other.bands) }

// Differences returns the box round the cells, within a box, whose values differ between two tables. It skips the rows
// that one table shares with the other, so its cost grows only with the edits between them.
func Differences[T comparable](a, b Table[T], cells image.Rectangle) (box image.Rectangle) {
	if a.Same(b) {
		return box
	}
	for _, pair := range [...][2]Table[T]{{a, b}, {b, a}} {
		for _, band := range pair[0].bands.between(cells.Min.Y>>groupShift, (cells.Max.Y-1)>>groupShift) {
			otherBand, _ := pair[1].bands.at(band.key)
			for _, row := range band.value.between(cells.Min.Y, cells.Max.Y-1) {
				if otherRow, _ := otherBand.at(row.key); row.value.same(otherRow) {
					continue
				}
				for cell, value := range pair[0].Within(image.Rect(cells.Min.X, row.key, cells.Max.X, row.key+1)) {
					if other, ok := pair[1].At(cell); !ok || other != value {
						box = box.Union(grid.One(cell))
					}
				}
			}
		}
	}
	return box
}

// sorted is one level of a Table's tree: values in the order of their keys. It is never changed in place.
type sorted[T any] []keyed[T]

type keyed[T any] struct {
	key   int
	value T
}

// same reports whether two levels are one and the same slice.
func (s sorted[T]) same(other sorted[T]) bool {
	return len(s) == len(other) && (len(s) == 0 || &s[0] == &other[0])
}

// from returns the entries whose keys are at least key.
func (s sorted[T]) from(key int) sorted[T] {
	return s[sort.Search(len(s), func(i int) bool { return s[i].key >= key }):]
}

func (s sorted[T]) at(key int) (value T, ok bool) {
	if s = s.from(key); len(s) > 0 && s[0].key == key {
		return s[0].value, true
	}
	return value, false
}

// between returns the entries with keys from first to last, both included.
func (s sorted[T]) between(first, last int) sorted[T] {
	s = s.from(first)
	return s[:len(s)-len(s.from(last+1))]
}

// levelEditor makes a function that edits one level of a Table's tree. That function groups the edits by keyOf, passes
// each group to edit along with the key's old value, and returns a new level. Both functions return false if nothing is
// left of what they edited. The edits must be in the order of their keys.
func levelEditor[T, E any](keyOf func(E) int, edit func(T, []E) (T, bool)) func(sorted[T], []E) (sorted[T], bool) {
	return func(old sorted[T], edits []E) (sorted[T], bool) {
		if len(edits) == 0 {
			return old, len(old) > 0
		}
		next := make(sorted[T], 0, len(old)+min(len(edits), keyOf(edits[len(edits)-1])-keyOf(edits[0])+1))
		for len(edits) > 0 {
			key, count := keyOf(edits[0]), 1
			for count < len(edits) && keyOf(edits[count]) == key {
				count++
			}
			rest := old.from(key)
			next, old = append(next, old[:len(old)-len(rest)]...), rest
			var value T
			if len(old) > 0 && old[0].key == key {
				value, old = old[0].value, old[1:]
			}
			if value, left := edit(value, edits[:count]); left {
				next = append(next, keyed[T]{key, value})
			}
			edits = edits[count:]
		}
		next = append(next, old...)
		if len(next) == 0 {
			return nil, false
		}
		return next, true
	}
}
