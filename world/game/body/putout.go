package body

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/shape"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// firm says whether a body must not stay inside an obstacle. Two free bodies that overlap just move apart.
func (s *Space) firm(o *obstacle) bool {
	return !o.oneWay && (o.walls != nil || !s.proxies[o.proxy].free)
}

// sunk says whether the body would be inside something firm at a place.
func (s *Space) sunk(m *motion, at fixed.Vec) bool {
	return s.escape(m, at, fixed.Vec{Y: fixed.One}) > 0
}

// escape is how far the body must go one way to leave all that it is inside at a place.
func (s *Space) escape(m *motion, at, way fixed.Vec) (distance fixed.Num) {
	near := s.search(&m.probe, fixed.Box{Min: at, Max: at})
	for i := range near {
		if pair := near[i].pair(at); s.firm(&near[i]) && pair.Sunk() {
			distance = max(distance, pair.Escape(way))
		}
	}
	return distance
}

// putOut moves a body that is inside a wall to the nearest free side, upward if two are as near.
// It says whether the body is now clear: one buried deeper than it looks stays where it is.
func (s *Space) putOut(m *motion) bool {
	const mostWalls = 256
	if !s.sunk(m, m.at) {
		return true
	}
	var room [16]fixed.Vec
	ways := append(room[:0], fixed.Vec{Y: fixed.One}, fixed.Vec{X: -fixed.One}, fixed.Vec{X: fixed.One}, fixed.Vec{Y: -fixed.One})
	for i := range s.near {
		for _, slant := range s.near[i].piece.Slants {
			if way := slant.Way.WithLength(fixed.One); len(ways) < len(room) && !slices.Contains(ways, way) {
				ways = append(ways, way, way.Neg())
			}
		}
	}
	// Whichever way has gone least goes on, so the first to come clear is the nearest.
	var gone [len(room)]fixed.Num
	for range mostWalls {
		i := slices.Index(gone[:len(ways)], slices.Min(gone[:len(ways)]))
		at := m.at.Add(ways[i].Scale(gone[i]))
		further := s.escape(m, at, ways[i])
		if further == 0 {
			m.at = at
			return true
		}
		gone[i] += further
	}
	return false
}

// catch puts a body on top of a one-way platform that rose past its feet in this step.
func (s *Space) catch(m *motion) {
	near := s.search(&m.probe, fixed.Box{Min: m.at, Max: m.at})
	for i := range near {
		if !near[i].oneWay {
			continue
		}
		lift, pair := scene.Above[*Body](s.entityOf(&near[i])), near[i].pair(m.at)
		if lift == nil || lift.Velocity.Y <= max(m.velocity.Y, 0) || !pair.Sunk() {
			continue
		}
		if rise := pair.Escape(fixed.Vec{Y: fixed.One}); rise <= lift.Velocity.Y/play.StepsPerSecond+shape.Slop {
			m.at.Y += rise
			s.putOut(m)
			return
		}
	}
}
