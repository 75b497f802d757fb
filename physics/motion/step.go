package motion

import (
	"cmp"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/shape"
	"tilewright/physics/tiles"
)

// Start records which dynamic bodies begin clear of walls, so that a wall added before the first step pushes them out.
func (w *World) Start() {
	for i := range w.Bodies {
		if w.Bodies[i].Type == Dynamic {
			m := w.moverOf(i)
			m.control, m.up = &noControl, 0
			w.rest(&m)
		}
	}
}

// Step advances the world by one step.
func (w *World) Step() {
	// Kinematic bodies go first, so that dynamic bodies collide with platforms where they end up.
	for i := range w.awake.All() {
		if b := &w.Bodies[i]; b.Type == Kinematic {
			var translation fixed.Vec
			b.Velocity, translation = Integrate(b.Velocity, b.EffectiveGravity())
			b.start, b.Grounded = b.center, false
			w.host.Stepped(i, nil)
			w.host.Moved(i, translation)
		}
	}
	w.host.Refresh()
	w.wakeIfWallsChanged()

	// Each dynamic body then makes its whole move in turn, while the others stand still.
	for i := range w.awake.All() {
		if w.Bodies[i].Type == Dynamic {
			w.stepDynamic(i)
		}
		if w.Bodies[i].canSleep() {
			w.awake.Remove(i)
		}
	}
}

// stepDynamic moves one dynamic body through a step.
func (w *World) stepDynamic(index int) {
	const maxPushes = 32
	b, m := &w.Bodies[index], w.moverOf(index)
	b.start = b.center
	w.pushesLeft = maxPushes
	if m.gravity == 0 && m.velocity == (fixed.Vec{}) {
		w.rest(&m)
		return
	}
	if b.Grounded && m.up != 0 {
		w.carry(&m, w.host.GroundTranslation(index))
	}

	var move fixed.Vec
	m.velocity, move = Integrate(m.velocity, m.gravity)
	// snap is how far the ground may fall away under the move, as on a slope, and still hold the body.
	snap := min(move.X.Abs()*5/4, b.shape.Size.Y) + 4*shape.Slop
	path := fixed.Spanning(m.center, m.center.Add(move)).Grown(snap * m.up.Abs())
	if move.Longest() <= w.castLength && len(w.search(&m.probe, path)) == 0 {
		m.center = m.center.Add(move)
	} else {
		w.depenetrate(&m)
		w.liftOntoPlatform(&m)
		w.slide(&m, move)
		if m.up != 0 {
			w.land(&m, b.Grounded, snap)
		}
	}

	w.commitMove(&m)
	b.Velocity = ClampVelocity(m.velocity)
	w.finish(&m, true, false)
}

// mover is the working state of one dynamic body during its move.
type mover struct {
	probe
	center, velocity     fixed.Vec
	gravity, restitution fixed.Num
	// up is the sign of the direction against gravity: 1, -1, or 0 with no gravity.
	up     fixed.Num
	ground Owner
	// pushed means that another body is pushing this one. With no gravity it then stops at an obstacle, and does not slide.
	pushed bool
}

func (w *World) moverOf(index int) mover {
	b := &w.Bodies[index]
	gravity := b.EffectiveGravity()
	return mover{
		probe: probe{
			Query: Query{Filter: tiles.Filter{Layer: b.Layer, Ignore: b.IgnoreLayers}, Except: b.Owner},
			index: index, hull: b.hull, shape: &b.shape, control: cmp.Or(b.Control, &noControl),
		},
		center: b.center, velocity: b.Velocity, gravity: gravity, restitution: b.Restitution, up: gravity.Sign(),
	}
}

// commitMove puts the body where its mover now is.
func (w *World) commitMove(m *mover) {
	if translation := m.center.Sub(w.Bodies[m.index].center); translation != (fixed.Vec{}) {
		w.host.Moved(m.index, translation)
		w.setCenter(m.index, m.center)
	}
}

// finish stores in the body what the next step needs to know of this one.
func (w *World) finish(m *mover, isClear, resting bool) {
	b := &w.Bodies[m.index]
	if resting || b.Resting {
		b.RestsAt = m.center
	}
	b.Clear, b.Resting = isClear, resting
	b.Grounded = m.ground != nil
	w.host.Stepped(m.index, m.ground)
}

// rest leaves a still body where it is, unless a wall has appeared where the body stood clear.
// A body that the host itself put inside a wall stays there.
func (w *World) rest(m *mover) {
	b := &w.Bodies[m.index]
	inWall := w.penetrates(m)
	if inWall && b.Clear && (!b.Resting || b.RestsAt == m.center) {
		inWall = !w.depenetrate(m)
		w.commitMove(m)
	}
	w.finish(m, !inWall, true)
}

// carry moves a body along with its ground. Ground that jumped further than any velocity goes leaves the body behind.
func (w *World) carry(m *mover, by fixed.Vec) {
	if by == (fixed.Vec{}) || by.Longest() > MaxSpeed/fixed.StepsPerSecond {
		return
	}
	rider := *m
	rider.restitution = 0
	// The ground has already moved, so rise out of it before going sideways, and go sideways before sinking.
	if by.Y*m.up > 0 {
		w.slide(&rider, fixed.Vec{Y: by.Y})
		by.Y = 0
	}
	w.slide(&rider, fixed.Vec{X: by.X})
	w.slide(&rider, fixed.Vec{Y: by.Y})
	m.center = rider.center
}

// land decides what a body stands on, and snaps a body that was on the ground down onto a slope.
func (w *World) land(m *mover, wasGrounded bool, snap fixed.Num) {
	touched := m.ground != nil
	m.ground = nil
	if !touched && !wasGrounded || m.velocity.Y*m.up > 0 {
		return
	}
	var below contact
	if w.cast(&m.probe, m.center, fixed.Vec{Y: -m.up * snap}, &below) && m.standsOn(&below) {
		m.center = m.center.Add(below.Travel)
		m.velocity.Y = 0
		m.ground = w.ownerOf(&below.obstacle)
	}
}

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
