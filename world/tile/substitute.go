package tile

import (
	"bytes"
	"image"
	"math/bits"
)

// cellsWith is which of a chunk's cells hold a tile, a bit to each.
func (c *chunk) cellsWith(number int) (rows ChunkBits, count int) {
	code := uint16(number + 1)
	if c == nil || bytes.IndexByte(bytesOf(&c.tiles), byte(code)) < 0 { // The processor's widest search rules most out.
		return rows, 0
	}
	for y := range rows {
		rows[y] = ^differing(c.row(y), code)
		count += bits.OnesCount32(rows[y])
	}
	return rows, count
}

// CountOf is how many cells hold a tile, however turned.
func (g *Grid) CountOf(number int) (total int) {
	var last *chunk
	count := 0
	for _, s := range g.slots {
		if s.chunk != last { // A fill leaves one chunk in many slots.
			last = s.chunk
			_, count = last.cellsWith(number)
		}
		total += count
	}
	return total
}

// Substitute puts a tile, or None, in each cell that holds another, and keeps its turn. It counts
// those cells. The patch is nil if nothing changed.
func (g *Grid) Substitute(from, to int) (_ *Patch, total int) {
	patch := &Patch{grid: g}
	var with tileRow
	for x := range with {
		with[x] = uint16(to + 1)
	}
	var last, made *chunk
	var rows ChunkBits
	count := 0
	for key, box := range g.chunks(g.Bounds()) {
		if old := g.slot(key).chunk; old != last {
			last, made = old, nil
			rows, count = old.cellsWith(from)
		}
		switch total += count; {
		case count == 0 || from == to:
			continue
		case count <= fewCells:
			eachBit(&rows, func(x, y int) { patch.set(box.Min.Add(image.Pt(x, y)), Of(to, last.at(y<<chunkShift|x).Turn())) })
			continue
		case made != nil:
			made.shared = true
		case to == None && last.turns != nil:
			made = last.clone()
			eachBit(&rows, func(x, y int) { made.set(y<<chunkShift|x, Empty) })
		default:
			made = last.clone()
			for y, set := range rows {
				blend(made.row(y), &with, set)
			}
		}
		patch.chunks = append(patch.chunks, chunkEdit{key, g.exchange(key, made)})
	}
	return patch.orNil(), total
}
