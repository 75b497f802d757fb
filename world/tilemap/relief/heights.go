// Package relief gives the cells of an isometric map height.
//
// Heights stores how far each cell is raised, and which cells are ramps. A Surface lays those on a grid, and answers
// what the game and the renderer ask: where the cliffs are, how high a point is drawn, which point is under the pointer,
// and what the ground in front hides.
//
// Height changes no position. Entities, paths and bodies stay on the flat grid, and are only drawn higher.
package relief

import (
	"fmt"
	"image"
	"iter"
	"regexp"
	"strconv"

	"tilewright/world/field"
	"tilewright/world/tilemap/sparse"
)

// MaxHeight is the most steps that a cell can be raised by.
const MaxHeight = 64

// Ramp says which side of a cell, as seen on screen, rises to meet the neighbor across it.
type Ramp uint8

// The ramps, in the order of grid.SideNeighbors.
const (
	Flat Ramp = iota
	UpRight
	DownRight
	DownLeft
	UpLeft
)

// Options implements field.Chooser.
func (Ramp) Options() []string { return []string{"Flat", "UpRight", "DownRight", "DownLeft", "UpLeft"} }

func (r Ramp) String() string { return r.Options()[r] }

// Side is the ramp's high side, as an index into grid.SideNeighbors. It must not be Flat.
func (r Ramp) Side() int { return int(r - UpRight) }

// Cell is the ground of one cell. A ramp's Height is that of its low end.
type Cell struct {
	Height uint8
	Ramp   Ramp
}

// Heights is the type of a map's Heights field. A row is a cell and its height, as in "3,7 2", and for a ramp also the
// side that rises, as in "3,7 2 UpLeft". Cells that are flat and not raised are left out.
type Heights struct {
	sparse.Table[Cell]
	// Highest is the greatest height of any cell.
	Highest int
}

// HeightsOf returns a table as Heights.
func HeightsOf(table sparse.Table[Cell]) Heights { return Heights{table, highestIn(table, MaxHeight)} }

// highestIn finds the greatest height in a table, given one that no cell exceeds.
func highestIn(table sparse.Table[Cell], limit int) (highest int) {
	for _, cell := range table.All() {
		highest = max(highest, int(cell.Height))
		if highest == limit {
			break
		}
	}
	return highest
}

// Of returns a cell's ground.
func (h Heights) Of(cell image.Point) Cell {
	ground, _ := h.At(cell)
	return ground
}

// Changed returns a copy in which the ground of some cells has been passed through a function. It reports whether
// that made any difference.
func (h Heights) Changed(cells iter.Seq[image.Point], change func(image.Point, Cell) Cell) (Heights, bool) {
	var edits []sparse.Edit[Cell]
	highest, peakLowered := h.Highest, false
	for cell := range cells {
		was := h.Of(cell)
		if now := change(cell, was); now != was {
			edits = append(edits, sparse.Edit[Cell]{Cell: cell, Value: now, Remove: now == Cell{}})
			highest = max(highest, int(now.Height))
			peakLowered = peakLowered || int(was.Height) == h.Highest && now.Height < was.Height
		}
	}
	h = Heights{h.Edited(edits), highest}
	if peakLowered {
		h.Highest = highestIn(h.Table, highest)
	}
	return h, edits != nil
}

// Crop implements tilemap.Cropper.
func (h *Heights) Crop(keep image.Rectangle) { *h = HeightsOf(sparse.Collect(h.Within(keep))) }

// Encode implements field.Custom.
func (h *Heights) Encode(field.Context) field.Value {
	return h.EncodeRows(func(cell Cell) string {
		if cell.Ramp == Flat {
			return strconv.Itoa(int(cell.Height))
		}
		return fmt.Sprint(cell.Height, " ", cell.Ramp)
	})
}

var cellPattern = regexp.MustCompile(`^(\d+)(?:[\s,;]+(\pL.*))?$`)

// Decode implements field.Custom.
func (h *Heights) Decode(v field.Value, _ field.Context) error {
	err := h.DecodeRows(v, parseCell)
	table, _ := h.RemoveIf(sparse.Everywhere, func(_ image.Point, cell Cell) bool { return cell == Cell{} })
	*h = HeightsOf(table)
	return err
}

func parseCell(text string) (Cell, error) {
	parts := cellPattern.FindStringSubmatch(text)
	if parts == nil {
		return Cell{}, fmt.Errorf("%.40q is not a height such as 2, or a ramp such as 2 UpLeft", text)
	}
	height, _ := strconv.Atoi(parts[1]) // Too many digits read as the largest int.
	if err := CheckHeight(height); err != nil || parts[2] == "" {
		return Cell{Height: uint8(height)}, err
	}
	ramp, err := field.TextOf(parts[2]).AsChoice(Flat.Options())
	return Cell{uint8(height), Ramp(ramp)}, err
}

// CheckHeight returns an error unless a cell can have a height.
func CheckHeight(height int) error {
	if height < 0 || height > MaxHeight {
		return fmt.Errorf("a height is from 0 to %d, not %d", MaxHeight, height)
	}
	return nil
}
