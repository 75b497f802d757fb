package grid

import (
	"image"

	"tilewright/physics/fixed"
)

// Touching is Covering for collision, which asks for every body in every step: it is
// quicker, and tighter on shifted rows.
func Touching(g Geometry, area fixed.Box) image.Rectangle {
	var first, last image.Point
	switch g := g.(type) {
	case square, oblique:
		first, last = g.CellAt(fixed.Vec{X: area.Min.X, Y: area.Max.Y}), g.CellAt(fixed.Vec{X: area.Max.X, Y: area.Min.Y})
	case diamond:
		corners := area.Corners()
		first = image.Pt(g.CellAt(corners[0]).X, g.CellAt(corners[1]).Y)
		last = image.Pt(g.CellAt(corners[2]).X, g.CellAt(corners[3]).Y)
	case staggered:
		left, top := g.fromWorld(fixed.Vec{X: area.Min.X, Y: area.Max.Y})
		right, bottom := g.fromWorld(fixed.Vec{X: area.Max.X, Y: area.Min.Y})
		first = g.swap(image.Pt(fixed.FloorDiv(left-g.width/2, g.width), fixed.FloorDiv(top-g.height+g.pitch, g.pitch)))
		last = g.swap(image.Pt(fixed.FloorDiv(right, g.width), fixed.FloorDiv(bottom, g.pitch)))
	}
	return image.Rectangle{Min: first, Max: last.Add(image.Pt(1, 1))}
}

// Slant is a diamond's height over its width on a grid of diamonds, whose ground is seen at
// an angle. On other grids it is 0.
func Slant(g Geometry) fixed.Num {
	shifted, isShifted := g.(staggered)
	if _, isDiamond := g.(diamond); !isDiamond && (!isShifted || shifted.Side != 0) {
		return 0
	}
	return max(g.CellSize().Y.Div(g.CellSize().X), 1)
}
