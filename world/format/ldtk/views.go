package ldtk

import (
	"cmp"
	"slices"

	"tilewright/world/field"
	"tilewright/world/game/level"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// levelView is the entities that stand for one of LDtk's levels, in the scene that is saved or in one that was just read.
type levelView struct {
	*level.Level
	// layers are listed from the bottom up.
	layers []*layerView
	// read is set only in a scene that was just read.
	read *loadedLevel
	// was and model are set only in the scene that is saved. was is the same level as it was opened, or nil for a new
	// one. model is the same as was or, for a copy, the level that it was copied from.
	was, model *levelView
	doc        *levelDocument
}

// layerView is the entities that stand for one layer of a level. An IntGrid with rules has both tiles and values.
type layerView struct {
	tiles, values *tilemap.Tilemap
	group         *scene.Entity
	objects       []*scene.Entity
	// uid is that of the layer's definition, or noUID until it has one.
	uid  int
	read *layer
	was  *layerView
}

const noUID = -1

// entity is the one that gives the layer its name, place and look.
func (v *layerView) entity() *scene.Entity {
	if m := cmp.Or(v.tiles, v.values); m != nil {
		return m.Entity()
	}
	return v.group
}

func (v *layerView) order() int {
	if m := cmp.Or(v.tiles, v.values); m != nil {
		return m.Order
	}
	if layer := scene.Get[*mapobject.ObjectLayer](v.group); layer != nil {
		return layer.Order
	}
	return 0
}

// layer returns the layer that has a definition, or nil. The level may be nil.
func (l *levelView) layer(uid int) *layerView {
	if l == nil {
		return nil
	}
	if i := slices.IndexFunc(l.layers, func(v *layerView) bool { return v.uid == uid }); i >= 0 {
		return l.layers[i]
	}
	return nil
}

// views lists the levels that a builder has built.
func (b *builder) views() (views []*levelView) {
	for _, l := range b.levels {
		view := &levelView{Level: level.Of(b.scene.Entity(l.id)), read: l}
		for _, layer := range l.layers {
			v := &layerView{
				tiles: scene.Get[*tilemap.Tilemap](b.scene.Entity(layer.tiles)), values: scene.Get[*tilemap.Tilemap](b.scene.Entity(layer.values)),
				group: b.scene.Entity(layer.group), uid: layer.Def, read: layer,
			}
			if v.group != nil {
				v.objects = v.group.Children()
			}
			view.layers = append(view.layers, v)
		}
		views = append(views, view)
	}
	return views
}

// savedIID returns the iid that a level or an object was opened with. A copy has its original's.
func savedIID(e *scene.Entity) string {
	if properties := scene.Get[*mapobject.Properties](e); properties != nil {
		_, found := properties.Rows.Find(iidProperty)
		return found.Value
	}
	return ""
}

// asOpened returns the entity that one was built as when the scene was opened, or nil. The ids of a scene that was
// recovered after a crash may not be those that its file gives now.
func (w *writer) asOpened(e *scene.Entity) *scene.Entity {
	if w.scene != w.opened {
		return nil
	}
	return w.first.scene.Entity(e.ID())
}

// matchLevels finds the scene's levels and their layers, and what each was when it was opened.
func (w *writer) matchLevels() {
	firsts, taken := w.first.views(), map[*levelView]bool{}
	byID, byIID := map[*scene.Entity]*levelView{}, map[string]*levelView{}
	for _, first := range slices.Backward(firsts) {
		byID[first.Entity()], byIID[first.read.IID] = first, first
	}
	delete(byIID, "")
	for _, l := range level.All(w.scene) {
		was := byID[w.asOpened(l.Entity())]
		w.levels, taken[was] = append(w.levels, &levelView{Level: l, was: was, model: cmp.Or(was, byIID[savedIID(l.Entity())])}), true
	}
	for _, l := range w.levels {
		if l.was == nil && w.scene != w.opened {
			l.model = cmp.Or(l.model, field.Named(firsts, l.Name(), (*levelView).Name))
		}
		if l.was == nil && w.scene != w.opened && !taken[l.model] {
			l.was, taken[l.model] = l.model, true
		}
	}
	names := w.layerNames(firsts)
	for _, l := range w.levels {
		w.matchLayers(l, names)
	}
}

// layerPart is one of the entities of a layer: its tiles, its values, or the group of its objects.
type layerPart struct {
	uid  int
	role role
}

type role uint8

const (
	noRole role = iota
	tilesRole
	valuesRole
	groupRole
)

// parts yields each part that the layer has, with its entity.
func (v *layerView) parts(yield func(layerPart, *scene.Entity) bool) {
	if v.tiles != nil && !yield(layerPart{v.uid, tilesRole}, v.tiles.Entity()) {
		return
	}
	if v.values != nil && !yield(layerPart{v.uid, valuesRole}, v.values.Entity()) {
		return
	}
	if v.group != nil {
		yield(layerPart{v.uid, groupRole}, v.group)
	}
}

// partOf returns the part of a layer that an entity was opened as, if it was.
func (l *levelView) partOf(first *scene.Entity) layerPart {
	for _, layer := range valueOr(l, levelView{}).layers {
		for part, e := range layer.parts {
			if e == first {
				return part
			}
		}
	}
	return layerPart{}
}

// layerNames returns the layer that each name stands for, in a level that was added or recovered.
func (w *writer) layerNames(firsts []*levelView) map[string]layerPart {
	names := map[string]layerPart{}
	for _, l := range firsts {
		for _, layer := range l.layers {
			for part, e := range layer.parts {
				names[e.Name()] = part
				if now := w.scene.Entity(e.ID()); now != nil && w.scene == w.opened {
					names[now.Name()] = part
				}
			}
		}
	}
	return names
}

// roleOf returns what an entity would be as a new layer.
func roleOf(e *scene.Entity) role {
	switch m := scene.Get[*tilemap.Tilemap](e); {
	case m != nil && m.Map().Image == "" && (layerView{tiles: m}).rules() == nil:
		return valuesRole
	case m != nil:
		return tilesRole
	case e.Component(mapobject.ObjectLayerType) != nil && !isBackground(e):
		return groupRole
	}
	return noRole
}

func isBackground(e *scene.Entity) bool {
	layer := scene.Get[*mapobject.ObjectLayer](e)
	return layer != nil && layer.Backdrop
}

func (w *writer) matchLayers(l *levelView, names map[string]layerPart) {
	parts, taken := map[*scene.Entity]layerPart{}, map[layerPart]bool{}
	for e := range l.Entity().Descendants() {
		if first := w.asOpened(e); first != nil && roleOf(e) != noRole {
			parts[e] = l.was.partOf(first)
			taken[parts[e]] = true
		}
	}
	var objects []*scene.Entity
	for e := range l.Entity().Descendants() {
		part, role := parts[e], roleOf(e)
		if named := names[e.Name()]; part.role == noRole && role != noRole && !taken[named] && (named.role == groupRole) == (role == groupRole) {
			part, taken[named] = named, true
		}
		if part.role == noRole {
			part = layerPart{noUID, role}
		}
		if part.role != noRole {
			l.addPart(part, e)
		} else if e.Component(mapobject.Type) != nil && !isBackground(e.Parent()) {
			objects = append(objects, e)
		}
	}
	slices.SortStableFunc(l.layers, func(a, b *layerView) int { return a.order() - b.order() })
	for _, e := range objects {
		if layer := l.layerFor(e); layer != nil {
			layer.objects = append(layer.objects, e)
		}
	}
}

func (l *levelView) addPart(part layerPart, e *scene.Entity) {
	layer := l.layer(part.uid)
	if layer == nil || part.uid == noUID {
		layer = &layerView{uid: part.uid, was: l.was.layer(part.uid)}
		l.layers = append(l.layers, layer)
	}
	switch m := scene.Get[*tilemap.Tilemap](e); part.role {
	case tilesRole:
		layer.tiles = m
	case valuesRole:
		layer.values = m
	default:
		layer.group = e
	}
}

// layerFor returns the layer of entities that an object is in or, if it is in none, the top one. It may be nil.
func (l *levelView) layerFor(object *scene.Entity) (top *layerView) {
	group := scene.Above[*mapobject.ObjectLayer](object)
	for _, layer := range l.layers {
		if layer.group == nil {
			continue
		}
		if group != nil && layer.group == group.Entity() {
			return layer
		}
		top = layer
	}
	return top
}
