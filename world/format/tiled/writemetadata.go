package tiled

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// storeEntityDiff stores in an element's metadata how the entity differs from the one that the element implies.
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

// orderSensitive filters a list of components' names down to those whose order affects play.
func inTurn(components []string) []string {
	return slices.DeleteFunc(slices.Clone(components), func(name string) bool {
		t, err := scene.TypeNamed(name)
		return err != nil || t.IsDataOnly()
	})
}

// withOrder sorts an entity's components by a list of names. Components that are not listed come first.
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

// describe describes the actual entity in the same form as impliedEntity, so that the two can be compared. It leaves
// out what the elements store in other ways, such as positions, cells and tilesets.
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
		if p := mapobject.PropertiesOf(e, t); p != nil && len(p.Rows) == 0 && mapobject.Inherits(e, t) { // Opening the map adds it again.
			components = components.Without(t.Name)
		}
	}
	if len(components.Keys) > 0 {
		return data.With("components", components)
	}
	return data.Without("components")
}

// fillsWorldMap says whether the map is the only entity in its World Map. Then the world file stores its position.
func (w *writer) alone() bool {
	return w.holder != nil && len(w.tops) == 1 && w.tops[0] == w.root.Entity()
}

// describeSurroundings describes a list of entities, with null in place of the map that is among or inside them.
func (w *writer) around(entities []*scene.Entity) field.Value {
	list, form := field.ListOf(), scene.Form{Dir: w.dir}
	for _, e := range entities {
		var data field.Value
		if root := w.root.Entity(); w.numbers[e.ID()] != 0 {
			continue
		} else if !root.Within(e) {
			data = e.Describe(form)
			if w.holder != nil && e.Parent() == nil {
				data = data.With("position", field.VecOf(e.Position().Sub(w.holder.Position())))
			}
		} else if e != root {
			data = e.DescribeAlone(form).With("children", w.around(e.Children()))
		}
		list.Items = append(list.Items, data)
	}
	return list
}

// storeTilesetMetadata stores which of the scene's tilesets each of the map's tilesets stands in for, and the settings
// of embedded tilesets that Tiled has no place for.
func (w *writer) carryTilesets(m *node, sets writtenSets) error {
	var mentions []byte
	for _, carried := range w.carried {
		mentions = append(mentions, disk.FormatJSON(*carried)...)
	}
	var standIns, settings, edits field.Value
	reopened, err := readTilesets(m, w.dir, w.scene.Art)
	if err != nil {
		return fmt.Errorf("%v; Save As .scene.json", err)
	}
	for _, name := range w.scene.Art.Embedded() {
		cut := w.scene.Art.Entry(name).Tileset
		encoded, err := cut.Encode(w.dir)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(sets, func(set written) bool { return set.Sheet != nil && set.Sheet.Name == name })
		switch quoted := bytes.Trim(disk.FormatJSON(field.TextOf(relative(w.dir, name))), "\"\n"); {
		case i >= 0 && sets[i].from == nil:
			if err := w.carryEdits(&edits, reopened[i], encoded, sets[i].asRead); err != nil {
				return err
			}
		case i >= 0 || bytes.Contains(mentions, quoted) || slices.Contains(w.spare, name):
			put(&settings, relative(w.dir, name), encoded)
		}
	}
	for i, set := range sets {
		if set.pieces != nil {
			var kinds []int
			for _, piece := range set.pieces {
				kinds = append(kinds, piece.Tile())
			}
			w.carry(m).Add(piecesKey, field.Object().With(relative(w.dir, reopened[i].name), numbersOf(kinds...)))
		}
		if set.from == nil {
			continue
		}
		from := field.Object().With("image", field.TextOf(relative(w.dir, set.from.Name)))
		if set.alike && !w.carries() && reopened[i].name == set.from.Name { // It needs no stand-in, so later edits in Tiled take effect.
			from = field.Object()
		}
		if set.from.Columns|set.from.Rows != 0 {
			from = from.With("columns", field.NumberOf(set.from.Columns)).With("rows", field.NumberOf(set.from.Rows))
		}
		if size := set.from.TileSize; size.X > 0 {
			from = from.With("tileWidth", field.NumberOf(size.X)).With("tileHeight", field.NumberOf(size.Y))
		}
		put(&standIns, relative(w.dir, reopened[i].name), from)
	}
	for i, name := range w.spare {
		if name != "" {
			standIns.Add(relative(w.dir, reopened[len(sets)+i].name), field.Object().With("image", field.TextOf(relative(w.dir, name))))
		}
	}
	if len(w.spare) > 0 {
		w.carry(m).Add(spareKey, field.NumberOf(len(w.spare)))
	}
	put(w.carry(m), tilesetsKey, settings)
	put(w.carry(m), editsKey, edits)
	put(w.carry(m), standInsKey, standIns)
	return nil
}

// storeTilesetDiff adds to edits how the actual tileset differs from the one that reopening the file would give.
func (w *writer) carryEdits(edits *field.Value, reopened tileset, is field.Value, cutAlike bool) error {
	said, err := reopened.cut.Encode(w.dir)
	if cutAlike {
		said, is = said.Without(cutKeys...), is.Without(cutKeys...)
	}
	put(edits, relative(w.dir, reopened.name), editBetween(withTiles(said.Without("image")), withTiles(is.Without("image"))))
	return err
}
