package paint_test

import (
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/editor/paint"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/rules"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

func everyCell(m *tilemap.Tilemap) []image.Point {
	return slices.Collect(tile.Each(tile.Box{Max: m.Size()}))
}

func speckle(t testing.TB, m *tilemap.Tilemap, r *rand.Rand) {
	for _, at := range everyCell(m) {
		wt.OK(t, m.SetTile(at, r.IntN(3)-1, tile.Turn(r.IntN(2)*2)))
	}
}

// selected is where the selected cells are in the world.
func (e *fixture) selected() map[fixed.Vec]bool {
	all, m := map[fixed.Vec]bool{}, e.ed.Tilemap()
	for _, at := range everyCell(m) {
		if e.ed.SceneView.IsSelected(at) {
			all[m.CellCenter(at)] = true
		}
	}
	return all
}

// joined is a flood, one cell at a time.
func joined(m *tilemap.Tilemap, from image.Point) []image.Point {
	found := []image.Point{from}
	for i := 0; i < len(found); i++ {
		for _, next := range m.Neighbors(found[i]) {
			if next.In(image.Rectangle{Max: m.Size()}) && m.GetTile(next) == m.GetTile(from) && !slices.Contains(found, next) {
				found = append(found, next)
			}
		}
	}
	return found
}

func TestSelectingToolsMatchPlainSetsAndTheOutlineGoesRoundThem(t *testing.T) {
	everyShape(t, func(t *testing.T, e *fixture, m *tilemap.Tilemap) {
		r, want := rand.New(rand.NewPCG(1, 1)), map[fixed.Vec]bool{}
		speckle(t, m, r)
		for range 40 {
			from, to, how := image.Pt(r.IntN(12), r.IntN(12)), image.Pt(r.IntN(14)-1, r.IntN(14)-1), paint.Combine(r.IntN(4))
			if how == paint.Replace {
				e.Selection.SelectNone() // Or a press inside it would move it.
			}
			e.SetTool(paint.BoxSelect + paint.Tool(r.IntN(3)))
			if e.Tool() != paint.BoxSelect {
				to = from
			}
			e.shift, e.ctrl = how == paint.Add || how == paint.Intersect, how >= paint.Subtract
			e.drag(from.X, from.Y, to.X, to.Y)
			flood, invert := joined(m, from), r.IntN(6) == 0
			for _, at := range everyCell(m) {
				had, hit := want[m.CellCenter(at)], map[paint.Tool]bool{
					paint.BoxSelect: at.In(grid.Between(from, to)), paint.Wand: slices.Contains(flood, at), paint.SameTile: m.GetTile(at) == m.GetTile(from),
				}[e.Tool()]
				delete(want, m.CellCenter(at))
				if []bool{hit, had || hit, had && !hit, had && hit}[how] != invert {
					want[m.CellCenter(at)] = true
				}
			}
			if invert {
				e.Selection.Invert(m)
			}
			wt.Equal(t, e.selected(), want)
			checkEdges(t, m, e.Selected(m))
		}
	})
}

// checkEdges wants the middle of each side between a cell inside and one outside to be on just one edge, and no length to spare.
func checkEdges(t *testing.T, m *tilemap.Tilemap, area tile.Area) {
	if area == nil {
		return
	}
	g, want, got := m.Geometry(), map[fixed.Vec]int{}, map[fixed.Vec]int{}
	for at := range tile.Each(area) {
		for _, next := range m.Neighbors(at) {
			if !tile.Has(area, next) {
				want[g.Center(at).Add(g.Center(next))]++
			}
		}
	}
	for _, edge := range paint.Edges(g, area, image.Rect(-5, -5, 20, 20), 1) {
		sides := 1
		if long := g.GridAt(edge.To).Sub(g.GridAt(edge.From)); g.Period() == image.Pt(1, 1) {
			sides = (long.X + long.Y).Floor()
		}
		half := edge.To.Sub(edge.From)
		half = fixed.Vec{X: half.X / fixed.Num(sides), Y: half.Y / fixed.Num(sides)}
		for i := range sides {
			got[edge.From.Add(edge.From).Add(half.Scale(fixed.FromInt(2*i+1)))]++
		}
	}
	wt.Equal(t, got, want)
}

func TestAnOutlineOfNoiseStaysSmall(t *testing.T) {
	noise := tile.Evaluate(tile.Where(tile.Box(image.Rect(0, 0, 600, 600)), func(at image.Point) bool { return at.X%2 == 0 && at.Y%2 == 0 }))
	edges := paint.Edges(grid.Square(fixed.V(1, 1)), noise, noise.Bounds(), 1)
	wt.Equal(t, len(edges), 4)
}

func TestMovesKeepTheirShapeAndGiveBackWhatTheyCovered(t *testing.T) {
	everyShape(t, func(t *testing.T, e *fixture, m *tilemap.Tilemap) {
		r, top := rand.New(rand.NewPCG(2, 2)), wt.Must(m.AddLayer())
		speckle(t, m, r)
		speckle(t, top, r)
		e.SetTool(paint.BoxSelect)
		e.AllLayers = true
		e.drag(1, 1, 6, 5)
		e.shift = true
		e.drag(4, 4, 7, 8)
		e.shift = false
		before, taken := []map[fixed.Vec]tile.Cell{painted(m), painted(top)}, e.selected()
		grip := m.CellCenter(image.Pt(2, 2))
		held := []fixed.Vec{grip}
		check := func() {
			t.Helper()
			by := held[len(held)-1].Sub(grip)
			for i, layer := range m.Layers() {
				want := maps.Clone(before[i])
				maps.DeleteFunc(want, func(at fixed.Vec, _ tile.Cell) bool { return taken[at] })
				for at, cell := range before[i] {
					if taken[at] {
						want[at.Add(by)] = cell
					}
				}
				wt.Equal(t, painted(layer), want)
			}
			selected := e.selected()
			for _, at := range everyCell(m) {
				wt.Equal(t, selected[m.CellCenter(at)], taken[m.CellCenter(at).Sub(by)])
			}
		}
		for range 20 {
			if len(held) > 1 && r.IntN(4) == 0 {
				e.ed.Undo()
				held = held[:len(held)-1]
				check()
				continue
			}
			from := m.CellAt(held[len(held)-1])
			to := from.Add(image.Pt(r.IntN(7)-3, 1+r.IntN(3)).Mul(1 - 2*r.IntN(2)))
			if !from.In(image.Rectangle{Max: m.Size()}) {
				continue
			}
			held = append(held, m.CellCenter(to))
			wt.OK(t, e.Press(e.at(from.X, from.Y)))
			wt.OK(t, e.Move(e.at(to.X, to.Y)))
			preview := previewTiles(e.Preview(e.at(to.X, to.Y)))
			wt.OK(t, e.Release(e.at(to.X, to.Y)))
			check()
			for layer, cells := range preview {
				for at, cell := range cells {
					wt.Equal(t, painted(layer)[at], cell)
				}
			}
			wt.Equal(t, len(preview), 2)
		}
	})
}

func previewTiles(view *paint.Preview) map[*tilemap.Tilemap]map[fixed.Vec]tile.Cell {
	all := map[*tilemap.Tilemap]map[fixed.Vec]tile.Cell{}
	for ; view != nil; view = view.Above {
		if view.Tiles != nil {
			all[view.Map] = onScreen(view.Map, view.Tiles, view.Corner)
		}
	}
	return all
}

func TestArrowKeysGoThereAndBack(t *testing.T) {
	everyShape(t, func(t *testing.T, e *fixture, m *tilemap.Tilemap) {
		speckle(t, m, rand.New(rand.NewPCG(3, 3)))
		before := wt.Text(e.ed.Scene)
		wt.OK(t, e.ed.SceneView.SelectCells(4, 4, 3, 3, paint.Replace))
		for i, press := range []image.Point{{X: 1}, {Y: 1}, {Y: 1}, {Y: -1}, {Y: -1}, {X: -1}} {
			wt.OK(t, e.Selection.Nudge(m, press))
			wt.Equal(t, wt.Text(e.ed.Scene) == before, i == 5)
		}
	})
}

func TestPinsStacksAndValuesGoWithTheirCells(t *testing.T) {
	e := open(t, paint.BoxSelect, "Square", "123.4")
	m, v := e.ed.Tilemap(), e.ed.SceneView
	wt.OK(t, m.Pin(image.Pt(0, 0), 9))
	wt.Set(t, m, "Stacks", `["1,0 5; 6"]`)
	wt.OK(t, m.SetValueAt(image.Pt(0, 0), "gold", field.NumberOf(3)))
	wt.OK(t, m.SetValueAt(image.Pt(2, 0), "gold", field.NumberOf(8)))
	gold := func(x int) float64 { return m.ValueAt(image.Pt(x, 0), "gold", field.NumberOf(0)).Number }
	e.drag(0, 0, 1, 0)
	wt.OK(t, v.MoveCells(2, 0))
	wt.Equal(t, []float64{gold(0), gold(2)}, []float64{0, 3})
	wt.OK(t, v.MoveCells(1, 0))
	e.shows("..312", "")
	wt.Equal(t, []float64{gold(2), gold(3)}, []float64{8, 3})
	wt.Equal(t, [][]int{m.StackAt(image.Pt(3, 0)), m.StackAt(image.Pt(4, 0))}, [][]int{{9}, {5, 6}})
	wt.Must(v.CutCells())
	wt.Equal(t, []bool{m.Pins.Empty(), m.Stacks.Empty(), gold(3) == 0}, []bool{true, true, true})
	wt.OK(t, v.PasteCells(image.Pt(-2, 0), ""))
	e.shows("12..3..", "")
	wt.Equal(t, []int{m.ShownTile(image.Pt(0, 0)), int(gold(0)), int(gold(4))}, []int{9, 3, 8})
}

func TestTheSelectionFollowsGrowthAndEscapeDropsItFirst(t *testing.T) {
	everyShape(t, func(t *testing.T, e *fixture, m *tilemap.Tilemap) {
		wt.OK(t, e.ed.SceneView.SelectCells(1, 1, 3, 2, paint.Replace))
		want := e.selected()
		wt.Must(m.Grow(image.Rect(-3, -5, 0, 0)))
		wt.Equal(t, e.selected(), want)
		e.ed.Undo()
		wt.Equal(t, e.selected(), want)
		e.ed.SceneView.Escape()
		wt.Equal(t, []bool{e.Selected(m) == nil, e.ed.Tilemap() == m}, []bool{true, true})
	})
}

func TestAPasteLandsAsItsPreviewInTheShapeThatWasCopied(t *testing.T) {
	everyShape(t, func(t *testing.T, e *fixture, m *tilemap.Tilemap) {
		v := e.ed.SceneView
		lay := e.grabbed(m)
		e.ed.Undo()
		wt.OK(t, v.SelectCells(1, 1, 2, 3, paint.Replace))
		text := wt.Must(v.CutCells())
		wt.Equal(t, text, "01\n23\n45\n")
		for i := range 4 {
			at := e.at(i&1, 6+i>>1)
			wt.OK(t, v.BeginPaste(strings.ReplaceAll(text, "\n", "\r\n")))
			preview := previewTiles(e.Preview(at))[m]
			wt.OK(t, e.Press(at))
			wt.Equal(t, painted(m), preview)
			places := map[int]fixed.Vec{}
			for place, cell := range preview {
				places[cell.Tile()] = place
				wt.Equal(t, e.selected()[place], true)
			}
			for number, want := range lay {
				wt.Equal(t, places[number].Sub(places[0]), want)
			}
			wt.Equal(t, places[2], at.At)
			e.ed.Undo()
			wt.Equal(t, len(painted(m)), 0)
		}
	})
}

func TestPastingIntoAnotherSceneMatchesImagesAndLayers(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a.png", "b.png", "c.png"} {
		wt.Image(t, dir, name, 32, 16)
	}
	wt.Write(t, dir, "other.scene.json", `{"entities": [{"name": "Cave", "components": {"Tilemap": {"Image": "b.png", "Columns": 2, "Rows": 1, "Tiles": "..."}},
		"children": [{"name": "Props", "components": {"Tilemap": {}}}]}]}`)
	ed := wt.OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {"Image": "a.png", "Columns": 2, "Rows": 1, "MoreTilesets": ["c.png 2x1", "b.png 2x1"], "Tiles": "1."}},
		"children": [{"name": "Roofs", "components": {"Tilemap": {"Tiles": "0"}}}, {"name": "Props", "components": {"Tilemap": {}}}]}`)
	v := ed.SceneView
	wt.OK(t, wt.On[*tilemap.Tilemap](ed, "Props").SetTile(image.Pt(1, 0), 201, tile.Turn90))
	v.SetAllLayers(true)
	wt.OK(t, v.SelectAll())
	text := wt.Must(v.CopyCells())
	wt.OK(t, ed.Open(field.Path(dir+"/other.scene.json")))
	before := wt.Text(ed.Scene)
	wt.OK(t, v.BeginPaste(text))
	v.Escape()
	wt.Equal(t, []bool{wt.Text(ed.Scene) == before, ed.Modified()}, []bool{true, false})
	wt.OK(t, v.PasteCells(image.Pt(1, 0), text))
	at := func(name string, x int) tile.Cell {
		return wt.On[*tilemap.Tilemap](ed, name).Cells().At(image.Pt(x, 0))
	}
	wt.Equal(t, []tile.Cell{at("Cave", 1), at("Roofs", 1), at("Props", 2)}, []tile.Cell{tile.Of(101, 0), tile.Of(100, 0), tile.Of(1, tile.Turn90)})
	wt.Equal(t, len(ed.Tilemap().MoreTilesets), 1)
	ed.Undo()
	wt.Equal(t, wt.Text(ed.Scene), before)
}

func TestPastedTilesLeavePlaceholderColorsAlone(t *testing.T) {
	dir := t.TempDir()
	wt.Image(t, dir, "a.png", 32, 16)
	ed := wt.OpenIn(t, dir, `{"name": "Art", "components": {"Tilemap": {"Image": "a.png", "Columns": 2, "Rows": 1, "Tiles": "1"}}}, {"name": "Sketch", "components": {"Tilemap": {"Tiles": "0."}}}`)
	wt.OK(t, ed.SceneView.SelectAll())
	wt.Must(ed.SceneView.CopyCells())
	ed.Select(ed.Scene.Find("Sketch"))
	wt.OK(t, ed.SceneView.PasteCells(image.Pt(1, 0), ""))
	wt.Equal(t, []int{len(ed.Tilemap().Image), ed.Tilemap().GetTile(image.Pt(1, 0))}, []int{0, 101})
}

func TestTextIsPastedAsPeopleTypeIt(t *testing.T) {
	for _, text := range []string{
		"1.b\n.23", "1.b\r\n.23\r\n", "1.b\r.23\r", "\n\n    1 b\n     23  \n\n", "\t1.b\n\t.23", "```text\n1.b\n.23\n```\n", "\"\"\"\n1.b\n.23\n\"\"\"",
		"  \"1.b\",\n  \".23\"\n", `"Tiles": ["1.b", ".23"],`, "m.Tiles = [\n  '1.b',\n  '.23',\n]",
		"1,-1,11\n-1,2,3\n", "1, , 11,\r\n, 2, 3,\r\n", "1;;11\n;2;3", "1\t\t11\n\t2\t3\n", " 1 -1 11\n-1  2  3", "[[1, -1, 11],\n [-1, 2, 3]]", `"1","","11"` + "\n" + `"","2","3"`,
	} {
		e := open(t, paint.Brush, "Square", "000|000")
		wt.OK(t, e.ed.SceneView.PasteCells(image.Point{}, text))
		if got := strings.Join(e.ed.Tilemap().Tiles(), "|"); got != "10b|023" {
			t.Errorf("%q gave %s", text, got)
		}
	}
	for text, says := range map[string]string{
		"12\n3#": "row 1, column 1: '#' is not a tile", "1,2\n3,x": "the pasted text:2:3", " \n": "nothing to paste", "": "nothing to paste",
		strings.Repeat("1", tile.MaxSide+1): "at most 16384", "Hello, world": "the pasted text:1:1", "10 11\n12 13": "put commas between numbers",
	} {
		e := open(t, paint.Brush, "Square", "0")
		wt.Fails(t, e.ed.SceneView.PasteCells(image.Point{}, text), says)
		wt.Equal(t, e.ed.Modified(), false)
	}
}

func TestALockedLayerRefusesEveryTool(t *testing.T) {
	e := open(t, paint.Brush, "Square", "11|11")
	m, v := e.ed.Tilemap(), e.ed.SceneView
	top := wt.Must(m.AddLayer())
	wt.OK(t, top.SetTile(image.Point{}, 2, 0))
	wt.OK(t, scene.Set(m, "Locked", field.BoolOf(true)))
	before := wt.Text(e.ed.Scene)
	for _, smart := range []bool{false, true} {
		for _, tool := range []paint.Tool{paint.Brush, paint.Rectangle, paint.Fill, paint.Line, paint.Ellipse} {
			e.SetTool(tool)
			e.Smart = smart
			wt.Equal(t, e.Preview(e.at(1, 1)).Locked, true)
			err := e.Press(e.at(1, 1))
			if err == nil {
				err = e.Release(e.at(-2, -2))
			}
			wt.Fails(t, err, "the layer Level is locked")
		}
	}
	wt.OK(t, v.SelectAll())
	wt.Must(v.CopyCells())
	for _, err := range []error{v.DeleteCells(), v.MoveCells(1, 0), v.PasteCells(image.Pt(-1, 0), "")} {
		wt.Fails(t, err, "is locked")
	}
	wt.Equal(t, wt.Text(e.ed.Scene), before)
	wt.OK(t, v.PaintRect(0, 0, 2, 2, true)) // The Smart Brush, and All Layers, pass over it.
	e.AllLayers = true
	wt.OK(t, v.DeleteCells())
	wt.Equal(t, []int{len(painted(m)), len(painted(top))}, []int{4, 0})
}

func TestMovingAllLayersTakesAHiddenSourceAndLeavesTheDressingToItsRules(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Visible": false, "Tiles": ["...", "1.."]}},
		"children": [{"name": "Grass", "components": {"Tilemap": {}, "Rules": {"Source": "Level"}}}]}`)
	dresser, v := wt.On[*rules.Rules](ed, "Grass"), ed.SceneView
	wt.Must(dresser.AddRule("", wt.JSON(`{"Pattern": ["1"], "Tiles": "7"}`)))
	v.SetAllLayers(true)
	wt.OK(t, v.SelectCells(0, 1, 1, 1, paint.Replace))
	wt.OK(t, v.MoveCells(2, -1))
	wt.Equal(t, []field.Rows{ed.Tilemap().Tiles(), dresser.Layer().Tiles()}, []field.Rows{{"..1", "..."}, {"..7", "..."}})
	wt.Equal(t, dresser.IsKept(image.Pt(2, 0)), false)
}
