package fog

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
)

// view is the cells that an eye sees.
type view map[image.Point]bool

// viewFrom spreads from an eye over the open cells that it has a line to. The walls that touch
// those are seen too, or a corridor's sides and a room's corners would stay in the fog.
func viewFrom(g grid.Geometry, e eye) view {
	isWall := func(cell image.Point) bool {
		return cell.In(image.Rectangle{Max: e.walls.Size()}) && e.walls.Blocked(cell)
	}
	nearestWall := 2*e.radius + 1
	for cell := range grid.Circle(g, e.cell, e.radius) {
		if isWall(cell) {
			nearestWall = min(nearestWall, grid.Paces(g, e.cell, cell, true))
		}
	}
	// A line that runs along an edge is tried just to either side of it.
	nudge := fixed.Vec{X: g.CellSize().X / 128, Y: g.CellSize().Y / 300}
	inLine := func(cell image.Point, nudge fixed.Vec) bool {
		from, paces := g.Center(e.cell), grid.Paces(g, e.cell, cell, true)
		for pace := max(nearestWall, 1); pace < paces; pace++ {
			if isWall(g.CellAt(from.Add(nudge).Add(g.Center(cell).Sub(from).Part(fixed.Num(pace), fixed.Num(paces))))) {
				return false
			}
		}
		return true
	}
	seen := view{e.cell: true}
	for open := []image.Point{e.cell}; len(open) > 0; open = open[1:] {
		for next := range grid.Ring(g, open[0], 1, true) {
			if isWall(next) {
				seen[next] = true
			}
		}
		for _, side := range g.Sides(open[0]) {
			next := open[0].Add(side)
			if _, tried := seen[next]; tried || !grid.InRadius(g, e.cell, next, e.radius) {
				continue
			}
			if seen[next] = inLine(next, nudge) || inLine(next, nudge.Neg()); seen[next] {
				open = append(open, next)
			}
		}
	}
	return seen
}
