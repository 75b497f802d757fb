package tilemap

import (
	"cmp"
	"fmt"
	"image"
	"iter"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// Sparse holds a value for a few of a map's cells. It is never changed in place, so it can be a
// component's field. A field that embeds one, on a map's or a layer's entity, moves as the map grows.
type Sparse[T any] struct {
	// bands hold rows, which hold stretches, which hold cells, so that an edit copies little.
	bands sorted[sorted[sorted[sorted[T]]]]
}

// stretchShift makes a band 64 rows, and a stretch 64 cells.
const stretchShift = 6

// SparseEdit gives a cell a value, or takes it away.
type SparseEdit[T any] struct {
	Cell  image.Point
	Value T
	Gone  bool
}

// SparseOf collects cells and their values. Of two for one cell the later counts.
func SparseOf[T any](all iter.Seq2[image.Point, T]) (s Sparse[T]) {
	var edits []SparseEdit[T]
	for cell, value := range all {
		edits = append(edits, SparseEdit[T]{Cell: cell, Value: value})
	}
	return s.Edited(edits)
}

// Edited is a copy with some edits, which it sorts. Of two for one cell the later counts.
func (s Sparse[T]) Edited(edits []SparseEdit[T]) Sparse[T] {
	inRows := func(a, b SparseEdit[T]) int { return cmp.Or(a.Cell.Y-b.Cell.Y, a.Cell.X-b.Cell.X) }
	if !slices.IsSortedFunc(edits, inRows) {
		slices.SortStableFunc(edits, inRows)
	}
	type edit = SparseEdit[T]
	cell := func(_ T, edits []edit) (T, bool) { return edits[len(edits)-1].Value, !edits[len(edits)-1].Gone }
	stretch := merging(func(e edit) int { return e.Cell.X }, cell)
	row := merging(func(e edit) int { return e.Cell.X >> stretchShift }, stretch)
	band := merging(func(e edit) int { return e.Cell.Y }, row)
	s.bands, _ = merging(func(e edit) int { return e.Cell.Y >> stretchShift }, band)(s.bands, edits)
	return s
}

// Empty says whether no cell has a value.
func (s Sparse[T]) Empty() bool { return len(s.bands) == 0 }

// At is a cell's value, if it has one.
func (s Sparse[T]) At(cell image.Point) (value T, ok bool) {
	band, _ := s.bands.at(cell.Y >> stretchShift)
	row, _ := band.at(cell.Y)
	stretch, _ := row.at(cell.X >> stretchShift)
	return stretch.at(cell.X)
}

// With is a copy in which a cell has a value.
func (s Sparse[T]) With(cell image.Point, value T) Sparse[T] {
	return s.Edited([]SparseEdit[T]{{Cell: cell, Value: value}})
}

// Without is a copy in which some cells have no value.
func (s Sparse[T]) Without(cells ...image.Point) Sparse[T] {
	edits := make([]SparseEdit[T], len(cells))
	for i, cell := range cells {
		edits[i] = SparseEdit[T]{Cell: cell, Gone: true}
	}
	return s.Edited(edits)
}

var everywhere = image.Rect(-tile.MaxSide, -tile.MaxSide, 2*tile.MaxSide, 2*tile.MaxSide)

// All yields every cell that has a value, a row at a time.
func (s Sparse[T]) All() iter.Seq2[image.Point, T] { return s.Within(everywhere) }

// Within is All for a box of cells.
func (s Sparse[T]) Within(cells image.Rectangle) iter.Seq2[image.Point, T] {
	return func(yield func(image.Point, T) bool) {
		last := cells.Max.Sub(image.Pt(1, 1))
		for _, band := range s.bands.between(cells.Min.Y>>stretchShift, last.Y>>stretchShift) {
			for _, row := range band.value.between(cells.Min.Y, last.Y) {
				for _, stretch := range row.value.between(cells.Min.X>>stretchShift, last.X>>stretchShift) {
					for _, cell := range stretch.value.between(cells.Min.X, last.X) {
						if !yield(image.Pt(cell.key, row.key), cell.value) {
							return
						}
					}
				}
			}
		}
	}
}

// along yields the values in a row of cells, by their place in it.
func (s Sparse[T]) along(row grid.Row) iter.Seq2[int, T] {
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
func (s Sparse[T]) Mapped(change func(image.Point, T) (image.Point, T)) Sparse[T] {
	return SparseOf(func(yield func(image.Point, T) bool) {
		for cell, value := range s.All() {
			if !yield(change(cell, value)) {
				return
			}
		}
	})
}

// Shift implements Shifted.
func (s *Sparse[T]) Shift(by image.Point) {
	*s = s.Mapped(func(cell image.Point, value T) (image.Point, T) { return cell.Add(by), value })
}

// differences is the box round the cells, within a box, whose values differ between two tables.
func differences[T comparable](a, b Sparse[T], cells image.Rectangle) (box image.Rectangle) {
	if len(a.bands) == len(b.bands) && (a.Empty() || &a.bands[0] == &b.bands[0]) {
		return box
	}
	for _, pair := range [...][2]Sparse[T]{{a, b}, {b, a}} {
		for cell, value := range pair[0].Within(cells) {
			if other, ok := pair[1].At(cell); !ok || other != value {
				box = box.Union(grid.One(cell))
			}
		}
	}
	return box
}

// Kind is for a field.Custom that embeds the table.
func (*Sparse[T]) Kind() field.Kind { return field.RowsKind }

// EncodeRows writes a line for each cell: its column and row, as 3,7, and then its value.
func (s Sparse[T]) EncodeRows(text func(T) string) field.Value {
	var rows []string
	for cell, value := range s.All() {
		rows = append(rows, fmt.Sprintf("%d,%d %s", cell.X, cell.Y, text(value)))
	}
	return field.TextsOf(rows)
}

var sparseLine = regexp.MustCompile(`^(\d+)[\s,;]+(\d+)[\s,;:]+(.*)$`)

// DecodeRows reads what EncodeRows wrote.
func (s *Sparse[T]) DecodeRows(v field.Value, parse func(string) (T, error)) error {
	rows, err := v.AsRows()
	*s = SparseOf(func(yield func(image.Point, T) bool) {
		for i, row := range rows {
			if row = strings.TrimSpace(row); row == "" {
				continue
			}
			cell, value, fault := parseSparseLine(row, parse)
			if fault != nil {
				err = v.Row(i).Errorf("line %d: %w", i+1, fault)
			}
			if fault != nil || !yield(cell, value) {
				return
			}
		}
	})
	return err
}

func parseSparseLine[T any](line string, parse func(string) (T, error)) (cell image.Point, value T, err error) {
	parts := sparseLine.FindStringSubmatch(line)
	if parts == nil {
		return cell, value, fmt.Errorf("%.40q does not start with a column and row, such as 3,7, and go on to a value", line)
	}
	cell.X, _ = strconv.Atoi(parts[1]) // Too many digits read as the largest int.
	cell.Y, _ = strconv.Atoi(parts[2])
	if max(cell.X, cell.Y) >= tile.MaxSide {
		return cell, value, fmt.Errorf("columns and rows are from 0 to %d", tile.MaxSide-1)
	}
	value, err = parse(parts[3])
	return cell, value, err
}

// Shifted is a field type, on a pointer, that names cells of the map or layer on its entity.
type Shifted interface{ Shift(by image.Point) }

// CellNamer is a component, anywhere in the scene, that names a map's cells in some other way.
type CellNamer interface {
	// ShiftCells runs, in the same undo step, when any map grows left or up. Write with scene.Modify.
	ShiftCells(grown *Tilemap, by image.Point)
}

// shiftNames moves all that names the cells of a map and its layers.
func shiftNames(layers []*Tilemap, by image.Point) {
	for _, layer := range layers {
		for _, c := range layer.Entity().Components() {
			for _, f := range c.Type().Fields {
				if f.Computed {
					continue
				}
				storage := f.Storage(reflect.ValueOf(c))
				if held, ok := reflect.TypeAssert[Shifted](storage.Addr()); ok && !storage.IsZero() {
					scene.Modify(c, func() { held.Shift(by) })
				}
			}
		}
	}
	for e := range layers[0].Scene().Entities() {
		for _, c := range e.Components() {
			if namer, ok := c.(CellNamer); ok {
				namer.ShiftCells(layers[0], by)
			}
		}
	}
}
