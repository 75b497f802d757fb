package display

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/tile"
	"tilewright/world/tilemap/relief"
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
	// Beyond is the cells of other maps that autotiles join across the edges, or nil.
	Beyond *Beyond
	// VariantOrigin is the cell that random variants are counted from.
	VariantOrigin image.Point
	// Baked turns autotiles and variants off, so that cells show the pieces that are painted.
	Baked bool
	// Surface is the raised ground that the cells lie on, or nil for a flat map.
	Surface *relief.Surface
}

// Ghost returns a preview of some cells as they would show if they were painted on the layer, with their (0, 0) at
// corner.
func (d Layer) Ghost(cells *tile.Grid, corner image.Point) Layer {
	d.under, d.Cells, d.corner, d.Pins, d.Stacks = d.Cells, cells, corner, sparse.Table[sparse.Pin]{}, sparse.Stacks{}
	d.Edges, d.VariantOrigin = d.Edges.Sub(corner).Union(cells.Bounds()), d.VariantOrigin.Sub(corner)
	return d
}

// Corner is the map's cell that lies under (0, 0) of Cells. It is other than (0, 0) only for a Ghost.
func (d *Layer) Corner() image.Point { return d.corner }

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
		cell = d.under.At(at.Add(d.corner))
	}
	if cell == tile.Empty && d.Beyond != nil {
		cell, _ = d.Beyond.At(at.Add(d.corner))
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
	beyond       []uint64
}

// Snapshot records the layer as it is now, for ChangedSince.
func (d *Layer) Snapshot() Snapshot {
	snapshot := Snapshot{was: *d, cells: d.Cells.Version(), beyond: d.Beyond.versions()}
	if d.under != nil {
		snapshot.under = d.under.Version()
	}
	return snapshot
}

// ChangedSince returns a box round those cells, within a box, that may look different from when a snapshot of the same
// grid was taken.
func (d *Layer) ChangedSince(snapshot Snapshot, cells image.Rectangle) image.Rectangle {
	if d.Baked != snapshot.was.Baked || d.VariantOrigin != snapshot.was.VariantOrigin || d.under != snapshot.was.under || d.corner != snapshot.was.corner || d.CellLaps != snapshot.was.CellLaps {
		return cells
	}
	reach := d.Appearance.rules.reach
	near := cells.Inset(-reach)
	changed := d.Cells.ChangedSince(snapshot.cells, near)
	if d.under != nil && reach > 0 {
		changed = changed.Union(d.under.ChangedSince(snapshot.under, near.Add(d.corner)).Sub(d.corner))
	}
	changed = changed.Union(d.Beyond.changedSince(snapshot.was.Beyond, snapshot.beyond, near.Add(d.corner)).Sub(d.corner))
	if d.Edges != snapshot.was.Edges && !near.In(d.Edges.Intersect(snapshot.was.Edges)) {
		return cells
	}
	if !changed.Empty() {
		changed = changed.Inset(-reach)
	}
	changed = changed.Union(d.Surface.ChangedSince(snapshot.was.Surface, cells.Add(d.corner)).Sub(d.corner))
	return changed.Union(sparse.Differences(d.Pins, snapshot.was.Pins, cells)).Union(sparse.Differences(d.Stacks.Table, snapshot.was.Stacks.Table, cells)).Intersect(cells)
}

// Reader reads the cells that a Layer shows, a row at a time, and reuses its buffers. The zero value is ready to use.
// Each goroutine needs its own.
type Reader struct {
	// Played collects the timings of all the animations that were read, so that a cache knows when its picture goes
	// stale.
	Played Timings
	// Unanimated leaves animated tiles as they are, for a caller that finds their frames with Appearance.AnimationOf.
	Unanimated bool

	shown []tile.Cell
	// lines are the rows above, at and below the row being read, each with one more cell at both ends.
	lines [3][]tile.Cell
	// frames is the current frame of each timing, for the appearance and the time below.
	frames     []int
	appearance *Appearance
	time       Time
}

func resized(cells []tile.Cell, count int) []tile.Cell { return slices.Grow(cells[:0], count)[:count] }

// Read returns what a row's cells show in one of the layer's Passes. The result is valid until the next call.
func (r *Reader) Read(d *Layer, row grid.Row, pass int) []tile.Cell {
	r.shown = resized(r.shown, row.Count)
	d.Cells.Read(row, r.shown)
	if len(d.Appearance.rules.byTile) > 0 {
		r.updateFrames(d)
		r.apply(d, row, pass)
	}
	if pass == 0 && !d.Pins.Empty() && row.Count > 0 {
		r.applyPins(d, row)
	}
	return r.shown
}

func (r *Reader) updateFrames(d *Layer) {
	if r.appearance == d.Appearance && r.time == d.Time {
		return
	}
	r.appearance, r.time, r.frames = d.Appearance, d.Time, d.Appearance.AppendFrames(r.frames[:0], d.Time)
}

// apply replaces each painted cell in r.shown with its autotile piece, then its variant, and then its animation frame.
func (r *Reader) apply(d *Layer, row grid.Row, pass int) {
	rules := &d.Appearance.rules
	useLines, linesRead := rules.lattice && row.Step == image.Pt(1, 0) && d.under == nil, false
	for i, cell := range r.shown {
		own := rules.of(cell)
		a := own.autotile
		if pass > 0 && (a == nil || !a.dual) || pass == 0 && a != nil && a.dual {
			r.shown[i] = tile.Empty
			continue
		}
		if own == (rule{}) {
			continue
		}
		at := row.Cell(i)
		switch {
		case a == nil:
		case a.dual:
			r.shown[i] = r.cornerPiece(d, a, at, pass-1)
			continue
		case d.Baked && a.pieces == nil:
			cell = tile.Plain(cell.Tile()).WithPiece(uint8(art.AllNeighbors))
		case d.Baked:
		case useLines && (a.pieces != nil || at.In(d.Edges.Inset(1))) && (d.Beyond == nil || at.In(d.Cells.Bounds().Inset(1))):
			if !linesRead {
				r.readLines(d, row)
				linesRead = true
			}
			cell = a.piece(cell, r.neighborsInLines(rules, a, i))
		default:
			cell = a.piece(cell, d.neighbors(a, at))
		}
		if !d.Baked {
			cell = d.pickVariant(cell, at)
		}
		r.shown[i] = r.animatedAt(d, at, cell)
	}
}

func (r *Reader) applyPins(d *Layer, row grid.Row) {
	for i, p := range d.Pins.Along(row) {
		if r.shown[i] != tile.Empty {
			r.shown[i] = r.animated(&d.Appearance.rules, tile.Of(p.Shown.Tile(), r.shown[i].Turn()).WithPiece(p.Shown.Piece()))
		}
	}
}

// animated returns the current frame of a cell's animation, or the cell itself if it has none.
func (r *Reader) animated(rules *rules, cell tile.Cell) tile.Cell {
	a := rules.of(cell).animation
	if a == nil {
		return cell
	}
	r.Played |= 1 << (a.timing & 63)
	if r.Unanimated {
		return cell
	}
	return a.shown(cell, r.frames[a.timing])
}

// animatedAt is like animated, but allows for a cell that runs at a speed of its own.
func (r *Reader) animatedAt(d *Layer, at image.Point, cell tile.Cell) tile.Cell {
	rules := &d.Appearance.rules
	if a := rules.of(cell).animation; d.CellLaps != nil && a != nil {
		if laps, own := d.CellLaps.LapsAt(at.Add(d.corner)); own {
			defer func(usual int) { r.frames[a.timing] = usual }(r.frames[a.timing])
			r.frames[a.timing], _ = rules.timings[a.timing].at(Time{Steps: d.Steps, Laps: laps})
		}
	}
	return r.animated(rules, cell)
}

// PlacedTile is a stacked tile and the cell that it belongs to.
type PlacedTile struct {
	At image.Point
	sparse.StackedTile
}

// StackedTiles lists the stacked tiles in some rows, in draw order.
func (r *Reader) StackedTiles(d *Layer, rows iter.Seq[grid.Row]) (tiles []PlacedTile) {
	if d.Stacks.Empty() {
		return nil
	}
	r.updateFrames(d)
	for row := range rows {
		for i, stack := range d.Stacks.Along(row) {
			if at := row.Cell(i); d.Cells.At(at) != tile.Empty {
				for _, l := range *stack {
					l.Cell = r.animated(&d.Appearance.rules, l.Cell)
					tiles = append(tiles, PlacedTile{at, l})
				}
			}
		}
	}
	slices.SortFunc(tiles, func(a, b PlacedTile) int { return cmp.Or(a.Depth-b.Depth, a.At.Y-b.At.Y, a.At.X-b.At.X) })
	return tiles
}
