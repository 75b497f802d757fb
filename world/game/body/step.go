package body

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/shape"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// System moves all the bodies together, since they collide with each other.
var System = play.System{Name: "Physics", Start: startBodies, Step: stepBodies}

// startBodies notes which bodies begin clear of walls, so that a tile laid before the first step puts them out.
func startBodies(g *play.Game) error {
	s := SpaceOf(g.Scene())
	s.sync()
	for i := range s.proxies {
		if s.proxies[i].free {
			m := s.motionOf(i)
			m.handling, m.up = &unsteered, 0
			s.rest(&m)
		}
	}
	return nil
}

// stepBodies moves what nothing stops, and then each other body in turn, in Hierarchy order.
func stepBodies(g *play.Game) error {
	s := SpaceOf(g.Scene())
	if s.structure != s.scene.Structure() {
		s.sync()
	}
	for _, d := range s.drivers {
		*d.handling = d.driver.Steer(g, d.body, s)
	}
	_ = s.drifters.Each(s.scene, s.bare, func(b *Body) (bool, error) {
		b.drift(&unsteered)
		return b.still(), nil
	})
	if len(s.proxies) == 0 {
		return nil
	}
	SpaceOf(s.scene).sync()
	for i := range s.awake.All() {
		if p := &s.proxies[i]; p.body != nil && !p.free {
			p.from = p.at
			p.body.drift(p.handling)
		}
	}
	SpaceOf(s.scene).sync()
	s.watchWalls()
	s.isometric = slices.ContainsFunc(scene.All[*tilemap.Tilemap](s.scene), hasDiamonds)
	for i := range s.awake.All() {
		p := &s.proxies[i]
		if p.free {
			s.advance(i)
		}
		if p.settled() {
			s.awake.Remove(i)
		}
	}
	for _, d := range s.drivers {
		d.driver.Arrive(d.body)
	}
	if s.triggers == 0 {
		return nil
	}
	SpaceOf(s.scene).sync()
	return s.trigger()
}

func hasDiamonds(m *tilemap.Tilemap) bool {
	return !m.IsLayer() && (m.Shape == tilemap.Isometric || m.Shape == tilemap.Staggered)
}

// settled says that the next step would do nothing to a proxy, unless it or what is round it changes.
func (p *proxy) settled() bool {
	return p.body == nil || p.handling == &unsteered && p.body.still() && p.from == p.at && (!p.free || p.body.Clear && p.collider.Resting)
}

// motion is one body on its way through a step.
type motion struct {
	probe
	number       int
	at, velocity fixed.Vec
	// up is 1 or -1, against gravity, or 0 with none.
	up, gravity, bounce fixed.Num
	ground              *scene.Entity
	// shoved bodies with no gravity stop at what they meet, and do not slide along it.
	shoved bool
}

func (s *Space) motionOf(number int) motion {
	p := &s.proxies[number]
	gravity := p.handling.gravityOf(p.body)
	return motion{
		probe:  probe{Query: Query{Filter: p.collider.Filter(), Except: p.collider.Entity()}, hull: p.hull, form: p.form, handling: p.handling},
		number: number, at: p.at, velocity: p.body.Velocity, up: gravity.Sign(), gravity: gravity, bounce: p.body.Bounce,
	}
}

// settle puts the entity where a motion ended.
func (s *Space) settle(m *motion) {
	if p := &s.proxies[m.number]; m.at != p.at {
		e := p.collider.Entity()
		e.SetLocalPosition(e.LocalPosition().Add(m.at.Sub(p.at)))
		s.place(m.number, m.at)
	}
}

func (s *Space) advance(number int) {
	const mostShoves = 32
	p, m := &s.proxies[number], s.motionOf(number)
	b := p.body
	p.from, s.shoves = p.at, mostShoves
	if m.gravity == 0 && m.velocity == (fixed.Vec{}) {
		s.rest(&m)
		return
	}
	if b.IsGrounded && m.up != 0 {
		s.carry(&m)
	}
	m.velocity = fallen(m.velocity, m.gravity)
	move := inOneStep(m.velocity)
	// drop is how far ground may fall away under the move and still hold the body.
	drop := min(move.X.Abs()*5/4, p.form.size.Y) + 4*shape.Slop
	if move.Longest() <= s.stride && len(s.search(&m.probe, fixed.Spanning(m.at, m.at.Add(move)).Grown(drop*m.up.Abs()))) == 0 {
		m.at = m.at.Add(move)
	} else {
		s.putOut(&m)
		s.catch(&m)
		s.slide(&m, move)
		if m.up != 0 {
			s.land(&m, b.IsGrounded, drop)
		}
	}
	s.settle(&m)
	b.Drive(m.velocity)
	s.remember(&m, true, false)
}

// rest leaves a still body alone, unless a wall has come to where it stood clear.
func (s *Space) rest(m *motion) {
	p := &s.proxies[m.number]
	sunk := s.sunk(m, m.at)
	if c := p.collider; sunk && p.body.Clear && (!c.Resting || c.RestsAt == m.at) {
		sunk = !s.putOut(m)
		s.settle(m)
	}
	s.remember(m, !sunk, true)
}

// remember keeps what the next step needs to know of this one.
func (s *Space) remember(m *motion, isClear, resting bool) {
	b, c := s.proxies[m.number].body, s.proxies[m.number].collider
	if b.Clear != isClear {
		scene.Touch(b)
		b.Clear = isClear
	}
	if c.Resting != resting || resting && c.RestsAt != m.at {
		scene.Touch(c)
		c.Resting, c.RestsAt = resting, m.at
	}
	if m.ground == nil {
		b.stand(0)
		return
	}
	b.stand(m.ground.ID())
	if at, span := m.ground.Position(), spanOf(m.ground); m.up != 0 && (at != c.GroundAt || span != c.GroundSpan) {
		scene.Touch(c)
		c.GroundAt, c.GroundSpan = at, span
	}
}

func spanOf(ground *scene.Entity) int {
	if m := scene.Get[*tilemap.Tilemap](ground); m != nil {
		return m.Cells().Size().X + m.Cells().Size().Y
	}
	return 0
}

// carry moves a body as far as its ground has gone. A map that grew left or up changed its position without moving.
func (s *Space) carry(m *motion) {
	p := &s.proxies[m.number]
	ground := s.scene.Entity(p.body.Ground)
	if ground == nil || m.Except.Within(ground) {
		return
	}
	by := ground.Position().Sub(p.collider.GroundAt)
	if by == (fixed.Vec{}) || by.Longest() > topSpeed/play.StepsPerSecond || spanOf(ground) != p.collider.GroundSpan {
		return
	}
	ride := *m
	ride.bounce = 0
	// The ground is already there, so rise out of it before going along, and go along before sinking.
	if by.Y*m.up > 0 {
		s.slide(&ride, fixed.Vec{Y: by.Y})
		by.Y = 0
	}
	s.slide(&ride, fixed.Vec{X: by.X})
	s.slide(&ride, fixed.Vec{Y: by.Y})
	m.at = ride.at
}

// land decides what a body stands on, and keeps one that was on the ground on it down a slope.
func (s *Space) land(m *motion, wasGrounded bool, drop fixed.Num) {
	touched := m.ground != nil
	m.ground = nil
	if !touched && !wasGrounded || m.velocity.Y*m.up > 0 {
		return
	}
	var below contact
	if s.cast(&m.probe, m.at, fixed.Vec{Y: -m.up * drop}, &below) && below.Normal.Y*m.up >= flattest {
		m.at, m.velocity.Y, m.ground = m.at.Add(below.Travel), 0, s.entityOf(&below.obstacle)
	}
}
