package runtime_test

import (
	"testing"
	"time"

	"tilewright/app/runtime"
	wt "tilewright/world/editor/worldtest"
)

func TestEachNotchOfTheWheelIsOnePress(t *testing.T) {
	for _, c := range []struct {
		scrolls [][2]float64
		frame   time.Duration
		presses int
	}{
		{[][2]float64{{0, 1}}, time.Second / 60, 1},
		{[][2]float64{{0, 1}, {0, 2}}, time.Second / 60, 3},
		{[][2]float64{{0, 3}}, time.Second / 240, 3},
		{[][2]float64{{0, .4}, {0, .4}, {0, .4}}, time.Second / 60, 1},
		{[][2]float64{{0, -1}, {1, 0}, {-1, 0}}, time.Second / 60, 0},
		{[][2]float64{{0, 1e9}}, time.Second / 60, 8},
	} {
		g := wt.Open(t, `{"name": "Empty"}`).Game
		wt.OK(t, g.Bind("Rotate", []string{"Mouse Wheel Up"}))
		wt.OK(t, g.Start())
		var in runtime.Input
		for _, by := range c.scrolls {
			in.Scroll(by[0], by[1])
		}
		pressedAt := map[int]bool{}
		for range 100 {
			wt.OK(t, in.Advance(g, c.frame, func(string) bool { return true }))
			if g.Input.WentDown("Rotate") {
				pressedAt[g.Scene().Steps] = true
			}
		}
		wt.Equal(t, len(pressedAt), c.presses)
	}
}
