package path

import (
	"encoding/binary"
	"image"
	"math/bits"
)

// transposed swaps a chunk's columns and rows, by swapping ever smaller blocks.
func transposed(c Chunk) Chunk {
	for size, low := Side/2, uint32(0xFFFF); size > 0; size, low = size/2, low^low<<(size/2) {
		for y := 0; y < Side; y = (y + size + 1) &^ size {
			differ := (c[y]>>size ^ c[y+size]) & low
			c[y], c[y+size] = c[y]^differ<<size, c[y+size]^differ
		}
	}
	return c
}

// plane is a copy of the open cells, stored in lines that run in one of the four directions, so that a scan in that
// direction reads from low bits to high. There is a blocked line on each side, and a blocked word after each line.
type plane struct {
	bits             []byte
	stride, last     int
	upright, reverse bool
}

func newPlane(way int, size image.Point) plane {
	p := plane{upright: ways[way].X == 0, reverse: ways[way].X+ways[way].Y < 0}
	if p.upright {
		size = image.Pt(size.Y, size.X)
	}
	p.stride, p.last = size.X/8+8, size.X-1
	p.bits = make([]byte, p.stride*(size.Y+2))
	return p
}

// locate gives where a cell's line starts in bits, and how far along it the cell is.
func (p *plane) locate(cell image.Point) (line, along int) {
	line, along = cell.Y, cell.X
	if p.upright {
		line, along = along, line
	}
	if p.reverse {
		along = p.last - along
	}
	return (line + 1) * p.stride, along
}

func (p *plane) set(key image.Point, rows, columns *Chunk) {
	if p.upright {
		rows = columns
	}
	line, along := p.locate(key.Mul(Side))
	for i, row := range rows {
		if p.reverse {
			row = bits.Reverse32(row)
		}
		binary.LittleEndian.PutUint32(p.bits[line+i*p.stride+along&^mask/8:], row)
	}
}
