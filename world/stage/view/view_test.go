package view

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"tilewright/physics/fixed"
)

func TestZoomingKeepsThePointUnderThePointer(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		v := Centered(fixed.V(r.NormFloat64()*1e4, r.NormFloat64()*1e4), 1+r.Float64()*60, image.Pt(801, 600))
		x, y := r.Float64()*800, r.Float64()*600
		point, zoomed := v.ToWorld(x, y), v.Zoomed(v.Scale*2, x, y)
		if gotX, gotY := zoomed.ToScreen(point).Elem(); max(math.Abs(gotX-x), math.Abs(gotY-y)) > 1.51 || !v.Box().Contains(point) {
			t.Fatalf("%v, %v went to %v, %v", x, y, gotX, gotY)
		}
	}
}
