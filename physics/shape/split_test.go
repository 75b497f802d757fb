package shape_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/physics/shape"
)

func area(corners []fixed.Vec) (twice float64) {
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		twice += a.X.Float()*b.Y.Float() - a.Y.Float()*b.X.Float()
	}
	return math.Abs(twice / 2)
}

func TestSplitKeepsTheAreaOfAnyStar(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		corners, scale := make([]fixed.Vec, 4+r.IntN(20)), math.Pow(10, r.Float64()*5-1)
		for i := range corners {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(corners)))
			radius := scale * (.1 + r.Float64())
			corners[i] = fixed.V(radius*cos, radius*sin)
		}
		if r.IntN(2) == 0 {
			slices.Reverse(corners)
		}
		sum := 0.0
		for _, piece := range shape.Split(corners) {
			sum += area(piece.Corners)
		}
		if math.Abs(sum/area(corners)-1) > 1e-6 {
			t.Fatalf("pieces of %v cover %v, not %v", corners, sum, area(corners))
		}
	}
}

func TestSplitTakesLinesAndTangles(t *testing.T) {
	for name, corners := range map[string][]fixed.Vec{
		"a line":       {fixed.V(0, 0), fixed.V(2, 2)},
		"a flat shape": {fixed.V(0, 0), fixed.V(1, 1), fixed.V(2, 2), fixed.V(2, 2), fixed.V(0, 0)},
		"a bow tie":    {fixed.V(0, 0), fixed.V(2, 2), fixed.V(2, 0), fixed.V(0, 2)},
	} {
		if !slices.ContainsFunc(shape.Split(corners), func(piece *shape.Convex) bool { return piece.Contains(fixed.V(.5, .5)) }) {
			t.Errorf("%s lost a side", name)
		}
	}
}
