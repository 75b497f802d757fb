package tilemap

import "image"

// Ungrow shrinks the shared grid towards a box of cells, as far as that cuts off none of its Content.
// Nothing moves on screen. Call it inside an edit.
func (m *Tilemap) Ungrow(cells image.Rectangle) {
	whole := image.Rectangle{Max: m.Size()}
	if cells = cells.Intersect(whole); cells == whole || cells.Empty() {
		return
	}
	for _, layer := range m.Layers() {
		layer.eachFollower(func(f Follower) { f.Cutting(layer, cells) })
	}
	frame := cells.Union(m.Content()).Intersect(whole)
	frame.Min = m.Aligned(frame.Min)
	m.setEdges(frame, cells)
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
