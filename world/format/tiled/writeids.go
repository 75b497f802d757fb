package tiled

import (
	"cmp"
	"reflect"
	"slices"

	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

// numberObjects gives every object its id, and finds the element that each object was read from.
func (w *writer) numberObjects(m *node) {
	var objects []*scene.Entity
	byNumber := map[objectKey]preserved{}
	for _, e := range w.layerEntities(w.root.Entity()) {
		objects = append(objects, w.objectsIn(e)...)
		layer := tiledDataOf(e).objectLayer()
		for _, n := range slices.Backward(layer.node.findAll(objectTag)) {
			byNumber[objectKey{e.ID(), numberOf(n)}], byNumber[objectKey{number: numberOf(n)}] = preserved{n, layer.dir}, preserved{n, layer.dir}
		}
	}
	w.linked = w.linkTargets()
	var unnumbered []*scene.Entity
	for _, e := range objects {
		record, known := w.record.objects[e.ID()]
		// A link to a shared id leads to the first object with that id, so a later object that is linked to needs a
		// new id.
		if !known || record.number != numberOn(e) || w.objects[record.id] != nil && w.linked[e.ID()] {
			unnumbered = append(unnumbered, e)
			continue
		}
		w.numbers[e.ID()], w.objects[record.id] = record.id, cmp.Or(w.objects[record.id], e)
	}
	slices.SortFunc(unnumbered, func(a, b *scene.Entity) int { return cmp.Compare(a.ID(), b.ID()) })
	for _, e := range unnumbered {
		record, known := w.record.objects[e.ID()]
		if !known {
			record.original = w.originalOf(e, byNumber)
		}
		if number := numberOn(e); known && number != record.number && number != 0 && w.objects[number] == nil { // The user has typed a new Number.
			record.id = number
			w.record.nextObject = idCounter{max(w.record.nextObject.next, number+1), true}
		} else {
			record.id = w.record.nextObject.take()
		}
		record.entity, record.number = e, numberOn(e)
		w.record.objects[e.ID()] = record
		w.numbers[e.ID()], w.objects[record.id] = record.id, e
	}
	w.planProxies()
	for target := range w.linked {
		record, known := w.record.objects[target]
		if known && w.scene.Entity(target) == nil && w.objects[record.id] == nil { // As in Tiled, a link outlives its object.
			w.objects[record.id] = record.entity
		}
		if known && record.original.node.has(temporaryIDAttr) {
			w.record.nextObject.changed = true
		}
	}
	if w.record.nextObject.changed {
		m.setInteger("nextobjectid", w.record.nextObject.next)
	}
}

func numberOn(e *scene.Entity) int { return scene.Get[*mapobject.MapObject](e).Number }

// originalOf finds the element to start from for an object that is new to the map. That is its own element if it was
// moved here from another map, and otherwise the element of the object that it is a copy of.
func (w *writer) originalOf(e *scene.Entity, byNumber map[objectKey]preserved) preserved {
	for _, other := range *mapRecords.Of(w.edited) {
		if original := other.objects[e.ID()].original; original.node != nil {
			return original
		}
	}
	var layer scene.ID
	if e.Parent() != nil {
		layer = e.Parent().ID()
	}
	return cmp.Or(byNumber[objectKey{layer, numberOn(e)}], byNumber[objectKey{number: numberOn(e)}])
}

// writeID gives an object's element its id. An object that had no id in its file stays without one until something
// links to it.
func (w *writer) writeID(n *node, e *scene.Entity) {
	id := w.numbers[e.ID()]
	if id != n.id() || w.linked[e.ID()] {
		n.unset(temporaryIDAttr)
		n.setInteger("id", id)
	}
}

// removeTemporaryID gives an object back the id that it had before assignTemporaryIDs.
func removeTemporaryID(n *node) {
	if written := n.get(temporaryIDAttr); written != "" {
		n.set("id", written)
	} else if n.has(temporaryIDAttr) {
		n.unset("id")
	}
}

// linkID returns the object id that a property stores to link to an entity, or 0 if the entity is not an object of
// this map.
func (w *writer) linkID(target scene.ID) int {
	id := cmp.Or(w.proxyIDs[target], w.record.objects[target].id)
	if owner := w.objects[id]; owner == nil || owner.ID() != target {
		return 0
	}
	return id
}

// eachLink visits the entities that an entity's custom properties name.
func eachLink(e *scene.Entity, visit func(scene.ID)) {
	eachLinkIn(propertiesOn(e), visit)
	eachLinkIn(mapPropertiesOn(e), visit)
}

func (w *writer) linkTargets() map[scene.ID]bool {
	targets := map[scene.ID]bool{}
	for _, top := range w.roots {
		for e := range top.Tree() {
			eachLink(e, func(id scene.ID) { targets[id] = true })
		}
	}
	return targets
}

// numberLayers gives the map's layers their ids. A layer that had no id in its file stays without one.
func (w *writer) numberLayers(m *node) {
	used := map[int]bool{}
	var stacked []*node
	keys := map[*node]layerKey{}
	number := func(n *node, free bool) {
		id, known := w.record.layers[keys[n]]
		if !known || !free {
			id = w.record.nextLayer.take()
		}
		w.record.layers[keys[n]], used[id] = id, true
		n.setInteger("id", id)
	}
	var visit func(group *node)
	visit = func(group *node) {
		for _, n := range group.layers() {
			switch e := cmp.Or(w.entities[n], w.entities[group]); {
			case !n.has("id"):
			case w.madeLayers[n] != "":
				keys[n] = layerKey{name: w.madeLayers[n]}
				stacked = append(stacked, n)
			case w.edited.Entity(e.ID()) == nil:
				keys[n] = layerKey{e.Parent().ID(), n.tag, e.Name()}
				stacked = append(stacked, n)
			default:
				keys[n] = layerKey{entity: e.ID(), tag: n.tag}
				number(n, true)
			}
			visit(n)
		}
	}
	visit(m)
	for _, n := range stacked { // These layers are known by name, so their old id may be taken.
		number(n, !used[w.record.layers[keys[n]]])
	}
	if w.record.nextLayer.changed && m.has("nextlayerid") {
		m.setInteger("nextlayerid", w.record.nextLayer.next)
	}
}

// eachReference visits the entities that an entity's fields name.
func eachReference(e *scene.Entity, visit func(scene.ID)) {
	for _, c := range e.Components() {
		for _, f := range c.Type().Fields {
			if f.Kind == field.EntityKind && !f.Unsaved {
				visit(scene.ID(f.Get(reflect.ValueOf(c), e.Scene().Context()).Number))
			}
		}
	}
}

// namedEntities finds the entities that the metadata refers to. Their ids must be stored, to stay the same on
// reopening.
func (w *writer) namedEntities() map[scene.ID]bool {
	named := map[scene.ID]bool{}
	name := func(id scene.ID) { named[id] = true }
	for _, top := range w.roots {
		for e := range top.Tree() {
			eachReference(e, name)
			if list := propertiesOn(e); list != nil && (!w.canWriteProperties(list) || w.numbers[e.ID()] == 0 && (tiledDataOf(e).Layer.node == nil || !w.becomesLayer(e))) {
				eachLinkIn(list, name)
			}
			if list := mapPropertiesOn(e); e != w.root.Entity() || !w.canWriteProperties(list) {
				eachLinkIn(list, name)
			}
		}
	}
	return named
}
