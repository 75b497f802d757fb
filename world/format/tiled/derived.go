package tiled

import (
	"cmp"
	"slices"
	"strconv"

	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/scene"
)

// A derived property is a custom property that tells engines about a field, such as "solid" on a layer. The element's
// metadata lists those with the values that were written. Opening the map takes them off the element again, and gives
// a value that was changed in Tiled to its field.

// derive adds a derived property to an element, unless the user has a property of that name there.
func derive(n *node, metadata *field.Value, name, kind, value string) {
	if propertyNamed(n, name) != nil {
		return
	}
	p := element("property", "name", name)
	p.change("type", "string", kind)
	p.set("value", value)
	addProperty(n, p)
	*metadata = metadata.With(derivedKey, metadata.Get(derivedKey).With(name, field.TextOf(value)))
}

func propertyNamed(owner *node, name string) *node {
	return cmp.Or(owner.child("properties").filter(func(p *node) bool { return p.tag == "property" && p.get("name") == name })...)
}

func addProperty(owner, p *node) {
	if owner.child("properties") == nil {
		owner.children = slices.Insert(owner.children, 0, element("properties"))
	}
	owner.child("properties").add(p)
}

func removeProperty(owner, p *node) {
	if p == nil {
		return
	}
	list := owner.child("properties")
	list.remove(func(child *node) bool { return child == p })
	owner.remove(func(child *node) bool { return child == list && len(list.children) == 0 })
}

// derivedValue is a derived property's text as it was written and as it is now. A removed property has no text.
type derivedValue struct{ was, now string }

// takeDerived removes the derived properties from an element, and returns them by name.
func takeDerived(n *node, metadata field.Value) (taken map[string]derivedValue) {
	for name, was := range metadata.Get(derivedKey).Members {
		if taken == nil {
			taken = map[string]derivedValue{}
		}
		p := propertyNamed(n, name)
		taken[name] = derivedValue{was.Text, p.get("value")}
		removeProperty(n, p)
	}
	return taken
}

// colliderProperties are the derived properties of a collider's shape, with the fields that they stand for.
var colliderProperties = []struct{ name, field string }{
	{CollidesProperty, "On"}, {"trigger", "Trigger"}, {OneWayProperty, "OneWay"}, {"pickup", "Pickup"}, {"message", "Message"}, {"layer", "Layer"},
}

// deriveCollider writes the fields that differ from their defaults. Every collider but a trigger has "collides".
func (w *writer) deriveCollider(n *node, c *body.Collider) {
	for _, p := range colliderProperties {
		f := body.ColliderType.Field(p.field)
		switch value := scene.Value(c, f); {
		case value.Equal(f.Default) && (p.field != "On" || c.Trigger):
		case value.Shape == field.BoolShape:
			derive(n, w.metadataOf(n), p.name, "bool", strconv.FormatBool(value.Bool))
		default:
			derive(n, w.metadataOf(n), p.name, "string", value.Text)
		}
	}
}

// followCollider gives a collider, which may be nil, the changes that were made to its derived properties.
func (r *reader) followCollider(n *node, c *body.Collider) error {
	for _, p := range colliderProperties {
		value, f := r.derived[n][p.name], body.ColliderType.Field(p.field)
		if value.now == value.was || c == nil {
			continue
		}
		given := field.TextOf(cmp.Or(value.now, f.Default.Text))
		if f.Default.Shape == field.BoolShape {
			given = field.BoolOf(value.now == "true")
		}
		if err := scene.Set(c, p.field, given); err != nil {
			return n.errorf("%s: %v", p.name, err)
		}
	}
	return nil
}
