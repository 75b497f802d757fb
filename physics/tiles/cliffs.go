package tiles

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/physics/path"
	"tilewright/physics/shape"
)

// Cliffs returns the shape of a diamond that has cliffs along some of its sides.
func (s *ShapeSet) Cliffs(sides grid.SideSet) ShapeID {
	if sides == 0 || s.cliffs[sides] != Open {
		return s.cliffs[sides]
	}
	cliffs, corners := &Shape{Cliffs: sides}, grid.Isometric(s.geometry.CellSize()).Corners()
	for i, from := range corners {
		if sides>>i&1 != 0 {
			cliffs.Pieces = append(cliffs.Pieces, shape.Polygon(from, corners[(i+1)%len(corners)]))
		}
	}
	s.cliffs[sides] = s.add(cliffs)
	return s.cliffs[sides]
}

// CrossesCliff reports whether a grid.Step from a cell to its neighbor crosses a cliff.
func (b *Blocking) CrossesCliff(from, step image.Point) bool {
	return b.Cliffs != nil && grid.Crosses(b.Cliffs.Geometry, from, step, func(cell image.Point) grid.SideSet { return b.Cliffs.At(cell).Cliffs })
}

// copyCliffs brings the cliffs of the path grid up to date. all says that the grid is new.
func (p *Paths) copyCliffs(cliffs *Grid, all bool) {
	cells, layer := image.Rectangle{Max: cliffs.Size}, cliffs.Layers[0]
	if !all {
		cells = layer.ChangedSince(p.cliffsVersion, cells)
	}
	p.cliffsVersion = layer.Version()
	for key := range chunksUnder(cells) {
		var sides path.Cliffs
		if c := cliffs.chunkAt(key.X*ChunkSide, key.Y*ChunkSide); c.shapes != nil {
			for i, id := range c.shapes {
				sides[i] = cliffs.Shapes.shapes[id].Cliffs
			}
		}
		p.grid.SetCliffs(key, sides)
	}
}
