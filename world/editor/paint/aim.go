package paint

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// Aim is the preview for picking a tile: the cell's outline, with nothing over its tile.
func (p *Painter) Aim(at Pointer) *Preview {
	layer, cell := p.sighted(at)
	return &Preview{Map: layer, Outline: grid.One(cell)}
}

// sighted is the tile that is drawn under the pointer, which for a tall one is not the cell there.
func (p *Painter) sighted(at Pointer) (*tilemap.Tilemap, image.Point) {
	layers := []*tilemap.Tilemap{at.Map}
	if p.smartOn(at.Map) {
		layers = inSight(at.Map)
	}
	for _, layer := range layers {
		if cell, found := stage.CellDrawnAt(layer, at.At); found {
			return layer, cell
		}
	}
	return at.Map, at.cell()
}
