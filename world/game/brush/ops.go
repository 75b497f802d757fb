package brush

import (
	"image"
	"slices"

	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// paintOp is the one operation that every tool comes down to: a stamp repeated over an area. anchor is a cell where a
// copy of the stamp has its top left.
type paintOp struct {
	area   tile.Area
	stamp  tile.Stamp
	anchor image.Point
	// source, if set, gives the tile for each cell in place of the stamp. The stamp then only lists the tiles that can
	// come up.
	source tile.Source
	// layer is the index of the stamp's layer that this operation paints, for a stamp of several layers.
	layer int
}

var eraser = tile.Single(tile.Empty)

func (op paintOp) at(cell image.Point) tile.Cell {
	if op.source != nil {
		return op.source.At(cell)
	}
	return op.stamp.At(cell.Sub(op.anchor))
}

func (op paintOp) shifted(by image.Point) paintOp {
	op.area, op.anchor = tile.Shifted(op.area, by), op.anchor.Add(by)
	if op.source != nil {
		op.source = tile.Moved(op.source, by)
	}
	return op
}

// withCells returns the operation with each of its tiles passed through a function.
func (op paintOp) withCells(change func(tile.Cell) tile.Cell) paintOp {
	op.stamp = withCells(op.stamp, change)
	if op.source != nil {
		source := op.source
		op.source = tile.SourceFunc(func(at image.Point) tile.Cell {
			if cell := source.At(at); cell != tile.Empty {
				return change(cell)
			}
			return tile.Empty
		})
	}
	return op
}

// covered is the part of the area that is really changed, which leaves out the holes in the stamp.
func (op paintOp) covered() tile.Area {
	if op.source == nil && op.stamp.Erases() || !slices.Contains(op.stamp.Cells, tile.Empty) {
		return op.area
	}
	return tile.Where(op.area, func(at image.Point) bool { return op.at(at) != tile.Empty })
}

func (op paintOp) paint(layer *tilemap.Tilemap) error {
	if layer.Locked {
		return CheckUnlocked(layer)
	} else if op.source != nil {
		return layer.Writer().Lay(op.area, op.source)
	}
	return layer.Writer().Paint(op.area, op.stamp, op.anchor)
}

// perLayer makes one operation for each of the stamp's layers. If the pointer erases, so do the operations.
func (b *Brush) perLayer(at Pointer, opOf func(layer int, stamp placedStamp) paintOp) (ops []paintOp) {
	for i, stamp := range b.stamp.parts() {
		op := opOf(i, placedStamp{stamp, b.stamp.corner})
		op.layer = i
		if at.Erase {
			op.stamp, op.source = eraser, nil
		}
		ops = append(ops, op)
	}
	return ops
}

// repeated covers an area with copies of the stamp or, in the Random and Scatter modes, with random tiles from it.
func (b *Brush) repeated(at Pointer, area tile.Area, anchor image.Point) []paintOp {
	return b.perLayer(at, func(layer int, stamp placedStamp) paintOp {
		if b.Mode != Plain {
			return b.randomOp(at.Map, layer, area)
		}
		return paintOp{area: area, stamp: stamp.pattern(b.geometry, anchor), anchor: anchor}
	})
}

// stampsWhole says whether a stroke puts down whole stamps of several cells. If not, Size decides its width.
func (b *Brush) stampsWhole() bool { return len(b.stamp.Cells) > 1 && b.Mode == Plain }

// allowed cuts an area down to the cells that may be changed: the selected cells, and for erasing the map's own.
func (b *Brush) allowed(at Pointer, area tile.Area) tile.Area {
	switch selected := b.Selected(at.Map); {
	case at.onCorner: // terrainPieces checks the four cells round each corner against the selection.
	case selected != nil:
		return tile.Intersect(area, selected)
	case at.Erase && b.prefab == "" && b.terrainFor(at) == nil:
		return tile.Intersect(area, Whole(at.Map))
	}
	return area
}

// stampLayerRefs lists the layers that the stamp was taken from, or nothing for a stamp that goes on any layer.
func (b *Brush) stampLayerRefs() (refs []LayerRef) {
	for _, layer := range b.stamp.layers {
		refs = append(refs, layer.ref)
	}
	return refs
}
