package display

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/tile"
	"tilewright/world/tilemap/sparse"
)

// Reader reads the cells that a Layer shows, a row at a time, and reuses its buffers. The zero value is ready to use.
// Each goroutine needs its own.
type Reader struct {
	// Played collects the timings of all the animations that were read, so that a cache knows when its picture goes
	// stale.
	Played Timings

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
	r.appearance, r.time, r.frames = d.Appearance, d.Time, r.frames[:0]
	for _, t := range d.Appearance.rules.timings {
		frame, _ := t.at(d.Time)
		r.frames = append(r.frames, frame)
	}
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
		case useLines && (a.pieces != nil || at.In(d.Edges.Inset(1))):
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
	i := a.start + r.frames[a.timing]
	if i >= len(a.frames) {
		i -= len(a.frames)
	}
	if a.water {
		return cell.WithFrame(a.frames[i])
	}
	return cell.WithTile(a.frames[i])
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
