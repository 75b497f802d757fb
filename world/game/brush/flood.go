package brush

import (
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/game/brush/terrain"
	"tilewright/world/tile"
)

// floodCache remembers a flooded area and the state of the layer it was found on. The area is the answer for every
// cell in it, until the layer changes.
type floodCache struct {
	area     *tile.Mask
	cells    *tile.Grid
	version  uint64
	size     image.Point
	geometry grid.Geometry
	terrain  *terrain.Terrain
}

// floodsAt returns the flooded area for each mirror image of the pointer, in the order of reflections. Images that
// fall in the same area get the same mask.
func (b *Brush) floodsAt(at Pointer) (areas []*tile.Mask) {
	known := slices.Clone(b.floods[:])
	for i, r := range b.reflections(at) {
		cell := r.of(at.Cell())
		from := at
		from.At = at.Map.CellCenter(cell)
		m, ground := b.floodLayer(from), b.terrainFor(Pointer{Map: at.Map})
		now := floodCache{nil, m.Cells(), m.Cells().Version(), m.Size(), m.Geometry(), ground}
		found := slices.IndexFunc(known, func(f floodCache) bool { now.area = f.area; return now == f && f.area.Has(cell) })
		switch {
		case found >= 0:
		case ground != nil:
			now.area = ground.MergeEquivalent(m.Cells()).Flood(cell, m.Size(), m.Geometry())
		default:
			now.area = m.Flood(cell)
		}
		b.floods[i] = now
		known = append(known, now)
		areas = append(areas, now.area)
	}
	return areas
}
