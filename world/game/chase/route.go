package chase

import (
	"tilewright/physics/fixed"
	"tilewright/physics/shape"
	"tilewright/world/game/body"
	"tilewright/world/game/gridmove"
	"tilewright/world/game/movers"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// strideToward is the velocity that takes the chaser on its way to a goal. The target, which may be nil, is no obstacle.
func (c *FreeChaser) strideToward(space *body.Space, collider *body.Collider, goal fixed.Vec, target *scene.Entity) fixed.Vec {
	var way fixed.Vec
	if b := scene.Get[*body.Body](c.Entity()); b != nil && b.Gravity != 0 {
		way.X = goal.X - collider.Center().X
	} else {
		way = waypoint(space, collider, goal, target).Sub(collider.Center())
	}
	if way.Longest() <= shape.Slop {
		return fixed.Vec{}
	}
	if way.Length() <= c.Speed/play.StepsPerSecond { // Arrive exactly, so as to line up with a gap that is a tight fit.
		return way.Part(play.StepsPerSecond, 1)
	}
	return way.WithLength(c.Speed)
}

// waypoint is the point to head straight for: the goal if nothing is in the way, or else the furthest of the next few
// cells of a path that the collider can reach in a straight line. With no path it is the goal all the same.
func waypoint(space *body.Space, collider *body.Collider, goal fixed.Vec, target *scene.Entity) fixed.Vec {
	const cellsAhead = 4
	from := collider.Center()
	reaches := func(to fixed.Vec) bool {
		obstacle := space.Obstacle(collider, to.Sub(from))
		return obstacle == nil || target != nil && obstacle.Within(target)
	}
	m := movers.MapUnder(collider.Scene(), from)
	if m == nil || reaches(goal) {
		return goal
	}
	board := gridmove.BoardOf(m)
	paths, own := board.BodyPaths(collider), board.CellAt(from)
	// A body can stand in the open part of a cell that paths count as a wall.
	start, _ := gridmove.NearestReachable(paths, own, own)
	end, found := gridmove.NearestReachable(paths, own, board.CellAt(goal))
	if !found || !paths.Open(start) {
		return goal
	}
	distances := paths.Toward(end, true)
	next, found := distances.Next(start, nil)
	if !found {
		return goal
	}
	if !reaches(board.Center(next)) {
		if middle := board.Center(start); middle.Sub(from).Longest() > shape.Slop && reaches(middle) && fitsCell(collider, board) {
			return middle
		}
		return board.Center(next) // It slides along whatever is in the way.
	}
	for range cellsAhead - 1 {
		further, found := distances.Next(next, nil)
		if !found || !reaches(board.Center(further)) {
			break
		}
		next = further
	}
	return board.Center(next)
}

// fitsCell says whether a collider is no larger than a cell, so that lining up with a cell's middle clears its way.
func fitsCell(collider *body.Collider, board *gridmove.Board) bool {
	size, cell := collider.Bounds().Size(), board.Geometry.CellSize()
	return size.X <= cell.X && size.Y <= cell.Y
}
