package effect

import (
	"tilewright/world/play"
	"tilewright/world/scene"
)

// System plays the effects of entities that have just come into the game, and lets streams of particles flow. It comes
// after everything has moved. It runs in a pause too, for the tweens of menus.
var System = play.System{Name: "Effects", WhilePaused: true, Start: startEffects, Step: stepEffects}

// startEffects drops the particles and shakes of the previous scene, and prewarms the new scene's streams.
func startEffects(g *play.Game) error {
	s := g.Scene()
	if now := visualsOf(s).Now; len(now.puffs)+len(now.shakes) > 0 {
		changeVisuals(s, func(v *underWay) { *v = underWay{} })
	}
	for _, p := range scene.All[*Particles](s) {
		if p.Flowing {
			p.prewarm()
		}
	}
	return beginEffects(s)
}

func stepEffects(g *play.Game) error {
	s := g.Scene()
	dropEnded(s)
	if !g.PlayPaused() {
		for _, p := range scene.All[*Particles](s) {
			p.flow()
		}
	}
	return beginEffects(s)
}

func beginEffects(s *scene.Scene) error {
	for _, t := range scene.All[*Tween](s) {
		if err := t.begin(t); err != nil {
			return err
		}
	}
	for _, p := range scene.All[*Particles](s) {
		if err := p.begin(p); err != nil {
			return err
		}
	}
	for _, c := range scene.All[*CameraShake](s) {
		if err := c.begin(c); err != nil {
			return err
		}
	}
	return nil
}
