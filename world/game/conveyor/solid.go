package conveyor

import (
	"image"

	"tilewright/physics/tiles"
	"tilewright/world/game/conveyor/sim"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// walls caches the cells that block movement while the conveyor is Solid, for one version of the belts.
type walls struct {
	cells   tiles.Obstacles
	version uint64
}

func blocks(kind Kind) bool { return kind == Plain || kind == Split }

// BlocksCell says whether a cell is a wall to grid movers.
func (c *Conveyor) BlocksCell(cell image.Point) bool {
	kind, laid := c.KindAt(cell)
	return laid && c.Solid && blocks(kind)
}

// BlockedCells implements tilemap.CellBlocker.
func (c *Conveyor) BlockedCells() (*tilemap.Tilemap, string, tiles.Obstacles) {
	m, err := c.usableMap()
	if err != nil || !c.Solid {
		return c.Tilemap(), c.Layer, nil
	}
	n, w := c.Network(), &c.walls
	redo := func(box image.Rectangle) {
		for cell, belt := range n.Belts(box) {
			if blocks(belt.Kind) {
				w.cells.Add(cell)
			}
		}
	}
	changed, listed := n.ChangedSince(w.version)
	w.version = n.Version()
	if !listed || w.cells == nil {
		w.cells, changed = tiles.Obstacles{}, nil
		redo(sim.Everywhere)
	}
	for _, cell := range changed {
		if key := cell.Div(tile.ChunkSide); w.cells.Has(cell) != c.BlocksCell(cell) {
			delete(w.cells, key)
			redo(tiles.ChunkBox(key))
		}
	}
	return m, c.Layer, w.cells
}
