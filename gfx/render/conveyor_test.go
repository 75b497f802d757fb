package render_test

import (
	"fmt"
	"image"
	"testing"

	"tilewright/gfx/cpu"
	"tilewright/gfx/render"
	"tilewright/gfx/render/rendertest"
	"tilewright/gfx/snapshot"
	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/conveyor"
	"tilewright/world/stage/view"
)

func TestTwentyThousandItemsAreOneDrawCall(t *testing.T) {
	dir := t.TempDir()
	wt.Image(t, dir, "a.png", 4, 4)
	wt.Image(t, dir, "b.png", 64, 64)
	ed := wt.OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {}, "Conveyor": {"ItemSize": 0.7, "ItemImages": "A: a.png, B: b.png"}}}`)
	var belts, items field.Rows
	for i := range 20_000 {
		belts, items = append(belts, fmt.Sprint(i%200, i/200, " right")), append(items, fmt.Sprintf("%d %d %c", i%200, i/200, 'A'+i%3))
	}
	c := wt.On[*conveyor.Conveyor](ed, "Level")
	wt.OK(t, c.SetBelts(belts))
	wt.OK(t, c.SetItems(items))
	list := render.New(cpu.New()).Build(ed.Scene, view.Centered(fixed.V(100, -50), 9, image.Pt(1920, 1080)), render.Options{})
	wt.Equal(t, []int{len(list.Batches), len(list.Quads)}, []int{1, 40_000})
}

func TestCachedBeltTilesFollowEachSpeed(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {
		"Tilemap": {"PlaceholderColors": ["#F00", "#0F0", "#00F", "#FFF"], "AnimatedTiles": "0-3", "Tiles": ["0000"]},
		"Conveyor": {"BeltTiles": "Level", "ShowBelts": false, "Belts": ["0 0 right", "1 0 right 3", "2 0 right 0.5", "3 0 right"]}}}`)
	device, shown := cpu.New(), view.Centered(fixed.V(2, -.5), 32, image.Pt(128, 32))
	renderer := render.New(device)
	wt.OK(t, ed.Game.Start())
	for step := range 40 {
		wt.OK(t, ed.Game.Step(4))
		if step == 20 {
			wt.OK(t, wt.On[*conveyor.Conveyor](ed, "Level").SetSpeed(image.Pt(3, 0), 3*fixed.One))
		}
		device.Draw(renderer.Build(ed.Scene, shown, render.Options{}))
		if most, where := rendertest.MaxDifference(device.Frame, snapshot.View(ed.Scene, shown, field.Color{})); most > 0 {
			t.Fatalf("step %d: a stale tile at %v", step, where)
		}
	}
}
