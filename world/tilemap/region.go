package tilemap

import (
	"image"

	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap/sparse"
	"tilewright/world/tilemap/tilevalue"
)

// Region is some of a layer's cells with their pins, stacks and values, counted from their top left. It never changes.
type Region struct {
	Cells  *tile.Grid
	pins   sparse.Pins
	stacks sparse.Stacks
	values sparse.Table[tilevalue.Map]
}

// Blank says that a piece holds nothing. It may say false of a blank one.
func (p Region) Blank() bool { return p.values.Empty() && p.Cells.Blank(p.Cells.Bounds()) }

// Copy copies an area of the layer. Whole chunks are shared, not copied.
func (m *Tilemap) Copy(area tile.Area) Region {
	p := Region{m.cells.Part(area), m.Pins, m.Stacks, m.ownValues().Part(area)}
	p.pins.Table, p.stacks.Table = m.Pins.Part(area), m.Stacks.Part(area)
	return p
}

// Paste lays a piece with its top left on a cell. Its empty cells leave the layer as it is, and its
// tiles must land on the map. Call it inside an edit.
func (w Writer) Paste(p Region, corner image.Point) error {
	box := p.Cells.Bounds()
	if err := w.Lay(tile.Box(box.Add(corner).Intersect(image.Rectangle{Max: w.layer.Size()})), tile.Moved(p.Cells, corner)); err != nil {
		return err
	}
	return w.replaceTables(tile.Shifted(tile.Subtract(tile.Box(box), p.Cells.CellsWith(tile.None, box)), corner), p, corner)
}

// Clear takes the tiles, pins, stacks and values out of an area. Call it inside an edit.
func (w Writer) Clear(area tile.Area) error {
	err := w.replaceTables(area, Region{}, image.Point{})
	w.apply(Change{}, func(cells *tile.Grid) *tile.Patch { return cells.Clear(area) })
	return err
}

// replaceTables gives an area a piece's pins, stacks and values in place of its own.
func (w Writer) replaceTables(area tile.Area, p Region, corner image.Point) error {
	if pins, changed := w.layer.Pins.Overlaid(area, p.pins.Table, corner); changed {
		scene.Modify(w.layer, func() { w.layer.Pins.Table = pins })
	}
	if stacks, changed := w.layer.Stacks.Overlaid(area, p.stacks.Table, corner); changed {
		scene.Modify(w.layer, func() { w.layer.Stacks = sparse.CollectStacks(stacks.All()) })
	}
	if values, changed := w.layer.ownValues().Overlaid(area, p.values, corner); changed {
		return w.setValues(values)
	}
	return nil
}

// Extent is the box round a piece's tiles and values.
func (p Region) Extent() image.Rectangle { return p.Cells.Used().Union(p.values.Used()) }

// Sheared is a piece of a size whose even and odd lines, rows or columns as a period says, are each moved their own way.
func (p Region) Sheared(period, size image.Point, by [2]image.Point) Region {
	odd, old := period.Sub(image.Pt(1, 1)), p.Cells
	to := func(cell image.Point) image.Point { return cell.Add(by[cell.X&odd.X|cell.Y&odd.Y]) }
	p.Cells, p.pins.Table, p.stacks.Table, p.values = tile.NewGrid(size), p.pins.Moved(to), p.stacks.Moved(to), p.values.Moved(to)
	for i, by := range by {
		p.Cells.Lay(tile.Shifted(tile.Lines(tile.Box(old.Bounds()), period, odd.Mul(i)), by), tile.Moved(old, by))
	}
	return p
}

// Renumbered is a piece with every tile passed through a table, by its number.
func (p Region) Renumbered(numbers *[1 << 16]uint16) Region {
	renumber := func(number int) int { return int(numbers[number]) }
	p.Cells = p.Cells.Renumbered(numbers)
	p.pins.Renumber(renumber)
	p.stacks.Renumber(renumber)
	return p
}

// MarkUsed sets the entry, by its number, of each tile that the piece holds or shows.
func (p Region) MarkUsed(used *[1 << 16]bool) {
	p.Cells.MarkUsed(used)
	mark := func(number int) int { used[number] = true; return number }
	p.pins.Renumber(mark)
	p.stacks.Renumber(mark)
}
