package body_test

import (
	"errors"
	"fmt"
	"image"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/logic"
	"tilewright/world/scene"
)

func TestABodyMovesFallsAndRewinds(t *testing.T) {
	ed := wt.Open(t, `{"name": "Ball", "components": {"Body": {"Velocity": [2, 0], "Gravity": 6}}}`)
	ball := wt.On[*body.Body](ed, "Ball")
	wt.OK(t, errors.Join(ed.Game.Start(), ed.Game.Step(200), ed.Game.Rewind(140)))
	wt.Equal(t, ball.Velocity, fixed.V(2, -6))
	wt.Equal(t, ball.Entity().Position().X, 2*fixed.One)
	// Sixty steps fall (1 + … + 60) × 0.1 ÷ 60.
	wt.Equal(t, (ball.Entity().Position().Y-fixed.FromFloat(-3.05)).Abs() < 60, true)
}

func level(fields string) string {
	return `{"name": "Level", "components": {"Tilemap": {` + fields + `}}}`
}

// box is a body half a tile wide and tall.
func box(name string, x, y float64, fields string) string {
	return fmt.Sprintf(`, {"name": %q, "position": [%v, %v], "components": {"Collider": {"Size": [0.5, 0.5]}, "Body": {%s}}}`, name, x, y, fields)
}

func played(t *testing.T, entities string, steps int) *editor.Editor {
	t.Helper()
	ed := wt.Open(t, entities)
	wt.OK(t, errors.Join(ed.Game.Start(), ed.Game.Step(steps)))
	return ed
}

func TestWhereABodyEndsUp(t *testing.T) {
	const lift = `{"name": "Level", "components": {"Body": {"Velocity": [%v, %v]}, "Tilemap": {"Tiles": ["", "111"], "OneWayTiles": "%s"}}}`
	for _, c := range []struct {
		name, entities string
		x, y           float64
		ground         string
	}{
		{"stopped at speed", level(`"Tiles": ["....1...."]`) + box("A", .5, -.5, `"Velocity": [6000, 0]`), 3.75, -.5, ""},
		{"bounced", level(`"Tiles": ["..1"]`) + box("A", .75, -.5, `"Velocity": [1, 0], "Bounce": 0.5`), 1.25, -.5, ""},
		{"a ball comes to rest", level(`"Tiles": ["", "1"]`) + box("A", .5, 0, `"Gravity": 30, "Bounce": 0.5`), .5, -.75, "Level"},
		{"up through a one-way", level(`"Tiles": ["", "2"], "OneWayTiles": "2"`) + box("A", .5, -3, `"Gravity": 20, "Velocity": [0, 12]`), .5, -.75, "Level"},
		{"through a ladder", level(`"Tiles": ["2", "1"], "LadderTiles": "2"`) + box("A", .5, 1, `"Gravity": 20`), .5, -.75, "Level"},
		{"still on a slope", level(`"Tiles": ["2"], "SlopeUpTiles": "2"`) + box("A", .25, 1, `"Gravity": 20`), .25, -.25, "Level"},
		{"a slope's tall side", level(`"Tiles": ["2"], "SlopeUpTiles": "2"`) + box("A", 2, -.5, `"Velocity": [-1, 0]`), 1.25, -.5, ""},
		{"landed on a hexagon", level(`"Tiles": ["111"], "Shape": "Hex"`) + box("A", 1.5, 2, `"Gravity": 20`), 1.5, .25, "Level"},
		{"a ghost", level(`"Tiles": [".1"], "IgnoreLayers": "default"`) + box("A", .5, -.5, `"Velocity": [1, 0]`), 2.5, -.5, ""},
		{"on a crate", level(`"Tiles": ["", "1"]`) + box("A", .5, 1, `"Gravity": 20`) + box("B", .5, 0, `"Gravity": 20`), .5, -.25, "B"},
		{"shoving two crates to a wall", level(`"Tiles": ["....1"]`) + box("A", .5, -.5, `"Velocity": [3, 0]`) + box("B", 1.5, -.5, "") + box("C", 2.5, -.5, ""), 2.75, -.5, ""},
		{"what cannot be shoved", level(``) + box("A", .5, -.5, `"Velocity": [3, 0]`) + box("B", 1.5, -.5, `"Shovable": false`), 1, -.5, ""},
		{"shoving into a diamond", level(`"Tiles": ["1"], "Shape": "Isometric"`) + box("A", -3, -.125, `"Velocity": [3, 0]`) + box("B", -2, -.125, ""), -1, -.125, ""},
		{"stopped by a crate stuck along diamonds", level(`"Tiles": ["....1"], "Shape": "Isometric"`) + box("A", 0, -.25, `"Velocity": [2, -1]`) + box("B", 1, -.75, ""), 1.125, -.8125, ""},
		{"left in a wall, standing still", level(`"Tiles": ["11"], "Shape": "Hex"`) + box("A", .5, -.5, ""), .5, -.5, ""},
		{"carried up and along", fmt.Sprintf(lift, 1, 2, "") + box("A", 1.5, -.75, `"Gravity": 20`), 3.5, 3.25, "Level"},
		{"carried down", fmt.Sprintf(lift, 0, -1, "") + box("A", 1.5, -.75, `"Gravity": 20`), 1.5, -2.75, "Level"},
		{"caught by a rising one-way", fmt.Sprintf(lift, 0, 9, "1") + box("A", 1.5, -.3, `"Gravity": 1`), 1.5, 17.25, "Level"},
		{"pushed by a map", fmt.Sprintf(lift, 1, 0, "") + box("A", 4, -1.5, ""), 5.25, -1.5, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			ed := played(t, c.entities, 120)
			a := wt.On[*body.Body](ed, "A")
			wt.Near(t, a.Entity().Position(), c.x, c.y, .02)
			ground, _ := ed.Scene.NameOf(a.Ground)
			wt.Equal(t, fmt.Sprint(ground, a.IsGrounded), fmt.Sprint(c.ground, c.ground != ""))
		})
	}
}

func TestANewTilePutsABodyOutOnTheNearestFreeSide(t *testing.T) {
	for tiles, want := range map[string][2]float64{`"...", "..."`: {2.25, -1.4}, `"...", "..1"`: {1.7, -.75}, `"111", "..1", "111"`: {.75, -1.4}} {
		ed := played(t, level(`"Tiles": [`+tiles+`]`)+box("A", 1.7, -1.4, ""), 0)
		wt.OK(t, errors.Join(ed.Tilemap().SetTile(image.Pt(1, 1), 1, 0), ed.Game.Step(1)))
		wt.Near(t, ed.Scene.Find("A").Position(), want[0], want[1], 0)
	}
}

func TestGrowingTheMapDoesNotCarryWhatStandsOnIt(t *testing.T) {
	ed := played(t, level(`"Tiles": ["", "111"]`)+box("A", 1.5, -.75, `"Gravity": 20`), 5)
	wt.Must(ed.Tilemap().Grow(image.Rect(-1, 0, 0, 1)))
	wt.OK(t, ed.Game.Step(5))
	wt.Near(t, ed.Scene.Find("A").Position(), 1.5, -.75, 0)
}

func TestCollisionEnabledOffLetsBodiesThrough(t *testing.T) {
	ed := played(t, level(`"Tiles": [".1"]`)+box("A", .5, -.5, `"Velocity": [2, 0]`), 0)
	wt.Set(t, ed.Tilemap(), "CollisionEnabled", "false")
	wt.OK(t, ed.Game.Step(60))
	wt.Near(t, ed.Scene.Find("A").Position(), 2.5, -.5, 0)
}

func TestTriggersNoticeWhatComesAndGoesAtAnySpeed(t *testing.T) {
	for _, speed := range []int{6, 3000} {
		ed := played(t, `{"name": "Gate", "position": [3, 0], "components": {"Collider": {"Trigger": true, "Message": "Hit"}, "Counter": {"Counts": "Hit"}}},
			{"name": "Coin", "position": [5, 0], "components": {"Collider": {"Trigger": true, "Pickup": true, "Shape": "Circle", "TriggeredBy": "A"}}},
			{"name": "Other", "position": [7, 0], "components": {"Collider": {"Trigger": true, "Pickup": true, "TriggeredBy": "Gate"}}}`+
			box("A", 0, 0, fmt.Sprintf(`"Velocity": [%d, 0]`, speed)), 0)
		gate, heard := wt.On[*body.Collider](ed, "Gate"), ""
		for _, event := range []string{"Entered", "Exited"} {
			scene.Watch(gate, gate.Type().Field(event), func(_ scene.Component, who field.Value) error { heard += who.Text + event; return nil })
		}
		state := func() string {
			return fmt.Sprint(heard, wt.On[*logic.Counter](ed, "Gate").Value, ed.Scene.Find("Coin").Enabled(), ed.Scene.Find("Other").Enabled())
		}
		wt.OK(t, ed.Game.Step(120))
		wt.Equal(t, state(), "AEnteredAExited1 false true")
		wt.OK(t, ed.Game.Rewind(120))
		wt.Equal(t, state(), "AEnteredAExited0 true true")
	}
}

func TestQueriesSeeCollidersAndHeedLayers(t *testing.T) {
	ed := wt.Open(t, level(`"Tiles": [".....12"], "OneWayTiles": "2", "Layer": "Walls"`)+box("Eye", .5, -.5, "")+
		`, {"name": "Ball", "position": [3, -0.8], "components": {"Collider": {"Shape": "Circle"}}}`)
	physics := body.PhysicsOf(ed.Scene)
	ray := func(x, y, wayX, wayY float64, layers ...string) string {
		if hit := wt.Must(physics.Raycast(fixed.V(x, y), fixed.V(wayX, wayY), 1e9*fixed.One, layers)); hit != nil {
			return fmt.Sprintf("%s %.3f %.3f", hit.Entity.Name(), hit.Distance.Float(), hit.Normal.Y.Float())
		}
		return "none"
	}
	wt.Equal(t, []string{ray(.5, -.5, 1, 0), ray(.5, -.5, 1, 0, "walls"), ray(6.5, 1, 0, -1), ray(6.5, -3, 0, 1), ray(5.5, -.5, 0, 1)},
		[]string{"Ball 2.100 0.600", "Level 4.500 0.000", "Level 1.000 1.000", "none", "Level 0.000 -1.000"})
	wt.Equal(t, len(wt.Must(physics.OverlapBox(fixed.V(4, -.5), fixed.V(2, 1), nil))), 1)
	_, err := physics.OverlapPoint(fixed.Vec{}, []string{"Wals"})
	wt.Fails(t, err, "Walls")
}

func TestACrateShovedOnDiamondsStaysAheadOfItsShover(t *testing.T) {
	for _, way := range [][2]float64{{1, .5}, {1, -.5}, {-1, .5}, {-1, -.5}, {1, 0}, {0, -1}} {
		for _, collider := range []string{`"Size": [0.8, 0.4]`, `"Size": [0.6, 0.2]`, `"Shape": "Circle", "Radius": 0.3`} {
			const entity = `, {"name": %q, "position": [%v, %v], "components": {"Collider": {%s}, "Body": {"Velocity": [%v, %v]}}}`
			ed := played(t, level(`"Tiles": ["."], "Shape": "Isometric"`)+
				fmt.Sprintf(entity, "Shover", -way[0], -way[1], collider, 3*way[0], 3*way[1])+fmt.Sprintf(entity, "Crate", 0, 0, collider, 0, 0), 120)
			wt.Near(t, ed.Scene.Find("Shover").Position(), 5*way[0], 5*way[1], .01)
			crate := ed.Scene.Find("Crate").Position()
			gone := (crate.X.Float()*way[0] + crate.Y.Float()*way[1]) / (way[0]*way[0] + way[1]*way[1])
			wt.Equal(t, gone > 5.15, true)
			wt.Near(t, crate, gone*way[0], gone*way[1], .01)
		}
	}
}
