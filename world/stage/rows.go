package stage

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/tilemap"
)

// sortOffsetOf returns the height, relative to a cell's center, that the cell is sorted at. It is the lowest point at
// which the cell is at its widest: a square's bottom, or a diamond's middle. Anything that stands lower is in front.
func sortOffsetOf(geometry grid.Geometry) fixed.Num {
	return slices.MinFunc(geometry.Corners(), func(a, b fixed.Vec) int { return int(cmp.Or(a.X-b.X, a.Y-b.Y)) }).Y
}

// rowsNear yields, back to front, the cells whose pictures can touch an area measured from the layer's position.
func rowsNear(m *tilemap.Tilemap, area fixed.Box) iter.Seq[grid.Row] {
	geometry, appearance := m.Geometry(), m.Appearance()
	maxBox := appearance.ToWorld(appearance.MaxBox, geometry)
	if surface := m.Surface(); surface != nil {
		maxBox.Max.Y += surface.MaxLift()
	}
	return RowsWithin(geometry, fixed.Box{Min: area.Min.Sub(maxBox.Max), Max: area.Max.Sub(maxBox.Min)}, m.Cells().Bounds())
}

// RowsWithin yields, back to front, the rows of the cells inside bounds whose centers are in a box.
func RowsWithin(geometry grid.Geometry, centers fixed.Box, bounds image.Rectangle) iter.Seq[grid.Row] {
	return func(yield func(grid.Row) bool) {
		for row := range geometry.Rows(grid.Covering(geometry, centers).Intersect(bounds)) {
			row = grid.Within(geometry, row, centers)
			if row.Count > 0 && !yield(row) {
				return
			}
		}
	}
}
