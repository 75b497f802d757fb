package tile

import (
	"image"
	"slices"
)

// A chunk's rows are compared and painted four tiles at a time, as the lanes of a 64-bit number.

type tileRow = [ChunkSide]uint16

func (c *chunk) row(y int) *tileRow { return (*tileRow)(c.tiles[y<<chunkShift:]) }

func packFour(four []uint16) uint64 {
	return uint64(four[0]) | uint64(four[1])<<16 | uint64(four[2])<<32 | uint64(four[3])<<48
}

const lowBitOfEach, highBitOfEach = 0x0001_0001_0001_0001, 0x8000_8000_8000_8000

// differing has a bit set for each tile that is not the one given.
func differing(row *tileRow, tile uint16) (set uint32) {
	const gather = 1<<48 | 1<<33 | 1<<18 | 1<<3 // Moves each lane's bottom bit to bits 48 to 51.
	for x := ChunkSide - 4; x >= 0; x -= 4 {
		gaps := packFour(row[x:x+4]) ^ uint64(tile)*lowBitOfEach
		nonzero := (gaps&^highBitOfEach + (highBitOfEach - lowBitOfEach) | gaps) & highBitOfEach
		set = set<<4 | uint32(nonzero>>15*gather>>48)
	}
	return set
}

var fourMasks = func() (masks [16]uint64) {
	for set := range masks {
		for place := range 4 {
			masks[set] |= uint64(set>>place&1) * 0xFFFF << (16 * place)
		}
	}
	return masks
}()

// blend copies the tiles whose bits are set.
func blend(into, from *tileRow, set uint32) {
	for x := 0; x <= ChunkSide-4; x, set = x+4, set>>4 {
		four := into[x : x+4]
		mixed := packFour(four)
		mixed ^= (mixed ^ packFour(from[x:x+4])) & fourMasks[set&15]
		four[0], four[1], four[2], four[3] = uint16(mixed), uint16(mixed>>16), uint16(mixed>>32), uint16(mixed>>48)
	}
}

// pattern is a stamp with each row run on far enough that a chunk's row can start at any column.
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

// paint covers the set bits of a new chunk whose corner is at an offset in the pattern.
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
