package tiled

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

// An entity may have cells, objects and an image all at once, but Tiled keeps objects and images only in layers of
// those kinds. So the map or a group gets extra "inner" layers for them, and opening gives their content back to the
// one entity. An inner layer that has been changed in Tiled becomes an entity of its own.

// innerLayers makes the layers for an entity's image and objects, if the entity's own element cannot hold them.
func (w *writer) innerLayers(holder *node, e *scene.Entity, outer shade, drift fixed.Vec) (stack []stacked) {
	layer := func(tag, name string, was kept) *node {
		n := cmp.Or(was.in(w.dir), newLayer(tag))
		n.set("name", name)
		outer.tint(n, tintOf(e, tag))
		w.dressLayer(n, e, outer)
		stack = append(stack, stacked{n, -1, orderOf(e, tag)})
		return n
	}
	if holdsImage(e) && holder.tag != imageLayer {
		w.moveTo(layer(imageLayer, "Image", keptOn(e).Image), drift)
	}
	if objects := w.objectsIn(e); len(objects) > 0 && holder.tag != objectLayer {
		n := layer(objectLayer, "Objects", keptOn(e).Objects)
		w.fillObjects(n, e, drift.Sub(w.placeOf(n)))
		put(w.carry(n), indicesKey, w.placesAmong(e.Children()))
		if e == w.root.Entity() {
			put(w.carry(n), besideKey, w.placesAmong(w.tops))
		}
	}
	for _, inner := range stack {
		w.carry(inner.node).Add(innerKey, field.TextOf(w.fingerprint(inner.node, outer)))
	}
	return stack
}

// placesAmong lists the indices of the entities that are written as objects.
func (w *writer) placesAmong(entities []*scene.Entity) field.Value {
	var places []int
	for i, e := range entities {
		if w.numbers[e.ID()] != 0 {
			places = append(places, i)
		}
	}
	return numbersOf(places...)
}

// fingerprint hashes an inner layer's settings and its number of objects, to detect edits that were made in Tiled.
func (f file) fingerprint(layer *node, outer shade) string {
	f.under = false
	said, picture := f.said(layer, nil, outer), pathText(f.dir, resolve(f.dir, layer.child("image").get("source")))
	return fmt.Sprintf("%016x", xxh3.Hash(fmt.Append(disk.FormatJSON(said), offsetOf(layer), picture, len(layer.children(objectTag)))))
}

// isInner says whether a layer was written by innerLayers and has not been changed since.
func (r *reader) isInner(layer *node, outer shade) bool {
	mark := r.carried[layer].Get(innerKey).Text
	return mark != "" && mark == r.fingerprint(layer, outer)
}

// planInner plans the objects of an inner layer. It returns those that are children of the layer's owner, and adds
// those that are siblings of the map to r.beside.
func (r *reader) planInner(layer *node, into *part) (children []placed) {
	into.inner = append(into.inner, layer)
	indices := r.carried[layer].Get(indicesKey).Items
	all := slices.Concat(indices, r.carried[layer].Get(besideKey).Items)
	for i, object := range layer.children(objectTag) {
		next := placed{plan: r.plan(object, unshaded)}
		if i < len(all) {
			next.index = all[i].Number
		}
		next.part.innerOf, next.part.in = into, layer
		if i >= len(indices) && into.holder == r.root {
			r.beside = append(r.beside, next)
		} else {
			children = append(children, next)
		}
	}
	return children
}

// withoutImage removes the Image Layer component from an entity's description. It is needed when the inner layer that
// showed the image has become an entity of its own.
func withoutImage(entity field.Value) field.Value {
	return entity.With("components", entity.Get("components").Without(mapobject.ImageLayerType.Name))
}
