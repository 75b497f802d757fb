package tilemap

import (
	"image"

	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap/sparse"
)

// Tiles is the cells as text.
func (m *Tilemap) Tiles() field.Rows { return tile.Tiles.Rows(m.cells, m.Size()) }

// Turns is the cells' turns as text, or nothing if none is turned.
func (m *Tilemap) Turns() field.Rows {
	if !m.cells.HasTurns() {
		return nil
	}
	return tile.Turns.Rows(m.cells, m.Size())
}

// SetTiles replaces every cell; those that still hold a tile keep their turn. A map takes
// the text's size, or more if its layers need it. A layer's text only ever grows the map.
func (m *Tilemap) SetTiles(rows field.Rows) error {
	typed, err := tile.Tiles.Parse(rows)
	if err != nil {
		return err
	}
	return m.Scene().Do("Set Tiles", func() error {
		if m.cells.Size() == (image.Point{}) && (m.IsLayer() || m.Size() == image.Point{}) {
			scene.LogCommand(m, func(m *Tilemap) error { return m.SetTiles(rows) })
			m.InitCells(typed)
			m.Writer().eachObserver(func(f Observer) { f.Replaced(m, true) })
			return nil
		}
		if _, err := m.Grow(typed.Bounds()); err != nil {
			return err
		}
		m.Writer().retype(func(at image.Point, old tile.Cell) tile.Cell { return retyped(tile.Tiles, old, typed.At(at)) })
		m.Writer().dropStalePins(sparse.Everywhere)
		if !m.IsLayer() {
			before := m.Size()
			for _, layer := range m.Layers() {
				layer.Writer().setBounds(typed.Bounds())
			}
			m.Edges().notify(image.Rectangle{Max: before}, typed.Bounds())
		}
		return nil
	})
}

// SetTurns turns every cell as the text says. A turn with no tile under it is dropped.
func (m *Tilemap) SetTurns(rows field.Rows) error {
	typed, err := tile.Turns.Parse(rows)
	if err == nil && (len(rows) > 0 || m.cells.HasTurns()) {
		m.Writer().retype(func(at image.Point, old tile.Cell) tile.Cell { return retyped(tile.Turns, old, typed.At(at)) })
	}
	return err
}

// retyped is a cell with one aspect taken from parsed text.
func retyped(aspect tile.TextKind, old, typed tile.Cell) tile.Cell {
	if aspect == tile.Turns {
		return tile.Of(old.Tile(), tile.Turn(max(typed.Tile(), 0)))
	}
	return tile.Of(typed.Tile(), old.Turn())
}

// SetRowText replaces one row of Tiles or Turns. The map grows to hold the row's tiles.
func (m *Tilemap) SetRowText(aspect tile.TextKind, y int, text string) error {
	typed, err := aspect.ParseRow(y, text, nil)
	if err != nil {
		return err
	}
	return m.Scene().Do("Type Row", func() error {
		if aspect == tile.Tiles {
			if _, err := m.Grow(image.Rect(0, 0, max(len(typed), 1), y+1)); err != nil {
				return err
			}
		}
		typed = append(typed, make([]tile.Cell, m.Width())...)
		for x := range m.Width() {
			at := image.Pt(x, y)
			cell := retyped(aspect, m.cells.At(at), typed[x])
			if cell == m.cells.At(at) { // It keeps its stack.
				continue
			}
			if err := m.SetTile(at, cell.Tile(), cell.Turn()); err != nil {
				return err
			}
		}
		return nil
	})
}
