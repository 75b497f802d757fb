package line_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	. "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/line"
	"tilewright/world/logic"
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

func TestTakingUpGivesBackWhatWasPaid(t *testing.T) {
	s := building(t, "square", press, "")
	s.Put("Rock", 0, 5, `"Footprint": {}`)
	s.Put("Ruin", 1, 5, `"Footprint": {"Removable": true, "Refund": 3}`)
	s.Click("Select", 2, 2)
	Write(t, s.Scene.Dir, "hut.prefab.json", `{"name": "Hut"}`)
	Set(t, s.placer, "Prefab", `"hut.prefab.json"`)
	Set(t, s.placer, "Cost", "500")
	for _, c := range []struct{ x, y, built, money int }{{0, 5, 3, 15}, {1, 5, 2, 18}, {3, 2, 1, 28}} {
		s.Click("Command", c.x, c.y)
		Equal(t, []int{s.built(), s.money.Value}, []int{c.built, c.money})
	}
}

func TestTakingUpLeavesOtherPlayersCopies(t *testing.T) {
	s := building(t, "square", press, `"Cost": 0`)
	own := func(e *scene.Entity) { Must(e.AddComponent("Owner", field.Object().With("Player", field.NumberOf(2)))) }
	own(Must(s.placer.Place(pt(1, 1), 0)))
	Equal(t, Must(s.placer.TakeUp(pt(2, 1))), false)
	own(s.placer.Entity())
	Equal(t, Must(s.placer.TakeUp(pt(2, 1))), true)
}

func TestSpritesTurnOrFace(t *testing.T) {
	const prefab = `{"name": "Drill", "children": [{"name": "Bit", "position": [1, 0], "components": {"Sprite": {"Clips": ["Idle Side 0", "Idle Down 1"]}}}]}`
	for turns, want := range map[string]struct {
		clip     string
		rotation fixed.Num
		x, y     int
	}{"true": {"", 90 * fixed.One, 2, 3}, "false": {"Idle Down", 0, 3, 2}} {
		s := building(t, "square", prefab, `"TurnsSprites": `+turns)
		s.Click("Rotate", 2, 2)
		var ghost stage.Drawable
		s.placer.Drawables(fixed.Box{}, func(d stage.Drawable, _ fixed.Num) { ghost = d })
		s.Click("Select", 2, 2)
		bit := On[*stage.Sprite](s.Editor, "Bit")
		s.At(bit.Entity(), want.x, want.y)
		Equal(t, bit.Clip, want.clip)
		Equal(t, bit.Rotation, want.rotation)
		Equal(t, ghost.Box, bit.Drawable(bit.Entity().Position()).Box)
	}
}

func TestTheGhostsPictureShowsWhetherItFits(t *testing.T) {
	s := building(t, "square", press, `"Rotates": false, "BlockedColor": "#FF0000"`)
	for x, green := range map[int]uint8{2: 255, 0: 0} {
		s.Click("Rotate", x, 2)
		var picture stage.Drawable
		s.placer.Drawables(fixed.Box{}, func(d stage.Drawable, _ fixed.Num) { picture = d })
		Equal(t, picture.Tint.G, green)
	}
	Set(t, s.placer, "Controllable", "false")
	s.Run(1)
	Equal(t, len(s.placer.Cells(1)), 0)
}

func TestAPlacerTellsOfEachCopy(t *testing.T) {
	s := building(t, "square", press, `"Message": "built"`)
	count := scene.Get[*logic.Counter](s.Put("Count", 0, 0, `"Counter": {"Counts": "built"}`))
	var heard []string
	for _, event := range []string{"Placed", "TakenUp"} {
		scene.Watch(s.placer, s.placer.Type().Field(event), func(_ scene.Component, placed field.Value) error {
			heard = append(heard, event+" "+placed.Text)
			return nil
		})
	}
	s.Click("Select", 2, 2)
	s.Click("Command", 3, 2)
	Equal(t, heard, []string{"Placed Press", "TakenUp Press"})
	Equal(t, []int{count.Value, s.money.Value}, []int{1, 25})
}

func TestAHandlerMayDestroyThePlacer(t *testing.T) {
	s := building(t, "square", press, `"Message": "built"`)
	Write(t, s.Scene.Dir, "once.star", "def OnMessage(self, message, value):\n    Find('Tool').Destroy()\n")
	s.Put("Rules", 0, 0, `"Script": {"File": "once.star"}`)
	s.Click("Select", 2, 2)
	s.Click("Select", 2, 4)
	Equal(t, s.built(), 1)
}

func TestAPlacerReportsAPortInsideItsFootprint(t *testing.T) {
	for at, problems := range map[string]int{"[0, 0]": 1, "[1, 0]": 0, "[-1, 1]": 0, "[0, -2]": 0} {
		prefab := `{"name": "Mill", "components": {"Footprint": {"Columns": 3, "Rows": 3}}, "children": [{"name": "In", "position": ` + at + `, "components": {"ConveyorPort": {}}}]}`
		Equal(t, len(scene.Problems(building(t, "square", prefab, "").placer)), problems)
	}
}

func TestAFootprintOutlinesItsCells(t *testing.T) {
	s := building(t, "square", press, "")
	guides := scene.Get[*line.Footprint](Must(s.placer.Place(pt(1, 2), tile.Turn90))).Guides()
	Equal(t, fixed.Spanning(guides[0].Corners[0], guides[0].Corners[2]), fixed.Spanning(fixed.V(1, -2), fixed.V(2, -5)))
}

// The oracle is a table of which copy has each cell.
func TestCopiesNeverOverlap(t *testing.T) {
	for _, shape := range []string{"square", "isometric"} {
		for _, size := range []image.Point{{1, 1}, {2, 1}, {2, 2}, {3, 2}, {1, 4}} {
			s := building(t, shape, fmt.Sprintf(`{"name": "Hut", "components": {"Footprint": {"Columns": %d, "Rows": %d}}}`, size.X, size.Y), `"Cost": 0`)
			r, boxes := rand.New(rand.NewPCG(uint64(size.X), uint64(size.Y))), []image.Rectangle(nil)
			for range 200 {
				cell, turn := pt(r.IntN(9)-1, r.IntN(9)-1), tile.Turn(r.IntN(4))
				if r.IntN(3) == 0 {
					before := len(boxes)
					boxes = slices.DeleteFunc(boxes, cell.In)
					Equal(t, Must(s.placer.TakeUp(cell)), len(boxes) < before)
					continue
				}
				box := image.Rectangle{Max: turn.Fit(size)}.Add(cell)
				fits := box.In(image.Rect(0, 0, 7, 7)) && !pt(6, 6).In(box) && !slices.ContainsFunc(boxes, box.Overlaps)
				Equal(t, Must(s.placer.Place(cell, turn)) != nil, fits)
				if fits {
					boxes = append(boxes, box)
				}
			}
			Equal(t, s.built(), len(boxes))
		}
	}
}

// BenchmarkPlacerHover is a step with the ghost over a floor that has 10,000 buildings.
func BenchmarkPlacerHover(b *testing.B) {
	board := NewBoard(b, Shapes["square"], strings.Repeat(strings.Repeat("0", 256)+" ", 256))
	Write(b, board.Scene.Dir, "press.prefab.json", press)
	board.Put("Tool", 0, 0, `"Placer": {"Prefab": "press.prefab.json"}`)
	for i := range 10000 {
		board.Put(fmt.Sprint("Hut ", i), i%100*2, i/100*2, `"Footprint": {}`)
	}
	board.Click("Rotate", 99, 99)
	for b.Loop() {
		OK(b, board.Game.Step(1))
	}
}
