package movers_test

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/body"
	"tilewright/world/scene"
)

func jumper(fields string) string {
	return `"PlatformerMovement": {"Acceleration": 0, "Speed": 6, ` + fields + `}`
}

func TestFallGravityShortensOnlyTheFall(t *testing.T) {
	for gravity, want := range map[string]int{"1": 24, "4": 12} {
		g := start(t, `"Tiles": ["", "1"]`, .5, -.75, jumper(`"FallSpeed": 100, "FallGravity": `+gravity), "")
		g.hold(24, "Jump").isAt(.5, 2.5)
		steps := 0
		for ; !g.hero.IsGrounded; steps++ {
			g.hold(1, "Jump")
		}
		if steps < want-1 || steps > want+1 {
			t.Errorf("with %s it fell for %d steps, not %d", gravity, steps, want)
		}
	}
}

func TestCornerForgiveness(t *testing.T) {
	for _, c := range []struct {
		forgiveness, keys string
		x                 float64
		passes            bool
	}{
		{"0", "Jump", 1.1, false},
		{"0.25", "Jump", 1.1, true},
		{"0.25", "Jump", .9, false},
		{"0.25", "Jump Left", 1.2, false},
	} {
		g := start(t, `"Tiles": ["1..", "...", "111"]`, c.x, -1.75, `"PlatformerMovement": {"Speed": 0, "CornerForgiveness": `+c.forgiveness+`}`, "")
		if rose := g.peak(40, c.keys); rose > 3 != c.passes {
			t.Errorf("%v rose %v", c, rose)
		}
	}
	// The jump is a tenth of a tile too low for the ledge, and a wall of two tiles is never climbed.
	for _, c := range []struct {
		rows, forgiveness string
		x                 float64
	}{{`"", ".1111111"`, "0", .75}, {`"", ".1111111"`, "0.25", 1.5}, {`".1", ".1"`, "1", .75}} {
		g := start(t, `"Tiles": [`+c.rows+`, "11"]`, .75, -1.75, jumper(`"JumpHeight": 0.9, "CornerForgiveness": `+c.forgiveness), "")
		wt.Equal(t, min(g.hold(40, "Jump Right").at().X.Float(), 1.5), c.x)
	}
}

func TestAJumpKeepsAPlatformsSpeed(t *testing.T) {
	ride := func(keeps, velocity string) game {
		return start(t, `"Tiles": []`, 0, .75, `"PlatformerMovement": {"KeepsPlatformSpeed": `+keeps+`}`,
			`, {"name": "Lift", "components": {"Collider": {"Size": [2, 1]}, "Body": {"Kinematic": true, "Velocity": `+velocity+`}}}`).hold(5, "")
	}
	onLift := func(g game) fixed.Vec { return g.at().Sub(g.Scene.Find("Lift").Position()) }
	g := ride("true", "[4, 0]")
	before := onLift(g)
	wt.Near(t, onLift(g.hold(90, "Jump")), before.X.Float(), .75, .1)
	wt.Equal(t, g.hero.Velocity.X, 0)
	wt.Equal(t, onLift(ride("false", "[4, 0]").hold(90, "Jump")).Y < 0, true)
	wt.Equal(t, ride("true", "[0, 4]").peak(30, "Jump") > ride("false", "[0, 4]").peak(30, "Jump")+1.5, true)
}

func TestForgivenessNeverPutsABodyInOrThroughAWall(t *testing.T) {
	for seed := range uint64(20) {
		b, r := wt.NewBoard(t, wt.Shapes["square"], "1111111111 "+strings.Repeat("1000000001 ", 8)+"1111111111"), rand.New(rand.NewPCG(seed, 7))
		for range 16 {
			wt.OK(t, b.Map.SetTile(image.Pt(3+r.IntN(6), 1+r.IntN(8)), 1, 0))
		}
		hero := b.Put("Hero", 1, 8, `"Collider": {"Size": [0.7, 0.9]}, `+jumper(`"CornerForgiveness": 0.5, "FallGravity": 2, "KeepsPlatformSpeed": true`))
		collider := scene.Get[*body.Collider](hero)
		var hashes []uint64
		for range 60 {
			keys := strings.Fields([]string{"Jump", "Left Jump", "Right Jump", "Right", "Left", ""}[r.IntN(6)])
			for range 10 {
				from := hero.Position()
				b.Run(1, keys...)
				if body.SpaceOf(b.Scene).Blocked(collider, collider.Center()) || hero.Position().Sub(from).Longest() > fixed.One {
					t.Fatalf("seed %d: it went from %v to %v", seed, from, hero.Position())
				}
				hashes = append(hashes, b.Game.Hash())
			}
		}
		wt.OK(t, b.Game.Rewind(333))
		wt.Equal(t, b.Game.Hash(), hashes[len(hashes)-1-333])
	}
}
