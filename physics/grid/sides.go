package grid

import "image"

// SideSet holds some of the four sides of a square or a diamond. Bit i is the side toward SideNeighbors[i].
type SideSet uint8

// sidesToward returns the sides that a Step to a neighbor leaves by: one for a straight step, and two for a diagonal.
func sidesToward(step image.Point) SideSet {
	return [3]SideSet{1 << 3, 0, 1 << 1}[step.X+1] | [3]SideSet{1 << 0, 0, 1 << 2}[step.Y+1]
}

// Crosses reports whether a Step to a neighbor crosses a closed side. A diagonal step does if either way round its
// corner would. A side must be closed for both the cells that share it.
func Crosses(g Geometry, from, step image.Point, closed func(cell image.Point) SideSet) bool {
	diagonal := step.X != 0 && step.Y != 0
	return closed(from)&sidesToward(step) != 0 || diagonal && closed(Stepped(g, from, step))&sidesToward(step.Mul(-1)) != 0
}
