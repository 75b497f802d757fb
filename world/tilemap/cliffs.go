package tilemap

import (
	"image"

	"tilewright/physics/tiles"
	"tilewright/world/tilemap/relief"
)

// cliffLayer presents the cliffs of raised ground as collision shapes. It implements tiles.Layer.
type cliffLayer struct {
	surface *relief.Surface
	shapes  *tiles.ShapeSet
	// edits holds the box of cells that each change of the heights touched.
	edits []image.Rectangle
}

// Version implements tiles.Layer.
func (l *cliffLayer) Version() uint64 { return uint64(len(l.edits)) }

// ChangedSince implements tiles.Layer.
func (l *cliffLayer) ChangedSince(version uint64, cells image.Rectangle) (changed image.Rectangle) {
	for _, edit := range l.edits[version:] {
		changed = changed.Union(edit.Intersect(cells))
	}
	return changed
}

// ReadShapes implements tiles.Layer.
func (l *cliffLayer) ReadShapes(start image.Point, into []tiles.ShapeID) {
	clear(into)
	if !l.surface.Any(image.Rectangle{Min: start, Max: start.Add(image.Pt(len(into), 1))}.Inset(-1)) {
		return
	}
	for i := range into {
		into[i] = l.shapes.Cliffs(l.surface.Cliffs(start.Add(image.Pt(i, 0))))
	}
}

// Joins implements tiles.Layer.
func (*cliffLayer) Joins(_, _ image.Point) bool { return false }

// cliffWalls returns the collision grid of the map's cliffs, or nil if the map is flat. The grid is kept from one change
// of the heights to the next, so that only the cells near a change are read again.
func (c *collisionCompiler) cliffWalls() *Walls {
	const mostEdits = 1024
	surface, old := c.root.Surface(), c.cliffs
	c.cliffs = nil
	if surface == nil {
		return nil
	}
	if old != nil && old.Shapes == c.shapes.set && old.Size == c.size && old.Layers[0].Version() < mostEdits {
		layer := old.Layers[0].(*cliffLayer)
		if changed := surface.ChangedSince(layer.surface, image.Rectangle{Max: c.size}); !changed.Empty() {
			layer.edits = append(layer.edits, changed)
		}
		layer.surface, c.cliffs = surface, old
		return old
	}
	def := tiles.GridDef{Shapes: c.shapes.set, Size: c.size, Layers: []tiles.Layer{&cliffLayer{surface: surface, shapes: c.shapes.set}}}
	c.cliffs = &Walls{Grid: tiles.NewGrid(def), Owner: c.root, root: c.root}
	return c.cliffs
}
