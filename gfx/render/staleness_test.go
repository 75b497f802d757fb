package render_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"tilewright/gfx/render"
	"tilewright/gfx/render/rendertest"
	"tilewright/world/art"
	"tilewright/world/editor/griff"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/stage/view"
	"tilewright/world/tilemap"
)

func griffOn(m *tilemap.Tilemap) *griff.Canvas {
	return griff.New(m.Scene(), griff.NewSettings(), func() *art.Sheet { return m.Appearance().Tilesets[0].Sheet })
}

func TestTilesThatAreDrawnOnShowAsIfDrawnAfresh(t *testing.T) {
	for i, c := range []struct {
		side   int
		scale  float64
		fields map[string]string
	}{
		{6, 16, nil}, {40, 16, map[string]string{"AutoTiles": "0"}}, {40, 16, map[string]string{"Shape": "Hex"}},
		{40, 8, map[string]string{"Shape": "Isometric"}}, {200, 2, nil}, {700, .5, nil},
	} {
		m := rendertest.Map{Seed: uint64(i), Size: image.Pt(c.side, c.side), Layers: 3, Sprites: 5, Turned: true, Translucent: true, Fields: c.fields}.Build(t)
		s, painter, random := m.Scene(), griffOn(m), rand.New(rand.NewPCG(uint64(i), 0))
		kept, v := newScreen(), view.Centered(m.Bounds().Center(), c.scale, image.Pt(320, 280))
		kept.show(s, v, render.Options{})
		for step := range 4 {
			for range 3 { // The later ones come while a far view is still catching up.
				painter.Color = field.Color{R: uint8(random.Uint32()), G: 255, A: uint8(random.IntN(3) * 127)}
				wt.OK(t, painter.Pick(random.IntN(16), 1, 1))
				wt.OK(t, painter.Rectangle(image.Pt(0, random.IntN(8)), image.Pt(15, 15), true))
				kept.Build(s, v, render.Options{})
			}
			if step%2 == 1 {
				s.History.Undo()
			}
			shown := kept.show(s, v, render.Options{})
			wantSame(t, fmt.Sprint("map ", i, " step ", step), shown, newScreen().show(s, v, render.Options{}), smoothing)
		}
	}
}

func TestDrawingOnATileRedrawsOnlyItsCells(t *testing.T) {
	m := rendertest.Map{Size: image.Pt(64, 64), Layers: 1}.Build(t)
	wt.OK(t, m.FillRect(0, 0, 64, 64, 1, 0))
	wt.OK(t, m.SetTile(image.Pt(30, 30), 0, 0))
	kept, v := newScreen(), view.Centered(m.Bounds().Center(), 16, image.Pt(800, 800))
	kept.show(m.Scene(), v, render.Options{})
	wt.OK(t, griffOn(m).Draw([]image.Point{{3, 3}}))
	kept.Build(m.Scene(), v, render.Options{})
	wt.Equal(t, kept.Stats.UploadedBytes, 4*16*16)
}

func BenchmarkFrameOfAStroke(b *testing.B) {
	m := rendertest.Map{Size: image.Pt(4096, 4096), Layers: 4}.Build(b)
	for _, scale := range []float64{16, 4, .17} {
		b.Run(fmt.Sprint(scale, "px"), func(b *testing.B) {
			kept, painter, v := newScreen(), griffOn(m), view.Centered(m.Bounds().Center(), scale, image.Pt(1280, 720))
			kept.show(m.Scene(), v, render.Options{})
			for b.Loop() {
				painter.Color.R++
				wt.OK(b, painter.Draw([]image.Point{{3, 3}}))
				kept.Build(m.Scene(), v, render.Options{})
			}
		})
	}
}
