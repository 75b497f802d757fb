package conveyor_test

import (
	"fmt"
	"image"
	"slices"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/gridmove"
)

func TestAWorkerGoesRoundBeltsAndOverCrossings(t *testing.T) {
	for _, test := range []struct {
		last, fields, mover string
		crossesAt           []image.Point
	}{
		{"", ``, ``, nil},
		{"split", ``, ``, nil},
		{"crossing", ``, ``, []image.Point{{2, 1}}},
		{"under", ``, ``, []image.Point{{2, 1}}},
		{"", `, "Solid": false`, ``, []image.Point{{2, 0}}},
		{"", `, "Layer": "Obstacle"`, `"BlockingLayers": "Obstacle"`, nil},
		{"", `, "Layer": "Obstacle"`, `"BlockingLayers": "Walls"`, []image.Point{{2, 0}}},
	} {
		t.Run(fmt.Sprint(test), func(t *testing.T) {
			f := build(t, `"Belts": "2 0 down|2 1 down `+test.last+`"`+test.fields, machine("Worker", 0, 0, `"GridMovement": {`+test.mover+`}`))
			worker := wt.On[*gridmove.GridMovement](f.ed, "Worker")
			f.step(1)
			wt.Must(worker.WalkTo(at(4, 0)))
			var crossed []image.Point
			for range 240 {
				f.step(1)
				if worker.Cell().X == 2 {
					crossed = append(crossed, worker.Cell())
				}
			}
			wt.Equal(t, slices.Compact(crossed), test.crossesAt)
			wt.Equal(t, worker.Cell() == at(4, 0), test.crossesAt != nil)
		})
	}
}
