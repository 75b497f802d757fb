package tile

import (
	"image"
	"iter"
)

// FilledChunks yields the cells of each chunk that is stored under a box of cells.
func (g *Grid) FilledChunks(cells image.Rectangle) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		for key, box := range g.chunks(cells) {
			if g.slot(key).chunk != nil && !yield(box.Intersect(g.Bounds())) {
				return
			}
		}
	}
}
