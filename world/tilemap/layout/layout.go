// Package layout holds the settings that decide how a map's cells are laid out: their Shape, how they are staggered, and
// the DrawOrder. A Layout turns those settings into a grid.Geometry.
package layout

import (
	"cmp"
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
)

// Shape is the shape of a map's cells.
type Shape uint8

// The shapes. Staggered is diamonds in shifted rows, as Tiled has.
const (
	Square Shape = iota
	Isometric
	Hex
	Staggered
	Oblique
)

// Options implements field.Chooser.
func (Shape) Options() []string {
	return []string{"Square", "Isometric", "Hex", "Staggered", "Oblique"}
}

// Diamonds reports whether the cells are diamonds.
func (s Shape) Diamonds() bool { return s == Isometric || s == Staggered }

// StaggerAxis says whether a hex or staggered map shifts its rows or its columns.
type StaggerAxis uint8

// The axes.
const (
	ShiftRows StaggerAxis = iota
	ShiftColumns
)

// Options implements field.Chooser.
func (StaggerAxis) Options() []string { return []string{"Rows", "Columns"} }

// StaggerIndex says whether a hex or staggered map shifts its odd or its even lines.
type StaggerIndex uint8

// The indexes.
const (
	ShiftOdd StaggerIndex = iota
	ShiftEven
)

// Options implements field.Chooser.
func (StaggerIndex) Options() []string { return []string{"Odd", "Even"} }

// DrawOrder is the direction in which tiles are drawn along a row, and then from row to row.
type DrawOrder uint8

// The draw orders.
const (
	RightDown DrawOrder = iota
	RightUp
	LeftDown
	LeftUp
)

// Options implements field.Chooser.
func (DrawOrder) Options() []string { return []string{"RightDown", "RightUp", "LeftDown", "LeftUp"} }

// Leftward says whether a row is drawn from its right end.
func (o DrawOrder) Leftward() bool { return o == LeftDown || o == LeftUp }

// Upward says whether the bottom row is drawn first.
func (o DrawOrder) Upward() bool { return o == RightUp || o == LeftUp }

// Layout is the settings that decide the shape of a grid, whatever the size of its cells. They are the Tilemap fields of
// like names.
type Layout struct {
	Shape   Shape
	Axis    StaggerAxis
	Index   StaggerIndex
	HexSide fixed.Num
	Skew    fixed.Vec
	// CellPixels is a cell's size in the art's pixels, or zero if tiles are stretched to fit their cells.
	CellPixels image.Point
}

// CellSize returns the width and height of a cell that has a given width.
func (l Layout) CellSize(width fixed.Num) fixed.Vec {
	switch {
	case l.CellPixels.X > 0:
		return fixed.Vec{X: width, Y: max(fixed.MulDiv(width, fixed.Num(l.CellPixels.Y), fixed.Num(l.CellPixels.X)), 2)}
	case l.Shape.Diamonds():
		return fixed.Vec{X: width, Y: width / 2}
	}
	return fixed.Vec{X: width, Y: width}
}

// Geometry returns the grid whose cells have a given size.
func (l Layout) Geometry(size fixed.Vec) grid.Geometry {
	stagger := grid.Stagger{Size: size, Columns: l.Axis == ShiftColumns, Even: l.Index == ShiftEven}
	switch l.Shape {
	case Square:
		return grid.Square(size)
	case Isometric:
		return grid.Isometric(size)
	case Oblique:
		const parts = 16
		return grid.Oblique(size, fixed.Vec{
			X: fixed.MulDiv(l.Skew.X, size.X, fixed.FromInt(cmp.Or(l.CellPixels.X, parts))), Y: fixed.MulDiv(l.Skew.Y, size.Y, fixed.FromInt(cmp.Or(l.CellPixels.Y, parts))),
		})
	case Hex:
		stagger.Side = size.Y.Mul(l.HexSide)
		if stagger.Columns {
			stagger.Side = size.X.Mul(l.HexSide)
		}
	}
	return grid.Staggered(stagger)
}
