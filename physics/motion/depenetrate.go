package motion

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/shape"
)

// penetrates says whether the body is inside an obstacle that it must leave.
func (w *World) penetrates(m *mover) bool {
	return w.escapeDistance(m, m.center, fixed.Vec{Y: fixed.One}) > 0
}

// escapeDistance is how far the body must go in a direction to leave every obstacle that it is inside at a position.
// One-way shapes do not count. Nor do other dynamic bodies, since two that overlap can simply move apart.
func (w *World) escapeDistance(m *mover, at, direction fixed.Vec) (distance fixed.Num) {
	near := w.searchAt(&m.probe, at)
	for i := range near {
		o := &near[i]
		mustLeave := !o.oneWay && (o.walls != nil || w.Bodies[o.body].Type != Dynamic)
		if pair := o.pair(at); mustLeave && pair.Penetrates() {
			distance = max(distance, pair.Escape(direction))
		}
	}
	return distance
}

// depenetrate moves a body that is inside a wall out to the nearest free side, upward if two sides are as near.
// It says whether the body is now clear. A body that is buried too deep for the search stays where it is.
func (w *World) depenetrate(m *mover) bool {
	const maxTries = 256
	if !w.penetrates(m) {
		return true
	}
	// The directions to try are up, left, right, down, and across each slanted side nearby.
	var buffer [16]fixed.Vec
	directions := append(buffer[:0], fixed.Vec{Y: fixed.One}, fixed.Vec{X: -fixed.One}, fixed.Vec{X: fixed.One}, fixed.Vec{Y: -fixed.One})
	for i := range w.near {
		for _, slant := range w.near[i].piece.SlantedAxes {
			if across := slant.Direction.WithLength(fixed.One); len(directions) < len(buffer) && !slices.Contains(directions, across) {
				directions = append(directions, across, across.Neg())
			}
		}
	}
	// Always extend the direction that has gone least far, so that the first to come clear is the nearest.
	var distances [len(buffer)]fixed.Num
	for range maxTries {
		i := slices.Index(distances[:len(directions)], slices.Min(distances[:len(directions)]))
		at := m.center.Add(directions[i].Scale(distances[i]))
		further := w.escapeDistance(m, at, directions[i])
		if further == 0 {
			m.center = at
			return true
		}
		distances[i] += further
	}
	return false
}

// liftOntoPlatform puts a body on top of a one-way platform that rose past its feet in this step.
func (w *World) liftOntoPlatform(m *mover) {
	near := w.searchAt(&m.probe, m.center)
	for i := range near {
		if !near[i].oneWay {
			continue
		}
		speed, pair := w.ownerOf(&near[i]).Velocity().Y, near[i].pair(m.center)
		if speed <= max(m.velocity.Y, 0) || !pair.Penetrates() {
			continue
		}
		if rise := pair.Escape(fixed.Vec{Y: fixed.One}); rise <= speed/fixed.StepsPerSecond+shape.Slop {
			m.center.Y += rise
			w.depenetrate(m)
			return
		}
	}
}
