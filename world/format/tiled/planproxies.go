package tiled

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/conflict"
	"tilewright/world/game/mapobject"
	"tilewright/world/project/types"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// proxy is a proxy that is being written.
type proxy struct {
	kind proxyKind
	// owner is the entity that the proxy stands for or is attached to. The proxy shows a component of shown, which is
	// the owner or, in a prefab's copy, one of its descendants. part is shown's place in the owner's tree.
	owner, shown *scene.Entity
	part         int
	main         bool

	node *node
	// offset is that of the proxy's layer.
	offset pixels
}

func (p *proxy) key() proxyKey {
	if p.main {
		return proxyKey{entity: p.owner.ID()}
	}
	return proxyKey{p.shown.ID(), p.kind}
}

// planProxies finds the proxies that the entities need, and gives each an id. The Map Objects must have theirs already.
func (w *writer) planProxies() {
	layers := map[*scene.Entity]bool{}
	for _, e := range w.layerEntities(w.root.Entity()) {
		layers[e] = true
	}
	for e := w.root.Entity(); e != nil; e = e.Parent() {
		layers[e] = true
	}
	var visit func([]*scene.Entity)
	visit = func(entities []*scene.Entity) {
		for _, e := range entities {
			if !layers[e] {
				w.proxies = append(w.proxies, proxiesOf(e, w.numbers[e.ID()] != 0)...)
			}
			if e.Prefab() == "" {
				visit(e.Children())
			}
		}
	}
	visit(w.roots)
	w.proxyIDs, w.described = map[scene.ID]int{}, map[*scene.Entity]field.Value{}
	for _, p := range w.proxies {
		record := w.record.proxies[p.key()]
		if record.id == 0 || w.objects[record.id] != nil {
			record.id = w.record.nextObject.take()
			w.record.proxies[p.key()] = record
		}
		w.objects[record.id] = p.shown
		if p.main {
			w.proxyIDs[p.owner.ID()], w.objects[record.id] = record.id, p.owner
		}
	}
}

// proxiesOf lists an entity's proxies, with the main one first. An entity that is an object already has no main proxy.
func proxiesOf(owner *scene.Entity, isObject bool) (all []*proxy) {
	if !isObject && owner.Prefab() == "" && owner.Component(tilemap.Type) != nil {
		return nil
	}
	part := 0
	for e := range owner.Tree() {
		add := func(kind proxyKind) { all = append(all, &proxy{kind: kind, owner: owner, shown: e, part: part}) }
		if e.Component(stage.SpriteType) != nil {
			add(spriteProxy)
		}
		if e.Component(mapobject.Type) != nil && !isObject {
			add(mapObjectProxy)
		}
		if c := scene.Get[*body.Collider](e); c != nil && c.Shape != body.Outline {
			add(colliderProxy)
		}
		if owner.Prefab() == "" {
			break
		}
		part++
	}
	if isObject {
		return all
	}
	main := slices.IndexFunc(all, func(p *proxy) bool { return p.kind != colliderProxy })
	if main < 0 && len(all) > 0 && all[0].shown == owner {
		main = 0
	}
	first := &proxy{kind: pointProxy, owner: owner, shown: owner}
	if main >= 0 {
		first = all[main]
		all = slices.Delete(all, main, main+1)
	} else if !isMarker(owner) {
		return nil
	}
	first.main = true
	return slices.Insert(all, 0, first)
}

// isMarker says whether an entity that has no picture or shape still marks a place that a game may want.
func isMarker(e *scene.Entity) bool {
	if e.Component(conflict.Type) != nil {
		return false
	}
	return e.Prefab() != "" || len(propertiesOn(e)) > 0 || len(e.Components())+len(e.Children()) == 0
}

// describeStored describes an entity that is kept in the metadata, at a position, with a placeholder for each entity
// that has a main proxy.
func (w *writer) describeStored(e *scene.Entity, position fixed.Vec) field.Value {
	data, hasChildren := e.DescribeOwn(w.ownForm(e)), e.Prefab() == "" && len(e.Children()) > 0
	if w.proxyIDs[e.ID()] != 0 {
		w.described[e] = data
		data = field.Object().With(placeholderKey, data.Get("id"))
		if hasChildren || w.named[e.ID()] { // These outlast the object's renaming or deletion.
			data.Add("name", field.TextOf(e.Name()))
		}
	}
	if data.Has("position") || position != (fixed.Vec{}) && (!data.Has(placeholderKey) || hasChildren || holdsTilemap(e)) {
		data = data.With("position", field.VecOf(position))
	}
	if hasChildren {
		data.Add("children", field.ListFrom(e.Children(), func(child *scene.Entity) field.Value { return w.describeStored(child, child.LocalPosition()) }))
	}
	return data
}

// ownForm leaves out an entity's properties if its proxy holds them.
func (w *writer) ownForm(e *scene.Entity) scene.Form {
	form := w.form()
	if w.proxyIDs[e.ID()] != 0 && w.proxyHoldsProperties(e) {
		form.Omit = func(c scene.Component, _ *field.Field) bool { return c.Type() == mapobject.PropertiesType }
	}
	return form
}

// proxyHoldsProperties says whether an entity's properties can be read back from its proxy alone. A copy's cannot: its
// own data must say which are overrides, so that the others keep following the prefab.
func (w *writer) proxyHoldsProperties(e *scene.Entity) bool {
	return e.Prefab() == "" && e.Component(mapobject.Type) == nil && len(w.writableProperties(e)) == len(propertiesOn(e))
}

func (w *writer) writableProperties(e *scene.Entity) types.PropertyList {
	return slices.DeleteFunc(slices.Clone(propertiesOn(e)), func(p types.Property) bool {
		return p.Name == MetadataProperty || !w.canWriteProperties(types.PropertyList{p})
	})
}

// holdsTilemap says whether an entity must be built in its final place, since a tilemap lines up as it is built.
func holdsTilemap(e *scene.Entity) bool {
	for inside := range e.Tree() {
		if inside.Component(tilemap.Type) != nil {
			return true
		}
	}
	return false
}
