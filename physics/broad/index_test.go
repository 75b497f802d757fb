package broad_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tilewright/physics/broad"
	"tilewright/physics/fixed"
)

func TestNearAgreesWithAScan(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	anyBox := func() fixed.Box {
		size := math.Pow(10, r.Float64()*2-.5)
		return fixed.Centered(fixed.V(r.NormFloat64()*30, r.NormFloat64()*30), fixed.V(size*r.Float64(), size))
	}
	var index broad.Index
	boxes := make([]fixed.Box, 300)
	index.Reset(len(boxes))
	for i := range 5000 {
		number := i % len(boxes)
		boxes[number] = anyBox()
		index.Put(number, boxes[number])
		area := anyBox()
		var want []int32
		for n, box := range boxes[:min(i+1, len(boxes))] {
			if box.Touches(area) {
				want = append(want, int32(n))
			}
		}
		if got := index.Near(area, nil); !slices.Equal(got, want) {
			t.Fatalf("near %v: got %v, want %v", area, got, want)
		}
	}
}
