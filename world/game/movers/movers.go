// Package movers holds the components that steer a body.Body. PlatformerMovement and TopDownMovement follow
// the player's keys, a Vehicle carries a top-down walker, and Patrol moves by itself. Face turns and animates
// a mover's sprite to match.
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

// setState writes a field of a component during play. It touches the component only if the value changes, which keeps
// the rewind history small.
func setState[T comparable](c scene.Component, state *T, value T) {
	if *state != value {
		scene.Touch(c)
		*state = value
	}
}

// SecondsToSteps converts a time to the nearest whole number of steps.
func SecondsToSteps(seconds fixed.Num) int { return (seconds*play.StepsPerSecond + fixed.Half).Floor() }

// approach moves a velocity toward the wanted one by one step of an acceleration. An acceleration of 0 gets there at
// once.
func approach(velocity, wanted fixed.Vec, acceleration fixed.Num) fixed.Vec {
	gap, most := wanted.Sub(velocity), acceleration/play.StepsPerSecond
	if acceleration == 0 || gap.Length() <= most {
		return wanted
	}
	return velocity.Add(gap.WithLength(most))
}

// clearance finds about the least distance, up to most, that a collider must be moved from a place to be clear of
// everything. Each part of a side is -1, 0 or 1, in raw units. The gap is 0 if no side is clear.
func clearance(space *body.Space, collider *body.Collider, at fixed.Vec, most fixed.Num, sides ...fixed.Vec) (side fixed.Vec, gap fixed.Num) {
	const tries = 6
	for try := fixed.Num(1); try <= tries; try++ {
		gap := most * try / tries
		for _, side := range sides {
			if !space.Blocked(collider, at.Add(side.Part(gap, 1))) {
				return side, gap
			}
		}
	}
	return fixed.Vec{}, 0
}

// SecondDriverProblems reports a driver that is not the first on its entity, since only the first one steers.
func SecondDriverProblems(d body.Driver) []scene.Problem {
	if first := scene.Get[body.Driver](d.Entity()); first != d {
		return []scene.Problem{{Field: "Speed", Cause: field.Label(first.Type().Name) + " already steers this body; remove one of the two"}}
	}
	return nil
}
