package conveyor

import (
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/scene/history"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/sparse"
)

// rowsChange is the undo record of a change to the rows. Undoing a change that was made outside play marks the network
// stale.
type rowsChange struct {
	history.Change
	state  *runState
	inPlay bool
}

func (c rowsChange) Swap() {
	c.Change.Swap()
	c.state.stale = c.state.stale || !c.inPlay
	c.state.rowsVersion++
}

// record makes a change to the rows. The caller brings the network into step, or marks it stale.
func (c *Conveyor) record(change history.Change) {
	change.Swap()
	c.rowsVersion++
	c.Scene().Record("", rowsChange{change, c.runState, c.playing()})
}

// assign sets one of the conveyor's variables, as a change to the rows.
func assign[T any](c *Conveyor, target *T, value T) {
	c.record(&history.Assignment[T]{Target: target, Value: value})
}

// writeRow makes a row a cell's only row. The zero row deletes the cell's rows.
func writeRow[T any](c *Conveyor, rows *sparse.Rows[T], cell image.Point, row sparse.Row[T]) {
	old := slices.Clone(rows.ByCell[cell])
	if len(old) == 0 && row.Present {
		c.record(rows.Add(row))
	}
	for _, i := range old {
		c.record(rows.Replace(int(i), row))
		row = sparse.Row[T]{}
	}
}

// rowsChanged brings the network into step with rows that were replaced. Outside play the network is only marked
// stale. During play it holds the items, so the given function must edit it in place.
func (c *Conveyor) rowsChanged(editInPlay func()) {
	c.stale = !c.playing()
	if c.playing() {
		editInPlay()
	}
}

func (c *Conveyor) liesOn(m *tilemap.Tilemap) bool {
	return c.Tilemap() != nil && c.Tilemap().Map() == m
}

// CellsUsed implements tilemap.CellHolder.
func (c *Conveyor) CellsUsed(of *tilemap.Tilemap) (box image.Rectangle) {
	if c.liesOn(of) {
		for cell := range c.belts.ByCell {
			box = box.Union(grid.One(cell))
		}
	}
	return box
}

// CropCells implements tilemap.CellHolder.
func (c *Conveyor) CropCells(of *tilemap.Tilemap, keep image.Rectangle) {
	if !c.liesOn(of) {
		return
	}
	c.change("Crop Map", func(c *Conveyor) {
		cropRows(c, &c.belts, keep)
		cropRows(c, &c.items, keep)
		cropRows(c, &c.filters, keep)
		c.stale = true
	})
}

func cropRows[T any](c *Conveyor, s *sparse.Rows[T], keep image.Rectangle) {
	for _, cell := range s.Cells() {
		if !cell.In(keep) {
			writeRow(c, s, cell, sparse.Row[T]{})
		}
	}
}

// ShiftCells implements tilemap.CellShifter.
func (c *Conveyor) ShiftCells(grown *tilemap.Tilemap, by image.Point) {
	if !c.liesOn(grown) {
		return
	}
	c.change("Grow Map", func(c *Conveyor) {
		assign(c, &c.belts, parseBelt.Rows(shifted(c.belts.Text(), by)))
		assign(c, &c.items, parseItem.Rows(shifted(c.items.Text(), by)))
		assign(c, &c.filters, parseFilter.Rows(shifted(c.filters.Text(), by)))
		c.rowsChanged(func() { c.network.Shift(by) })
	})
}
