package render_test

import (
	"image"
	"runtime"
	"testing"

	"tilewright/gfx/render"
	"tilewright/gfx/render/rendertest"
	"tilewright/world/stage/view"
)

func TestAFarViewOfAHugeMapIsSpreadOverFramesAndNeverGoesBlankAgain(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // A frame's allowance grows with the cores.
	m := rendertest.Map{Seed: 5, Size: image.Pt(2100, 1200), Layers: 2}.Build(t)
	cached, v := newScreen(), view.View{Scale: .25, Size: image.Pt(525, 300)}
	for i, step := range []struct {
		change  func()
		options render.Options
	}{
		{func() {}, render.Options{}},
		{func() { must(t, m.FillRect(5, 5, 2000, 1100, 3, 0)) }, render.Options{}},
		{func() { m.Scene().History.Undo() }, render.Options{Painting: m}},
	} {
		step.change()
		cached.device.Draw(cached.Build(m.Scene(), v, step.options))
		if !cached.Unfinished() {
			t.Fatalf("step %d was drawn in one frame", i)
		}
		if corner := cached.device.Frame.Row(298)[522]; i > 0 && corner>>24 != 255 {
			t.Errorf("step %d left the corner %08X for a frame", i, corner)
		}
		must(t, m.SetTile(image.Pt(2090, 1190), i, 0)) // An edit while rows are still deferred.
		whole := step.options
		whole.SingleFrame = true
		wantSame(t, "once finished", cached.show(m.Scene(), v, step.options), newScreen().show(m.Scene(), v, whole), smoothing)
		m.Scene().History.Undo()
	}
}
