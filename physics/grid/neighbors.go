package grid

import "image"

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
