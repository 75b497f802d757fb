package tile_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"tilewright/world/tile"
)

func someBox(r *rand.Rand) image.Rectangle {
	return image.Rect(r.IntN(130)-15, r.IntN(130)-15, r.IntN(130)-15, r.IntN(130)-15)
}

// someGrid has blank, solid and noisy parts, and its chunks do not line up with its corner.
func someGrid(r *rand.Rand) *tile.Grid {
	g := tile.NewGrid(image.Pt(100, 100))
	g.SetBounds(image.Rect(-r.IntN(2)*r.IntN(9), -r.IntN(2)*r.IntN(9), 100, 100))
	g.Paint(tile.Box(someBox(r)), tile.Single(tile.Of(1, tile.AsDrawn)), image.Point{})
	turns := 1 + 7*r.IntN(2)
	for at := range tile.Each(tile.Box(someBox(r).Intersect(g.Bounds()))) {
		g.Set(at, tile.Of(r.IntN(4)-1, tile.Turn(r.IntN(turns))))
	}
	return g
}

// someArea comes with a plain test for its cells.
func someArea(r *rand.Rand, depth int) (tile.Area, func(image.Point) bool) {
	box := someBox(r)
	if depth == 0 {
		if r.IntN(2) == 0 {
			return tile.Box(box), func(at image.Point) bool { return at.In(box) }
		}
		g, number := someGrid(r), r.IntN(3)-1
		return g.CellsWith(number, box), func(at image.Point) bool { return at.In(box) && g.At(at).Tile() == number }
	}
	a, inA := someArea(r, depth-1)
	b, inB := someArea(r, depth-1)
	switch r.IntN(6) {
	case 0:
		return tile.Intersect(a, b), func(at image.Point) bool { return inA(at) && inB(at) }
	case 1:
		return tile.Union(a, b), func(at image.Point) bool { return inA(at) || inB(at) }
	case 2:
		return tile.Subtract(a, b), func(at image.Point) bool { return inA(at) && !inB(at) }
	case 3:
		by := box.Min.Div(8)
		return tile.Shifted(a, by), func(at image.Point) bool { return inA(at.Sub(by)) }
	case 4:
		period := image.Pt(1+r.IntN(2), 1+r.IntN(2))
		return tile.Lines(a, period, box.Min), func(at image.Point) bool {
			return inA(at) && at.Sub(box.Min).Mod(image.Rectangle{Max: period}) == image.Point{}
		}
	}
	return tile.Evaluate(a), inA
}

func TestAreasMatchPlainTests(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for round := range 150 {
		area, has := someArea(r, 2)
		settled, count, bounds := tile.Evaluate(area), 0, image.Rectangle{}
		for at := range tile.Each(tile.Box(image.Rect(-20, -20, 150, 150))) {
			if tile.Has(area, at) != has(at) || tile.Has(settled, at) != has(at) {
				t.Fatalf("round %d: cell %v should be %v", round, at, has(at))
			}
			if has(at) {
				count, bounds = count+1, bounds.Union(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
			}
		}
		if tile.CountOf(area) != count || settled.Bounds() != bounds {
			t.Fatalf("round %d: %d cells in %v, want %d in %v", round, tile.CountOf(area), settled.Bounds(), count, bounds)
		}
	}
}

func sameCells(t *testing.T, what string, g *tile.Grid, want func(image.Point) tile.Cell) {
	t.Helper()
	for at := range tile.Each(tile.Box(g.Bounds())) {
		if g.At(at) != want(at) {
			t.Fatalf("%s: cell %v is %x, want %x", what, at, g.At(at), want(at))
		}
	}
}

func TestLayingClearingAndSharingMatchPlainLoops(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		g, source := someGrid(r), someGrid(r)
		before := g.Cut(g.Bounds())
		area, has := someArea(r, r.IntN(2))
		part, corner := g.Part(area), area.Bounds().Min
		dice := &tile.RandomSource{Odds: tile.NewOdds([]float64{1, 2}, .8), Choices: []tile.Cell{tile.Of(5, tile.Turn(r.IntN(2))), tile.Of(6, 0), tile.Empty}, Seed: r.IntN(9)}
		src := tile.Moved([]tile.Source{source.Part(tile.Box(source.Bounds())), dice, tile.SourceFunc(dice.At)}[r.IntN(3)], someBox(r).Min.Mul(r.IntN(2)))
		var patch *tile.Patch
		erase := r.IntN(3) == 0
		if erase {
			patch = g.Clear(area)
		} else {
			patch = g.Lay(area, src)
		}
		sameCells(t, "changed", g, func(at image.Point) tile.Cell {
			switch {
			case has(at) && erase:
				return tile.Empty
			case has(at) && src.At(at) != tile.Empty:
				return src.At(at)
			}
			return before.At(at)
		})
		if patch != nil {
			patch.Swap()
		}
		sameCells(t, "undone", g, before.At)
		for at := range tile.Each(tile.Box(g.Bounds())) {
			g.Set(at, tile.Of(9, 0))
		}
		sameCells(t, "the part", part, func(at image.Point) tile.Cell {
			if at = at.Add(corner); has(at) && at.In(g.Bounds()) {
				return before.At(at)
			}
			return tile.Empty
		})
	}
}

// Large grids are shared among processors, and chunks that come out alike are made once.
func TestLayingALargeGridKeepsItsCopiesApart(t *testing.T) {
	const side = 1100
	solid, g := tile.NewGrid(image.Pt(side, side)), tile.NewGrid(image.Pt(side, side))
	solid.Paint(tile.Box(solid.Bounds()), tile.Single(tile.Of(1, 0)), image.Point{})
	g.Lay(tile.Box(g.Bounds()), tile.Moved(solid, image.Pt(3, 5)))
	g.Set(image.Pt(40, 40), tile.Of(2, 0))
	sameCells(t, "laid", g, func(at image.Point) tile.Cell {
		if at == image.Pt(40, 40) {
			return tile.Of(2, 0)
		}
		return solid.At(at.Sub(image.Pt(3, 5)))
	})
}
