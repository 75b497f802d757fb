package tiled

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// An entity may have cells, objects and an image all at once, but Tiled keeps objects and images only in layers of
// those kinds. So the map or a group gets extra "inner" layers for them, and opening gives their content back to the
// one entity. An inner layer that has been changed in Tiled becomes an entity of its own.

// innerLayers makes the layers for an entity's image and objects, if the entity's own element cannot hold them.
func (w *writer) innerLayers(elem *node, e *scene.Entity, outer groupEffect, residual fixed.Vec) (layers []orderedLayer) {
	layer := func(tag, name string, was preserved) *node {
		n := cmp.Or(was.copyFor(w.dir), newLayer(tag))
		n.set("name", name)
		outer.writeTint(n, tintOf(e, tag))
		w.writeLayerSettings(n, e, outer)
		layers = append(layers, orderedLayer{n, -1, orderOf(e, tag)})
		return n
	}
	if holdsImage(e) && elem.tag != imageLayer {
		w.moveTo(layer(imageLayer, "Image", tiledDataOf(e).Image), residual)
	}
	if objects := w.objectsIn(e); len(objects) > 0 && elem.tag != objectLayer {
		n := layer(objectLayer, "Objects", tiledDataOf(e).Objects)
		w.writeObjects(n, e, residual.Sub(w.positionOf(n)))
		addUnlessEmpty(w.metadataOf(n), indicesKey, w.objectIndices(e.Children()))
		if e == w.root.Entity() {
			addUnlessEmpty(w.metadataOf(n), besideKey, w.objectIndices(w.roots))
		}
	}
	for _, inner := range layers {
		w.metadataOf(inner.node).Add(innerKey, field.TextOf(w.fingerprint(inner.node, outer)))
	}
	return layers
}

// objectIndices lists the indices of the entities that are written as objects.
func (w *writer) objectIndices(entities []*scene.Entity) field.Value {
	var places []int
	for i, e := range entities {
		if w.numbers[e.ID()] != 0 {
			places = append(places, i)
		}
	}
	return numbersOf(places...)
}

// fingerprint hashes an inner layer's settings and its number of objects, to detect edits that were made in Tiled.
func (f file) fingerprint(layer *node, outer groupEffect) string {
	f.belowRoot = false
	implied, picture := f.impliedEntity(layer, nil, outer), pathText(f.dir, resolve(f.dir, layer.child("image").get("source")))
	return fmt.Sprintf("%016x", xxh3.Hash(fmt.Append(disk.FormatJSON(implied), offsetOf(layer), picture, len(layer.findAll(objectTag)))))
}

// isInner says whether a layer was written by innerLayers and has not been changed since.
func (r *reader) isInner(layer *node, outer groupEffect) bool {
	mark := r.metadata[layer].Get(innerKey).Text
	return mark != "" && mark == r.fingerprint(layer, outer)
}

// planInner plans the objects of an inner layer. It returns those that are children of the layer's owner, and adds
// those that are siblings of the map to r.beside.
func (r *reader) planInner(layer *node, into *binding) (children []indexedPlan) {
	into.innerLayers = append(into.innerLayers, layer)
	indices := r.metadata[layer].Get(indicesKey).Items
	all := slices.Concat(indices, r.metadata[layer].Get(besideKey).Items)
	for i, object := range layer.findAll(objectTag) {
		next := indexedPlan{plan: r.plan(object, noEffect)}
		if i < len(all) {
			next.index = all[i].Number
		}
		next.binding.innerOwner, next.binding.innerLayer = into, layer
		if i >= len(indices) && into.elem == r.root {
			r.beside = append(r.beside, next)
		} else {
			children = append(children, next)
		}
	}
	return children
}
