package play

import (
	"github.com/zeebo/xxh3"

	"tilewright/world/scene"
)

// HashGroups is how many sets entities are dealt into, by id, for hashing. It is also the most steps that a
// lasting difference can go unseen by RollingSum.
const HashGroups = 256

// RollingHash hashes a share of the entities, another in each step, so that it costs little however large the scene.
func (g *Game) RollingHash() uint64 {
	const fewestShares, perShare, largeEvery = 8, 128, 64
	s, shares := g.scene, fewestShares
	for shares < HashGroups && shares*perShare < s.Count() {
		shares *= 2
	}
	if g.dealt.structure != s.Structure() {
		g.dealt.deal(s)
	}
	h, context := g.scratch[:0], s.Context()
	h.number(uint64(s.Count()), uint64(s.LastID()))
	if s.Clock%largeEvery == 0 {
		h.controls(g)
	}
	for group := s.Clock % shares; group < HashGroups; group += shares {
		for _, e := range g.dealt.groups[group] {
			h.entity(e, e.ID())
			for _, c := range e.Components() {
				h.component(c, context, (s.Clock-group)%largeEvery == 0)
			}
		}
	}
	g.scratch = h
	return xxh3.Hash(h)
}

type dealt struct {
	structure uint64
	groups    [HashGroups][]*scene.Entity
}

func (d *dealt) deal(s *scene.Scene) {
	for i := range d.groups {
		d.groups[i] = d.groups[i][:0]
	}
	for e := range s.Entities() {
		d.groups[e.ID()%HashGroups] = append(d.groups[e.ID()%HashGroups], e)
	}
	d.structure = s.Structure()
}

// PartHash is the hash of one component or, with no Component, of an entity's own name, place and switch.
// With no Entity it is of the ids given out, and the controls.
type PartHash struct {
	Entity          scene.ID
	Name, Component string
	Sum             uint64
}

// PartHashes lists the parts of one group's entities, in Hierarchy order.
func (g *Game) PartHashes(group int) (parts []PartHash) {
	if g.dealt.structure != g.scene.Structure() {
		g.dealt.deal(g.scene)
	}
	var h hasher
	add := func(e *scene.Entity, component string) {
		parts, h = append(parts, PartHash{e.ID(), e.Name(), component, xxh3.Hash(h)}), h[:0]
	}
	for _, e := range g.dealt.groups[group] {
		h.entity(e, e.ID())
		add(e, "")
		for _, c := range e.Components() {
			h.component(c, g.scene.Context(), true)
			add(e, c.Type().Name)
		}
	}
	if group == 0 {
		h.number(uint64(g.scene.LastID()))
		h.controls(g)
		parts = append(parts, PartHash{Sum: xxh3.Hash(h)})
	}
	return parts
}

// GroupHashes hashes every group.
func (g *Game) GroupHashes() (sums [HashGroups]uint64) {
	for group := range sums {
		var h hasher
		for _, part := range g.PartHashes(group) {
			h.number(part.Sum)
		}
		sums[group] = xxh3.Hash(h)
	}
	return sums
}
