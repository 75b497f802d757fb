package body

import (
	"tilewright/physics/fixed"
	"tilewright/physics/shape"
)

// contact is where a move met an obstacle.
type contact struct {
	shape.Hit
	obstacle
}

// flattest is the least upward part of the normal of ground: a little steeper than 45 degrees.
const flattest = fixed.One * 65 / 100

// cast finds the first thing that a probe meets on a straight move, however long.
func (s *Space) cast(p *probe, from, move fixed.Vec, first *contact) (met bool) {
	const mostParts = 1 << 14
	if move.Longest() <= s.stride {
		return s.meet(p, from, move, fixed.Spanning(from, from.Add(move)), first, false)
	}
	if !p.WallsOnly {
		s.sync() // For the bounds.
	}
	parts, start, entered := min(move.Longest()/s.stride+1, mostParts), from, false
	reach := s.bounds.Grown(p.hull.Box.Size().Longest() + 1)
	for part := fixed.Num(1); part <= parts; part++ {
		end := from.Add(move.Part(part, parts))
		path := fixed.Spanning(start, end).Grown(1)
		start = end
		if !path.Touches(reach) && p.handling.Shores == nil {
			if entered {
				break
			}
			continue
		}
		entered = true
		if met = s.meet(p, from, move, path, first, met); met && first.Time < shape.Whole/parts*part {
			break
		}
	}
	return met
}

// meet tries a whole move on what lies along a part of its path, and keeps the earliest contact.
func (s *Space) meet(p *probe, from, move fixed.Vec, path fixed.Box, first *contact, met bool) bool {
	near := s.search(p, path)
	for i := range near {
		o := &near[i]
		pair := o.pair(from)
		var hit shape.Hit
		var hits bool
		if p.hull == shape.Point {
			hit, hits = pair.Ray(move)
			hits = hits && (o.walls != nil || !hit.Inside) // Whoever looks is inside their own collider.
		} else {
			hit, hits = pair.Sweep(move)
		}
		if hits && (!o.oneWay || !hit.Inside && hit.Normal.Y >= flattest) && (!met || hit.Before(&first.Hit)) {
			*first, met = contact{hit, *o}, true
		}
	}
	return met
}
