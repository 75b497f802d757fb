package detect

import (
	"image"
	"math"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/art"
)

// Reaches reports whether a piece's terrain reaches one of the eight places round its edge, counted clockwise from the
// top. A piece's role is the neighbors that it joins.
func Reaches(role art.Neighbors, place int) bool { return role>>(place&7)&1 == 1 }

// matters reports whether one of the eight places helps to tell a kind's piece from its other pieces.
func matters(role art.Neighbors, kind art.RunKind, place int) bool {
	if place%2 == 0 {
		return kind != art.DualGrid
	}
	return kind == art.DualGrid || kind == art.Blob && Reaches(role, place-1) && Reaches(role, place+1)
}

// arrangements are common ways to lay out a kind's pieces besides its own order, as each tile's role, row by row.
var arrangements = map[art.RunKind][][]art.Neighbors{
	art.Sides: {
		{16, 20, 84, 80, 17, 21, 85, 81, 1, 5, 69, 65, 0, 4, 68, 64},
		{20, 84, 80, 16, 21, 85, 81, 17, 5, 69, 65, 1, 4, 68, 64, 0},
		{20, 84, 80, 21, 85, 81, 5, 69, 65},
	},
	art.DualGrid: {{32, 10, 168, 40, 136, 42, 170, 162, 2, 130, 138, 160, 0, 8, 34, 128}},
}

// openness has a score for each tile and each of the eight places round its edge: from 0 where the terrain clearly
// reaches the edge, to 1 where it clearly does not.
type openness [][8]float64

// Pieces returns, for each piece in a kind's Order, the index of the picture that fits it best, and how many different
// pictures the pixels alone suggested. A nil picture is never picked unless all are nil.
func Pieces(pictures []*art.Picture, kind art.RunKind) (pieces []int, distinct int) {
	return piecesOf(groundOf(pictures, kind), pictures, kind)
}

// PiecesPainting is like Pieces, where the terrain to paint is known to be the one in the middle of a picture.
func PiecesPainting(terrain *art.Picture, pictures []*art.Picture, kind art.RunKind) []int {
	pieces, _ := piecesOf(sample(terrain, image.Point{}), pictures, kind)
	return pieces
}

func piecesOf(ground color, pictures []*art.Picture, kind art.RunKind) (pieces []int, distinct int) {
	roles := kind.Order()
	open := measure(pictures, ground)
	cost := func(i int, role art.Neighbors) float64 {
		if pictures[i] == nil {
			return 100
		}
		return open.cost(i, role, kind)
	}
	pick := func(cost func(int, art.Neighbors) float64) (pieces []int) {
		for _, role := range roles {
			best := 0
			for i := range pictures {
				if cost(i, role) < cost(best, role) {
					best = i
				}
			}
			pieces = append(pieces, best)
		}
		return pieces
	}
	pieces = pick(cost)
	distinct = len(slices.Compact(slices.Sorted(slices.Values(pieces))))
	// A known arrangement that mostly agrees with the pixels is more reliable than the pixels alone.
	const worstAccepted = .3
	least := worstAccepted
	for _, arrangement := range append([][]art.Neighbors{roles}, arrangements[kind]...) {
		if len(arrangement) != len(pictures) {
			continue
		}
		mean := 0.0
		for i, role := range arrangement {
			mean += open.cost(i, role, kind) / float64(len(arrangement))
		}
		if mean < least || open.flat() && least == worstAccepted {
			known := make(openness, len(arrangement))
			for i, role := range arrangement {
				for place := range grid.Neighbors {
					known[i][place] = float64(^role >> place & 1)
				}
			}
			least, pieces = mean, pick(func(i int, role art.Neighbors) float64 { return known.cost(i, role, kind) })
		}
	}
	return pieces, distinct
}

// Kind is the kind of autotile that some pictures most likely make.
func Kind(pictures []*art.Picture) art.RunKind {
	best, most := art.Sides, 0
	for _, kind := range []art.RunKind{art.Sides, art.DualGrid, art.Blob} {
		const fewestBlobs = 24 // A smaller set can also be read as a blob with pieces missing.
		if _, distinct := Pieces(pictures, kind); distinct > most && (kind != art.Blob || distinct >= fewestBlobs) {
			best, most = kind, distinct
		}
	}
	return best
}

// flat reports whether all the tiles have the same scores, so that the pixels tell nothing.
func (o openness) flat() bool {
	return !slices.ContainsFunc(o, func(places [8]float64) bool { return places != o[0] })
}

// cost returns how badly tile i fits a role, from 0 to 1. A wrong side counts for more than a wrong corner.
func (o openness) cost(i int, role art.Neighbors, kind art.RunKind) float64 {
	var sum, weights float64
	for place, open := range o[i] {
		if !matters(role, kind, place) {
			continue
		}
		if !Reaches(role, place) {
			open = 1 - open
		}
		weight := float64(3 - 2*(place%2))
		sum, weights = sum+open*weight, weights+weight
	}
	return sum / weights
}

// sample is a picture's color at the middle of a side, at a corner or, with no step, in its middle.
func sample(p *art.Picture, step image.Point) color {
	if p == nil {
		return color{}
	}
	span := func(way, length int) (int, int) {
		thin := max(length/8, 1)
		switch way {
		case -1:
			return 0, thin
		case 1:
			return length - thin, length
		}
		return length * 3 / 8, length - length*3/8
	}
	var box image.Rectangle
	box.Min.X, box.Max.X = span(step.X, p.Size.X)
	box.Min.Y, box.Max.Y = span(step.Y, p.Size.Y)
	return meanOf(p, box)
}

// measure scores each picture's edges by how far their colours are from the terrain's.
func measure(pictures []*art.Picture, ground color) openness {
	open := make(openness, len(pictures))
	for place, step := range grid.Neighbors {
		far := make([]float64, len(pictures))
		for i, p := range pictures {
			far[i] = sample(p, step).distance(ground)
		}
		low, high := twoMeans(far)
		for i := range far {
			open[i][place] = min(max((far[i]-low)/(high-low+1e-9), 0), 1)
		}
	}
	return open
}

// groundOf returns the color of the terrain that the autotile paints.
func groundOf(pictures []*art.Picture, kind art.RunKind) color {
	steps := []image.Point{{}}
	if kind == art.DualGrid {
		steps = []image.Point{grid.Neighbors[1], grid.Neighbors[3], grid.Neighbors[5], grid.Neighbors[7]}
	}
	var samples []color
	for _, p := range pictures {
		for _, step := range steps {
			if c := sample(p, step); c[3] >= 128 {
				samples = append(samples, c)
			}
		}
	}
	// Take the sample nearest to all the others, since the mean of two terrains' colours would match neither.
	var ground color
	least := math.Inf(1)
	for _, c := range samples {
		sum := 0.0
		for _, other := range samples {
			sum += c.distance(other)
		}
		if sum < least {
			ground, least = c, sum
		}
	}
	if usual := arrangements[art.DualGrid][0]; kind == art.DualGrid && len(pictures) == len(usual) {
		// A dual grid shows two terrains equally often. Take the one that the usual arrangement would paint, if its full
		// tile is all one colour.
		full := pictures[slices.Index(usual, ^art.AllSides)]
		c := sample(full, grid.Neighbors[1])
		if c[3] >= 128 && !slices.ContainsFunc(steps, func(step image.Point) bool { return sample(full, step).distance(c) > 48 }) {
			return c
		}
	}
	return ground
}

// twoMeans splits numbers into a low and a high group by k-means clustering, and returns each group's mean.
func twoMeans(numbers []float64) (low, high float64) {
	low, high = slices.Min(numbers), slices.Max(numbers)
	for range 8 {
		var sums, counts [2]float64
		for _, n := range numbers {
			group := 0
			if n > (low+high)/2 {
				group = 1
			}
			sums[group], counts[group] = sums[group]+n, counts[group]+1
		}
		if counts[0] == 0 || counts[1] == 0 {
			break
		}
		low, high = sums[0]/counts[0], sums[1]/counts[1]
	}
	return low, high
}
