package rules

import (
	"image"

	"tilewright/world/tile"
)

// LaidTile is one tile that a rule lays.
type LaidTile struct {
	Rule *Rule
	// Anchor is the cell where the rule's pattern was found.
	Anchor image.Point
	Cell   tile.Cell
	// Corner is the top left of the cell-sized box that the tile hangs in, in the art's pixels from the layer's top left.
	Corner image.Point
}

// Trace runs the rules on a rectangular map without changing it, and reports every tile that they lay, even one that
// is covered or lies off the map. A file format that says where each tile came from needs this.
func (r *Rules) Trace(report func(LaidTile)) {
	if r.SourceLayer() == nil || r.Layer() == nil {
		return
	}
	w := &worker{report: report}
	w.begin(r.newJob(r.compiled()))
	w.match(w.extent)
}
