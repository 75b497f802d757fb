// Package tile stores grids of cells, reads and writes them as text, and changes them
// in ways that can be taken back.
package tile

// None is the tile number of an empty cell.
const None = -1

// Limits on a map, set above real use.
const (
	// MaxSide is the most columns, or rows, in a map.
	MaxSide = 16384
	// Count is how many tile numbers there are: as many as have a character.
	Count = farFirst + farLast - farStart + 1
)

// Cell is a tile and its turn.
type Cell uint32

// Empty is the cell with no tile.
const Empty Cell = 0

// Marker is no tileset's tile. It draws as its cell's shape in white, for previews.
const Marker Cell = 0xFFFF

const turnShift = 16

// Of makes a cell. A negative tile gives Empty.
func Of(tile int, turn Turn) Cell {
	if tile < 0 {
		return Empty
	}
	return Cell(tile+1) | Cell(turn)<<turnShift
}

// Tile is the tile's number, or None.
func (c Cell) Tile() int { return int(uint16(c)) - 1 }

// Turn is how the tile lies.
func (c Cell) Turn() Turn { return Turn(c >> turnShift) }
