package fog

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
)

// fieldOfView is the set of cells that a viewer sees.
type fieldOfView map[image.Point]bool

// fieldOfViewOf flood-fills from a viewer over the open cells that it has a line of sight to. The walls that touch
// those cells are seen too, or a corridor's sides and a room's corners would stay in the fog.
func fieldOfViewOf(g grid.Geometry, v viewer) fieldOfView {
	isWall := func(cell image.Point) bool {
		return cell.In(image.Rectangle{Max: v.walls.Size()}) && v.walls.Blocked(cell)
	}
	nearestWall := 2*v.radius + 1
	for cell := range grid.Circle(g, v.cell, v.radius) {
		if isWall(cell) {
			nearestWall = min(nearestWall, grid.Paces(g, v.cell, cell, true))
		}
	}
	// A line that runs along an edge is tried just to either side of it.
	nudge := fixed.Vec{X: g.CellSize().X / 128, Y: g.CellSize().Y / 300}
	hasLineOfSight := func(cell image.Point, nudge fixed.Vec) bool {
		from, steps := g.Center(v.cell), grid.Paces(g, v.cell, cell, true)
		for step := max(nearestWall, 1); step < steps; step++ {
			if isWall(g.CellAt(from.Add(nudge).Add(g.Center(cell).Sub(from).Part(fixed.Num(step), fixed.Num(steps))))) {
				return false
			}
		}
		return true
	}
	seen := fieldOfView{v.cell: true}
	for open := []image.Point{v.cell}; len(open) > 0; open = open[1:] {
		for next := range grid.Ring(g, open[0], 1, true) {
			if isWall(next) {
				seen[next] = true
			}
		}
		for _, side := range g.Sides(open[0]) {
			next := open[0].Add(side)
			if _, tried := seen[next]; tried || !grid.InRadius(g, v.cell, next, v.radius) {
				continue
			}
			seen[next] = hasLineOfSight(next, nudge) || hasLineOfSight(next, nudge.Neg())
			if seen[next] {
				open = append(open, next)
			}
		}
	}
	return seen
}
