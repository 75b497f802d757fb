package paint

import (
	"fmt"
	"image"

	"tilewright/physics/grid"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Leg is which way a line runs before its corner.
type Leg uint8

// The legs. With NoLeg to say otherwise, a line runs along the row first.
const (
	NoLeg Leg = iota
	AlongRow
	DownColumn
)

// Other puts the corner the other way round.
func (l Leg) Other() Leg {
	if l == DownColumn {
		return AlongRow
	}
	return DownColumn
}

// LineCell is one cell of a line.
type LineCell struct {
	Cell image.Point
	// Way is the way out of the cell, with y up. A lone cell has none.
	Way image.Point
}

// Path is the line from one cell to another, along one way and round a corner.
func Path(from, to image.Point, first Leg) []LineCell {
	var cells []LineCell
	var way image.Point
	for at := from; at != to; {
		step := image.Pt(min(max(to.X-at.X, -1), 1), min(max(to.Y-at.Y, -1), 1))
		if step.X != 0 && (first != DownColumn || step.Y == 0) {
			step.Y = 0
		} else {
			step.X = 0
		}
		way = image.Pt(step.X, -step.Y)
		cells, at = append(cells, LineCell{at, way}), at.Add(step)
	}
	return append(cells, LineCell{to, way})
}

// placed is a tile on its way to a cell.
type placed struct {
	at   image.Point
	cell tile.Cell
}

// line is the brush's tile pointing along a path, or as the brush is turned on a lone cell.
func (p *Painter) line(from, to image.Point, first Leg) []placed {
	var tiles []placed
	path, turn := Path(from, to, first), p.turn
	for i, c := range path {
		if i+1 < len(path) {
			turn = tile.TurnOf(false, grid.Heading(p.geometry, c.Cell, path[i+1].Cell))
		}
		tiles = append(tiles, placed{c.Cell, tile.Of(p.Tile(), turn)})
	}
	return tiles
}

func boundsOf(tiles []placed) (box image.Rectangle) {
	for _, t := range tiles {
		box = box.Union(grid.One(t.at))
	}
	return box
}

func (p *Painter) lay(at Pointer, tiles []placed) error {
	if at.Erase || p.terrainFor(at) != nil {
		return p.once(Line, at, p.repeated(areaOf(tiles), image.Point{}))
	}
	return at.Map.Scene().Do(label(Line, at), func() error {
		shift, err := at.Map.Grow(boundsOf(tiles))
		for i := 0; i < len(tiles) && err == nil; i++ {
			_, err = p.apply(at, coat{area: tile.Box(grid.One(tiles[i].at.Add(shift))), stamp: tile.Single(tiles[i].cell)})
		}
		return err
	})
}

// PaintLine lays a line as the Line tool does, along the row first.
func (p *Painter) PaintLine(m *tilemap.Tilemap, from, to image.Point) error {
	if size := grid.Between(from, to).Size(); max(size.X, size.Y) > tile.MaxSide {
		return fmt.Errorf("a line is at most %d cells across and down", tile.MaxSide)
	}
	p.Suit(m)
	return p.lay(Pointer{Map: m}, p.line(from, to, NoLeg))
}
