package tilemap

import (
	"fmt"
	"image"
	"regexp"
	"strconv"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// pin is what a cell shows, whatever its neighbors, for as long as it holds the tile that it did.
type pin struct {
	shown   tile.Cell
	painted int
}

// Pins is the Pins field. A line is a cell, the tile that it shows and the tile painted there, as
// "3,7 21 on 16". An RPG Maker piece adds its art.Neighbors, as "3,7 5/28 on 5".
type Pins struct{ Sparse[pin] }

// Encode implements field.Custom.
func (pins *Pins) Encode(field.Context) field.Value {
	return pins.EncodeRows(func(p pin) string {
		if p.shown.Piece() != 0 {
			return fmt.Sprintf("%d/%d on %d", p.shown.Tile(), p.shown.Piece(), p.painted)
		}
		return fmt.Sprintf("%d on %d", p.shown.Tile(), p.painted)
	})
}

var pinText = regexp.MustCompile(`^(\d+)(?:\s*/\s*(\d+))?\s+(?i:on)\s+(\d+)$`)

// Decode implements field.Custom.
func (pins *Pins) Decode(v field.Value, _ field.Context) error {
	return pins.DecodeRows(v, func(text string) (pin, error) {
		var numbers [3]int
		parts := pinText.FindStringSubmatch(text)
		for i := 0; parts != nil && i < len(numbers); i++ {
			numbers[i], _ = strconv.Atoi(parts[i+1]) // No digits read as 0, and too many as the largest int.
		}
		if parts == nil || max(numbers[0], numbers[2]) >= tile.Count || numbers[1] > int(art.AllNeighbors) {
			return pin{}, fmt.Errorf("%.40q is not the tile shown and the tile painted, such as 21 on 16", text)
		}
		return pin{plain(numbers[0]).WithPiece(uint8(numbers[1])), numbers[2]}, nil
	})
}

// Renumber implements Numbered.
func (pins *Pins) Renumber(renumber func(int) int) {
	pins.Sparse = pins.Mapped(func(cell image.Point, p pin) (image.Point, pin) {
		return cell, pin{p.shown.WithTile(renumber(p.shown.Tile())), renumber(p.painted)}
	})
}

// still is the display with no animation, so that what it shows can be kept.
func (m *Tilemap) still() Display {
	d := m.Display()
	look := *d.Look
	look.rules.byTile = nil
	for _, each := range d.Look.rules.byTile {
		each.animation = nil
		look.rules.byTile = append(look.rules.byTile, each)
	}
	d.Look = &look
	return d
}

// Pin makes a cell show a tile whatever its neighbors, until another is painted there. With tile.None
// it keeps the piece that it shows now.
func (m *Tilemap) Pin(cell image.Point, number int) error {
	shown, err := cellOf(number, tile.AsDrawn)
	painted := m.cells.At(cell)
	switch a := m.Look().rules.of(painted).autotile; {
	case err != nil:
		return err
	case painted == tile.Empty:
		return fmt.Errorf("cell (%d, %d) has no tile to pin", cell.X, cell.Y)
	case a != nil && a.dual:
		return fmt.Errorf("cell (%d, %d) is in a dual grid, whose pieces lie between cells", cell.X, cell.Y)
	case number == tile.None:
		shown = m.still().At(cell)
	}
	return m.setPins("Pin", m.Pins.With(cell, pin{plain(shown.Tile()).WithPiece(shown.Piece()), painted.Tile()}))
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

func (m *Tilemap) setPins(label string, pins Sparse[pin]) error {
	return m.Scene().Do(label, func() error {
		scene.Modify(m, func() { m.Pins.Sparse = pins })
		return nil
	})
}

// dropLoosePins removes the pins, within a box, of cells that now hold another tile.
func (m *Tilemap) dropLoosePins(cells image.Rectangle) {
	var loose []image.Point
	for cell, p := range m.Pins.Within(cells) {
		if m.GetTile(cell) != p.painted {
			loose = append(loose, cell)
		}
	}
	if loose != nil {
		scene.Modify(m, func() { m.Pins.Sparse = m.Pins.Without(loose...) })
	}
}

// Bake paints each of the layer's cells with the piece or variant that it shows, and stops it joining.
// RPG Maker pieces have no tile number, so they are pinned; dual grids stay as they are.
func (m *Tilemap) Bake() error {
	d, baked := m.still(), tile.NewGrid(m.cells.Size())
	pins := SparseOf(func(yield func(image.Point, pin) bool) {
		var reader Reader
		for y := range baked.Size().Y {
			row := reader.Read(&d, grid.Row{Start: image.Pt(0, y), Step: image.Pt(1, 0), Count: baked.Size().X}, 0)
			for x, shown := range row {
				at, a := image.Pt(x, y), d.Look.rules.of(shown).autotile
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
					yield(at, pin{shown, row[x].Tile()})
				}
			}
			baked.Write(image.Pt(0, y), row)
		}
	})
	return m.Scene().Do("Bake Layer", func() error {
		m.rewrite(func(at image.Point, _ tile.Cell) tile.Cell { return baked.At(at) })
		scene.Modify(m, func() { m.Baked, m.Pins.Sparse = true, pins })
		return nil
	})
}

// keepVariants moves the cell that variants are counted from as the map grows left or up.
func (m *Tilemap) keepVariants(by image.Point) {
	if m.Look().rules.varied {
		scene.Modify(m, func() {
			m.VariantOrigin = m.VariantOrigin.Add(fixed.FromPoint(by))
		})
	}
}
