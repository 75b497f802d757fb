package tiled

import (
	"cmp"
	"slices"

	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// carryEntity carries how an entity differs from what its map, layer or object says.
func (w *writer) carryEntity(holder, own *node, e *scene.Entity, outer shade) {
	said, is := w.said(holder, own, outer), w.describe(holder, own, e)
	if holder.tag == objectTag && !w.named[e.ID()] && w.goesByLabel(scene.Get[*mapobject.MapObject](e)) {
		said, is = said.Without("name"), is.Without("name")
	}
	set, was := differences(said, is)
	if len(set.Keys) > 0 {
		put(w.carry(holder), setKey, set)
		put(w.carry(holder), wasKey, was)
	}
	order, opened := is.Get("components").Keys, patched(said, set, was).Get("components").Keys
	if !slices.Equal(order, opened) && !slices.Equal(inTurn(order), inTurn(opened)) {
		w.carry(holder).Add(orderKey, field.TextsOf(order))
	}
}

// inTurn leaves out the names of the components whose order means nothing.
func inTurn(components []string) []string {
	return slices.DeleteFunc(slices.Clone(components), func(name string) bool {
		t, err := scene.TypeNamed(name)
		return err != nil || t.IsDataOnly()
	})
}

// withOrder is an entity with its components in the order of a list of names. Any others come first.
func withOrder(entity, order field.Value) field.Value {
	if len(order.Items) == 0 {
		return entity
	}
	place := func(name string) int { return slices.IndexFunc(order.Items, field.TextOf(name).Equal) }
	components, sorted := entity.Get("components"), field.Object()
	for _, name := range slices.SortedStableFunc(slices.Values(components.Keys), func(a, b string) int { return cmp.Compare(place(a), place(b)) }) {
		sorted.Add(name, components.Get(name))
	}
	return entity.With("components", sorted)
}

// describe is an entity as said would have it, were the file to say it all.
func (w *writer) describe(holder, own *node, e *scene.Entity) field.Value {
	data := e.DescribeAlone(scene.Form{Dir: w.dir, Omit: func(c scene.Component, f *field.Field) bool {
		m, isTilemap := c.(*tilemap.Tilemap)
		return c.Type() == Type || w.furnished(holder, own, c, f) || isTilemap && (f.Name == "Tiles" || f.Name == "Turns" || f.Name == "Solid" && !m.Solid ||
			m == w.root && (f.Name == "Image" || f.Name == "MoreTilesets" || m.Image != "" && (f.Name == "Columns" || f.Name == "Rows")))
	}}).Without("position")
	if !w.named[e.ID()] && !e.NeedsID() {
		data = data.Without("id")
	}
	components := data.Get("components").Without(Type.Name)
	for _, t := range propertyTypes {
		if p := mapobject.PropertiesOf(e, t); p != nil && len(p.Rows) == 0 && mapobject.Inherits(e, t) { // Opening gives it back.
			components = components.Without(t.Name)
		}
	}
	if len(components.Keys) > 0 {
		return data.With("components", components)
	}
	return data.Without("components")
}
