package conveyor

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/sparse"
)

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
