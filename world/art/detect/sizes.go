package detect

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// usualSizes are tile sizes, the commonest first.
var usualSizes = []int{16, 32, 24, 48, 64, 8, 128, 12, 18, 20, 96, 256}

// likelySizes lists the tile sizes that fit an image, the likeliest first. A size is likely if seams show at its tiles'
// edges, and if such sizes and shapes are common.
func likelySizes(across, down profile) []image.Point {
	type scored struct {
		size  image.Point
		score float64
	}
	var all []scored
	heights := down.sides()
	for _, width := range across.sides() {
		for _, height := range heights {
			size := image.Pt(width.length, height.length)
			if max(size.X, size.Y) > 3*min(size.X, size.Y) {
				continue
			}
			all = append(all, scored{size, (width.score+height.score)/2 + commonness(size, image.Pt(len(across), len(down)))})
		}
	}
	slices.SortStableFunc(all, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	sizes := make([]image.Point, len(all))
	for i, each := range all {
		sizes[i] = each.size
	}
	return sizes
}

// commonness is what a tile size scores, in an image of some size, before any pixel is looked at.
func commonness(size, whole image.Point) (score float64) {
	const manyTiles = 128 // Bricks and boards make seams too, but few sheets have as many tiles as they have of those.
	count := whole.X / size.X * (whole.Y / size.Y)
	score -= .06 * max(math.Log2(float64(count)/manyTiles), 0)
	if count <= 1 {
		score -= .05
	}
	for _, side := range [...]int{size.X, size.Y} {
		if rank := slices.Index(usualSizes, side); rank >= 0 {
			score += .08 - .005*float64(rank)
		}
	}
	switch {
	case size.X == size.Y:
		score += .16
	case size.X == 2*size.Y, size.Y == 2*size.X, 2*size.Y == 3*size.X: // Diamonds, and blocks that stand on them.
		score += .05
	}
	return score
}

// side is a possible width or height for the tiles, and how well the image's seams bear it out.
type side struct {
	length int
	score  float64
}

// sides scores each length into which the lines divide.
func (p profile) sides() (sides []side) {
	const shortest, longest = 8, 512
	for length := shortest; length <= min(len(p), longest); length++ {
		slack := 0
		if slices.Contains(usualSizes, length) {
			slack = min(length/8, 2) // Some sheets are cropped, or padded, by a pixel or two.
		}
		if (len(p)+slack)%length <= 2*slack {
			sides = append(sides, side{length, p.seamsEvery(length)})
		}
	}
	return sides
}

// seamsEvery says how much more the edges of tiles of a length look like seams than any other line through the tiles
// does, from -1 to 1. Half the true length scores less because every other edge is no seam, and twice the true length
// because a seam runs through each tile's middle.
func (p profile) seamsEvery(length int) float64 {
	sums, counts := make([]float64, length), make([]float64, length)
	for i := 1; i < len(p)-2; i++ {
		if strength, drawn := p.seamAt(i, length/2); drawn {
			sums[i%length] += strength
			counts[i%length]++
		}
	}
	mean := func(place int) float64 { return sums[place] / max(counts[place], 1) }
	const rivalWeight = .7 // Tiles often have a line through their middles, so that counts for less.
	rival := 0.0
	for place := length / 4; place <= length-length/4; place++ {
		rival = max(rival, mean(place))
	}
	// A few edges may be seams by chance.
	return (mean(0) - rivalWeight*rival) * math.Sqrt(counts[0]/(counts[0]+1))
}

// seamAt says how much a line looks like a tile's edge, from 0 to 1: by a more abrupt change of color than in the lines
// beside it, or because less art crosses it than crosses those within reach. It is false where nothing is drawn.
func (p profile) seamAt(i, reach int) (strength float64, drawn bool) {
	const beside = 3
	usual, fullest := -p[i].change, 0.0
	near := p[max(i-beside, 0):min(i+beside+1, len(p))]
	for _, l := range near {
		usual += l.change
	}
	usual /= float64(len(near) - 1)
	for _, l := range p[max(i-reach, 0):min(i+reach+1, len(p))] {
		fullest = max(fullest, l.joined)
	}
	if fullest == 0 {
		return 0, false
	}
	abrupt := 2 * (p[i].change - usual) / (p[i].change + usual + 1e-9)
	gap := 1 - p[i].joined/fullest
	return min(max(abrupt, gap*gap, 0), 1), true
}
