package relief

import (
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/tilemap/sparse"
)

// Surface is a map's heights, laid on a grid of diamonds. Points are measured from the map's position, with y up. A
// point is on the flat grid unless it is said to be on screen.
type Surface struct {
	Heights
	Geometry grid.Geometry
	// StepHeight is how far one step lifts a cell, as a part of the cell's height.
	StepHeight fixed.Num
	// MaxStep is the greatest difference in height that can be walked across.
	MaxStep int
}

// Corners holds the heights of a cell's top, right, bottom and left corners. Side i runs from corner i to the next.
type Corners [4]int

// Highest is the height of the highest corner.
func (c Corners) Highest() int { return slices.Max(c[:]) }

// Edge returns the heights of the two ends of a side, clockwise.
func (c Corners) Edge(side int) [2]int { return [2]int{c[side], c[(side+1)%4]} }

// Along returns the height at a place in the cell, which is given from 0 to 1 down to the right and down to the left.
func (c Corners) Along(place fixed.Vec) fixed.Num {
	return fixed.FromInt(c[0]) + fixed.Num(c[1]-c[0])*place.X + fixed.Num(c[3]-c[0])*place.Y
}

// Middle is the height at the middle of the cell.
func (c Corners) Middle() fixed.Num { return fixed.FromInt(c[0]+c[2]) / 2 }

// Neighbor is the cell across one of a cell's sides.
func (s *Surface) Neighbor(cell image.Point, side int) image.Point {
	return grid.Stepped(s.Geometry, cell, grid.SideNeighbors[side])
}

// Corners returns the heights of a cell's corners. A ramp that leads to nothing higher is flat.
func (s *Surface) Corners(cell image.Point) Corners {
	ground := s.Of(cell)
	low := int(ground.Height)
	corners := Corners{low, low, low, low}
	if ground.Ramp != Flat {
		side := ground.Ramp.Side()
		high := max(int(s.Of(s.Neighbor(cell, side)).Height), low)
		corners[side], corners[(side+1)%4] = high, high
	}
	return corners
}

// Beyond returns the heights that the neighbor across a side has at the ends of that side, in the order of Edge.
func (s *Surface) Beyond(cell image.Point, side int) [2]int {
	theirs := s.Corners(s.Neighbor(cell, side)).Edge((side + 2) % 4)
	return [2]int{theirs[1], theirs[0]}
}

// Cliffs returns the sides of a cell at which the ground rises or falls by more than MaxStep.
func (s *Surface) Cliffs(cell image.Point) (cliffs grid.SideSet) {
	corners := s.Corners(cell)
	for side := range corners {
		own, theirs := corners.Edge(side), s.Beyond(cell, side)
		if max(own[0]-theirs[0], theirs[0]-own[0], own[1]-theirs[1], theirs[1]-own[1]) > s.MaxStep {
			cliffs |= 1 << side
		}
	}
	return cliffs
}

// Lift converts a height in steps to a distance up the screen.
func (s *Surface) Lift(steps fixed.Num) fixed.Num {
	return steps.Mul(s.StepHeight).Mul(s.Geometry.CellSize().Y)
}

// CellLift is how far up the screen the middle of a cell is drawn.
func (s *Surface) CellLift(cell image.Point) fixed.Num { return s.Lift(s.Corners(cell).Middle()) }

// MaxLift is how far up the screen the highest ground is drawn.
func (s *Surface) MaxLift() fixed.Num { return s.Lift(fixed.FromInt(s.Highest)) }

// placeIn converts a point to the form that Corners.Along takes.
func (s *Surface) placeIn(cell image.Point, point fixed.Vec) fixed.Vec {
	from, size := point.Sub(s.Geometry.Center(cell)), s.Geometry.CellSize()
	across, down := from.X.Div(size.X), -from.Y.Div(size.Y)
	return fixed.Vec{X: fixed.Half + down + across, Y: fixed.Half + down - across}
}

// OnScreen returns where a point on a cell's ground is drawn.
func (s *Surface) OnScreen(cell image.Point, point fixed.Vec) fixed.Vec {
	point.Y += s.Lift(s.Corners(cell).Along(s.placeIn(cell, point)))
	return point
}

// Top is the top of a cell on screen: its top, right, bottom and left corners.
type Top [4]fixed.Vec

// Top returns the top of a cell.
func (s *Surface) Top(cell image.Point) Top {
	center, half := s.Geometry.Center(cell), s.Geometry.CellSize().Part(1, 2)
	top := Top{{Y: half.Y}, {X: half.X}, {Y: -half.Y}, {X: -half.X}}
	for i, height := range s.Corners(cell) {
		top[i] = top[i].Add(center).Add(fixed.Vec{Y: s.Lift(fixed.FromInt(height))})
	}
	return top
}

// Standing is the height, in steps, of something that stands on a point. It is the ground's, except near a step up,
// where it rises early so that a walker never jumps.
func (s *Surface) Standing(point fixed.Vec) fixed.Num {
	const approach = fixed.One / 4
	cell := s.Geometry.CellAt(point)
	place := s.placeIn(cell, point)
	ground := s.Corners(cell).Along(place)
	standing := ground
	for _, step := range grid.Neighbors {
		there := place.Sub(fixed.FromPoint(step))
		nearest := fixed.Vec{X: min(max(there.X, 0), fixed.One), Y: min(max(there.Y, 0), fixed.One)}
		distance := nearest.Sub(there).Longest()
		if distance >= approach {
			continue
		}
		rise := s.Corners(grid.Stepped(s.Geometry, cell, step)).Along(nearest) - s.Corners(cell).Along(nearest.Add(fixed.FromPoint(step)))
		if rise <= fixed.FromInt(s.MaxStep) {
			standing = max(standing, ground+fixed.MulDiv(rise, approach-distance, approach))
		}
	}
	return standing
}

// halfDepth is how far a cell reaches up and down from its middle, some way to the side of that middle.
func (s *Surface) halfDepth(aside fixed.Num) fixed.Num {
	size := s.Geometry.CellSize()
	return size.Y/2 - fixed.MulDiv(aside.Abs(), size.Y, size.X)
}

// SeenAt returns the point whose ground is drawn at a point on screen. On the side of raised ground, that is a point
// just inside the edge above.
func (s *Surface) SeenAt(onScreen fixed.Vec) fixed.Vec {
	nudge := max(s.Geometry.CellSize().Y/1024, 2)
	// The search goes from the front to the back, through the cells that lie below the point.
	for front := (fixed.Vec{X: onScreen.X, Y: onScreen.Y - s.MaxLift()}); front.Y < onScreen.Y; {
		cell := s.Geometry.CellAt(front)
		center := s.Geometry.Center(cell)
		back := fixed.Vec{X: front.X, Y: max(center.Y+s.halfDepth(front.X-center.X)-nudge, front.Y)}
		low, high := s.OnScreen(cell, front).Y, s.OnScreen(cell, back).Y
		if onScreen.Y <= low {
			return front
		}
		if onScreen.Y <= high {
			return front.Add(back.Sub(front).Part(onScreen.Y-low, high-low))
		}
		front.Y = back.Y + 2*nudge
	}
	return onScreen
}

// Reach is how many cells away a change of height can be seen or felt: a ramp rises to it, and so has other sides.
const Reach = 2

// ChangedSince returns a box round those cells, within a box, whose ground may differ from an older surface's. Either
// surface may be nil.
func (s *Surface) ChangedSince(old *Surface, cells image.Rectangle) image.Rectangle {
	if s == nil && old == nil {
		return image.Rectangle{}
	}
	if s == nil || old == nil || s.StepHeight != old.StepHeight || s.MaxStep != old.MaxStep {
		return cells
	}
	changed := sparse.Differences(s.Table, old.Table, cells.Inset(-Reach))
	if changed.Empty() {
		return changed
	}
	return changed.Inset(-Reach).Intersect(cells)
}
