package examples

import (
	"image"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/conveyor"
	"tilewright/world/game/gridmove"
	"tilewright/world/logic"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

func TestTheFactoryPlays(t *testing.T) {
	ed := open(t, "factory")
	game, belts := ed.Game, wt.On[*conveyor.Conveyor](ed, "Belts")
	money, boxes := wt.On[*logic.Counter](ed, "Money"), wt.On[*logic.Counter](ed, "Throughput")
	crossed := 0
	run := func(steps int, actions ...string) {
		t.Helper()
		wt.OK(t, game.Hold(actions...))
		for range steps {
			wt.OK(t, game.Step(1))
			for _, worker := range scene.All[*gridmove.GridMovement](ed.Scene) {
				if kind, onBelt := belts.KindAt(worker.Cell()); onBelt {
					wt.Equal(t, kind, conveyor.Crossing)
					crossed++
				}
			}
		}
	}
	drag := func(way ...image.Point) {
		t.Helper()
		for _, cell := range way {
			game.PointAt(belts.Tilemap().CellCenter(cell))
			run(1, "Select")
		}
		run(1)
	}
	lit := func(machine string) bool {
		for _, part := range ed.Scene.Find(machine).Children() {
			if part.Name() == "Lamp" {
				return scene.Get[*stage.Sprite](part).Frame == 1
			}
		}
		return false
	}
	pt, second := image.Pt, 60

	// The line that it opens with ships boxes, and the unfinished one backs up.
	wt.OK(t, game.Start())
	run(12 * second)
	if boxes.Value < 6 || money.Value != 150+8*boxes.Value || crossed == 0 {
		t.Fatalf("%d boxes, $%d, %d steps on crossings", boxes.Value, money.Value, crossed)
	}
	wt.Equal(t, []bool{lit("Hopper 1"), lit("Hopper 2")}, []bool{false, true})

	// Money covers only part of a line.
	wt.Set(t, belts, "Running", "false")
	wt.Set(t, money, "Value", "12")
	run(1)
	drag(pt(5, 11), pt(8, 11))
	wt.Equal(t, []bool{belts.BlocksCell(pt(6, 11)), belts.BlocksCell(pt(7, 11)), money.Value == 2}, []bool{true, false, true})

	wt.Set(t, money, "Value", "500")
	drag(pt(7, 11), pt(8, 11))
	drag(pt(8, 11), pt(8, 12), pt(14, 13))
	drag(pt(14, 13), pt(15, 13), pt(19, 11))
	drag(pt(20, 11), pt(21, 11), pt(23, 1))
	run(1, "Crossing")
	before := money.Value
	drag(pt(22, 7), pt(24, 7))
	wt.Equal(t, []bool{belts.BlocksCell(pt(23, 7)), money.Value == before-20}, []bool{false, true})
	wt.Set(t, belts, "Running", "true")
	wt.Set(t, belts, "Speed", "12")
	run(10 * second)
	if wt.On[*conveyor.ConveyorPort](ed, "Door 2").Count() == 0 {
		t.Fatal("the new line shipped nothing")
	}

	then := game.Hash()
	run(1, "Take Up")
	drag(pt(16, 6), pt(18, 6))
	run(5 * second)
	wt.Equal(t, []bool{belts.BlocksCell(pt(16, 6)), lit("Assembler 1")}, []bool{false, true})
	wt.Equal(t, heard(ed), []string{"lay.wav", "machine.wav", "shipped.wav", "take-up.wav", "theme.mp3"})
	wt.OK(t, game.Rewind(5*second+4))
	wt.Equal(t, game.Hash(), then)
}

func TestTheFactorySellsMachines(t *testing.T) {
	ed := open(t, "factory")
	belts, money := wt.On[*conveyor.Conveyor](ed, "Belts"), wt.On[*logic.Counter](ed, "Money")
	press := func(action string, cells ...image.Point) {
		t.Helper()
		wt.OK(t, ed.Game.Hold(action))
		for _, cell := range cells {
			ed.Game.PointAt(belts.Tilemap().CellCenter(cell))
			wt.OK(t, ed.Game.Step(1))
		}
		wt.OK(t, ed.Game.Hold())
		wt.OK(t, ed.Game.Step(1))
	}
	hopper, furnace := image.Pt(3, 9), image.Pt(3, 13)
	wt.OK(t, ed.Game.Start())
	press("Machine", hopper)
	press("Select", hopper)
	press("Next Machine", hopper)
	press("Select", furnace)
	press("Belt", hopper)
	press("Select", hopper, furnace) // This passes under the belt that leaves Hopper 2.
	kind, _ := belts.KindAt(image.Pt(3, 11))
	wt.Equal(t, kind, conveyor.Under)
	wt.Equal(t, money.Value, 150-60-40-3*5)

	wt.OK(t, ed.Game.Step(400))
	wt.Equal(t, wt.On[*logic.Inventory](ed, "Furnace").Count("Ingot") > 0, true)
	press("Machine", hopper)
	before := money.Value
	press("Command", hopper)
	wt.Equal(t, []bool{ed.Scene.Find("Hopper") == nil, money.Value == before+60}, []bool{true, true})
}
