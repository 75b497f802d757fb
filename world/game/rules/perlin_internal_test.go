package rules

import (
	"image"
	"testing"

	"tilewright/physics/fixed"
)

func TestPerlinNoiseGivesLDtksNumbers(t *testing.T) {
	for _, c := range []struct {
		cell    image.Point
		octaves int
		want    float64
	}{{image.Pt(1, 1), 1, -0.19575227670518497}, {image.Pt(7, 3), 2, 0.012729028696066846}} {
		if got := (perlinNoise{8888888, 0.2, c.octaves}).at(c.cell); got != c.want {
			t.Errorf("cell %v gives %v, want %v", c.cell, got, c.want)
		}
	}
}

func TestEveryScaleOfLDtksSurvivesAsANoiseSize(t *testing.T) {
	for thousandths := 1; thousandths <= 1000; thousandths++ {
		scale := float64(thousandths) / 1000
		if got := (&Rule{Noise: fixed.FromFloat(1 / scale)}).PerlinScale(); got != scale {
			t.Errorf("%v came back as %v", scale, got)
		}
	}
}
