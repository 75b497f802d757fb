package render_test

import (
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"testing"

	"tilewright/gfx/render"
	"tilewright/gfx/render/rendertest"
	"tilewright/world/art"
	"tilewright/world/stage"
	"tilewright/world/stage/view"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

var (
	sixteen = []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	blink   = map[int]art.TileInfo{3: {Frames: []art.Frame{{Tile: 9, Milliseconds: 100}, {Tile: 2, Milliseconds: 200}}}, 15: {Variants: []int{3}}}
	// The random sheet is 64 pixels square.
	livelyTilesets = map[string]art.Tileset{
		"sides": {Runs: []art.Run{{Kind: art.Sides, Pieces: sixteen}}, Tiles: blink},
		"dual":  {Runs: []art.Run{{Kind: art.DualGrid, Pieces: sixteen}}, Tiles: blink},
		"walls": {Layout: art.A3, TileWidth: 4, TileHeight: 8},
	}
)

func lively(t testing.TB, of rendertest.Map, tileset art.Tileset) *tilemap.Tilemap {
	m := of.Build(t)
	must(t, tilemap.EditTileset(m.Scene(), m.Image, func(art.Tileset) (*art.Tileset, error) { return &tileset, nil }))
	return m
}

func TestIncrementalAutotilingMatchesAFullRedraw(t *testing.T) {
	for name, tileset := range livelyTilesets {
		for _, shape := range []string{"square", "isometric", "staggered", "flat hex"} {
			random := rand.New(rand.NewPCG(5, 5))
			m := lively(t, rendertest.Map{Seed: 5, Size: image.Pt(36, 36), Layers: 2, Fields: maps.Clone(shapes[shape])}, tileset)
			cached, s, v := newScreen(), m.Scene(), view.Centered(m.CellCenter(image.Pt(32, 32)), float64(m.Appearance().Cell.X), image.Pt(160, 128))
			for step := range 30 {
				layer, at := m.Layers()[random.IntN(2)], image.Pt(30+random.IntN(4), 30+random.IntN(4)) // Across the chunks' edges.
				switch random.IntN(8) {
				case 0:
					s.History.Undo()
				case 1:
					_ = layer.Pin(at, random.IntN(16)) // Empty cells and dual grids refuse.
				case 2:
					s.Clock += random.IntN(20)
				case 3:
					_, err := m.Grow(image.Rectangle{Min: image.Pt(-random.IntN(2), 0), Max: m.Size().Add(image.Pt(0, 1))})
					must(t, err)
				default:
					must(t, layer.SetTile(at, random.IntN(2)*9-1, 0))
				}
				wantSame(t, fmt.Sprint(name, " ", shape, " step ", step), cached.show(s, v, render.Options{}), newScreen().show(s, v, render.Options{NoCache: true}), smoothing)
			}
		}
	}
}

func TestAPreviewShowsWhatPaintingWould(t *testing.T) {
	for name, tileset := range livelyTilesets {
		m := lively(t, rendertest.Map{Seed: 6, Size: image.Pt(9, 9), Layers: 1}, tileset)
		box := image.Rect(3, 3, 5, 6)
		must(t, m.FillRect(3, 2, 4, 4, tile.None, 0))
		cells := tile.NewGrid(box.Size())
		cells.Paint(tile.Box(cells.Bounds()), tile.Single(tile.Of(2, 0)), image.Point{})
		v, s := view.View{Scale: 16, Size: image.Pt(144, 144)}, newScreen()
		options := render.Options{Previews: []stage.Preview{{Map: m, Corner: box.Min, Tiles: cells}}}
		before := art.FromImage(s.show(m.Scene(), v, options))
		if gap, _ := rendertest.MaxDifference(before, s.show(m.Scene(), v, render.Options{})); gap == 0 {
			t.Errorf("%s: no ghost was drawn", name)
		}
		var ghosts []tile.Cell
		for i := range 6 {
			ghosts = append(ghosts, m.Display().Ghost(cells, box.Min).At(image.Pt(i%2, i/2)))
		}
		must(t, m.FillRect(3, 3, 2, 3, 2, 0))
		for i, ghost := range ghosts {
			if painted := m.Display().At(box.Min.Add(image.Pt(i%2, i/2))); ghost != painted {
				t.Errorf("%s: cell %d was %X as a ghost and is %X", name, i, ghost, painted)
			}
		}
	}
}

func TestEachFrameOfAnAnimationIsDrawnOnce(t *testing.T) {
	m := rendertest.Map{Seed: 7, Size: image.Pt(40, 40), Layers: 1, Fields: map[string]string{"AnimatedTiles": "0-3 @6"}}.Build(t)
	s, v := newScreen(), view.View{Scale: 16, Size: image.Pt(400, 300)}
	for clock := range 90 {
		s.Build(m.Scene(), v, render.Options{ExtraSteps: clock})
		if steps, _ := s.NextChange(); steps != 10-clock%10 || s.Stats.PagesDrawn > 0 != (clock < 40 && clock%10 == 0) {
			t.Fatalf("step %d drew %d pages, and lasts %d", clock, s.Stats.PagesDrawn, steps)
		}
	}
	must(t, m.FillRect(0, 0, 40, 40, 5, 0))
	for range 2 {
		s.Build(m.Scene(), v, render.Options{})
	}
	if _, ever := s.NextChange(); ever {
		t.Error("a still map asks for more frames")
	}
}

func BenchmarkAutotileDab(b *testing.B) {
	for _, side := range []int{128, 1024, 4096} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			m := lively(b, rendertest.Map{Size: image.Pt(side, side), Layers: 4}, livelyTilesets["sides"])
			s, v := newScreen(), view.View{Scale: 16, Size: image.Pt(1920, 1080)}
			s.Build(m.Scene(), v, render.Options{})
			for i := 0; b.Loop(); i++ {
				must(b, m.SetTile(image.Pt(40, 40), i%2-1, 0))
				s.Build(m.Scene(), v, render.Options{})
			}
		})
	}
}
