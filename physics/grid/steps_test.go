package grid_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
)

// regular has every shape with equal sides, so that a turn keeps lengths.
func regular() []grid.Geometry {
	all := []grid.Geometry{grid.Square(fixed.V(1, 1)), grid.Isometric(fixed.V(1, 1))}
	for i := range 4 {
		s := grid.Stagger{Size: fixed.V(1, 1), Columns: i&1 == 1, Even: i&2 == 2}
		all = append(all, grid.Staggered(s))
		s.Size, s.Side = fixed.V(math.Sqrt(3), 2), fixed.One
		if s.Columns {
			s.Size = fixed.V(2, math.Sqrt(3))
		}
		all = append(all, grid.Staggered(s))
	}
	return all
}

func TestATurnedStepIsTheSameTurnOnScreenFromAnyCell(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	cell := func() image.Point { return image.Pt(random.IntN(21)-10, random.IntN(21)-10) }
	for _, g := range regular() {
		for range 300 {
			from, to, other := cell(), cell(), cell()
			mirrored, degrees := random.IntN(2) == 0, random.IntN(6)*grid.LeastTurn(g)%360
			x, y := g.Center(to).Sub(g.Center(from)).Floats()
			if mirrored {
				x = -x
			}
			sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
			reached := grid.Stepped(g, other, grid.TurnStep(g, grid.Step(g, from, to), mirrored, degrees))
			if gotX, gotY := g.Center(reached).Sub(g.Center(other)).Floats(); math.Hypot(gotX-x*cos-y*sin, gotY-y*cos+x*sin) > 0.01 {
				t.Fatalf("%v: %v to %v, mirrored %v, turned %d, leads from %v to %v", g, from, to, mirrored, degrees, other, reached)
			}
		}
	}
}

func TestACircleHasItsNeighborsAndTheSameCountAnywhere(t *testing.T) {
	for _, g := range regular() {
		want := map[int]int{90: 21, 60: 19}[grid.LeastTurn(g)]
		for _, middle := range []image.Point{{0, 0}, {3, 1}, {-2, -5}} {
			cells := slices.Collect(grid.Circle(g, middle, 2))
			if len(cells) != want || slices.ContainsFunc(g.Sides(middle), func(side image.Point) bool { return !slices.Contains(cells, middle.Add(side)) }) {
				t.Errorf("%v: round %v are %v", g, middle, cells)
			}
		}
	}
}

func TestACellsOutlineHasEachCornerOnce(t *testing.T) {
	for _, g := range regular() {
		if outline := g.Outline(grid.One(image.Pt(1, 1))); len(outline) != len(g.Corners()) {
			t.Errorf("%v: the outline is %v", g, outline)
		}
	}
}
