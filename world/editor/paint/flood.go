package paint

import (
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/editor/paint/terrain"
	"tilewright/world/tile"
)

// flooded remembers an area found, which serves for every cell in it until the map changes.
type flooded struct {
	area     *tile.Mask
	cells    *tile.Grid
	version  uint64
	size     image.Point
	geometry grid.Geometry
	terrain  *terrain.Terrain
}

// floodsAt gives the area joined to each of the pointer's reflections. Those in one area get the same mask.
func (p *Painter) floodsAt(at Pointer) (areas []*tile.Mask) {
	known := slices.Clone(p.floods[:])
	for i, r := range p.reflections(at) {
		cell := r.of(at.cell())
		from := at
		from.At = at.Map.CellCenter(cell)
		m, ground := p.floodLayer(from), p.terrainFor(Pointer{Map: at.Map})
		now := flooded{nil, m.Cells(), m.Cells().Version(), m.Size(), m.Geometry(), ground}
		found := slices.IndexFunc(known, func(f flooded) bool { now.area = f.area; return now == f && f.area.Has(cell) })
		switch {
		case found >= 0:
		case ground != nil:
			now.area = ground.Alike(m.Cells()).Flood(cell, m.Size(), m.Geometry())
		default:
			now.area = m.Flood(cell)
		}
		p.floods[i], known, areas = now, append(known, now), append(areas, now.area)
	}
	return areas
}
