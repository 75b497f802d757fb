package grid

import (
	"image"
	"iter"
)

// Step is the move from one cell to another along the grid's two axes. Unlike a difference of
// columns and rows, it is the same on screen from every cell. On squares the axes are right and
// down; on every other shape, down to the right and down to the left.
func Step(g Geometry, from, to image.Point) image.Point {
	if s, ok := g.(staggered); ok {
		return fromHalves(s.halves(to).Sub(s.halves(from)))
	}
	return to.Sub(from)
}

// Stepped is the cell that a Step leads to.
func Stepped(g Geometry, from, step image.Point) image.Point {
	s, ok := g.(staggered)
	if !ok {
		return from.Add(step)
	}
	to := s.swap(s.halves(from).Add(toHalves(step)))
	return s.swap(image.Pt((to.X-s.shifted(to.Y))/2, to.Y))
}

// halves gives a cell's position across and down the screen. Along a shifted row or column it counts in half cells.
func (s staggered) halves(cell image.Point) image.Point {
	cell = s.swap(cell)
	return s.swap(image.Pt(2*cell.X+s.shifted(cell.Y), cell.Y))
}

func toHalves(step image.Point) image.Point { return image.Pt(step.X-step.Y, step.X+step.Y) }
func fromHalves(h image.Point) image.Point  { return image.Pt((h.X+h.Y)/2, (h.Y-h.X)/2) }

// LeastTurn is the smallest rotation, in degrees, that maps the grid onto itself.
func LeastTurn(g Geometry) int { return 360 / len(g.Sides(image.Point{})) }

func hexagonal(g Geometry) bool { return len(g.Sides(image.Point{})) > len(SideNeighbors) }

// TurnStep mirrors a Step left to right on screen if asked, and then turns it clockwise by the nearest angle that the
// grid allows.
func TurnStep(g Geometry, step image.Point, mirrored bool, degrees int) image.Point {
	if mirrored && upright(g) {
		step.X = -step.X
	} else if mirrored {
		step = image.Pt(step.Y, step.X)
	}
	s, _ := g.(staggered)
	for range (degrees + LeastTurn(g)/2) / LeastTurn(g) {
		switch {
		case !hexagonal(g):
			step = image.Pt(-step.Y, step.X)
		case s.Columns:
			step = image.Pt(step.X-step.Y, step.X)
		default:
			step = image.Pt(-step.Y, step.X+step.Y)
		}
	}
	return step
}

// Heading is how many degrees clockwise from right a line runs when it goes to the next cell of
// its row or column. Flat-topped hexagons have no side on the right, and count from the one below it.
func Heading(g Geometry, from, to image.Point) int {
	step, ahead, turning := to.Sub(from), image.Pt(1, 0), Square(g.CellSize())
	if hexagonal(g) {
		step, turning = Step(g, from, to), g
		if !g.(staggered).Columns {
			ahead = image.Pt(1, -1)
		}
	}
	for degrees := 0; degrees < 360; degrees += LeastTurn(turning) {
		if TurnStep(turning, ahead, false, degrees) == step {
			return degrees
		}
	}
	return 0
}

// InRadius says whether a cell is within a radius, counted in cells along the ground, of the middle cell.
func InRadius(g Geometry, middle, cell image.Point, radius int) bool {
	if hexagonal(g) {
		return g.Distance(middle, cell) <= radius
	}
	step := Step(g, middle, cell)
	return max(abs(step.X), abs(step.Y)) <= radius && step.X*step.X+step.Y*step.Y <= radius*(radius+1)
}

// Circle yields the cells that are InRadius.
func Circle(g Geometry, middle image.Point, radius int) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := -radius; y <= radius; y++ {
			for x := -radius; x <= radius; x++ {
				if cell := Stepped(g, middle, image.Pt(x, y)); InRadius(g, middle, cell, radius) && !yield(cell) {
					return
				}
			}
		}
	}
}
