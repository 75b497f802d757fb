package tiled

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/mapobject"
	"tilewright/world/project/types"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// proxyLayer is an object layer that proxies are added to, with its offset.
type proxyLayer struct {
	node   *node
	offset pixels
}

// writeProxies adds the proxies to the map. Each goes in the layer that it was read from, or else in the object layer
// that its entity is inside, or else in a layer that is made for it.
func (w *writer) writeProxies(m *node) {
	layers, objects := map[scene.ID]proxyLayer{}, map[*scene.Entity]*node{}
	eachLayer(m, pixels{}, func(layer, _ *node, offset pixels) {
		if e := w.entities[layer]; e != nil && layer.tag == objectLayer {
			layers[e.ID()] = proxyLayer{layer, offset}
		}
		for _, n := range layer.findAll(objectTag) {
			objects[w.entities[n]] = n
			w.deriveOutline(n, w.entities[n])
		}
	})
	made := map[string]proxyLayer{collidersLayer: w.madeLayer(collidersLayer), entitiesLayer: w.madeLayer(entitiesLayer)}
	for _, p := range w.proxies {
		layer, found := layers[w.record.proxies[p.key()].layer]
		for e := p.owner; !found && e != nil && (p.main || p.kind != colliderProxy); e = e.Parent() {
			layer, found = layers[e.ID()]
		}
		if !found && p.kind == colliderProxy {
			layer = made[collidersLayer]
		} else if !found {
			layer = made[entitiesLayer]
		}
		p.offset = layer.offset
		w.writeProxy(p)
		layer.node.add(p.node)
		if p.main {
			objects[p.owner] = p.node
			w.writeOwner(p)
		} else {
			w.attach(p, objects[p.owner])
		}
	}
	w.insertMadeLayers(m, made[collidersLayer].node, made[entitiesLayer].node)
}

func (w *writer) madeLayer(name string) proxyLayer {
	n := cmp.Or(w.record.madeLayers[name].copyFor(w.dir), element(objectLayer, "id", "0", "name", name))
	w.madeLayers[n] = name
	return proxyLayer{n, offsetOf(n)}
}

// insertMadeLayers adds those that have objects to the map, under any layers that are drawn over sprites.
func (w *writer) insertMadeLayers(m *node, layers ...*node) {
	at := len(m.children)
	for ; at > 0 && w.entities[m.children[at-1]] != nil; at-- {
		if order, _ := w.order(w.entities[m.children[at-1]]); order <= 0 || order == math.MaxInt {
			break
		}
	}
	for _, n := range slices.Backward(layers) {
		if n.child(objectTag) != nil {
			w.metadataOf(n).Add(madeKey, field.TextOf(w.madeLayers[n]))
			m.children = slices.Insert(m.children, at, n)
		}
	}
}

// deriveOutline tells engines that an entity's object is also the shape of its collider.
func (w *writer) deriveOutline(n *node, e *scene.Entity) {
	if c := scene.Get[*body.Collider](e); c != nil && c.Shape == body.Outline {
		w.deriveCollider(n, c)
	}
}

// writeProxy makes a proxy's element, with its shape in its place.
func (w *writer) writeProxy(p *proxy) {
	record := w.record.proxies[p.key()]
	n := element(objectTag, "id", "", "name", "", "type", "", "x", "0", "y", "0")
	n, place := cmp.Or(record.original.copyFor(w.dir), n), p.shown.Position()
	n.unset("gid", "template", "class")
	n.remove(isShape)
	switch p.kind {
	case spriteProxy:
		w.writeSprite(n, scene.Get[*stage.Sprite](p.shown))
		place = place.Add(toMiddle(p.shown))
	case colliderProxy:
		c := scene.Get[*body.Collider](p.shown)
		w.writeCollider(n, c)
		place = c.Center()
	case mapObjectProxy:
		o := *scene.Get[*mapobject.MapObject](p.shown)
		o.Template = ""
		n, place = w.objectNode(&o), o.Origin()
	default:
		n.unset("width", "height")
		n.add(element("point"))
	}
	p.node = n
	n.setInteger("id", record.id)
	n.set("name", p.name())
	n.set("type", *cmp.Or(record.class, new(p.class())))
	setVisible(n, p.shown.Shown())
	place = place.Sub(w.root.Entity().Position())
	by := w.alongObjects(w.toPixels(place.Sub(w.proxyPlace(element(objectTag), pointProxy, p.offset))).sub(w.placeWithin(n, p.kind)))
	n.setPoint("x", "y", by, func() bool { return w.proxyPlace(n, p.kind, p.offset) == place })
	metadata := w.metadataOf(n)
	metadata.Add(showsKey, field.TextOf(string(p.kind)))
	if p.part > 0 {
		metadata.Add(partKey, field.NumberOf(p.part))
	}
}

// placeWithin is how far, on screen, the point that a proxy is placed by is from its x and y.
func (s space) placeWithin(n *node, kind proxyKind) pixels {
	if kind == mapObjectProxy {
		return pixels{}
	}
	middle, _ := s.screenBox(n)
	return middle.sub(s.onScreen(pixels{n.number("x", 0), n.number("y", 0)}))
}

func (p *proxy) name() string {
	switch {
	case p.main:
		return p.owner.Name()
	case p.shown != p.owner && p.kind != colliderProxy:
		return p.shown.Name()
	}
	return p.shown.Name() + " " + p.class()
}

// class is the class of a Map Object, or else the name of a copy's prefab, or else says what the proxy shows.
func (p *proxy) class() string {
	described := p.shown
	if p.main {
		described = p.owner
	}
	if o := scene.Get[*mapobject.MapObject](described); o != nil && o.Class != "" && (p.main || p.kind == mapObjectProxy) {
		return o.Class
	}
	switch {
	case p.main && p.owner.Prefab() != "":
		if model, err := p.owner.Scene().PrefabModel(p.owner.Prefab()); err == nil {
			return model.Name()
		}
		return strings.TrimSuffix(filepath.Base(string(p.owner.Prefab())), scene.PrefabExtension)
	case p.kind == colliderProxy && scene.Get[*body.Collider](p.shown).Trigger:
		return "Trigger"
	case p.kind == colliderProxy || p.kind == spriteProxy:
		return string(p.kind)
	}
	return ""
}

// setSize gives an object a size in world units, and returns that in pixels.
func (w *writer) setSize(n *node, size fixed.Vec) pixels {
	inPixels := w.toPixels(fixed.Vec{X: size.X, Y: -size.Y})
	n.setNumber("width", inPixels.x, 0)
	n.setNumber("height", inPixels.y, 0)
	return inPixels
}

// writeCollider makes an object a rectangle or an ellipse. Tiled slants those on some maps, so there it is a polygon.
func (w *writer) writeCollider(n *node, c *body.Collider) {
	size := w.setSize(n, c.Bounds().Size())
	if w.shape != tilemap.Isometric && w.shape != tilemap.Oblique {
		if c.Shape == body.Circle {
			n.add(element("ellipse"))
		}
		return
	}
	corners := []pixels{{0, 0}, {size.x, 0}, size, {0, size.y}}
	if c.Shape == body.Circle {
		corners = ellipse(size.x, size.y)
	}
	for i, corner := range corners {
		corners[i] = w.alongObjects(corner.sub(pixels{size.x / 2, size.y / 2}))
	}
	n.unset("width", "height")
	n.add(element("polygon", "points", pointsText(corners, 3)))
}

func pointsText(corners []pixels, digits int) string {
	pairs := make([]string, len(corners))
	for i, p := range corners {
		pairs[i] = decimal(p.x, digits) + "," + decimal(p.y, digits)
	}
	return strings.Join(pairs, " ")
}

// writeOwner gives a main proxy its entity's properties, and stores what the object does not say of the entity.
func (w *writer) writeOwner(p *proxy) {
	e, n, metadata := p.owner, p.node, w.metadataOf(p.node)
	w.writeProperties(n, nil, w.declaredAsText(classOf(e), w.writableProperties(e)))
	if !w.proxyHoldsProperties(e) {
		addUnlessEmpty(metadata, hashesKey, propertyHashes(n))
	}
	data := w.described[e].Without("name", "position")
	if e.Prefab() != "" && propertyNamed(n, prefabProperty) == nil {
		derive(n, metadata, prefabProperty, "file", data.Get("prefab").Text)
		data = data.Without("prefab")
	}
	metadata.Add(entityKey, data)
	metadata.Add(objectIDKey, field.NumberOf(n.id()))
	if residual := e.Position().Sub(w.root.Entity().Position()).Sub(w.proxyPlace(n, p.kind, p.offset)); residual != (fixed.Vec{}) {
		metadata.Add(residualKey, field.VecOf(residual))
	}
	w.deriveShown(p)
}

// classOf returns the class that an entity's properties belong to, or nil.
func classOf(e *scene.Entity) *types.Class {
	if own := scene.Get[*mapobject.Properties](e); own != nil {
		return own.Class()
	}
	return nil
}

// attach links a proxy to its owner's object, which lists it so that its deletion shows.
func (w *writer) attach(p *proxy, owner *node) {
	removeProperty(p.node, propertyNamed(p.node, ownerProperty))
	derive(p.node, w.metadataOf(p.node), ownerProperty, "object", strconv.Itoa(owner.id()))
	owner.unset(temporaryIDAttr)
	metadata := w.metadataOf(owner)
	attached := append(metadata.Get(attachedKey).Items, field.TextOf(attachment(p.kind, p.part)))
	*metadata = metadata.With(attachedKey, field.ListOf(attached...)).With(objectIDKey, field.NumberOf(owner.id()))
	w.deriveShown(p)
}

// attachment names one of an owner's attached proxies.
func attachment(kind proxyKind, part int) string { return string(kind) + " " + strconv.Itoa(part) }

func (w *writer) deriveShown(p *proxy) {
	switch p.kind {
	case colliderProxy:
		w.deriveCollider(p.node, scene.Get[*body.Collider](p.shown))
	case mapObjectProxy:
		w.deriveOutline(p.node, p.shown)
	}
}

// storeProxyStates remembers what was written of each proxy. Its gid must be known.
func (w *writer) storeProxyStates(m *node) {
	sets := m.findAll("tileset")
	for _, p := range w.proxies {
		w.metadataOf(p.node).Add(writtenKey, w.proxyState(p.node, p.kind, sets, p.offset).With("class", field.TextOf(p.class())))
	}
}
