package paint_test

import (
	"fmt"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor/paint"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/brush"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

var paintingTools = []paint.Tool{paint.Brush, paint.Rectangle, paint.Fill, paint.Line, paint.Ellipse}

// use works the tool from one cell to another, and gives the last preview that was shown before it painted.
func (e *fixture) use(from, to image.Point) (preview map[*tilemap.Tilemap]map[fixed.Vec]tile.Cell, err error) {
	start, end := e.at(from.X, from.Y), e.at(to.X, to.Y)
	if e.Tool() == paint.Brush || e.Tool() == paint.Fill {
		preview, end = previewTiles(e.Preview(start)), start
	}
	if err = e.Press(start); err == nil {
		err = e.Move(end)
	}
	if preview == nil {
		preview = previewTiles(e.Preview(end))
	}
	if err == nil {
		err = e.Release(end)
	}
	return preview, err
}

func (e *fixture) shuffle(r *rand.Rand) {
	e.SetTool(paintingTools[r.IntN(len(paintingTools))])
	e.SetTiles([]int{3, 4, 5}[:1+r.IntN(2)*2])
	e.Mode, e.Size, e.Round, e.Outline, e.Density = brush.Mode(r.IntN(3)), 1+r.IntN(2)*r.IntN(5), r.IntN(2) == 0, r.IntN(2) == 0, 60
}

func TestAnyBrushPaintsItsPreviewInsideTheSelectionInOneStep(t *testing.T) {
	everyShape(t, func(t *testing.T, e *fixture, m *tilemap.Tilemap) {
		r := rand.New(rand.NewPCG(5, 5))
		before := wt.Text(e.ed.Scene)
		for range 60 {
			e.shuffle(r)
			e.MirrorX, e.MirrorY = r.IntN(3) == 0, r.IntN(3) == 0
			e.SetAxis(m, m.CellCenter(image.Pt(r.IntN(12), r.IntN(12))))
			from, to, seed := image.Pt(r.IntN(12), r.IntN(12)), image.Pt(r.IntN(18)-3, r.IntN(18)-3), e.Seed
			preview, err := e.use(from, to)
			wt.OK(t, err)
			free := painted(m)
			wt.Equal(t, free, preview[m])
			if len(free) > 0 || wt.Text(e.ed.Scene) != before {
				e.ed.Undo()
			}
			wt.Equal(t, wt.Text(e.ed.Scene), before)

			e.Seed = seed
			e.Selection.Select(m, tile.Where(tile.Box(image.Rect(1, 1, 11, 11)), func(at image.Point) bool { return (at.X*3+at.Y)%4 > 0 }), paint.Replace)
			inside := e.selected()
			maps.DeleteFunc(free, func(at fixed.Vec, _ tile.Cell) bool { return !inside[at] })
			if _, err = e.use(from, to); err != nil {
				wt.Fails(t, err, "only inside the selected cells")
			}
			wt.Equal(t, painted(m), free)
			if len(free) > 0 {
				e.ed.Undo()
			}
			e.Selection.SelectNone()
		}
	})
}

func TestMirrorsReflectOnScreen(t *testing.T) {
	everyShape(t, func(t *testing.T, e *fixture, m *tilemap.Tilemap) {
		r := rand.New(rand.NewPCG(6, 6))
		for range 50 {
			e.shuffle(r)
			if e.Tool() == paint.Fill { // The map's edge is not mirrored.
				continue
			}
			e.SetAxis(m, m.CellCenter(image.Pt(3+r.IntN(6), 3+r.IntN(6))).Add(fixed.V(r.Float64(), r.Float64())))
			axis, _ := e.Axis(m)
			from, to, both := image.Pt(r.IntN(12), r.IntN(12)), image.Pt(r.IntN(12), r.IntN(12)), 1+r.IntN(3)
			plain := e.Settings
			e.Mode, e.MirrorX, e.MirrorY = min(e.Mode, brush.Random), false, false
			wt.Must(e.use(from, to))
			own := painted(m)
			e.ed.Undo()
			e.Mode, e.MirrorX, e.MirrorY = min(plain.Mode, brush.Random), both&1 != 0, both&2 != 0
			wt.Must(e.use(from, to))
			got, want := painted(m), map[fixed.Vec]bool{}
			imageOf := func(at fixed.Vec, flips int) fixed.Vec {
				return fixed.Vec{X: at.X + fixed.Num(flips&1)*2*(axis.X-at.X), Y: at.Y + fixed.Num(flips>>1)*2*(axis.Y-at.Y)}
			}
			for at := range own {
				for flips := range 4 {
					want[imageOf(at, flips&both)] = true
				}
			}
			wt.Equal(t, len(got), len(want))
			for at, cell := range got {
				wt.Equal(t, want[at], true)
				for flips, turn := range map[int]tile.Turn{1: tile.Mirror, 2: tile.MirrorTurn180} {
					// A stamp or a line that crosses a mirror lies over its own image.
					overlaps := e.Mode == brush.Plain && (e.Tool() == paint.Brush || e.Tool() == paint.Line) && len(got) < len(own)*(1+both&1)*(1+both>>1)
					if there := imageOf(at, flips); flips&both != 0 && there != at && !overlaps {
						wt.Equal(t, got[there], tile.Of(cell.Tile(), cell.Turn().Then(turn)))
					}
				}
			}
			after, _ := e.Axis(m)
			wt.Equal(t, after, axis)
			e.ed.Undo()
		}
	})
}

func TestAMirroredFillKeepsWithinTheWallsThere(t *testing.T) {
	e := open(t, paint.Fill, "Square", "..1.1.")
	e.MirrorX, e.MirrorFlips = true, false
	e.drag(0, 0)
	e.shows("771.17", "")
}

func TestSizesAndFiguresOnSquares(t *testing.T) {
	for _, c := range []struct {
		tool           paint.Tool
		size           int
		round, outline bool
		drag           []int
		want           string
	}{
		{paint.Brush, 2, false, false, []int{1, 1, 2, 1}, ".....|.777.|.777.|.....|....."},
		{paint.Brush, 3, true, false, []int{2, 2}, ".....|..7..|.777.|..7..|....."},
		{paint.Brush, 4, true, false, []int{1, 1}, ".77..|7777.|7777.|.77..|....."},
		{paint.Line, 2, false, false, []int{0, 0, 1, 0, 3, 3}, "77777|77777|...77|...77|...77"},
		{paint.Ellipse, 1, false, false, []int{0, 0, 4, 4}, ".777.|77777|77777|77777|.777."},
		{paint.Ellipse, 1, false, true, []int{4, 4, 0, 0}, ".777.|7...7|7...7|7...7|.777."},
		{paint.Ellipse, 1, false, false, []int{0, 1, 4, 1}, ".....|77777|.....|.....|....."},
		{paint.Rectangle, 2, false, true, []int{0, 0, 4, 4}, "77777|77777|77.77|77777|77777"},
	} {
		e := open(t, c.tool, "Square", ".....|.....|.....|.....|.....")
		e.Size, e.Round, e.Outline = c.size, c.round, c.outline
		e.drag(c.drag...)
		e.shows(c.want, "")
	}
}

func TestRoundBrushesAndEllipsesOnEveryShape(t *testing.T) {
	everyShape(t, func(t *testing.T, e *fixture, m *tilemap.Tilemap) {
		for middle := range tile.Each(tile.Box(image.Rect(5, 5, 7, 7))) {
			e.Size, e.Round = 3, true
			e.drag(middle.X, middle.Y)
			for _, at := range everyCell(m) {
				wt.Equal(t, m.GetTile(at) == 7, m.Geometry().Distance(middle, at) <= 1)
			}
			e.ed.Undo()
		}
		e.Size = 1
		for size := range tile.Each(tile.Box(image.Rect(1, 1, 11, 11))) {
			box := image.Rectangle{Max: size}.Add(image.Pt(1, size.X%2))
			e.Outline = false
			wt.OK(t, e.PaintEllipse(m, box, false))
			full := m.Cells().Part(tile.Box{Max: m.Size()})
			wt.Equal(t, full.Used(), box)
			if area := float64(size.X*size.Y) * math.Pi / 4; math.Abs(float64(len(painted(m)))-area) > float64(size.X+size.Y) {
				t.Errorf("an ellipse in %v has %d cells", size, len(painted(m)))
			}
			e.ed.Undo()
			e.Outline = true
			wt.OK(t, e.PaintEllipse(m, box, false))
			for _, at := range everyCell(m) {
				edge := slices.ContainsFunc(m.Neighbors(at), func(next image.Point) bool { return full.At(next) == tile.Empty })
				wt.Equal(t, m.GetTile(at) == 7, full.At(at) != tile.Empty && edge)
			}
			e.ed.Undo()
		}
	})
}

func TestWeightsAndDensityHoldAndSeedsRepeat(t *testing.T) {
	e := open(t, paint.Rectangle, "Square", ".")
	m, v := e.ed.Tilemap(), e.ed.SceneView
	wt.OK(t, v.SetTiles([]int{1, 2, 3}))
	wt.OK(t, v.Weigh(2, 3))
	wt.OK(t, v.Weigh(3, 0))
	wt.Fails(t, v.Weigh(3, math.NaN()), "a weight is from 0")
	v.SetBrushMode(brush.Scatter)
	wt.OK(t, v.SetDensity(40))
	var texts []string
	for _, seed := range []int{5, 5, 6} {
		v.SetSeed(seed)
		wt.OK(t, v.PaintRect(0, 0, 200, 200, false))
		wt.Equal(t, v.Seed(), seed+1)
		texts = append(texts, strings.Join(m.Tiles(), ""))
		e.ed.Undo()
	}
	wt.Equal(t, []bool{texts[0] == texts[1], texts[0] == texts[2]}, []bool{true, false})
	for char, share := range map[string]float64{".": .6, "1": .1, "2": .3, "3": 0} {
		if got := float64(strings.Count(texts[0], char)) / 40000; math.Abs(got-share) > share/20 {
			t.Errorf("%s is %.3f of the cells, want %.1f", char, got, share)
		}
	}
}

func TestAStampAcrossLayersGoesBackOnThem(t *testing.T) {
	everyShape(t, func(t *testing.T, e *fixture, m *tilemap.Tilemap) {
		top, unseen := wt.Must(m.AddLayer()), wt.Must(m.AddLayer())
		wt.OK(t, m.FillRect(1, 1, 2, 2, 1, 0))
		wt.OK(t, top.SetTile(image.Pt(2, 2), 2, 0))
		wt.OK(t, unseen.SetTile(image.Pt(1, 1), 3, 0))
		unseen.Entity().SetHidden(true)
		e.AllLayers = true
		e.BeginCapture(e.at(1, 1))
		wt.OK(t, e.Release(e.at(2, 2)))
		for _, layer := range m.Layers() {
			wt.OK(t, layer.FillRect(0, 0, 4, 4, tile.None, 0))
		}
		e.ed.Select(top.Entity())
		for i := range 12 {
			e.Rotate(false)
			e.SetTool([]paint.Tool{paint.Brush, paint.Rectangle, paint.Fill}[i%3])
			e.Mode = brush.Mode(i / 6)
			preview := wt.Must(e.use(image.Pt(5, 4+i%2), image.Pt(11, 11)))
			wt.Equal(t, []map[fixed.Vec]tile.Cell{painted(m), painted(top), painted(unseen)}, []map[fixed.Vec]tile.Cell{preview[m], preview[top], {}})
			for at, cell := range painted(top) {
				wt.Equal(t, []int{cell.Tile(), painted(m)[at].Tile()}, []int{2, 1})
			}
			wt.Equal(t, len(painted(top)) > 0 || e.Mode == brush.Random && e.Tool() == paint.Brush, true)
			e.ed.Undo()
		}
	})
}

func TestSavedBrushesLastAndFollowRenumbering(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a.png", "b.png"} {
		wt.Image(t, dir, name, 256, 256)
	}
	wt.Write(t, dir, "crate.prefab.json", `{"name": "Crate"}`)
	ed := wt.OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {"Image": "a.png", "Columns": 2, "Rows": 1, "MoreTilesets": ["b.png 2x1"], "Tiles": "1..."}},
		"children": [{"name": "Top", "components": {"Tilemap": {}}}]}`)
	v := ed.SceneView
	wt.OK(t, wt.On[*tilemap.Tilemap](ed, "Top").SetTile(image.Pt(1, 0), 101, tile.Turn90))
	v.SetAllLayers(true)
	wt.OK(t, v.TakeStamp(0, 0, 2, 1))
	wt.OK(t, v.StoreBrush(1))
	wt.OK(t, v.SetPrefab("crate.prefab.json"))
	wt.OK(t, v.StoreBrush(2))
	wt.OK(t, v.SetTiles([]int{100, 0}))
	wt.OK(t, v.Weigh(100, 2.5))
	v.SetBrushMode(brush.Scatter)
	wt.OK(t, v.StoreBrush(9))
	wt.Fails(t, v.RecallBrush(3), "no brush is on the key 3")
	wt.Fails(t, v.StoreBrush(10), "keys 1 to 9")

	wt.Set(t, ed.Tilemap(), "Rows", "64")
	wt.Equal(t, []int{v.Tile(), int(2 * wt.Must(v.WeightOf(200)))}, []int{200, 5})
	ed.Undo()
	wt.Equal(t, v.Tile(), 100)
	ed.Redo()
	wt.Set(t, ed.Tilemap(), "Locked", "true")
	for _, name := range []string{"kept.scene.json", "kept.tmx"} {
		wt.OK(t, ed.Save(field.Path(dir+"/"+name)))
		wt.OK(t, ed.Open(field.Path(dir+"/"+name)))
		wt.OK(t, v.RecallBrush(9))
		wt.Equal(t, fmt.Sprint(v.Tiles(), v.BrushMode(), wt.Must(v.WeightOf(200)), ed.Tilemap().Locked), "[200 0] Scatter 2.5 true")
		wt.OK(t, v.RecallBrush(2))
		wt.Equal(t, brush.PrefabName(v.Prefab()), "crate")
	}
	wt.Set(t, ed.Tilemap(), "Locked", "false")
	for _, locks := range []int{1, 0} {
		wt.Equal(t, strings.Count(string(wt.Must(os.ReadFile(dir+"/kept.tmx"))), ` locked="1"`), locks)
		wt.OK(t, ed.Save(""))
	}
	wt.OK(t, v.RecallBrush(1))
	wt.OK(t, v.PaintStroke([]image.Point{{X: 2}}, false))
	wt.Equal(t, []tile.Cell{ed.Tilemap().Cells().At(image.Pt(2, 0)), wt.On[*tilemap.Tilemap](ed, "Top").Cells().At(image.Pt(3, 0))}, []tile.Cell{tile.Of(1, 0), tile.Of(201, tile.Turn90)})
}

func TestBadSavedBrushesAreNamed(t *testing.T) {
	for row, says := range map[string]string{
		`0 {"tiles": ["1"]}`: "key from 1 to 9", `1 tiles`: "is not a brush", `1 {"tiles": ["."]}`: "no tiles", `1 {}`: "from 1 to",
		`1 {"tiles": ["#"]}`: "is not a tile", `1 {"tiles": ["1"], "mode": "Wild"}`: "Wild",
	} {
		_, err := open(t, paint.Brush, "Square", ".").ed.Selected().AddComponent("SavedBrushes", field.Object().With("Brushes", field.TextsOf([]string{row})))
		wt.Fails(t, err, says)
	}
}

func TestPrefabsGoOneToACell(t *testing.T) {
	everyShape(t, func(t *testing.T, e *fixture, m *tilemap.Tilemap) {
		v := e.ed.SceneView
		wt.Write(t, e.ed.Scene.Dir, "tree.prefab.json", `{"name": "Tree", "position": [3, 3], "components": {"Sprite": {}}}`)
		wt.Write(t, e.ed.Scene.Dir, "rock.prefab.json", `{"name": "Rock"}`)
		wt.Fails(t, v.SetPrefab("gone.prefab.json"), "gone.prefab.json")
		want := map[fixed.Vec]string{}
		expect := func(box image.Rectangle, name string) {
			for at := range tile.Each(tile.Box(box)) {
				want[m.CellCenter(at)] = name
				if name == "" {
					delete(want, m.CellCenter(at))
				}
			}
		}
		check := func() {
			t.Helper()
			got := map[fixed.Vec]string{}
			for _, child := range m.Entity().Children() {
				got[child.Position()] += brush.PrefabName(child.Prefab())
			}
			wt.Equal(t, got, want)
		}
		wt.OK(t, v.SetPrefab("tree.prefab.json"))
		view := e.Preview(e.at(2, 2))
		wt.Equal(t, []bool{slices.Equal(view.Points, []fixed.Vec{e.at(2, 2).At}), view.Drawables[0].Box.Center() == fixed.Vec{}, view.Tiles == nil}, []bool{true, true, true})
		e.SetTool(paint.Fill)
		expect(image.Rect(0, 0, 12, 12), "tree")
		e.drag(0, 0)
		e.drag(5, 5)
		check()
		e.ed.Undo()
		clear(want)
		check()
		e.SetTool(paint.Brush)
		expect(image.Rect(-2, 0, 4, 1), "tree")
		e.drag(3, 0, 2, 0, 1, 0, 0, 0, -1, 0, -2, 0, 1, 0)
		check()
		wt.OK(t, v.SetPrefab("rock.prefab.json"))
		expect(image.Rect(0, 0, 2, 2), "rock")
		wt.OK(t, v.PaintRect(0, 0, 2, 2, false))
		expect(image.Rect(1, 0, 3, 1), "")
		e.shift = true
		e.drag(1, 0, 2, 0)
		check()
		wt.Fails(t, v.PaintRect(0, 0, 101, 100, false), "at most 10000 copies")
		wt.Equal(t, len(painted(m)), 0)
	})
}

func TestScriptCommandsIgnoreTheToolInHandAndTakeOneStep(t *testing.T) {
	e := open(t, paint.Fill, "Square", "......|......")
	v := e.ed.SceneView
	e.MirrorX, e.MirrorFlips = true, false
	wt.OK(t, v.PaintLine(2, 0, 4, 0))
	wt.OK(t, v.PaintStroke([]image.Point{{0, 1}, {1, 1}, {-1, 1}}, false))
	e.shows("..7777..|777..777", "")
	e.ed.Undo()
	e.shows(".7777.|......", "")
	wt.Equal(t, e.Tool(), paint.Fill)
}
