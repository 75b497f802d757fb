package tiled

import "tilewright/world/tile"

// FlipShift is how far up a tile's number Tiled's four flip bits lie.
const FlipShift = flagShift

// Flips gives the turn for each value of the flip bits and, already shifted, the bits for each turn.
// A turn that Tiled lacks on such a map has none.
func Flips(hex bool) (turns [16]tile.Turn, bits [tile.TurnCount]uint32) {
	bits, _ = flagsOf(hex)
	return turnsOf(hex), bits
}
