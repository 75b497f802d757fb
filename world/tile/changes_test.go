package tile

import (
	"image"
	"math/rand/v2"
	"testing"
)

func TestChangesAreTheCellsThatDiffer(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 5))
	scribble := func(g *Grid) {
		for range random.IntN(6) {
			box := image.Rect(random.IntN(90), random.IntN(90), random.IntN(90), random.IntN(90))
			g.Paint(Box(box), Single(Of(random.IntN(3)-1, Turn(random.IntN(2)))), image.Point{})
		}
	}
	for round := range 60 {
		g := NewGrid(image.Pt(70, 80))
		scribble(g)
		earlier, kept := g.Clone(), g.Cut(g.Bounds())
		corner := image.Pt(random.IntN(40), random.IntN(40))
		g.SetBounds(image.Rectangle{Min: corner.Mul(-1), Max: g.Size()})
		scribble(g)
		if round%3 == 0 {
			corner.X -= 7 // The two then share no chunks.
		}
		within, listed := image.Rect(-5, 3, 100, 200), map[image.Point]Cell{}
		for strip := range g.Changes(earlier, corner, within) {
			for at := range Each(Box(strip.Box())) {
				listed[at] = strip.Cell
			}
		}
		for at := range Each(Box(within.Inset(-10))) {
			var was Cell
			if at.Sub(corner).In(earlier.Bounds()) {
				was = kept.At(at.Sub(corner))
			}
			cell, found := listed[at]
			if differs := at.In(within) && g.At(at) != was; found != differs || found && cell != g.At(at) {
				t.Fatalf("round %d, cell %v: listed %v, differs %v", round, at, found, differs)
			}
		}
	}
}
