package sparse

import (
	"fmt"
	"image"
	"regexp"
	"strconv"

	"tilewright/world/field"
	"tilewright/world/tile"
)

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
