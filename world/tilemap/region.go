package tilemap

import (
	"image"

	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap/relief"
	"tilewright/world/tilemap/sparse"
	"tilewright/world/tilemap/tilevalue"
)

// Region is a copy of some of a layer's cells with their pins, stacks and values. A map's own layer gives it the heights
// too. Its cells count from its own top left. It never changes.
type Region struct {
	Cells   *tile.Grid
	pins    sparse.Pins
	stacks  sparse.Stacks
	values  sparse.Table[tilevalue.Map]
	heights sparse.Table[relief.Cell]
	// setsHeights is true if the region is ground, which is flat wherever it has no heights.
	setsHeights bool
}

// Blank reports whether the region holds nothing. It is fast, but may return false for a blank region.
func (r Region) Blank() bool {
	return r.values.Empty() && r.heights.Empty() && r.Cells.Blank(r.Cells.Bounds())
}

// Copy copies an area of the layer. Whole chunks are shared, not copied.
func (m *Tilemap) Copy(area tile.Area) Region {
	r := Region{Cells: m.cells.Part(area), pins: m.Pins, stacks: m.Stacks, values: m.ownValues().Part(area), setsHeights: !m.IsLayer()}
	if r.setsHeights {
		r.heights = m.Heights.Part(area)
	}
	r.pins.Table, r.stacks.Table = m.Pins.Part(area), m.Stacks.Part(area)
	return r
}

// Paste lays a region with its top left on a cell. Its empty cells leave the layer as it is, and its tiles must land on
// the map.
func (w Writer) Paste(r Region, corner image.Point) error {
	box := r.Cells.Bounds()
	if err := w.Lay(tile.Box(box.Add(corner).Intersect(image.Rectangle{Max: w.layer.Size()})), tile.Moved(r.Cells, corner)); err != nil {
		return err
	}
	return w.replaceTables(tile.Shifted(tile.Subtract(tile.Box(box), r.Cells.CellsWith(tile.None, box)), corner), r, corner)
}

// Clear removes the tiles, pins, stacks and values in an area and, from a map's own layer, the heights.
func (w Writer) Clear(area tile.Area) error {
	err := w.replaceTables(area, Region{setsHeights: true}, image.Point{})
	w.apply(Change{}, func(cells *tile.Grid) *tile.Patch { return cells.Clear(area) })
	return err
}

// replaceTables replaces the pins, stacks and values in an area with those of a region whose top left is at corner.
func (w Writer) replaceTables(area tile.Area, r Region, corner image.Point) error {
	if pins, changed := w.layer.Pins.Overlaid(area, r.pins.Table, corner); changed {
		scene.Modify(w.layer, func() { w.layer.Pins.Table = pins })
	}
	if stacks, changed := w.layer.Stacks.Overlaid(area, r.stacks.Table, corner); changed {
		scene.Modify(w.layer, func() { w.layer.Stacks = sparse.CollectStacks(stacks.All()) })
	}
	if r.setsHeights && !w.layer.IsLayer() && w.layer.CanHaveHeight() {
		if heights, changed := w.layer.Heights.Overlaid(area, r.heights, corner); changed {
			scene.Modify(w.layer, func() { w.layer.Heights = relief.HeightsOf(heights) })
		}
	}
	if values, changed := w.layer.ownValues().Overlaid(area, r.values, corner); changed {
		return w.setValues(values)
	}
	return nil
}

// Extent returns the box round the region's tiles, values and heights.
func (r Region) Extent() image.Rectangle {
	return r.Cells.Used().Union(r.values.Used()).Union(r.heights.Used())
}

// Sheared returns a region of a new size in which the even lines are moved by by[0], and the odd lines by by[1]. The
// lines are rows or columns, as the grid's period says. On a staggered or hex map, this keeps a region's shape when it
// moves by an odd number of lines.
func (r Region) Sheared(period, size image.Point, by [2]image.Point) Region {
	odd, old := period.Sub(image.Pt(1, 1)), r.Cells
	to := func(cell image.Point) image.Point { return cell.Add(by[cell.X&odd.X|cell.Y&odd.Y]) }
	r.Cells, r.pins.Table, r.stacks.Table, r.values = tile.NewGrid(size), r.pins.Moved(to), r.stacks.Moved(to), r.values.Moved(to)
	r.heights = r.heights.Moved(to)
	for i, by := range by {
		r.Cells.Lay(tile.Shifted(tile.Lines(tile.Box(old.Bounds()), period, odd.Mul(i)), by), tile.Moved(old, by))
	}
	return r
}

// Renumbered returns a copy in which each tile n has become numbers[n].
func (r Region) Renumbered(numbers *[1 << 16]uint16) Region {
	renumber := func(number int) int { return int(numbers[number]) }
	r.Cells = r.Cells.Renumbered(numbers)
	r.pins.Renumber(renumber)
	r.stacks.Renumber(renumber)
	return r
}

// MarkUsed sets used[n] for each tile n that the region holds or shows.
func (r Region) MarkUsed(used *[1 << 16]bool) {
	r.Cells.MarkUsed(used)
	mark := func(number int) int { used[number] = true; return number }
	r.pins.Renumber(mark)
	r.stacks.Renumber(mark)
}
