package grid

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tilewright/physics/fixed"
)

// eachShape runs a check many times on every kind of grid.
func eachShape(t *testing.T, check func(*testing.T, Geometry, *rand.Rand)) {
	for _, size := range []fixed.Vec{fixed.V(1, 1), fixed.V(1, 0.5), fixed.V(0.7, 2.3)} {
		shapes := []Geometry{Square(size), Isometric(size), Oblique(size, fixed.V(0.25, 0)), Oblique(size, fixed.V(-0.5, 0.125)), Oblique(size, fixed.V(0.25, -0.25))}
		for i := range 12 {
			shapes = append(shapes, Staggered(Stagger{size, min(size.X, size.Y) * fixed.Num(i/4) / 4, i&1 != 0, i&2 != 0}))
		}
		for i, g := range shapes {
			t.Run(fmt.Sprint(size, i), func(t *testing.T) {
				r := rand.New(rand.NewPCG(1, uint64(i)))
				for range 40 {
					check(t, g, r)
				}
			})
		}
	}
}

func someCell(r *rand.Rand) image.Point { return image.Pt(r.IntN(13)-6, r.IntN(13)-6) }
func somePoint(r *rand.Rand) fixed.Vec  { return fixed.V(r.Float64()*12-6, r.Float64()*12-6) }

func cellsIn(box image.Rectangle) (cells []image.Point) {
	for i := range box.Dx() * box.Dy() {
		cells = append(cells, box.Min.Add(image.Pt(i%box.Dx(), i/box.Dx())))
	}
	return cells
}

func polygon(g Geometry, cell image.Point) (corners []fixed.Vec) {
	for _, corner := range g.Corners() {
		corners = append(corners, corner.Add(g.Center(cell)))
	}
	return corners
}

func encloses(corners []fixed.Vec, point fixed.Vec) (inside bool) {
	x, y := point.Floats()
	for i, corner := range corners {
		ax, ay := corner.Floats()
		bx, by := corners[(i+1)%len(corners)].Floats()
		if (ay > y) != (by > y) && x < ax+(y-ay)/(by-ay)*(bx-ax) {
			inside = !inside
		}
	}
	return inside
}

func near(a, b fixed.Vec) bool { return max((a.X-b.X).Abs(), (a.Y-b.Y).Abs()) < 20 }

func sharedCorners(g Geometry, a, b image.Point) (count int) {
	for _, corner := range polygon(g, a) {
		if slices.ContainsFunc(polygon(g, b), func(other fixed.Vec) bool { return near(corner, other) }) {
			count++
		}
	}
	return count
}

func TestCellsCoverThePlaneOnce(t *testing.T) {
	eachShape(t, func(t *testing.T, g Geometry, r *rand.Rand) {
		far, point := someCell(r).Mul(2731), somePoint(r)
		if g.CellAt(g.Center(far)) != far || !near(g.PointAt(fixed.FromPoint(far).Add(fixed.V(.5, .5))), g.Center(far)) {
			t.Fatalf("cell %v is not at its middle", far)
		}
		if back := g.PointAt(g.GridAt(point)); !near(back, point) {
			t.Fatalf("%v came back as %v", point, back)
		}
		for _, cell := range cellsIn(One(g.CellAt(point)).Inset(-2)) {
			if encloses(polygon(g, cell), point) != (cell == g.CellAt(point)) {
				t.Fatalf("%v is said to be in %v, but %v disagrees", point, g.CellAt(point), cell)
			}
		}
	})
}

func TestSidesShareAnEdge(t *testing.T) {
	eachShape(t, func(t *testing.T, g Geometry, r *rand.Rand) {
		cell := someCell(r)
		for _, other := range cellsIn(One(cell).Inset(-2)) {
			if (sharedCorners(g, cell, other) == 2) != slices.Contains(g.Sides(cell), other.Sub(cell)) {
				t.Fatalf("%v and %v", cell, other)
			}
		}
	})
}

func TestDistanceMatchesASearch(t *testing.T) {
	eachShape(t, func(t *testing.T, g Geometry, r *rand.Rand) {
		from := someCell(r)
		steps := map[image.Point]int{from: 0}
		for queue := []image.Point{from}; steps[queue[0]] < 6; queue = queue[1:] {
			at := queue[0]
			if got := g.Distance(from, at); got != steps[at] {
				t.Fatalf("%v to %v is %d, want %d", from, at, got, steps[at])
			}
			for _, side := range g.Sides(at) {
				if _, seen := steps[at.Add(side)]; !seen {
					steps[at.Add(side)], queue = steps[at]+1, append(queue, at.Add(side))
				}
			}
		}
	})
}

func TestOutlineBoundsAndCoveringHoldTheirCells(t *testing.T) {
	eachShape(t, func(t *testing.T, g Geometry, r *rand.Rand) {
		box, area := Between(someCell(r), someCell(r)), fixed.Around(somePoint(r), somePoint(r))
		outline := g.Outline(box)
		if got, want := Bounds(g, box), fixed.Around(outline...); !near(got.Min, want.Min) || !near(got.Max, want.Max) {
			t.Fatalf("the bounds of %v are %v, want %v", box, got, want)
		}
		for range 50 {
			point := somePoint(r)
			if encloses(outline, point) != g.CellAt(point).In(box) || area.Contains(point) && !g.CellAt(point).In(Covering(g, area)) {
				t.Fatalf("%v, with the cells %v and the area %v", point, box, area)
			}
		}
	})
}

func TestRowsGoBackToFront(t *testing.T) {
	eachShape(t, func(t *testing.T, g Geometry, r *rand.Rand) {
		box, area := Between(someCell(r), someCell(r)), fixed.Around(somePoint(r), somePoint(r))
		seen, last := map[image.Point]bool{}, fixed.Num(math.MaxInt64)
		for row := range g.Rows(box) {
			level, within := g.Center(row.Start).Y, 0
			for i := range row.Count {
				cell := row.Cell(i)
				if seen[cell] || !cell.In(box) || level >= last || g.Center(cell).Y != level-fixed.Num(i)*Skew(g).Y || g.Center(cell).X <= g.Center(row.Cell(i-1)).X {
					t.Fatalf("%v is out of place in %v", cell, box)
				}
				seen[cell] = true
				if area.Contains(g.Center(cell)) {
					within++
				}
			}
			last = level
			if Within(g, row, area).Count != within {
				t.Fatalf("%d of %v are in %v", within, row, area)
			}
		}
		if len(seen) != box.Dx()*box.Dy() {
			t.Fatalf("%d cells of %v", len(seen), box)
		}
	})
}

func TestTraceLeavesNoGaps(t *testing.T) {
	eachShape(t, func(t *testing.T, g Geometry, r *rand.Rand) {
		from, to := someCell(r), someCell(r).Mul(3)
		cells := Trace(g, from, to)
		if cells[0] != from || cells[len(cells)-1] != to {
			t.Fatalf("%v to %v gave %v", from, to, cells)
		}
		for i := 1; i < len(cells); i++ {
			if sharedCorners(g, cells[i-1], cells[i]) == 0 {
				t.Fatalf("a gap after %v in %v", cells[i-1], cells)
			}
		}
	})
}

func TestKnownMiddles(t *testing.T) {
	for g, want := range map[Geometry]fixed.Vec{
		Square(fixed.V(1, 1)):                                     fixed.V(2.5, -3.5),
		Isometric(fixed.V(1, 0.5)):                                fixed.V(-0.5, -1.5),
		Staggered(Stagger{Size: fixed.V(1, 1), Side: fixed.Half}): fixed.V(3, -2.75),
	} {
		if got := g.Center(image.Pt(2, 3)); got != want {
			t.Errorf("%v: got %v, want %v", g, got, want)
		}
	}
}
