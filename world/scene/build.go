package scene

import (
	"fmt"
	"slices"
	"strings"

	"tilewright/world/field"
)

// Source says how to read entities from data.
type Source struct {
	// Context gives the folder that paths are relative to.
	Context field.Context
	// Stored means that the data is a file's: its ids are kept, and so is whatever this
	// version does not know. Otherwise that is an error, and entities get new ids.
	Stored bool
}

// builder makes entities first and sets fields last, so that a field can name any of them.
type builder struct {
	scene           *Scene
	context         field.Context
	keepIDs, strict bool
	renamed         map[ID]ID // from ids in the data
	planned         []plannedComponent
	// scope is the copy that is being built: names mean its own entities first.
	scope *Entity
}

type plannedComponent struct {
	component Component
	fields    field.Value
	scope     *Entity
}

// Build makes entities from a list in the form that Describe writes, as one undo step.
func (s *Scene) Build(parent *Entity, list field.Value, source Source) ([]*Entity, error) {
	b := builder{scene: s, context: source.Context, keepIDs: source.Stored, strict: !source.Stored}
	return b.build(parent, list)
}

func (b *builder) build(parent *Entity, list field.Value) (built []*Entity, err error) {
	b.renamed = map[ID]ID{}
	err = b.scene.Do("Create", func() error {
		if b.keepIDs {
			b.scene.reserve(highestID(list))
		}
		if built, err = b.entities(b.scene.orRoot(parent), list); err != nil {
			return err
		}
		return b.finish()
	})
	if err != nil {
		return nil, err
	}
	return built, nil
}

func highestID(list field.Value) (highest ID) {
	for _, data := range list.Items {
		id, _ := data.Get("id").AsInt() // Checked when the entity is made.
		highest = max(highest, ID(max(id, 0)), highestID(data.Get("children")))
	}
	return highest
}

func (b *builder) entities(parent *Entity, list field.Value) ([]*Entity, error) {
	if list.Shape != field.ListShape && list.Shape != field.NullShape {
		return nil, list.Wants("a list of entities")
	}
	built := make([]*Entity, len(list.Items))
	for i, data := range list.Items {
		var err error
		if built[i], err = b.entity(parent, data); err != nil {
			return nil, err
		}
	}
	return built, nil
}

var entityKeys = []string{"id", "name", "position", "enabled", "hidden", "prefab", "components", "children"}

// FoldKeys respells an object's keys that differ from known ones only in letter case.
func FoldKeys(data field.Value, known []string) field.Value {
	data.Keys = slices.Clone(data.Keys)
	for i, key := range data.Keys {
		if lower := strings.ToLower(key); slices.Contains(known, lower) && !data.Has(lower) {
			data.Keys[i] = lower
		}
	}
	return data
}

func (b *builder) entity(parent *Entity, data field.Value) (*Entity, error) {
	if data.Shape != field.ObjectShape {
		return nil, data.Wants("an entity in { }")
	}
	data = FoldKeys(data, entityKeys)
	if !data.Has("name") {
		return nil, data.Errorf(`an entity needs a "name"`)
	}
	name, err := data.Get("name").AsText()
	if err != nil {
		return nil, fmt.Errorf("name: %w", err)
	}
	var written, wanted int
	if data.Has("id") {
		if written, err = data.Get("id").AsInt(); err != nil || written < 0 {
			return nil, fmt.Errorf("%s: id: %w", name, data.Get("id").Wants("a whole number from 1"))
		}
	}
	if b.keepIDs {
		wanted = written
	}
	e, err := b.scene.spawn(name, parent, ID(wanted))
	if err != nil {
		return nil, data.Blame(err)
	}
	if _, taken := b.renamed[ID(written)]; !taken {
		b.renamed[ID(written)] = e.id
	}
	if b.scope == nil && (!b.keepIDs || data.Has("prefab")) {
		b.scope = e
		defer func() { b.scope = nil }()
	}
	if err := b.fill(e, data); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	_, err = b.entities(e, data.Get("children"))
	return e, err
}

func (b *builder) fill(e *Entity, data field.Value) error {
	for key, value := range data.Members {
		if err := b.member(e, key, value); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
	}
	components := data.Get("components")
	if components.Shape != field.ObjectShape && components.Shape != field.NullShape {
		return fmt.Errorf("components: %w", components.Wants("an object such as {\"Sprite\": {}}"))
	}
	for name, fields := range components.Members {
		switch t, err := TypeNamed(name); {
		case err == nil && e.Component(t) != nil:
			return fields.Errorf("%s is given twice", t.Name)
		case err == nil:
			b.plan(e, t, fields)
		case b.strict:
			return fields.Blame(err)
		default:
			e.extraComponents.Add(name, fields)
		}
	}
	return nil
}

func (b *builder) member(e *Entity, key string, value field.Value) error {
	switch key {
	case "position":
		local, err := value.AsVec()
		e.SetLocalPosition(local)
		return err
	case "enabled":
		on, err := value.AsBool()
		e.SetEnabled(on)
		return err
	case "hidden":
		hidden, err := value.AsBool()
		e.SetHidden(hidden)
		return err
	case "prefab":
		path, err := b.context.Resolve(value.Text)
		e.setTraits("", func(t *traits) { t.prefab = path })
		return value.Blame(err)
	}
	if !slices.Contains(entityKeys, key) {
		if b.strict {
			return value.Blame(field.Unknown("entity setting", key, entityKeys))
		}
		e.extra.Add(key, value)
	}
	return nil
}

func (b *builder) plan(e *Entity, t *Type, fields field.Value) {
	b.planned = append(b.planned, plannedComponent{e.attach(t), fields, b.scope})
}

func (b *builder) finish() error {
	b.context.Entities = b
	for i := 0; i < len(b.planned); i++ { // It grows as components bring those that they need.
		p := b.planned[i]
		e, t := p.component.Entity(), p.component.Type()
		b.scope = p.scope
		for _, name := range t.Needs {
			if needed, err := TypeNamed(name); err == nil && e.Component(needed) == nil {
				b.plan(e, needed, field.Value{})
			}
		}
		if err := b.setFields(p.component, p.fields); err != nil {
			return fmt.Errorf("%s: %s: %w", e.name, t.Name, err)
		}
	}
	for _, p := range b.planned {
		given := func(name string) bool {
			return slices.ContainsFunc(p.fields.Keys, func(key string) bool { return field.SameName(name, key) })
		}
		if finisher, ok := p.component.(Finisher); ok {
			if err := finisher.Finish(given); err != nil {
				return fmt.Errorf("%s: %s: %w", p.component.Entity().name, p.component.Type().Name, p.fields.Blame(err))
			}
		}
	}
	return nil
}

// setFields goes in the order declared, whatever the order given: Turns needs Tiles first.
func (b *builder) setFields(c Component, fields field.Value) error {
	if fields.Shape != field.ObjectShape && fields.Shape != field.NullShape {
		return fields.Wants("its fields in { }")
	}
	given := make(map[*field.Field]field.Value, len(fields.Keys))
	for name, value := range fields.Members {
		f, err := fieldNamed(c.Type(), name)
		if _, twice := given[f]; twice {
			return value.Errorf("%s is given twice", f.Name)
		}
		switch {
		case err == nil && f.ReadOnly:
			return value.Errorf("%s can be read but not set", f.Name)
		case err == nil:
			given[f] = value
		case b.strict:
			return value.Blame(err)
		case c.base().extra == nil:
			c.base().extra = new(field.Object().With(name, value))
		default:
			c.base().extra.Add(name, value)
		}
	}
	for _, f := range c.Type().Fields {
		value, ok := given[f]
		if !ok {
			continue
		}
		if id, ok := b.renamed[ID(value.Number)]; ok && f.Kind == field.EntityKind && value.Shape == field.NumberShape {
			value.Number = float64(id)
		}
		if _, err := store(b.context, c, f, value); err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return nil
}

// IDOf implements field.Entities.
func (b *builder) IDOf(name string) ID {
	if b.scope != nil {
		for e := range b.scope.Tree() {
			if e.name == name {
				return e.id
			}
		}
	}
	return b.scene.IDOf(name)
}

// NameOf implements field.Entities.
func (b *builder) NameOf(id ID) (string, bool) { return b.scene.NameOf(id) }

// Duplicate makes a copy of the entity and all inside it, just after it.
func (e *Entity) Duplicate() (*Entity, error) {
	var twin *Entity
	err := e.scene.Do("Duplicate "+e.name, func() error {
		b := builder{scene: e.scene}
		built, err := b.build(e.Parent(), field.ListOf(e.Describe(Form{Expanded: true})))
		if err != nil {
			return err
		}
		twin = built[0]
		twin.SetName(e.scene.FreeName(e.name))
		return twin.MoveTo(e.Parent(), e.Index()+1)
	})
	return twin, err
}

// FreeName is a name like the one wanted that no entity has: "Crate", then "Crate 2".
func (s *Scene) FreeName(wanted string) string {
	taken := map[string]bool{}
	for e := range s.Entities() {
		taken[e.name] = true
	}
	stem := wanted
	if trimmed := strings.TrimRight(wanted, "0123456789"); strings.HasSuffix(trimmed, " ") {
		stem = strings.TrimSuffix(trimmed, " ")
	}
	for n := 2; taken[wanted]; n++ {
		wanted = fmt.Sprintf("%s %d", stem, n)
	}
	return wanted
}

// Strangers explains each component and field of an entity that this version does not know.
// They are kept, and written back on save.
func (e *Entity) Strangers() []error {
	var found []error
	for key, value := range e.extra.Members {
		found = append(found, value.Blame(field.Unknown("entity setting", key, entityKeys)))
	}
	for name, fields := range e.extraComponents.Members {
		_, err := TypeNamed(name)
		found = append(found, fields.Blame(err))
	}
	for _, c := range e.components {
		if extra := c.base().extra; extra != nil {
			for name, value := range extra.Members {
				_, err := fieldNamed(c.Type(), name)
				found = append(found, value.Errorf("%s: %w", c.Type().Name, err))
			}
		}
	}
	return found
}
