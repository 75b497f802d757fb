package paint

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/world/tilemap"
)

// slowCells is how many cells a quick machine changes in a frame or two.
const slowCells = 1 << 22

func cellsIn(size image.Point) int { return size.X * size.Y }

// dressing is how many times longer a cell takes to change where rules follow it.
func dressing(layer *tilemap.Tilemap) int {
	if layer != nil && layer.Followers() != nil {
		return 1 << 4
	}
	return 1
}

// Slow says whether the next Press, or in a drag its Release, may take long enough to need a progress bar.
func (p *Painter) Slow(at Pointer) bool {
	var box image.Rectangle
	switch d := p.drag; {
	case p.Pasting(at.Map):
		return p.pasting.clip.Slow() || cellsIn(p.pasting.clip.Size())*dressing(at.Map) > slowCells
	case d != nil && d.carrying && d.moved:
		return p.SlowSelection(at.Map)
	case d != nil && !d.grabbing && p.tool.SelectsCells():
		return at.Map.Width()*at.Map.Height() > slowCells && (p.tool != BoxSelect || d.how != Replace)
	case d != nil && !d.grabbing && (p.tool == Rectangle || p.tool == Ellipse):
		box = grid.Between(d.start, d.last)
	case d == nil && p.tool == Fill:
		box = extentOf(p.flooding(at))
	}
	effort := cellsIn(box.Size()) * max(len(p.stamp.layers), 1) * dressing(at.Map)
	switch {
	case p.prefab != "":
		effort *= 1 << 13
	case p.terrain != "":
		effort *= 1 << 7
	case p.MirrorX || p.MirrorY || p.Smart:
		effort *= 1 << 5
	}
	return effort > slowCells
}
