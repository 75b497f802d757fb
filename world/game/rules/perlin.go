package rules

import (
	"image"
	"math"

	"tilewright/physics/fixed"
	"tilewright/world/tile"
)

// perlinNoise is the noise that LDtk's rules use. It is in floating point, as LDtk's is. Each product is converted to
// float64 before it is added, which forbids a fused multiply-add, so every machine gets the same bits.
type perlinNoise struct {
	seed    uint32
	scale   float64
	octaves int
}

// PerlinScale is the rule's Noise as LDtk states it: patches to a cell. It is rounded, so that the short decimal that
// LDtk saved comes back exactly.
func (rule *Rule) PerlinScale() float64 {
	const steps = 10_000
	return math.Round(steps/max(rule.Noise, fixed.One).Float()) / steps
}

func (n perlinNoise) filter(set uint32, start image.Point) uint32 {
	return tile.FilterBits(set, start, func(cell image.Point) bool { return n.at(cell) >= 0 })
}

func (n perlinNoise) at(cell image.Point) (sum float64) {
	x, y, weight := float64(float64(cell.X)*n.scale), float64(float64(cell.Y)*n.scale), 1.0
	for octave := range n.octaves {
		sum += float64(perlinOctave(n.seed+uint32(octave), x, y) * weight)
		x, y, weight = x*2, y*2, weight/2
	}
	return sum
}

// perlinOctave blends the slopes at the four corners of the lattice square that a point is in.
func perlinOctave(seed uint32, x, y float64) float64 {
	const period, steepness = 50, 2.12
	left, top := math.Floor(x), math.Floor(y)
	slope := func(column, row float64) float64 {
		hash := seed*1013 + uint32(remainder(int(column), period)*1619+remainder(int(row), period)*31337)
		gradient := &gradients[uint8(hash^hash>>8)]
		return float64(gradient[0]*steepness*(x-column)) + float64(gradient[1]*steepness*(y-row))
	}
	across, down := fade(x-left), fade(y-top)
	upper, lower := blend(slope(left, top), slope(left+1, top), across), blend(slope(left, top+1), slope(left+1, top+1), across)
	return blend(upper, lower, down)
}

// fade is 6a⁵ − 15a⁴ + 10a³.
func fade(a float64) float64 {
	square := a * a
	return float64(square * a * (float64(6*square) - float64(15*a) + 10))
}

func blend(from, to, along float64) float64 { return from + float64(along*(to-from)) }
