package tile

// A chunk's rows are compared and painted four tiles at a time, with the four packed into one 64-bit number.

type tileRow = [ChunkSide]uint16

func (c *chunk) row(y int) *tileRow { return (*tileRow)(c.tiles[y<<chunkShift:]) }

func packFour(four []uint16) uint64 {
	return uint64(four[0]) | uint64(four[1])<<16 | uint64(four[2])<<32 | uint64(four[3])<<48
}

const lowBitOfEach, highBitOfEach = 0x0001_0001_0001_0001, 0x8000_8000_8000_8000

// differing returns a bit for each cell of a row, which is set if its code is not the one given.
func differing(row *tileRow, tile uint16) (set uint32) {
	const gather = 1<<48 | 1<<33 | 1<<18 | 1<<3 // Multiplying by this moves the low bit of each of the four to bits 48 to 51.
	for x := ChunkSide - 4; x >= 0; x -= 4 {
		gaps := packFour(row[x:x+4]) ^ uint64(tile)*lowBitOfEach
		nonzero := (gaps&^highBitOfEach + (highBitOfEach - lowBitOfEach) | gaps) & highBitOfEach
		set = set<<4 | uint32(nonzero>>15*gather>>48)
	}
	return set
}

// fourMasks turns a bit for each of four tiles into a mask over those tiles when they are packed.
var fourMasks = func() (masks [16]uint64) {
	for set := range masks {
		for place := range 4 {
			masks[set] |= uint64(set>>place&1) * 0xFFFF << (16 * place)
		}
	}
	return masks
}()

// blend copies the tiles whose bits are set from one row into another.
func blend(into, from *tileRow, set uint32) {
	for x := 0; x <= ChunkSide-4; x, set = x+4, set>>4 {
		four := into[x : x+4]
		mixed := packFour(four)
		mixed ^= (mixed ^ packFour(from[x:x+4])) & fourMasks[set&15]
		four[0], four[1], four[2], four[3] = uint16(mixed), uint16(mixed>>16), uint16(mixed>>32), uint16(mixed>>48)
	}
}
