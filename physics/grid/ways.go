package grid

import (
	"image"
	"iter"
)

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
