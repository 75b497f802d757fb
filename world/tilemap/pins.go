package tilemap

import (
	"fmt"
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap/sparse"
)

// still is the display with no animation, so that what it shows can be kept.
func (m *Tilemap) still() Display {
	d := m.Display()
	look := *d.Appearance
	look.rules.byTile = nil
	for _, each := range d.Appearance.rules.byTile {
		each.animation = nil
		look.rules.byTile = append(look.rules.byTile, each)
	}
	d.Appearance = &look
	return d
}

// Pin makes a cell show a tile whatever its neighbors, until another is painted there. With tile.None
// it keeps the piece that it shows now.
func (m *Tilemap) Pin(cell image.Point, number int) error {
	shown, err := cellOf(number, tile.AsDrawn)
	painted := m.cells.At(cell)
	switch a := m.Appearance().rules.of(painted).autotile; {
	case err != nil:
		return err
	case painted == tile.Empty:
		return fmt.Errorf("cell (%d, %d) has no tile to pin", cell.X, cell.Y)
	case a != nil && a.dual:
		return fmt.Errorf("cell (%d, %d) is in a dual grid, whose pieces lie between cells", cell.X, cell.Y)
	case number == tile.None:
		shown = m.still().At(cell)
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

// dropLoosePins removes the pins, within a box, of cells that now hold another tile.
func (m *Tilemap) dropLoosePins(cells image.Rectangle) {
	pins, removed := m.Pins.RemoveIf(cells, func(cell image.Point, p sparse.Pin) bool { return m.GetTile(cell) != p.Painted })
	if removed {
		scene.Modify(m, func() { m.Pins.Table = pins })
	}
}

// Bake paints each of the layer's cells with the piece or variant that it shows, and stops it joining.
// RPG Maker pieces have no tile number, so they are pinned; dual grids stay as they are.
func (m *Tilemap) Bake() error {
	d, baked := m.still(), tile.NewGrid(m.cells.Size())
	pins := sparse.Collect(func(yield func(image.Point, sparse.Pin) bool) {
		var reader Reader
		for y := range baked.Size().Y {
			row := reader.Read(&d, grid.Row{Start: image.Pt(0, y), Step: image.Pt(1, 0), Count: baked.Size().X}, 0)
			for x, shown := range row {
				at, a := image.Pt(x, y), d.Appearance.rules.of(shown).autotile
				switch {
				case shown == tile.Empty:
					row[x] = m.cells.At(at)
					continue
				case a != nil && a.dual: // Only a pin shows one on its own cell.
					row[x] = m.cells.At(at)
				default:
					row[x] = tile.Of(shown.Tile(), shown.Turn())
				}
				if a != nil && (a.dual || a.pieces == nil && shown.Piece() != uint8(art.AllNeighbors)) {
					yield(at, sparse.Pin{Shown: shown, Painted: row[x].Tile()})
				}
			}
			baked.Write(image.Pt(0, y), row)
		}
	})
	return m.Scene().Do("Bake Layer", func() error {
		m.rewrite(func(at image.Point, _ tile.Cell) tile.Cell { return baked.At(at) })
		scene.Modify(m, func() { m.Baked, m.Pins.Table = true, pins })
		return nil
	})
}

// keepVariants moves the cell that variants are counted from as the map grows left or up.
func (m *Tilemap) keepVariants(by image.Point) {
	if m.Appearance().rules.varied {
		scene.Modify(m, func() {
			m.VariantOrigin = m.VariantOrigin.Add(fixed.FromPoint(by))
		})
	}
}
