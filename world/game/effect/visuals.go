package effect

import (
	"slices"
	"unsafe"

	"tilewright/physics/fixed"
	"tilewright/world/game/movers"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tile"
)

// underWay is the particles and shakes of a scene. Its copies share its slices, which are appended to or replaced.
// Appending is safe because it overwrites only what a rewind has already thrown away.
type underWay struct {
	puffs []puff
	// particles is the sum of the puffs' counts.
	particles int
	shakes    []shake
}

// visuals implements stage.Effects.
type visuals struct {
	scene.Rewindable[underWay]
	scene *scene.Scene
	// sprays has the latest spray of each emitter, so that its puffs can share one.
	sprays map[*Particles]*spray
}

var sceneVisuals = scene.NewCache[visuals]()

func visualsOf(s *scene.Scene) *visuals {
	v := sceneVisuals.Of(s)
	if v.scene == nil {
		v.scene, v.sprays = s, map[*Particles]*spray{}
		stage.SetEffects(s, v)
	}
	return v
}

// changeVisuals makes a change that rewinds. From outside a step it is logged, and a replay calls change again.
func changeVisuals(s *scene.Scene, change func(*underWay)) {
	if s.Commands.Enabled() {
		s.Commands.AddTransient(func() error { changeVisuals(s, change); return nil })
		s.Changes.BumpVersion()
	}
	v := visualsOf(s)
	v.Touch(s, v)
	change(&v.Now)
}

// dropEnded forgets, a few times a second, the puffs and shakes that are over.
func dropEnded(s *scene.Scene) {
	v := visualsOf(s)
	if s.Steps%(play.StepsPerSecond/4) != 0 || len(v.Now.puffs)+len(v.Now.shakes) == 0 {
		return
	}
	clear(v.sprays)
	changeVisuals(s, func(now *underWay) {
		now.shakes = slices.DeleteFunc(slices.Clone(now.shakes), func(k shake) bool { return s.Steps > k.began+k.steps })
		now.puffs = slices.DeleteFunc(slices.Clone(now.puffs), func(p puff) bool { return s.Clock > p.clock+movers.SecondsToSteps(p.Life)+1 })
		now.particles = 0
		for _, p := range now.puffs {
			now.particles += p.count
		}
	})
}

// Restored implements scene.RewindableOwner.
func (*visuals) Restored() {}

// RetainedBytes implements scene.RewindableOwner.
func (*visuals) RetainedBytes(old *underWay) int { return cap(old.puffs) * int(unsafe.Sizeof(puff{})) }

// Draw implements stage.Effects.
func (v *visuals) Draw(area fixed.Box, draw stage.DrawEffect) {
	now := float64(v.scene.Clock) - stage.ClockLag(v.scene).Float()
	for i := range v.Now.puffs {
		v.Now.puffs[i].draw(now, area, draw)
	}
}

// ViewOffset implements stage.Effects. The strongest shake counts, so that ten hits at once do not throw the view away.
func (v *visuals) ViewOffset() fixed.Vec {
	now, player := float64(v.scene.Steps)-v.scene.Lag().Float(), stage.LocalPlayer(v.scene)
	var strongest shake
	for _, k := range v.Now.shakes {
		if (k.player == 0 || k.player == player) && k.strengthAt(now) > strongest.strengthAt(now) {
			strongest = k
		}
	}
	return strongest.offsetAt(now)
}

// noise returns a number from 0 to 1 that looks random, and depends only on its arguments.
func noise(seed uint64, index int) float64 { return float64(scramble(seed, index)>>11) / (1 << 53) }

// scramble is the SplitMix64 generator's output number index, for a seed.
func scramble(seed uint64, index int) uint64 {
	return tile.Mix(seed + uint64(index+1)*0x9E3779B97F4A7C15)
}
