package tiled

import (
	"cmp"
	"math"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// layerOn returns an entity's tilemap if that is the map being written or one of its layers, and otherwise nil.
func (w *writer) layerOn(e *scene.Entity) *tilemap.Tilemap {
	if m := scene.Get[*tilemap.Tilemap](e); m != nil && m.Map() == w.root {
		return m
	}
	return nil
}

// isLayer says whether an entity inside the map is written as a layer. Other entities are objects, or go into the
// metadata.
func (w *writer) isLayer(e *scene.Entity) bool {
	if e.Prefab() != "" { // As a layer, it would lose its link to the prefab.
		return false
	}
	if m := scene.Get[*tilemap.Tilemap](e); m != nil {
		return m.Map() == w.root
	}
	return !isObject(e) && (tiledDataOf(e).Layer.node != nil || holdsImage(e) || holdsObjects(e) || slices.ContainsFunc(e.Children(), w.isLayer))
}

// layerEntities lists an entity and then, in the Hierarchy's order, the entities inside it that are written as layers.
func (w *writer) layerEntities(e *scene.Entity) []*scene.Entity {
	all := []*scene.Entity{e}
	for _, child := range e.Children() {
		if w.isLayer(child) {
			all = append(all, w.layerEntities(child)...)
		}
	}
	return all
}

// becomesLayer says whether an entity anywhere in the scene is written as the map or one of its layers.
func (w *writer) becomesLayer(e *scene.Entity) bool {
	return e == w.root.Entity() || e != nil && w.isLayer(e) && w.becomesLayer(e.Parent())
}

func holdsImage(e *scene.Entity) bool { return e.Component(mapobject.ImageLayerType) != nil }

func holdsObjects(e *scene.Entity) bool {
	return e.Component(mapobject.ObjectLayerType) != nil || slices.ContainsFunc(e.Children(), isObject)
}

// orderOf returns the Order of an entity's Image Layer, if the tag asks for that, or else of its Object Layer.
func orderOf(e *scene.Entity, tag string) int {
	if l := scene.Get[*mapobject.ImageLayer](e); l != nil && tag == imageLayer {
		return l.Order
	}
	if l := scene.Get[*mapobject.ObjectLayer](e); l != nil {
		return l.Order
	}
	return 0
}

// order returns the lowest draw order among the layers in an entity, or math.MaxInt if there are none, and whether any
// of them is a tile layer.
func (w *writer) order(e *scene.Entity) (lowest int, painted bool) {
	lowest = math.MaxInt
	for inside := range e.Tree() {
		if m := w.layerOn(inside); m != nil {
			lowest, painted = min(lowest, stage.LayerOrder(m)), true
		} else if holdsImage(inside) || holdsObjects(inside) {
			lowest = min(lowest, orderOf(inside, imageLayer))
		}
	}
	return lowest, painted
}

// orderedLayer is a layer of a map or a group, with what is needed to sort it into draw order.
type orderedLayer struct {
	node *node
	// index is the entity's index among its parent's children, or -1 for the parent's own cells, objects or image.
	index, order int
}

// writeEntity writes an entity into its element: its own cells, its layers, its objects and its metadata. The
// parameter outer is the effect of the groups around the element.
func (w *writer) writeEntity(elem *node, e *scene.Entity, outer groupEffect, residual fixed.Vec) {
	var layers []orderedLayer
	w.entities[elem] = e
	if elem.tag == groupLayer {
		w.weakenGroup(elem, e, outer)
	}
	if residual != (fixed.Vec{}) {
		w.metadataOf(elem).Add(residualKey, field.VecOf(residual))
	}
	cellLayer, order := w.writeCellLayer(elem, e, outer), 0
	if cellLayer != nil && cellLayer != elem {
		order = stage.LayerOrder(w.layerOn(e))
		layers = append(layers, orderedLayer{cellLayer, -1, order})
	}
	var nonLayers field.Value
	leading, ownOrder, under := true, order, w.belowRoot
	for i, child := range e.Children() {
		if w.numbers[child.ID()] != 0 {
			continue
		}
		if elem.tag == objectTag || !w.isLayer(child) {
			data := w.describeStored(child, child.LocalPosition().Add(residual)).With(indexKey, field.NumberOf(i))
			nonLayers = field.ListOf(append(nonLayers.Items, data)...)
			continue
		}
		lowest, _ := w.order(child)
		leading = leading && tiledDataOf(child).Layer.node.has(belowRootAttr)
		if lowest != math.MaxInt {
			order = lowest
		} else if leading { // An empty group stays where it was.
			order = min(order, ownOrder-1)
		}
		if elem.tag == "map" {
			w.belowRoot = cellLayer != nil && order < ownOrder
		}
		layers = append(layers, orderedLayer{w.layerNode(child, outer.with(elem), residual), i, order})
	}
	w.belowRoot = under
	if elem.tag != objectTag {
		w.writeComponents(elem, cellLayer, e, outer)
		layers = append(layers, w.innerLayers(elem, e, outer.with(elem), residual)...)
	}
	if elem.tag == objectLayer {
		w.writeObjects(elem, e, residual)
	}
	w.addInDrawOrder(elem, layers)
	if plain := defaultRootLayer(elem); cellLayer != nil && cellLayer != elem && (elem.tag != "map" || cellLayer != plain) {
		w.metadataOf(cellLayer).Add(cellLayerKey, field.BoolOf(true))
	} else if cellLayer == nil && plain != nil && elem.tag == "map" {
		w.metadataOf(elem).Add(separateRootKey, field.BoolOf(true))
	}
	w.storeEntityDiff(elem, cellLayer, e, outer)
	if len(nonLayers.Items) > 0 { // metadataOf would make an entry for every object.
		w.metadataOf(elem).Add(childrenKey, nonLayers)
	}
}

// addInDrawOrder adds layers to an element in the order in which they are drawn. If the Hierarchy has them in another
// order, each layer's metadata stores its index.
func (w *writer) addInDrawOrder(elem *node, layers []orderedLayer) {
	slices.SortStableFunc(layers, func(a, b orderedLayer) int { return cmp.Compare(a.order, b.order) })
	children := slices.DeleteFunc(slices.Clone(layers), func(s orderedLayer) bool { return s.index < 0 })
	inOrder := slices.IsSortedFunc(children, func(a, b orderedLayer) int { return a.index - b.index })
	for _, s := range layers {
		elem.add(s.node)
		if !inOrder && s.index >= 0 {
			w.metadataOf(s.node).Add(indexKey, field.NumberOf(s.index))
		}
	}
}

func newLayer(tag string) *node { return element(tag, "id", "0", "name", "") }

// writeCellLayer makes the tile layer for an entity's cells, or returns nil if the entity needs none.
func (w *writer) writeCellLayer(elem *node, e *scene.Entity, outer groupEffect) *node {
	m, data, cellLayer := w.layerOn(e), tiledDataOf(e), elem
	if m == nil {
		return nil
	}
	if elem.tag != tileLayer {
		cellLayer = data.Layer.copyFor(w.dir)
		if cellLayer == nil && data.Map.node != nil && m == w.root && m.Cells().Used().Empty() {
			return nil
		}
		if cellLayer == nil || cellLayer.tag != tileLayer {
			cellLayer = newLayer(tileLayer)
		}
		cellLayer.unset("offsetx", "offsety", "x", "y")
		if hasParallax(cellLayer) { // The map or group has the parallax now.
			cellLayer.unset("parallaxx", "parallaxy")
		}
		cellLayer.change("name", cellLayer.get("name"), e.Name())
		outer = outer.with(elem)
	}
	setVisible(cellLayer, m.Visible && (cellLayer != elem || isVisible(e)))
	outer.writeLock(cellLayer, m.Locked)
	outer.writeTint(cellLayer, m.Tint)
	writeBlend(cellLayer, m.Blend)
	w.painted = append(w.painted, paintedLayer{node: cellLayer, layer: m})
	return cellLayer
}

func isVisible(e *scene.Entity) bool { return e.Enabled() && !e.Hidden() }

func setVisible(layer *node, visible bool) {
	if visible && !layer.flag("visible", true) {
		layer.unset("visible")
	} else if !visible && layer.flag("visible", true) {
		layer.set("visible", "0")
	}
}

// tagFor chooses the kind of layer for an entity. An entity that is several kinds at once, or has layers inside,
// becomes a group.
func (w *writer) tagFor(e *scene.Entity) string {
	var tags []string
	for tag, applies := range map[string]bool{
		tileLayer: w.layerOn(e) != nil, imageLayer: holdsImage(e), objectLayer: holdsObjects(e),
		groupLayer: tiledDataOf(e).Group.node != nil || slices.ContainsFunc(e.Children(), w.isLayer),
	} {
		if applies {
			tags = append(tags, tag)
		}
	}
	if len(tags) == 1 {
		return tags[0]
	}
	return groupLayer
}

// layerNode makes an entity's layer.
func (w *writer) layerNode(e *scene.Entity, outer groupEffect, residual fixed.Vec) *node {
	data, tag := tiledDataOf(e), w.tagFor(e)
	n := cmp.Or(data.Group.copyFor(w.dir), data.Layer.copyFor(w.dir))
	if n == nil || !n.isLayer() || n.tag == tileLayer && tag == groupLayer && w.layerOn(e) != nil {
		n = newLayer(tag)
	} else if n.tag != tag {
		n.tag = tag
		n.unset("width", "height", "x", "y", "draworder", "color", "repeatx", "repeaty")
		n.remove(func(child *node) bool { return child.tag == "data" || child.tag == "image" || child.tag == objectTag })
	}
	w.writeEntity(n, e, outer, w.writeNameAndPosition(n, e, residual))
	return n
}

// hasOnlyLayerComponents says whether all of an entity's components are ones that Tiled's own layers give.
func hasOnlyLayerComponents(e *scene.Entity) bool {
	return !slices.ContainsFunc(e.Components(), func(c scene.Component) bool {
		return !slices.Contains([]*scene.Type{Type, mapobject.ObjectLayerType, mapobject.PropertiesType, stage.ParallaxType}, c.Type())
	})
}

// writeNameAndPosition gives a layer its entity's name, visibility and position, and returns the residual.
func (w *writer) writeNameAndPosition(n *node, e *scene.Entity, residual fixed.Vec) fixed.Vec {
	n.change("name", n.get("name"), e.Name())
	setVisible(n, isVisible(e))
	wanted := e.LocalPosition().Add(residual)
	if wanted == w.positionOf(n) {
		return fixed.Vec{}
	}
	// Games read an object's x and y, and few of them add the layer's offset. So a layer of nothing but objects keeps
	// its offset, and the objects are moved instead. Any other component depends on the entity's position, so then the
	// layer itself is moved.
	if _, painted := w.order(e); hasOnlyLayerComponents(e) && (n.tag == objectLayer || n.tag == groupLayer && !painted && slices.ContainsFunc(e.Children(), w.isLayer)) {
		return wanted.Sub(w.positionOf(n))
	}
	return w.moveTo(n, wanted)
}
