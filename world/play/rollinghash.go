package play

import (
	"github.com/zeebo/xxh3"

	"tilewright/world/scene"
)

// HashGroups is how many groups the entities are divided into, by id, for hashing. It is also the most steps
// for which RollingHash can miss a lasting difference between two games.
const HashGroups = 256

// RollingHash hashes a different share of the entities in each step, so that machines can compare their games
// in every step at little cost, however large the scene.
func (g *Game) RollingHash() uint64 {
	const fewestShares, perShare, largeEvery = 8, 128, 64
	s, shares := g.scene, fewestShares
	for shares < HashGroups && shares*perShare < s.Count() {
		shares *= 2
	}
	groups := g.hashGroups.of(s)
	h, context := g.scratch[:0], s.Context()
	h.number(uint64(s.Count()), uint64(s.LastID()))
	if s.Clock%largeEvery == 0 {
		h.controls(g)
	}
	for group := s.Clock % shares; group < HashGroups; group += shares {
		for _, e := range groups[group] {
			h.entity(e, e.ID())
			for _, c := range e.Components() {
				h.component(c, context, (s.Clock-group)%largeEvery == 0)
			}
		}
	}
	g.scratch = h
	return xxh3.Hash(h)
}

// entityGroups caches the division of entities into HashGroups.
type entityGroups struct {
	structure uint64
	groups    [HashGroups][]*scene.Entity
}

// of returns the groups, dividing the entities again if the scene's structure has changed.
func (d *entityGroups) of(s *scene.Scene) *[HashGroups][]*scene.Entity {
	if d.structure == s.Structure() {
		return &d.groups
	}
	for i := range d.groups {
		d.groups[i] = d.groups[i][:0]
	}
	for e := range s.Entities() {
		d.groups[e.ID()%HashGroups] = append(d.groups[e.ID()%HashGroups], e)
	}
	d.structure = s.Structure()
	return &d.groups
}

// PartHash is the hash of one component. With no Component it is the hash of an entity's name, position and Enabled,
// and with no Entity that of the scene's LastID and the controls.
type PartHash struct {
	Entity          scene.ID
	Name, Component string
	Sum             uint64
}

// PartHashes hashes each entity and component of one group, in Hierarchy order, to find where two games differ.
func (g *Game) PartHashes(group int) (parts []PartHash) {
	var h hasher
	add := func(e *scene.Entity, component string) {
		parts = append(parts, PartHash{e.ID(), e.Name(), component, xxh3.Hash(h)})
		h = h[:0]
	}
	for _, e := range g.hashGroups.of(g.scene)[group] {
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
