package render_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"
	"time"

	"tilewright/gfx"
	"tilewright/gfx/cpu"
	"tilewright/gfx/render"
	"tilewright/gfx/render/rendertest"
	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage/view"
	"tilewright/world/tile"
)

type screen struct {
	*render.Renderer
	device *cpu.Device
}

func newScreen() screen {
	device := cpu.New()
	return screen{render.New(device), device}
}

// show draws until nothing is put off.
func (s screen) show(of *scene.Scene, v view.View, options render.Options) *art.Picture {
	for s.Build(of, v, options); s.Unfinished(); {
		s.Build(of, v, options)
	}
	s.device.Draw(&s.List)
	return s.device.Frame
}

// smoothing is how far a blend of texels may differ with their place in a texture.
const smoothing = 2

func wantSame(t *testing.T, what string, a, b *art.Picture, within int) {
	t.Helper()
	if gap, at := rendertest.MaxDifference(a, b); gap > within {
		t.Fatalf("%s: at %v, %08X against %08X", what, at, a.Row(at.Y)[at.X], b.Row(at.Y)[at.X])
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var shapes = map[string]map[string]string{
	"square":       {},
	"tall":         {"TileHeight": "1.5"},
	"oversized":    {"CellPixels": "10, 7", "DrawOrder": "LeftUp"},
	"isometric":    {"Shape": "Isometric"},
	"hex":          {"Shape": "Hex"},
	"flat hex":     {"Shape": "Hex", "StaggerAxis": "Columns", "StaggerIndex": "Even"},
	"staggered":    {"Shape": "Staggered"},
	"oblique":      {"Shape": "Oblique", "CellPixels": "9, 8", "Skew": "-5, 3", "DrawOrder": "LeftDown"},
	"odd diamonds": {"Shape": "Isometric", "CellPixels": "15, 9"},
}

func TestSquareMapsMatchAPixelByPixelOracle(t *testing.T) {
	m := rendertest.Map{Seed: 1, Size: image.Pt(40, 30), Layers: 3, Turned: true, Translucent: true}.Build(t)
	const side = rendertest.TileSide
	want := art.NewPicture(m.Size().Mul(side))
	for _, layer := range m.Layers() {
		for i := range m.Width() * m.Height() {
			cell := image.Pt(i%m.Width(), i/m.Width())
			picture := m.Appearance().Tilesets[0].Sheet.Tile(layer.GetTile(cell))
			for p := 0; picture != nil && p < side*side; p++ {
				to := cell.Mul(side).Add(layer.GetTurn(cell).Place(image.Pt(p%side, p/side), picture.Size))
				want.Row(to.Y)[to.X] = art.Over(picture.Row(p / side)[p%side], want.Row(to.Y)[to.X])
			}
		}
	}
	wantSame(t, "pages", newScreen().show(m.Scene(), view.View{Scale: side, Size: want.Size}, render.Options{}), want, 0)
}

func TestPagesMatchAQuadForEachTile(t *testing.T) {
	for name, fields := range shapes {
		m := rendertest.Map{Seed: 2, Size: image.Pt(70, 60), Layers: 2, Sprites: 20, Turned: true, Fields: fields}.Build(t)
		for _, zoom := range []int{1, 3} {
			v := view.Centered(m.Bounds().Center(), float64(zoom*m.Appearance().Cell.X), image.Pt(700, 560))
			direct := newScreen()
			wantSame(t, fmt.Sprint(name, " ×", zoom), newScreen().show(m.Scene(), v, render.Options{}), direct.show(m.Scene(), v, render.Options{NoCache: true}), smoothing)
			if direct.Stats.PagesDrawn != 0 {
				t.Errorf("%s: bypassing drew %d pages", name, direct.Stats.PagesDrawn)
			}
		}
	}
}

func TestCachedFramesMatchFreshOnes(t *testing.T) {
	for name, fields := range shapes {
		random := rand.New(rand.NewPCG(3, 3))
		m := rendertest.Map{Seed: 3, Size: image.Pt(90, 70), Layers: 2, Fields: fields}.Build(t)
		if name == "square" {
			must(t, m.SetTile(image.Pt(1100, 600), 1, 0)) // Large enough for texels of several cells.
		}
		cached, s, v := newScreen(), m.Scene(), view.Centered(m.CellCenter(image.Pt(20, 20)), 8, image.Pt(400, 300))
		for step := range 50 {
			layer, x, y := m.Layers()[random.IntN(2)], random.IntN(100), random.IntN(80)
			switch random.IntN(9) {
			case 0, 1:
				must(t, layer.SetTile(m.CellAt(v.Box().Center()).Mod(image.Rect(0, 0, 100, 80)), random.IntN(17)-1, tile.Turn90))
			case 2:
				must(t, layer.FillRect(x, y, random.IntN(70), random.IntN(70), random.IntN(17)-1, 0))
			case 3:
				_, err := m.Grow(image.Rect(-random.IntN(4), -random.IntN(4), 1, 1))
				must(t, err)
			case 4, 5:
				s.History.Undo()
			case 6:
				must(t, scene.Set(layer, "Tint", field.TextOf([]string{"#FFFFFF", "#80FF8080"}[random.IntN(2)])))
			default:
				v = view.Centered(m.CellCenter(image.Pt(x, y)), []float64{.2, .45, 1, 2.7, 8, 16, 23}[random.IntN(7)], v.Size)
			}
			wantSame(t, fmt.Sprint(name, " step ", step), cached.show(s, v, render.Options{}), newScreen().show(s, v, render.Options{}), smoothing)
		}
	}
}

func TestOneCellRedrawsOnlyItsChunk(t *testing.T) {
	for _, side := range []int{64, 1024} {
		m := rendertest.Map{Seed: 4, Size: image.Pt(side, side), Layers: 2}.Build(t)
		r, v := newScreen(), view.View{Scale: 8, Size: image.Pt(1200, 900)}
		r.show(m.Scene(), v, render.Options{})
		r.show(m.Scene(), v, render.Options{})
		if r.Stats.UploadedBytes != 0 || r.Stats.PagesDrawn != 0 {
			t.Errorf("%d²: an unchanged frame did work: %+v", side, r.Stats)
		}
		must(t, m.SetTile(image.Pt(40, 40), 15, 0))
		r.show(m.Scene(), v, render.Options{})
		// The chunk is one page here; the pages round it hold a texel of it in their borders.
		if most := 4 * (tile.ChunkSide*8 + 2) * (tile.ChunkSide*8 + 2); r.Stats.UploadedBytes == 0 || r.Stats.UploadedBytes > most {
			t.Errorf("%d²: one cell uploaded %d bytes", side, r.Stats.UploadedBytes)
		}
	}
}

func TestNoSeamsOrShimmerAtAnyZoomOrDistance(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	m := rendertest.Map{Seed: 5, Size: image.Pt(600, 600), Layers: 1}.Build(t)
	for _, at := range []fixed.Vec{{}, fixed.V(-9e7+.3, 7e7+.7)} {
		m.Entity().SetPosition(at)
		for range 25 {
			scale := []float64{.7, 3, 12, 40, 200}[random.IntN(5)] * (1 + random.Float64())
			v := view.Centered(m.Bounds().Center(), scale, image.Pt(380, 300)).Panned(random.Float64(), random.Float64())
			picture := newScreen().show(m.Scene(), v, render.Options{})
			if !picture.Opaque() {
				t.Fatalf("at %v and scale %v, the background shows through", at, scale)
			}
			// Part of a pixel further on, it is the same picture, moved by whole pixels.
			panned := v.Panned(-6.4, -2.3)
			x0, y0 := v.Origin().Elem()
			x1, y1 := panned.Origin().Elem()
			by, part := image.Pt(int(x0-x1), int(y0-y1)), image.Rect(0, 0, 360, 280)
			if moved := newScreen().show(m.Scene(), panned, render.Options{}); scale < 16 {
				wantSame(t, fmt.Sprint("panning at scale ", scale), picture.Part(part.Add(by)), moved.Part(part), 3)
			} else if wrong := wrongRows(picture.Part(part.Add(by)), moved.Part(part)); wrong > 2 {
				t.Fatalf("panning at scale %v changed %d rows", scale, wrong)
			}
		}
	}
}

// wrongRows counts, in rows' worth, the pixels that differ. At an odd scale a rare row sits on a texel's very edge.
func wrongRows(a, b *art.Picture) (wrong int) {
	for y := range a.Size.Y {
		for x, p := range a.Row(y) {
			if p != b.Row(y)[x] {
				wrong++
			}
		}
	}
	return wrong / a.Size.X
}

func TestSpritesAndSortedRowsShareABatch(t *testing.T) {
	m := rendertest.Map{Seed: 6, Size: image.Pt(40, 30), Layers: 2, Sprites: 5000}.Build(t)
	_, err := m.Entity().AddComponent("Camera", field.Object().With("SortByY", field.BoolOf(true)))
	must(t, err)
	must(t, scene.Set(m.Layers()[1], "SortByY", field.BoolOf(true)))
	list := newScreen().Build(m.Scene(), view.View{Scale: 16, Size: image.Pt(640, 480)}, render.Options{})
	if len(list.Batches) > 3 || len(list.Quads) < 5000 {
		t.Fatalf("%d quads in %d batches", len(list.Quads), len(list.Batches))
	}
	if last := list.Batches[len(list.Batches)-1]; last.Texture.Pages {
		t.Errorf("the sprites' batch is drawn from %s", last.Texture.Name)
	}
}

func TestAMissingImageShowsMarkedTiles(t *testing.T) {
	m := rendertest.Map{Seed: 7, Size: image.Pt(20, 20), Layers: 1}.Build(t)
	before := m.Tiles()
	must(t, scene.Set(m, "Image", field.TextOf("gone.png")))
	picture := newScreen().show(m.Scene(), view.View{Scale: 32, Size: image.Pt(64, 64)}, render.Options{})
	if marked := art.Missing(image.Pt(2, 2), 0).Pix[0]; picture.Pix[0] != marked || fmt.Sprint(m.Tiles()) != fmt.Sprint(before) {
		t.Errorf("the first pixel is %08X, want %08X, with every cell kept", picture.Pix[0], marked)
	}
}

// discard is a store that costs nothing, so that benchmarks time the renderer alone.
type discard struct{}

func (discard) Upload(gfx.Location, *art.Picture) {}
func (discard) Free(*gfx.Texture)                 {}

func BenchmarkPaintOneCellAndRedraw(b *testing.B) {
	for _, side := range []int{64, 4096} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			m := rendertest.Map{Size: image.Pt(side, side), Layers: 4}.Build(b)
			r, v := render.New(discard{}), view.View{Scale: 16, Size: image.Pt(1024, 1024)}
			r.Build(m.Scene(), v, render.Options{})
			for i := 0; b.Loop(); i++ {
				must(b, m.SetTile(image.Pt(40, 40), i%8, 0))
				r.Build(m.Scene(), v, render.Options{})
			}
			b.ReportMetric(float64(r.Stats.UploadedBytes), "uploaded-B")
		})
	}
}

// BenchmarkFillAndRedraw times each part of a fill, with the frame after it and all of a large map in view.
func BenchmarkFillAndRedraw(b *testing.B) {
	m := rendertest.Map{Size: image.Pt(4096, 4096), Layers: 3}.Build(b)
	top, err := m.AddLayer()
	must(b, err)
	r, v := render.New(discard{}), view.View{Scale: 1080.0 / 4096, Size: image.Pt(1920, 1080)}
	painter, at := paint.NewPainter(), paint.Pointer{Map: top, At: top.CellCenter(image.Pt(9, 9))}
	painter.SetTool(paint.Fill)
	took := map[string]time.Duration{}
	frame := func(name string, act func() *paint.Preview) {
		began := time.Now()
		options := render.Options{Previews: act().Layers()}
		for r.Build(m.Scene(), v, options); r.Unfinished(); {
			r.Build(m.Scene(), v, options)
		}
		took[name] += time.Since(began)
	}
	frame("", func() *paint.Preview { return nil })
	clear(took)
	for b.Loop() {
		frame("hover-ms", func() *paint.Preview { return painter.Preview(at) })
		frame("fill-ms", func() *paint.Preview { must(b, painter.Press(at)); return painter.Preview(at) })
		frame("undo-ms", func() *paint.Preview { m.Scene().History.Undo(); return nil })
	}
	for name, total := range took {
		b.ReportMetric(total.Seconds()*1000/float64(b.N), name)
	}
}
