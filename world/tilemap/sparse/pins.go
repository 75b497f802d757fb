package sparse

import (
	"fmt"
	"image"
	"regexp"
	"strconv"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tile"
)

// Pin makes an autotile cell show one piece whatever its neighbors are. It lasts for as long as the cell holds the
// Painted tile.
type Pin struct {
	Shown   tile.Cell
	Painted int
}

// Pins is the type of a layer's Pins field. A row gives a cell, the tile that it shows and the tile painted there, as in
// "3,7 21 on 16". For an RPG Maker piece it also gives the art.Neighbors, as in "3,7 5/28 on 5".
type Pins struct{ Table[Pin] }

// Encode implements field.Custom.
func (pins *Pins) Encode(field.Context) field.Value {
	return pins.EncodeRows(func(p Pin) string {
		if p.Shown.Piece() != 0 {
			return fmt.Sprintf("%d/%d on %d", p.Shown.Tile(), p.Shown.Piece(), p.Painted)
		}
		return fmt.Sprintf("%d on %d", p.Shown.Tile(), p.Painted)
	})
}

var pinPattern = regexp.MustCompile(`^(\d+)(?:\s*/\s*(\d+))?\s+(?i:on)\s+(\d+)$`)

// Decode implements field.Custom.
func (pins *Pins) Decode(v field.Value, _ field.Context) error {
	return pins.DecodeRows(v, func(text string) (Pin, error) {
		var numbers [3]int
		parts := pinPattern.FindStringSubmatch(text)
		for i := 0; parts != nil && i < len(numbers); i++ {
			numbers[i], _ = strconv.Atoi(parts[i+1]) // No digits read as 0, and too many as the largest int.
		}
		if parts == nil || max(numbers[0], numbers[2]) >= tile.Count || numbers[1] > int(art.AllNeighbors) {
			return Pin{}, fmt.Errorf("%.40q is not the tile shown and the tile painted, such as 21 on 16", text)
		}
		return Pin{tile.Plain(numbers[0]).WithPiece(uint8(numbers[1])), numbers[2]}, nil
	})
}

// Renumber implements tilemap.Renumberer.
func (pins *Pins) Renumber(renumber func(int) int) {
	pins.Table = pins.Mapped(func(cell image.Point, p Pin) (image.Point, Pin) {
		return cell, Pin{p.Shown.WithTile(renumber(p.Shown.Tile())), renumber(p.Painted)}
	})
}

// Substituted returns a copy in which the pins that show one tile show another, or are removed if the other is
// tile.None. It reports whether there were any.
func (pins Pins) Substituted(from, to int) (Pins, bool) {
	var edits []Edit[Pin]
	for cell, p := range pins.All() {
		if p.Shown.Tile() == from {
			edits = append(edits, Edit[Pin]{cell, Pin{tile.Plain(to), p.Painted}, to == tile.None})
		}
	}
	return Pins{pins.Edited(edits)}, edits != nil
}
