package tiled

import (
	"cmp"
	"math"
	"slices"

	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// layerOn is the entity's tilemap, if that is the map or one of its layers.
func (w *writer) layerOn(e *scene.Entity) *tilemap.Tilemap {
	if m := scene.Get[*tilemap.Tilemap](e); m != nil && m.Map() == w.root {
		return m
	}
	return nil
}

// isLayer says whether an entity inside the map becomes a layer, and is not just carried.
func (w *writer) isLayer(e *scene.Entity) bool {
	if e.Prefab() != "" { // As layers, it would lose its link.
		return false
	}
	if m := scene.Get[*tilemap.Tilemap](e); m != nil {
		return m.Map() == w.root
	}
	return keptOn(e).Layer.node != nil || slices.ContainsFunc(e.Children(), w.isLayer)
}

// order is the lowest Rank of the tile layers in an entity, if it has any.
func (w *writer) order(e *scene.Entity) (lowest int, found bool) {
	lowest = math.MaxInt
	for inside := range e.Tree() {
		if m := w.layerOn(inside); m != nil {
			lowest, found = min(lowest, stage.Rank(m)), true
		}
	}
	return lowest, found
}

// stacked is one of the layers in a map or a group, before they are put in draw order.
type stacked struct {
	node *node
	// index is the entity's among its parent's children, or -1 for the parent's own cells.
	index, order int
}

// fill writes an entity into its holder: its own cells, its layers, and what is left to carry.
// Drift is how far the holder is, on screen, from where the entity is.
func (w *writer) fill(holder *node, e *scene.Entity, outer shade, drift pixels) {
	var stack []stacked
	own, order := w.ownLayer(holder, e, outer), 0
	if own != nil && own != holder {
		order = stage.Rank(w.layerOn(e))
		stack = append(stack, stacked{own, -1, order})
	}
	var carried field.Value
	leading := true
	for i, child := range e.Children() {
		if !w.isLayer(child) {
			data := child.Describe(scene.Form{Dir: w.dir}).With(indexKey, field.NumberOf(i))
			if drift != (pixels{}) {
				data = data.With("position", field.VecOf(child.LocalPosition().Add(w.toWorld(drift))))
			}
			carried = field.ListOf(append(carried.Items, data)...)
			continue
		}
		lowest, painted := w.order(child)
		if leading = leading && !painted && keptOn(child).Layer.node.has(underAttr); painted {
			order = lowest
		}
		for _, n := range w.layerNodes(child, outer.under(holder), drift) {
			if stack = append(stack, stacked{n, i, order}); leading {
				stack[len(stack)-1].order = math.MinInt
			}
		}
	}
	w.stack(holder, stack)
	if plain := firstPlain(holder); own != nil && own != holder && (holder.tag != "map" || own != plain) {
		w.carry(own).Add(ownKey, field.BoolOf(true))
	} else if own == nil && plain != nil && holder.tag == "map" {
		w.carry(holder).Add(apartKey, field.BoolOf(true))
	}
	set, was := differences(said(holder, own, outer, w.layout), w.describe(e))
	put(w.carry(holder), setKey, set)
	put(w.carry(holder), wasKey, was)
	put(w.carry(holder), childrenKey, carried)
}

// stack adds layers as they are drawn, and carries the Hierarchy's order where that is another.
func (w *writer) stack(holder *node, stack []stacked) {
	slices.SortStableFunc(stack, func(a, b stacked) int { return cmp.Compare(a.order, b.order) })
	children := slices.DeleteFunc(slices.Clone(stack), func(s stacked) bool { return s.index < 0 })
	inOrder := slices.IsSortedFunc(children, func(a, b stacked) int { return a.index - b.index })
	for _, s := range stack {
		if holder.add(s.node); !inOrder && s.index >= 0 {
			w.carry(s.node).Add(indexKey, field.NumberOf(s.index))
		}
	}
}

func newLayer(tag string) *node { return element(tag, "id", "0", "name", "") }

// ownLayer makes the tile layer for an entity's cells, or gives nil if it needs none.
func (w *writer) ownLayer(holder *node, e *scene.Entity, outer shade) *node {
	m, data, own := w.layerOn(e), keptOn(e), holder
	if m == nil {
		return nil
	}
	if holder.tag != tileLayer {
		if own = data.Layer.in(w.dir); own == nil && data.Map.node != nil && m == w.root && m.Cells().Used().Empty() {
			return nil
		}
		if own == nil || own.tag != tileLayer {
			own = newLayer(tileLayer)
		}
		own.unset("offsetx", "offsety", "x", "y")
		own.set("name", e.Name())
		outer = outer.under(holder)
	}
	show(own, m.Visible && (own != holder || shown(e)))
	outer.tint(own, m.Tint)
	w.painted = append(w.painted, paintedLayer{node: own, layer: m})
	return own
}

func shown(e *scene.Entity) bool { return e.Enabled() && !e.Hidden() }

func show(layer *node, visible bool) {
	if visible && !layer.flag("visible", true) {
		layer.unset("visible")
	} else if !visible {
		layer.set("visible", "0")
	}
}

// layerNodes makes an entity's layer. Objects or an image, on an entity that also holds
// tiles or layers, become one more before it.
func (w *writer) layerNodes(e *scene.Entity, outer shade, drift pixels) (nodes []*node) {
	data := keptOn(e)
	n, painted, nests := data.Layer.in(w.dir), w.layerOn(e) != nil, slices.ContainsFunc(e.Children(), w.isLayer)
	if n != nil && !n.isLayer() {
		n = nil
	}
	switch {
	case data.Group.node != nil:
		n = data.Group.in(w.dir)
	case n == nil && painted && !nests:
		n = newLayer(tileLayer)
	case n == nil || n.tag == tileLayer && painted && nests:
		n = newLayer(groupLayer)
	case n.tag == tileLayer && !painted:
		n.tag = groupLayer
		n.unset("width", "height")
		n.remove(func(kid *node) bool { return kid.tag == "data" })
	case n.tag != tileLayer && n.tag != groupLayer && (painted || nests):
		w.settle(n, e, drift)
		nodes, n = append(nodes, n), newLayer(groupLayer)
	}
	w.fill(n, e, outer, w.settle(n, e, drift))
	return append(nodes, n)
}

// settle gives a layer its entity's name, eye and place, and says how far it still is from that place.
func (w *writer) settle(n *node, e *scene.Entity, drift pixels) pixels {
	n.set("name", e.Name())
	show(n, shown(e))
	offset := w.toPixels(e.LocalPosition()).add(drift).sub(w.anchor(n))
	moved := offset.sub(offsetOf(n))
	if math.Hypot(moved.x, moved.y) < 0.001 {
		return pixels{}
	}
	_, painted := w.order(e)
	switch {
	case n.tag == groupLayer && !painted && len(e.Components()) <= 1 && slices.ContainsFunc(e.Children(), w.isLayer):
		return moved
	case len(e.Components()) > 1: // Those stand on the entity, which stands on the offset.
	case n.tag == objectLayer: // Games read an object's x and y, and few add its layer's offset.
		by := w.alongObjects(moved)
		for _, object := range n.children("object") {
			object.setNumber("x", object.number("x", 0)+by.x, 0)
			object.setNumber("y", object.number("y", 0)+by.y, 0)
		}
		return moved
	}
	if n.tag == imageLayer && !n.has("offsetx") {
		offset = offset.add(pixels{n.number("x", 0), n.number("y", 0)})
		n.unset("x", "y")
	}
	n.set("offsetx", cmp.Or(n.get("offsetx"), "0"))
	n.set("offsety", cmp.Or(n.get("offsety"), "0"))
	n.setNumber("offsetx", offset.x, 0)
	n.setNumber("offsety", offset.y, 0)
	return pixels{}
}

// describe is an entity as said would have it, were the file to say it all.
func (w *writer) describe(e *scene.Entity) field.Value {
	data := e.DescribeAlone(scene.Form{Dir: w.dir, Omit: func(c scene.Component, f *field.Field) bool {
		m, isTilemap := c.(*tilemap.Tilemap)
		return c.Type() == Type || isTilemap && (f.Name == "Tiles" || f.Name == "Turns" || f.Name == "Solid" && !m.Solid ||
			m == w.root && slices.Contains([]string{"Image", "Columns", "Rows", "MoreTilesets"}, f.Name))
	}}).Without("position")
	if !w.named[e.ID()] {
		data = data.Without("id")
	}
	if components := data.Get("components").Without(Type.Name); len(components.Keys) > 0 {
		return data.With("components", components)
	}
	return data.Without("components")
}
