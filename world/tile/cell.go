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

// Check returns an error unless a number is a valid tile number or None.
func Check(number int) error {
	if number < None || number >= Count {
		return fmt.Errorf("a tile is from 0 to %d, or -1 for none, not %d", Count-1, number)
	}
	return nil
}

// Tile is the tile's number, or None.
func (c Cell) Tile() int { return int(uint16(c)) - 1 }

// Turn is how the tile is mirrored and rotated.
func (c Cell) Turn() Turn { return Turn(c >> turnShift % TurnCount) }

// A cell that package display returns for drawing can carry more in its high bits: which piece of an autotile to show,
// at which frame or at which corner. A cell in a Grid never does.
const (
	pieceShift, frameShift      = 20, 28
	atCorner               Cell = 1 << 30
)

// WithTile is the same cell with another tile.
func (c Cell) WithTile(tile int) Cell { return c&^0xFFFF | Cell(tile+1) }

// WithPiece adds which neighbors an RPG Maker autotile joins. Its picture is built from four quarters to fit them.
func (c Cell) WithPiece(neighbors uint8) Cell { return c | Cell(neighbors)<<pieceShift }

// Piece is what WithPiece added.
func (c Cell) Piece() uint8 { return uint8(c >> pieceShift) }

// WithFrame adds the animation frame, from 0 to 3, of an RPG Maker autotile.
func (c Cell) WithFrame(frame int) Cell { return c | Cell(frame)<<frameShift }

// Frame is what WithFrame added.
func (c Cell) Frame() int { return int(c >> frameShift & 3) }

// AtCorner marks the cell's picture as centered on one of the cell's four corners, as a dual grid's pieces are.
func (c Cell) AtCorner(corner int) Cell { return c.WithFrame(corner) | atCorner }

// Corner is what AtCorner added, if it did.
func (c Cell) Corner() (corner int, moved bool) { return c.Frame(), c&atCorner != 0 }

// Storable reports whether the cell is only a tile and a turn, with no piece, frame or corner.
func (c Cell) Storable() bool { return c>>pieceShift == 0 }

// Plain returns the cell that holds a tile as it was drawn, with no turn.
func Plain(number int) Cell { return Of(number, AsDrawn) }
