package display

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/tile"
)

// probe is a neighbor for an autotile to look at: its offset from the cell, and the bits to set if it joins.
type probe struct {
	offset image.Point
	means  art.Neighbors
}

// findProbes finds the probes for cells in odd and even columns and rows.
func (r *rules) findProbes(geometry grid.Geometry) {
	for parity := range r.probes {
		r.probes[parity] = probesOf(geometry, image.Pt(parity&1, parity>>1))
		for _, p := range r.probes[parity] {
			r.reach = max(r.reach, p.offset.X, -p.offset.X, p.offset.Y, -p.offset.Y)
		}
	}
}

// probesOf returns the neighbors that an autotile in a cell looks at. Squares and diamonds have eight, and staggered
// diamonds join as isometric ones do. A hexagon has six. Its slanted neighbors set the corner bits, and also the bit of
// the side where the hexagon has a point.
func probesOf(geometry grid.Geometry, cell image.Point) (probes []probe) {
	sides, center, size := geometry.Sides(cell), geometry.Center(cell), geometry.CellSize()
	if len(sides) == len(corners) {
		for i, offset := range grid.Neighbors {
			if geometry.Period() != image.Pt(1, 1) {
				way := fixed.Vec{X: size.X * fixed.Num(offset.X-offset.Y) / 2, Y: -size.Y * fixed.Num(offset.X+offset.Y) / 2}
				offset = geometry.CellAt(center.Add(way)).Sub(cell)
			}
			probes = append(probes, probe{offset, 1 << i})
		}
		return probes
	}
	points := art.Up | art.Down
	if geometry.Period().X > 1 {
		points = art.Left | art.Right
	}
	for _, side := range sides {
		way := geometry.Center(cell.Add(side)).Sub(center)
		for i, offset := range grid.Neighbors {
			if offset == image.Pt(int(way.X.Sign()), -int(way.Y.Sign())) {
				probes = append(probes, probe{side, 1<<i | points&(1<<((i+1)%8)|1<<((i+7)%8))})
			}
		}
	}
	return probes
}

func (a *autotile) joined(rules *rules, cell tile.Cell) bool {
	other := rules.familyOf(cell)
	return other == a.family || int(other) < len(a.joins) && a.joins[other]
}

// piece returns the piece that fits some neighbors. The piece is never turned, or it would not meet them.
func (a *autotile) piece(cell tile.Cell, n art.Neighbors) tile.Cell {
	if a.pieces == nil {
		return tile.Plain(cell.Tile()).WithPiece(uint8(n.Tidy()))
	}
	return a.pieces[n]
}

// neighbors returns which of a cell's neighbors an autotile joins.
func (d *Layer) neighbors(a *autotile, at image.Point) (n art.Neighbors) {
	rules := &d.Appearance.rules
	for _, p := range rules.probes[at.X&1|at.Y&1<<1] {
		beside := at.Add(p.offset)
		_, onOtherMap := d.Beyond.At(beside.Add(d.corner))
		if a.pieces == nil && !beside.In(d.Edges) && !onOtherMap {
			beside = at
			if rules.lattice { // Cells past the map's edge are taken to be the same as the nearest cell on it.
				beside = at.Add(p.offset)
				beside.X, beside.Y = min(max(beside.X, d.Edges.Min.X), d.Edges.Max.X-1), min(max(beside.Y, d.Edges.Min.Y), d.Edges.Max.Y-1)
			}
		}
		if a.joined(rules, d.painted(beside)) {
			n |= p.means
		}
	}
	return n
}

func (r *Reader) readLines(d *Layer, row grid.Row) {
	for i := range r.lines {
		r.lines[i] = resized(r.lines[i], row.Count+2)
		d.Cells.Read(grid.Row{Start: row.Start.Add(image.Pt(-1, i-1)), Step: row.Step, Count: row.Count + 2}, r.lines[i])
	}
}

// neighborsInLines is a faster Layer.neighbors for the ith cell of a row, once readLines has read that row.
func (r *Reader) neighborsInLines(rules *rules, a *autotile, i int) (n art.Neighbors) {
	for bit, offset := range &grid.Neighbors {
		var joined art.Neighbors
		if a.joined(rules, r.lines[1+offset.Y][i+1+offset.X]) {
			joined = 1
		}
		n |= joined << bit
	}
	return n
}

// corners lists a cell's four corners in the order that they are drawn. offset leads to the cell that has the corner at
// its top left. Going back by each offset from a corner also finds the four cells that meet there, and fills is the bit
// that each of those sets.
var corners = [4]struct {
	offset image.Point
	fills  art.Neighbors
}{{image.Pt(1, 1), art.UpLeft}, {image.Pt(0, 1), art.UpRight}, {image.Pt(1, 0), art.DownLeft}, {image.Pt(0, 0), art.DownRight}}

// cornerPiece returns the dual grid's piece at one corner of a cell. Four cells share each corner, so it returns Empty
// if an earlier pass draws that piece.
func (r *Reader) cornerPiece(d *Layer, a *autotile, at image.Point, corner int) tile.Cell {
	rules, meeting := &d.Appearance.rules, at.Add(corners[corner].offset)
	var filled art.Neighbors
	for i, each := range &corners {
		cell := meeting.Sub(each.offset)
		if i < corner && rules.of(d.Cells.At(cell)).autotile == a {
			return tile.Empty
		}
		if a.joined(rules, d.painted(cell)) {
			filled |= each.fills
		}
	}
	return r.animated(rules, d.pickVariant(a.pieces[filled], meeting)).AtCorner(corner)
}

// cornerShift is how far, in the art's pixels, a corner of a cell is from its middle.
func (ap *Appearance) cornerShift(corner int) image.Point {
	geometry, offset := ap.Geometry(ap.Cell), corners[corner].offset
	way := geometry.PointAt(fixed.FromPoint(offset)).Sub(geometry.Center(image.Point{}))
	return image.Pt(way.X.Floor(), (-way.Y).Floor())
}
