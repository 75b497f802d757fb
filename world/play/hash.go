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

// Unhashed is a component that has no say in play, and is left out of the hash.
type Unhashed interface{ ExcludeFromHash() }

// ExcludeFromHash implements Bystander: speed is only how many steps a frame runs.
func (*GameSpeed) ExcludeFromHash() {}

// AutoNumbered is a component that a file may give a number, and its entity a name, when it is next opened.
type AutoNumbered interface {
	// IsAutoNumber says whether a field is such a number, and HasLabel whether the entity has such a name.
	IsAutoNumber(f *field.Field) bool
	HasAutoName() bool
}

// Hash sums up all that decides play. It is the same on every machine, in any folder, at any speed and from any format.
func (g *Game) Hash() uint64 {
	var h hasher
	context := g.scene.Context()
	context.Renumber = g.scene.StableIDs()
	for e := range g.scene.Entities() {
		h.entity(e, context.Renumber(e.ID()))
		for _, c := range e.ComponentsInHashOrder() {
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

func (h *hasher) entity(e *scene.Entity, number scene.ID) {
	name := e.Name()
	if labeled := scene.Get[AutoNumbered](e); labeled != nil && labeled.HasAutoName() {
		name = ""
	}
	h.number(uint64(number), uint64(len(e.Children())), uint64(e.LocalPosition().X), uint64(e.LocalPosition().Y))
	h.value(field.ListOf(field.TextOf(name), field.BoolOf(e.Enabled())))
}

// component takes in a StateHasher's large state only if whole.
func (h *hasher) component(c scene.Component, context field.Context, whole bool) {
	if _, idle := c.(Unhashed); idle {
		return
	}
	start := len(*h)
	h.value(field.TextOf(c.Type().Name))
	named := len(*h)
	labeled, _ := c.(AutoNumbered)
	for _, f := range c.Type().Fields {
		stale := f.Unsaved && f.ReadOnly && !c.Entity().Scene().Recording() // Outside play, this state only follows edits.
		if f.Computed || stale || labeled != nil && labeled.IsAutoNumber(f) {
			continue
		}
		// Defaults are left out, so that a new field does not change old hashes.
		if value := f.Get(reflect.ValueOf(c), context); !value.Equal(f.Default) {
			h.value(field.TextOf(f.Name))
			h.value(value)
		}
	}
	if c.Type().IsDataOnly() && len(*h) == named { // It holds nothing. Opening a map adds such Properties to what inherits some.
		*h = (*h)[:start]
	}
	if large, ok := c.(StateHasher); ok && whole {
		h.number(large.HashState())
	}
	if m, ok := c.(*tilemap.Tilemap); ok && whole && !m.IsLayer() {
		h.tilesets(m)
	}
}
