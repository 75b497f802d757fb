package sparse

import (
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/scene/history"
	"tilewright/world/tile"
)

// Rows is a text field in which each row names a cell and gives it a value, such as "4 2 right". It keeps the rows
// in their order and just as they were typed, mistakes included, beside what each one means. One row can change
// without the rest being copied or parsed again. Only the methods may change its fields.
type Rows[T any] struct {
	// List holds the rows. A deleted row leaves a gap, so that undo can find every row by its index.
	List []Row[T]
	// ByCell lists the indexes of the valid rows for each cell, in order.
	ByCell map[image.Point][]int32
	// Count is the number of rows that have not been deleted.
	Count int
}

// Row is one line of text and what it means. The zero Row is a deleted row.
type Row[T any] struct {
	Text  string
	Cell  image.Point
	Value T
	// Err says why the text could not be parsed.
	Err error
	// Present is false once the row is deleted. Valid is false if the row is deleted, blank or wrong.
	Present, Valid bool
}

// Parser reads the cell and the value from a row's text, which is trimmed and not empty.
type Parser[T any] func(text string) (image.Point, T, error)

// Row parses one row.
func (parse Parser[T]) Row(text string) Row[T] {
	row := Row[T]{Text: text, Present: true}
	// Rows are saved as they were typed, so older scenes may hold a byte order mark that was pasted with them.
	text = strings.TrimSpace(strings.TrimPrefix(text, "\uFEFF"))
	if text != "" {
		row.Cell, row.Value, row.Err = parse(text)
		row.Valid = row.Err == nil
	}
	return row
}

// Rows parses a whole field.
func (parse Parser[T]) Rows(texts field.Rows) Rows[T] {
	r := Rows[T]{List: make([]Row[T], len(texts)), ByCell: make(map[image.Point][]int32, len(texts))}
	for i, text := range texts {
		r.swap(i, parse.Row(text))
	}
	return r
}

// swap puts a row at an index, and returns the row that was there.
func (r *Rows[T]) swap(i int, row Row[T]) Row[T] {
	old := r.List[i]
	if old.Present {
		r.Count--
	}
	if row.Present {
		r.Count++
	}
	if old.Valid {
		r.ByCell[old.Cell] = slices.DeleteFunc(r.ByCell[old.Cell], func(j int32) bool { return int(j) == i })
		if len(r.ByCell[old.Cell]) == 0 {
			delete(r.ByCell, old.Cell)
		}
	}
	r.List[i] = row
	if row.Valid {
		if r.ByCell == nil {
			r.ByCell = map[image.Point][]int32{}
		}
		place, _ := slices.BinarySearch(r.ByCell[row.Cell], int32(i))
		r.ByCell[row.Cell] = slices.Insert(r.ByCell[row.Cell], place, int32(i))
	}
	return old
}

// Text returns the rows as they were typed.
func (r *Rows[T]) Text() (texts field.Rows) {
	for i := range r.List {
		if r.List[i].Present {
			texts = append(texts, r.List[i].Text)
		}
	}
	return texts
}

// At returns the value in the first row for a cell.
func (r *Rows[T]) At(cell image.Point) (value T, found bool) {
	if indexes := r.ByCell[cell]; len(indexes) > 0 {
		return r.List[indexes[0]].Value, true
	}
	return value, false
}

// Cells lists each cell that has a row, in the order typed.
func (r *Rows[T]) Cells() (cells []image.Point) {
	for i := range r.List {
		if row := &r.List[i]; row.Valid && int(r.ByCell[row.Cell][0]) == i {
			cells = append(cells, row.Cell)
		}
	}
	return cells
}

// Replace returns the undoable change that puts a row at an index. The change is made by its first Swap.
func (r *Rows[T]) Replace(index int, row Row[T]) history.Change { return &rowChange[T]{r, index, row} }

// Add is like Replace, for a new row at the end.
func (r *Rows[T]) Add(row Row[T]) history.Change {
	r.List = append(r.List, Row[T]{})
	return r.Replace(len(r.List)-1, row)
}

type rowChange[T any] struct {
	rows  *Rows[T]
	index int
	row   Row[T]
}

// Swap implements history.Change.
func (c *rowChange[T]) Swap() { c.row = c.rows.swap(c.index, c.row) }

// Repeated is a check for Problems. It finds fault with a row whose cell an earlier row has named.
func (r *Rows[T]) Repeated(index int) string {
	if cell := r.List[index].Cell; int(r.ByCell[cell][0]) != index {
		return fmt.Sprintf("an earlier line has cell (%d, %d) already", cell.X, cell.Y)
	}
	return ""
}

// Problems lists the first few rows that cannot be parsed, or for which check returns a message.
func (r *Rows[T]) Problems(fieldName string, check func(index int) string) (problems []scene.Problem) {
	const mostListed = 8
	line, count := 0, 0
	for i := range r.List {
		row, cause := &r.List[i], ""
		if row.Present {
			line++
		}
		if row.Valid {
			cause = check(i)
		} else if row.Err != nil {
			cause = row.Err.Error()
		}
		if cause == "" {
			continue
		}
		count++
		if count <= mostListed {
			problems = append(problems, scene.Problem{Field: fieldName, Cause: fmt.Sprintf("line %d: %s", line, cause)})
		}
	}
	if count > mostListed {
		problems = append(problems, scene.Problem{Field: fieldName, Cause: fmt.Sprintf("and %d more lines", count-mostListed)})
	}
	return problems
}

// Kind implements part of field.Custom, for the field types that embed a Table.
func (*Table[T]) Kind() field.Kind { return field.RowsKind }

// EncodeRows writes a line for each cell: its column and row, as 3,7, and then its value.
func (s Table[T]) EncodeRows(text func(T) string) field.Value {
	var rows []string
	for cell, value := range s.All() {
		rows = append(rows, fmt.Sprintf("%d,%d %s", cell.X, cell.Y, text(value)))
	}
	return field.TextsOf(rows)
}

var linePattern = regexp.MustCompile(`^(\d+)[\s,;]+(\d+)[\s,;:]+(.*)$`)

// DecodeRows replaces the table with the rows that EncodeRows wrote. It fails at the first row that is wrong.
func (s *Table[T]) DecodeRows(v field.Value, parseValue func(string) (T, error)) error {
	texts, err := v.AsRows()
	parse := Parser[T](func(text string) (image.Point, T, error) { return parseLine(text, parseValue) })
	var edits []Edit[T]
	for i, text := range texts {
		row := parse.Row(text)
		if row.Err != nil {
			return v.Row(i).Errorf("line %d: %w", i+1, row.Err)
		}
		if row.Valid {
			edits = append(edits, Edit[T]{Cell: row.Cell, Value: row.Value})
		}
	}
	*s = Table[T]{}.Edited(edits)
	return err
}

func parseLine[T any](line string, parse func(string) (T, error)) (cell image.Point, value T, err error) {
	parts := linePattern.FindStringSubmatch(line)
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
