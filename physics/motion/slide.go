package motion

import (
	"tilewright/physics/fixed"
	"tilewright/physics/shape"
)

// slide moves a body as far as it can go. At each contact the body pushes the obstacle, bounces off
// it, or slides the rest of the move along its surface.
func (w *World) slide(m *mover, wanted fixed.Vec) {
	const maxContacts = 8
	var c contact
	var lastNormal fixed.Vec
	// wanted is the rest of the move as it was asked for, and move is the same once turned along a surface.
	move := wanted
	for contacts := 0; contacts < maxContacts && move != (fixed.Vec{}); contacts++ {
		if !w.cast(&m.probe, m.center, move, &c) {
			m.center = m.center.Add(move)
			return
		}
		m.center = m.center.Add(c.Travel)
		remaining := move.Sub(c.Travel)
		wanted = wanted.Part(remaining.Longest(), move.Longest())
		move = remaining
		if w.canPush(m, &c) {
			moved := w.push(m, &c, remaining)
			if moved {
				continue
			}
			if w.pushesAlongDiamonds(m, &c) { // Sliding along the box's side would take the pusher round a crate that is stuck.
				m.velocity = fixed.Vec{}
				return
			}
		}
		if m.pushed && m.up == 0 {
			return
		}
		if m.bounces(&c) {
			m.velocity = m.reflect(m.velocity, &c)
			wanted = m.reflect(remaining, &c)
			move, lastNormal = wanted, fixed.Vec{}
			continue
		}
		if c.Normal.Y*(m.up|1) >= minGroundNormal { // With no gravity, up counts as 1.
			m.ground = w.ownerOf(&c.obstacle)
		}
		if side, onPoint := m.hexagonSide(&c); onPoint {
			move = shape.Slide(wanted, side, side)
			move = shape.Slide(move.Sub(c.Normal.Part(move.Dot(c.Normal)/fixed.One, fixed.One)), c.Normal, c.Normal)
		} else {
			move = shape.Slide(wanted, c.Normal, m.reaction(wanted, &c))
			m.clipVelocity(&c)
		}
		if c.Travel.Longest() <= shape.Slop && move.Dot(lastNormal) < 0 { // The body is wedged between two surfaces.
			if m.velocity.Dot(lastNormal) < 0 {
				m.velocity = fixed.Vec{}
			}
			return
		}
		lastNormal = c.Normal
	}
}

// standsOn says whether a surface is level enough to be ground for a body with gravity.
func (m *mover) standsOn(c *contact) bool { return c.Normal.Y*m.up >= minGroundNormal }

// reaction is the direction in which a surface pushes back on a move.
func (m *mover) reaction(move fixed.Vec, c *contact) fixed.Vec {
	facesUp := c.Normal.Y*m.up > 0
	switch {
	case m.standsOn(c): // Ground pushes straight up, so that a slope neither slows a walk nor starts a slide.
		return fixed.Vec{Y: m.up * fixed.One}
	case facesUp && shape.Slide(move, c.Normal, c.Normal).Y*m.up > max(move.Y*m.up, 0): // The slope is too steep to climb.
		return fixed.Vec{X: c.Normal.X.Sign() * fixed.One}
	}
	return c.perpendicular()
}

// perpendicular is the direction at right angles to the surface as measured on the ground.
// On an isometric grid that differs from the normal, which is at right angles on the screen.
func (c *contact) perpendicular() fixed.Vec {
	if c.walls == nil || c.walls.Slant == 0 || c.Normal.X == 0 || c.Normal.Y == 0 {
		return c.Normal
	}
	return fixed.Vec{X: c.Normal.X.Div(c.walls.Slant), Y: c.Normal.Y.Mul(c.walls.Slant)}.WithLength(fixed.One)
}

// clipVelocity removes the part of the velocity that a surface stops.
func (m *mover) clipVelocity(c *contact) {
	if !m.standsOn(c) {
		m.velocity = shape.Slide(m.velocity, c.Normal, m.reaction(m.velocity, c))
	} else if m.velocity.Y*m.up < 0 {
		m.velocity.Y = 0
	}
}

// bounces says whether the body bounces off a surface. It does not if gravity would bring it
// back within a few steps, so that a ball comes to rest.
func (m *mover) bounces(c *contact) bool {
	const fewSteps = 4
	return m.restitution > 0 && (!m.standsOn(c) || -m.velocity.Y*m.up > fewSteps*m.gravity.Abs()/fixed.StepsPerSecond)
}

// reflect gives a move or a velocity as it is after a bounce.
func (m *mover) reflect(move fixed.Vec, c *contact) fixed.Vec {
	along := shape.Slide(move, c.Normal, c.perpendicular())
	return ClampVelocity(along.Add(along.Sub(move).Scale(m.restitution)))
}

// hexagonSide says whether the flat side of a body with no gravity has hit the point of a hexagonal cell.
// If so, it gives the normal of the hexagon's side along which the body should slip past the point.
func (m *mover) hexagonSide(c *contact) (normal fixed.Vec, onPoint bool) {
	if m.up != 0 || !c.wholeCell || c.walls.Slant != 0 || len(c.piece.SlantedAxes) == 0 || c.Normal.X != 0 && c.Normal.Y != 0 {
		return normal, false
	}
	across := fixed.Vec{X: c.Normal.Y.Abs().Sign(), Y: c.Normal.X.Abs().Sign()}
	if c.hull.Box.Size().Dot(across) >= c.piece.Box.Size().Dot(across) {
		return normal, false // The body would not fit between two points.
	}
	for _, corner := range c.piece.Corners {
		if corner.Dot(across) == 0 {
			normal = c.piece.SlantedAxes[0].Direction
			away := across.Part(m.center.Sub(c.center).Dot(across).Sign()|1, 1).Add(c.Normal)
			return fixed.Vec{X: normal.X.Abs() * away.X.Sign(), Y: normal.Y.Abs() * away.Y.Sign()}, true
		}
	}
	return normal, false
}

// canPush says whether the obstacle is a body that the mover may push along.
func (w *World) canPush(m *mover, c *contact) bool {
	if c.walls != nil || m.restitution > 0 || w.pushesLeft == 0 {
		return false
	}
	other := &w.Bodies[c.body]
	return other.Type == Dynamic && other.Control == nil && other.Pushable
}

// pushesAlongDiamonds says whether a push happens on isometric ground. A body's sides are upright on the screen,
// so there its normal is no direction along the ground, and the pushed body goes the way that the pusher does.
func (w *World) pushesAlongDiamonds(m *mover, c *contact) bool {
	return w.Isometric && m.up == 0 && w.Bodies[c.body].Gravity == 0
}

// push moves the body that the mover hit by the remainder of the move, and says whether that body moved at all.
func (w *World) push(m *mover, c *contact, remaining fixed.Vec) bool {
	other, by := w.moverOf(int(c.body)), remaining
	if !w.pushesAlongDiamonds(m, c) {
		by = remaining.Sub(shape.Slide(remaining, c.Normal, c.Normal))
	}
	if m.up != 0 || other.up != 0 { // Under gravity, bodies are pushed only sideways.
		by.Y = 0
		if c.Normal.Y.Abs() >= minGroundNormal {
			return false
		}
	}
	w.pushesLeft--
	w.commitMove(m)
	before := other.center
	other.pushed, other.restitution = true, 0
	// The pusher is kinematic meanwhile, so that a chain of pushes cannot come back round to it.
	w.Bodies[m.index].Type = Kinematic
	w.slide(&other, by)
	w.Bodies[m.index].Type = Dynamic
	w.commitMove(&other)
	w.searches++ // The last search is out of date.
	return other.center != before
}
