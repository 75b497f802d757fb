package mapedit_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/mapedit"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// noisy is a game whose map is a square of random tiles.
func noisy(b *testing.B, side int) (game, *mapedit.Draft) {
	g, random := open(b, "", ""), rand.New(rand.NewPCG(1, 2))
	wt.OK(b, g.Game.Stop(false))
	noise := tile.Stamp{Size: image.Pt(61, 67)}
	for range 61 * 67 {
		noise.Cells = append(noise.Cells, tile.Of(random.IntN(8), tile.AsDrawn))
	}
	wt.OK(b, g.Scene.Do("", func() error {
		return g.level().Writer().Paint(tile.Box{Max: image.Pt(side, side)}, noise, image.Point{})
	}))
	wt.OK(b, g.Game.Start())
	return g, wt.Must(g.editor().NewDraft(scene.New(g.Scene.Dir)))
}

func BenchmarkMapEditor(b *testing.B) {
	home(b)
	for _, side := range []int{256, 1024, 4096} {
		b.Run(fmt.Sprint("idle frame/", side), func(b *testing.B) {
			g, d := noisy(b, side)
			for b.Loop() {
				g.did(d.Refresh(), d.Send())
			}
		})
		b.Run(fmt.Sprint("one cell/", side), func(b *testing.B) {
			g, d := noisy(b, side)
			for i := 0; b.Loop(); i++ {
				g.did(d.Refresh(), d.Map().SetTile(image.Pt(i%side, 9), 8+i/side%2, 0), d.Send())
			}
		})
		if side*side > mapedit.MaxCells {
			continue
		}
		b.Run(fmt.Sprint("fill and undo/", side), func(b *testing.B) {
			g, _ := noisy(b, side)
			for b.Loop() {
				g.did(g.editor().PaintRect(0, 0, side, side, 9, 0, new("Level")), g.editor().Undo(), g.Game.Step(64))
			}
		})
		b.Run(fmt.Sprint("save/", side), func(b *testing.B) {
			g, _ := noisy(b, side)
			for b.Loop() {
				wt.OK(b, g.editor().Save("Map", true))
			}
		})
	}
}
