package tiled

import (
	"fmt"
	"slices"
	"sync"

	"tilewright/world/tile"
)

// A gid is a tile's number in a Tiled map. Its top four bits say how the tile is flipped and rotated.
const (
	// FlipShift is how far up a gid the four flip bits lie.
	FlipShift = 28
	gidMask   = 1<<FlipShift - 1

	flipX, flipY, flipDiagonal, turn120 = 8, 4, 2, 1
)

// TurnsOf gives the turn for each value of a gid's top four bits.
func TurnsOf(hex bool) (turns [16]tile.Turn) {
	for flags := range turns {
		turn, degrees := tile.AsDrawn, 0
		if hex {
			degrees = flags&flipDiagonal/flipDiagonal*60 + flags&turn120*120
		} else if flags&flipDiagonal != 0 {
			turn = tile.MirrorTurn270
		}
		if flags&flipX != 0 {
			turn = turn.FlippedX()
		}
		if flags&flipY != 0 {
			turn = turn.FlippedY()
		}
		turns[flags] = tile.TurnOf(turn.Mirrored(), turn.Degrees()+degrees)
	}
	return turns
}

// FlagsOf is the reverse of TurnsOf. The flags are shifted to their place in a gid. For a turn that the map cannot
// express, flags is 0 and exact is false.
func FlagsOf(hex bool) (flags [tile.TurnCount]uint32, exact [tile.TurnCount]bool) {
	for bits, turn := range TurnsOf(hex) {
		// Tiled writes a hexagon's half turn as two flips, not as 60° and 120°.
		if unusual := bits&turn120 != 0 && (!hex || bits&flipDiagonal != 0); !exact[turn] && !unusual {
			flags[turn], exact[turn] = uint32(bits)<<FlipShift, true
		}
	}
	return flags, exact
}

// gidRange maps one tileset's gids to the scene's tile numbers. The gids from firstGID on become the numbers from
// first on, up to capacity of them.
type gidRange struct {
	firstGID, first, capacity int
	// tiles, if set, lists the tile number for each gid, in place of counting up from first.
	tiles []int
}

func (s gidRange) tile(id int) int {
	if s.tiles != nil {
		return s.tiles[id]
	}
	return s.first + id
}

// gidDecoder turns gids into cells. It is safe for concurrent use.
type gidDecoder struct {
	ranges []gidRange // in order of gid
	turns  [16]tile.Turn
	table  []tile.Cell // by gid; Empty where the ranges must be searched

	mutex sync.Mutex
	// needed holds, by first gid, the number of tiles that a tileset must have, if the map uses more than its
	// capacity.
	needed map[int]int
}

func newGIDDecoder(ranges []gidRange, hex bool) *gidDecoder {
	n := &gidDecoder{ranges: ranges, turns: TurnsOf(hex), needed: map[int]int{}}
	const longestTable = 1 << 17
	for _, s := range ranges {
		n.table = n.table[:min(len(n.table), s.firstGID)] // The previous tileset's gids end here, whatever its capacity.
		if end := s.firstGID + s.capacity; end <= longestTable {
			n.table = append(n.table, make([]tile.Cell, max(end-len(n.table), 0))...)
			for i := range s.capacity {
				n.table[s.firstGID+i] = tile.Of(s.tile(i), tile.AsDrawn)
			}
		}
	}
	return n
}

func (n *gidDecoder) cells(gids []uint32, into []tile.Cell) error {
	table := n.table
	for i, gid := range gids {
		if int64(gid) < int64(len(table)) {
			into[i] = table[gid]
			if (into[i] == tile.Empty) == (gid == 0) {
				continue
			}
		}
		number, err := n.number(int(gid & gidMask))
		if err != nil {
			return err
		}
		into[i] = tile.Of(number, n.turns[gid>>FlipShift])
	}
	return nil
}

func (n *gidDecoder) number(gid int) (int, error) {
	if gid == 0 {
		return tile.None, nil
	}
	for _, s := range slices.Backward(n.ranges) {
		switch id := gid - s.firstGID; {
		case id < 0:
		case id < s.capacity:
			return s.tile(id), nil
		case s.first+id >= tile.Count:
			return 0, fmt.Errorf("tile %d is past the limit of %d tiles in a map's tilesets", gid, tile.Count)
		default:
			n.mutex.Lock()
			n.needed[s.firstGID] = max(n.needed[s.firstGID], id+1)
			n.mutex.Unlock()
			return tile.None, nil
		}
	}
	return 0, fmt.Errorf("tile %d is in none of the map's tilesets", gid)
}
