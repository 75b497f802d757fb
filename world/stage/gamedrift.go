package stage

import (
	"tilewright/physics/fixed"
	"tilewright/world/scene"
)

// GameDrift is how far parallax moves an entity's picture in the camera. It follows from the scene alone, so play may use it.
func GameDrift(e *scene.Entity) fixed.Vec {
	camera := MainCamera(e.Scene())
	if camera == nil {
		return fixed.Vec{}
	}
	lens := Lens{Eye: new(camera.Entity().Position())}
	return lens.Drift(e)
}

// Drifting makes what a Crowd draws keep with the parallax of an entity.
func Drifting(e *scene.Entity, draw func(Figure, fixed.Num)) func(Figure, fixed.Num) {
	by := GameDrift(e)
	return func(figure Figure, feet fixed.Num) {
		figure.Box = figure.Box.Moved(by)
		draw(figure, feet+by.Y)
	}
}
