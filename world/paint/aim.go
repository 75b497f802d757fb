package paint

import "tilewright/physics/grid"

// Aim is the preview for picking a tile: the cell's outline, with nothing over its tile.
func Aim(at Pointer) *Preview { return &Preview{Map: at.Map, Outline: grid.One(at.cell())} }
