// Package tile stores grids of cells, reads and writes them as text, and changes them
// in ways that can be taken back.
package tile

import "fmt"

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

// Check says what is wrong with a number that should be a tile's, or None.
func Check(number int) error {
	if number < None || number >= Count {
		return fmt.Errorf("a tile is from 0 to %d, or -1 for none, not %d", Count-1, number)
	}
	return nil
}

// Tile is the tile's number, or None.
func (c Cell) Tile() int { return int(uint16(c)) - 1 }

// Turn is how the tile lies.
func (c Cell) Turn() Turn { return Turn(c >> turnShift % TurnCount) }

// A cell that is shown, and never one that is stored, may say more in its high bits.
const (
	pieceShift, frameShift      = 20, 28
	atCorner               Cell = 1 << 30
)

// WithTile is the same cell with another tile.
func (c Cell) WithTile(tile int) Cell { return c&^0xFFFF | Cell(tile+1) }

// WithPiece adds the neighbors of an autotile that is built from quarters.
func (c Cell) WithPiece(neighbors uint8) Cell { return c | Cell(neighbors)<<pieceShift }

// Piece is what WithPiece added.
func (c Cell) Piece() uint8 { return uint8(c >> pieceShift) }

// WithFrame adds the frame, from 0 to 3, of an autotile that is built from quarters.
func (c Cell) WithFrame(frame int) Cell { return c | Cell(frame)<<frameShift }

// Frame is what WithFrame added.
func (c Cell) Frame() int { return int(c >> frameShift & 3) }

// AtCorner moves the picture's middle to one of the cell's four corners.
func (c Cell) AtCorner(corner int) Cell { return c.WithFrame(corner) | atCorner }

// Corner is what AtCorner added, if it did.
func (c Cell) Corner() (corner int, moved bool) { return c.Frame(), c&atCorner != 0 }

// Storable says that the cell is no more than a tile and a turn.
func (c Cell) Storable() bool { return c>>pieceShift == 0 }

// Plain returns the cell that holds a tile as it was drawn, with no turn.
func Plain(number int) Cell { return Of(number, AsDrawn) }
