package paint

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/world/tile"
)

// sited is a stamp and the cell at its top left, which on shifted rows decides its shape.
type sited struct {
	tile.Stamp
	corner image.Point
}

func (s sited) box() image.Rectangle { return image.Rectangle{Max: s.Size}.Add(s.corner) }

// carried lists the stamp's cells as they lie when its top left goes to another cell, turned about that.
func (s sited) carried(g grid.Geometry, to image.Point, turn tile.Turn) []placed {
	tiles := make([]placed, len(s.Cells))
	for i, cell := range s.Cells {
		step := grid.Step(g, s.corner, s.corner.Add(image.Pt(i%s.Size.X, i/s.Size.X)))
		tiles[i] = placed{grid.Stepped(g, to, grid.TurnStep(g, step, turn.Mirrored(), turn.Degrees())), tile.Of(cell.Tile(), cell.Turn().Then(turn))}
	}
	return tiles
}

// moved is the stamp, in the same shape on screen, with its top left carried to another cell.
func (s sited) moved(g grid.Geometry, to image.Point, turn tile.Turn) sited {
	if turn == tile.AsDrawn && to.Sub(s.corner).Mod(image.Rectangle{Max: g.Period()}) == (image.Point{}) {
		return sited{s.Stamp, to}
	}
	tiles := s.carried(g, to, turn)
	box := boundsOf(tiles)
	return sited{gathered(tiles, box), box.Min}
}

// gathered puts tiles in a stamp, going round at the box's edges.
func gathered(tiles []placed, box image.Rectangle) tile.Stamp {
	stamp := tile.Stamp{Size: box.Size(), Cells: make([]tile.Cell, box.Dx()*box.Dy())}
	for _, t := range tiles {
		at := t.at.Mod(box).Sub(box.Min)
		stamp.Cells[at.Y*box.Dx()+at.X] = t.cell
	}
	return stamp
}

// pattern is the stamp to repeat from a cell so that every copy has its shape. An odd
// number of shifted rows takes two copies to come round.
func (s sited) pattern(g grid.Geometry, from image.Point) tile.Stamp {
	if len(s.Cells) == 1 || g.Period() == image.Pt(1, 1) {
		return s.Stamp
	}
	odd := s.Size.Mod(image.Rectangle{Max: g.Period()})
	second := image.Pt(odd.X*s.Size.X, odd.Y*s.Size.Y)
	tiles := append(s.carried(g, from, tile.AsDrawn), s.carried(g, from.Add(second), tile.AsDrawn)...)
	return gathered(tiles, image.Rectangle{Max: s.Size.Add(second)}.Add(from))
}

// cellSet is an area of cells added one by one.
type cellSet struct {
	bounds image.Rectangle
	words  map[image.Point]uint32
}

func setOf(cells ...image.Point) *cellSet {
	s := &cellSet{words: map[image.Point]uint32{}}
	for _, cell := range cells {
		s.add(cell)
	}
	return s
}

func (s *cellSet) add(cell image.Point) {
	s.bounds = s.bounds.Union(grid.One(cell))
	s.words[image.Pt(cell.X>>5, cell.Y)] |= 1 << (cell.X & 31)
}

func (s *cellSet) Bounds() image.Rectangle { return s.bounds }

func (s *cellSet) Bits(start image.Point) uint32 {
	word := func(x int) uint64 { return uint64(s.words[image.Pt(x, start.Y)]) }
	return uint32((word(start.X>>5+1)<<32 | word(start.X>>5)) >> (start.X & 31))
}
