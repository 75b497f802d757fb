package griff_test

import (
	"image"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/editor"
	"tilewright/world/editor/griff"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/tile"
)

var red, blue = field.Color{R: 255, A: 255}, field.Color{R: 1, G: 2, B: 250, A: 3}

// same is wt.Equal for thousands of pixels, which that is slow to find equal.
func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		wt.Equal(t, got, want)
	}
}

func in(ed *editor.Editor, name string) field.Path {
	return field.Path(filepath.Join(ed.Scene.Dir, name))
}

func blank(t testing.TB, side, across, down int) (*editor.Editor, *griff.Canvas) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Tiles": ["01", "23"]}}}`)
	return ed, wt.Must(ed.Art.NewTileset(in(ed, "new"), side, side, across, down))
}

// paper is the picked pixels that are not see-through.
type paper map[image.Point]field.Color

func paperOf(e *griff.Canvas) paper {
	p := paper{}
	for at := range art.Points(image.Rectangle{Max: e.Area()}) {
		if c := wt.Must(e.ColorAt(at)); c.A > 0 {
			p[at] = c
		}
	}
	return p
}

func TestToolsMatchAPlainSheetOfPaper(t *testing.T) {
	ed, painter := blank(t, 10, 4, 4)
	wt.OK(t, painter.Pick(5, 2, 2))
	random, area := rand.New(rand.NewPCG(1, 2)), image.Rect(0, 0, 20, 20)
	point := func() image.Point { return image.Pt(random.IntN(70)-25, random.IntN(40)-10) }
	history := []paper{{}}
	for range 300 {
		was, want := history[len(history)-1], paper{}
		painter.Wrap, painter.Size, painter.Color = random.IntN(2) == 0, 1+random.IntN(3), []field.Color{red, blue, field.White}[random.IntN(3)]
		wrapped := func(at image.Point) image.Point {
			if painter.Wrap {
				return at.Mod(area)
			}
			return at
		}
		put := func(box image.Rectangle, keep func(image.Point) bool) {
			for at := range art.Points(box) {
				if wrapped(at).In(area) && keep(at) {
					want[wrapped(at)] = painter.Color
				}
			}
		}
		moveAll := func(to func(image.Point) image.Point) {
			for at, c := range was {
				want[to(at)] = c
			}
		}
		a, b, kind, version := point(), point(), random.IntN(6), ed.Scene.Version()
		if kind < 4 {
			moveAll(func(at image.Point) image.Point { return at })
		}
		switch box := grid.Between(a, b); kind {
		case 0:
			filled := random.IntN(4) == 0
			wt.OK(t, painter.Rectangle(a, b, filled))
			put(box, func(at image.Point) bool { return filled || !at.In(box.Inset(painter.Size)) })
		case 1:
			way := image.Pt(random.IntN(3)-1, random.IntN(3)-1)
			wt.OK(t, painter.Line(a, a.Add(way.Mul(9))))
			for step := range 10 {
				put(griff.PencilBox(a.Add(way.Mul(step)), painter.Size), func(image.Point) bool { return true })
			}
		case 2:
			wt.OK(t, painter.Erase([]image.Point{a}))
			for at := range art.Points(griff.PencilBox(a, painter.Size)) {
				delete(want, wrapped(at))
			}
		case 3:
			wt.OK(t, painter.Fill(a))
			seen := map[image.Point]bool{}
			var spread func(image.Point)
			spread = func(at image.Point) {
				if at = wrapped(at); at.In(area) && !seen[at] && was[at] == was[wrapped(a)] {
					seen[at], want[at] = true, painter.Color
					for _, side := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
						spread(at.Add(side))
					}
				}
			}
			spread(a)
		case 4:
			turn := tile.Turn(random.IntN(8))
			wt.OK(t, painter.Turn(turn))
			moveAll(func(at image.Point) image.Point { return turn.Place(at, area.Max) })
		case 5:
			wt.OK(t, painter.Shift(a))
			moveAll(func(at image.Point) image.Point { return at.Add(a).Mod(area) })
		}
		same(t, paperOf(painter), want)
		if ed.Scene.Version() != version {
			history = append(history, want)
		}
	}
	shown := ed.Tilemap().Appearance().Tilesets[0].Sheet
	for at := range art.Points(image.Rect(0, 0, 10, 10)) {
		wt.Equal(t, shown.Tile(10).Row(at.Y)[at.X], art.Premultiply(history[len(history)-1][at.Add(image.Pt(10, 10))]))
		wt.Equal(t, shown.Tile(4).Row(at.Y)[at.X]|shown.Tile(7).Row(at.Y)[at.X], 0)
	}
	for _, want := range slices.Backward(history) {
		same(t, paperOf(painter), want)
		used := map[field.Color]bool{}
		for _, c := range want {
			used[c] = true
		}
		wt.Equal(t, len(wt.Must(painter.Colors())), len(used))
		ed.Undo()
	}
	wt.Equal(t, ed.Modified(), false)
	wt.Equal(t, len(ed.Scene.Art.UnsavedImages()), 0)
}

func TestAStrokeIsOneStepThatShowsAsItGoes(t *testing.T) {
	ed, painter := blank(t, 8, 2, 2)
	painter.Color = red
	look, other := ed.Tilemap().Appearance(), ed.Tilemap().Appearance().Tilesets[0].Sheet.Tile(1)
	wt.OK(t, painter.Press(griff.Line, image.Pt(0, 0), false))
	painter.Move(image.Pt(0, 7))
	wt.Equal(t, len(paperOf(painter)), 8)
	painter.Move(image.Pt(4, 1))
	painter.Release()
	line := paper{{0, 0}: red, {1, 0}: red, {2, 1}: red, {3, 1}: red, {4, 1}: red}
	same(t, paperOf(painter), line)
	if ed.Tilemap().Appearance() != look || look.Tilesets[0].Sheet.Tile(1) != other {
		t.Error("a stroke gave the map another look, or another tile a new picture")
	}

	wt.OK(t, painter.Press(griff.Pencil, image.Pt(0, 0), true))
	painter.Move(image.Pt(1, 0), image.Pt(2, 1))
	wt.Equal(t, len(paperOf(painter)), 2)
	painter.Cancel()
	same(t, paperOf(painter), line)

	wt.OK(t, painter.Press(griff.Pencil, image.Pt(7, 7), false))
	ed.Undo()
	painter.Move(image.Pt(7, 0))
	same(t, paperOf(painter), line)

	painter.Color = blue
	wt.OK(t, painter.Press(griff.Picker, image.Pt(2, 1), false))
	wt.Equal(t, painter.Color, red)
	wt.OK(t, painter.Pick(0, 2, 1))
	wt.OK(t, painter.Copy())
	wt.Fails(t, painter.Turn(tile.Turn90), "only a square")
	wt.OK(t, painter.Pick(2, 1, 1))
	wt.OK(t, painter.Paste())
	same(t, paperOf(painter), line)
	wt.Equal(t, painter.Area(), image.Pt(16, 8))

	ed.Undo()
	ed.Undo()
	label, _ := ed.Scene.History.UndoLabel()
	wt.Equal(t, label, "New Tileset")
	wt.OK(t, ed.Game.Start())
	wt.Fails(t, painter.Fill(image.Point{}), "stop the game")
}

func TestEveryKindOfSheetShowsWhatIsDrawn(t *testing.T) {
	for name, c := range map[string]struct {
		size    image.Point
		tileset string
		tile    int
		onImage image.Point
	}{
		"gutters":    {image.Pt(40, 40), `"tileWidth": 8, "tileHeight": 8, "margin": 1, "spacing": 2`, 5, image.Pt(11, 11)},
		"keyed":      {image.Pt(16, 16), `"columns": 2, "rows": 2, "colorKey": "#FFFFFF"`, 1, image.Pt(8, 0)},
		"ragged":     {image.Pt(12, 8), `"columns": 2, "rows": 1, "tileWidth": 8, "tileHeight": 8, "ragged": true`, 1, image.Pt(8, 0)},
		"B-E":        {image.Pt(128, 128), `"layout": "B-E"`, 129, image.Pt(72, 0)},
		"A2":         {image.Pt(128, 96), `"layout": "A2"`, 9, image.Pt(16, 24)},
		"short A1":   {image.Pt(128, 72), `"layout": "A1"`, 1, image.Pt(0, 24)},
		"collection": {image.Pt(16, 16), `"pictures": [{"tile": 2, "image": "a.png", "box": [4, 4, 5, 6]}]`, 2, image.Pt(4, 4)},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			path := wt.Image(t, dir, "a.png", c.size.X, c.size.Y)
			wt.Write(t, dir, "a.tileset.json", "{"+c.tileset+"}")
			ed := wt.OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {"Image": "a.png", "Tiles": ["0"]}}}`)
			wt.Equal(t, len(ed.Check()), 0)
			wt.OK(t, ed.SceneView.SetTile(c.tile))
			painter := wt.Must(ed.Art.Griff(""))
			painter.Color = red
			wt.OK(t, painter.Fill(image.Point{}))
			wt.Equal(t, painter.Sheet().Tile(c.tile).Row(1)[1], art.Premultiply(red))
			wt.OK(t, ed.Save(""))
			fresh := art.NewLibrary()
			saved := wt.Must(fresh.Pixels(path))
			wt.Equal(t, [2]field.Color{saved.At(c.onImage).Color(), saved.At(image.Point{}).Color()}, [2]field.Color{red, field.White})
			for i, picture := range fresh.Sheet(path, 0, 0).Tiles {
				same(t, painter.Sheet().Tile(i), picture)
			}
		})
	}
}

func BenchmarkOnTenThousandTiles(b *testing.B) {
	ed, painter := blank(b, 16, 100, 100)
	set := wt.Must(ed.Art.Tileset(""))
	b.Run("stroke", func(b *testing.B) {
		wt.OK(b, painter.Press(griff.Line, image.Point{}, false))
		for i := 0; b.Loop(); i++ {
			painter.Move(image.Pt(15, i%16))
		}
	})
	b.Run("fill512", func(b *testing.B) {
		wt.OK(b, painter.Pick(0, 32, 32))
		for b.Loop() {
			painter.Color.R++
			wt.OK(b, painter.Fill(image.Pt(100, 100)))
		}
	})
	b.Run("move", func(b *testing.B) {
		for b.Loop() {
			wt.OK(b, set.MoveBlock(image.Rect(0, 0, 4, 4), image.Pt(90, 90)))
			wt.OK(b, set.RewriteImage())
		}
	})
	b.Run("grow", func(b *testing.B) {
		for b.Loop() {
			wt.OK(b, set.Grow(101, 101))
			b.StopTimer()
			ed.Undo()
			b.StartTimer()
		}
	})
	b.Run("save", func(b *testing.B) {
		for b.Loop() {
			painter.Color.R++
			wt.OK(b, painter.Draw([]image.Point{{}}))
			wt.OK(b, ed.Save(""))
		}
	})
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			wt.OK(b, ed.Open(field.Path(ed.Path())))
			ed.Tilemap().Appearance()
			b.StartTimer()
			wt.Must(wt.Must(ed.Art.Griff("")).Colors())
		}
	})
}
