package types

import (
	"image"
	"strconv"

	"tilewright/physics/fixed"
)

// LDtk's points are cells of their layer, and scripts get each as a class with a column cx and a row cy. In these
// functions, at is the entity's place in the layer and grid is the size of a cell, both in pixels.

// CellOf returns the cell that a point is in.
func CellOf(point fixed.Vec, at image.Point, grid int) image.Point {
	pixel := point.Floor().Add(at)
	return image.Pt(fixed.FloorDiv(pixel.X, grid), fixed.FloorDiv(pixel.Y, grid))
}

// PointIn returns the point in the middle of a cell.
func PointIn(cell, at image.Point, grid int) fixed.Vec {
	half := fixed.FromInt(grid) / 2
	return fixed.FromPoint(cell.Mul(grid).Sub(at)).Add(fixed.Vec{X: half, Y: half})
}

// AsCells returns a point as a class, a path as a list of those, and any other property as it is.
func (p Property) AsCells(at image.Point, grid int) Property {
	var cells PropertyList
	for _, point := range p.Points() {
		cell := CellOf(point, at, grid)
		members := PropertyList{{Name: "cx", Type: IntType, Value: strconv.Itoa(cell.X)}, {Name: "cy", Type: IntType, Value: strconv.Itoa(cell.Y)}}
		cells = append(cells, Property{Type: ClassType, Inside: members})
	}
	switch {
	case p.Type == PathType:
		return Property{Name: p.Name, Type: ListType, Inside: cells}
	case len(cells) == 1:
		return Property{Name: p.Name, Type: ClassType, Inside: cells[0].Inside}
	}
	return p
}

// WithCells is the reverse of AsCells: it gives a point or a path the cells that a class or a list holds.
func (p Property) WithCells(cells Property, at image.Point, grid int) Property {
	items := cells.Inside
	if cells.Type == ClassType {
		items = PropertyList{cells}
	}
	points := make([]fixed.Vec, len(items))
	for i, item := range items {
		_, column := item.Inside.Find("cx")
		_, row := item.Inside.Find("cy")
		x, _ := strconv.Atoi(column.Value) // What is no whole number counts as 0.
		y, _ := strconv.Atoi(row.Value)
		points[i] = PointIn(image.Pt(x, y), at, grid)
	}
	return p.WithPoints(points...)
}
