package tile

import "image"

// Mix spreads the bits of a number, so that numbers which are close give results which look unrelated.
// It is the finishing step of SplitMix64. Saved maps depend on its exact results.
func Mix(n uint64) uint64 {
	n = (n ^ n>>30) * 0xBF58476D1CE4E5B9
	n = (n ^ n>>27) * 0x94D049BB133111EB
	return n ^ n>>31
}

// MixCell gives a random-looking number that depends only on a seed and a cell's position.
func MixCell(seed uint64, cell image.Point) uint64 {
	return Mix(seed + uint64(uint32(cell.X))<<32 + uint64(uint32(cell.Y)))
}
