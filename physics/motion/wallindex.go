package motion

import (
	"slices"

	"tilewright/physics/broad"
	"tilewright/physics/fixed"
)

// wallIndex finds the grids of walls that are near a place, in a world of many maps.
type wallIndex struct {
	index broad.Index
	// bounds are those that the index holds. checked means that they have been compared with the walls' own.
	bounds  []fixed.Box
	checked bool
	found   []int32
}

// firstWalls stands in for the index while there are so few grids that looking at each is quicker.
var firstWalls = [...]int32{0, 1, 2, 3, 4, 5}

// wallsNear lists, in order, the indexes of the walls that may touch an area. The list is valid until the next call.
func (w *World) wallsNear(area fixed.Box) []int32 {
	if len(w.walls) <= len(firstWalls) {
		return firstWalls[:len(w.walls)]
	}
	x := &w.wallIndex
	if !x.checked && !slices.EqualFunc(w.walls, x.bounds, func(walls Walls, was fixed.Box) bool { return walls.Bounds() == was }) {
		x.bounds = x.bounds[:0]
		x.index.Reset(len(w.walls))
		for i, walls := range w.walls {
			x.bounds = append(x.bounds, walls.Bounds())
			x.index.Put(i, x.bounds[i])
		}
	}
	x.checked, x.found = true, x.index.Near(area, x.found[:0])
	return x.found
}
