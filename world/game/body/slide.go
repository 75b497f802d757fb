package body

import (
	"tilewright/physics/fixed"
	"tilewright/physics/shape"
	"tilewright/world/play"
)

// slide makes a move, and turns what is left of it along each side that it meets.
func (s *Space) slide(m *motion, wanted fixed.Vec) {
	const mostContacts = 8
	var c contact
	var lastSide fixed.Vec
	move := wanted
	for contacts := 0; contacts < mostContacts && move != (fixed.Vec{}); contacts++ {
		if !s.cast(&m.probe, m.at, move, &c) {
			m.at = m.at.Add(move)
			return
		}
		left := move.Sub(c.Travel)
		m.at, wanted = m.at.Add(c.Travel), wanted.Part(left.Longest(), move.Longest())
		move = left
		if s.canShove(m, &c) {
			if s.shove(m, &c, left) {
				continue
			}
			if s.alongDiamonds(m, &c) { // Sliding along the box's side would take the shover round a crate that is stuck.
				m.velocity = fixed.Vec{}
				return
			}
		}
		if m.shoved && m.up == 0 {
			return
		}
		if m.bounces(&c) {
			wanted, m.velocity, lastSide = m.rebound(left, &c), m.rebound(m.velocity, &c), fixed.Vec{}
			move = wanted
			continue
		}
		if c.Normal.Y*(m.up|1) >= flattest {
			m.ground = s.entityOf(&c.obstacle)
		}
		if side, pointed := m.offPoint(&c); pointed {
			move = shape.Slide(wanted, side, side)
			move = shape.Slide(move.Sub(c.Normal.Part(move.Dot(c.Normal)/fixed.One, fixed.One)), c.Normal, c.Normal)
		} else {
			move = shape.Slide(wanted, c.Normal, m.push(wanted, &c))
			m.brake(&c)
		}
		if c.Travel.Longest() <= shape.Slop && move.Dot(lastSide) < 0 { // Wedged between two sides.
			if m.velocity.Dot(lastSide) < 0 {
				m.velocity = fixed.Vec{}
			}
			return
		}
		lastSide = c.Normal
	}
}

func (m *motion) standsOn(c *contact) bool { return c.Normal.Y*m.up >= flattest }

// push is the way that a side pushes back on a move.
func (m *motion) push(move fixed.Vec, c *contact) fixed.Vec {
	rise := c.Normal.Y * m.up
	switch {
	case m.standsOn(c): // Straight up, so that a slope neither slows a walk nor starts a slide.
		return fixed.Vec{Y: m.up * fixed.One}
	case rise > 0 && shape.Slide(move, c.Normal, c.Normal).Y*m.up > max(move.Y*m.up, 0): // Too steep to climb.
		return fixed.Vec{X: c.Normal.X.Sign() * fixed.One}
	}
	return c.square()
}

// square is at right angles to the side on the ground, which on diamonds is not so on the screen.
func (c *contact) square() fixed.Vec {
	if c.walls == nil || c.walls.Slant == 0 || c.Normal.X == 0 || c.Normal.Y == 0 {
		return c.Normal
	}
	return fixed.Vec{X: c.Normal.X.Div(c.walls.Slant), Y: c.Normal.Y.Mul(c.walls.Slant)}.WithLength(fixed.One)
}

// brake takes out of the velocity what a side stops.
func (m *motion) brake(c *contact) {
	if !m.standsOn(c) {
		m.velocity = shape.Slide(m.velocity, c.Normal, m.push(m.velocity, c))
	} else if m.velocity.Y*m.up < 0 {
		m.velocity.Y = 0
	}
}

// bounces is false for a touch that gravity would undo at once, so that a ball comes to rest.
func (m *motion) bounces(c *contact) bool {
	const fewSteps = 4
	return m.bounce > 0 && (!m.standsOn(c) || -m.velocity.Y*m.up > fewSteps*m.gravity.Abs()/play.StepsPerSecond)
}

func (m *motion) rebound(move fixed.Vec, c *contact) fixed.Vec {
	along := shape.Slide(move, c.Normal, c.square())
	return limited(along.Add(along.Sub(move).Scale(m.bounce)))
}

// offPoint says whether a walker's flat side has met a hexagon's point, and gives the normal
// of the hexagon's side that it slips down.
func (m *motion) offPoint(c *contact) (side fixed.Vec, pointed bool) {
	if m.up != 0 || !c.whole || c.walls.Slant != 0 || len(c.piece.Slants) == 0 || c.Normal.X != 0 && c.Normal.Y != 0 {
		return side, false
	}
	across := fixed.Vec{X: c.Normal.Y.Abs().Sign(), Y: c.Normal.X.Abs().Sign()}
	if c.hull.Box.Size().Dot(across) >= c.piece.Box.Size().Dot(across) {
		return side, false // It would not fit between two points.
	}
	for _, corner := range c.piece.Corners {
		if corner.Dot(across) == 0 {
			side = c.piece.Slants[0].Way
			away := across.Part(m.at.Sub(c.at).Dot(across).Sign()|1, 1).Add(c.Normal)
			return fixed.Vec{X: side.X.Abs() * away.X.Sign(), Y: side.Y.Abs() * away.Y.Sign()}, true
		}
	}
	return side, false
}

// canShove says whether what a move met is a body that it may push along.
func (s *Space) canShove(m *motion, c *contact) bool {
	if c.walls != nil || m.bounce > 0 || s.shoves == 0 {
		return false
	}
	other := &s.proxies[c.proxy]
	return other.free && other.handling == &unsteered && other.body.Shovable
}

// alongDiamonds says whether a shove is on isometric ground. A collider's sides are upright on the screen, so
// there they say nothing of the way along the ground, and the crate goes the way that its shover does.
func (s *Space) alongDiamonds(m *motion, c *contact) bool {
	return s.isometric && m.up == 0 && s.proxies[c.proxy].body.Gravity == 0
}

// shove pushes the body that a move met on by what is left of the move, and says whether it went.
func (s *Space) shove(m *motion, c *contact, left fixed.Vec) bool {
	crate, by := s.motionOf(int(c.proxy)), left
	if !s.alongDiamonds(m, c) {
		by = left.Sub(shape.Slide(left, c.Normal, c.Normal))
	}
	if m.up != 0 || crate.up != 0 {
		by.Y = 0
		if c.Normal.Y.Abs() >= flattest {
			return false
		}
	}
	s.shoves--
	s.settle(m)
	before, p := crate.at, &s.proxies[m.number]
	free := p.free
	p.free, crate.shoved, crate.bounce = false, true, 0 // Nothing shoves back round to the shover.
	s.slide(&crate, by)
	p.free = free
	s.settle(&crate)
	s.searches++
	return crate.at != before
}
