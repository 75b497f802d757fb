package conflict

import (
	"fmt"
	"image"
	"slices"

	"tilewright/world/field"
	"tilewright/world/tile"
)

// Strips is some cells, as runs of equal ones. Each is a row of text: column, row, count, tile and turn.
type Strips []tile.Strip

// Box is the box round the cells.
func (strips Strips) Box() (box image.Rectangle) {
	for _, strip := range strips {
		box = box.Union(strip.Box())
	}
	return box
}

// Kind implements field.Custom.
func (*Strips) Kind() field.Kind { return field.RowsKind }

// Encode implements field.Custom.
func (strips *Strips) Encode(field.Context) field.Value {
	return field.ListFrom(*strips, func(s tile.Strip) field.Value {
		return field.TextOf(fmt.Sprint(s.At.X, s.At.Y, s.Count, s.Cell.Tile(), int(s.Cell.Turn())))
	})
}

// Decode implements field.Custom.
func (strips *Strips) Decode(v field.Value, _ field.Context) error {
	rows, err := v.AsRows()
	for i, row := range rows {
		var strip tile.Strip
		var number, turn int
		_, err := fmt.Sscan(row, &strip.At.X, &strip.At.Y, &strip.Count, &number, &turn)
		if err != nil || tile.Check(number) != nil || uint(turn) >= uint(tile.TurnCount) || !strip.Box().In(image.Rect(0, 0, tile.MaxSide, tile.MaxSide)) {
			return v.Row(i).Errorf("line %d needs a column, a row, a count, a tile and a turn", i+1)
		}
		strip.Cell = tile.Of(number, tile.Turn(turn))
		*strips = append(*strips, strip)
	}
	return err
}

// Renumber implements tilemap.Renumberer.
func (strips *Strips) Renumber(renumber func(int) int) {
	*strips = slices.Clone(*strips)
	for i, strip := range *strips {
		(*strips)[i].Cell = tile.Of(renumber(strip.Cell.Tile()), strip.Cell.Turn())
	}
}
