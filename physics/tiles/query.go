package tiles

import (
	"image"
	"math/bits"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
)

// At is the shape of a cell. Cells off the map are open.
func (g *Grid) At(cell image.Point) *Shape {
	if uint(cell.X) < uint(g.Size.X) && uint(cell.Y) < uint(g.Size.Y) {
		if c := g.chunkAt(cell.X, cell.Y); c.used.has(cell) {
			return g.shapeIn(c, cell)
		}
	}
	return g.Shapes.shapes[Open]
}

func (g *Grid) shapeIn(c *chunk, cell image.Point) *Shape {
	return g.Shapes.shapes[c.shapes[cell.Y&chunkMask<<chunkShift|cell.X&chunkMask]]
}

// Placed is the shape of a cell, and where that cell is.
type Placed struct {
	*Shape
	Cell image.Point
	// Center is the middle of the cell in the world.
	Center fixed.Vec
}

// Near appends to found, row by row, the cells with pieces or a ladder that may touch an area of the world.
func (g *Grid) Near(area fixed.Box, found []Placed) []Placed {
	cells := grid.Touching(g.Geometry, area.Grown(g.Shapes.overhang).Moved(g.Origin.Neg()))
	left, right := max(cells.Min.X, 0), min(cells.Max.X, g.Size.X)
	for y := max(cells.Min.Y, 0); y < min(cells.Max.Y, g.Size.Y); y++ {
		for x := left; x < right; x = x | chunkMask + 1 { // One chunk at a time.
			c := g.chunkAt(x, y)
			for used := c.used[y&chunkMask] >> (x & chunkMask); used != 0; used &= used - 1 {
				cell := image.Pt(x+bits.TrailingZeros32(used), y)
				if cell.X >= right {
					break
				}
				found = append(found, Placed{g.shapeIn(c, cell), cell, g.Geometry.Center(cell).Add(g.Origin)})
			}
		}
	}
	return found
}

// Covers says whether a point in the world is inside a shape. One-way shapes do not count.
func (g *Grid) Covers(point fixed.Vec) bool {
	if g.Shapes.overhang > 0 { // The shape of a neighbouring cell may cover the point.
		var buffer [32]Placed
		for _, placed := range g.Near(fixed.Box{Min: point, Max: point}, buffer[:0]) {
			if placed.Covers(point.Sub(placed.Center)) {
				return true
			}
		}
		return false
	}
	point = point.Sub(g.Origin)
	cell := g.Geometry.CellAt(point)
	shape := g.At(cell)
	if shape.Whole || len(shape.Pieces) == 0 {
		return shape.Whole && !shape.OneWay
	}
	return shape.Covers(point.Sub(g.Geometry.Center(cell)))
}

// Bounds is a box in the world that holds every piece.
func (g *Grid) Bounds() fixed.Box { return g.bounds.Moved(g.Origin) }
