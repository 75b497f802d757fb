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

// orders is more than the span of every Order, so that a layer's type counts before it.
const orders = 1 << 16

// LayerOrder is where a layer is drawn: by its Order, but Overlay over all sprites and Fog Of War over that.
func LayerOrder(m *tilemap.Tilemap) int {
	switch m.LayerType {
	case tilemap.Overlay:
		return orders + m.Order
	case tilemap.FogOfWar:
		return 2*orders + m.Order
	}
	return m.Order
}

// CellDrawnAt is the cell of a layer whose picture is on top at a point in the world.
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
	geometry, look := m.Geometry(), m.Appearance()
	reach := look.ToWorld(look.MaxBox, geometry)
	return RowsWithin(geometry, fixed.Box{Min: area.Min.Sub(reach.Max), Max: area.Max.Sub(reach.Min)}, m.Cells().Bounds())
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
		face, turn := m.Appearance().Picture(cell)
		size := turn.Fit(face.Size)
		if pixel := pixelAt(box, size, point); pixel.In(image.Rectangle{Max: size}) {
			if from := turn.Source(pixel, face.Size); from.In(face.Bounds()) && face.Row(from.Y)[from.X] != 0 {
				return at, true
			}
		}
	}
	return image.Point{}, false
}

// pixelAt is the pixel under a point, of a picture drawn in a box.
func pixelAt(box fixed.Box, pixels image.Point, point fixed.Vec) image.Point {
	size := box.Size()
	return image.Pt(fixed.FloorDiv((point.X-box.Min.X)*fixed.Num(pixels.X), max(size.X, 1)), fixed.FloorDiv((box.Max.Y-point.Y)*fixed.Num(pixels.Y), max(size.Y, 1)))
}
