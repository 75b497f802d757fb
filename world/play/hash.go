package play

import (
	"encoding/binary"
	"math"
	"reflect"

	"github.com/zeebo/xxh3"

	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// StateHasher is a component with state that is too large to hash as its computed fields.
type StateHasher interface{ HashState() uint64 }

// Bystander is a component that has no say in play, and is left out of the hash.
type Bystander interface{ DecidesNothing() }

// DecidesNothing implements Bystander: speed is only how many steps a frame runs.
func (*GameSpeed) DecidesNothing() {}

// Hash sums up all that decides play. It is the same on every machine, in any folder and at any speed.
func (g *Game) Hash() uint64 {
	var h hasher
	context := g.scene.Context()
	for e := range g.scene.Entities() {
		h.entity(e)
		for _, c := range e.Components() {
			h.component(c, context, true)
		}
	}
	return xxh3.Hash(h)
}

type hasher []byte

func (h *hasher) number(numbers ...uint64) {
	for _, n := range numbers {
		*h = binary.AppendUvarint(*h, n)
	}
}

func (h *hasher) value(v field.Value) {
	h.number(uint64(v.Shape), math.Float64bits(v.Number), uint64(len(v.Items)), uint64(len(v.Text)))
	if *h = append(*h, v.Text...); v.Bool {
		h.number(1)
	}
	for i, item := range v.Items {
		if v.Shape == field.ObjectShape {
			h.value(field.TextOf(v.Keys[i]))
		}
		h.value(item)
	}
}

func (h *hasher) entity(e *scene.Entity) {
	h.number(uint64(e.ID()), uint64(len(e.Children())), uint64(e.LocalPosition().X), uint64(e.LocalPosition().Y))
	h.value(field.ListOf(field.TextOf(e.Name()), field.BoolOf(e.Enabled())))
}

// component takes in a StateHasher's large state only if whole.
func (h *hasher) component(c scene.Component, context field.Context, whole bool) {
	if _, idle := c.(Bystander); idle {
		return
	}
	h.value(field.TextOf(c.Type().Name))
	for _, f := range c.Type().Fields {
		if f.Computed {
			continue
		}
		// Defaults are left out, so that a new field does not change old hashes.
		if value := f.Get(reflect.ValueOf(c), context); !value.Equal(f.Default) {
			h.value(field.TextOf(f.Name))
			h.value(value)
		}
	}
	if large, ok := c.(StateHasher); ok && whole {
		h.number(large.HashState())
	}
	if m, ok := c.(*tilemap.Tilemap); ok && whole && !m.IsLayer() {
		h.tilesets(m)
	}
}
