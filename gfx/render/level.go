package render

import (
	"image"
	"iter"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// level is a map drawn at one size. Its pixels count right and down from the map's position.
type level struct {
	look *tilemap.Appearance
	// cell is a cell's size in pixels. Once that can get no smaller, block pixels across
	// and down are averaged into each texel.
	cell  image.Point
	block int
	// spill is how far stacked tiles reach past the others, in the art's pixels.
	spill int
}

// levelFor picks the level whose texels are nearest in size to screen pixels, for cells so wide on screen.
func levelFor(look *tilemap.Appearance, cellOnScreen float64, cells image.Point) level {
	const smallestMap = 256 // texels across; a smaller level would only cost time
	at := level{look: look, cell: look.Cell, block: 1}
	for halvings := 1; ; halvings++ {
		next := at
		if min(at.cell.X, at.cell.Y) > 1 {
			half := func(n int) int { return max((n+1<<(halvings-1))>>halvings, 1) }
			next.cell = image.Pt(half(look.Cell.X), half(look.Cell.Y))
		} else {
			next.block *= 2
		}
		tooSmall := next.block > 1 && max(cells.X, cells.Y)*at.cell.X/next.block < smallestMap
		if tooSmall || cellOnScreen*cellOnScreen >= at.texelsPerCell()*next.texelsPerCell() {
			return at
		}
		at = next
	}
}

func (l level) texelsPerCell() float64 { return float64(l.cell.X) / float64(l.block) }

// scaled converts a box in the art's pixels, from a cell's top left, to this level's.
func (l level) scaled(box image.Rectangle) image.Rectangle {
	point := func(p image.Point) image.Point {
		return image.Pt(fixed.FloorDiv(2*p.X*l.cell.X+l.look.Cell.X, 2*l.look.Cell.X), fixed.FloorDiv(2*p.Y*l.cell.Y+l.look.Cell.Y, 2*l.look.Cell.Y))
	}
	low, high := point(box.Min), point(box.Max)
	return image.Rectangle{Min: low, Max: image.Pt(max(high.X, low.X+1), max(high.Y, low.Y+1))}
}

// layout finds cells and pixels from each other at one level.
type layout struct {
	level
	geometry grid.Geometry
	// reach holds any tile's picture, from its cell's top left.
	reach image.Rectangle
	// drop is added to where tiles are, downward, before that is rounded to a pixel.
	drop fixed.Num
}

func (l level) layout() layout {
	reach := l.scaled(l.look.MaxBox)
	if l.look.MaxBox != (image.Rectangle{Max: l.look.Cell}) && l.cell != l.look.Cell {
		reach.Max = reach.Max.Add(image.Pt(1, 1)) // A picture that shrinks to nothing still gets a pixel.
	}
	if l.spill > 0 {
		reach = reach.Inset(-l.spill*l.cell.X/l.look.Cell.X - 1)
	}
	var drop fixed.Num
	if l.cell == l.look.Cell && l.look.DropsHalfPixel() {
		drop, reach.Max.Y = fixed.Half, reach.Max.Y+1
	}
	return layout{l, l.look.Geometry(l.cell), reach, drop}
}

// dotted says whether a cell is one pixel.
func (l *layout) dotted() bool { return l.reach == image.Rect(0, 0, 1, 1) && l.look.Rectangular() }

// cornerAt is the top left of the box of the cell with a middle.
func (l *layout) cornerAt(center fixed.Vec) image.Point {
	return image.Pt((center.X + fixed.Half*fixed.Num(1-l.cell.X)).Floor(), (fixed.Half*fixed.Num(1-l.cell.Y) - center.Y + l.drop).Floor())
}

// stride is how far each cell of a row is from the last. It need not be whole.
func (l *layout) stride(row grid.Row) fixed.Vec {
	return l.geometry.Center(row.Cell(1)).Sub(l.geometry.Center(row.Start))
}

// texelsOf is the box of texels that some cells can draw in.
func (l *layout) texelsOf(cells image.Rectangle) image.Rectangle {
	if cells.Empty() {
		return image.Rectangle{}
	}
	box := grid.Bounds(l.geometry, cells)
	low := image.Pt(box.Min.X.Floor(), (-box.Max.Y).Floor()).Add(l.reach.Min)
	high := image.Pt(-(-box.Max.X).Floor(), -box.Min.Y.Floor()).Sub(l.cell).Add(l.reach.Max)
	return image.Rect(fixed.FloorDiv(low.X, l.block), fixed.FloorDiv(low.Y, l.block), -fixed.FloorDiv(-high.X, l.block), -fixed.FloorDiv(-high.Y, l.block))
}

// centersNear holds the middle of every cell that can draw in a box of texels.
func (l *layout) centersNear(texels image.Rectangle) fixed.Box {
	low, high := texels.Min.Mul(l.block).Sub(l.reach.Max), texels.Max.Mul(l.block).Sub(l.reach.Min)
	center := func(corner image.Point, nudge fixed.Num) fixed.Vec {
		return fixed.Vec{X: fixed.Half*fixed.Num(2*corner.X+l.cell.X) + nudge, Y: -fixed.Half*fixed.Num(2*corner.Y+l.cell.Y) - nudge}
	}
	return fixed.Around(center(low, fixed.Half), center(high, -fixed.Half))
}

// cellsNear holds every cell that can draw in a box of texels.
func (l *layout) cellsNear(texels image.Rectangle) image.Rectangle {
	return grid.Covering(l.geometry, l.centersNear(texels))
}

// rows lists, in draw order, the cells within bounds that can draw in a box of texels.
func (l *layout) rows(texels, bounds image.Rectangle) iter.Seq[grid.Row] {
	rows := stage.RowsWithin(l.geometry, l.centersNear(texels), bounds)
	if !l.look.DrawOrder.Upward() {
		return rows
	}
	upward := slices.Collect(rows)
	slices.Reverse(upward)
	return slices.Values(upward)
}
