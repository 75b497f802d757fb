package tilemap

import (
	"fmt"
	"image"

	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// Cells is this layer's grid, to read. It may be smaller than Size; the rest is empty.
func (m *Tilemap) Cells() *tile.Grid { return m.cells }

// InitCells gives a new tilemap the grid that an importer built.
func (m *Tilemap) InitCells(cells *tile.Grid) {
	scene.Touch(m)
	m.cells = cells
}

// SharesField implements scene.MemorySharer: it is true of the fields that hold the cells.
func (*Tilemap) SharesField(f *field.Field) bool { return f.Name == "Tiles" || f.Name == "Turns" }

// ShareFrom implements scene.MemorySharer.
func (m *Tilemap) ShareFrom(original scene.Component) { m.InitCells(original.(*Tilemap).cells.Clone()) }

// GetTile is the tile painted in a cell, or tile.None.
func (m *Tilemap) GetTile(cell image.Point) int { return m.cells.At(cell).Tile() }

// GetTurn is how a cell is turned.
func (m *Tilemap) GetTurn(cell image.Point) tile.Turn { return m.cells.At(cell).Turn() }

func cellOf(number int, turn tile.Turn) (tile.Cell, error) {
	if err := tile.Check(number); err != nil {
		return tile.Empty, err
	}
	return tile.Of(number, turn%tile.TurnCount), nil
}

func checkCell(cell image.Point) error {
	if cell.X < 0 || cell.Y < 0 {
		return fmt.Errorf("cell (%d, %d) is off the map: columns and rows count from 0", cell.X, cell.Y)
	}
	return nil
}

// SetTile lays a tile, or with tile.None clears the cell. The map grows right and down to hold it.
func (m *Tilemap) SetTile(cell image.Point, number int, turn tile.Turn) error {
	laid, err := cellOf(number, turn)
	if err != nil || !cell.In(m.cells.Bounds()) || m.Scene().Commands.Enabled() || m.IsPinned(cell) || !m.Stacks.Empty() || m.Observers() != nil {
		return m.fillRect("Set Tile", grid.One(cell), number, turn)
	}
	m.Writer().record("Set Tile", m.cells.Set(cell, laid))
	return nil
}

// SetTurn turns the tile already in a cell. An empty cell stays as it is.
func (m *Tilemap) SetTurn(cell image.Point, turn tile.Turn) error {
	return m.SetTile(cell, m.GetTile(cell), turn)
}

// FillRect lays a tile in a box of cells. The map grows right and down to hold it.
func (m *Tilemap) FillRect(x, y, w, h, number int, turn tile.Turn) error {
	if w < 0 || h < 0 {
		return fmt.Errorf("a box cannot be %d×%d", w, h)
	}
	return m.fillRect("Fill Rectangle", image.Rect(x, y, x+w, y+h), number, turn)
}

func (m *Tilemap) fillRect(label string, box image.Rectangle, number int, turn tile.Turn) error {
	laid, err := cellOf(number, turn)
	if err == nil {
		err = checkCell(box.Min)
	}
	if err != nil {
		return err
	}
	return m.Scene().Do(label, func() error { return m.Writer().Paint(tile.Box(box), tile.Single(laid), image.Point{}) })
}

// Flood is the area that a fill from a cell would cover.
func (m *Tilemap) Flood(cell image.Point) *tile.Mask {
	return m.cells.Flood(cell, m.Size(), m.Geometry())
}

// FloodFill lays a tile in a cell and in all joined to it, within the map, that hold the same tile.
func (m *Tilemap) FloodFill(cell image.Point, number int, turn tile.Turn) error {
	laid, err := cellOf(number, turn)
	if err != nil {
		return err
	}
	return m.Scene().Do("Fill", func() error { return m.Writer().Paint(m.Flood(cell), tile.Single(laid), image.Point{}) })
}

// IgnoresID implements scene.IDIndependent.
func (*Tilemap) IgnoresID() {}

// HashState adds the cells to the game's hash far faster than their text would.
// A layer's own grid may be smaller than the one that it shares. Files do not keep that size, so it does not count.
func (m *Tilemap) HashState() uint64 {
	if m.IsLayer() && m.cells.Used().Empty() {
		return 0
	}
	return m.cells.HashAt(m.Size())
}
