package rules_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"tilewright/world/editor"
	. "tilewright/world/editor/worldtest"
	"tilewright/world/game/rules"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// edgeRules are the corners, sides and inside of tile 1.
var edgeRules = []string{
	`{"Pattern": "? !1 ? / !1 1 ? / ? ? ?", "Tiles": 2, "FlipX": true, "FlipY": true}`, `{"Pattern": "? !1 ? / ? 1 ? / ? ? ?", "Tiles": "3-4", "FlipY": true}`,
	`{"Pattern": "? ? ? / !1 1 ? / ? ? ?", "Tiles": 5, "FlipX": true}`, `{"Pattern": "!1 ? ? / ? 1 ? / ? ? ?", "Tiles": 6, "FlipX": true, "FlipY": true}`,
	`{"Pattern": "? ? ? / ? . ? / ? 1 ?", "Tiles": "7-9", "Chance": 30}`, `{"Pattern": "1", "Tiles": 10}`,
}

var extraRules = [][2]string{
	{"edges", `{}`}, {"chance", `{"Pattern": "1", "Tiles": "11-13", "Chance": 10}`}, {"noise", `{"Pattern": "1", "Tiles": 11, "Noise": 8}`},
	{"stacks", `{"Pattern": "1", "Tiles": 11, "Chance": 5, "Opacity": 50, "BreakOnMatch": false}`},
}

func large(b *testing.B, side int, extra string) (*editor.Editor, *tilemap.Tilemap, *rules.Rules) {
	ed, m, r := dressed(b, `"Tiles": ["."]`)
	for _, rule := range append([]string{extra}, edgeRules...) {
		Must(r.AddRule("", JSON(rule)))
	}
	Must(m.Grow(image.Rect(0, 0, side, side)))
	return ed, m, r
}

func BenchmarkOneCell(b *testing.B) {
	for _, side := range []int{64, 4096} {
		for _, extra := range [][2]string{extraRules[0], extraRules[3]} {
			b.Run(fmt.Sprint(side, "/", extra[0]), func(b *testing.B) {
				_, m, _ := large(b, side, extra[1])
				OK(b, m.FillRect(0, 0, side, side, 1, 0))
				for random := rand.New(rand.NewPCG(1, 2)); b.Loop(); {
					at := image.Pt(random.IntN(side), random.IntN(side))
					OK(b, m.SetTile(at, -m.GetTile(at), 0))
				}
			})
		}
	}
}

func BenchmarkFill4096(b *testing.B) {
	for _, extra := range extraRules {
		b.Run(extra[0], func(b *testing.B) {
			ed, m, _ := large(b, 4096, extra[1])
			for b.Loop() {
				OK(b, m.FillRect(0, 0, 4096, 4096, 1, 0))
				ed.Undo()
			}
		})
	}
}

func BenchmarkEditARule(b *testing.B) {
	for _, side := range []int{400, 4096} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			ed, m, r := large(b, side, `{}`)
			caves := tile.Stamp{Size: image.Pt(37, 29), Cells: make([]tile.Cell, 37*29)}
			for i := range caves.Cells {
				if x, y := i%37-18, i/37-14; x*x+2*y*y > 200 {
					caves.Cells[i] = tile.Of(1, 0)
				}
			}
			OK(b, ed.Scene.Do("Paint", func() error { return m.Writer().Paint(tile.Box{Max: m.Size()}, caves, image.Point{}) }))
			for b.Loop() {
				OK(b, r.SetRule(3, JSON(`{"Tiles": 20}`)))
				ed.Undo()
			}
		})
	}
}
