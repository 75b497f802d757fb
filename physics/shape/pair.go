package shape

import (
	"math"

	"tilewright/physics/fixed"
)

const (
	// Slop is how far shapes may overlap and still count as only touching. It covers rounding, and lets a shape slide
	// along a row of others without catching on the sides that they share.
	Slop fixed.Num = 32
	// EndTime is the Time of a Hit at the very end of a move.
	EndTime fixed.Num = 1 << 40
)

// Pair is a shape that may move and an obstacle that stands still.
type Pair struct {
	Mover, Obstacle *Convex
	// At is the position of the mover's origin, measured from the obstacle's origin.
	At fixed.Vec
}

// overlap is how far the mover must go backward, or forward, along an axis to be clear of the obstacle. The distances
// are in the raw units of fixed.Vec.Dot.
type overlap struct {
	Axis
	backward, forward fixed.Num
}

func (p *Pair) axisCount() int { return 2 + len(p.Obstacle.SlantedAxes) + len(p.Mover.SlantedAxes) }

// overlapOnAxis gives the overlap on the pair's i-th separating axis. The upright axis comes first, so that a tie
// between a floor and a wall counts as a floor.
func (p *Pair) overlapOnAxis(i int) overlap {
	mover, still := &p.Mover.Box, &p.Obstacle.Box
	switch {
	case i == 0:
		return overlap{Axis{fixed.Vec{Y: 1}, 1}, p.At.Y + mover.Max.Y - still.Min.Y, still.Max.Y - p.At.Y - mover.Min.Y}
	case i == 1:
		return overlap{Axis{fixed.Vec{X: 1}, 1}, p.At.X + mover.Max.X - still.Min.X, still.Max.X - p.At.X - mover.Min.X}
	case i < 2+len(p.Obstacle.SlantedAxes):
		return p.overlapAlong(p.Obstacle.SlantedAxes[i-2])
	}
	return p.overlapAlong(p.Mover.SlantedAxes[i-2-len(p.Obstacle.SlantedAxes)])
}

func (p *Pair) overlapAlong(axis Axis) overlap {
	moverLow, moverHigh := p.Mover.project(axis)
	stillLow, stillHigh := p.Obstacle.project(axis)
	at := p.At.Dot(axis.Direction)
	return overlap{axis, at + moverHigh - stillLow, stillHigh - at - moverLow}
}

// alignWith reverses the axis if need be, so that a move goes forward along it, and gives how far the move goes.
func (o *overlap) alignWith(move fixed.Vec) fixed.Num {
	rate := move.Dot(o.Direction)
	if rate < 0 {
		o.Direction, o.backward, o.forward = o.Direction.Neg(), o.forward, o.backward
	}
	return rate.Abs()
}

// unit is the axis's direction with a length close to fixed.One. The level and upright axes are stored with a raw
// length of 1.
func (a Axis) unit() fixed.Vec {
	if a.Length == 1 {
		return fixed.Vec{X: a.Direction.X * fixed.One, Y: a.Direction.Y * fixed.One}
	}
	return a.Direction
}

// Penetrates says whether the two overlap enough to need separating. That is less than the overlap at which Sweep finds
// them Inside each other.
func (p *Pair) Penetrates() bool {
	for i := range p.axisCount() {
		if o := p.overlapOnAxis(i); min(o.backward, o.forward) <= Slop/2*o.Length {
			return false
		}
	}
	return true
}

// Depth gives the length and direction of the shortest move that takes the mover out of the obstacle.
func (p *Pair) Depth() (depth fixed.Num, out fixed.Vec) {
	depth = math.MaxInt64
	for i := range p.axisCount() {
		o := p.overlapOnAxis(i)
		if on := o.forward / o.Length; on < depth {
			depth, out = on, o.unit()
		}
		if back := o.backward / o.Length; back < depth {
			depth, out = back, o.unit().Neg()
		}
	}
	return depth, out
}

// Escape is how far the mover must go in a direction, of length 1, to get out of the obstacle.
func (p *Pair) Escape(way fixed.Vec) fixed.Num {
	least := fixed.Num(math.MaxInt64)
	for i := range p.axisCount() {
		o := p.overlapOnAxis(i)
		if rate := o.alignWith(way); rate > 0 {
			least = min(least, fixed.MulDiv(o.forward, fixed.One, rate))
		}
	}
	return least
}

// Overlaps says whether the two share more than an edge. Circles are tested exactly here, not as polygons.
func (p *Pair) Overlaps() bool {
	if p.Mover == Point {
		return p.Obstacle.Contains(p.At)
	}
	for i := range p.axisCount() {
		if o := p.overlapOnAxis(i); min(o.backward, o.forward) <= 0 {
			return false
		}
	}
	if p.Mover.Radius == 0 && p.Obstacle.Radius == 0 {
		return true
	}
	for _, mine := range p.Mover.Corners { // A circle may still be clear of a corner.
		for _, theirs := range p.Obstacle.Corners {
			if between := p.At.Add(mine).Sub(theirs); between != (fixed.Vec{}) {
				if o := p.overlapAlong(Axis{between.WithLength(fixed.One), fixed.One}); min(o.backward, o.forward) <= 0 {
					return false
				}
			}
		}
	}
	return true
}

// Hit is where a move is stopped.
type Hit struct {
	// Time puts the hits of one move in order, from 0 to EndTime.
	Time fixed.Num
	// Travel is the part of the move up to the hit.
	Travel fixed.Vec
	// Normal points out of the side that was hit. Its length is close to 1.
	Normal fixed.Vec
	// Inside means that the two overlapped from the start.
	Inside bool
	// corner means that two sides were hit at once. One of them may be shared with a neighbouring shape, so such a hit
	// loses ties.
	corner bool
}

// Before says whether this hit comes before another hit of the same move.
func (h *Hit) Before(other *Hit) bool {
	return h.Time < other.Time || h.Time == other.Time && other.corner && !h.corner
}

// Sweep finds where a move first hits the obstacle. A mover that starts inside it may go in any direction but deeper.
func (p *Pair) Sweep(move fixed.Vec) (Hit, bool) { return p.sweep(move, Slop) }

func (p *Pair) sweep(move fixed.Vec, slop fixed.Num) (Hit, bool) {
	hit, leaves := Hit{Time: -1}, EndTime
	var gap, closing fixed.Num
	for i := range p.axisCount() {
		o := p.overlapOnAxis(i)
		rate, slack := o.alignWith(move), slop*o.Length
		if o.forward <= slack || o.backward+rate <= slack {
			return Hit{}, false
		}
		if o.forward-slack < rate {
			leaves = min(leaves, fixed.MulDiv(o.forward-slack, EndTime, rate))
		}
		if o.backward > slack {
			continue
		}
		if enters := fixed.MulDiv(slack-o.backward, EndTime, rate); enters > hit.Time {
			hit.Time, hit.Normal, hit.corner, gap, closing = enters, o.unit().Neg(), false, max(-o.backward, 0), rate
		} else if enters == hit.Time && o.unit().Neg() != hit.Normal {
			hit.corner = true
		}
	}
	if hit.Time < 0 {
		_, out := p.Depth()
		return Hit{Normal: out, Inside: true}, move.Dot(out) < 0
	}
	if gap > 0 {
		hit.Travel = move.Part(gap, closing)
	}
	return hit, hit.Time < leaves
}

// Ray is Sweep for a Point. It also hits edges that it only touches, so that it cannot slip between two shapes. A ray
// that starts inside the obstacle hits at once.
func (p *Pair) Ray(move fixed.Vec) (Hit, bool) {
	hit, met := p.sweep(move, -1)
	if p.Obstacle.Radius > 0 && (met || hit.Inside) {
		return p.rayOnCircle(move)
	}
	if hit.Inside {
		if depth, _ := p.Depth(); depth > 0 {
			return Hit{Normal: move.Neg().WithLength(fixed.One), Inside: true}, true
		}
		hit.Inside = false
	}
	return hit, met
}

func (p *Pair) rayOnCircle(move fixed.Vec) (Hit, bool) {
	radius, way, length := p.Obstacle.Radius, move.WithLength(fixed.One), move.Length()
	if p.At.Length() < radius {
		return Hit{Normal: way.Neg(), Inside: true}, true
	}
	nearest, aside := -p.At.Dot(way)/fixed.One, (p.At.Dot(fixed.Vec{X: way.Y, Y: -way.X}) / fixed.One).Abs()
	if nearest < 0 || aside > radius {
		return Hit{}, false
	}
	distance := max(nearest-fixed.GeometricMean(radius-aside, radius+aside), 0)
	travel := move.Part(distance, length)
	return Hit{Time: fixed.MulDiv(distance, EndTime, length), Travel: travel, Normal: p.At.Add(travel).WithLength(fixed.One)}, distance <= length
}

// Slide removes from a move the part that goes into a surface, by pushing the move back in the direction push.
func Slide(move, normal, push fixed.Vec) fixed.Vec {
	into := move.Dot(normal)
	if into >= 0 {
		return move
	}
	move = move.Add(push.Part(-into, push.Dot(normal)))
	for move.Dot(normal) < 0 { // Rounding must not leave the move pointing into the surface.
		move = move.Add(fixed.Vec{X: push.X.Sign(), Y: push.Y.Sign()})
	}
	return move
}
