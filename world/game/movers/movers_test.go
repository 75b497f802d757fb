package movers_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/body"
	"tilewright/world/game/movers"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// game is a level whose tiles 2 to 5 are a one-way, a ladder and the two slopes, and a Hero half a tile in size.
type game struct {
	*editor.Editor
	t    *testing.T
	hero *body.Body
}

func start(t *testing.T, level string, x, y float64, components, others string) game {
	ed := wt.Open(t, fmt.Sprintf(`{"name": "Level", "components": {"Tilemap": {"OneWayTiles": "2", "LadderTiles": "3", "SlopeUpTiles": "4", "SlopeDownTiles": "5", %s}}},
		{"name": "Hero", "position": [%v, %v], "components": {"Collider": {"Size": [0.5, 0.5]}, %s}}%s`, level, x, y, components, others))
	wt.OK(t, errors.Join(ed.Game.Start(), ed.Game.Step(1)))
	return game{ed, t, wt.On[*body.Body](ed, "Hero")}
}

func (g game) hold(secondsToSteps int, actions string) game {
	wt.OK(g.t, errors.Join(g.Game.Hold(strings.Fields(actions)...), g.Game.Step(secondsToSteps)))
	return g
}

func (g game) at() fixed.Vec { return g.hero.Entity().Position() }

func (g game) isAt(x, y float64) game {
	g.t.Helper()
	wt.Near(g.t, g.at(), x, y, .03)
	return g
}

// peak is how far it rises while some actions are held.
func (g game) peak(secondsToSteps int, actions string) float64 {
	from, top := g.at().Y, g.at().Y
	for range secondsToSteps {
		top = max(top, g.hold(1, actions).at().Y)
	}
	return (top - from).Float()
}

const platformer = `"PlatformerMovement": {"Acceleration": 0, "Speed": 6}`

func TestJumps(t *testing.T) {
	ledge := func() game { return start(t, `"Tiles": ["", "1"]`, .5, -.75, platformer, "") }
	wt.Equal(t, ledge().hero.Gravity, 40*fixed.One)
	if full, tapped := ledge().peak(60, "Jump"), ledge().hold(1, "Jump").peak(60, ""); full < 3.22 || full > 3.28 || tapped > 1 {
		t.Errorf("a held jump rose %v and a tapped one %v", full, tapped)
	}
	// It leaves the ledge in its eighth step.
	wt.Equal(t, ledge().hold(12, "Right").peak(30, "Jump") > 3, true)
	wt.Equal(t, ledge().hold(16, "Right").peak(30, "Jump"), 0)
	// A drop of two tiles takes 19 steps.
	drop := func() game { return start(t, `"Tiles": ["", "1"]`, .5, 1.25, platformer, "") }
	wt.Equal(t, drop().hold(13, "").hold(20, "Jump").hero.Velocity.Y > 0, true)
	drop().hold(5, "").hold(40, "Jump").isAt(.5, -.75)
	wt.Equal(t, ledge().hold(3, "Jump").hold(15, "").peak(5, "Jump") < .1, true)
}

func TestSlopesCauseNoHopOrSlowdown(t *testing.T) {
	g := start(t, `"Tiles": ["...415...", "..41115..", "111111111"]`, .5, -1.75, platformer, "")
	for _, way := range []string{"Right", "Left"} {
		for range 80 {
			before := g.at()
			if went := g.hold(1, way).at().Sub(before); (went.X.Abs()-fixed.One/10).Abs() > 10 || !g.hero.IsGrounded {
				t.Fatalf("at %v it went %v, grounded %v", before, went, g.hero.IsGrounded)
			}
		}
	}
	g.isAt(.5, -1.75)
}

func TestLaddersAndOneWays(t *testing.T) {
	g := start(t, `"Tiles": ["", "13122", ".3...", ".3...", "11111"]`, 1.1, -3.75, platformer, "")
	g.hold(15, "Up").isAt(1.5, -2.75).hold(30, "").isAt(1.5, -2.75)
	g.hold(60, "Up").isAt(1.5, -.75).hold(30, "").isAt(1.5, -.75)
	g.hold(60, "Down").isAt(1.5, -3.75).hold(20, "Right").isAt(3.5, -3.75)
	g.hold(60, "Jump").isAt(3.5, -.75).hold(10, "Down").isAt(3.5, -.75)
	g.hold(1, "Down Jump").hold(60, "").isAt(3.5, -3.75)
}

func TestTopDownWays(t *testing.T) {
	for _, c := range []struct {
		fields, first, then string
		x, y                float64
	}{
		{``, "", "Up Right", 2.83, 2.83},
		{`"FourWay": true`, "Right", "Up Right", .07, 4},
		{`"FourWay": true`, "Up", "Up Right", 4, .07},
		{`"Isometric": true`, "", "Up", 0, 2},
		{`"Isometric": true, "FourWay": true`, "", "Up", 2.83, 1.41},
		{`"Isometric": true, "FourWay": true`, "", "Right", 2.83, -1.41},
		{`"Controllable": false`, "", "Up", 0, 0},
	} {
		start(t, `"Solid": false`, 0, 0, `"TopDownMovement": {`+c.fields+`}`, "").hold(1, c.first).hold(60, c.then).isAt(c.x, c.y)
	}
}

func TestTheIsometricReminderIsNoFault(t *testing.T) {
	g := start(t, `"Shape": "Isometric", "Tiles": ["."]`, 0, -.25, `"TopDownMovement": {}`, "")
	walker := wt.On[*movers.TopDownMovement](g.Editor, "Hero")
	wt.Equal(t, len(g.Check()), 0)
	wt.Equal(t, scene.Hints(walker)[0].Field, "Isometric")
	wt.Set(t, walker, "Isometric", "true")
	wt.Equal(t, len(scene.Hints(walker)), 0)
}

func TestALadderDoesNotHoldAPatrol(t *testing.T) {
	start(t, `"Tiles": ["", "3", "3", "1"]`, .5, -.75, `"Patrol": {"Speed": 0}`, "").hold(60, "").isAt(.5, -2.75)
	g := start(t, `"Tiles": ["", "11311"]`, .5, -.75, `"Patrol": {}`, "")
	for range 300 {
		wt.Equal(t, g.hold(1, "").at().X < 2*fixed.One, true)
	}
}

func TestBodiesPassUnderAnAirshipInFlight(t *testing.T) {
	for action, x := range map[string]float64{"": 1.25, "Use": 3} {
		g := start(t, `"Solid": false`, 2, 1, `"TopDownMovement": {}`, `, {"name": "Airship", "position": [2, 0], "components": {"Vehicle": {"Flies": true}}},
			{"name": "Ball", "components": {"Collider": {"Size": [0.5, 0.5]}, "Body": {}}}`).hold(1, action)
		wt.Set(t, wt.On[*body.Body](g.Editor, "Ball"), "Velocity", "[3, 0]")
		wt.Near(t, g.hold(60, "").Scene.Find("Ball").Position(), x, 0, .03)
		wt.Equal(t, g.Game.OutsideChanges(), 1)
	}
}

func TestAWalkerRoundsACornerThatItOnlyClips(t *testing.T) {
	for y, enters := range map[float64]bool{-1.1: true, -1.95: true, -.9: false} {
		g := start(t, `"Tiles": [".1", "..", ".1"]`, .5, y, `"TopDownMovement": {}`, "").hold(30, "Right")
		wt.Equal(t, g.at().X > 2*fixed.One, enters)
	}
}

func TestWalkingAmongDiamondsAndHexagons(t *testing.T) {
	const walker = `"TopDownMovement": {}`
	// Along a wall that runs down to the right, and square on to it.
	g := start(t, `"Shape": "Isometric", "Tiles": ["111111111"]`, -.5, -.5, walker, "").hold(60, "Right").isAt(1.625, -1.4375)
	wt.Set(t, wt.On[*movers.TopDownMovement](g.Editor, "Hero"), "Isometric", "true")
	g.hold(60, "Up Right").isAt(1.625, -1.4375)
	// Off a point into the notch beside it, and along the zigzag.
	g = start(t, `"Shape": "Hex", "Tiles": ["111111111"]`, 1.55, -2, walker, "").hold(90, "Up").isAt(2, -1.125)
	if at := g.hold(60, "Up Right").at(); at.X < 3*fixed.One || at.Y < -fixed.One*13/10 {
		t.Errorf("it ran along the wall to %v", at)
	}
}

func TestPatrolsTurnAtWallsAndLedgesAndWalkSlopes(t *testing.T) {
	for _, c := range []struct {
		tiles, fields string
		left, right   float64
	}{
		{`"1..415..", "111111111", "1111111111"`, ``, 1.25, 8.75},
		{`"1.......", "1111....", "1111111111"`, `"TurnsAtLedges": false`, 1.25, 99},
		{`"1....1"`, `"Falls": false`, 1.25, 4.75},
		{`""`, `"Falls": false, "Distance": 3`, 1.5, 4.5},
	} {
		g := start(t, `"Tiles": [`+c.tiles+`]`, 1.5, -.75, `"Patrol": {`+c.fields+`}`, "")
		left, right := g.at().X, g.at().X
		for range 600 {
			left, right = min(left, g.hold(1, "").at().X), max(right, g.at().X)
		}
		if c.right == 99 {
			wt.Equal(t, right > 10*fixed.One, true)
		} else {
			wt.Near(t, fixed.Vec{X: left, Y: right}, c.left, c.right, .05)
		}
	}
}

func TestAMovingPlatformCarriesItsRider(t *testing.T) {
	start(t, `"Solid": true`, 0, .75, platformer, `, {"name": "Lift", "components": {"Body": {"Kinematic": true}, "Patrol": {"Way": [3, 4], "Distance": 5, "Speed": 5}}}`).
		hold(59, "").isAt(2.95, 4.75).hold(60, "").isAt(-.05, .75)
}

func TestVehicles(t *testing.T) {
	g := start(t, `"BackgroundTiles": "0", "Tiles": ["0666600100"]`, .5, -.5, `"TopDownMovement": {}`,
		`, {"name": "Boat", "position": [1.5, -0.5], "components": {"Vehicle": {"Tiles": "6"}}},
		{"name": "Airship", "position": [6.5, -0.5], "components": {"Vehicle": {"Flies": true}}}`)
	use := func() game { return g.hold(1, "Use").hold(1, "") }
	g.hold(30, "Right").isAt(.75, -.5)
	use().hold(18, "Right").isAt(3, -.5)
	wt.Equal(t, use().hero.Entity().Hidden(), true) // No shore is near.
	g.hold(60, "Right").isAt(4.5, -.5)
	wt.Equal(t, use().isAt(5.5, -.5).hero.Entity().Hidden(), false)
	g.hold(3, "Right")
	use().hold(12, "Right").isAt(7.5, -.5)
	wt.Equal(t, use().hero.Entity().Hidden(), true) // Over a wall.
	hash := g.hold(120, "Right").isAt(9.92, -.5).Game.Hash()
	use().isAt(8.5, -.5)
	wt.OK(t, g.Game.Rewind(2))
	wt.Equal(t, g.Game.Hash(), hash)
	g.Scene.Find("Airship").Destroy()
	wt.Equal(t, g.hold(1, "").hero.Entity().Hidden(), false)
}

func TestFacingPicksClipsAndFlips(t *testing.T) {
	for _, c := range []struct {
		clips string
		x, y  float64
		pose  movers.Pose
		want  string
	}{
		{`"Idle 0", "Run 1"`, -1, 0, movers.Walking, "Run true"},
		{`"Idle 0", "Walk 1", "Up 2"`, -1, 1, movers.Walking, "Up true"},
		{`"Idle 0", "Walk 1", "Up 2"`, 0, 1, movers.Idle, "Idle false"},
		{`"walk_left 0", "walk_right 1"`, -1, 0, movers.Walking, "walk_left false"},
		{`"Walk Side 0", "Walk Down 1"`, 0, -1, movers.Walking, "Walk Down false"},
		{`"Walk 0"`, 1, 0, movers.Idle, " false"},
	} {
		ed := wt.Open(t, `{"name": "Hero", "children": [{"name": "Look", "components": {"Sprite": {"Clips": [`+c.clips+`, "Attack 3-9 @4 once"]}}}]}`)
		hero, sprite := ed.Scene.Find("Hero"), scene.All[*stage.Sprite](ed.Scene)[0]
		movers.Face(hero, fixed.V(1, 0), movers.Walking)
		movers.Face(hero, fixed.V(c.x, c.y), c.pose)
		wt.Equal(t, fmt.Sprint(sprite.Clip, " ", sprite.FlipX), c.want)
		wt.OK(t, sprite.Play("Attack"))
		movers.Face(hero, fixed.V(c.x, c.y), c.pose)
		wt.Equal(t, sprite.Clip, "Attack")
	}
}
