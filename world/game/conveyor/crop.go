package conveyor

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/world/tilemap"
)

func (c *Conveyor) liesOn(m *tilemap.Tilemap) bool {
	return c.Tilemap() != nil && c.Tilemap().Map() == m
}

// CellsUsed implements tilemap.CellHolder.
func (c *Conveyor) CellsUsed(of *tilemap.Tilemap) (box image.Rectangle) {
	if c.liesOn(of) {
		for cell := range c.belts.byCell {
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
		c.belts.crop(c, keep)
		c.items.crop(c, keep)
		c.filters.crop(c, keep)
		c.stale = true
	})
}

func (s *sheet[T]) crop(c *Conveyor, keep image.Rectangle) {
	for _, cell := range s.cells() {
		if !cell.In(keep) {
			s.write(c, cell, line[T]{})
		}
	}
}
