package grid

import (
	"image"
	"iter"
)

// These are the steps from a cell to its neighbors, with y down. Their orders decide which of two equal
// paths is taken and what the bits of an autotile mask mean, so they must not change.
var (
	// Neighbors are all eight, clockwise from up.
	Neighbors = [8]image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}
	// SideNeighbors are the four that share a side: up, right, down and left.
	SideNeighbors = [4]image.Point{Neighbors[0], Neighbors[2], Neighbors[4], Neighbors[6]}
	// SidesThenCorners are SideNeighbors and then the diagonals. Step 4+i lies between steps i and i+1.
	SidesThenCorners = [8]image.Point(append(SideNeighbors[:], Neighbors[1], Neighbors[3], Neighbors[5], Neighbors[7]))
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

// Way is one of the moves that a walker can make from any cell.
type Way struct {
	// Step is along the grid's axes.
	Step image.Point
	// Diagonal means that the move crosses a corner, between the two cells that Flanks gives.
	Diagonal bool
}

// Ways lists the moves across a cell's sides and then, if diagonal is set, across its corners. Hexagons have no
// diagonal moves. The slice must not be changed.
func Ways(g Geometry, diagonal bool) []Way {
	s, _ := g.(staggered)
	switch {
	case s.Side > 0 && s.Columns:
		return flatWays
	case s.Side > 0:
		return pointedWays
	case diagonal:
		return eightWays
	}
	return eightWays[:len(SideNeighbors)]
}

var eightWays, pointedWays, flatWays = func() (eight, pointed, flat []Way) {
	for i, step := range SidesThenCorners {
		eight = append(eight, Way{step, i >= len(SideNeighbors)})
		if step.X*step.Y <= 0 {
			pointed = append(pointed, Way{Step: step})
		}
		if step.X*step.Y >= 0 {
			flat = append(flat, Way{Step: step})
		}
	}
	return eight, pointed, flat
}()

// Flanks are the Steps to the two cells that a diagonal way passes between.
func (w Way) Flanks() [2]image.Point { return [2]image.Point{{X: w.Step.X}, {Y: w.Step.Y}} }

// OnScreen is the direction in which a Step goes on screen, with y up and each part -1, 0 or 1.
func OnScreen(g Geometry, step image.Point) image.Point {
	if !upright(g) {
		step = toHalves(step)
	}
	return Signs(image.Pt(step.X, -step.Y))
}

// Signs brings each part of a pair to -1, 0 or 1.
func Signs(p image.Point) image.Point { return image.Pt(min(max(p.X, -1), 1), min(max(p.Y, -1), 1)) }

// Steer is the move that a pressed direction, with y up, makes from a cell. On hexagons a press toward a corner zigzags
// along the cell's column or row. It is false if the press matches no single move.
func Steer(g Geometry, from, press image.Point, diagonal bool) (Way, bool) {
	press = Signs(press)
	for _, way := range Ways(g, diagonal) {
		if OnScreen(g, way.Step) == press {
			return way, true
		}
	}
	step := image.Pt(press.X, -press.Y)
	if abs(step.X)+abs(step.Y) != 1 {
		return Way{}, false
	}
	if hexagonal(g) {
		step = Step(g, from, from.Add(step))
	}
	return Way{Step: step}, true
}

// MoveCount is the fewest moves between two cells with nothing in the way.
func MoveCount(g Geometry, from, to image.Point, diagonal bool) int {
	if !diagonal || hexagonal(g) {
		return g.Distance(from, to)
	}
	step := Step(g, from, to)
	return max(abs(step.X), abs(step.Y))
}

// Facing is the direction on screen that a walker faces while a press takes it a Step. On hexagons the walker does not
// turn with each zigzag.
func Facing(g Geometry, press, step image.Point) image.Point {
	if hexagonal(g) && press != (image.Point{}) {
		return Signs(press)
	}
	return OnScreen(g, step)
}

// Nearest finds the cell that fits and is the fewest steps from a middle cell, within a distance.
func Nearest(g Geometry, middle image.Point, within int, fits func(image.Point) bool) (image.Point, bool) {
	if fits(middle) {
		return middle, true
	}
	for ring := 1; ring <= within; ring++ {
		for cell := range Ring(g, middle, ring, false) {
			if fits(cell) {
				return cell, true
			}
		}
	}
	return middle, false
}

// Ring yields the cells whose MoveCount from a middle cell is exactly moves.
func Ring(g Geometry, middle image.Point, moves int, diagonal bool) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := -moves; y <= moves; y++ {
			for x := -moves; x <= moves; x++ {
				if cell := Stepped(g, middle, image.Pt(x, y)); MoveCount(g, middle, cell, diagonal) == moves && !yield(cell) {
					return
				}
			}
		}
	}
}
