package tilemap

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// Piece is some of a layer's cells with their pins, stacks and values, counted from their top left. It never changes.
type Piece struct {
	Cells  *tile.Grid
	pins   Pins
	stacks Stacks
	values Sparse[Values]
}

// Blank says that a piece holds nothing. It may say false of a blank one.
func (p Piece) Blank() bool { return p.values.Empty() && p.Cells.Blank(p.Cells.Bounds()) }

func lifted[T any](s Sparse[T], area tile.Area) Sparse[T] {
	return SparseOf(func(yield func(image.Point, T) bool) {
		for cell, value := range s.Within(area.Bounds()) {
			if tile.Has(area, cell) && !yield(cell.Sub(area.Bounds().Min), value) {
				return
			}
		}
	})
}

// overlaid is a table with another, whose (0, 0) is at a corner, in place of all that it has in an area.
// It is false if that changes nothing.
func overlaid[T any](s Sparse[T], area tile.Area, top Sparse[T], corner image.Point) (Sparse[T], bool) {
	if top.Empty() && lifted(s, area).Empty() {
		return s, false
	}
	return SparseOf(func(yield func(image.Point, T) bool) {
		for cell, value := range s.All() {
			if !tile.Has(area, cell) && !yield(cell, value) {
				return
			}
		}
		top.All()(func(cell image.Point, value T) bool { return yield(cell.Add(corner), value) })
	}), true
}

// Lift copies an area of the layer. Whole chunks are shared, not copied.
func (m *Tilemap) Lift(area tile.Area) Piece {
	return Piece{m.cells.Part(area), Pins{lifted(m.Pins.Sparse, area)}, Stacks{lifted(m.Stacks.Sparse, area), m.Stacks.spill}, lifted(m.ownValues(), area)}
}

// Put lays a piece with its top left on a cell. Its empty cells leave the layer as it is, and its
// tiles must land on the map. Call it inside an edit.
func (m *Tilemap) Put(p Piece, corner image.Point) error {
	box := p.Cells.Bounds()
	if err := m.Lay(tile.Box(box.Add(corner).Intersect(image.Rectangle{Max: m.Size()})), tile.Moved(p.Cells, corner)); err != nil {
		return err
	}
	return m.overlay(tile.Shifted(tile.Except(tile.Box(box), p.Cells.Holding(tile.None, box)), corner), p, corner)
}

// Clear takes the tiles, pins, stacks and values out of an area. Call it inside an edit.
func (m *Tilemap) Clear(area tile.Area) error {
	err := m.overlay(area, Piece{}, image.Point{})
	m.change(func(cells *tile.Grid) *tile.Patch { return cells.Clear(area) })
	return err
}

// overlay gives an area a piece's pins, stacks and values in place of its own.
func (m *Tilemap) overlay(area tile.Area, p Piece, corner image.Point) error {
	if pins, changed := overlaid(m.Pins.Sparse, area, p.pins.Sparse, corner); changed {
		scene.Modify(m, func() { m.Pins.Sparse = pins })
	}
	if stacks, changed := overlaid(m.Stacks.Sparse, area, p.stacks.Sparse, corner); changed {
		scene.Modify(m, func() { m.Stacks = StacksOf(stacks.All()) })
	}
	if values, changed := overlaid(m.ownValues(), area, p.values, corner); changed {
		return m.setOwnValues(values)
	}
	return nil
}

// Extent is the box round a piece's tiles and values.
func (p Piece) Extent() image.Rectangle {
	box := p.Cells.Used()
	for cell := range p.values.All() {
		box = box.Union(grid.One(cell))
	}
	return box
}

// Sheared is a piece of a size whose even and odd lines, rows or columns as a period says, are each moved their own way.
func (p Piece) Sheared(period, size image.Point, by [2]image.Point) Piece {
	odd := period.Sub(image.Pt(1, 1))
	to := func(cell image.Point) image.Point { return cell.Add(by[cell.X&odd.X|cell.Y&odd.Y]) }
	sheared := Piece{tile.NewGrid(size), Pins{carried(p.pins.Sparse, to)}, Stacks{carried(p.stacks.Sparse, to), p.stacks.spill}, carried(p.values, to)}
	for i, by := range by {
		sheared.Cells.Lay(tile.Shifted(tile.Lines(tile.Box(p.Cells.Bounds()), period, odd.Mul(i)), by), tile.Moved(p.Cells, by))
	}
	return sheared
}

func carried[T any](s Sparse[T], to func(image.Point) image.Point) Sparse[T] {
	return s.Mapped(func(cell image.Point, value T) (image.Point, T) { return to(cell), value })
}

// Renumbered is a piece with every tile passed through a table, by its number.
func (p Piece) Renumbered(numbers *[1 << 16]uint16) Piece {
	renumber := func(number int) int { return int(numbers[number]) }
	p.Cells = p.Cells.Renumbered(numbers)
	p.pins.Renumber(renumber)
	p.stacks.Renumber(renumber)
	return p
}

// MarkUsed sets the entry, by its number, of each tile that the piece holds or shows.
func (p Piece) MarkUsed(used *[1 << 16]bool) {
	p.Cells.MarkUsed(used)
	mark := func(number int) int { used[number] = true; return number }
	p.pins.Renumber(mark)
	p.stacks.Renumber(mark)
}
