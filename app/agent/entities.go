package agent

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/game/scripting"
	"tilewright/world/game/sequence"
	"tilewright/world/scene"
)

const defaultLimit = 500

func (c *client) entity(v field.Value) (*scene.Entity, error) {
	return scripting.EntityOf(c.editor.Scene, v)
}

// requiredEntity reads the argument "entity", which must be given.
func (c *client) requiredEntity(args field.Value) (*scene.Entity, error) {
	e, err := arg(args, "entity", c.entity, nil)
	if err == nil && e == nil {
		err = errors.New("entity: needs a name or an id")
	}
	return e, err
}

func entityRef(id scene.ID, name string) field.Value {
	return field.Object().With("id", field.NumberOf(id)).With("name", field.TextOf(name))
}

// toJSONValue prepares data for an agent. Entities get their ids, since names need not be unique, and infinities
// become text.
func toJSONValue(v field.Value) field.Value {
	switch {
	case v.Shape == field.EntityShape:
		return entityRef(scene.ID(v.Number), v.Text)
	case v.Shape == field.NumberShape && math.IsInf(v.Number, 0):
		return field.TextOf(v.Describe())
	}
	v.Items = field.ListFrom(v.Items, toJSONValue).Items
	return v
}

// summary is an entity's id, name, parent and component types.
func summary(e *scene.Entity) field.Value {
	entry := entityRef(e.ID(), e.Name())
	if e.Parent() != nil {
		entry.Add("parent", field.NumberOf(e.Parent().ID()))
	}
	types := field.ListFrom(e.Components(), func(c scene.Component) field.Value { return field.TextOf(c.Type().Name) })
	return entry.With("components", types)
}

func (c *client) listEntities(_ context.Context, args field.Value) (mcp.Content, error) {
	offset, badOffset := arg(args, "offset", intFrom(0, scene.MaxEntities), 0)
	limit, badLimit := arg(args, "limit", intFrom(0, scene.MaxEntities), defaultLimit)
	only, badType := arg(args, "component", func(v field.Value) (*scene.Type, error) { return scene.TypeNamed(v.Text) }, nil)
	if err := errors.Join(badOffset, badLimit, badType); err != nil {
		return nil, err
	}
	ed, listed, total := c.editor, field.ListOf(), 0
	for e := range ed.Scene.Entities() {
		if only != nil && e.Component(only) == nil {
			continue
		}
		total++
		if total > offset && len(listed.Items) < limit {
			listed.Items = append(listed.Items, summary(e))
		}
	}
	answer := field.Object().With("scene", field.TextOf(ed.Title())).With("playing", field.BoolOf(ed.Game.Playing()))
	if selected := ed.Selected(); selected != nil {
		answer.Add("selected", field.NumberOf(selected.ID()))
	}
	return data(answer.With("total", field.NumberOf(total)).With("entities", listed)), nil
}

func (c *client) getEntity(_ context.Context, args field.Value) (mcp.Content, error) {
	e, err := c.requiredEntity(args)
	if err != nil {
		return nil, err
	}
	components := field.Object()
	for _, component := range e.Components() {
		components.Add(component.Type().Name, fieldsOf(component))
	}
	children := field.ListFrom(e.Children(), func(child *scene.Entity) field.Value { return field.NumberOf(child.ID()) })
	return data(summaryWithProblems(e).With("position", field.VecOf(e.LocalPosition())).With("worldPosition", field.VecOf(e.Position())).
		With("enabled", field.BoolOf(e.Enabled())).With("hidden", field.BoolOf(e.Hidden())).
		With("children", children).With("components", components)), nil
}

// fieldsOf reads a component's fields, but for its internal ones, in a form that entity_set accepts.
func fieldsOf(c scene.Component) field.Value {
	fields := field.Object()
	for _, f := range c.Type().Fields {
		if f.Hidden && f.ReadOnly {
			continue
		}
		value, size := scene.Value(c, f), 0
		for _, item := range value.Items {
			size += len(item.Text)
		}
		if value.Shape == field.EntityShape { // An id can be given back to entity_set; a name may be ambiguous.
			value = field.NumberOf(value.Number)
		} else if size > maxAnswerBytes { // The note is an object, so that it cannot be set as the value by mistake.
			value = field.Object().With("leftOut", field.TextOf(fmt.Sprintf("%d rows; read parts of it with script_run", len(value.Items))))
		}
		fields.Add(f.Name, toJSONValue(value))
	}
	return fields
}

// summaryWithProblems adds what is wrong with the entity's components, so that an agent hears of a missing image at
// once.
func summaryWithProblems(e *scene.Entity) field.Value {
	var problems []string
	for _, c := range e.Components() {
		for _, p := range scene.Problems(c) {
			problems = append(problems, c.Type().Name+": "+p.Field+": "+p.Cause)
		}
	}
	if problems == nil {
		return summary(e)
	}
	return summary(e).With("problems", field.TextsOf(problems))
}

func (c *client) createEntity(_ context.Context, args field.Value) (mcp.Content, error) {
	parent, err := arg(args, "parent", c.entity, nil)
	if err != nil {
		return nil, err
	}
	s := c.editor.Scene
	built, err := s.Build(parent, field.ListOf(args.Without("parent")), scene.Source{Context: s.Context()})
	if err != nil {
		return nil, err
	}
	return data(summaryWithProblems(built[0])), nil
}

func (c *client) setEntity(_ context.Context, args field.Value) (mcp.Content, error) {
	e, err := c.requiredEntity(args)
	if err != nil {
		return nil, err
	}
	name, badName := arg(args, "name", field.Value.AsText, e.Name())
	enabled, badEnabled := arg(args, "enabled", field.Value.AsBool, e.Enabled())
	hidden, badHidden := arg(args, "hidden", field.Value.AsBool, e.Hidden())
	parent, badParent := arg(args, "parent", c.entity, nil)
	position, badPosition := arg(args, "position", field.Value.AsVec, e.LocalPosition())
	if err := errors.Join(badName, badEnabled, badHidden, badParent, badPosition); err != nil {
		return nil, err
	}
	err = e.Scene().Do("Set", func() error { // All of the changes are made or none, during play too.
		if err := sequence.Rename(e, name); err != nil {
			return err
		}
		e.SetEnabled(enabled)
		e.SetHidden(hidden)
		if args.Has("parent") {
			if err := e.SetParent(parent); err != nil {
				return err
			}
		}
		if args.Get("position").Shape != field.NullShape {
			if err := editor.Place(e, e.Parent().Position().Add(position)); err != nil {
				return err
			}
		}
		return setComponents(e, args.Get("components"))
	})
	if err != nil {
		return nil, err
	}
	return data(summaryWithProblems(e)), nil
}

func (c *client) deleteEntity(_ context.Context, args field.Value) (mcp.Content, error) {
	e, err := c.requiredEntity(args)
	if err != nil {
		return nil, err
	}
	e.Destroy()
	return data(field.Object().With("deleted", entityRef(e.ID(), e.Name()))), nil
}

// setComponents adds, changes or, for a null value, removes each of the named components.
func setComponents(e *scene.Entity, components field.Value) error {
	if components.Shape != field.ObjectShape && components.Shape != field.NullShape {
		return fmt.Errorf("components: %w", components.Wants(`an object such as {"Sprite": {}}`))
	}
	for name, fields := range components.Members {
		c, err := e.GetComponent(name)
		switch {
		case err != nil:
		case fields.Shape == field.NullShape:
			err = e.RemoveComponent(name)
		case c == nil:
			_, err = e.AddComponent(name, fields)
		default:
			if err = setFields(c, fields); err != nil {
				err = fmt.Errorf("%s: %s: %w", e.Name(), c.Type().Name, err)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// setFields sets fields in the order of their declaration, because JSON objects have no order and some fields depend
// on others: Turns needs Tiles to be set first.
func setFields(c scene.Component, fields field.Value) error {
	if fields.Shape != field.ObjectShape {
		return fields.Wants("its fields in { }")
	}
	place := func(name string) int { return slices.Index(c.Type().Fields, c.Type().Field(name)) }
	for _, name := range slices.SortedFunc(slices.Values(fields.Keys), func(a, b string) int { return place(a) - place(b) }) {
		if err := scene.Set(c, name, fields.Get(name)); err != nil {
			return err
		}
	}
	return nil
}
