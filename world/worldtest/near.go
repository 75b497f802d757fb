package worldtest

import (
	"testing"

	"tilewright/physics/fixed"
)

// Near stops the test if a point is further than some way from another, across or up.
func Near(t testing.TB, got fixed.Vec, x, y, within float64) {
	t.Helper()
	if got.Sub(fixed.V(x, y)).Longest() > fixed.FromFloat(within) {
		t.Fatalf("got (%v, %v), want (%v, %v) within %v", got.X, got.Y, x, y, within)
	}
}
