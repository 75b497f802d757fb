package tilemap

import (
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/tile"
	"tilewright/world/tilemap/sparse"
)

// Display is all that decides what a grid's cells show. Nothing that it works out is stored.
type Display struct {
	Appearance *Appearance
	Cells      *tile.Grid
	Time
	// under, for a ghost, is the layer that shows where Cells is empty, and corner is its cell at Cells' (0, 0).
	under  *tile.Grid
	corner image.Point
	pins   sparse.Table[sparse.Pin]
	stacks sparse.Stacks
	// edges is the map. Past them RPG Maker autotiles carry on.
	edges  image.Rectangle
	origin image.Point
	baked  bool
}

// Display is how this layer shows now.
func (m *Tilemap) Display() Display {
	d := Display{Appearance: m.Appearance(), Cells: m.cells, Time: m.moment(), pins: m.Pins.Table, stacks: m.Stacks, baked: m.Baked}
	if d.Appearance.rules.quartered {
		d.edges.Max = m.Size()
	}
	origin := m.Map().VariantOrigin
	d.origin = origin.Floor()
	return d
}

// Still is how the layer shows with no animation. It is false if that is just as the layer is painted.
func (m *Tilemap) Still() (Display, bool) {
	rules := &m.Appearance().rules
	if !rules.joining && !rules.varied && m.Pins.Empty() {
		return Display{}, false
	}
	return m.still(), true
}

// Ghost is how some cells would show if they were laid on the layer, with their (0, 0) at a cell of it.
func (d Display) Ghost(cells *tile.Grid, corner image.Point) Display {
	d.under, d.Cells, d.corner, d.pins, d.stacks = d.Cells, cells, corner, sparse.Table[sparse.Pin]{}, sparse.Stacks{}
	d.edges, d.origin = d.edges.Sub(corner).Union(cells.Bounds()), d.origin.Sub(corner)
	return d
}

// ShownTile is the tile that a cell shows after autotiling, variants and animation, or tile.None. For
// an RPG Maker autotile or a dual grid, whose pieces are not one tile to a cell, it is the tile painted.
func (m *Tilemap) ShownTile(cell image.Point) int {
	if shown := m.Display().At(cell); shown != tile.Empty {
		return shown.Tile()
	}
	return m.GetTile(cell)
}

// At is what one cell shows in the first pass.
func (d Display) At(cell image.Point) tile.Cell {
	return new(Reader).Read(&d, grid.Row{Start: cell, Step: image.Pt(1, 0), Count: 1}, 0)[0]
}

// Passes is how many times the cells must be read and drawn. After the first, each pass gives the
// dual grids' pieces at one corner of the cells.
func (d *Display) Passes() int {
	if d.Appearance.rules.dual {
		return 1 + len(corners)
	}
	return 1
}

// painted is a cell as its neighbors see it.
func (d *Display) painted(at image.Point) tile.Cell {
	cell := d.Cells.At(at)
	if cell == tile.Empty && d.under != nil {
		return d.under.At(at.Add(d.corner))
	}
	return cell
}

// Reader is the memory for reading rows of shown cells. Each goroutine needs its own.
type Reader struct {
	// Played gathers the timings of the animations that were read.
	Played Timings

	shown []tile.Cell
	// lines are the rows above, at and below the one being read, a cell longer at each end.
	lines [3][]tile.Cell
	// frames is the frame of each timing, for the look and moment last read.
	frames []int
	look   *Appearance
	moment Time
}

func resized(cells []tile.Cell, count int) []tile.Cell { return slices.Grow(cells[:0], count)[:count] }

// Read gives what a row's cells show in a pass. The result lasts until the next call.
func (r *Reader) Read(d *Display, row grid.Row, pass int) []tile.Cell {
	r.shown = resized(r.shown, row.Count)
	d.Cells.Read(row, r.shown)
	if len(d.Appearance.rules.byTile) > 0 {
		r.keepTime(d)
		r.apply(d, row, pass)
	}
	if pass == 0 && !d.pins.Empty() && row.Count > 0 {
		r.applyPins(d, row)
	}
	return r.shown
}

func (r *Reader) keepTime(d *Display) {
	if r.look == d.Appearance && r.moment == d.Time {
		return
	}
	r.look, r.moment, r.frames = d.Appearance, d.Time, r.frames[:0]
	for _, t := range d.Appearance.rules.timings {
		frame, _ := t.at(d.Time)
		r.frames = append(r.frames, frame)
	}
}

func (r *Reader) apply(d *Display, row grid.Row, pass int) {
	rules := &d.Appearance.rules
	level, lined := rules.lattice && row.Step == image.Pt(1, 0) && d.under == nil, false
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
		case d.baked && a.pieces == nil:
			cell = tile.Plain(cell.Tile()).WithPiece(uint8(art.AllNeighbors))
		case d.baked:
		case level && (a.pieces != nil || at.In(d.edges.Inset(1))):
			if !lined {
				r.readLines(d, row)
				lined = true
			}
			cell = a.piece(cell, r.neighborsInLines(rules, a, i))
		default:
			cell = a.piece(cell, d.neighbors(a, at))
		}
		if !d.baked {
			cell = d.varied(cell, at)
		}
		r.shown[i] = r.animatedAt(d, at, cell)
	}
}

func (r *Reader) applyPins(d *Display, row grid.Row) {
	for i, p := range d.pins.Along(row) {
		if r.shown[i] != tile.Empty {
			r.shown[i] = r.animated(&d.Appearance.rules, tile.Of(p.Shown.Tile(), r.shown[i].Turn()).WithPiece(p.Shown.Piece()))
		}
	}
}

// varied picks among a tile's variants by the cell's place alone.
func (d *Display) varied(cell tile.Cell, at image.Point) tile.Cell {
	v := d.Appearance.rules.of(cell).variants
	if v == nil {
		return cell
	}
	at = at.Sub(d.origin)
	const seed = 0x9E3779B97F4A7C15
	roll := tile.MixCell(seed, at) % v.limits[len(v.limits)-1]
	i, _ := slices.BinarySearch(v.limits, roll+1)
	return cell.WithTile(v.tiles[i].Tile())
}

func (r *Reader) animated(rules *rules, cell tile.Cell) tile.Cell {
	a := rules.of(cell).animation
	if a == nil {
		return cell
	}
	r.Played |= 1 << (a.timing & 63)
	i := a.start + r.frames[a.timing]
	if i >= len(a.frames) {
		i -= len(a.frames)
	}
	if a.water {
		return cell.WithFrame(a.frames[i])
	}
	return cell.WithTile(a.frames[i])
}

// Snapshot is a Display as it once was, but for its look and moment.
type Snapshot struct {
	was          Display
	cells, under uint64
}

// Snapshot notes the display, for ChangedSince.
func (d *Display) Snapshot() Snapshot {
	e := Snapshot{was: *d, cells: d.Cells.Version()}
	if d.under != nil {
		e.under = d.under.Version()
	}
	return e
}

// ChangedSince is a box round the cells, within a box, that may show otherwise than in an edition of the same grid.
func (d *Display) ChangedSince(e Snapshot, cells image.Rectangle) image.Rectangle {
	if d.baked != e.was.baked || d.origin != e.was.origin || d.under != e.was.under || d.corner != e.was.corner || d.CellLaps != e.was.CellLaps {
		return cells
	}
	reach := d.Appearance.rules.reach
	near := cells.Inset(-reach)
	changed := d.Cells.ChangedSince(e.cells, near)
	if d.under != nil && reach > 0 {
		changed = changed.Union(d.under.ChangedSince(e.under, near.Add(d.corner)).Sub(d.corner))
	}
	if d.edges != e.was.edges && !near.In(d.edges.Intersect(e.was.edges)) {
		return cells
	}
	if !changed.Empty() {
		changed = changed.Inset(-reach)
	}
	return changed.Union(sparse.Differences(d.pins, e.was.pins, cells)).Union(sparse.Differences(d.stacks.Table, e.was.stacks.Table, cells)).Intersect(cells)
}
