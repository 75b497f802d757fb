package stage

import (
	"tilewright/physics/fixed"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// GameDrift is DriftSeenBy the entity's owner, or else player 1.
func GameDrift(e *scene.Entity) fixed.Vec { return DriftSeenBy(max(play.OwnerOf(e), 1), e) }

// Drifting makes what a Crowd draws keep with the parallax of an entity.
func Drifting(e *scene.Entity, draw func(Figure, fixed.Num)) func(Figure, fixed.Num) {
	by := DriftSeenBy(localPlayer(e.Scene()), e)
	return func(figure Figure, feet fixed.Num) {
		figure.Box = figure.Box.Moved(by)
		draw(figure, feet+by.Y)
	}
}
