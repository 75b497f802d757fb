package gridmove_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/gridmove"
	"tilewright/world/scene"
)

func floor(width, height int) string { return strings.Repeat(strings.Repeat("0", width)+" ", height) }

func TestAChaserGoesRoundCrates(t *testing.T) {
	for name, shape := range wt.Shapes {
		for _, column := range []int{2, 8, 9, 10, 12} {
			t.Run(fmt.Sprint(name, column), func(t *testing.T) {
				b := wt.NewBoard(t, shape, floor(16, 15))
				b.Put("Hero", 13, 7, walker)
				for y := 3; y <= 11; y++ {
					b.Put("Crate", column, y, `"Pushable": {}`)
					b.Put("Crate", column-1, y, `"Pushable": {}`)
				}
				chaser := b.Put("Chaser", 0, 7, `"GridMovement": {"Speed": 30}, "Chaser": {}`)
				b.Run(120)
				if !scene.Get[*gridmove.Chaser](chaser).Beside {
					t.Errorf("it got only to %v", mover(chaser).Cell())
				}
			})
		}
	}
}

func TestFarChasersFollowATrailAndReplay(t *testing.T) {
	for name, shape := range wt.Shapes {
		t.Run(name, func(t *testing.T) {
			b := wt.NewBoard(t, shape, floor(140, 140))
			b.Put("Hero", 10, 10, `"GridPatrol": {"Points": ["0 -20"], "Mode": "Once"}`)
			chaser := scene.Get[*gridmove.Chaser](b.Put("Chaser", 130, 100, `"GridMovement": {"Speed": 40}, "Chaser": {"Target": "Hero"}`))
			b.Run(100)
			if !chaser.Trailing || chaser.Trail == chaser.LastSeen {
				t.Fatalf("its trail is %v, and its target on %v", chaser.Trail, chaser.LastSeen)
			}
			hash := b.Game.Hash()
			wt.OK(t, b.Game.Rewind(57))
			b.Run(57)
			if b.Game.Hash() != hash {
				t.Error("the chase went another way after a rewind")
			}
			b.Run(260)
			if !chaser.Beside {
				t.Errorf("it got only to %v", gridmove.Of(chaser).Cell())
			}
		})
	}
}

func TestAMoverMadeOfTilesWalksOnAnotherMap(t *testing.T) {
	b := wt.NewBoard(t, square, open)
	ship := b.Put("Ship", 1, 1, `"Tilemap": {"PlaceholderColors": ["#888888"], "Tiles": ["0"], "Solid": false}, `+walker)
	b.Tap("Right")
	b.At(ship, 2, 1)
	b.Map.Entity().SetEnabled(false)
	if mover(ship).Tilemap() != nil {
		t.Error("with no other map, it walks on itself")
	}
}

func TestMoversNoticeEachChangeBetweenSteps(t *testing.T) {
	b := wt.NewBoard(t, square, open)
	hero, other, rock := b.Put("Hero", 0, 0, walker), b.Put("Other", 1, 0, idler), b.Put("Rock", 2, 0, `"Collider": {}`)
	b.Run(1)
	expect := func(want string) {
		t.Helper()
		got := ""
		for x := 1; x <= 4; x++ {
			got += map[bool]string{true: ".", false: "#"}[mover(hero).CanEnter(image.Pt(x, 0))]
		}
		if got += gridmove.TargetOr(b.Scene, 0).Name(); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
	expect("##..Hero")
	other.SetPosition(b.Map.CellCenter(image.Pt(3, 0)))
	expect(".##.Hero")
	rock.SetPosition(b.Map.CellCenter(image.Pt(4, 0)))
	expect("..##Hero")
	wt.OK(t, scene.Set(scene.Get[*body.Collider](rock), "Trigger", wt.JSON("true")))
	wt.OK(t, scene.Set(mover(other), "Controllable", wt.JSON("true")))
	wt.OK(t, scene.Set(mover(hero), "Controllable", wt.JSON("false")))
	expect("..#.Other")
}

func TestSelectingAllowsForParallax(t *testing.T) {
	b := wt.NewBoard(t, square, open)
	wt.Must(b.Map.Entity().AddComponent("Parallax", wt.JSON(`{"Factor": [0.5, 1]}`)))
	b.Put("Camera", 0, 0, `"Camera": {}, "SelectionControls": {}`).SetPosition(fixed.V(4, 0))
	unit := b.Put("Unit", 1, 1, idler+`, "Parallax": {"Factor": [0.5, 1]}`)
	b.Click("Select", 3, 1)
	b.Click("Command", 5, 1)
	b.At(unit, 3, 1)
}

// BenchmarkScriptedMovers changes the scene between one mover's step and the next's, as their scripts would.
func BenchmarkScriptedMovers(b *testing.B) {
	for _, count := range []int{400, 4000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			board := wt.NewBoard(b, square, floor(100, 100))
			for i := range count {
				board.Put("Mover", i%100, i/100, idler+`, "Collider": {}`)
			}
			board.Run(1)
			for b.Loop() {
				for i, m := range scene.All[*gridmove.GridMovement](board.Scene) {
					wt.OK(b, scene.Set(m, "Speed", field.NumberOf(1+i%9+int(board.Scene.Version()%7))))
					m.CanEnter(image.Pt(0, 99))
				}
			}
		})
	}
}
