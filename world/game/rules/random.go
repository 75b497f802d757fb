package rules

import (
	"image"
	"math/bits"

	"tilewright/physics/fixed"
	"tilewright/world/tile"
)

// Dice chooses the random number generator that the rules use.
type Dice uint8

// The dice.
const (
	OwnDice Dice = iota
	LDtkDice
)

// Options implements field.Chooser.
func (Dice) Options() []string { return []string{"Tilewright", "LDtk"} }

// purpose is what a random number decides. Each purpose gets different numbers.
type purpose uint64

const (
	forChance purpose = iota
	forPick
	forScatterX
	forScatterY
	forNoise
)

// roller gives the random numbers of one rule for one purpose. A number depends only on the seed and a cell.
type roller struct {
	ldtk bool
	seed uint64
}

// roller returns the roller for a purpose, for one variant of the rule with an ID.
func (d Dice) roller(seed, id, variant int, why purpose) roller {
	if d == OwnDice {
		return roller{false, tile.Mix(tile.Mix(uint64(seed)<<32|uint64(id)) + uint64(variant)<<8 + uint64(why))}
	}
	if why == forScatterY {
		variant = 1
	}
	return roller{true, uint64(seed + id + variant)}
}

// roll returns a number from 0 up to, but not including, sides.
func (d roller) roll(cell image.Point, sides int) int {
	if d.ldtk {
		return int(ldtkHash(uint32(d.seed), cell) % uint32(sides))
	}
	return int(uint64(d.hash(cell)) * uint64(sides) >> 32)
}

func (d roller) hash(cell image.Point) uint32 {
	return uint32(tile.MixCell(d.seed, cell) >> 32)
}

// ldtkHash returns the same numbers as LDtk's hash. LDtk runs as JavaScript, where a product keeps only its top 53 bits.
func ldtkHash(seed uint32, cell image.Point) uint32 {
	h := int32(seed + uint32(cell.X)*374761393 + uint32(cell.Y)*668265263)
	product := uint64(h^h>>13) * 1274126177
	if lost := bits.Len64(product) - 53; lost > 0 { // Round to the nearest, with ties to even, as floating point does.
		product = (product + 1<<(lost-1) - 1 + product>>lost&1) >> lost << lost
	}
	h = int32(product)
	return uint32(h ^ h>>16)
}

// filter keeps each cell of a word with some chance, in percent.
func (d roller) filter(set uint32, start image.Point, chance fixed.Num) (kept uint32) {
	limit, whole := uint32(uint64(chance)<<32/uint64(100*fixed.One)), uint32((chance + fixed.One - 1).Floor())
	if d.ldtk {
		return tile.FilterBits(set, start, func(cell image.Point) bool { return ldtkHash(uint32(d.seed), cell)%100 < whole })
	}
	for ; set != 0; set &= set - 1 {
		x := bits.TrailingZeros32(set)
		kept |= uint32((uint64(d.hash(image.Pt(start.X+x, start.Y)))-uint64(limit))>>63) << (x & 31) // This avoids a branch, which the processor could not predict.
	}
	return kept
}

// noise keeps a rule to patches of the map.
type noise interface {
	// filter keeps the cells of a word that lie in a patch.
	filter(set uint32, start image.Point) uint32
}

// noise returns a rule's noise, or nil if it has none.
func (d Dice) noise(seed int, rule *Rule) noise {
	switch {
	case rule.Noise <= 0:
		return nil
	case d == LDtkDice:
		return perlinNoise{uint32(seed + rule.NoiseSeed), rule.PerlinScale(), rule.NoiseDetail}
	}
	n := valueNoise{stride: int64(fixed.One) << 16 / int64(max(rule.Noise, fixed.One))}
	for octave := range rule.NoiseDetail {
		n.octaves = append(n.octaves, d.roller(seed, rule.NoiseSeed, octave, forNoise))
	}
	return n
}

// valueNoise is smooth noise, worked out in integers so that it is the same on every machine. Each octave is twice as
// fine and half as strong as the one before.
type valueNoise struct {
	// stride is the width of a cell, in 65536ths of the first octave's lattice spacing.
	stride  int64
	octaves []roller
}

// ease is the smoothstep function, for a fraction in 65536ths.
func ease(along int64) int64 { return along * along * (3<<16 - 2*along) >> 32 }

// filter keeps the cells of a word where the noise is above zero.
func (n valueNoise) filter(set uint32, start image.Point) (kept uint32) {
	var heights [word]int64
	for octave, d := range n.octaves {
		stride := n.stride << octave
		down := int64(start.Y)*stride + stride/2
		row, between := int(down>>16), ease(down&0xFFFF)
		latticeValue := func(column int) int64 {
			upper, lower := int64(int16(d.hash(image.Pt(column, row)))), int64(int16(d.hash(image.Pt(column, row+1))))
			return upper + (lower-upper)*between>>16
		}
		column, left, right := 1<<30, int64(0), int64(0)
		for rest := set; rest != 0; rest &= rest - 1 {
			x := bits.TrailingZeros32(rest)
			across := int64(start.X+x)*stride + stride/2
			if now := int(across >> 16); now == column+1 {
				column, left, right = now, right, latticeValue(now+1)
			} else if now != column {
				column, left, right = now, latticeValue(now), latticeValue(now+1)
			}
			heights[x] += (left<<16 + (right-left)*ease(across&0xFFFF)) >> octave
		}
	}
	for x, height := range &heights {
		if height > 0 {
			kept |= 1 << x
		}
	}
	return kept
}

func remainder(n, by int) int { return (n%by + by) % by }

// cellsToTry returns the cells of a word on which the rule's Every, From and Checker let it be tried.
func (s *compiledRule) cellsToTry(start image.Point) (set uint32) {
	at := start.Sub(s.from)
	if s.Checker == CheckerColumns {
		return tile.FilterBits(^uint32(0), at, func(at image.Point) bool {
			return at.X%s.every.X == 0 && (at.Y+fixed.FloorDiv(at.X+s.from.X, s.every.X)&1)%s.every.Y == 0
		})
	}
	if at.Y%s.every.Y != 0 {
		return 0
	}
	if s.Checker == CheckerRows {
		at.X += fixed.FloorDiv(start.Y, s.every.Y) & 1
	}
	for x := remainder(-at.X, s.every.X); x < word; x += s.every.X {
		set |= 1 << x
	}
	return set
}
