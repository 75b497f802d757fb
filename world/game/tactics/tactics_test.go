package tactics_test

import (
	"image"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/combat"
	"tilewright/world/game/tactics"
	"tilewright/world/logic"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

var open = strings.Repeat("000000000 ", 9)

func unit(e *scene.Entity) *tactics.TacticsUnit { return scene.Get[*tactics.TacticsUnit](e) }
func health(e *scene.Entity) int                { return scene.Get[*combat.Health](e).Current() }
func battle(b wt.Board) *tactics.Tactics        { return scene.All[*tactics.Tactics](b.Scene)[0] }

func TestReachAndRangeCountInTheMapsCells(t *testing.T) {
	for shape, want := range map[string][]int{"square": {12, 20}, "isometric": {12, 20}, "staggered": {12, 20}, "hex": {18, 30}, "flat hex": {18, 30}} {
		u := unit(wt.NewBoard(t, wt.Shapes[shape], open).Put("Archer", 4, 4, `"TacticsUnit": {"Reach": 2, "Range": 3, "MinRange": 2}`))
		wt.Equal(t, []int{len(u.CellsInReach()), len(u.CellsInRange())}, want)
	}
	b := wt.NewBoard(t, wt.Shapes["square"], "0100 0000 0000")
	b.Put("Friend", 1, 1, `"TacticsUnit": {}`)
	wt.Equal(t, unit(b.Put("Unit", 0, 0, `"TacticsUnit": {}`)).CellsInReach(), []image.Point{{0, 1}, {0, 2}, {1, 2}})
}

func TestAGameWithTheMouse(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["hex"], open)
	blue := b.Put("Blue", 0, 4, `"TacticsUnit": {"Damage": 2}`)
	red := b.Put("Red", 8, 4, `"TacticsUnit": {"Team": "Red", "Controllable": false, "Reach": 2}`)
	text := scene.Get[*logic.Text](b.Put("Text", 0, 0, `"Text": {"Text": "{Status} {Round} {Units:Red}"}`))
	b.Click("Select", 0, 4)
	b.Click("Select", 5, 4) // Out of reach.
	b.At(blue, 0, 4)
	b.Click("Select", 0, 4)
	b.Click("Command", 3, 4)
	b.At(blue, 3, 4)
	b.Run(10)
	wt.Equal(t, text.Shown(), "Red's turn 1 1")
	b.Run(120)
	b.At(red, 6, 4)
	wt.Equal(t, text.Shown(), "Blue's turn 2 1")
	b.Click("Select", 3, 4)
	b.Click("Select", 6, 4)
	b.Run(120)
	wt.Equal(t, []int{health(blue), health(red)}, []int{2, 1})
	wt.Equal(t, wt.Must(unit(red).Attack(blue)), false)
	wt.Equal(t, wt.Must(unit(blue).Attack(red)), true)
	b.Run(60)
	wt.Equal(t, text.Shown(), "Blue wins 3 0")
}

func TestAGameWithTheKeys(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["hex"], open)
	first, second := b.Put("First", 2, 4, `"TacticsUnit": {}`), b.Put("Second", 0, 0, `"TacticsUnit": {}`)
	b.Put("Red", 8, 8, `"TacticsUnit": {"Team": "Red"}`)
	for _, key := range []string{"Use", "Up", "Up", "Right", "Use", "Rotate", "Right", "Use"} {
		b.Tap(key)
	}
	b.At(first, 3, 2)
	b.At(second, 1, 0)
	wt.Equal(t, battle(b).Team, "Red")
	b.Tap("Jump")
	wt.Equal(t, battle(b).Team, "Blue")
}

func TestAnArcherBacksOffToShoot(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["square"], "00000")
	archer := b.Put("Archer", 1, 0, `"TacticsUnit": {"Controllable": false, "Range": 3, "MinRange": 2}`)
	red := b.Put("Red", 0, 0, `"TacticsUnit": {"Team": "Red"}`)
	b.Run(120)
	b.At(archer, 3, 0)
	wt.Equal(t, health(red), 2)
}

func TestTheComputerFinishesABattleOnEveryShape(t *testing.T) {
	for name, shape := range wt.Shapes {
		t.Run(name, func(t *testing.T) {
			b := wt.NewBoard(t, shape, strings.Repeat("000010000 ", 6)+"000000000 000000000")
			for y := range 3 {
				b.Put("Blue", 1, y, `"TacticsUnit": {"Controllable": false, "Damage": 3}`)
				b.Put("Red", 7, y, `"TacticsUnit": {"Team": "Red", "Controllable": false, "Range": 2, "MinRange": 2}, "Health": {"OnDeath": "Destroy"}`)
			}
			b.Run(6000)
			wt.Equal(t, battle(b).Over, true)
		})
	}
}

func TestLitCellsHaveTheMapsShape(t *testing.T) {
	for shape, filledCorner := range map[string]bool{"square": true, "isometric": false, "hex": false} {
		b := wt.NewBoard(t, wt.Shapes[shape], open)
		u := unit(b.Put("Blue", 4, 4, `"TacticsUnit": {}`))
		b.Click("Select", 4, 4)
		var lit []image.Point
		battle(b).Drawables(fixed.Box{}, func(f stage.Drawable, _ fixed.Num) {
			if f.Tint == battle(b).ReachColor {
				lit = append(lit, b.Map.CellAt(f.Box.Center()))
				wt.Equal(t, f.Picture.Row(1)[1] != 0, filledCorner)
			}
		})
		wt.Equal(t, lit, u.CellsInReach())
	}
}

func TestClicksAllowForParallax(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["hex"], open)
	wt.Must(b.Map.Entity().AddComponent("Parallax", wt.JSON(`{"Factor": [0.5, 1]}`)))
	b.Put("Camera", 0, 0, `"Camera": {}`).SetPosition(fixed.V(4, 0))
	blue := b.Put("Blue", 0, 4, `"TacticsUnit": {}`)
	b.Click("Select", 2, 4)
	b.Click("Command", 4, 4)
	b.At(blue, 2, 4)
}

func TestTheComputerWalksRoundCrates(t *testing.T) {
	for name, shape := range wt.Shapes {
		t.Run(name, func(t *testing.T) {
			b := wt.NewBoard(t, shape, open)
			b.Put("Red", 1, 3, `"TacticsUnit": {"Team": "Red", "Controllable": false, "Reach": 1}`)
			blue := b.Put("Blue", 7, 3, `"TacticsUnit": {"Controllable": false, "Reach": 0, "Damage": 0}`)
			for y := range 6 {
				b.Put("Crate", 4, y, `"Pushable": {}`)
			}
			b.Run(2400)
			wt.Equal(t, health(blue), 0)
		})
	}
}
