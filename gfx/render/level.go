package render

import (
	"image"
	"iter"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/stage"
	"tilewright/world/tilemap/display"
)

// level is a map drawn at one size, like a mipmap level. Its pixels count right and down from the map's position.
type level struct {
	appearance *display.Appearance
	// cell is a cell's size in pixels. Once that can get no smaller, each square of block × block pixels is averaged
	// into one texel.
	cell  image.Point
	block int
	// overhang is how far stacked tiles reach past the other tiles, in the art's pixels.
	overhang int
	// rise is how far raised ground lifts tiles, in cell heights.
	rise int
}

// levelFor picks the level whose texels are nearest in size to screen pixels. cellOnScreen is a cell's width on screen,
// and cells is the map's size.
func levelFor(appearance *display.Appearance, cellOnScreen float64, cells image.Point) level {
	const smallestMap = 256 // A map that is fewer texels across would be no quicker to draw.
	at := level{appearance: appearance, cell: appearance.Cell, block: 1}
	for halvings := 1; ; halvings++ {
		next := at
		if min(at.cell.X, at.cell.Y) > 1 {
			half := func(n int) int { return max((n+1<<(halvings-1))>>halvings, 1) }
			next.cell = image.Pt(half(appearance.Cell.X), half(appearance.Cell.Y))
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

// scaled converts a box, measured from a cell's top left, from the art's pixels to the level's.
func (l level) scaled(box image.Rectangle) image.Rectangle {
	point := func(p image.Point) image.Point {
		return image.Pt(fixed.FloorDiv(2*p.X*l.cell.X+l.appearance.Cell.X, 2*l.appearance.Cell.X), fixed.FloorDiv(2*p.Y*l.cell.Y+l.appearance.Cell.Y, 2*l.appearance.Cell.Y))
	}
	low, high := point(box.Min), point(box.Max)
	return image.Rectangle{Min: low, Max: image.Pt(max(high.X, low.X+1), max(high.Y, low.Y+1))}
}

// layout converts between cells and pixels at one level.
type layout struct {
	level
	geometry grid.Geometry
	// maxBox contains the picture of any tile, measured from its cell's top left.
	maxBox image.Rectangle
	// shiftDown moves tiles down by a part of a pixel before their positions are rounded.
	shiftDown fixed.Num
}

func (l level) layout() layout {
	maxBox := l.scaled(l.appearance.MaxBox)
	if l.appearance.MaxBox != (image.Rectangle{Max: l.appearance.Cell}) && l.cell != l.appearance.Cell {
		maxBox.Max = maxBox.Max.Add(image.Pt(1, 1)) // A picture that shrinks to nothing still gets a pixel.
	}
	if l.overhang > 0 {
		maxBox = maxBox.Inset(-l.overhang*l.cell.X/l.appearance.Cell.X - 1)
	}
	if l.rise > 0 { // Walls and ramps reach a little past their cells.
		maxBox = maxBox.Union(image.Rectangle{Max: l.cell}).Inset(-2)
		maxBox.Min.Y -= l.rise * l.cell.Y
	}
	var shiftDown fixed.Num
	if l.cell == l.appearance.Cell && l.appearance.DropsHalfPixel() {
		shiftDown, maxBox.Max.Y = fixed.Half, maxBox.Max.Y+1
	}
	return layout{l, l.appearance.Geometry(l.cell), maxBox, shiftDown}
}

// hasPixelCells reports whether each cell is exactly one pixel.
func (l *layout) hasPixelCells() bool {
	return l.maxBox == image.Rect(0, 0, 1, 1) && l.appearance.Rectangular()
}

// cornerAt returns the top left pixel of the cell with a given center.
func (l *layout) cornerAt(center fixed.Vec) image.Point {
	return image.Pt((center.X + fixed.Half*fixed.Num(1-l.cell.X)).Floor(), (fixed.Half*fixed.Num(1-l.cell.Y) - center.Y + l.shiftDown).Floor())
}

// texelsOf returns the box of texels that some cells can draw in.
func (l *layout) texelsOf(cells image.Rectangle) image.Rectangle {
	if cells.Empty() {
		return image.Rectangle{}
	}
	box := grid.Bounds(l.geometry, cells)
	low := image.Pt(box.Min.X.Floor(), (-box.Max.Y).Floor()).Add(l.maxBox.Min)
	high := image.Pt(-(-box.Max.X).Floor(), -box.Min.Y.Floor()).Sub(l.cell).Add(l.maxBox.Max)
	return image.Rect(fixed.FloorDiv(low.X, l.block), fixed.FloorDiv(low.Y, l.block), -fixed.FloorDiv(-high.X, l.block), -fixed.FloorDiv(-high.Y, l.block))
}

// centersNear returns a box that holds the center of every cell that can draw in a box of texels.
func (l *layout) centersNear(texels image.Rectangle) fixed.Box {
	low, high := texels.Min.Mul(l.block).Sub(l.maxBox.Max), texels.Max.Mul(l.block).Sub(l.maxBox.Min)
	center := func(corner image.Point, nudge fixed.Num) fixed.Vec {
		return fixed.Vec{X: fixed.Half*fixed.Num(2*corner.X+l.cell.X) + nudge, Y: -fixed.Half*fixed.Num(2*corner.Y+l.cell.Y) - nudge}
	}
	return fixed.Around(center(low, fixed.Half), center(high, -fixed.Half))
}

// cellsNear returns a box that holds every cell that can draw in a box of texels.
func (l *layout) cellsNear(texels image.Rectangle) image.Rectangle {
	return grid.Covering(l.geometry, l.centersNear(texels))
}

// rows lists, in draw order, the cells within bounds that can draw in a box of texels.
func (l *layout) rows(texels, bounds image.Rectangle) iter.Seq[grid.Row] {
	rows := stage.RowsWithin(l.geometry, l.centersNear(texels), bounds)
	if !l.appearance.DrawOrder.Upward() {
		return rows
	}
	upward := slices.Collect(rows)
	slices.Reverse(upward)
	return slices.Values(upward)
}
