package fixed_test

import (
	"math"
	"testing"

	"tilewright/physics/fixed"
)

func TestDirectionIsTheSineAndCosine(t *testing.T) {
	for degrees := -720.0; degrees <= 720; degrees += 0.75 {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		if off := fixed.Direction(fixed.FromFloat(degrees)).Sub(fixed.V(cos, sin)); max(off.X.Abs(), off.Y.Abs()) > 1 {
			t.Fatalf("at %v° it is off by %v", degrees, off)
		}
	}
}
