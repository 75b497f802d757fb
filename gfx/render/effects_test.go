package render_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"tilewright/gfx/cpu"
	"tilewright/gfx/render"
	"tilewright/gfx/render/rendertest"
	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/scene"
	"tilewright/world/stage/view"
)

var fullHD = image.Pt(1920, 1080)

// benchmarkFrames times making a frame's list, which every back end needs, and then drawing it on the CPU too.
func benchmarkFrames(b *testing.B, s *scene.Scene, v view.View) {
	device := cpu.New()
	r := render.New(device)
	for _, drawn := range []bool{false, true} {
		b.Run(fmt.Sprint("drawn=", drawn), func(b *testing.B) {
			for r.Build(s, v, render.Options{}); r.Unfinished(); {
				r.Build(s, v, render.Options{})
			}
			for b.Loop() {
				if list := r.Build(s, v, render.Options{}); drawn {
					device.Draw(list)
				}
			}
			b.ReportMetric(float64(len(r.List.Quads)), "quads")
		})
	}
}

func BenchmarkTenThousandSprites(b *testing.B) {
	for name, rotation := range map[string]func(*rand.Rand) float64{"upright": nil, "rotated": func(r *rand.Rand) float64 { return 360 * r.Float64() }} {
		b.Run(name, func(b *testing.B) {
			m := rendertest.Map{Size: image.Pt(120, 67), Layers: 1, Sprites: 10_000, Rotation: rotation}.Build(b)
			benchmarkFrames(b, m.Scene(), view.Centered(m.Bounds().Center(), rendertest.TileSide, fullHD))
		})
	}
}

func BenchmarkTenThousandParticles(b *testing.B) {
	for _, spin := range []string{"0", "360"} {
		b.Run("spin="+spin, func(b *testing.B) {
			ed := wt.Open(b, `{"name": "Sparks", "components": {"Particles": {"Count": 0, "Rate": 5000, "Life": 2, "Variation": 0, "Prewarm": true, "Area": [40, 15], "Drag": 1, "Spin": `+spin+`}}}`)
			wt.OK(b, ed.Game.Start())
			benchmarkFrames(b, ed.Scene, view.Centered(fixed.Vec{}, 32, fullHD))
		})
	}
}
