package brush

import (
	"image"
	"slices"

	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// paintOp is what any tool comes down to: a stamp, whose top left is at anchor, repeated over an area.
type paintOp struct {
	area   tile.Area
	stamp  tile.Stamp
	anchor image.Point
	// ink, if set, gives the cells, and the stamp only lists them.
	ink tile.Source
	// layer is which of the brush's layers the coat is for, if the brush has any.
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

// withCells is the coat with each cell that has a tile passed through a function.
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

// covered is the part of a coat's area that gets a tile, or is erased.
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

// perLayer makes a coat of the brush's stamp, or of each of its layers.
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

// repeated covers an area with the brush's stamp, or with its tiles by chance.
func (b *Brush) repeated(at Pointer, area tile.Area, anchor image.Point) []paintOp {
	return b.perLayer(at, func(layer int, stamp placedStamp) paintOp {
		if b.Mode != Plain {
			return b.randomOp(at.Map, layer, area)
		}
		return paintOp{area: area, stamp: stamp.pattern(b.geometry, anchor), anchor: anchor}
	})
}

// stampsWhole says whether the Brush puts down a stamp, and not its tip.
func (b *Brush) stampsWhole() bool { return len(b.stamp.Cells) > 1 && b.Mode == Plain }

// allowed is the part of an area that the pointer may change.
func (b *Brush) allowed(at Pointer, area tile.Area) tile.Area {
	switch selected := b.Selected(at.Map); {
	case at.onCorner: // The cells round a corner are held to the selection one by one.
	case selected != nil:
		return tile.Intersect(area, selected)
	case at.Erase && b.prefab == "" && b.terrainFor(at) == nil:
		return tile.Intersect(area, Whole(at.Map))
	}
	return area
}

// stampLayerRefs are those of a stamp that was taken from several layers.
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
