package tilemap

import (
	"image"
	"reflect"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/scene"
)

// Covers is the box round the cells that have a value.
func (s Sparse[T]) Covers() (box image.Rectangle) {
	for cell := range s.All() {
		box = box.Union(grid.One(cell))
	}
	return box
}

// Ungrow shrinks the shared grid towards a box of cells, as far as that cuts off no tile and no
// cell's data. Nothing moves on screen. Call it inside an edit.
func (m *Tilemap) Ungrow(cells image.Rectangle) {
	layers, whole := m.Layers(), image.Rectangle{Max: m.Size()}
	if whole.In(cells) {
		return
	}
	for _, layer := range layers {
		if scene.Get[Follower](layer.Entity()) == nil {
			cells = cells.Union(layer.cells.Used())
		}
		for _, c := range layer.Entity().Components() {
			for _, f := range c.Type().Fields {
				if f.Computed {
					continue
				}
				if table, ok := reflect.TypeAssert[interface{ Covers() image.Rectangle }](f.Storage(reflect.ValueOf(c))); ok {
					cells = cells.Union(table.Covers())
				}
			}
		}
	}
	if cells = cells.Intersect(whole); cells.Empty() {
		return
	}
	steady, period := cells, m.Geometry().Period()
	for _, layer := range layers {
		layer.eachFollower(func(f Follower) { f.Cutting(layer, steady) })
		cells = cells.Union(layer.cells.Used()) // What its Follower has left.
	}
	cells.Min = image.Pt(period.X*fixed.FloorDiv(cells.Min.X, period.X), period.Y*fixed.FloorDiv(cells.Min.Y, period.Y))
	m.setEdges(cells, steady)
}

// setEdges makes a box of cells the shared grid, and moves all that names its cells. Those in steady stay as they were.
func (m *Tilemap) setEdges(frame, steady image.Rectangle) {
	layers, geometry, all := m.Layers(), m.Geometry(), frame.Union(image.Rectangle{Max: m.Size()})
	for _, layer := range layers {
		layer.reframe(frame)
	}
	if frame.Min != (image.Point{}) {
		slide(layers, geometry.Center(frame.Min).Sub(geometry.Center(image.Point{})))
		layers[0].keepVariants(frame.Min.Mul(-1))
		shiftNames(layers, frame.Min.Mul(-1))
	}
	m.reframed(all.Sub(frame.Min), steady.Sub(frame.Min))
}
