package tile

import (
	"image"
	"slices"

	"tilewright/physics/grid"
)

// Stamp is a box of cells to paint with. Its empty cells leave the map as it is, but a
// stamp of one empty cell erases.
type Stamp struct {
	Size  image.Point
	Cells []Cell // a row at a time
}

// Single is the stamp of one cell.
func Single(cell Cell) Stamp { return Stamp{image.Pt(1, 1), []Cell{cell}} }

// Cut copies a box of cells into a stamp.
func (g *Grid) Cut(cells image.Rectangle) Stamp {
	stamp := Stamp{cells.Size(), make([]Cell, cells.Dx()*cells.Dy())}
	for y := range cells.Dy() {
		g.Read(grid.Row{Start: cells.Min.Add(image.Pt(0, y)), Step: image.Pt(1, 0), Count: cells.Dx()}, stamp.Cells[y*cells.Dx():])
	}
	return stamp
}

// At is the stamp's cell at an offset from its top left; the stamp repeats for ever.
func (s Stamp) At(offset image.Point) Cell {
	offset = offset.Mod(image.Rectangle{Max: s.Size})
	return s.Cells[offset.Y*s.Size.X+offset.X]
}

// Erases says whether the stamp clears the cells that it is put on.
func (s Stamp) Erases() bool { return len(s.Cells) == 1 && s.Cells[0] == Empty }

// pattern is a stamp prepared for painting whole rows. Each row repeats for an extra ChunkSide cells, so that a chunk's
// row can be copied starting from any column.
type pattern struct {
	size             image.Point
	tiles            []uint16
	turns            []Turn
	turned, hasHoles bool
}

func (s Stamp) pattern() *pattern {
	p := &pattern{size: s.Size, hasHoles: len(s.Cells) > 1 && slices.Contains(s.Cells, Empty)}
	for y := range s.Size.Y {
		for x := range s.Size.X + ChunkSide {
			cell := s.Cells[y*s.Size.X+x%s.Size.X]
			p.tiles, p.turns, p.turned = append(p.tiles, uint16(cell)), append(p.turns, cell.Turn()), p.turned || cell.Turn() != AsDrawn
		}
	}
	return p
}

// paint paints the cells whose bits are set, in a chunk that is not shared. The chunk's corner is at offset from the
// pattern's top left.
func (p *pattern) paint(c *chunk, rows *ChunkBits, offset image.Point) {
	offset = offset.Mod(image.Rectangle{Max: p.size})
	if p.turned && c.turns == nil {
		c.turns = new([chunkCells]Turn)
	}
	for y, set := range rows {
		start := offset.Y*(p.size.X+ChunkSide) + offset.X
		if offset.Y++; offset.Y == p.size.Y {
			offset.Y = 0
		}
		from := (*tileRow)(p.tiles[start:])
		if p.hasHoles {
			set &= differing(from, 0)
		}
		blend(c.row(y), from, set)
		if c.turns == nil {
			continue
		}
		into := c.turns[y<<chunkShift:][:ChunkSide]
		for x, turn := range p.turns[start:][:ChunkSide] {
			into[x] ^= (into[x] ^ turn) & -Turn(set&1)
			set >>= 1
		}
	}
}
