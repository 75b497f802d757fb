package ldtk

import (
	"maps"
	"slices"
	"strings"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/game/level"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/rules"
	"tilewright/world/project/types"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// uncompared lists the fields that may come back from a project with another value, though nothing is lost. Either the
// writer has checked them itself, or they only say how the scene holds what LDtk holds in another way.
var uncompared = map[*scene.Type][]string{
	tilemap.Type: {
		"Image", "Columns", "Rows", "MoreTilesets", "PlaceholderColors", "TileNames", "TileSize", "CellPixels", "FixedSize", "Visible", "Locked", "Order",
		"Tiles", "Turns", "Stacks", "VariantOrigin",
	},
	rules.Type:                {"Source", "Avoid", "Groups", "Kept", "Dressed", "Origin", "Shift", "Slack", "LeastID", "Checksums"},
	level.Type:                {"File", "Shares", "Size"},
	stage.BackdropType:        {"ParallaxOrigin"},
	mapobject.ObjectLayerType: {"Order", "DrawOrder", "Grid", "Locked", "Color"},
	mapobject.Type:            {"Class", "Size", "Pivot"},
	mapobject.PropertiesType:  {"Rows"},
}

// compare lists as lost all that the scene has and that is neither in the saved project, opened again, nor as it was at
// first. The second test allows for what LDtk works out anew, such as the tile that a field gives its entity.
func (w *writer) compare(again *builder) {
	reopened, first := map[*scene.Entity]*scene.Entity{}, map[*scene.Entity]*scene.Entity{}
	for i, saved := range again.views() {
		l := w.levels[i]
		reopened[l.Entity()] = saved.Entity()
		if l.model != nil {
			first[l.Entity()] = l.model.Entity()
		}
		for _, layer := range l.layers {
			w.pairLayer(layer, saved.layer(layer.uid), reopened)
			for part, e := range layer.parts {
				first[e] = l.model.entityOf(part)
			}
		}
		if background := l.Entity().Find(backgroundName); background != nil && isBackground(background) && l.model != nil {
			for e := range background.Tree() {
				first[e] = l.model.Entity().Find(e.Name())
			}
		}
	}
	for e := range w.scene.Entities() {
		was := first[e]
		if saved := w.objects[e]; saved != nil {
			was = saved.entity
		} else if e.Parent() == nil && level.Of(e) == nil && level.Of(w.first.scene.Find(e.Name())) == nil {
			was = w.first.scene.Find(e.Name())
		}
		switch _, isObject := w.objects[e]; {
		case e.Name() == backgroundColorName && e.Component(stage.SpriteType) != nil: // It only shows its level's Backdrop.
		case reopened[e] != nil || was != nil:
			w.compareEntity(e, reopened[e], was, isObject)
		case e.Component(mapobject.Type) != nil:
			w.lose(e, "an object that has none of the project's classes, or no layer for entities")
		default:
			w.lose(e, "an entity that is not a level, a layer or an object")
		}
	}
	w.compareTilesets(again.scene.Art)
}

// entityOf returns the entity of one part of a layer, or nil. The level may be nil.
func (l *levelView) entityOf(wanted layerPart) *scene.Entity {
	for _, layer := range valueOr(l, levelView{}).layers {
		for part, e := range layer.parts {
			if part == wanted {
				return e
			}
		}
	}
	return nil
}

func (w *writer) pairLayer(layer, saved *layerView, reopened map[*scene.Entity]*scene.Entity) {
	if saved == nil {
		return
	}
	for part, e := range layer.parts {
		reopened[e] = (&levelView{layers: []*layerView{saved}}).entityOf(part)
	}
	for i, e := range layer.objects[:min(len(layer.objects), len(saved.objects))] {
		reopened[e] = saved.objects[i]
	}
	if r := layer.rules(); r != nil && (layer.was == nil || layer.was.rules() == nil || !equalGroups(r.Groups, layer.was.rules().Groups)) {
		w.compareRules(layer, saved)
	}
}

func (w *writer) compareRules(layer, saved *layerView) {
	r, e := layer.rules(), layer.entity()
	if saved.rules() == nil {
		if r.Groups.Count() > 0 {
			w.lose(e, "its rules, which must be on an auto layer, read an IntGrid and lay tiles of one tileset")
		}
		return
	}
	first, again := w.tilesetOf(layer, valueOr(saved.read.Tileset, -1)).First, saved.rules().Groups
	for i, group := range r.Groups {
		if i < len(again) && group.Off != again[i].Off {
			w.lose(e, "turning the group %s on or off, which the level's biome decides", group.Name)
		}
		for _, rule := range group.Rules {
			g, at, found := again.Find(rule.ID)
			if !found {
				w.lose(e, "rule %d", rule.ID)
				continue
			}
			back := asLDtkRuns(again[g].Rules[at], saved.read.first).Describe(true)
			for name, value := range asLDtkRuns(rule, first).Describe(true).Members {
				if !value.Equal(back.Get(name)) {
					w.lose(e, "the %s of rule %d", name, rule.ID)
				}
			}
		}
	}
}

// compareEntity compares an entity with itself as saved and as opened, either of which may be nil.
func (w *writer) compareEntity(e, saved, was *scene.Entity, isObject bool) {
	if name := strings.TrimRight(e.Name(), " 0123456789"); isObject && name != strings.TrimRight(classOf(e), " 0123456789") && (was == nil || was.Name() != e.Name()) {
		w.lose(e, "its name, since an entity is named after its class")
	}
	if !e.Enabled() || e.Hidden() && isObject {
		w.lose(e, "that it is turned off or hidden")
	}
	if saved == nil && was != nil && e.Parent() != nil && e.LocalPosition() != was.LocalPosition() && !isBackground(e) {
		w.lose(e, "its position")
	}
	if own, back := propertiesOf(e), propertiesOf(saved); isObject && named(own, tagsProperty) != nil {
		if tags := named(back, tagsProperty); tags == nil || !tags.Equal(*named(own, tagsProperty)) {
			w.lose(e, "tags other than those of its class")
		}
	} else if !isObject && e.Parent() != nil && len(own) > 0 && !slices.EqualFunc(own, propertiesOf(was), types.Property.Equal) {
		w.lose(e, "properties on a layer")
	}
	for _, c := range e.Components() {
		w.compareComponent(c, saved.Component(c.Type()), was.Component(c.Type()), isObject && was == nil)
	}
}

func (w *writer) compareComponent(c, saved, was scene.Component, isNewObject bool) {
	t := c.Type()
	if saved == nil && was == nil {
		if t != mapobject.PropertiesType && t != rules.Type && (t != mapobject.PatchType || !isNewObject) {
			w.lose(c.Entity(), "the component %s", t.Name)
		}
		return
	}
	for _, f := range t.Fields {
		if f.Unsaved || f.ReadOnly || slices.Contains(uncompared[t], f.Name) || scene.Owner(c, f) != c || isNewObject && isLook(c, f) {
			continue
		}
		value := absoluteValue(c, f)
		if (saved == nil || !value.Equal(absoluteValue(saved, f))) && (was == nil || !value.Equal(absoluteValue(was, f))) {
			w.lose(c.Entity(), "%s in its %s", f.Label, t.Name)
		}
	}
}

// isLook says whether a field is part of the look that a new object gets from its class, which LDtk gives it anew.
func isLook(c scene.Component, f *field.Field) bool {
	o, isShape := c.(*mapobject.MapObject)
	if !isShape {
		return c.Type() == mapobject.PatchType
	}
	return slices.Contains([]string{"Color", "Opacity", "Tileset", "Index"}, f.Name) || f.Name == "Shape" && (o.Shape == mapobject.Tile || o.Shape == mapobject.Point)
}

// absoluteValue returns a field's value, with a file as an absolute path.
func absoluteValue(c scene.Component, f *field.Field) field.Value {
	value := scene.Value(c, f)
	if f.Kind == field.FileKind {
		path, _ := c.Entity().Scene().Context().Resolve(value.Text) // Only a confined context fails.
		return field.TextOf(string(path))
	}
	return value
}

// compareTilesets lists the edits to the project's tilesets that LDtk has no place for, such as collision.
func (w *writer) compareTilesets(again *art.Library) {
	for _, uid := range slices.Sorted(maps.Keys(w.first.tilesets)) {
		first := w.first.tilesets[uid]
		if first.name == "" {
			continue
		}
		describe := func(set *art.Tileset) field.Value {
			v, _ := new(valueOr(set, art.Tileset{})).Encode("") // A tileset that is in use can be encoded.
			return v
		}
		was, back := describe(first.slicing), describe(again.Entry(first.name).Tileset)
		for key, value := range describe(w.scene.Art.Entry(first.name).Tileset).Members {
			if !value.Equal(was.Get(key)) && !value.Equal(back.Get(key)) {
				w.lost = append(w.lost, w.tilesetDefs[uid].Name+": the edits to the tileset's "+key+", other than the tile value named data and the tags of its enum")
			}
		}
	}
}
