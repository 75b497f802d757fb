package motion_test

import (
	"math"
	"slices"

	"tilewright/physics/fixed"
)

// The oracle works in floats and measures distances, whereas the code under test projects shapes onto axes in integers.
type (
	point   = complex128
	polygon []point
)

func pointOf(v fixed.Vec) point { return complex(v.Floats()) }
func vecOf(p point) fixed.Vec   { return fixed.V(real(p), imag(p)) }
func cross(a, b point) float64  { return real(a)*imag(b) - imag(a)*real(b) }
func length(p point) float64    { return math.Hypot(real(p), imag(p)) }

func polygonOf(corners []fixed.Vec, at fixed.Vec) (p polygon) {
	for _, corner := range corners {
		p = append(p, pointOf(corner.Add(at)))
	}
	return p
}

func (p polygon) sides(yield func(from, to point) bool) {
	for i := range p {
		if !yield(p[i], p[(i+1)%len(p)]) {
			return
		}
	}
}

// holds counts crossings, so it suits concave polygons too.
func (p polygon) holds(at point) (inside bool) {
	for a, b := range p.sides {
		if (imag(a) > imag(at)) != (imag(b) > imag(at)) && real(at) < real(a)+(imag(at)-imag(a))/imag(b-a)*real(b-a) {
			inside = !inside
		}
	}
	return inside
}

// distance is 0 inside.
func (p polygon) distance(at point) float64 {
	if p.holds(at) {
		return 0
	}
	least := math.Inf(1)
	for a, b := range p.sides {
		along := min(max(real((at-a)/(b-a)), 0), 1)
		least = min(least, length(a+complex(along, 0)*(b-a)-at))
	}
	return least
}

// crossed is the part of a line at which it first crosses a side, or infinity.
func (p polygon) crossed(from, to point) float64 {
	first := math.Inf(1)
	for a, b := range p.sides {
		slant := cross(to-from, b-a)
		if part, along := cross(a-from, b-a)/slant, cross(a-from, to-from)/slant; part >= 0 && part <= 1 && along >= 0 && along <= 1 {
			first = min(first, part)
		}
	}
	return first
}

func (p polygon) overlaps(other polygon) bool {
	for a, b := range p.sides {
		if other.crossed(a, b) <= 1 {
			return true
		}
	}
	return slices.ContainsFunc(p, other.holds) || slices.ContainsFunc(other, p.holds)
}
