package tilemap

import (
	"fmt"
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/field/wire"
	"tilewright/world/panics"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap/sparse"
)

// Cells returns this layer's grid, which must not be written to. It may be smaller than Size, in which case the rest is
// empty.
func (m *Tilemap) Cells() *tile.Grid { return m.cells }

// InitCells gives a new tilemap a grid that was built for it, as by an importer. Nothing records this for undo.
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

// cellOf makes a cell from a tile number that a script gave, after checking it.
func cellOf(number int, turn tile.Turn) (tile.Cell, error) {
	if err := tile.Check(number); err != nil {
		return tile.Empty, err
	}
	return tile.Of(number, turn%tile.TurnCount), nil
}

// SetTile lays a tile, or with tile.None clears the cell. The map grows right and down to hold it.
func (m *Tilemap) SetTile(cell image.Point, number int, turn tile.Turn) error {
	laid, err := cellOf(number, turn)
	// Scripts set many cells, so the grid is written directly unless something else must happen too.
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
	if err != nil {
		return err
	}
	if box.Min.X < 0 || box.Min.Y < 0 {
		return fmt.Errorf("cell (%d, %d) is off the map: columns and rows count from 0", box.Min.X, box.Min.Y)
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

// HashState returns a hash of the cells for the game's hash, far faster than hashing their text. It uses the size that
// the layers share. A layer's own grid may be smaller, but files do not keep that size.
func (m *Tilemap) HashState() uint64 {
	if m.IsLayer() && m.cells.Used().Empty() {
		return 0
	}
	return m.cells.HashAt(m.Size())
}

// WriteState implements transfer.StateSerializer.
func (m *Tilemap) WriteState(w *wire.Writer) {
	for delta := range m.cells.Snapshot(nil).Deltas(nil) {
		wire.Put(w, delta)
	}
	wire.Put(w, []byte(nil))
}

// ReadState implements transfer.StateSerializer.
func (m *Tilemap) ReadState(r *wire.Reader) {
	for {
		delta := wire.Get[[]byte](r)
		if len(delta) == 0 || !r.Spend(m.cells.DeltaBytes(delta)) {
			break
		}
		r.Fail(m.cells.ApplyDelta(delta))
	}
	r.Check(m.cells.Valid())
}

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
			m.Writer().eachObserver(func(o Observer) { o.Replaced(m, true) })
			return nil
		}
		if _, err := m.grow(typed.Bounds()); err != nil {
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

// retyped returns a cell with its tile or its turn replaced by the one that was parsed from text.
func retyped(kind tile.TextKind, old, typed tile.Cell) tile.Cell {
	if kind == tile.Turns {
		return tile.Of(old.Tile(), tile.Turn(max(typed.Tile(), 0)))
	}
	return tile.Of(typed.Tile(), old.Turn())
}

// SetRowText replaces one row of Tiles or Turns. The map grows to hold the row's tiles.
func (m *Tilemap) SetRowText(kind tile.TextKind, y int, text string) error {
	typed, err := kind.ParseRow(y, text, nil)
	if err != nil {
		return err
	}
	return m.Scene().Do("Type Row", func() error {
		if kind == tile.Tiles {
			if _, err := m.Grow(image.Rect(0, 0, max(len(typed), 1), y+1)); err != nil {
				return err
			}
		}
		typed = append(typed, make([]tile.Cell, m.Width())...)
		for x := range m.Width() {
			at := image.Pt(x, y)
			cell := retyped(kind, m.cells.At(at), typed[x])
			if cell == m.cells.At(at) { // An unchanged cell keeps its stack.
				continue
			}
			if err := m.SetTile(at, cell.Tile(), cell.Turn()); err != nil {
				return err
			}
		}
		return nil
	})
}

// Substitution is a tile to replace on a layer, and the one to put in its place, which may be tile.None.
type Substitution struct {
	Layer    *Tilemap
	From, To int
}

// stackedOnly counts the cells that have a tile in their stack, but are painted with a different tile.
func (m *Tilemap) stackedOnly(number int) (count int) {
	for at, stack := range m.Stacks.All() {
		if painted := m.GetTile(at); painted != number && painted != tile.None && stack.Has(number) {
			count++
		}
	}
	return count
}

// CountOf is how many of the layer's cells hold a tile, alone or in a stack.
func (m *Tilemap) CountOf(number int) int {
	if number < 0 || number >= tile.Count {
		return 0
	}
	return m.cells.CountOf(number) + m.stackedOnly(number)
}

// Substitute makes some substitutions as one undo step, and returns how many cells held the tiles. No two may be on the
// same layer, since the layers are changed in parallel.
func Substitute(s *scene.Scene, all []Substitution) (total int, err error) {
	for _, one := range all {
		if err := tile.Check(one.To); err != nil {
			return 0, err
		}
		if one.From < 0 || one.From >= tile.Count {
			return 0, fmt.Errorf("the tile to replace is from 0 to %d, not %d", tile.Count-1, one.From)
		}
	}
	all = slices.DeleteFunc(slices.Clone(all), func(one Substitution) bool { return one.From == one.To })
	patches, counts := make([]*tile.Patch, len(all)), make([]int, len(all))
	err = s.Do("Replace Tile", func() error {
		run := func(i int) {
			stacked := all[i].Layer.stackedOnly(all[i].From)
			patches[i], counts[i] = all[i].Layer.cells.Substitute(all[i].From, all[i].To)
			counts[i] += stacked
		}
		// A layer with observers is changed below, since they must hear of each change as it is made.
		observed := make([]bool, len(all))
		for i, one := range all {
			observed[i] = one.Layer.Observers() != nil // This fills a cache, so it cannot run in parallel.
		}
		panics.Parallel(len(all), len(all), func(_, i int) {
			if !observed[i] {
				run(i)
			}
		})
		for i, one := range all {
			scene.LogCommand(one.Layer, func(m *Tilemap) error {
				_, err := Substitute(m.Scene(), []Substitution{{m, one.From, one.To}})
				return err
			})
			if observed[i] {
				run(i)
			}
			total += counts[i]
			one.Layer.Writer().record("", patches[i])
			s.Commands.Unlogged(one.applyToTables)
			one.Layer.Writer().notify(Change{Patch: patches[i], Substitution: &one})
		}
		return nil
	})
	return total, err
}

// applyToTables makes the substitution in the layer's pins and stacks, once it has been made in the grid.
func (s Substitution) applyToTables() {
	m := s.Layer
	m.Writer().dropStalePins(sparse.Everywhere)
	if pins, changed := m.Pins.Substituted(s.From, s.To); changed {
		scene.Modify(m, func() { m.Pins = pins })
	}
	var edits []sparse.Edit[*sparse.Stack]
	for at, stack := range m.Stacks.All() {
		if !stack.Has(s.From) {
			continue
		}
		left := stack.Substituted(s.From, s.To)
		edits = append(edits, sparse.Edit[*sparse.Stack]{Cell: at, Value: &left, Remove: left == nil})
		if left != nil && m.GetTile(at) == tile.None && at.In(m.cells.Bounds()) { // An empty cell would hide the rest of its stack.
			m.Writer().record("", m.cells.Set(at, left[len(left)-1].Cell))
		}
	}
	if edits != nil {
		scene.Modify(m, func() { m.Stacks.Table = m.Stacks.Edited(edits) })
	}
}
