package tiled

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/scene"
)

// foundProxy is a proxy that has been read.
type foundProxy struct {
	// binding has the proxy's element and, for a main proxy, the entity that it stands for.
	binding
	metadata field.Value
	kind     proxyKind
	main     bool
	layer    *node
	offset   pixels
	// planned is true once a main proxy has a place in the Hierarchy.
	planned bool
	// key is set once the proxy has been matched with a component.
	key proxyKey
}

// takeProxies removes the proxies from their layers, and the layers that were made for them if nothing else is there.
// An object that was placed in Tiled from a sprites' tileset counts as a new sprite.
func (r *reader) takeProxies() {
	r.mainProxies = map[float64][]*foundProxy{}
	eachLayer(r.root, pixels{}, func(layer, parent *node, offset pixels) {
		layer.remove(func(n *node) bool {
			metadata := r.metadata[n].Value
			if n.tag != objectTag || !metadata.Has(showsKey) && (len(r.spriteSets) == 0 || r.spriteSetOf(n) == nil) {
				return false
			}
			p := &foundProxy{binding: binding{elem: n}, metadata: metadata, layer: layer, offset: offset}
			p.kind, p.main = proxyKind(cmp.Or(metadata.Get(showsKey).Text, string(spriteProxy))), metadata.Has(entityKey) || !metadata.Has(showsKey)
			r.proxies = append(r.proxies, p)
			if id := metadata.Get(entityKey).Get("id").Number; id != 0 && r.isOriginal(n) {
				r.mainProxies[id] = slices.Insert(r.mainProxies[id], 0, p)
			} else if id != 0 {
				r.mainProxies[id] = append(r.mainProxies[id], p)
			}
			return true
		})
		if name := r.metadata[layer].Get(madeKey).Text; name != "" && layer.tag == objectLayer && layer.child(objectTag) == nil {
			r.dropMadeLayer(parent, layer, name)
		}
	})
}

// dropMadeLayer removes a layer that the next save will make again.
func (r *reader) dropMadeLayer(parent, layer *node, name string) {
	parent.remove(func(child *node) bool { return child == layer })
	r.madeLayers[name] = preserve(layer, r.dir)
}

// isOriginal says whether an object still has the id that it was written with, which a copy made in Tiled does not.
func (r *reader) isOriginal(n *node) bool {
	return int(r.metadata[n].Get(objectIDKey).Number) == n.id()
}

// planStored plans an entity that is kept in the metadata. A placeholder gives its entity and then any copies of it
// that were made in Tiled.
func (r *reader) planStored(data field.Value) []plan {
	p := plan{data: data}
	if children := data.Get("children"); !data.Has("prefab") && children.Shape == field.ListShape {
		p.data = data.Without("children")
		for _, child := range children.Items {
			p.children = append(p.children, r.planStored(child)...)
		}
	}
	if !data.Has(placeholderKey) {
		return []plan{p}
	}
	id, kept := data.Get(placeholderKey), p.data.Without(placeholderKey)
	found := r.mainProxies[id.Number]
	if len(found) == 0 || found[0].planned { // It was deleted in Tiled, but fields and children may need it while they are built.
		p.data, p.binding = kept.With("id", id).With("name", field.TextOf(kept.Get("name").Text)), new(binding)
		r.deleted = append(r.deleted, p.binding)
		return []plan{p}
	}
	plans := []plan{r.planProxy(found[0])}
	plans[0].data, plans[0].children = kept.WithMissing(plans[0].data), p.children
	for _, copied := range found[1:] {
		plans = append(plans, r.planCopy(copied))
	}
	return plans
}

func (r *reader) planProxy(p *foundProxy) plan {
	p.planned = true
	data := field.Object().WithMissing(p.metadata.Get(entityKey)).With("name", field.TextOf(r.nameOf(p)))
	if path := r.derived[p.elem][prefabProperty].now; path != "" {
		data = data.With("prefab", field.TextOf(path))
	}
	return plan{data: data, binding: &p.binding}
}

func (r *reader) planCopy(p *foundProxy) plan {
	copied := r.planProxy(p)
	copied.data = withoutIDs(copied.data)
	return copied
}

func withoutIDs(data field.Value) field.Value {
	if data.Has("children") {
		data = data.With("children", field.ListFrom(data.Get("children").Items, withoutIDs))
	}
	return data.Without("id")
}

// nameOf is the name of a main proxy's entity. A sprite that was placed in Tiled with no name takes its image's.
func (r *reader) nameOf(p *foundProxy) string {
	if set := r.spriteSetOf(p.elem); set != nil && !p.metadata.Has(showsKey) {
		title, _, _ := strings.Cut(filepath.Base(string(set.name)), ".")
		return cmp.Or(p.elem.get("name"), title)
	}
	return p.elem.get("name")
}

// planUnplaced plans the main proxies that no placeholder asked for, such as those pasted from another map.
func (r *reader) planUnplaced() (plans []plan) {
	for _, p := range r.proxies {
		if p.main && !p.planned {
			plans = append(plans, r.planCopy(p))
		}
	}
	return plans
}

// finishProxies gives the entities all that their proxies say. Every other entity must be in its place.
func (r *reader) finishProxies() error {
	owners := map[*scene.Entity]*node{}
	for _, p := range r.objectBindings {
		if err := r.followCollider(p.elem, scene.Get[*body.Collider](p.entity)); err != nil {
			return err
		}
		if r.metadata[p.elem].Has(attachedKey) {
			owners[p.entity] = p.elem
		}
	}
	if len(r.proxies)+len(r.deleted)+len(owners) == 0 {
		return nil
	}
	mains, attached := map[*scene.Entity]*foundProxy{}, map[*scene.Entity][]*foundProxy{}
	for _, p := range r.proxies {
		if p.main {
			mains[p.entity], owners[p.entity] = p, p.elem
			continue
		}
		id, _ := strconv.Atoi(r.derived[p.elem][ownerProperty].now) // A proxy whose owner was deleted is dropped too.
		attached[r.objects[id]] = append(attached[r.objects[id]], p)
	}
	return r.scene.Do("", func() error {
		for _, e := range slices.Collect(r.scene.Entities()) { // Parents come first, since moving one moves its children.
			if owners[e] == nil {
				continue
			}
			if err := r.followOwner(e, owners[e], mains[e], attached[e]); err != nil {
				return owners[e].errorf("%s: %v", e.Name(), err)
			}
		}
		r.destroyDeleted(mains)
		return nil
	})
}

// destroyDeleted destroys the entities whose proxies were deleted. One that has children with proxies stays to hold them.
func (r *reader) destroyDeleted(mains map[*scene.Entity]*foundProxy) {
	for _, p := range r.deleted {
		if !slices.ContainsFunc(slices.Collect(p.entity.Tree()), func(e *scene.Entity) bool { return mains[e] != nil }) {
			p.entity.Destroy()
		}
	}
}

// rememberProxies keeps the ids of the proxies and their layers, and whatever else they were given in Tiled.
func (r *reader) rememberProxies(record *mapRecord) {
	for name, layer := range r.madeLayers {
		record.madeLayers[name], record.layers[layerKey{name: name}] = layer, layer.node.id()
		record.nextLayer.skipPast(layer.node.id())
	}
	layers := map[*node]scene.ID{}
	for _, p := range r.bindings {
		layers[p.elem] = p.entity.ID()
	}
	for _, p := range r.proxies {
		kept := proxyRecord{id: p.elem.id(), original: preserved{p.elem, r.dir}, layer: layers[p.layer]}
		if class := className(p.elem); class != p.metadata.Get(writtenKey).Get("class").Text && p.kind != mapObjectProxy {
			kept.class = &class
		}
		record.proxies[p.key] = kept
		record.nextObject.skipPast(kept.id)
	}
}

// resumeProxies gives the proxies of a recovered scene, and their layers, the ids that they have in its saved map.
func (r *mapRecord) resumeProxies(s *scene.Scene, m *node) {
	owners, attached := map[int]*scene.Entity{}, map[*node]field.Value{}
	for _, object := range r.objects {
		owners[object.id] = object.entity
	}
	for n := range m.tree {
		if !n.isLayer() && n.tag != objectTag {
			continue
		}
		metadata, _ := takeMetadata(n) // A proxy that cannot be read gets a new id.
		e := s.Entity(scene.ID(metadata.Get(entityKey).Get("id").Number))
		switch {
		case metadata.Has(madeKey):
			r.layers[layerKey{name: metadata.Get(madeKey).Text}] = n.id()
		case e != nil && metadata.Has(entityKey):
			owners[n.id()], r.proxies[proxyKey{entity: e.ID()}] = e, proxyRecord{id: n.id()}
		case metadata.Has(showsKey):
			attached[n] = metadata.Value
		}
	}
	for n, metadata := range attached {
		owner, part := owners[propertyNamed(n, ownerProperty).integer("value")], int(metadata.Get(partKey).Number)
		if owner == nil {
			continue
		}
		if parts := slices.Collect(owner.Tree()); part >= 0 && part < len(parts) {
			r.proxies[proxyKey{parts[part].ID(), proxyKind(metadata.Get(showsKey).Text)}] = proxyRecord{id: n.id()}
		}
	}
}
