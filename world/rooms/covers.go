package rooms

import (
	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/body"
)

// Covers says whether a collider's box, or the circle or drawing in it, makes a wall of the cell with a middle.
// Grid movers ask it too, so that they and rooms agree.
func Covers(g grid.Geometry, box fixed.Box, round bool, drawn *body.Drawn, middle fixed.Vec) bool {
	return cover{box, round, drawn}.holds(middle, grid.Slant(g) != 0)
}
