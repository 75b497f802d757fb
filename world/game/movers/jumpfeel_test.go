package movers_test

import (
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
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
