package line_test

import (
	"image"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	"tilewright/world/editor/paint"
	. "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

const (
	twoPieces  = `"StraightTile": 1, "CornerTile": 2`
	fourPieces = twoPieces + `, "StartTile": 3, "EndTile": 4`
	sixPieces  = fourPieces + `, "JoinTile": 5, "SplitTile": 6`
	joining    = `, "Joins": true`
	emptyCells = `"PlaceholderColors": ["#888888"], "Tiles": [".....", ".....", "....."]`
)

// pieced opens a selected 5×3 map with Line Tiles and a layer.
func pieced(t testing.TB, shape, pieces string) (*editor.Editor, *tilemap.Tilemap) {
	ed := Open(t, `{"name": "Level", "components": {"Tilemap": {"Shape": "`+shape+`", `+emptyCells+`}, "LineTiles": {`+pieces+`}},
		"children": [{"name": "Layer", "components": {"Tilemap": {}}}]}`)
	ed.Select(ed.Scene.Find("Level"))
	ed.SceneView.SetTool(paint.Line)
	return ed, ed.Tilemap()
}

func rows(c scene.Component, name string) string {
	return strings.Join(Must(scene.Value(c, c.Type().Field(name)).AsRows()), " ")
}

func TestPiecesFollowAndJoinLines(t *testing.T) {
	top := [4]int{0, 0, 4, 0}
	for name, test := range map[string]struct {
		pieces string
		lines  [][4]int
		want   string
	}{
		"ends are optional":         {twoPieces, [][4]int{{0, 0, 3, 2}}, "1112. ...1. ...1."},
		"so is the corner":          {`"StraightTile": 1`, [][4]int{{0, 0, 3, 2}}, "1111. ...1. ...1."},
		"a lone cell":               {sixPieces, [][4]int{{1, 1, 1, 1}}, "..... .1... ....."},
		"no joins":                  {sixPieces, [][4]int{top, {2, 2, 2, 0}}, "31414 ..1.. ..3.."},
		"round from an end":         {sixPieces + joining, [][4]int{top, {4, 0, 4, 2}}, "31112 ....1 ....4"},
		"on from an end":            {sixPieces + joining, [][4]int{{0, 0, 2, 0}, {2, 0, 4, 0}}, "31114 ..... ....."},
		"from past an end":          {sixPieces + joining, [][4]int{{0, 0, 2, 0}, {3, 0, 3, 2}}, "3112. ...1. ...4."},
		"from a lone cell":          {sixPieces + joining, [][4]int{{0, 0, 0, 0}, {1, 0, 3, 0}}, "3114. ..... ....."},
		"a click fills a gap":       {sixPieces + joining, [][4]int{{0, 0, 1, 0}, {3, 0, 4, 0}, {2, 0, 2, 0}}, "31114 ..... ....."},
		"merge":                     {sixPieces + joining, [][4]int{top, {2, 2, 2, 0}}, "31514 ..1.. ..3.."},
		"feed":                      {sixPieces + joining, [][4]int{top, {2, 2, 2, 1}}, "31514 ..1.. ..3.."},
		"merge into a start":        {sixPieces + joining, [][4]int{{2, 0, 4, 0}, {0, 0, 2, 0}}, "31314 ..... ....."},
		"a start from the side":     {sixPieces + joining, [][4]int{top, {0, 2, 0, 0}}, "51114 1.... 3...."},
		"feed a start":              {sixPieces + joining, [][4]int{top, {0, 2, 0, 1}}, "51114 1.... 3...."},
		"a start with no piece":     {fourPieces + joining, [][4]int{top, {0, 2, 0, 0}}, "31114 1.... 3...."},
		"merge with no piece":       {fourPieces + joining, [][4]int{top, {2, 2, 2, 0}}, "31114 ..1.. ..3.."},
		"split":                     {sixPieces + joining, [][4]int{top, {2, 0, 2, 2}}, "31614 ..1.. ..4.."},
		"split with no piece":       {fourPieces + joining, [][4]int{top, {2, 0, 2, 2}}, "31114 ..1.. ..4.."},
		"carry on such a branch":    {fourPieces + joining, [][4]int{top, {2, 0, 2, 1}, {2, 1, 4, 1}}, "31114 ..214 ....."},
		"split off a corner":        {sixPieces + joining, [][4]int{{0, 0, 2, 2}, {2, 0, 4, 0}}, "31614 ..1.. ..4.."},
		"away from a corner's exit": {sixPieces + joining, [][4]int{{0, 1, 2, 2}, {2, 1, 2, 0}}, "..4.. 316.. ..4.."},
		"the same with no piece":    {fourPieces + joining, [][4]int{{0, 1, 2, 2}, {2, 1, 2, 0}}, "..4.. 312.. ..4.."},
		"a loop":                    {sixPieces + joining, [][4]int{{0, 0, 2, 2}, {2, 2, 0, 0}}, "512.. 1.1.. 212.."},
		"crossing lays over":        {sixPieces + joining, [][4]int{{0, 1, 4, 1}, {2, 0, 2, 2}}, "..3.. 31114 ..4.."},
		"the map grows to fit it":   {sixPieces + joining, [][4]int{top, {2, -1, 2, 0}}, "..3.. 31514 ..... ....."},
	} {
		for _, shape := range []string{"Square", "Isometric"} {
			t.Run(name+"/"+shape, func(t *testing.T) {
				ed, m := pieced(t, shape, test.pieces)
				var before string
				for _, l := range test.lines {
					before = Text(ed.Scene)
					OK(t, ed.SceneView.PaintLine(l[0], l[1], l[2], l[3]))
				}
				Equal(t, rows(m, "Tiles"), test.want)
				ed.Undo()
				Equal(t, Text(ed.Scene), before)
			})
		}
	}
}

// Each piece's drawn right and bottom must land, on screen, on the cells that it is meant to meet.
func TestPiecesAreTurnedToMeetOnScreen(t *testing.T) {
	for _, shape := range []string{"Square", "Isometric"} {
		for _, along := range []image.Point{right, down, left, up} {
			for _, side := range []image.Point{tile.Turn90.Apply(along), tile.Turn270.Apply(along)} {
				middle := pt(1, 1)
				from, to, off := next(middle, along.Mul(-1)), next(middle, along), next(middle, side)
				for number, lines := range map[int][][2]image.Point{
					2: {{from, middle}, {middle, off}}, 5: {{from, to}, {off, middle}}, 6: {{from, to}, {middle, off}},
				} {
					ed, m := pieced(t, shape, sixPieces+joining)
					for _, l := range lines {
						OK(t, ed.SceneView.PaintLine(l[0].X, l[0].Y, l[1].X, l[1].Y))
					}
					onScreen := func(cell image.Point) image.Point {
						gap := m.CellCenter(cell).Sub(m.CellCenter(middle))
						return pt(int(min(max(gap.X, -1), 1)), int(min(max(gap.Y, -1), 1)))
					}
					turn := m.GetTurn(middle)
					Equal(t, m.GetTile(middle), number)
					Equal(t, turn.Apply(onScreen(next(middle, right))), onScreen(to))
					Equal(t, turn.Apply(onScreen(next(middle, down))), onScreen(off))
				}
			}
		}
	}
}

func TestALayerUsesItsOwnLineTilesOrItsMaps(t *testing.T) {
	ed, m := pieced(t, "Square", sixPieces+joining)
	ed.Select(ed.Scene.Find("Layer"))
	OK(t, ed.SceneView.PaintLine(0, 0, 2, 0))
	OK(t, ed.SceneView.PaintLine(2, 0, 2, 1))
	Must(ed.Selected().AddComponent("LineTiles", JSON(`{"StraightTile": 7}`)))
	OK(t, ed.SceneView.PaintLine(0, 2, 1, 2))
	Equal(t, rows(ed.Tilemap(), "Tiles"), "312.. ..4.. 77...")
	Equal(t, rows(m, "Tiles"), "..... ..... .....")
}

func TestHexMapsGetAProblemAndTheBrush(t *testing.T) {
	ed, m := pieced(t, "Hex", sixPieces)
	Fails(t, ed.Check()[0], "square or isometric")
	OK(t, ed.SceneView.PaintLine(0, 0, 2, 0))
	Equal(t, rows(m, "Tiles"), "000.. ..... .....")
	OK(t, scene.Set(m, "Shape", field.TextOf("Isometric")))
	Equal(t, len(ed.Check()), 0)
}

func TestDraggingInTheSceneView(t *testing.T) {
	var swap, escape = pt(-9, 0), pt(-9, 1)
	for name, test := range map[string]struct {
		way         []image.Point
		tiles, turn string
	}{
		"across first":        {[]image.Point{pt(1, 0), pt(2, 2)}, "312.. ..1.. ..4..", ""},
		"down first":          {[]image.Point{pt(0, 1), pt(2, 0), pt(2, 2)}, "3.... 1.... 214..", ""},
		"back on the start":   {[]image.Point{pt(1, 0), swap, pt(0, 0), pt(0, 1), pt(2, 2)}, "3.... 1.... 214..", ""},
		"Z swaps the corner":  {[]image.Point{pt(1, 0), swap, pt(2, 2)}, "3.... 1.... 214..", ""},
		"Z turns a lone cell": {[]image.Point{swap}, "1.... ..... .....", "1"},
		"Esc lets go":         {[]image.Point{pt(2, 2), escape}, "..... ..... .....", ""},
	} {
		t.Run(name, func(t *testing.T) {
			ed, m := pieced(t, "Square", sixPieces)
			p, at := ed.SceneView.Painter, paint.Pointer{Map: m, At: fixed.Vec{X: fixed.One / 2, Y: -fixed.One / 2}}
			OK(t, p.Press(at))
			for _, cell := range test.way {
				switch cell {
				case swap:
					p.Rotate(false)
				case escape:
					ed.SceneView.Escape()
				default:
					at.At = m.CellCenter(cell)
					OK(t, p.Move(at))
				}
			}
			ghost, dragging := p.Preview(at), p.Dragging()
			Equal(t, m.Cells().Used().Empty(), true)
			OK(t, p.Release(at))
			Equal(t, rows(m, "Tiles"), test.tiles)
			Equal(t, strings.HasPrefix(rows(m, "Turns"), test.turn), true)
			for i := 0; i < 15 && dragging; i++ {
				cell := pt(i%5, i/5)
				Equal(t, ghost.Tiles.At(cell.Sub(ghost.Corner)), m.Cells().At(cell))
			}
		})
	}
}

func TestShiftErasesALinesCells(t *testing.T) {
	ed, m := pieced(t, "Square", sixPieces+joining)
	OK(t, ed.SceneView.PaintLine(0, 0, 4, 2))
	OK(t, ed.SceneView.Painter.Press(paint.Pointer{Map: m, At: m.CellCenter(pt(2, 0)), Erase: true}))
	OK(t, ed.SceneView.Painter.Release(paint.Pointer{Map: m, At: m.CellCenter(pt(4, 1)), Erase: true}))
	Equal(t, rows(m, "Tiles"), "31... ..... ....4")
}
