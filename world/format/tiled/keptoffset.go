package tiled

import (
	"tilewright/physics/fixed"
	"tilewright/world/scene"
)

// KeptOffset implements mapobject.OffsetKeeper. Saving leaves a layer of objects at the offset that it was read with,
// however it or the map's edges have moved, and gives the objects other coordinates. An infinite map has no edges.
func (d *TiledData) KeptOffset(layer *scene.Entity) (offset fixed.Vec, kept bool) {
	if d.Map.node == nil || d.Map.node.flag("infinite", false) || !hasOnlyLayerComponents(layer) {
		return offset, false
	}
	for e := layer; e != d.Entity(); e = e.Parent() {
		if n := tiledDataOf(e).Layer.node; n != nil {
			own := offsetOf(n)
			offset = offset.Add(fixed.V(own.x, own.y))
		}
	}
	return offset, true
}
