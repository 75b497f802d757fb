package tile

import "image"

// Odds is a table for making weighted random choices quickly. It gives a choice's index for every 16-bit random number.
type Odds [1 << 16]uint16

// NewOdds gives each choice a share of the table by its weight. At least one weight must be above 0. Together the
// choices fill the fraction part of the table, from 0 to 1, and the rest holds the index len(weights).
func NewOdds(weights []float64, part float64) *Odds {
	odds, total := new(Odds), 0.0
	for _, weight := range weights {
		total += weight
	}
	from, sum := 0, 0.0
	fill := func(to, choice int) {
		for ; from < min(to, len(odds)); from++ {
			odds[from] = uint16(choice)
		}
	}
	for choice, weight := range weights {
		sum += weight
		fill(int(float64(sum/total*part*float64(len(odds)))+.5), choice)
	}
	fill(len(odds), len(weights))
	return odds
}

// RandomSource is a Source that picks each cell at random from some choices. The same seed always gives the same cells.
type RandomSource struct {
	Odds *Odds
	// Choices has a cell for each choice in Odds, followed by an empty cell.
	Choices []Cell
	Seed    int
}

// randomBits returns 16 random bits for each of four cells. The first of them is in column x, rounded down to a multiple
// of four.
func (s *RandomSource) randomBits(x, y int) uint64 {
	return Mix(uint64(x>>2)*columnFactor + uint64(y)*rowFactor + uint64(s.Seed)*0xD1B54A32D192ED03)
}

// At implements Source.
func (s *RandomSource) At(cell image.Point) Cell {
	return s.Choices[s.Odds[uint16(s.randomBits(cell.X, cell.Y)>>(cell.X&3*16))]]
}

func (s *RandomSource) chunkFrom(corner image.Point, _ *assembledChunk) *chunk {
	odds, choices := s.Odds, s.Choices
	var cells [chunkCells]Cell
	var line [ChunkSide + 4]Cell
	for y := range ChunkSide {
		for x := 0; x < ChunkSide+corner.X&3; x += 4 {
			random, four := s.randomBits(corner.X+x, corner.Y+y), line[x:x+4]
			four[0], four[1] = choices[odds[uint16(random)]], choices[odds[uint16(random>>16)]]
			four[2], four[3] = choices[odds[uint16(random>>32)]], choices[odds[uint16(random>>48)]]
		}
		copy(cells[y<<chunkShift:], line[corner.X&3:][:ChunkSide])
	}
	return chunkOf(&cells)
}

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
