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
	// ink, if set, gives the tile for each cell in place of the stamp. The stamp then only lists the tiles that can
	// come up.
	ink tile.Source
	// layer is the index of the stamp's layer that this operation paints, for a stamp of several layers.
	layer int
}

var eraser = tile.Single(tile.Empty)

func (c paintOp) at(cell image.Point) tile.Cell {
	if c.ink != nil {
		return c.ink.At(cell)
	}
	return c.stamp.At(cell.Sub(c.anchor))
}

func (c paintOp) shifted(by image.Point) paintOp {
	c.area, c.anchor = tile.Shifted(c.area, by), c.anchor.Add(by)
	if c.ink != nil {
		c.ink = tile.Moved(c.ink, by)
	}
	return c
}

// withCells returns the operation with each of its tiles passed through a function.
func (c paintOp) withCells(change func(tile.Cell) tile.Cell) paintOp {
	c.stamp = withCells(c.stamp, change)
	if c.ink != nil {
		ink := c.ink
		c.ink = tile.SourceFunc(func(at image.Point) tile.Cell {
			if cell := ink.At(at); cell != tile.Empty {
				return change(cell)
			}
			return tile.Empty
		})
	}
	return c
}

// covered is the part of the area that is really changed, which leaves out the holes in the stamp.
func (c paintOp) covered() tile.Area {
	if c.ink == nil && c.stamp.Erases() || !slices.Contains(c.stamp.Cells, tile.Empty) {
		return c.area
	}
	return tile.Where(c.area, func(at image.Point) bool { return c.at(at) != tile.Empty })
}

func (c paintOp) paint(layer *tilemap.Tilemap) error {
	if layer.Locked {
		return CheckUnlocked(layer)
	} else if c.ink != nil {
		return layer.Writer().Lay(c.area, c.ink)
	}
	return layer.Writer().Paint(c.area, c.stamp, c.anchor)
}

// perLayer makes one operation for each of the stamp's layers. If the pointer erases, so do the operations.
func (b *Brush) perLayer(at Pointer, opOf func(layer int, stamp placedStamp) paintOp) (ops []paintOp) {
	for i, stamp := range b.stamp.parts() {
		c := opOf(i, placedStamp{stamp, b.stamp.corner})
		c.layer = i
		if at.Erase {
			c.stamp, c.ink = eraser, nil
		}
		ops = append(ops, c)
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
func (b *Brush) stampLayerRefs() (places []LayerRef) {
	for _, layer := range b.stamp.layers {
		places = append(places, layer.ref)
	}
	return places
}

func areaOf(tiles []placedTile) tile.Area {
	area := setOf()
	for _, t := range tiles {
		area.add(t.at)
	}
	return area
}
