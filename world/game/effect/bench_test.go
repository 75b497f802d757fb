package effect_test

import (
	"slices"
	"testing"

	wt "tilewright/world/editor/worldtest"
)

func BenchmarkStepOfAThousand(b *testing.B) {
	for name, components := range map[string]string{
		"streams":         `"Particles": {"Count": 0, "Rate": 30, "Life": 1}`,
		"moving tweens":   `"Tween": {"MoveBy": [1, 0], "Repeat": "PingPong"}`,
		"spinning tweens": `"Sprite": {}, "Tween": {"TurnBy": 360, "Repeat": "Loop"}`,
	} {
		b.Run(name, func(b *testing.B) {
			ed := started(b, components, slices.Repeat([]string{`{"name": "Other", "components": {` + components + `}}`}, 999)...)
			for b.Loop() {
				wt.OK(b, ed.Game.Step(1))
			}
		})
	}
}
