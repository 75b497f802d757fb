package movers

import (
	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// defaultGravity suits jumps of about three tiles.
const defaultGravity = 40 * fixed.One

// setState writes play state, and records it only if it changes.
func setState[T comparable](c scene.Component, state *T, value T) {
	if *state != value {
		scene.Touch(c)
		*state = value
	}
}

// secondsToSteps is a time in seconds as a count of steps, to the nearest.
func secondsToSteps(seconds fixed.Num) int { return (seconds*play.StepsPerSecond + fixed.Half).Floor() }

// approach changes a velocity by one step of an acceleration. With none it is there at once.
func approach(velocity, wanted fixed.Vec, acceleration fixed.Num) fixed.Vec {
	gap, most := wanted.Sub(velocity), acceleration/play.StepsPerSecond
	if acceleration == 0 || gap.Length() <= most {
		return wanted
	}
	return velocity.Add(gap.WithLength(most))
}

// secondDriverProblems reports a second mover on the entity, since only the first steers.
func secondDriverProblems(d body.Driver) []scene.Problem {
	if first := scene.Get[body.Driver](d.Entity()); first != d {
		return []scene.Problem{{Field: "Speed", Cause: field.Label(first.Type().Name) + " already steers this body; remove one of the two"}}
	}
	return nil
}
