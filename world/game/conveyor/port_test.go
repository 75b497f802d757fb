package conveyor_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"
	"time"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/conveyor"
	"tilewright/world/logic"
	"tilewright/world/scene"
)

func TestAnInPortTakesUntilTheMachineIsFull(t *testing.T) {
	for _, x := range []int{3, 4} { // On the belt's end, and where it points.
		f := build(t, four+`, "Items": "3 0 Deck|2 0 Deck 17|1 0 Deck|0 0 Box"`,
			machine("Press", x, 0, `"Inventory": {}, "ConveyorPort": {"Items": "Deck", "Holds": 2, "Message": "Made"}`),
			machine("Score", 0, 5, `"Counter": {"Counts": "Made"}`))
		port, store := f.port("Press"), f.store("Press")
		received, changed := hear(port, "Received"), hear(store, "Changed")
		f.step(600)
		wt.Equal(t, *received, []string{"Deck", "Deck 17"})
		wt.Equal(t, *changed, *received)
		wt.Equal(t, []bool{port.Full(), port.Blocked(), f.IsWaiting(at(2, 0))}, []bool{true, false, true})
		wt.Must(store.Remove("Deck", 1))
		f.step(1)
		f.wantItems("2.0166667 0 Box")
		wt.Must(store.Remove("Deck", 1))
		f.step(100)
		wt.Equal(t, []bool{port.Full(), port.Blocked()}, []bool{false, true})
		wt.Equal(t, []int{port.Count(), wt.On[*logic.Counter](f.ed, "Score").Value}, []int{3, 3})
	}
}

func TestAcceptsHasASay(t *testing.T) {
	f := build(t, four+`, "Items": "3 0 A"`, machine("Bin", 4, 0, `"ConveyorPort": {}`))
	port, willing := f.port("Bin"), false
	f.step(0)
	scene.SetHook(port, port.Type().Field("Accepts"), scene.ExternalHook(func(item field.Value) (field.Value, error) {
		return field.BoolOf(willing && item.Text == "A"), nil
	}))
	f.step(10)
	wt.Equal(t, port.Blocked(), true)
	willing = true
	f.step(1)
	wt.Equal(t, []int{port.Count(), f.ItemCount()}, []int{1, 0})
	wt.Equal(t, port.Blocked(), false)
}

func TestAnOutPortsTray(t *testing.T) {
	f := build(t, `"Belts": "1 0 down"`, machine("Desk", 0, 0, `"ConveyorPort": {"Kind": "Out", "Holds": 3}`))
	port := f.port("Desk")
	sent := hear(port, "Sent")
	f.step(1)
	wt.Equal(t, port.Blocked(), false)
	for i, item := range []string{"A", "B", "C", "D"} {
		wt.Equal(t, wt.Must(port.Give(item)), i < 3)
	}
	f.step(5) // The belt beside it does not lead away.
	wt.Equal(t, []bool{port.Full(), port.Blocked(), port.Withdraw("A"), port.Withdraw("A")}, []bool{true, true, true, false})
	wt.Must(port.Give("E"))
	wt.OK(t, f.LayPath([]image.Point{{1, 0}, {2, 0}}, image.Point{}, 0))
	f.step(5)
	wt.Equal(t, []bool{port.Full(), port.Blocked()}, []bool{false, false})
	f.step(300)
	wt.Equal(t, port.Blocked(), true)
	wt.Equal(t, port.Clear(), []string{"E"})
	f.Take(at(2, 0))
	f.step(300)
	wt.Equal(t, *sent, []string{"B", "C"})
}

func TestPortsKeepABeltPacked(t *testing.T) {
	f := build(t, four+`, "Spacing": 0.3, "Speed": 2.3`,
		machine("Mine", 0, 0, `"Inventory": {"Items": "Ore 9999\nPick 1"}, "ConveyorPort": {"Kind": "Out", "Items": "Ore"}`),
		machine("Bin", 4, 0, `"Inventory": {}, "ConveyorPort": {}`))
	f.step(300)
	before := f.store("Bin").Count("Ore")
	f.step(3600)
	wt.Equal(t, f.store("Bin").Total()-before, 460)
	wt.Equal(t, f.store("Mine").Total()+f.ItemCount()+f.store("Bin").Total(), 10_000)
	for gauge := range f.Network().Gauges(image.Rect(0, 0, 9, 9)) {
		if rate := gauge.PerStep * 3600; rate < 450 || rate > 470 {
			t.Errorf("the gauge reads %v a minute", rate)
		}
	}
}

func TestAPrefabBringsItsPortsAndTheyMoveWithIt(t *testing.T) {
	dir := t.TempDir()
	wt.Write(t, dir, "hopper.prefab.json", `{"name": "Hopper", "components": {"Inventory": {}}, "children": [
		{"name": "In", "components": {"ConveyorPort": {}}},
		{"name": "Out", "position": [1, 0], "components": {"ConveyorPort": {"Kind": "Out", "Items": "A"}}}]}`)
	ed := wt.OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {}, "Conveyor": {"Belts": ["0 0 right", "3 0 right"], "Items": ["0 0 A"]}}},
		{"name": "Hopper", "prefab": "hopper.prefab.json", "position": [1.5, -5.5]}`)
	f := factory{t, wt.On[*conveyor.Conveyor](ed, "Level"), ed}
	for _, y := range []float64{-4.5, -3.5, -.5} {
		f.step(5)
		f.wantItems("0 0 A")
		ed.Scene.Find("Hopper").SetPosition(fixed.V(1.5, y))
	}
	f.step(1)
	f.wantItems("3 0 A")
}

// meddle makes one random change from outside.
func meddle(f factory, r *rand.Rand, side int) {
	cell, name := at(r.IntN(side), r.IntN(side)), fmt.Sprint("M", r.IntN(side))
	switch r.IntN(24) {
	case 0, 1, 2:
		wt.OK(f, f.LayPath([]image.Point{cell, at(r.IntN(side), r.IntN(side))}, image.Point{}, fixed.FromInt(r.IntN(3)*4)))
	case 3, 4:
		wt.OK(f, f.Lay(cell, []image.Point{right, down, left, up}[r.IntN(4)], conveyor.Kind(r.IntN(4))))
	case 5:
		f.Remove(cell)
	case 6:
		wt.OK(f, f.Filter(cell, field.Names{"A"}))
	case 7:
		wt.Set(f, f.Conveyor, "Spacing", []string{"0", "0.25", "0.7"}[r.IntN(3)])
	case 8:
		wt.Set(f, f.Conveyor, "Speed", fmt.Sprint(2+r.IntN(20)))
	case 9, 10:
		f.Scene().Find(name).SetPosition(f.Tilemap().CellCenter(cell))
	case 11:
		wt.Set(f, f.port(name), "Kind", []string{`"In"`, `"Out"`}[r.IntN(2)])
	case 12:
		f.Scene().Find(name).SetEnabled(r.IntN(3) > 0)
	case 13, 14, 15:
		wt.Must(f.store(name).Add("A", 3))
	case 16, 17:
		wt.Set(f, f.store(name), "Items", `""`)
	case 18, 19:
		wt.Must(f.port(name).Give("B"))
	case 20:
		if r.IntN(4) == 0 {
			wt.Must(f.Tilemap().Grow(image.Rect(-1, 0, 1, 1)))
		}
	case 21:
		_ = f.Scene().Do("Failed", func() error { f.Remove(cell); f.put(cell.Y, cell.X, "X"); return image.ErrFormat })
	default:
		f.Take(cell)
	}
}

func randomFactory(t *testing.T, r *rand.Rand, side int) factory {
	var machines []string
	for i := range side {
		machines = append(machines, machine(fmt.Sprint("M", i), r.IntN(side), r.IntN(side),
			[]string{`"Inventory": {"Items": "A 40"}, "ConveyorPort": {"Kind": "Out", "Items": "A"}`, `"Inventory": {}, "ConveyorPort": {"Holds": 3}`}[i%2]))
	}
	f := build(t, `"Speed": 6`, machines...)
	for range 60 {
		meddle(f, r, side)
	}
	return f
}

// TestRewindAndSleepChangeNothing plays a factory twice: once untouched, and once with every port
// and run woken at every step, rewinding as it goes.
func TestRewindAndSleepChangeNothing(t *testing.T) {
	const side, steps = 6, 260
	for seed := range uint64(40) {
		var hashes []uint64
		for _, restless := range []bool{false, true} {
			r := rand.New(rand.NewPCG(seed, 2))
			f := randomFactory(t, r, side)
			g, saved, before := f.ed.Game, wt.Text(f.Scene()), f.ed.Game.Hash()
			f.step(0)
			for step := range steps {
				if r.IntN(6) == 0 {
					meddle(f, r, side)
				}
				if !restless {
					hashes = append(hashes, g.Hash())
				} else if g.Hash() != hashes[step] {
					t.Fatalf("seed %d: the hashes part at step %d", seed, step)
				} else {
					scene.Touch(f.Conveyor)
					f.Scene().Changes.NewEpoch() // As after a keyframe that lost track of a change.
					f.Network().Restored()
				}
				f.step(1)
				if restless && step%50 == 49 {
					back := int(seed*7) % step
					wt.OK(t, g.Seek(back))
					wt.Equal(t, g.Hash(), hashes[back])
					wt.OK(t, g.Seek(step+1))
				}
			}
			for _, step := range []int{200, 3, 130, 0, 259} {
				wt.OK(t, g.Seek(step))
				wt.Equal(t, g.Hash(), hashes[step])
			}
			wt.OK(t, g.Stop(false))
			wt.Equal(t, wt.Text(f.Scene()), saved)
			wt.Equal(t, g.Hash(), before)
		}
	}
}

func TestSixteenTimesPlaysTheSame(t *testing.T) {
	slow, fast := randomFactory(t, rand.New(rand.NewPCG(5, 5)), 6), randomFactory(t, rand.New(rand.NewPCG(5, 5)), 6)
	fast.step(0)
	start := fast.Items()
	wt.OK(t, fast.ed.Game.Time.SetFastForward(16))
	for range 20 {
		slow.step(wt.Must(fast.ed.Game.Advance(17 * time.Millisecond)))
		figures(fast) // Drawing must change nothing.
	}
	wt.Equal(t, fast.ed.Game.Hash(), slow.ed.Game.Hash())
	if fmt.Sprint(start) == fmt.Sprint(fast.Items()) {
		t.Error("nothing moved")
	}
}
