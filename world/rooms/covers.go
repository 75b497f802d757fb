package rooms

import (
	"tilewright/physics/fixed"
	"tilewright/physics/grid"
)

// Covers says whether a collider's box, or the circle in it, makes a wall of the cell with a middle.
// Grid movers ask it too, so that they and rooms agree.
func Covers(g grid.Geometry, box fixed.Box, round bool, middle fixed.Vec) bool {
	return cover{box, round}.holds(middle, grid.Slant(g) != 0)
}
