package render_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"tilewright/gfx/render"
	"tilewright/gfx/render/rendertest"
	"tilewright/physics/fixed"
	"tilewright/world/art"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/rules"
	"tilewright/world/stage"
	"tilewright/world/stage/view"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/relief"
)

func TestPagesOfRaisedGroundFollowEachEdit(t *testing.T) {
	for _, shape := range []string{"isometric", "staggered"} {
		m := rendertest.Map{Seed: 2, Size: image.Pt(40, 40), Layers: 2, Fields: shapes[shape]}.Build(t)
		v, random := view.Centered(m.Bounds().Center(), rendertest.TileSide, image.Pt(400, 300)), rand.New(rand.NewPCG(1, 2))
		cached, fresh := newScreen(), newScreen()
		for edit := range 30 {
			cell := image.Pt(8+random.IntN(24), 8+random.IntN(24))
			must(t, m.RaiseRect(cell.X, cell.Y, 1+random.IntN(5), 1+random.IntN(5), random.IntN(7)-2))
			must(t, m.SetRampAt(cell.Sub(image.Pt(random.IntN(2), 1)), relief.Ramp(random.IntN(5))))
			if edit%7 == 6 {
				m.Scene().History.Undo()
			}
			wantSame(t, fmt.Sprint(shape, " edit ", edit), cached.show(m.Scene(), v, render.Options{}), fresh.show(m.Scene(), v, render.Options{NoCache: true}), smoothing)
		}
	}
}

// colorAt draws a scene round a point, and returns the color there.
func colorAt(m *tilemap.Tilemap, point fixed.Vec, options render.Options) field.Color {
	return art.Unpremultiply(newScreen().show(m.Scene(), view.Centered(point, 32, image.Pt(8, 8)), options).Row(4)[4])
}

func TestRaisedGroundShowsItsSidesAndHidesWhatIsBehindIt(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Shape": "Isometric", "PlaceholderColors": ["#00FF00", "#0000FF"],
			"SideColor": "#FF00FF", "Tiles": ["0000", "0000", "0000", "0000"], "Heights": ["2,2 3"]}},
			"children": [{"name": "Rug", "components": {"Tilemap": {"Tiles": ["....", ".1"]}}}]},
		{"name": "Post", "position": [0, -0.75], "children": [{"name": "Pole", "position": [0, 0.5],
			"components": {"Sprite": {"Tint": "#FF0000", "Size": [0.25, 1]}}}], "components": {"SortGroup": {}}}`)
	m, green, red := wt.On[*tilemap.Tilemap](ed, "Level"), field.Color{G: 255, A: 255}, field.Color{R: 255, A: 255}
	at := func(x, y float64) field.Color { return colorAt(m, fixed.V(x, y), render.Options{}) }
	wt.Equal(t, at(0, -.5), green) // The top of the raised cell, in front of the pole.
	wt.Equal(t, at(0, 0), red)
	if side := at(.25, -.85); side.G != 0 || side.R == 0 || side.R != side.B {
		t.Errorf("the rug's place shows %v, and not the side of the ground", side)
	}
	wt.Equal(t, stage.ViewContext{}.Pick(ed.Scene, fixed.V(0, -.5)).Name(), "Level")

	ed.Scene.Find("Post").SetPosition(m.CellCenter(image.Pt(2, 2)))
	wt.Equal(t, at(0, .4), red)
	wt.Equal(t, at(0, -.6), green)
	wt.Equal(t, stage.ViewContext{}.Pick(ed.Scene, fixed.V(0, .4)).Name(), "Pole")
}

func TestFadingSparesDressingAndLeavesNoHalo(t *testing.T) {
	dir := t.TempDir()
	wt.Image(t, dir, "land.png", 64, 64)
	ed := wt.OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {"Image": "land.png", "Columns": 4, "Rows": 4, "Tiles": ["0000"]}}}`)
	ground := ed.Tilemap()
	dressing, props := wt.Must(rules.AddLayer(ground)).Layer(), wt.Must(ground.AddLayer())
	must(t, dressing.SetTile(image.Pt(1, 0), 5, tile.AsDrawn))
	must(t, props.SetTile(image.Pt(2, 0), 15, tile.AsDrawn))
	wt.Set(t, props, "Tint", `"#FF0000"`)
	fades := func(painting *tilemap.Tilemap) (faded []bool) {
		for x := range 3 {
			point := ground.CellCenter(image.Pt(x, 0))
			faded = append(faded, colorAt(ground, point, render.Options{Painting: painting}) != colorAt(ground, point, render.Options{}))
		}
		return faded
	}
	wt.Equal(t, fades(ground), []bool{false, false, true})
	wt.Equal(t, fades(props), []bool{true, true, false})
	wt.Must(wt.Must(ed.Art.Tileset("")).MarkRun(tile.List{{First: 14, Last: 15}}, art.DualGrid))
	wt.Equal(t, fades(props), []bool{false, false, false})
}

func BenchmarkFirstFrameOfRaisedGround(b *testing.B) {
	for _, raised := range []bool{false, true} {
		b.Run(fmt.Sprint("raised=", raised), func(b *testing.B) {
			m := rendertest.Map{Seed: 2, Size: image.Pt(256, 256), Layers: 3, Sprites: 1000, Fields: shapes["isometric"]}.Build(b)
			for random, i := rand.New(rand.NewPCG(1, 2)), 0; raised && i < 1000; i++ {
				must(b, m.RaiseRect(random.IntN(256), random.IntN(256), 10, 10, 1))
			}
			v := view.Centered(m.Bounds().Center(), 2*rendertest.TileSide, image.Pt(1920, 1080))
			for b.Loop() {
				newScreen().Build(m.Scene(), v, render.Options{})
			}
		})
	}
}
