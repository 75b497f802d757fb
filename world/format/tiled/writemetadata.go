package tiled

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/tilesets"
)

// storeEntityDiff stores in an element's metadata how the entity differs from the one that the element implies.
func (w *writer) storeEntityDiff(elem, cellLayer *node, e *scene.Entity, outer groupEffect) {
	implied, actual := w.impliedEntity(elem, cellLayer, outer), w.describe(elem, cellLayer, e)
	if elem.tag == objectTag && !w.named[e.ID()] && w.isUnnamed(scene.Get[*mapobject.MapObject](e)) {
		implied, actual = implied.Without("name"), actual.Without("name")
	}
	set, was := diff(implied, actual)
	if len(set.Keys) > 0 {
		addUnlessEmpty(w.metadataOf(elem), setKey, set)
		addUnlessEmpty(w.metadataOf(elem), wasKey, was)
	}
	order, opened := actual.Get("components").Keys, applyDiff(implied, set, was).Get("components").Keys
	if !slices.Equal(order, opened) && !slices.Equal(orderSensitive(order), orderSensitive(opened)) {
		w.metadataOf(elem).Add(orderKey, field.TextsOf(order))
	}
}

// orderSensitive filters a list of components' names down to those whose order affects play.
func orderSensitive(components []string) []string {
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
func (w *writer) describe(elem, cellLayer *node, e *scene.Entity) field.Value {
	data := e.DescribeAlone(scene.Form{Dir: w.dir, Section: w.section, Omit: func(c scene.Component, f *field.Field) bool {
		m, isTilemap := c.(*tilemap.Tilemap)
		return c.Type() == Type || w.isInElement(elem, cellLayer, c, f) || isTilemap && w.isInLayersOrTilesets(cellLayer, m, f)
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

// isInLayersOrTilesets says whether the map's layers or tilesets give a tilemap's field, so that the metadata need not.
func (w *writer) isInLayersOrTilesets(cellLayer *node, m *tilemap.Tilemap, f *field.Field) bool {
	switch f.Name {
	case "Tiles", "Turns":
		return true
	case "Solid":
		return !m.Solid || cellLayer != nil && w.marksSolid(m)
	case "Image", "MoreTilesets":
		return m == w.root
	case "Columns", "Rows":
		return m == w.root && m.Image != ""
	}
	return false
}

// form is how the metadata describes entities.
func (w *writer) form() scene.Form { return scene.Form{Dir: w.dir, Section: w.section} }

// fillsWorldMap says whether the map is the only entity in its level. Then the world file stores its position.
func (w *writer) fillsWorldMap() bool {
	return w.worldMap != nil && len(w.roots) == 1 && w.roots[0] == w.root.Entity()
}

// describeSurroundings describes a list of entities, with null in place of the map that is among or inside them.
func (w *writer) describeSurroundings(entities []*scene.Entity) field.Value {
	list, form := field.ListOf(), w.form()
	for _, e := range entities {
		var data field.Value
		if root := w.root.Entity(); w.numbers[e.ID()] != 0 {
			continue
		} else if !root.Within(e) {
			data = w.describeStored(e, e.LocalPosition())
		} else if e != root {
			data = e.DescribeAlone(form).With("children", w.describeSurroundings(e.Children()))
		}
		list.Items = append(list.Items, data)
	}
	return list
}

// storeTilesetMetadata stores which of the scene's tilesets each of the map's tilesets stands in for, and the settings
// of embedded tilesets that Tiled has no place for.
func (w *writer) storeTilesetMetadata(m *node, sets []outputTileset) error {
	mentions := sync.OnceValue(func() []byte { // Few maps need this, and it is slow for one with many objects.
		text := disk.FormatJSON(w.filesInPrefabs())
		for _, metadata := range w.metadata {
			text = append(text, disk.FormatJSON(*metadata)...)
		}
		return text
	})
	var standIns, settings, edits, autotiles field.Value
	reopened, err := readTilesets(m, w.dir, w.scene.Art)
	if err != nil {
		return fmt.Errorf("%v; Save As .scene.json", err)
	}
	for _, name := range w.scene.Art.Embedded() {
		def := w.scene.Art.Entry(name).Tileset
		encoded, err := def.Encode(w.dir)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(sets, func(set outputTileset) bool { return set.Sheet != nil && set.Sheet.Name == name })
		switch quoted := bytes.Trim(disk.FormatJSON(field.TextOf(relative(w.dir, name))), "\"\n"); {
		case i >= 0 && sets[i].original == nil:
			if err := w.storeTilesetDiff(&edits, reopened[i], def, sets[i]); err != nil {
				return err
			}
		case i >= 0 || bytes.Contains(mentions(), quoted) || slices.Contains(w.objectOnly, name):
			addUnlessEmpty(&settings, relative(w.dir, name), encoded)
		}
	}
	for i, set := range sets {
		if set.pieces != nil {
			autotiles.Add(relative(w.dir, reopened[i].name), numbersOf(set.First, set.Count))
		}
		if set.original == nil {
			continue
		}
		from := field.Object().With("image", field.TextOf(relative(w.dir, set.original.Name)))
		if set.reopensSame && !w.hasMetadata() && reopened[i].name == set.original.Name { // It needs no stand-in, so later edits in Tiled take effect.
			from = field.Object()
		}
		if from.Has("image") && set.Sheet != nil {
			from.Add(writtenKey, hashOfTiles(reopened[i].def))
		}
		addUnlessEmpty(&standIns, relative(w.dir, reopened[i].name), withCut(from, *set.original))
	}
	for i, name := range w.objectOnly {
		if name != "" {
			standIns.Add(relative(w.dir, reopened[len(sets)+i].name), field.Object().With("image", field.TextOf(relative(w.dir, name))))
		}
	}
	for i, set := range w.sortedSpriteSets() {
		from := field.Object().With("image", field.TextOf(relative(w.dir, set.ref.Name))).With(spritesKey, field.BoolOf(true))
		name := reopened[len(sets)+len(w.objectOnly)+i].name
		if set.ref.Name == "" {
			from = from.Without("image")
		}
		standIns.Add(relative(w.dir, name), withCut(from, set.ref))
	}
	addUnlessEmpty(w.metadataOf(m), autotilesKey, autotiles)
	if len(w.objectOnly) > 0 {
		w.metadataOf(m).Add(objectOnlyKey, field.NumberOf(len(w.objectOnly)))
	}
	addUnlessEmpty(w.metadataOf(m), tilesetsKey, settings)
	addUnlessEmpty(w.metadataOf(m), editsKey, edits)
	addUnlessEmpty(w.metadataOf(m), standInsKey, standIns)
	return nil
}

// withCut adds to a stand-in how the scene cuts its tileset.
func withCut(standIn field.Value, ref tilesets.Ref) field.Value {
	if ref.Columns|ref.Rows != 0 {
		standIn = standIn.With("columns", field.NumberOf(ref.Columns)).With("rows", field.NumberOf(ref.Rows))
	}
	if size := ref.TileSize; size.X > 0 {
		standIn = standIn.With("tileWidth", field.NumberOf(size.X)).With("tileHeight", field.NumberOf(size.Y))
	}
	return standIn
}

// filesInPrefabs lists the fields that may name a tileset in the map's copies of prefabs. The map stores only how a
// copy differs from its prefab, so the metadata need not mention them.
func (w *writer) filesInPrefabs() field.Value {
	list, inPrefab := field.ListOf(), map[*scene.Entity]bool{}
	for _, top := range w.roots {
		for e := range top.Tree() {
			if e.Prefab() == "" && !inPrefab[e.Parent()] {
				continue
			}
			inPrefab[e] = true
			for _, c := range e.Components() {
				for _, f := range c.Type().Fields {
					if f.Kind == field.FileKind || f.Name == "MoreTilesets" {
						list.Items = append(list.Items, f.Get(reflect.ValueOf(c), field.Context{Dir: w.dir}))
					}
				}
			}
		}
	}
	return list
}

// storeTilesetDiff adds to edits how the actual tileset differs from the one that reopening the file would give.
func (w *writer) storeTilesetDiff(edits *field.Value, reopened tileset, def *art.Tileset, set outputTileset) error {
	if set.shared != nil {
		reopened.def, def = set.shared.def, set.shared.seen
	}
	implied, impliedErr := reopened.def.Encode(w.dir)
	actual, err := def.Encode(w.dir)
	if set.unchanged {
		implied, actual = implied.Without(slicingKeys...), actual.Without(slicingKeys...)
	}
	edit := editBetween(withTiles(implied.Without("image")), withTiles(actual.Without("image")))
	if set.shared != nil && len(edit.Keys) > 0 {
		edit.Add(mapOnlyKey, field.BoolOf(true))
	}
	addUnlessEmpty(edits, relative(w.dir, reopened.name), edit)
	return cmp.Or(impliedErr, err)
}
