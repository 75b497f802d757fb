package body

import (
	"cmp"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/shape"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// visitors are the entities in a trigger, lowest id first.
type visitors []scene.ID

// Kind implements field.Custom.
func (*visitors) Kind() field.Kind { return field.DataKind }

// Encode implements field.Custom.
func (v *visitors) Encode(field.Context) field.Value {
	list := field.ListOf()
	for _, id := range *v {
		list.Items = append(list.Items, field.NumberOf(id))
	}
	return list
}

// Decode implements field.Custom. Only the default, with no visitors, is ever read.
func (*visitors) Decode(field.Value, field.Context) error { return nil }

// crossing is a collider that passed through a trigger during the step, by their numbers.
type crossing struct{ trigger, visitor int32 }

// visit is an entity coming into a trigger or leaving it.
type visit struct {
	trigger *Collider
	visitor scene.ID
	entered bool
}

// trigger tells each trigger what came and went. Handlers may change the scene, so they run last.
func (s *Space) trigger() error {
	s.findCrossings()
	s.stirTriggers()
	crossings := s.crossings
	s.visits = s.visits[:0]
	for i := range s.stirred.All() {
		t := &s.proxies[i]
		if !t.trigger {
			s.stirred.Remove(i)
			continue
		}
		s.inside = s.inside[:0]
		for _, number := range s.touching(t) {
			other := &s.proxies[number]
			if t.notices(other) && t.overlaps(other) {
				s.inside = append(s.inside, other.collider.Entity().ID())
			}
		}
		for ; len(crossings) > 0 && int(crossings[0].trigger) == i; crossings = crossings[1:] {
			s.inside = append(s.inside, s.proxies[crossings[0].visitor].collider.Entity().ID())
		}
		slices.Sort(s.inside)
		s.admit(t.collider, slices.Compact(s.inside))
		if len(s.inside) == 0 { // One with visitors must see them go.
			s.stirred.Remove(i)
		}
	}
	for _, v := range s.visits {
		if err := v.announce(); err != nil {
			return err
		}
	}
	return nil
}

// stirTriggers adds the triggers that something may have come into.
func (s *Space) stirTriggers() {
	if s.allStirred {
		s.allStirred = false
		return
	}
	for i := range s.stirred.All() {
		if p := &s.proxies[i]; p.solid {
			for _, number := range s.touching(p) {
				if s.proxies[number].trigger {
					s.stirred.Add(int(number))
				}
			}
		}
	}
	for _, c := range s.crossings {
		s.stirred.Add(int(c.trigger))
	}
}

func (p *proxy) notices(other *proxy) bool {
	if !p.trigger || !other.solid {
		return false
	}
	filter, c := p.collider.Filter(), other.collider
	return (p.collider.TriggeredBy == 0 || p.collider.TriggeredBy == c.Entity().ID()) &&
		filter.Meets(c.Layer, c.IgnoreLayers) && !related(p.collider.Entity(), c.Entity())
}

// findCrossings follows the bodies that went further than their own size, which could have skipped a trigger or a visitor.
func (s *Space) findCrossings() {
	s.crossings = s.crossings[:0]
	for i := range s.stirred.All() {
		p := &s.proxies[i]
		move := p.at.Sub(p.from)
		if p.body == nil || move.Longest() <= min(p.form.size.X, p.form.size.Y) || move.Longest() > shape.Far/4 {
			continue
		}
		s.numbers = s.index.Near(fixed.Spanning(p.from, p.at).Plus(p.hull.Box), s.numbers[:0])
		for _, number := range s.numbers {
			other, found := &s.proxies[number], crossing{number, int32(i)}
			if p.notices(other) {
				found = crossing{int32(i), number}
			} else if !other.notices(p) {
				continue
			}
			entered, inside := false, false
			for _, piece := range other.pieces() {
				pair := shape.Pair{Mover: p.hull, Still: piece, At: p.from.Sub(other.at)}
				hit, hits := pair.Sweep(move)
				entered, inside = entered || hits, inside || hits && hit.Inside
			}
			if entered && !inside {
				s.crossings = append(s.crossings, found)
			}
		}
	}
	slices.SortFunc(s.crossings, func(a, b crossing) int { return cmp.Compare(a.trigger, b.trigger) })
}

func (s *Space) admit(c *Collider, inside visitors) {
	if slices.Equal(inside, c.Visitors) {
		return
	}
	note := func(these, notThose visitors, entered bool) {
		for _, id := range these {
			if _, both := slices.BinarySearch(notThose, id); !both {
				s.visits = append(s.visits, visit{c, id, entered})
			}
		}
	}
	note(c.Visitors, inside, false)
	note(inside, c.Visitors, true)
	scene.Touch(c)
	c.Visitors = slices.Clone(inside)
}

func (v visit) announce() error {
	c, e := v.trigger, v.trigger.Entity()
	visitor := c.Scene().Entity(v.visitor).AsValue()
	if !e.Alive() || !e.Active() || v.entered && c.Scene().Entity(v.visitor) == nil {
		return nil
	}
	if !v.entered {
		return scene.Raise(c, "Exited", visitor)
	}
	if err := scene.Raise(c, "Entered", visitor); err != nil {
		return err
	}
	err := c.Scene().Send(c.Message, visitor)
	if c.Pickup && e.Alive() {
		scene.Touch(c)
		c.Visitors = nil
		e.SetEnabled(false)
	}
	return err
}
