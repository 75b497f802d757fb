package stage

import (
	"image"
	"iter"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// orderSpan is wider than the range of Order, so that a layer's type outranks its Order.
const orderSpan = 1 << 16

// LayerOrder returns the order that a layer is drawn in. That is its Order, except that Overlay layers go over all
// sprites, and Fog Of War over those.
func LayerOrder(m *tilemap.Tilemap) int {
	switch m.LayerType {
	case tilemap.Overlay:
		return orderSpan + m.Order
	case tilemap.FogOfWar:
		return 2*orderSpan + m.Order
	}
	return m.Order
}

// CellDrawnAt returns the cell of a layer whose picture is on top at a point in the world. With tall tiles, that need
// not be the cell under the point.
func CellDrawnAt(m *tilemap.Tilemap, point fixed.Vec) (image.Point, bool) {
	rows := slices.Collect(rowsNear(m, fixed.Around(point.Sub(m.Entity().Position()))))
	if !m.Appearance().DrawOrder.Upward() {
		slices.Reverse(rows)
	}
	for _, row := range rows {
		if cell, found := drawnInRow(m, row, point); found {
			return cell, true
		}
	}
	return image.Point{}, false
}

// rowsNear yields, back to front, the cells whose pictures can touch an area measured from the layer's position.
func rowsNear(m *tilemap.Tilemap, area fixed.Box) iter.Seq[grid.Row] {
	geometry, appearance := m.Geometry(), m.Appearance()
	maxBox := appearance.ToWorld(appearance.MaxBox, geometry)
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

// drawnInRow returns the frontmost cell of a row whose picture is not transparent at a point.
func drawnInRow(m *tilemap.Tilemap, row grid.Row, point fixed.Vec) (image.Point, bool) {
	for i := range row.Count {
		at := row.Cell(row.Count - 1 - i)
		if m.Appearance().DrawOrder.Leftward() {
			at = row.Cell(i)
		}
		cell, box := m.Cells().At(at), m.PictureOf(at)
		if cell == tile.Empty {
			continue
		}
		picture, turn := m.Appearance().Picture(cell)
		size := turn.Fit(picture.Size)
		if pixel := pixelAt(box, size, point); pixel.In(image.Rectangle{Max: size}) {
			if from := turn.Source(pixel, picture.Size); from.In(picture.Bounds()) && picture.Row(from.Y)[from.X] != 0 {
				return at, true
			}
		}
	}
	return image.Point{}, false
}

// pixelAt returns the pixel under a point, for a picture of some size that is stretched over a box.
func pixelAt(box fixed.Box, pixels image.Point, point fixed.Vec) image.Point {
	size := box.Size()
	return image.Pt(fixed.FloorDiv((point.X-box.Min.X)*fixed.Num(pixels.X), max(size.X, 1)), fixed.FloorDiv((box.Max.Y-point.Y)*fixed.Num(pixels.Y), max(size.Y, 1)))
}
