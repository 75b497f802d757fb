package rules

import (
	"image"
	"slices"

	"tilewright/world/tile"
)

// readBeyond fills in those cells of a line that are off the source's map, but on a map that adjoins it. inside has a
// bit for each of the line's cells that is on the source's map, and the result has one for each cell that was filled in.
func (w *worker) readBeyond(start image.Point, inside uint64, line []tile.Cell) (filled uint64) {
	for x := range line {
		if inside>>x&1 != 0 {
			continue
		}
		if cell, found := w.beyond.At(start.Add(w.shift).Add(image.Pt(x, 0))); found {
			line[x] = cell
			filled |= 1 << x
		}
	}
	return filled
}

// dressAdjoining dresses the cells of adjoining maps whose rules can see a change to this source.
func (r *Rules) dressAdjoining(changed *tile.Patch) {
	for _, adjoining := range r.SourceLayer().Adjoining() {
		for _, other := range Of(adjoining.Layer) {
			if other.SourceLayer() != adjoining.Layer {
				continue
			}
			seen := expanded(image.Rectangle{Max: adjoining.Layer.Size()}.Sub(other.shift()), other.compiled().reach)
			boxes := changedBoxes(changed, adjoining.Corner.Add(other.shift()))
			other.dress(slices.DeleteFunc(boxes, func(box image.Rectangle) bool { return !box.Overlaps(seen) }), true)
		}
	}
}
