package conveyor_test

import (
	"image"
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/conveyor"
	"tilewright/world/logic"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

const four = `"Belts": "0 0 right|1 0 right|2 0 right|3 0 right"`

func TestItemsMove(t *testing.T) {
	const fork = `"Belts": "0 1 right|1 1 right split|2 1 right|1 0 up|1 2 down"`
	for _, c := range []struct {
		name, fields string
		steps        int
		want         []string
	}{
		{"glide at Speed", four + `, "Speed": 2, "Items": "0 0 A"`, 45, []string{"1.5 0 A"}},
		{"a cell apart they move off together", four + `, "Items": "0 0 B|1 0 A"`, 15, []string{"0.25 0 B", "1.25 0 A"}},
		{"back up in the middles", four + `, "Items": "0 0 B|1 0 A"`, 600, []string{"2 0 B", "3 0 A"}},
		{"not Running", four + `, "Running": false, "Items": "0.25 0 A"`, 60, []string{"0.25 0 A"}},
		{"change speed at the edge", `"Belts": "0 0 right 0.5|1 0 right 2|2 0 right", "Items": "0 0 A"`, 75, []string{"1 0 A"}},
		{"fast backs up behind slow", `"Spacing": 0.5, "Belts": "0 0 right 6|1 0 right 0.5", "Items": "0 0 B|0.5 0 A"`, 30, []string{"0.25 0 B", "0.75 0 A"}},
		{"pile up short of the end", four + `, "Spacing": 0.25, "Items": "0 0 B|2 0 A"`, 600, []string{"3.375 0 A", "3.125 0 B"}},
		{"round a corner", `"Belts": "0 0 right|1 0 down|1 1 down", "Items": "0 0 A"`, 75, []string{"1 0.25 A"}},
		{"head on is two ends", `"Belts": "0 0 right|1 0 left", "Items": "0 0 A|1 0 B"`, 99, []string{"0 0 A", "1 0 B"}},
		{"too near, they open up", four + `, "Items": "0 0 B|0.25 0 A"`, 60, []string{"0.25 0 B", "1.25 0 A"}},
		{"a crossing carries", `"Belts": "0 0 right crossing|1 0 right", "Items": "0 0 A"`, 60, []string{"1 0 A"}},
		{"a tunnel goes at its feeder's speed", `"Spacing": 0.25, "Belts": "1 0 down 3|1 1 right under|1 2 down", "Items": "1 0 A"`, 25, []string{"1 1.25 A"}},
		{"lines cross without waiting", `"Spacing": 0.5, "Belts": "1 0 down|0 1 right|1 1 right under|2 1 right|1 2 down", "Items": "1 0 A|0 1 B"`, 120, []string{"2 1 B", "1 2 A"}},
		{"a side belt that does not point away gets nothing", `"Belts": "1 1 right split|1 0 right|2 1 right", "Items": "1 1 A"`, 99, []string{"2 1 A"}},
		{"filters match by words", fork + `, "Filters": "1 0 Box, Deck|1 2 Ore", "Items": "1 1 Deck 17|0 1 Decking"`, 300, []string{"1 0 Deck 17", "2 1 Decking"}},
		{"nowhere to go waits in the middle", fork + `, "Spacing": 0.25, "Filters": "1 0 A|1 2 A|2 1 A", "Items": "0 1 B"`, 300, []string{"1 1 B"}},
		{"a full loop goes round", `"Belts": "0 0 right|1 0 down|1 1 left|0 1 up", "Items": "0 0 A|1 0 B|1 1 C|0 1 D"`, 60, []string{"0 0 D", "1 0 A", "0 1 C", "1 1 B"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := build(t, c.fields)
			typed := f.Items()
			wt.Equal(t, causes(f.Conveyor), nil)
			f.step(c.steps)
			f.wantItems(c.want...)
			wt.OK(t, f.ed.Game.Stop(false))
			f.wantItems(typed...)
			f.step(c.steps)
			f.wantItems(c.want...)
		})
	}
}

func TestFilteredItemsLeaveOthersTheirTurns(t *testing.T) {
	f := build(t, `"Speed": 6, "Belts": "0 1 right|1 1 right split|2 1 right|1 0 up|1 2 down"`)
	wt.OK(t, f.Filter(at(1, 0), field.Names{"A"}))
	got := map[image.Point]int{}
	for i := range 20 {
		f.put(0, 1, []string{"A", "B"}[i%2])
		f.step(30)
		for _, end := range f.AtEnds() {
			f.Take(end.Cell)
			got[end.Cell]++
		}
	}
	wt.Equal(t, got, map[image.Point]int{{1, 0}: 10, {2, 1}: 5, {1, 2}: 5})
	wt.OK(t, f.Filter(at(1, 0), nil))
	wt.Equal(t, f.Filters(), nil)
}

func TestBadRowsAreMarkedAndKept(t *testing.T) {
	f := build(t, `"Belts": "\uFEFF0,0,RIGHT||1\t0  Right 2 Split|2 0 rite|x|3 0 right 0,5|0 0 up|1.5 0 up|-1 0 up|4 0 up 61|5 0 up fast", `+
		`"Items": "0.25, 0, Deck 17|7 7 Box|0 0|0 0.25 Box", "Filters": "0 0 Deck|1 0"`)
	wt.Equal(t, causes(f.Conveyor), []string{
		`Belts: line 4: the way is right, down, left or up, not "rite"`,
		`Belts: line 5: "x" does not start with a column and a row, as in 4 2 right`,
		`Belts: line 6: a cell has one speed; write a part as 0.5, with a point`,
		`Belts: line 7: an earlier line has cell (0, 0) already`,
		`Belts: line 8: a cell's column and row are whole numbers`,
		`Belts: line 9: cell (-1, 0) is off the map: columns and rows are from 0 to 16383`,
		`Belts: line 10: a speed is from 0 to 60 cells a second, not 61`,
		`Belts: line 11: "fast" is not crossing, split, under or a speed`,
		`Items: line 2: no belt runs through that place`,
		`Items: line 3: the item has no name`,
		`Items: line 4: no belt runs through that place`,
		`Filters: line 1: no belt on (0, 0) leads out of a splitter`,
		`Filters: line 2: it names no item`,
	})
	wt.Equal(t, f.Contents(), []string{"Deck 17"})
	wt.Equal(t, f.SpeedAt(at(1, 0)), 2*fixed.One)
	before := f.Belts()
	wt.OK(t, f.Lay(at(7, 7), up, conveyor.Plain))
	f.wantBelts(append(before, "7 7 up")...)
	wt.Equal(t, f.Contents(), []string{"Deck 17", "Box"})
}

func TestEditsAreSavedAndUndone(t *testing.T) {
	f := build(t, ``)
	var texts []string
	var contents [][]string
	for _, edit := range []func(){
		func() { wt.OK(t, f.LayPath([]image.Point{{0, 0}, {2, 0}, {2, 1}}, left, fixed.Half)) },
		func() { wt.OK(t, f.Lay(at(1, 0), right, conveyor.Split)) },
		func() { wt.OK(t, f.SetSpeed(at(0, 0), 0)) },
		func() { wt.OK(t, f.SetRunSpeed(at(2, 1), 2*fixed.One)) },
		func() { wt.OK(t, f.Filter(at(2, 0), field.Names{"A", "B"})) },
		func() { wt.Set(t, f.Conveyor, "Spacing", "0.25") },
		func() { f.put(0, 0, "A") },
		func() { f.put(1, 0, "B") },
		func() { f.put(2, 1, "C") },
		func() { f.Take(at(1, 0)) },
		func() { wt.Equal(t, f.Remove(at(0, 0)), []string{"A"}) },
		func() { wt.Must(f.Tilemap().Grow(image.Rect(-2, -1, 1, 1))) },
	} {
		texts, contents = append(texts, wt.Text(f.Scene())), append(contents, f.Contents())
		wt.OK(t, f.Scene().Do("Edit", func() error { edit(); return nil }))
	}
	f.wantBelts("3 1 right split 0.5", "4 1 down 2", "4 2 left 2")
	f.wantItems("4 2 C")
	wt.Equal(t, f.Filters(), field.Rows{"4 1 A, B"})
	wt.Equal(t, f.Positions(), []conveyor.Position{{Item: "C", Cell: at(4, 2), Position: fixed.V(2.5, -1.5)}})
	hash := f.ed.Game.Hash()
	wt.OK(t, f.ed.Open(wt.Write(t, t.TempDir(), "saved.scene.json", wt.Text(f.Scene()))))
	wt.Equal(t, f.ed.Game.Hash(), hash)
	for i := len(texts) - 1; f.Scene().History.Undo(); i-- {
		wt.Equal(t, wt.Text(f.Scene()), texts[i])
		wt.Equal(t, f.Contents(), contents[i])
	}
	f.wantBelts()
}

func TestEachCallIsOneUndoStep(t *testing.T) {
	f := build(t, ``)
	wt.OK(t, f.LayPath([]image.Point{{0, 0}, {1, 1}, {0, 1}, {0, 0}}, image.Point{}, 0))
	f.wantBelts("0 0 right", "1 0 down", "1 1 left", "0 1 up")
	wt.Equal(t, f.RunThrough(at(1, 0)), []image.Point{{1, 0}, {1, 1}, {0, 1}, {0, 0}})
	wt.Fails(t, f.Lay(at(0, 0), at(1, 1), conveyor.Plain), "a way is")
	wt.Fails(t, f.Lay(at(-1, 0), down, conveyor.Plain), "off the map")
	wt.Fails(t, f.SetSpeed(at(5, 5), 1), "has no belt")
	_, err := f.Put(at(0, 0), " ")
	wt.Fails(t, err, "needs a name")
	f.Scene().History.Undo()
	f.wantBelts()
}

func TestRunThroughStopsAtMergesSplittersAndSpeeds(t *testing.T) {
	f := build(t, `"Belts": "0 1 right 2|1 1 right|2 1 right 1|3 1 right|3 0 down|4 1 right|5 1 right split|6 1 right"`)
	for cell, want := range map[image.Point][]image.Point{
		{0, 1}: {{0, 1}}, {1, 1}: {{1, 1}, {2, 1}}, {4, 1}: {{3, 1}, {4, 1}}, {5, 1}: {{5, 1}}, {6, 1}: {{6, 1}}, {7, 7}: nil,
	} {
		wt.Equal(t, f.RunThrough(cell), want)
	}
}

func TestPutTakeAndRead(t *testing.T) {
	f := build(t, four+`, "Spacing": 0.25, "Items": "0.8 0 B|1.25 0 A|1.75 0 C"`)
	wt.Equal(t, []bool{f.put(1, 0, "X"), f.put(2, 0, "Y"), f.put(5, 5, "Z")}, []bool{false, true, false})
	wt.Equal(t, f.ItemsAt(at(1, 0)), []string{"A", "B"})
	position, _ := f.ItemPosition(at(1, 0))
	wt.Equal(t, position, fixed.V(1.75, -.5))
	taken, _ := f.Take(at(1, 0))
	wt.Equal(t, taken, "A")
	ended := hear(f.Conveyor, "ReachedEnd")
	f.step(1)
	wt.Equal(t, f.IsWaiting(at(2, 0)), false)
	f.step(600)
	wt.Equal(t, f.IsWaiting(at(3, 0)), true)
	wt.OK(t, f.Lay(at(2, 1), down, conveyor.Plain)) // The line is cut up anew.
	f.step(60)
	wt.Equal(t, *ended, []string{"Y"})
	f.Take(at(3, 0))
	f.step(60)
	wt.Equal(t, *ended, []string{"Y", "C"})
	wt.Equal(t, f.Remove(at(3, 0)), []string{"C", "B"})
}

func TestOneToACellIsFreeOnceTheItemHasLeft(t *testing.T) {
	f := build(t, four+`, "Items": "1 0 A"`)
	f.step(29)
	wt.Equal(t, []bool{f.put(1, 0, "B"), f.put(2, 0, "B")}, []bool{false, false})
	f.step(1)
	wt.Equal(t, f.put(1, 0, "B"), true)
	f.step(45)
	f.wantItems("1.25 0 B", "2.25 0 A")
}

func TestTheMapIsFoundAndMustHaveRows(t *testing.T) {
	ed := wt.Open(t, `{"name": "First", "components": {"Tilemap": {"Shape": "Hex"}}},
		{"name": "Iso", "components": {"Tilemap": {"Shape": "Isometric"}}, "children": [{"name": "Inside", "components": {"Conveyor": {"Belts": "1 0 right", "Items": "1.25 0 A"}}}]},
		{"name": "Loose", "components": {"Conveyor": {}}}, {"name": "Told", "components": {"Conveyor": {"Map": "Iso"}}}`)
	for name, want := range map[string]string{"Inside": "Iso", "Loose": "First", "Told": "Iso"} {
		wt.Equal(t, wt.On[*conveyor.Conveyor](ed, name).Tilemap().Entity().Name(), want)
	}
	wt.Equal(t, causes(wt.On[*conveyor.Conveyor](ed, "Loose")), []string{"Map: belts follow columns and rows, so they need a square or isometric map"})
	wt.Equal(t, wt.On[*conveyor.Conveyor](ed, "Inside").Positions()[0].Position, fixed.V(.625, -.5625))
}

func TestASwitchStopsTheLine(t *testing.T) {
	f := build(t, four+`, "Items": "0 0 A"`, machine("Lever", 0, 5, `"Switch": {"On": true, "Target": "Level", "Field": "Running"}`))
	f.step(30)
	wt.OK(t, wt.On[*logic.Switch](f.ed, "Lever").Toggle())
	f.step(30)
	f.wantItems("0.5 0 A")
	wt.Equal(t, wt.Must(logic.Read(wt.On[*logic.Switch](f.ed, "Lever"), 0, "ItemCount:A")).Number, 1)
}

func TestSolidBeltsBlockAllButCrossings(t *testing.T) {
	f := build(t, `"Layer": "Obstacle", "Belts": "0 0 right|1 0 right crossing|2 0 right split|3 0 right under"`)
	blocked := func() (list []bool) {
		_, layer, cells := scene.All[tilemap.CellBlocker](f.Scene())[0].BlockedCells()
		wt.Equal(t, layer, "Obstacle")
		for x := range 5 {
			wt.Equal(t, cells.Has(at(x, 0)), f.BlocksCell(at(x, 0)))
			list = append(list, cells.Has(at(x, 0)))
		}
		return list
	}
	f.step(1)
	before := blocked()
	wt.Equal(t, before, []bool{true, false, true, false, false})
	f.Remove(at(0, 0))
	wt.OK(t, f.Lay(at(4, 0), right, conveyor.Plain))
	wt.Equal(t, blocked(), []bool{false, false, true, false, true})
	wt.OK(t, f.ed.Game.Rewind(1))
	wt.Equal(t, blocked(), before)
	wt.Set(t, f.Conveyor, "Solid", "false")
	wt.Equal(t, blocked(), make([]bool, 5))
}

func TestTwoItemsInOnePlaceAreMarked(t *testing.T) {
	f := build(t, `"Belts": "0 0 right|1 0 right", "Items": "0 0 A|1 0 B|0 0 C"`)
	wt.Equal(t, causes(f.Conveyor), []string{"Items: line 3: an earlier line has an item in that place already"})
	wt.Equal(t, f.ItemCount(), 3)
}
