package merge

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/conflict"
	"tilewright/world/tile"
)

// pathInWords names a value, such as Body.Speed or Properties.hp.
func pathInWords(path []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(path), func(key string) bool { return key == "components" || key == "Rows" || key == "" }), ".")
}

// valueInWords writes a value on one short line.
func valueInWords(v field.Value) string {
	const longest = 60
	if v.Shape == field.NullShape {
		return "not set"
	}
	if len(v.Items) == 1 && v.Shape == field.ListShape && v.Items[0].Shape == field.TextShape {
		v = v.Items[0]
	}
	text := []rune(strings.Join(strings.Fields(string(disk.FormatJSON(v))), " "))
	if len(text) > longest {
		return string(text[:longest]) + "…"
	}
	return string(text)
}

// cellsInWords says where some cells are, given the cell that they are counted from.
func cellsInWords(strips conflict.Strips, origin image.Point) string {
	box, count := strips.Box().Add(origin), 0
	for _, strip := range strips {
		count += strip.Count
	}
	if count == 1 {
		return fmt.Sprintf("cell %d, %d", box.Min.X, box.Min.Y)
	}
	return fmt.Sprintf("%d cells from %d, %d to %d, %d", count, box.Min.X, box.Min.Y, box.Max.X-1, box.Max.Y-1)
}

func tileInWords(cell tile.Cell) string {
	switch {
	case cell == tile.Empty:
		return "empty"
	case cell.Turn() != tile.AsDrawn:
		return fmt.Sprintf("tile %d, %s", cell.Tile(), cell.Turn().Options()[cell.Turn()])
	}
	return fmt.Sprint("tile ", cell.Tile())
}
