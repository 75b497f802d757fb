package grid

import (
	"image"
	"iter"
	"slices"

	"tilewright/physics/fixed"
)

// Stagger describes a grid whose every other row, or column, is shifted by half a cell.
type Stagger struct {
	Size fixed.Vec
	// Side is the length of a hexagon's two straight sides. With 0 the cells are diamonds.
	Side fixed.Num
	// Columns shifts columns down (flat-topped hexagons), not rows right.
	Columns bool
	// Even shifts the first, third and so on, not the second and fourth.
	Even bool
}

// staggered is written for shifted rows with y down. Shifted columns use the same code with x and y swapped. pitch is
// the distance from one row to the next.
type staggered struct {
	Stagger
	width, height, pitch fixed.Num
}

// Staggered is a grid whose first cell's box has its top left at the origin, before any shift.
func Staggered(s Stagger) Geometry {
	g := staggered{Stagger: s, width: s.Size.X, height: s.Size.Y}
	if s.Columns {
		g.width, g.height = g.height, g.width
	}
	g.pitch = (g.height + s.Side) / 2
	return g
}

func (s staggered) swap(cell image.Point) image.Point {
	if s.Columns {
		return image.Pt(cell.Y, cell.X)
	}
	return cell
}

func (s staggered) toWorld(x, y fixed.Num) fixed.Vec {
	if s.Columns {
		x, y = y, x
	}
	return fixed.Vec{X: x, Y: -y}
}

func (s staggered) fromWorld(point fixed.Vec) (x, y fixed.Num) {
	if s.Columns {
		return -point.Y, point.X
	}
	return point.X, -point.Y
}

// shifted is 1 for a row that is moved over, else 0.
func (s staggered) shifted(row int) int {
	if s.Even {
		row++
	}
	return row & 1
}

func (s staggered) shift(row int) fixed.Num { return fixed.Num(s.shifted(row)) * s.width / 2 }

func (s staggered) CellSize() fixed.Vec { return s.Size }
func (s staggered) Period() image.Point { return s.swap(image.Pt(1, 2)) }

func (s staggered) Center(cell image.Point) fixed.Vec {
	cell = s.swap(cell)
	return s.toWorld(fixed.Num(cell.X)*s.width+s.width/2+s.shift(cell.Y), fixed.Num(cell.Y)*s.pitch+s.height/2)
}

func (s staggered) CellAt(point fixed.Vec) image.Point {
	x, y := s.fromWorld(point)
	row := fixed.FloorDiv(y, s.pitch)
	column := fixed.FloorDiv(x-s.shift(row), s.width)
	fromMiddle := (x - s.shift(row) - fixed.Num(column)*s.width - s.width/2).Abs()
	if y-fixed.Num(row)*s.pitch < fixed.MulDiv(fromMiddle, s.height-s.Side, s.width) {
		row-- // The point is beside the cell's top corner, and so in a cell of the row above.
		column = fixed.FloorDiv(x-s.shift(row), s.width)
	}
	return s.swap(image.Pt(column, row))
}

func (s staggered) PointAt(along fixed.Vec) fixed.Vec {
	across, down := s.fromWorld(fixed.Vec{X: along.X, Y: -along.Y})
	return s.toWorld(across.Mul(s.width)+s.shift(down.Floor()), down.Mul(s.pitch)+(s.height-s.pitch)/2)
}

func (s staggered) GridAt(point fixed.Vec) fixed.Vec {
	x, y := s.fromWorld(point)
	down := (y - (s.height-s.pitch)/2).Div(s.pitch)
	along := s.toWorld((x - s.shift(down.Floor())).Div(s.width), down)
	return fixed.Vec{X: along.X, Y: -along.Y}
}

// hexagon lists six corners even for a diamond, so that side i runs from corner i to i+1.
func (s staggered) hexagon() []fixed.Vec {
	x, tip, side := s.width/2, s.height/2, s.Side/2
	return []fixed.Vec{s.toWorld(0, -tip), s.toWorld(x, -side), s.toWorld(x, side), s.toWorld(0, tip), s.toWorld(-x, side), s.toWorld(-x, -side)}
}

func (s staggered) Corners() []fixed.Vec {
	corners := s.hexagon()
	if s.Side == 0 {
		return []fixed.Vec{corners[0], corners[1], corners[3], corners[4]}
	}
	return corners
}

// hexSides and diamondSides are indexed by [columns are shifted][this line is shifted].
var hexSides, diamondSides = func() (hex, diamond [2][2][]image.Point) {
	for shifted := range 2 {
		for i, side := range []image.Point{{shifted, -1}, {1, 0}, {shifted, 1}, {shifted - 1, 1}, {-1, 0}, {shifted - 1, -1}} {
			for columns, offset := range []image.Point{side, {side.Y, side.X}} {
				hex[columns][shifted] = append(hex[columns][shifted], offset)
				if i%3 != 1 {
					diamond[columns][shifted] = append(diamond[columns][shifted], offset)
				}
			}
		}
	}
	return hex, diamond
}()

func (s staggered) sidesIn(table *[2][2][]image.Point, cell image.Point) []image.Point {
	if s.Columns {
		return table[1][s.shifted(cell.X)]
	}
	return table[0][s.shifted(cell.Y)]
}

func (s staggered) Sides(cell image.Point) []image.Point {
	if s.Side == 0 {
		return s.sidesIn(&diamondSides, cell)
	}
	return s.sidesIn(&hexSides, cell)
}

func (s staggered) Distance(from, to image.Point) int {
	from, to = s.swap(from), s.swap(to)
	rows, halves := abs(to.Y-from.Y), abs(2*(to.X-from.X)+s.shifted(to.Y)-s.shifted(from.Y))
	if s.Side == 0 {
		return max(rows, halves)
	}
	return rows + max(halves-rows, 0)/2
}

func (s staggered) Outline(cells image.Rectangle) []fixed.Vec {
	if cells.Empty() {
		return nil
	}
	var outline []fixed.Vec
	corners := s.hexagon()
	for cell, side := cells.Min, 0; ; {
		outline = append(outline, s.Center(cell).Add(corners[side]))
		side = (side + 1) % 6
		if next := cell.Add(s.sidesIn(&hexSides, cell)[side]); next.In(cells) {
			cell, side = next, (side+4)%6
		}
		if cell == cells.Min && side == 0 {
			outline = slices.Compact(outline) // A diamond has two sides of no length.
			if outline[len(outline)-1] == outline[0] {
				return outline[:len(outline)-1]
			}
			return outline
		}
	}
}

func (s staggered) Rows(cells image.Rectangle) iter.Seq[Row] {
	if !s.Columns {
		return straightRows(cells)
	}
	return func(yield func(Row) bool) {
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			for lowered := range 2 {
				first := cells.Min.X + (s.shifted(cells.Min.X) ^ lowered)
				if count := (cells.Max.X - first + 1) / 2; count > 0 && !yield(Row{image.Pt(first, y), image.Pt(2, 0), count}) {
					return
				}
			}
		}
	}
}
