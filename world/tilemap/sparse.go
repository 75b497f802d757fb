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
type Sparse[T any] struct{ rows []sparseRow[T] }

type sparseRow[T any] struct {
	y       int
	entries []sparseEntry[T]
}

type sparseEntry[T any] struct {
	x     int
	value T
}

// SparseOf collects cells and their values. Of two for one cell the later counts.
func SparseOf[T any](all iter.Seq2[image.Point, T]) (s Sparse[T]) {
	for cell, value := range all {
		i, found := s.findRow(cell.Y)
		if !found {
			s.rows = slices.Insert(s.rows, i, sparseRow[T]{y: cell.Y})
		}
		s.rows[i].put(cell.X, value)
	}
	return s
}

func (s Sparse[T]) findRow(y int) (int, bool) {
	return slices.BinarySearchFunc(s.rows, y, func(row sparseRow[T], y int) int { return cmp.Compare(row.y, y) })
}

func (r sparseRow[T]) find(x int) (int, bool) {
	return slices.BinarySearchFunc(r.entries, x, func(e sparseEntry[T], x int) int { return cmp.Compare(e.x, x) })
}

func (r *sparseRow[T]) put(x int, value T) {
	if i, found := r.find(x); found {
		r.entries[i].value = value
	} else {
		r.entries = slices.Insert(r.entries, i, sparseEntry[T]{x, value})
	}
}

// Empty says whether no cell has a value.
func (s Sparse[T]) Empty() bool { return len(s.rows) == 0 }

// At is a cell's value, if it has one.
func (s Sparse[T]) At(cell image.Point) (value T, ok bool) {
	if y, found := s.findRow(cell.Y); found {
		if x, found := s.rows[y].find(cell.X); found {
			return s.rows[y].entries[x].value, true
		}
	}
	return value, false
}

// With is a copy in which a cell has a value.
func (s Sparse[T]) With(cell image.Point, value T) Sparse[T] {
	i, found := s.findRow(cell.Y)
	if s.rows = slices.Clone(s.rows); !found {
		s.rows = slices.Insert(s.rows, i, sparseRow[T]{y: cell.Y})
	}
	s.rows[i].entries = slices.Clone(s.rows[i].entries)
	s.rows[i].put(cell.X, value)
	return s
}

// Without is a copy in which some cells have no value.
func (s Sparse[T]) Without(cells ...image.Point) Sparse[T] {
	s.rows = slices.Clone(s.rows)
	copied := map[int]bool{}
	for _, cell := range cells {
		if y, found := s.findRow(cell.Y); found {
			row := &s.rows[y]
			if x, found := row.find(cell.X); found {
				if !copied[y] {
					row.entries, copied[y] = slices.Clone(row.entries), true
				}
				row.entries = slices.Delete(row.entries, x, x+1)
			}
		}
	}
	if s.rows = slices.DeleteFunc(s.rows, func(row sparseRow[T]) bool { return len(row.entries) == 0 }); s.Empty() {
		return Sparse[T]{}
	}
	return s
}

var everywhere = image.Rect(-tile.MaxSide, -tile.MaxSide, 2*tile.MaxSide, 2*tile.MaxSide)

// All yields every cell that has a value, a row at a time.
func (s Sparse[T]) All() iter.Seq2[image.Point, T] { return s.Within(everywhere) }

// Within is All for a box of cells.
func (s Sparse[T]) Within(cells image.Rectangle) iter.Seq2[image.Point, T] {
	return func(yield func(image.Point, T) bool) {
		for y, _ := s.findRow(cells.Min.Y); y < len(s.rows) && s.rows[y].y < cells.Max.Y; y++ {
			row := s.rows[y]
			for x, _ := row.find(cells.Min.X); x < len(row.entries) && row.entries[x].x < cells.Max.X; x++ {
				if !yield(image.Pt(row.entries[x].x, row.y), row.entries[x].value) {
					return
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
	if len(a.rows) == len(b.rows) && (a.Empty() || &a.rows[0] == &b.rows[0]) {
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
