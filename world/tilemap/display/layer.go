package display

import (
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/tile"
	"tilewright/world/tilemap/sparse"
)

// Layer is all that decides what a grid's cells show. Nothing that it works out is stored.
type Layer struct {
	Appearance *Appearance
	Cells      *tile.Grid
	Time
	// under, for a ghost, is the layer that shows where Cells is empty, and corner is its cell at Cells' (0, 0).
	under  *tile.Grid
	corner image.Point
	Pins   sparse.Table[sparse.Pin]
	Stacks sparse.Stacks
	// Edges is the map. Past them RPG Maker autotiles carry on.
	Edges         image.Rectangle
	VariantOrigin image.Point
	Baked         bool
}

// Ghost is how some cells would show if they were laid on the layer, with their (0, 0) at a cell of it.
func (d Layer) Ghost(cells *tile.Grid, corner image.Point) Layer {
	d.under, d.Cells, d.corner, d.Pins, d.Stacks = d.Cells, cells, corner, sparse.Table[sparse.Pin]{}, sparse.Stacks{}
	d.Edges, d.VariantOrigin = d.Edges.Sub(corner).Union(cells.Bounds()), d.VariantOrigin.Sub(corner)
	return d
}

// At is what one cell shows in the first pass.
func (d Layer) At(cell image.Point) tile.Cell {
	return new(Reader).Read(&d, grid.Row{Start: cell, Step: image.Pt(1, 0), Count: 1}, 0)[0]
}

// Passes is how many times the cells must be read and drawn. After the first, each pass gives the
// dual grids' pieces at one corner of the cells.
func (d *Layer) Passes() int {
	if d.Appearance.rules.dual {
		return 1 + len(corners)
	}
	return 1
}

// painted is a cell as its neighbors see it.
func (d *Layer) painted(at image.Point) tile.Cell {
	cell := d.Cells.At(at)
	if cell == tile.Empty && d.under != nil {
		return d.under.At(at.Add(d.corner))
	}
	return cell
}

// pickVariant picks among a tile's variants by the cell's place alone.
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

// HideStacked empties, in a row that was read, the cells that show a stack instead.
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

// Snapshot is a Layer as it once was, but for its look and moment.
type Snapshot struct {
	was          Layer
	cells, under uint64
}

// Snapshot notes the display, for ChangedSince.
func (d *Layer) Snapshot() Snapshot {
	e := Snapshot{was: *d, cells: d.Cells.Version()}
	if d.under != nil {
		e.under = d.under.Version()
	}
	return e
}

// ChangedSince is a box round the cells, within a box, that may show otherwise than in an edition of the same grid.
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
