package stage

import (
	"tilewright/physics/fixed"
	"tilewright/world/scene"
)

// DrawEffect draws one picture of an effect that some entity made. bottom is as for a MultiDrawer.
type DrawEffect func(maker *scene.Entity, drawable Drawable, bottom fixed.Num)

// Effects are what a scene shows apart from its entities, such as the sparks of one that has been destroyed.
type Effects interface {
	// Draw calls draw for at least the pictures that touch an area. It must not change the scene.
	Draw(area fixed.Box, draw DrawEffect)
	// ViewOffset returns how far the game's view is shaken from its camera in this frame.
	ViewOffset() fixed.Vec
}

// EffectPreviewer is a component that shows its effect while its entity is selected and the game is stopped.
type EffectPreviewer interface {
	// PreviewEffect draws the effect as it is after some number of steps.
	PreviewEffect(now int, area fixed.Box, draw DrawEffect)
}

var sceneEffects = scene.NewCache[Effects]()

// SetEffects gives a scene its Effects.
func SetEffects(s *scene.Scene, effects Effects) { *sceneEffects.Of(s) = effects }

// shakeOf returns how far the game's view is shaken from its camera.
func shakeOf(s *scene.Scene) fixed.Vec {
	if effects := *sceneEffects.Of(s); effects != nil {
		return effects.ViewOffset()
	}
	return fixed.Vec{}
}

// gatherEffects adds the scene's effects, or the preview of the selected entity's.
func (s *Sorter) gatherEffects(source *scene.Scene) {
	draw := func(maker *scene.Entity, drawable Drawable, bottom fixed.Num) {
		if drawable.Picture != nil && drawable.Box.Touches(s.area) {
			s.add(Item{Entity: maker, Drawable: drawable, Sharp: true}, int(drawable.Order), bottom)
		}
	}
	if effects := *sceneEffects.Of(source); effects != nil {
		effects.Draw(s.area, draw)
	}
	if previewer := scene.Get[EffectPreviewer](s.Selected); previewer != nil && !source.Recording() && s.Selected.Shown() {
		previewer.PreviewEffect(s.now, s.area, draw)
		s.stepsUntilChange = 1
	}
}
