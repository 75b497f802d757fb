package tilemap

import (
	"fmt"
	"image"

	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap/sparse"
)

// Pin makes a cell show a tile whatever its neighbors are, until another tile is painted there. With tile.None the cell
// keeps the piece that it shows now.
func (m *Tilemap) Pin(cell image.Point, number int) error {
	shown, err := cellOf(number, tile.AsDrawn)
	painted := m.cells.At(cell)
	switch {
	case err != nil:
		return err
	case painted == tile.Empty:
		return fmt.Errorf("cell (%d, %d) has no tile to pin", cell.X, cell.Y)
	case m.Appearance().IsDualGrid(painted.Tile()):
		return fmt.Errorf("cell (%d, %d) is in a dual grid, whose pieces lie between cells", cell.X, cell.Y)
	case number == tile.None:
		shown = m.Display().Still().At(cell)
	}
	return m.setPins("Pin", m.Pins.With(cell, sparse.Pin{Shown: tile.Plain(shown.Tile()).WithPiece(shown.Piece()), Painted: painted.Tile()}))
}

// IsPinned says whether a cell's piece is pinned.
func (m *Tilemap) IsPinned(cell image.Point) bool {
	_, pinned := m.Pins.At(cell)
	return pinned
}

// Unpin lets a cell join its neighbors again.
func (m *Tilemap) Unpin(cell image.Point) error {
	if !m.IsPinned(cell) {
		return nil
	}
	return m.setPins("Unpin", m.Pins.Without(cell))
}

func (m *Tilemap) setPins(label string, pins sparse.Table[sparse.Pin]) error {
	return m.Scene().Do(label, func() error {
		scene.Modify(m, func() { m.Pins.Table = pins })
		return nil
	})
}

// Bake paints each of the layer's cells with the autotile piece or variant that it shows, and stops the layer's
// autotiles from joining. RPG Maker pieces have no tile number, so they are pinned. Dual grids stay as they are.
func (m *Tilemap) Bake() error {
	baked, pins := m.Display().Bake()
	return m.Scene().Do("Bake Layer", func() error {
		m.Writer().rewrite(func(at image.Point, _ tile.Cell) tile.Cell { return baked.At(at) })
		scene.Modify(m, func() { m.Baked, m.Pins = true, pins })
		return nil
	})
}
