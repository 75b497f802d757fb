// Package grid is the one place that knows the shape of a map's cells. A Geometry, made by Square, Isometric, Staggered
// or Oblique, converts between cells and points. Step and Way describe moves between cells on any geometry.
//
// Points are measured from the map's position with y up. Cells count right and down from (0, 0).
package grid

import (
	"image"
	"iter"
	"math"

	"tilewright/physics/fixed"
)

// Geometry lays cells out on the plane. Values are comparable with ==.
type Geometry interface {
	// CellSize is the size of the box round one cell.
	CellSize() fixed.Vec
	// Center is the middle of a cell.
	Center(cell image.Point) fixed.Vec
	// CellAt is the one cell that holds a point.
	CellAt(point fixed.Vec) image.Point
	// PointAt is the point so many columns and rows along the grid. Cell (0, 0) has its middle at (.5, .5).
	PointAt(along fixed.Vec) fixed.Vec
	// GridAt undoes PointAt.
	GridAt(point fixed.Vec) fixed.Vec
	// Corners are the corners of a cell, measured from its middle, in order round it.
	Corners() []fixed.Vec
	// Sides are the offsets to the cells that share a side with this one. They depend
	// only on whether its column and row are odd. The slice must not be changed.
	Sides(cell image.Point) []image.Point
	// Distance is the fewest steps across sides between two cells.
	Distance(from, to image.Point) int
	// Period is how many columns and rows the pattern takes to repeat.
	Period() image.Point
	// Outline is the polygon round a box of cells.
	Outline(cells image.Rectangle) []fixed.Vec
	// Rows lists a box of cells from back to front, in runs that are level on screen. On an oblique grid the runs
	// slope.
	Rows(cells image.Rectangle) iter.Seq[Row]
}

// Row is Count cells from Start, each Step on from the last and further right on screen.
type Row struct {
	Start, Step image.Point
	Count       int
}

// Cell is the row's i-th cell.
func (r Row) Cell(i int) image.Point { return r.Start.Add(r.Step.Mul(i)) }

// Slice keeps the cells from index from up to, but not including, to.
func (r Row) Slice(from, to int) Row {
	from, to = max(from, 0), min(to, r.Count)
	return Row{r.Cell(from), r.Step, max(to-from, 0)}
}

// Within keeps the cells of a row whose middles lie in an area.
func Within(g Geometry, row Row, area fixed.Box) Row {
	first := g.Center(row.Start)
	stride := g.Center(row.Cell(1)).Sub(first)
	from, to := -fixed.FloorDiv(first.X-area.Min.X, stride.X), fixed.FloorDiv(area.Max.X-first.X, stride.X)
	behind, ahead := first.Y-area.Min.Y, area.Max.Y-first.Y
	if stride.Y < 0 {
		behind, ahead = ahead, behind
	}
	if slope := stride.Y.Abs(); slope > 0 {
		from, to = max(from, -fixed.FloorDiv(behind, slope)), min(to, fixed.FloorDiv(ahead, slope))
	} else if min(behind, ahead) < 0 {
		return Row{}
	}
	return row.Slice(from, to+1)
}

// One is the box that holds a single cell.
func One(cell image.Point) image.Rectangle {
	return image.Rectangle{Min: cell, Max: cell.Add(image.Pt(1, 1))}
}

// Outside gives the boxes that are left of all when inner is taken out. Some of them may be empty.
func Outside(all, inner image.Rectangle) []image.Rectangle {
	inner = inner.Intersect(all)
	if inner.Empty() {
		return []image.Rectangle{all}
	}
	return []image.Rectangle{
		image.Rect(all.Min.X, all.Min.Y, all.Max.X, inner.Min.Y), image.Rect(all.Min.X, inner.Max.Y, all.Max.X, all.Max.Y),
		image.Rect(all.Min.X, inner.Min.Y, inner.Min.X, inner.Max.Y), image.Rect(inner.Max.X, inner.Min.Y, all.Max.X, inner.Max.Y),
	}
}

// Between is the box of cells with these two at opposite corners.
func Between(a, b image.Point) image.Rectangle { return One(a).Union(One(b)) }

// Covering is a box of cells that includes every cell touching an area.
func Covering(g Geometry, area fixed.Box) image.Rectangle {
	var cells image.Rectangle
	for _, corner := range area.Corners() {
		cells = cells.Union(One(g.CellAt(corner)))
	}
	if g.Period() != image.Pt(1, 1) {
		return cells.Inset(-1) // Between the corners, an edge of the area crosses shifted cells.
	}
	return cells
}

// Touching is a box of cells that includes every cell touching an area, like Covering. Collision calls it for every
// body in every step, so it is quicker, and tighter on shifted rows.
func Touching(g Geometry, area fixed.Box) image.Rectangle {
	var first, last image.Point
	switch g := g.(type) {
	case square, oblique:
		first, last = g.CellAt(fixed.Vec{X: area.Min.X, Y: area.Max.Y}), g.CellAt(fixed.Vec{X: area.Max.X, Y: area.Min.Y})
	case diamond:
		corners := area.Corners()
		first = image.Pt(g.CellAt(corners[0]).X, g.CellAt(corners[1]).Y)
		last = image.Pt(g.CellAt(corners[2]).X, g.CellAt(corners[3]).Y)
	case staggered:
		left, top := g.fromWorld(fixed.Vec{X: area.Min.X, Y: area.Max.Y})
		right, bottom := g.fromWorld(fixed.Vec{X: area.Max.X, Y: area.Min.Y})
		first = g.swap(image.Pt(fixed.FloorDiv(left-g.width/2, g.width), fixed.FloorDiv(top-g.height+g.pitch, g.pitch)))
		last = g.swap(image.Pt(fixed.FloorDiv(right, g.width), fixed.FloorDiv(bottom, g.pitch)))
	}
	return image.Rectangle{Min: first, Max: last.Add(image.Pt(1, 1))}
}

// Bounds is the smallest box round a box of cells.
func Bounds(g Geometry, cells image.Rectangle) fixed.Box {
	if cells.Empty() {
		return fixed.Box{}
	}
	// The extremes lie within one period of the corners.
	var centers []fixed.Vec
	first, last := cells.Min, cells.Max.Sub(image.Pt(1, 1))
	for _, x := range [...]int{first.X, min(first.X+1, last.X), last.X} {
		for _, y := range [...]int{first.Y, min(first.Y+1, last.Y), last.Y} {
			centers = append(centers, g.Center(image.Pt(x, y)))
		}
	}
	box := fixed.Around(centers...)
	return fixed.Centered(box.Center(), box.Size().Add(g.CellSize()).Add(fixed.Vec{X: Skew(g).X.Abs(), Y: Skew(g).Y.Abs()}))
}

// Trace lists the cells under a straight drag, both ends included, each touching the one before.
// It keeps within the box between them, so that a drag along a map's edge stays on the map.
func Trace(g Geometry, from, to image.Point) []image.Point {
	cells, box, line := []image.Point{from}, Between(from, to), Step(g, from, to)
	for at := from; at != to; cells = append(cells, at) {
		best, least, nearest := to, math.MaxInt, 0
		for _, way := range SidesThenCorners {
			next := Stepped(g, at, way)
			gone, left := Step(g, from, next), g.Distance(next, to)
			off := abs(gone.X*line.Y - gone.Y*line.X)
			if next.In(box) && left < g.Distance(at, to) && (!hexagonal(g) || g.Distance(at, next) == 1) && (off < least || off == least && left < nearest) {
				best, least, nearest = next, off, left
			}
		}
		at = best
	}
	return cells
}

func abs(n int) int { return max(n, -n) }
