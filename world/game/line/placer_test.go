package line_test

import (
	"image"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	. "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/line"
	"tilewright/world/logic"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tile"
)

// press is a machine of three cells by one, with a port at its right end.
const press = `{"name": "Press", "components": {"Collider": {"Size": [3, 1], "On": false}, "Footprint": {"Columns": 3}}, "children": [
	{"name": "Picture", "position": [0, 0.25], "components": {"Sprite": {}}},
	{"name": "Out", "position": [1, 0], "components": {"ConveyorPort": {"Kind": "Out"}}}]}`

type site struct {
	Board
	placer *line.Placer
	money  *logic.Counter
}

// building opens a map of 7×7 cells with a wall at (6, 6), and a Placer with $25 for copies that cost $10.
func building(t *testing.T, shape, prefab, fields string) site {
	b := NewBoard(t, Shapes[shape], strings.Repeat("0000000 ", 6)+"0000001")
	Write(t, b.Scene.Dir, "press.prefab.json", prefab)
	e := b.Put("Tool", 0, 0, `"Counter": {"Value": 25}, "Placer": {"Prefab": "press.prefab.json", "Cost": 10, "TakesUp": true}`)
	for name, value := range JSON("{" + fields + "}").Members {
		OK(t, scene.Set(scene.Get[*line.Placer](e), name, value))
	}
	return site{b, scene.Get[*line.Placer](e), scene.Get[*logic.Counter](e)}
}

func (s site) built() int { return len(scene.All[*line.Footprint](s.Scene)) }

func TestAClickPlacesPaysAndTurns(t *testing.T) {
	s := building(t, "square", press, "")
	s.Click("Rotate", 2, 2)
	Equal(t, s.placer.Cells(1), []line.Cell{{Cell: pt(2, 1), Way: pt(0, -1), Fits: true}, {Cell: pt(2, 2), Way: pt(0, -1), Fits: true}, {Cell: pt(2, 3), Way: pt(0, -1), Fits: true}})
	var ghost []fixed.Vec
	s.placer.Drawables(fixed.Box{}, func(d stage.Drawable, _ fixed.Num) { ghost = append(ghost, d.Box.Center()) })
	before := s.Game.Hash()
	s.Click("Select", 2, 2)
	s.At(s.Scene.Find("Press"), 2, 2)
	s.At(s.Scene.Find("Out"), 2, 3)
	Equal(t, ghost[3:], []fixed.Vec{s.Scene.Find("Picture").Position()})
	Near(t, ghost[3], 2.5, -2.25, 0)
	Near(t, On[*body.Collider](s.Editor, "Press").Size, 1, 3, 0)
	Equal(t, s.money.Value, 15)
	OK(t, s.Game.Rewind(61))
	Equal(t, s.Game.Hash(), before)

	for _, c := range []struct {
		action             string
		x, y, built, money int
	}{
		{"Select", 2, 2, 1, 15},
		{"Select", 2, 4, 1, 15}, // It would overlap the first.
		{"Select", 4, 0, 1, 15}, // It would be off the map.
		{"Select", 6, 5, 1, 15}, // It would be on the wall.
		{"Select", 3, 2, 2, 5},
		{"Select", 4, 2, 2, 5}, // It costs too much.
		{"Command", 2, 4, 2, 5},
		{"Command", 2, 3, 1, 15},
	} {
		s.Click(c.action, c.x, c.y)
		if s.built() != c.built || s.money.Value != c.money {
			t.Fatalf("%v: %d built, $%d", c, s.built(), s.money.Value)
		}
	}
}

func TestPortsTurnAlongIsometricGround(t *testing.T) {
	s := building(t, "isometric", strings.Replace(press, "[1, 0]", "[0.5, -0.25]", 1), `"Cost": 0`)
	for turn, want := range map[tile.Turn]image.Point{tile.AsDrawn: {4, 2}, tile.Turn90: {2, 4}, tile.Turn180: {2, 2}, tile.Turn270: {2, 2}} {
		placed := Must(s.placer.Place(pt(2, 2), turn))
		s.At(placed.Find("Out"), want.X, want.Y)
		s.Undo()
		Equal(t, s.built(), 0)
	}
}

func TestWhatAPlacerCovers(t *testing.T) {
	for _, c := range []struct {
		shape, components string
		cells             int
	}{{"square", ``, 1}, {"square", `"Collider": {"Size": [1.9, 2]}`, 4}, {"hex", `"Collider": {}`, 1}} {
		s := building(t, c.shape, `{"name": "Hut", "components": {`+c.components+`}}`, "")
		s.Click("Rotate", 3, 3)
		s.Click("Select", 3, 3)
		s.Click("Select", 3, 3)
		Equal(t, []int{s.built(), len(s.placer.Cells(1))}, []int{1, c.cells})
	}
}

func TestAPlacerAsksForItsGround(t *testing.T) {
	s := building(t, "square", `{"name": "Mine"}`, `"OnTiles": "1", "BlockedByWalls": false`)
	Equal(t, []bool{Must(s.placer.Fits(pt(5, 6), 0)), Must(s.placer.Fits(pt(6, 6), 0))}, []bool{false, true})
	_, err := s.placer.Place(pt(6, 6), tile.Mirror)
	Fails(t, err, "by quarters")
}

func TestToolsShareTheMouseAndTheGround(t *testing.T) {
	s := building(t, "square", press, `"FocusAction": "Use", "Controllable": false`)
	belts := scene.Get[*line.LineTool](s.Put("Belts", 0, 0, `"Conveyor": {}, "LineTool": {"Conveyor": "Belts"}`))
	s.Tap("Use")
	Equal(t, []bool{belts.Controllable, s.placer.Controllable}, []bool{false, true})
	s.Click("Select", 3, 3)
	OK(t, belts.Focus())
	Equal(t, s.placer.Controllable, false)
	cells := Must(belts.Line(pt(4, 2), pt(4, 4)))
	Equal(t, []bool{cells[0].Fits, cells[1].Fits, cells[2].Fits}, []bool{true, false, true})
	OK(t, belts.Lay(cells))
	Equal(t, []bool{Must(s.placer.Fits(pt(2, 2), 0)), Must(s.placer.Fits(pt(1, 2), 0))}, []bool{false, true})
}

func TestPlacerProblems(t *testing.T) {
	for _, c := range []struct{ shape, fields, says string }{
		{"hex", ``, "several cells"},
		{"square", `"Prefab": "gone.prefab.json"`, "gone.prefab.json"},
		{"square", `"Money": "Level"`, "Counter"},
	} {
		problems := scene.Problems(building(t, c.shape, press, c.fields).placer)
		if len(problems) != 1 || !strings.Contains(problems[0].Cause, c.says) {
			t.Errorf("%v: %v", c, problems)
		}
	}
}

func TestAPlacerDropsOrdersThatNoClickSends(t *testing.T) {
	order := func(takesUp, turn, x byte) []byte { return []byte{takesUp, turn, x, 0, 0, 0, 1, 0, 0, 0} }
	s := building(t, "square", press, `"Cost": 0, "TakesUp": false`)
	send := func(data []byte) int {
		s.Run(0)
		OK(t, s.Game.Send(play.Order{To: s.placer.Entity().ID(), Data: data}))
		s.Run(1)
		return s.built()
	}
	for _, data := range [][]byte{nil, {0, 0, 1}, append(order(0, 0, 1), 0), order(0, 4, 1), order(0, 200, 1), order(0, 0, 99)} {
		Equal(t, send(data), 0)
	}
	Equal(t, []int{send(order(0, 0, 1)), send(order(1, 0, 1))}, []int{1, 1})
	Must(s.placer.Entity().AddComponent("Owner", field.Object().With("Player", field.NumberOf(2))))
	Equal(t, send(order(0, 0, 4)), 1)
}
