package line_test

import (
	"strings"
	"testing"

	. "tilewright/world/editor/worldtest"
	"tilewright/world/game/conveyor"
	"tilewright/world/scene"
)

func TestADragAcrossBeltsGoesUnder(t *testing.T) {
	p := playing(t, onBoth+`, "Joins": true, "Underpasses": true`)
	p.drag(1, 0, 1, 2)
	p.drag(2, 2, 2, 0)
	crossed := p.tiles.Cells().At(pt(1, 1))
	for range 2 { // Dragging along the line again changes nothing.
		p.drag(0, 1, 4, 1)
		Equal(t, []string(p.belts.Belts()[1:2]), []string{"1 1 down under"})
		Equal(t, p.tiles.Cells().At(pt(1, 1)), crossed)
	}
	Must(p.belts.Put(pt(0, 1), "Across"))
	Must(p.belts.Put(pt(1, 0), "Down"))
	Must(p.belts.Put(pt(2, 2), "Up"))
	OK(t, p.Game.Step(400))
	Equal(t, []string(p.belts.Items()), []string{"2 0 Up", "4 1 Across", "1 2 Down"})
}

func TestWhereNoUnderpassIsLaid(t *testing.T) {
	for name, c := range map[string]struct{ tool, belts string }{
		"it is off":           {`"Underpasses": false`, `["2 1 down"]`},
		"a corner":            {`"Underpasses": true`, `["3 1 left", "2 1 down"]`},
		"a splitter":          {`"Underpasses": true`, `["2 1 down split"]`},
		"the line ends in it": {`"Underpasses": true, "MaxCells": 3`, `["2 1 down"]`},
	} {
		p := staged(t, onBoth+", "+c.tool)
		Set(t, p.belts, "Belts", c.belts)
		OK(t, p.Game.Start())
		p.drag(0, 1, 4, 1)
		if kind, _ := p.belts.KindAt(pt(2, 1)); kind == conveyor.Under {
			t.Errorf("%s: there is an underpass", name)
		}
	}
}

func TestTheSceneViewLaysUnderpasses(t *testing.T) {
	p := staged(t, "")
	Set(t, p.tiles.Entity().Components()[2], "Underpasses", "true")
	Set(t, p.belts, "Belts", `["2 1 down"]`)
	p.Select(p.belts.Entity())
	OK(t, p.SceneView.PaintLine(0, 1, 4, 1))
	Equal(t, p.belts.Belts()[0], "2 1 down under")
}

func TestAPortThatNoBeltCanReach(t *testing.T) {
	const tool = `, "LineTool": {"Conveyor": "Belts"}`
	for _, c := range []struct {
		kind, belts, more string
		x                 int
		problem, hint     string
	}{
		{"In", `"1 2 right"`, ``, 2, "", ""},
		{"In", `"1 2 left"`, ``, 2, "no belt ends on its cell (2, 2)", ""},
		{"Out", `"1 2 left"`, ``, 2, "", ""},
		{"Out", `"1 2 right"`, ``, 2, "no belt is on its cell (2, 2)", ""},
		{"In", ``, ``, 2, "", "yet"},
		{"In", ``, ``, 20, "no belt can reach it", ""},
		{"In", `"0 0 right"`, tool, 2, "", "yet"},
		{"In", `"0 0 right"`, tool, 3, "the four beside it are blocked", ""},
		{"In", `"0 0 right"`, `, "LineTool": {"Conveyor": "Belts", "BlockedByWalls": false}`, 3, "", "yet"},
	} {
		b := NewBoard(t, Shapes["square"], strings.Repeat("0000000 ", 5))
		b.Put("Belts", 0, 0, `"Conveyor": {"Belts": [`+c.belts+`]}`+c.more)
		b.Put("Machine", 3, 2, `"Footprint": {"Columns": 3, "Rows": 3}`)
		port := scene.Get[*conveyor.ConveyorPort](b.Put("Port", c.x, 2, `"ConveyorPort": {"Kind": "`+c.kind+`"}`))
		says := func(found []scene.Problem, want string) bool {
			return want == "" && len(found) == 0 || want != "" && len(found) == 1 && strings.Contains(found[0].Cause, want)
		}
		if !says(scene.Problems(port), c.problem) || !says(scene.Hints(port), c.hint) || len(b.Check()) != len(scene.Problems(port)) {
			t.Errorf("%v: %v, %v, %v", c, scene.Problems(port), scene.Hints(port), b.Check())
		}
	}
}
