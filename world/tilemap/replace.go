package tilemap

import (
	"image"

	"tilewright/world/tile"
)

// Replace gives the layer a grid's cells in place of all its own, and grows the map to hold them.
// The grid must not change afterwards. Call it inside an edit.
func (m *Tilemap) Replace(cells *tile.Grid) error {
	if _, err := m.Grow(cells.Bounds()); err != nil {
		return err
	}
	m.retype(func(at image.Point, _ tile.Cell) tile.Cell { return cells.At(at) })
	m.dropLoosePins(everywhere)
	return nil
}
