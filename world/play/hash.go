package play

import (
	"encoding/binary"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/zeebo/xxh3"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/tilevalue"
)

// StateHasher is a component with state outside its stored fields, such as a map's cells, which it hashes itself.
type StateHasher interface{ HashState() uint64 }

// Unhashed marks a component that has no effect on play, and so is left out of the hash.
type Unhashed interface{ ExcludeFromHash() }

// ExcludeFromHash implements Unhashed. Speed changes only how many steps a frame runs.
func (*GameSpeed) ExcludeFromHash() {}

// AutoNumbered is a component that a file format gives a number, and whose entity may be named after that number,
// as Tiled does with objects. Both can change when the file is next opened, so the hash leaves them out.
type AutoNumbered interface {
	// IsAutoNumber reports whether a field holds such a number.
	IsAutoNumber(f *field.Field) bool
	// HasAutoName reports whether the entity has such a name.
	HasAutoName() bool
}

// Hash is a hash of all the state that affects play. It is the same on every machine, in any folder, at any
// speed, and whichever format the scene was opened from.
func (g *Game) Hash() uint64 {
	var h hasher
	context := g.scene.Context()
	context.Entities, context.Renumber = hashedNames{g.scene}, g.scene.StableIDs()
	for e := range g.scene.WithParked() {
		h.entity(e, context.Renumber(e.ID()))
		for _, c := range e.ComponentsInHashOrder() {
			h.component(c, context, true)
		}
	}
	h.state(g)
	return xxh3.Hash(h)
}

// hasher collects the bytes that are to be hashed.
type hasher []byte

func (h *hasher) number(numbers ...uint64) {
	for _, n := range numbers {
		*h = binary.AppendUvarint(*h, n)
	}
}

func (h *hasher) value(v field.Value) {
	h.number(uint64(v.Shape), math.Float64bits(v.Number), uint64(len(v.Items)), uint64(len(v.Text)))
	*h = append(*h, v.Text...)
	if v.Bool {
		h.number(1)
	}
	for i, item := range v.Items {
		if v.Shape == field.ObjectShape {
			h.value(field.TextOf(v.Keys[i]))
		}
		h.value(item)
	}
}

// hashedName is an entity's name, unless the next opening of the file may give it another.
func hashedName(e *scene.Entity) string {
	if numbered := scene.Get[AutoNumbered](e); numbered != nil && numbered.HasAutoName() {
		return ""
	}
	return e.Name()
}

// hashedNames makes a field that refers to an entity give that entity's hashedName.
type hashedNames struct{ *scene.Scene }

func (s hashedNames) NameOf(id scene.ID) (string, bool) {
	if e := s.Entity(id); e != nil {
		return hashedName(e), true
	}
	return "", false
}

func (h *hasher) entity(e *scene.Entity, number scene.ID) {
	h.number(uint64(number), uint64(len(e.Children())), uint64(e.LocalPosition().X), uint64(e.LocalPosition().Y))
	h.value(field.ListOf(field.TextOf(hashedName(e)), field.BoolOf(e.Enabled())))
}

// component adds a component's fields. With whole, it also adds the state that is slow to hash: a StateHasher's, and a map's tilesets.
func (h *hasher) component(c scene.Component, context field.Context, whole bool) {
	if _, skip := c.(Unhashed); skip {
		return
	}
	start := len(*h)
	h.value(field.TextOf(c.Type().Name))
	named := len(*h)
	numbered, _ := c.(AutoNumbered)
	for _, f := range c.Type().Fields {
		stale := f.Unsaved && f.ReadOnly && !c.Entity().Scene().Recording() // Outside play such a field is only a by-product of edits.
		if f.Computed || stale || numbered != nil && numbered.IsAutoNumber(f) {
			continue
		}
		// Defaults are left out, so that a new field does not change old hashes.
		if value := f.Get(reflect.ValueOf(c), context); !value.Equal(f.Default) {
			h.value(field.TextOf(f.Name))
			h.value(value)
		}
	}
	if c.Type().IsDataOnly() && len(*h) == named { // An empty one counts as none, because opening a Tiled map can add empty Properties.
		*h = (*h)[:start]
	}
	if large, ok := c.(StateHasher); ok && whole {
		h.number(large.HashState())
	}
	if m, ok := c.(*tilemap.Tilemap); ok && whole && !m.IsLayer() {
		h.tilesets(m)
	}
}

// tilesetHashes caches the hash of each tileset. An entry never goes out of date, since a tileset is replaced and never changed in place.
var tilesetHashes = scene.NewCache[map[*art.Tileset]uint64]()

// tilesets adds the collisions and values of a map's tiles. They are in no component, but scripts and players can change them.
func (h *hasher) tilesets(m *tilemap.Tilemap) {
	const mostKept = 1024
	sums := tilesetHashes.Of(m.Scene())
	for _, set := range m.Appearance().Tilesets {
		if set.Sheet == nil || set.Sheet.Tileset == nil {
			continue
		}
		sum, known := (*sums)[set.Sheet.Tileset]
		if !known {
			if *sums == nil || len(*sums) > mostKept {
				*sums = map[*art.Tileset]uint64{}
			}
			sum = tilesetHash(set.Sheet.Tileset)
			(*sums)[set.Sheet.Tileset] = sum
		}
		if sum != 0 {
			h.number(uint64(set.First), sum)
		}
	}
}

// tilesetHash adds up the hashes of a tileset's tiles, so that the order of the map does not matter.
func tilesetHash(t *art.Tileset) (sum uint64) {
	var h hasher
	for number, info := range t.Tiles {
		if info.Collision == art.Passable && len(info.Shapes)+len(info.Values) == 0 {
			continue
		}
		h = h[:0]
		h.number(uint64(number), uint64(info.Collision), uint64(len(info.Shapes)))
		for _, shape := range info.Shapes {
			h.number(uint64(len(shape)))
			for _, corner := range shape {
				h.number(math.Float64bits(corner[0]), math.Float64bits(corner[1]))
			}
		}
		for _, name := range slices.Sorted(maps.Keys(info.Values)) {
			h.value(field.ListOf(field.TextOf(name), tilevalue.Decode(info.Values[name])))
		}
		sum += xxh3.Hash(h)
	}
	return sum
}

// controls adds the actions and their buttons, which a scene's script can read and set.
func (h *hasher) controls(g *Game) {
	for _, action := range g.project.Settings.Controls {
		h.value(field.ListOf(field.TextOf(action.Name), field.TextsOf(action.Bindings)))
	}
}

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
	if s.Steps%largeEvery == 0 {
		h.controls(g)
		h.state(g)
	}
	for group := s.Steps % shares; group < HashGroups; group += shares {
		for _, e := range groups[group] {
			h.entity(e, e.ID())
			for _, c := range e.Components() {
				h.component(c, context, (s.Steps-group)%largeEvery == 0)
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
// and with no Entity that of the scene's LastID, the controls and the game's State.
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
		h.state(g)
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
