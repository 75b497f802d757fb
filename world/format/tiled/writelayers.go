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
	return !isObject(e) && (keptOn(e).Layer.node != nil || holdsImage(e) || holdsObjects(e) || slices.ContainsFunc(e.Children(), w.isLayer))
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
type stacked struct {
	node *node
	// index is the entity's index among its parent's children, or -1 for the parent's own cells, objects or image.
	index, order int
}

// writeEntity writes an entity into its element: its own cells, its layers, its objects and its metadata. The
// parameter outer is the effect of the groups around the element.
func (w *writer) fill(holder *node, e *scene.Entity, outer shade, drift fixed.Vec) {
	var stack []stacked
	w.entities[holder] = e
	if holder.tag == groupLayer {
		w.relax(holder, e, outer)
	}
	if drift != (fixed.Vec{}) {
		w.carry(holder).Add(driftKey, field.VecOf(drift))
	}
	own, order := w.ownLayer(holder, e, outer), 0
	if own != nil && own != holder {
		order = stage.LayerOrder(w.layerOn(e))
		stack = append(stack, stacked{own, -1, order})
	}
	var nonLayers field.Value
	leading, ownOrder, under := true, order, w.under
	for i, child := range e.Children() {
		if w.numbers[child.ID()] != 0 {
			continue
		}
		if holder.tag == objectTag || !w.isLayer(child) {
			data := child.Describe(scene.Form{Dir: w.dir}).With(indexKey, field.NumberOf(i))
			if drift != (fixed.Vec{}) {
				data = data.With("position", field.VecOf(child.LocalPosition().Add(drift)))
			}
			nonLayers = field.ListOf(append(nonLayers.Items, data)...)
			continue
		}
		lowest, _ := w.order(child)
		if leading = leading && keptOn(child).Layer.node.has(underAttr); lowest != math.MaxInt {
			order = lowest
		} else if leading { // An empty group stays where it was.
			order = min(order, ownOrder-1)
		}
		if holder.tag == "map" {
			w.under = own != nil && order < ownOrder
		}
		stack = append(stack, stacked{w.layerNode(child, outer.under(holder), drift), i, order})
	}
	w.under = under
	if holder.tag != objectTag {
		w.dress(holder, own, e, outer)
		stack = append(stack, w.innerLayers(holder, e, outer.under(holder), drift)...)
	}
	if holder.tag == objectLayer {
		w.fillObjects(holder, e, drift)
	}
	w.stack(holder, stack)
	if plain := firstPlain(holder); own != nil && own != holder && (holder.tag != "map" || own != plain) {
		w.carry(own).Add(ownKey, field.BoolOf(true))
	} else if own == nil && plain != nil && holder.tag == "map" {
		w.carry(holder).Add(apartKey, field.BoolOf(true))
	}
	w.carryEntity(holder, own, e, outer)
	if len(nonLayers.Items) > 0 {
		w.carry(holder).Add(childrenKey, nonLayers)
	}
}

// addInDrawOrder adds layers to an element in the order in which they are drawn. If the Hierarchy has them in another
// order, each layer's metadata stores its index.
func (w *writer) stack(holder *node, stack []stacked) {
	slices.SortStableFunc(stack, func(a, b stacked) int { return cmp.Compare(a.order, b.order) })
	children := slices.DeleteFunc(slices.Clone(stack), func(s stacked) bool { return s.index < 0 })
	inOrder := slices.IsSortedFunc(children, func(a, b stacked) int { return a.index - b.index })
	for _, s := range stack {
		holder.add(s.node)
		if !inOrder && s.index >= 0 {
			w.carry(s.node).Add(indexKey, field.NumberOf(s.index))
		}
	}
}

func newLayer(tag string) *node { return element(tag, "id", "0", "name", "") }

// writeCellLayer makes the tile layer for an entity's cells, or returns nil if the entity needs none.
func (w *writer) ownLayer(holder *node, e *scene.Entity, outer shade) *node {
	m, data, own := w.layerOn(e), keptOn(e), holder
	if m == nil {
		return nil
	}
	if holder.tag != tileLayer {
		own = data.Layer.in(w.dir)
		if own == nil && data.Map.node != nil && m == w.root && m.Cells().Used().Empty() {
			return nil
		}
		if own == nil || own.tag != tileLayer {
			own = newLayer(tileLayer)
		}
		own.unset("offsetx", "offsety", "x", "y")
		if !scrollsPlainly(own) { // The map or group has the parallax now.
			own.unset("parallaxx", "parallaxy")
		}
		own.change("name", own.get("name"), e.Name())
		outer = outer.under(holder)
	}
	show(own, m.Visible && (own != holder || shown(e)))
	if m.Locked && !outer.locked {
		own.set("locked", "1")
	} else if !m.Locked {
		own.setFlag("locked", false)
	}
	outer.tint(own, m.Tint)
	writeBlend(own, m.Blend)
	w.painted = append(w.painted, paintedLayer{node: own, layer: m})
	return own
}

func shown(e *scene.Entity) bool { return e.Enabled() && !e.Hidden() }

func show(layer *node, visible bool) {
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
		groupLayer: keptOn(e).Group.node != nil || slices.ContainsFunc(e.Children(), w.isLayer),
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
func (w *writer) layerNode(e *scene.Entity, outer shade, drift fixed.Vec) *node {
	data, tag := keptOn(e), w.tagFor(e)
	n := cmp.Or(data.Group.in(w.dir), data.Layer.in(w.dir))
	if n == nil || !n.isLayer() || n.tag == tileLayer && tag == groupLayer && w.layerOn(e) != nil {
		n = newLayer(tag)
	} else if n.tag != tag {
		n.tag = tag
		n.unset("width", "height", "x", "y", "draworder", "color", "repeatx", "repeaty")
		n.remove(func(kid *node) bool { return kid.tag == "data" || kid.tag == "image" || kid.tag == objectTag })
	}
	w.fill(n, e, outer, w.settle(n, e, drift))
	return n
}

// hasOnlyLayerComponents says whether all of an entity's components are ones that Tiled's own layers give.
func plain(e *scene.Entity) bool {
	return !slices.ContainsFunc(e.Components(), func(c scene.Component) bool {
		return !slices.Contains([]*scene.Type{Type, mapobject.ObjectLayerType, mapobject.PropertiesType, stage.ParallaxType}, c.Type())
	})
}

// writeNameAndPosition gives a layer its entity's name, visibility and position, and returns the residual.
func (w *writer) settle(n *node, e *scene.Entity, drift fixed.Vec) fixed.Vec {
	n.change("name", n.get("name"), e.Name())
	show(n, shown(e))
	wanted := e.LocalPosition().Add(drift)
	if wanted == w.placeOf(n) {
		return fixed.Vec{}
	}
	// Games read an object's x and y, and few of them add the layer's offset. So a layer of nothing but objects keeps
	// its offset, and the objects are moved instead. Any other component depends on the entity's position, so then the
	// layer itself is moved.
	if _, painted := w.order(e); plain(e) && (n.tag == objectLayer || n.tag == groupLayer && !painted && slices.ContainsFunc(e.Children(), w.isLayer)) {
		return wanted.Sub(w.placeOf(n))
	}
	return w.moveTo(n, wanted)
}
