package tile

import (
	"encoding/binary"
	"image"
	"unsafe"
)

// DeltaBytes is the most memory that ApplyDelta would give a grid's table, so that one from elsewhere can be refused first.
func (g *Grid) DeltaBytes(delta []byte) int {
	var head deltaHead
	if _, err := binary.Decode(delta, binary.LittleEndian, &head); err != nil {
		return 0
	}
	const reach = 4 * MaxSide >> chunkShift
	table := boxOf(head.Table).Intersect(image.Rect(-reach, -reach, reach, reach)).Union(g.table)
	if table == g.table && !head.Fresh {
		return 0
	}
	return table.Dx() * table.Dy() * int(unsafe.Sizeof(slot{}))
}

// Sound says whether a grid from elsewhere has a size, tiles and turns that a map can have.
func (g *Grid) Sound() bool {
	var last *chunk
	for _, s := range g.slots {
		if s.chunk == nil || s.chunk == last {
			continue
		}
		last = s.chunk
		for i, tile := range &last.tiles {
			if int(tile) > Count || last.turns != nil && last.turns[i] >= TurnCount {
				return false
			}
		}
	}
	return max(g.Size().X, g.Size().Y) <= MaxSide
}
