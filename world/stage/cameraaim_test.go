package stage_test

import (
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/stage"
)

func TestDeadZoneAndLookAhead(t *testing.T) {
	type move struct{ toX, toY, cameraX, cameraY float64 }
	for fields, moves := range map[string][]move{
		`"DeadZone": [4, 2]`:                      {{11.5, .5, 10, 0}, {14, 0, 12, 0}, {11, -3, 12, -2}, {100, 0, 100, 0}},
		`"LookAhead": [3, 2]`:                     {{10, 0, 10, 0}, {11, 0, 14, 0}, {11, -1, 11, -3}, {10, -1, 7, -1}},
		`"DeadZone": [2, 0], "LookAhead": [3, 0]`: {{13, 0, 15, 0}, {11.5, 0, 15, 0}, {11.5, 2, 15, 2}, {10, 2, 8, 2}},
	} {
		ed := wt.Open(t, `{"name": "Hero", "position": [10, 0]}, {"name": "Camera", "components": {"Camera": {"Follow": "Hero", `+fields+`}}}`)
		wt.OK(t, ed.Game.Start())
		wt.OK(t, ed.Game.Step(1))
		for _, m := range moves {
			before := ed.Game.Hash()
			wt.OK(t, ed.Game.Step(1))
			ed.Scene.Find("Hero").SetPosition(fixed.V(m.toX, m.toY))
			wt.OK(t, ed.Game.Step(240))
			wt.Near(t, ed.Scene.Find("Camera").Position(), m.cameraX, m.cameraY, .01)
			wt.OK(t, ed.Game.Rewind(241))
			wt.Equal(t, ed.Game.Hash(), before)
			ed.Scene.Find("Hero").SetPosition(fixed.V(m.toX, m.toY))
			wt.OK(t, ed.Game.Step(240))
		}
	}
}

func TestTheDeadZonesGuideIsPushedAlong(t *testing.T) {
	ed := wt.Open(t, `{"name": "Hero", "position": [10, 0]}, {"name": "Camera", "components": {"Camera": {"Follow": "Hero", "DeadZone": [4, 2], "LookAhead": [3, 0]}}}`)
	zone := func() fixed.Box {
		corners := wt.On[*stage.Camera](ed, "Camera").Guides()[0].Corners
		return fixed.Spanning(corners[0], corners[2])
	}
	wt.Equal(t, zone(), fixed.Centered(fixed.Vec{}, fixed.V(4, 2)))
	wt.OK(t, ed.Game.Start())
	wt.OK(t, ed.Game.Step(1))
	ed.Scene.Find("Hero").SetPosition(fixed.V(13, 0))
	wt.OK(t, ed.Game.Step(60))
	wt.Equal(t, zone(), fixed.Centered(fixed.V(11, 0), fixed.V(4, 2)))
}
