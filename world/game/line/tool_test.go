package line_test

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	"tilewright/world/editor/paint"
	. "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/conveyor"
	"tilewright/world/game/gridmove"
	"tilewright/world/game/line"
	"tilewright/world/logic"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// player plays a 5×3 map with a Line Tool, and a conveyor with Line Tiles on a layer.
type player struct {
	testing.TB
	*editor.Editor
	tool  *line.LineTool
	belts *conveyor.Conveyor
	tiles *tilemap.Tilemap
}

const (
	onBoth  = `"Conveyor": "Belts", "Tiles": "Belts"`
	onTiles = `"Tiles": "Belts"`
)

func staged(t testing.TB, tool string, others ...string) *player {
	ed := Open(t, strings.Join(append(others, `{"name": "Level", "components": {"Tilemap": {`+emptyCells+`}}, "children": [
		{"name": "Belts", "components": {"Tilemap": {}, "Conveyor": {}, "LineTiles": {`+sixPieces+joining+`}}}]},
		{"name": "Camera", "components": {"LineTool": {`+tool+`}, "Counter": {"Counts": "laid"}}}`), ","))
	return &player{t, ed, On[*line.LineTool](ed, "Camera"), On[*conveyor.Conveyor](ed, "Belts"), On[*tilemap.Tilemap](ed, "Belts")}
}

func playing(t testing.TB, tool string, others ...string) *player {
	p := staged(t, tool, others...)
	OK(t, p.Game.Start())
	return p
}

// at runs a step with the mouse on a cell and some actions down.
func (p *player) at(x, y int, actions ...string) {
	p.Helper()
	p.Game.PointAt(p.tiles.CellCenter(pt(x, y)))
	OK(p.TB, p.Game.Hold(actions...))
	OK(p.TB, p.Game.Step(1))
}

// drag presses on the first of some columns and rows, goes by the rest and lets go.
func (p *player) drag(way ...int) {
	p.Helper()
	for i := 0; i < len(way); i += 2 {
		p.at(way[i], way[i+1], "Select")
	}
	p.at(way[len(way)-2], way[len(way)-1])
}

// arrows draws the belts, a splitter as S and a crossing as X.
func (p *player) arrows() string {
	var text strings.Builder
	for i := range 15 {
		mark := "."
		if way, laid := p.belts.WayAt(pt(i%5, i/5)); laid {
			kind, _ := p.belts.KindAt(pt(i%5, i/5))
			mark = []string{map[image.Point]string{right: ">", down: "v", left: "<", up: "^"}[way], "X", "S", "U"}[kind]
		}
		text.WriteString(mark + []string{"", "", "", "", " "}[i%5])
	}
	return strings.TrimSpace(text.String())
}

func (p *player) hear(event string) *[]field.Value {
	var heard []field.Value
	scene.Watch(p.tool, p.tool.Type().Field(event), func(_ scene.Component, cells field.Value) error {
		heard = append(heard, cells)
		return nil
	})
	return &heard
}

func fits(cells []line.Cell) (marks string) {
	for _, c := range cells {
		marks += map[bool]string{true: "y", false: "n"}[c.Fits]
	}
	return marks
}

func TestThePlayerDragsOutLines(t *testing.T) {
	for name, test := range map[string]struct {
		fields       string
		play         func(*player)
		belts, tiles string
	}{
		"across first":     {"", func(p *player) { p.drag(0, 0, 1, 0, 2, 2) }, ">>v.. ..v.. ..v..", "312.. ..1.. ..4.."},
		"down first":       {"", func(p *player) { p.drag(0, 0, 0, 1, 2, 2) }, "v.... v.... >>>..", "3.... 1.... 214.."},
		"started again":    {"", func(p *player) { p.drag(0, 0, 1, 0, 0, 0, 0, 1, 2, 2) }, "v.... v.... >>>..", ""},
		"first leg longer": {`, "FirstLeg": "Longer"`, func(p *player) { p.drag(0, 0, 1, 0, 1, 2) }, "v.... v.... >>...", ""},
		"no corners":       {`, "Corners": false`, func(p *player) { p.drag(0, 0, 0, 1, 3, 1); p.drag(4, 2, 3, 0) }, ">>>>^ ....^ ....^", ""},
		"belt kind":        {`, "BeltKind": "Crossing"`, func(p *player) { p.drag(0, 0, 1, 0) }, "XX... ..... .....", ""},
		"Rotate turns a cell": {"", func(p *player) {
			p.at(1, 1, "Rotate")
			p.at(1, 1, "Rotate")
			p.drag(1, 1)
		}, "..... .v... .....", "..... .1... ....."},
		"Rotate swaps the corner": {"", func(p *player) {
			p.at(0, 0, "Select")
			p.at(1, 0, "Select", "Rotate")
			p.drag(2, 1)
			p.drag(4, 2)
		}, "v.... >>>.. ....>", ""},
		"Command drops it": {"", func(p *player) {
			p.at(0, 0, "Select")
			p.at(2, 0, "Select", "Command")
			p.drag(3, 0)
		}, "..... ..... .....", "..... ..... ....."},
		"not controllable": {`, "Controllable": false`, func(p *player) { p.drag(0, 0, 2, 0) }, "..... ..... .....", ""},
		"laid over":        {"", func(p *player) { p.drag(0, 1, 4, 1); p.drag(2, 0, 2, 1) }, "..v.. >>v>> .....", "..3.. 31414 ....."},
		"continues":        {joining, func(p *player) { p.drag(0, 0, 2, 0); p.drag(2, 0, 2, 2) }, ">>v.. ..v.. ..v..", "312.. ..1.. ..4.."},
		"merges":           {joining, func(p *player) { p.drag(0, 1, 4, 1); p.drag(2, 0, 2, 1) }, "..v.. >>>>> .....", "..3.. 31514 ....."},
		"splits":           {joining, func(p *player) { p.drag(0, 0, 4, 0); p.drag(2, 0, 2, 2) }, ">>S>> ..v.. ..v..", "31614 ..1.. ..4.."},
		"no money to branch": {joining, func(p *player) {
			p.drag(0, 0, 4, 0)
			Set(p.TB, p.tool, "MaxCells", "1")
			p.drag(2, 0, 2, 2)
		}, ">>>>> ..... .....", "31114 ..... ....."},
		"cut short": {`, "MaxCells": 3`, func(p *player) { p.drag(0, 0, 4, 0) }, ">>>.. ..... .....", "314.. ..... ....."},
		"off the map, which grows": {`, "StayOnMap": false`, func(p *player) {
			p.drag(0, 2, 1, 2)
			p.at(1, 0, "Select")
			p.at(-1, 0)
			Equal(p.TB, p.tool.Cells()[0].Cell, pt(0, 0))
		}, "<<<.. ..... .>>..", "413... ...... .34..."},
	} {
		t.Run(name, func(t *testing.T) {
			p := playing(t, onBoth+test.fields)
			test.play(p)
			Equal(t, p.arrows(), test.belts)
			if test.tiles != "" {
				Equal(t, rows(p.tiles, "Tiles"), test.tiles)
			}
		})
	}
}

func TestWhatFits(t *testing.T) {
	const (
		wall     = `{"name": "Wall", "components": {"Tilemap": {"Layer": "Walls", "BackgroundTiles": "1", "Tiles": [".01"]}}}`
		crate    = `{"name": "Crate", "position": [2.5, -0.5], "components": {"Collider": {"Layer": "Doors"}}}`
		trigger  = `{"name": "Trigger", "position": [2.5, -0.5], "components": {"Collider": {"Trigger": true}}}`
		solid    = `{"name": "Other", "components": {"Conveyor": {"Map": "Level", "Belts": ["3 0 down"]}}}`
		walkable = `{"name": "Other", "components": {"Conveyor": {"Map": "Level", "Belts": ["3 0 down"], "Solid": false}}}`
		mover    = `{"name": "Worker", "position": [4.5, -0.5], "components": {"GridMovement": {"Controllable": false}, "Collider": {}}}`
	)
	for _, test := range []struct {
		fields string
		others []string
		want   string
	}{
		{"", nil, "yyyyyn"},
		{`, "StayOnMap": false`, nil, "yyyyyy"},
		{"", []string{wall, crate, solid}, "ynnnyn"},
		{"", []string{trigger, walkable}, "yyyyyn"},
		{`, "BlockedByWalls": false`, []string{wall, crate, solid}, "yyyyyn"},
		{`, "BlockingLayers": "Walls"`, []string{wall, crate, solid}, "ynyyyn"},
		{`, "BlockingLayers": "Doors, Default"`, []string{wall, crate, solid}, "yynnyn"},
		{"", []string{mover}, "yyyynn"},
		{`, "BlockedByMovers": false`, []string{mover}, "yyyyyn"},
		{`, "MaxCells": 2`, []string{wall}, "ynynnn"},
		{`, "MaxCells": -1`, nil, "nnnnnn"},
	} {
		p := playing(t, onBoth+test.fields, test.others...)
		if got := fits(Must(p.tool.Line(pt(0, 0), pt(5, 0)))); got != test.want {
			t.Errorf("%s %v: got %s, want %s", test.fields, test.others, got, test.want)
		}
	}
}

func TestEachStretchThatFitsHasItsOwnEnds(t *testing.T) {
	p := playing(t, onBoth)
	scene.SetHook(p.tool, p.tool.Type().Field("CanLay"), scene.ExternalHook(func(cell field.Value) (field.Value, error) {
		return field.BoolOf(cell.Get("Cell").Items[0].Number != 2), nil
	}))
	p.drag(0, 0, 4, 0)
	Equal(t, p.arrows()+" "+rows(p.tiles, "Tiles"), ">>.>> ..... ..... 34.34 ..... .....")
}

func TestItsOwnSolidPiecesAreJoinedOnto(t *testing.T) {
	p := playing(t, onTiles+joining)
	Set(t, p.tiles, "Solid", "true")
	p.drag(0, 0, 4, 0)
	p.drag(2, 0, 2, 2)
	Equal(t, p.arrows()+" "+rows(p.tiles, "Tiles"), "..... ..... ..... 31614 ..1.. ..4..")
	Equal(t, Must(p.tool.Join(line.Path(pt(0, 1), pt(2, 1), line.AlongRow, right)))[2].Join, line.Merge)
	Equal(t, Must(On[*line.LineTiles](p.Editor, "Belts").Join(line.Path(pt(0, 1), pt(1, 1), line.AlongRow, right)))[1].Join, line.Feeds)
}

func TestJoinedBeltsKeepKindAndSpeedAndCarry(t *testing.T) {
	p := playing(t, onBoth+joining)
	Set(t, p.belts, "Belts", `["0 0 right", "1 0 right 4", "2 0 right crossing 2"]`)
	placed := p.hear("Placed")
	p.drag(2, 0, 2, 2)
	p.drag(1, 0, 1, 1, 2, 1)
	Equal(t, rows(p.belts, "Belts"), "0 0 right 1 0 right split 4 2 0 down crossing 2 2 1 down 2 2 down 1 1 right")
	Equal(t, []int{len((*placed)[0].Items), len((*placed)[1].Items)}, []int{3, 2})
	Equal(t, (*placed)[1].Items[0].Get("Join").Text, "Split")
}

func TestWithNothingToLayOnScriptsStillHear(t *testing.T) {
	p := playing(t, `"Message": "laid"`)
	placed, dragging := p.hear("Placed"), p.hear("Dragging")
	p.at(3, 1)
	hover, _ := p.tool.Hover()
	Equal(t, hover, pt(3, 1))
	Equal(t, p.tool.Cells(), []line.Cell{{Cell: pt(3, 1), Way: right, Fits: true}})
	p.at(3, 1, "Select")
	p.at(5, 1, "Select")
	p.at(5, 1, "Select")
	Equal(t, p.tool.IsDragging(), true)
	Equal(t, fits(p.tool.Cells()), "yyn")
	p.at(5, 1)
	Equal(t, p.tool.IsDragging(), false)
	var lengths []int
	for _, cells := range append(*dragging, *placed...) {
		lengths = append(lengths, len(cells.Items))
	}
	Equal(t, lengths, []int{1, 3, 0, 2})
	p.drag(9, 9)
	Equal(t, On[*logic.Counter](p.Editor, "Camera").Value, 1)
	Equal(t, p.arrows()+" "+rows(p.tiles, "Tiles"), "..... ..... ..... ..... ..... .....")
}

func TestTheGhostShowsEachCell(t *testing.T) {
	p := playing(t, onBoth+joining+`, "GhostColor": "#00FF0080", "BlockedColor": "#FF000080"`)
	p.drag(0, 1, 4, 1)
	p.at(2, 1, "Select")
	p.at(2, 3, "Select")
	var ghost []stage.Drawable
	p.tool.Drawables(fixed.Box{}, func(f stage.Drawable, _ fixed.Num) { ghost = append(ghost, f) })
	for i, want := range []struct {
		color string
		small bool
		way   image.Point
	}{{"#00FF0080", true, right}, {"#00FF0080", false, down}, {"#FF000080", false, down}} {
		f, middle := ghost[i], ghost[i].Picture.Size.Div(2)
		Equal(t, f.Tint.String(), want.color)
		Equal(t, f.Box.Center(), p.tiles.CellCenter(pt(2, 1+i)))
		Equal(t, f.Box.Size().X < fixed.One, want.small)
		bright := func(along int) bool { // Beside the shaft, only the arrow's head is.
			at := middle.Add(pt(want.way.X*along+want.way.Y*9, -want.way.Y*along+want.way.X*9))
			return f.Picture.Row(at.Y)[at.X] == 0xFFFFFFFF
		}
		Equal(t, []bool{bright(4), bright(-4)}, []bool{true, false})
	}
}

func TestFocusPicksOneTool(t *testing.T) {
	p := playing(t, onBoth+`, "FocusAction": "Use", "Controllable": false`, `{"name": "Other", "components": {"LineTool": {}}}`)
	other := On[*line.LineTool](p.Editor, "Other")
	picked := func() []bool { return []bool{p.tool.Controllable, other.Controllable} }
	p.at(0, 0, "Use")
	Equal(t, picked(), []bool{true, false})
	p.at(0, 0, "Select")
	OK(t, other.Focus())
	p.drag(2, 0)
	Equal(t, picked(), []bool{false, true})
	Equal(t, p.arrows(), "..... ..... .....")
	_, hovers := p.tool.Hover()
	Equal(t, hovers || len(p.tool.Cells()) > 0, false)
}

func TestSelectionControlsLeaveItsMouseAlone(t *testing.T) {
	p := playing(t, onBoth, `{"name": "Worker", "position": [1.5, -1.5], "components": {"GridMovement": {}, "SelectionControls": {}}}`)
	controls := On[*gridmove.SelectionControls](p.Editor, "Worker")
	p.drag(0, 0, 2, 2)
	Equal(t, len(controls.Selected()), 0)
	Set(t, p.tool, "Controllable", "false")
	p.drag(0, 2, 2, 0)
	Equal(t, len(controls.Selected()), 1)
	Equal(t, p.arrows(), ">>v.. ..v.. ..v..")
}

func TestProblems(t *testing.T) {
	for fields, want := range map[string]string{
		`"Conveyor": "Level"`: "has no Conveyor", `"Tiles": "Level"`: "with Line Tiles", `"BlockingLayers": "Wals"`: "Walls",
	} {
		Fails(t, staged(t, fields).Check()[0], want)
	}
	p := playing(t, onBoth)
	Fails(t, p.tool.Lay([]line.Cell{{Fits: true}}), "a way is")
	Set(t, p.tiles, "Shape", `"Hex"`)
	Fails(t, p.tool.Lay(line.Path(pt(0, 0), pt(1, 0), line.AlongRow, right)), "square or isometric")
}

func TestRandomPlayRewindsAndKeepsPiecesTrueToBelts(t *testing.T) {
	p, random := playing(t, onBoth+joining), rand.New(rand.NewPCG(3, 4))
	pieces := line.Site{Map: p.tiles, Tiles: p.tiles}
	var hashes []uint64
	for range 600 {
		var actions []string
		for _, action := range []string{"Select", "Select", "Select", "Select", "Rotate", "Command"} {
			if random.IntN(5) == 0 {
				actions = append(actions, action)
			}
		}
		p.at(random.IntN(7)-1, random.IntN(5)-1, actions...)
		hashes = append(hashes, p.Game.Hash())
		for i := range 15 {
			cell := pt(i%5, i/5)
			if belt := p.tool.Site().Network()(cell); !belt.Splits {
				Equal(t, pieces.Network()(cell).Way, belt.Way)
			}
		}
	}
	for step := len(hashes) - 7; step > 0; step -= 7 {
		OK(t, p.Game.Rewind(7))
		Equal(t, p.Game.Hash(), hashes[step-1])
	}
	OK(t, p.Game.Stop(false))
	Equal(t, p.arrows(), "..... ..... .....")
}

func TestTheSceneViewDrawsASelectedConveyorsBelts(t *testing.T) {
	p := staged(t, "", `{"name": "Bare", "components": {"Conveyor": {"Map": "Level"}}}`)
	v := p.SceneView
	drag := func(from, to image.Point, erase bool) *paint.Preview {
		at := v.PointerFor(paint.Line)
		at.At, at.Erase = at.Map.CellCenter(from), erase
		OK(t, v.Painter.Press(at))
		at.At = at.Map.CellCenter(to)
		OK(t, v.Painter.Move(at))
		ghost := v.Painter.Preview(at)
		OK(t, v.Painter.Release(at))
		return ghost
	}
	both := func() string { return p.arrows() + " " + rows(p.tiles, "Tiles") }
	p.Select(p.tiles.Entity())
	v.SetTool(paint.Line)
	OK(t, v.PaintLine(0, 0, 4, 0))
	ghost := drag(pt(2, 0), pt(2, 2), false)
	Equal(t, []int{len(ghost.Belts), ghost.Tiles.At(pt(0, 0)).Tile()}, []int{3, 6})
	Equal(t, both(), ">>S>> ..v.. ..v.. 31614 ..1.. ..4..")
	drag(pt(2, 2), pt(2, 1), true)
	Equal(t, both(), ">>S>> ..... ..... 31114 ..... .....")
	p.Undo()
	p.Undo()
	Equal(t, both(), ">>>>> ..... ..... 31114 ..... .....")
	v.DrawBelts = false
	OK(t, v.PaintLine(0, 2, 1, 2))
	Equal(t, both(), ">>>>> ..... ..... 31114 ..... 34...")

	p.Select(p.Scene.Find("Bare"))
	Equal(t, drag(pt(0, 1), pt(1, 1), false).Tiles == nil, true)
	Equal(t, rows(On[*conveyor.Conveyor](p.Editor, "Bare"), "Belts"), "0 1 right 1 1 right")
	Equal(t, both()+rows(p.tiles.Map(), "Tiles"), ">>>>> ..... ..... 31114 ..... 34........ ..... .....")
}

func BenchmarkDraggingAHundredCells(b *testing.B) {
	p := playing(b, onBoth+joining)
	OK(b, p.tiles.SetTile(pt(511, 511), 0, 0))
	p.at(0, 0, "Select")
	p.at(60, 39, "Select")
	for b.Loop() {
		OK(b, p.Game.Step(1))
	}
}

func TestALineOutOfACornerNeverCutsTheOldOneOff(t *testing.T) {
	for name, test := range map[string]struct {
		drags [][]int
		belts string
		way   image.Point
	}{
		"turning right":       {[][]int{{0, 1, 1, 1, 2, 2}, {2, 1, 2, 0}}, "..^.. >>S.. ..v..", right},
		"turning left":        {[][]int{{4, 1, 3, 1, 2, 2}, {2, 1, 2, 0}}, "..^.. ..S<< ..v..", left},
		"already a splitter":  {[][]int{{0, 1, 1, 1, 2, 2}, {2, 1, 4, 1}, {2, 1, 2, 0}}, "..^.. >>S>> ..v..", right},
		"fed from both sides": {[][]int{{0, 1, 1, 1, 2, 2}, {4, 1, 2, 1}, {2, 1, 2, 0}}, "..^.. >>v<< ..v..", down},
		"turning again":       {[][]int{{0, 1, 1, 1, 2, 2}, {2, 2, 4, 2}, {2, 1, 2, 0}}, "..^.. >>v.. ..>>>", down},
	} {
		t.Run(name, func(t *testing.T) {
			p := playing(t, onBoth+joining)
			for _, way := range test.drags {
				p.drag(way...)
			}
			Equal(t, p.arrows(), test.belts)
			Equal(t, p.tool.Site().Network()(pt(2, 1)).Way, test.way)
		})
	}
}

func TestGoingOnAfterARewindDropsADrag(t *testing.T) {
	p := playing(t, onBoth)
	p.drag(0, 0, 1, 0, 2, 0)
	OK(t, p.Game.Rewind(2))
	Equal(t, p.tool.IsDragging(), true)
	p.at(4, 2)
	cancelled := p.Game.Hash()
	p.at(4, 2)
	Equal(t, p.arrows(), "..... ..... .....")
	OK(t, p.Game.Rewind(1))
	Equal(t, p.Game.Hash(), cancelled)

	p.drag(0, 1, 1, 1)
	Equal(t, p.arrows(), "..... >>... .....")
}

func TestAnInterruptedSelectionBoxPicksNothing(t *testing.T) {
	p := playing(t, onBoth+`, "Controllable": false`, `{"name": "Worker", "position": [1.5, -1.5], "components": {"GridMovement": {}, "SelectionControls": {}}}`)
	p.at(0, 0, "Select")
	p.Game.Interrupt()
	p.at(2, 2)
	controls := On[*gridmove.SelectionControls](p.Editor, "Worker")
	Equal(t, controls.Dragging || len(controls.Selected()) > 0, false)
}
