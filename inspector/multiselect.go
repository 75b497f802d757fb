package inspector

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// mixedHint stands for a value in which the selected entities differ.
const mixedHint = "Mixed"

// multiSelection caches what the selected entities have in common. Each part is worked out when it is first shown.
type multiSelection struct {
	all        []*scene.Entity
	types      []*scene.Type
	more       bool // whether any has a component that others lack
	components map[*scene.Type][]scene.Component

	// mixed caches where the entities differ, as of the scene's version. took is how long the comparisons took, and
	// ended is when the last one finished.
	mixed   map[*field.Field][2]bool
	version uint64
	took    time.Duration
	ended   time.Time
}

// follow updates the cache when the selection or the scene changes. If comparing is slow, the update waits, so the
// Mixed marks may lag behind a game or a drag.
func (p *Panel) follow() {
	m, s := &p.multiSelection, p.Editor.Scene
	if all := p.Editor.Selection(); len(m.all) != len(all) || &m.all[0] != &all[0] {
		*m = multiSelection{all: all, types: p.Editor.SharedTypes(), components: map[*scene.Type][]scene.Component{}}
		m.more = slices.ContainsFunc(all, func(e *scene.Entity) bool { return len(e.Components()) > len(m.types) })
	}
	const unnoticed, rest = 2 * time.Millisecond, 20
	switch {
	case m.mixed != nil && m.version == s.Version():
	case m.took > unnoticed && (imgui.IsAnyMouseDown() || time.Since(m.ended) < rest*m.took):
		p.Wake()
	default:
		m.mixed, m.version, m.took = map[*field.Field][2]bool{}, s.Version(), 0
	}
}

func (p *Panel) cachedMixed(f *field.Field, compare func() [2]bool) [2]bool {
	m := &p.multiSelection
	parts, known := m.mixed[f]
	if !known {
		began := time.Now()
		parts = compare()
		m.mixed[f], m.took, m.ended = parts, m.took+time.Since(began), time.Now()
	}
	return parts
}

func (p *Panel) componentsOf(t *scene.Type) []scene.Component {
	if p.components[t] == nil {
		p.components[t] = p.Editor.SelectedComponents(t)
	}
	return p.components[t]
}

func (p *Panel) drawMultiSelection(e *scene.Entity) {
	p.follow()
	differs := func(in func(*scene.Entity) bool) bool { return slices.ContainsFunc(p.all, in) }
	mixed := p.cachedMixed(nameField, func() [2]bool {
		return [2]bool{differs(func(other *scene.Entity) bool { return other.Enabled() != e.Enabled() })}
	})[0]
	if ui.Checkbox(e.Enabled(), mixed) {
		p.Report(p.Editor.EnableSelection(mixed || !e.Enabled()))
	}
	ui.Tooltip("Turns all the selected entities on or off.", "")
	imgui.SameLineV(0, ui.Px(4))
	imgui.AlignTextToFramePadding()
	ui.Heading(fmt.Sprint(len(p.all), " entities"), 1)
	ui.Observe(fmt.Sprint(len(p.all), " entities"))
	p.positions(e)
	for _, t := range p.types {
		if c := e.Component(t); c != nil {
			p.component(c)
		}
	}
	if p.more {
		imgui.Dummy(ui.PxV(0, 2))
		ui.Wrapped(ui.DimInk, "Components that only some of them have are not shown.")
	}
}

func (p *Panel) positions(e *scene.Entity) {
	at := e.Position()
	position := &boundField{Field: positionField, key: "Position", value: field.VecOf(at), multiple: true, set: func(v field.Value) error {
		to, err := fillMissing(v, field.VecOf(at)).AsVec()
		given := func(part int, n *fixed.Num) *fixed.Num {
			if v.Items[part].Shape == field.NullShape {
				return nil
			}
			return n
		}
		if err != nil {
			return err
		}
		return p.Editor.PlaceSelection(given(0, &to.X), given(1, &to.Y))
	}}
	position.mixed = p.cachedMixed(positionField, func() (parts [2]bool) {
		for _, other := range p.all {
			own := other.Position()
			parts = [2]bool{parts[0] || own.X != at.X, parts[1] || own.Y != at.Y}
		}
		return parts
	})
	position.remember = func() func() error {
		return restorer(p.all, (*scene.Entity).Position, func(e *scene.Entity, was fixed.Vec) error { e.SetPosition(was); return nil })
	}
	p.row(position, false, func() {
		p.Command("Reset", "Moves each entity to its parent's position, or to 0, 0 if it has no parent.", true, func() error {
			return p.Editor.ForSelection("Reset Position", func(e *scene.Entity) error { e.SetLocalPosition(fixed.Vec{}); return nil })
		})
	})
}

// fillMissing returns a pair whose null parts are taken from another pair.
func fillMissing(pair, other field.Value) field.Value {
	pair.Items = slices.Clone(pair.Items)
	for i, part := range pair.Items {
		if part.Shape == field.NullShape {
			pair.Items[i] = other.Items[i]
		}
	}
	return pair
}

// restorer records a value of each item, and returns a function that sets all the values back.
func restorer[T, V any](all []T, get func(T) V, set func(T, V) error) func() error {
	was := ui.Map(all, get)
	return func() (err error) {
		for i, one := range all {
			err = errors.Join(err, set(one, was[i]))
		}
		return err
	}
}

// sharedField draws a field of a component that all the selected entities have.
func (p *Panel) sharedField(c scene.Component, f *field.Field) {
	if f.Computed && f.Kind == field.RowsKind { // Cells, belts and the like are no setting to share.
		return
	}
	all := p.componentsOf(c.Type())
	s := &boundField{
		Field: f, component: c, key: c.Type().Name + "." + f.Name, value: scene.Value(c, f), multiple: true,
		mixed: p.cachedMixed(f, func() [2]bool { return scene.Mixed(all, f) }),
		set:   func(v field.Value) error { return scene.SetAll(all, f.Name, v) },
		remember: func() func() error {
			return restorer(all, func(c scene.Component) field.Value { return scene.Value(c, f) },
				func(c scene.Component, was field.Value) error { return scene.Set(c, f.Name, was) })
		},
	}
	p.row(s, false, func() {
		if ui.MenuItem("Reset", "", "Resets the field to its default in all the selected entities.", !f.ReadOnly) {
			p.commit(s, f.Default)
		}
		if s.isMixed() && ui.MenuItem("Make All Alike", "", "Gives them all the value of "+c.Entity().Name()+", which was picked last.", !f.ReadOnly) {
			p.commit(s, s.value)
		}
	})
}
