package paint_test

import (
	"image"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	"tilewright/world/editor/paint"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/tile"
)

// fixture paints on the selected map, with tile 7 at first.
type fixture struct {
	*paint.Painter
	t           testing.TB
	ed          *editor.Editor
	shift, ctrl bool
}

func open(t testing.TB, tool paint.Tool, shape, rows string) *fixture {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Shape": "`+shape+`", "Tiles": "`+strings.ReplaceAll(rows, "|", `\n`)+`"}}}`)
	e := &fixture{Painter: ed.SceneView.Painter, t: t, ed: ed}
	e.SetTool(tool)
	e.SetTile(7)
	return e
}

func (e *fixture) at(x, y int) paint.Pointer {
	return paint.Pointer{Map: e.ed.Tilemap(), At: e.ed.Tilemap().CellCenter(image.Pt(x, y)), Erase: e.shift, Subtract: e.ctrl}
}

// drag goes through cells, given as x, y, x, y… before any growth.
func (e *fixture) drag(cells ...int) {
	e.t.Helper()
	var path []paint.Pointer
	for i := 0; i < len(cells); i += 2 {
		path = append(path, e.at(cells[i], cells[i+1]))
	}
	wt.OK(e.t, e.Press(path[0]))
	for _, at := range path {
		wt.OK(e.t, e.Move(at))
	}
	wt.OK(e.t, e.Release(path[len(path)-1]))
}

func (e *fixture) shows(tiles, turns string) {
	e.t.Helper()
	wt.Equal(e.t, []string{strings.Join(e.ed.Tilemap().Tiles(), "|"), strings.Join(e.ed.Tilemap().Turns(), "|")}, []string{tiles, turns})
}

func rowsOf(g *tile.Grid, aspect tile.TextKind) string {
	return strings.Join(aspect.Rows(g, g.Size()), "|")
}

func TestEachToolPaintsInOneUndoStep(t *testing.T) {
	for _, c := range []struct {
		name, shape, before string
		tool                paint.Tool
		shift               bool
		drag                []int
		tiles, turns        string
	}{
		{"fast stroke", "Square", "....|....", paint.Brush, false, []int{0, 0, 3, 0, 3, 1}, "7777|...7", ""},
		{"rectangle", "Square", "....|....", paint.Rectangle, false, []int{2, 1, 3, 1, 1, 0}, ".77.|.77.", ""},
		{"fill goes side by side", "Square", "001|010|100", paint.Fill, false, []int{0, 0}, "771|710|100", ""},
		{"fill of empty cells", "Square", "..1.|.1..", paint.Fill, false, []int{3, 0}, "..17|.177", ""},
		{"fill off the map", "Square", "..", paint.Fill, false, []int{5, 0}, "..", ""},
		{"fill on hexagons", "Hex", "10|01", paint.Fill, false, []int{1, 0}, "17|71", ""},
		{"line along the row", "Square", "...|...", paint.Line, false, []int{0, 0, 1, 0, 2, 1}, "777|..7", "..1|..1"},
		{"line down the column", "Square", "...|...", paint.Line, false, []int{0, 0, 0, 1, 2, 1}, "7..|777", "1..|..."},
		{"line begun again", "Square", "...|...", paint.Line, false, []int{0, 0, 1, 0, 0, 0, 0, 1, 2, 1}, "7..|777", "1..|..."},
		{"line left and up", "Square", "..|..", paint.Line, false, []int{1, 1, 0, 1, 0, 0}, "7.|77", "3.|32"},
		{"erasing brush", "Square", "111", paint.Brush, true, []int{-2, 0, 1, 0}, "..1", ""},
		{"erasing rectangle", "Square", "111|111", paint.Rectangle, true, []int{1, -1, 9, 9}, "1..|1..", ""},
		{"erasing fill", "Square", "121", paint.Fill, true, []int{0, 0}, ".21", ""},
		{"erasing line", "Square", "11|11", paint.Line, true, []int{0, 0, 1, 0, 1, 3}, "..|1.", ""},
		{"growing right and down", "Square", "1", paint.Brush, false, []int{2, 1}, "1..|..7", ""},
		{"growing left and up", "Square", "1", paint.Brush, false, []int{-1, 0, -2, 0, -2, -1}, "7..|771", ""},
		{"growing by a rectangle", "Isometric", "1", paint.Rectangle, false, []int{-1, -1, 0, -1}, "77|.1", ""},
		{"hexagons grow two rows", "Hex", "1", paint.Brush, false, []int{0, -1}, ".|7|1", ""},
		{"select", "Square", "1", paint.Select, false, []int{0, 0}, "1", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := open(t, c.tool, c.shape, c.before)
			before := wt.Text(e.ed.Scene)
			e.shift = c.shift
			e.drag(c.drag...)
			e.shows(c.tiles, c.turns)
			wt.Equal(t, e.ed.Undo(), c.tiles != c.before)
			wt.Equal(t, wt.Text(e.ed.Scene), before)
		})
	}
}

func TestGrowingMovesNothingOnScreen(t *testing.T) {
	for _, shape := range []string{"Square", "Isometric", "Hex", "Staggered"} {
		e := open(t, paint.Brush, shape, "1.|..")
		m := e.ed.Tilemap()
		layer, thing := wt.Must(m.AddLayer()), wt.Must(e.ed.Scene.Spawn("Thing", m.Entity()))
		wt.OK(t, layer.SetTile(image.Pt(1, 1), 2, tile.Turn90))
		one, two, painted := e.at(0, 0).At, e.at(1, 1).At, e.at(-3, -3).At
		e.ed.Select(layer.Entity())
		e.drag(-3, -3)
		wt.Equal(t, []int{m.GetTile(m.CellAt(one)), layer.GetTile(layer.CellAt(two)), int(layer.GetTurn(layer.CellAt(two))), layer.GetTile(layer.CellAt(painted))}, []int{1, 2, 1, 7})
		wt.Equal(t, []fixed.Vec{m.CellCenter(m.CellAt(one)), thing.Position()}, []fixed.Vec{one, {}})
	}
}

func TestPreviewsShowWithoutPainting(t *testing.T) {
	e := open(t, paint.Fill, "Square", "001|010")
	wt.Equal(t, rowsOf(e.Preview(e.at(0, 0)).Tiles, tile.Tiles), "77.|7..")
	wt.Equal(t, rowsOf(e.Preview(e.at(2, 1)).Tiles, tile.Tiles), "...|..7")
	e.SetTool(paint.Brush)
	e.Rotate(false)
	wt.Equal(t, rowsOf(e.Preview(e.at(1, 1)).Tiles, tile.Turns), "1")
	e.SetTool(paint.Rectangle)
	wt.OK(t, e.Press(e.at(0, 0)))
	wt.OK(t, e.Move(e.at(1, 1)))
	wt.Equal(t, e.Preview(e.at(1, 1)).Outline, image.Rect(0, 0, 2, 2))
	e.ed.SceneView.Escape()
	wt.OK(t, e.Release(e.at(1, 1)))
	e.shows("001|010", "")
	e.ed.SceneView.Escape()
	wt.Equal(t, e.ed.SceneView.Painting() == nil, true)
}

func TestEscapeTakesBackAStroke(t *testing.T) {
	e := open(t, paint.Brush, "Square", "00")
	wt.OK(t, e.Press(e.at(0, 0)))
	wt.OK(t, e.Move(e.at(-2, 0)))
	e.ed.SceneView.Escape()
	e.shows("00", "")
	wt.Equal(t, e.ed.Modified(), false)
}

func TestTheToolStaysWhileOtherThingsAreSelected(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {}}}, {"name": "Other"}`)
	view := ed.SceneView
	wt.Equal(t, []bool{view.Tool() == paint.Brush, view.Tile() == 0, view.Painting() != nil}, []bool{true, true, true})
	ed.Select(ed.Scene.Find("Other"))
	wt.Equal(t, view.Painting() == nil, true)
	view.SetTool(paint.Select)
	ed.Select(ed.Scene.Find("Level"))
	wt.Equal(t, view.Painting() == nil, true)
}

func TestTurningAndPickingTheBrush(t *testing.T) {
	for _, tool := range []paint.Tool{paint.Brush, paint.Rectangle, paint.Fill, paint.Line} {
		e := open(t, tool, "Square", ".0")
		e.Rotate(false)
		wt.Equal(t, e.Hint(), tool.String()+" (turned 90°)")
		e.drag(0, 0)
		e.shows("70", "1.")
		e.Rotate(true)
		e.Flip(false)
		wt.Equal(t, e.Turn(), tile.Mirror)
		e.Pick(e.at(1, 0))
		e.Flip(true)
		wt.Equal(t, []int{e.Tile(), int(e.Turn())}, []int{0, 6})
		e.Pick(e.at(0, 0))
		e.Pick(e.at(5, 5))
		wt.Equal(t, []int{e.Tile(), int(e.Turn())}, []int{7, 1})
	}
}

func TestAKeySwapsALinesCorner(t *testing.T) {
	e := open(t, paint.Line, "Square", "..|..")
	wt.OK(t, e.Press(e.at(0, 0)))
	wt.OK(t, e.Move(e.at(1, 0)))
	e.Rotate(false)
	wt.OK(t, e.Release(e.at(1, 1)))
	e.shows("7.|77", "1.|..")
	wt.OK(t, e.ed.SceneView.PaintLine(0, 0, 1, 1))
	e.shows("77|77", ".1|.1")
}

func TestAGrabbedStampTurnsWhole(t *testing.T) {
	e := open(t, paint.Brush, "Square", "12..|....")
	e.BeginCapture(e.at(0, 0))
	wt.OK(t, e.Release(e.at(1, 0)))
	e.Rotate(false)
	e.drag(2, 0, 3, 0)
	e.shows("1211|..22", "..11|..11")
}

func TestStepTileGoesRoundEveryTileset(t *testing.T) {
	e := open(t, paint.Brush, "Square", ".")
	for _, name := range []string{"a.png", "b.png"} {
		wt.Must(e.ed.Art.AddTileset(wt.Image(t, e.ed.Scene.Dir, name, 32, 16), 2, 1))
	}
	e.SetTile(0)
	var picked []int
	for _, by := range []int{1, 1, 1, 1, -1} {
		e.StepTile(e.ed.Tilemap(), by)
		picked = append(picked, e.Tile())
	}
	wt.Equal(t, picked, []int{1, 100, 101, 0, 101})
}
