package display

import (
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/tile"
	"tilewright/world/tilemap/sparse"
)

// Layer is everything that decides what one grid's cells show at one time.
type Layer struct {
	Appearance *Appearance
	Cells      *tile.Grid
	Time
	// under is set only for a Ghost. It is the real layer's grid, whose cells count as neighbors where Cells is empty.
	// corner is the cell of that grid that lies under (0, 0) of Cells.
	under  *tile.Grid
	corner image.Point
	Pins   sparse.Table[sparse.Pin]
	Stacks sparse.Stacks
	// Edges is the box of the whole map, past which RPG Maker autotiles are taken to carry on. It need be set only if
	// the Appearance NeedsEdges.
	Edges image.Rectangle
	// VariantOrigin is the cell that random variants are counted from.
	VariantOrigin image.Point
	// Baked turns autotiles and variants off, so that cells show the pieces that are painted.
	Baked bool
}

// Ghost returns a preview of some cells as they would show if they were painted on the layer, with their (0, 0) at
// corner.
func (d Layer) Ghost(cells *tile.Grid, corner image.Point) Layer {
	d.under, d.Cells, d.corner, d.Pins, d.Stacks = d.Cells, cells, corner, sparse.Table[sparse.Pin]{}, sparse.Stacks{}
	d.Edges, d.VariantOrigin = d.Edges.Sub(corner).Union(cells.Bounds()), d.VariantOrigin.Sub(corner)
	return d
}

// At is what one cell shows in the first pass.
func (d Layer) At(cell image.Point) tile.Cell {
	return new(Reader).Read(&d, grid.Row{Start: cell, Step: image.Pt(1, 0), Count: 1}, 0)[0]
}

// Passes returns how many times the cells must be read and drawn. Pass 0 gives ordinary tiles. If there are dual grids,
// four more passes each give their pieces at one corner of the cells.
func (d *Layer) Passes() int {
	if d.Appearance.rules.dual {
		return 1 + len(corners)
	}
	return 1
}

// painted returns the tile painted in a cell, for its neighbors to join. A ghost's empty cells show the real layer's
// tiles.
func (d *Layer) painted(at image.Point) tile.Cell {
	cell := d.Cells.At(at)
	if cell == tile.Empty && d.under != nil {
		return d.under.At(at.Add(d.corner))
	}
	return cell
}

// pickVariant picks one of a tile's variants. The choice depends only on the cell's position.
func (d *Layer) pickVariant(cell tile.Cell, at image.Point) tile.Cell {
	v := d.Appearance.rules.of(cell).variants
	if v == nil {
		return cell
	}
	at = at.Sub(d.VariantOrigin)
	const seed = 0x9E3779B97F4A7C15
	roll := tile.MixCell(seed, at) % v.limits[len(v.limits)-1]
	i, _ := slices.BinarySearch(v.limits, roll+1)
	return cell.WithTile(v.tiles[i].Tile())
}

// HideStacked empties the cells that have a stack, in a row that Reader.Read returned. Reader.StackedTiles gives what
// they show instead.
func (d *Layer) HideStacked(row grid.Row, shown []tile.Cell) []tile.Cell {
	for i := range d.Stacks.Along(row) {
		shown[i] = tile.Empty
	}
	return shown
}

// Still returns the layer with its animations turned off, so that what it shows can be stored.
func (d Layer) Still() Layer {
	still := *d.Appearance
	still.rules.byTile = slices.Clone(still.rules.byTile)
	for i := range still.rules.byTile {
		still.rules.byTile[i].animation = nil
	}
	d.Appearance = &still
	return d
}

// Bake returns a grid of the autotile pieces and variants that the layer shows, and pins for the pieces that have no tile number.
func (d Layer) Bake() (*tile.Grid, sparse.Pins) {
	d = d.Still()
	baked := tile.NewGrid(d.Cells.Size())
	var pins []sparse.Edit[sparse.Pin]
	var reader Reader
	for y := range baked.Size().Y {
		row := reader.Read(&d, grid.Row{Start: image.Pt(0, y), Step: image.Pt(1, 0), Count: baked.Size().X}, 0)
		for x, shown := range row {
			at, a := image.Pt(x, y), d.Appearance.rules.of(shown).autotile
			row[x] = tile.Of(shown.Tile(), shown.Turn())
			if shown == tile.Empty || a != nil && a.dual { // A dual grid's piece shows on a cell only if it is pinned there.
				row[x] = d.Cells.At(at)
			}
			if a != nil && (a.dual || a.pieces == nil && shown.Piece() != uint8(art.AllNeighbors)) {
				pins = append(pins, sparse.Edit[sparse.Pin]{Cell: at, Value: sparse.Pin{Shown: shown, Painted: row[x].Tile()}})
			}
		}
		baked.Write(image.Pt(0, y), row)
	}
	return baked, sparse.Pins{Table: sparse.Table[sparse.Pin]{}.Edited(pins)}
}

// Snapshot records the state of a Layer, so that a cache can later ask which cells have changed. It does not cover
// changes of Appearance or Time, which the cache must check for itself.
type Snapshot struct {
	was          Layer
	cells, under uint64
}

// Snapshot records the layer as it is now, for ChangedSince.
func (d *Layer) Snapshot() Snapshot {
	e := Snapshot{was: *d, cells: d.Cells.Version()}
	if d.under != nil {
		e.under = d.under.Version()
	}
	return e
}

// ChangedSince returns a box round those cells, within a box, that may look different from when a snapshot of the same
// grid was taken.
func (d *Layer) ChangedSince(e Snapshot, cells image.Rectangle) image.Rectangle {
	if d.Baked != e.was.Baked || d.VariantOrigin != e.was.VariantOrigin || d.under != e.was.under || d.corner != e.was.corner || d.CellLaps != e.was.CellLaps {
		return cells
	}
	reach := d.Appearance.rules.reach
	near := cells.Inset(-reach)
	changed := d.Cells.ChangedSince(e.cells, near)
	if d.under != nil && reach > 0 {
		changed = changed.Union(d.under.ChangedSince(e.under, near.Add(d.corner)).Sub(d.corner))
	}
	if d.Edges != e.was.Edges && !near.In(d.Edges.Intersect(e.was.Edges)) {
		return cells
	}
	if !changed.Empty() {
		changed = changed.Inset(-reach)
	}
	return changed.Union(sparse.Differences(d.Pins, e.was.Pins, cells)).Union(sparse.Differences(d.Stacks.Table, e.was.Stacks.Table, cells)).Intersect(cells)
}
