package tilemap

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap/sparse"
)

var stackMembers = []*field.Member{
	field.Method("StackAt(cell)", "The tiles that a cell shows, from the bottom up."),
	field.Method("Unstack()", "Moves this layer's stacked tiles to new layers inside it, one tile to a cell, looking the same."),
}

// StackAt is the tiles that a cell shows, from the bottom up.
func (m *Tilemap) StackAt(cell image.Point) []int {
	sheaf, stacked := m.Stacks.At(cell)
	if m.GetTile(cell) == tile.None {
		return nil
	} else if !stacked {
		return []int{m.ShownTile(cell)}
	}
	var numbers []int
	for _, l := range *sheaf {
		numbers = append(numbers, l.Cell.Tile())
	}
	return numbers
}

// dropStacks removes the stacks, within a box, of the cells that are given a tile or cleared.
func (m *Tilemap) dropStacks(cells image.Rectangle, touched func(image.Point) bool) {
	stacks, removed := m.Stacks.RemoveIf(cells, func(cell image.Point, _ *sparse.Stack) bool { return touched(cell) })
	if removed {
		scene.Modify(m, func() { m.Stacks.Table = stacks })
	}
}

// retype is rewrite for cells that are laid anew, which lose their stacks.
func (m *Tilemap) retype(change func(image.Point, tile.Cell) tile.Cell) {
	m.dropStacks(sparse.Everywhere, func(at image.Point) bool { return change(at, m.cells.At(at)) != m.cells.At(at) })
	m.rewrite(change)
}

// Overhang is how many of the art's pixels a stacked tile may lie from where its cell would draw it.
func (d *Display) Overhang() int { return d.stacks.Overhang }

// HideStacked empties, in a row that was read, the cells that show a stack instead.
func (d *Display) HideStacked(row grid.Row, shown []tile.Cell) []tile.Cell {
	for i := range d.stacks.Along(row) {
		shown[i] = tile.Empty
	}
	return shown
}

// PlacedTile is a leaf and its cell.
type PlacedTile struct {
	At image.Point
	sparse.StackedTile
}

// StackedTiles lists the stacked tiles in some rows, in draw order.
func (r *Reader) StackedTiles(d *Display, rows iter.Seq[grid.Row]) (leaves []PlacedTile) {
	if d.stacks.Empty() {
		return nil
	}
	r.keepTime(d)
	for row := range rows {
		for i, sheaf := range d.stacks.Along(row) {
			if at := row.Cell(i); d.Cells.At(at) != tile.Empty {
				for _, l := range *sheaf {
					l.Cell = r.animated(&d.Appearance.rules, l.Cell)
					leaves = append(leaves, PlacedTile{at, l})
				}
			}
		}
	}
	slices.SortFunc(leaves, func(a, b PlacedTile) int { return cmp.Or(a.Depth-b.Depth, a.At.Y-b.At.Y, a.At.X-b.At.X) })
	return leaves
}

// HasStacks says whether any cell shows several tiles, or one off the grid.
func (d *Display) HasStacks() bool { return !d.stacks.Empty() }
