package scene

import (
	"errors"
	"fmt"
	"slices"

	"tilewright/world/field"
	"tilewright/world/progress"
)

// components gives an entity the blank components that its data and its original call for, and plans their fields.
func (b *builder) components(e, original *Entity, data field.Value) error {
	components := data.Get("components")
	if components.Shape != field.ObjectShape && components.Shape != field.NullShape {
		return fmt.Errorf("components: %w", components.Wants("an object such as {\"Sprite\": {}}"))
	}
	if original == nil && e.prefab != "" {
		return nil // The prefab cannot be read, so its overrides are kept unapplied.
	}
	given := map[*Type]field.Value{}
	var order []*Type
	for name, fields := range components.Members {
		t, err := TypeNamed(name)
		switch {
		case slices.Contains(order, t):
			return fields.Errorf("%s is given twice", t.Name)
		case err == nil:
			given[t], order = fields, append(order, t)
		case b.strict:
			return fields.WrapError(err)
		default:
			e.unknownComponents = e.unknownComponents.With(name, fields)
		}
	}
	if original != nil {
		b.inheritComponents(e, original, data, given)
	}
	for _, t := range order {
		if original.Component(t) == nil {
			b.plan(e, t, given[t])
		}
	}
	return nil
}

// plan adds a blank component whose fields finish will set.
func (b *builder) plan(e *Entity, t *Type, fields field.Value) {
	b.planned = append(b.planned, plannedComponent{e.Attach(t), nil, fields, b.scope})
}

// finish sets the fields of every planned component, and then runs their Finishers.
func (b *builder) finish() error {
	b.context.Entities = b
	for i := 0; i < len(b.planned); i++ { // The list grows as components add those that they need.
		p := b.planned[i]
		e, t := p.component.Entity(), p.component.Type()
		if err := progress.Advance(b.scene.ctx, 1); err != nil {
			return err
		}
		b.scope = p.scope
		for _, name := range t.Needs {
			if needed, err := TypeNamed(name); err == nil && e.Component(needed) == nil {
				b.plan(e, needed, field.Value{})
			}
		}
		if err := b.setFields(p.component, p.original, p.fields); err != nil {
			return fmt.Errorf("%s: %s: %w", e.name, t.Name, err)
		}
	}
	for _, p := range b.planned {
		p.component.Entity().orderComponents()
		given := func(name string) bool {
			return p.original != nil || slices.ContainsFunc(p.fields.Keys, func(key string) bool { return field.SameName(name, key) })
		}
		if finisher, ok := p.component.(Finisher); ok {
			if err := finisher.Finish(given); err != nil {
				return fmt.Errorf("%s: %s: %w", p.component.Entity().name, p.component.Type().Name, p.fields.WrapError(err))
			}
		}
	}
	return nil
}

// setFields sets a component's fields from the data, or else from its original. It goes in the order that the
// fields are declared, because one may depend on an earlier one, as a Tilemap's Turns does on its Tiles.
func (b *builder) setFields(c, original Component, fields field.Value) error {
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
			return value.WrapError(err)
		default:
			c.base().keepUnknown(name, value)
		}
	}
	for _, f := range c.Type().Fields {
		value, ok := given[f]
		_, partly := asPartlyOverridable(c, f)
		switch {
		case partly && value.Shape == field.ObjectShape:
			if err := storeOverrides(b.context, c, original, f, value); err != nil {
				return fmt.Errorf("%s: %w", f.Name, err)
			}
			continue
		case ok:
		case original != nil && differs(c, original, f):
			value = inheritedValue(c, original, f)
		default:
			continue
		}
		if id, ok := b.builtIDs[ID(value.Number)]; ok && f.Kind == field.EntityKind && value.Shape == field.NumberShape {
			value.Number = float64(id)
		} else if b.section != nil && f.Kind == field.EntityKind && value.Shape == field.NumberShape {
			value = field.DeletedEntity() // In the scene, that id may be another level's.
		}
		b.inheriting = !ok
		_, err := store(b.context, c, f, value)
		if err != nil && f.Kind == field.EntityKind && !b.strict && (b.sawCopy || !b.keepIDs) {
			c.base().keepUnknown(f.Name, value) // The value may name a part that a prefab has lost.
			lost, _ := value.AsInt()            // If the value is a name, this is 0.
			b.scene.Reserve(ID(max(lost, 0)))
		} else if err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return nil
}

// keepUnknown holds on to a field's value that cannot be used, so that saving writes it back.
func (b *Base) keepUnknown(name string, value field.Value) {
	if b.unknownFields == nil {
		b.unknownFields = new(field.Value)
	}
	b.unknownFields = new(b.unknownFields.With(name, value))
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
	if b.section != nil {
		return b.sectionNames[name]
	}
	if outside := b.scene.findOutside(name); outside != nil {
		return outside.id
	}
	return 0
}

// NameOf implements field.Entities.
func (b *builder) NameOf(id ID) (string, bool) { return b.scene.NameOf(id) }

// errUndo makes Do undo an edit that did not fail.
var errUndo = errors.New("taken back")

// RunFinishers lets each component from a snapshot or a saved game prepare itself, as one from a file does. Any writes to
// the scene are then undone, since the fields already hold the results of the same writes.
func RunFinishers(s *Scene) {
	_ = s.Do("", func() error {
		for e := range s.WithParked() {
			for _, c := range e.components {
				if finisher, ok := c.(Finisher); ok {
					_ = finisher.Finish(func(string) bool { return true }) // Any error did not stop the game that they came from either.
				}
			}
		}
		return errUndo
	})
}
