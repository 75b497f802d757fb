package tiled

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/level"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

// Games and other tools refer to a map's objects and layers by id, so each keeps its id for as long
// as it is in that map, and no id is given out twice.

// mapRecord remembers one map's ids and its file while the scene is open. Undo does not change it, since an id that
// has been saved stays used.
type mapRecord struct {
	// objects and layers keep the entries of entities that were deleted or moved away, since undo may bring those
	// back.
	objects               map[scene.ID]objectRecord
	layers                map[layerKey]int
	nextObject, nextLayer idCounter
	proxies               map[proxyKey]proxyRecord
	// madeLayers are, by their first names, the layers that were read but that every save makes anew.
	madeLayers map[string]preserved
	// path is the file that the map was opened from, if any. text is that file's content, unless it is large.
	path string
	text []byte
	// parsed caches the parsed text, once a save has needed it.
	parsed *oldFile
}

type objectRecord struct {
	entity *scene.Entity
	// id is the object's id in the file, and number is the value that its Number field had when it got that id.
	id, number int
	// original is the element that the object was read from, if any.
	original preserved
}

// layerKey identifies a layer. An entity is written as at most one layer of each tag.
type layerKey struct {
	entity scene.ID
	tag    string
	// name is set for a layer of stacked tiles. Such a layer has no entity of its own, so entity is its parent. A
	// layer that every save makes anew has only a name.
	name string
}

// idCounter is a map's nextobjectid or nextlayerid.
type idCounter struct {
	next int
	// changed says that an id has been given out, so the attribute must be updated.
	changed bool
}

// skipPast makes sure that the counter never gives out an id that is in use.
func (c *idCounter) skipPast(id int) { c.next = max(c.next, id+1) }

func (c *idCounter) take() int {
	c.next++
	c.changed = true
	return c.next - 1
}

// mapRecords holds each scene's records, by the id of the map's root entity.
var mapRecords = scene.NewCache[map[scene.ID]*mapRecord]()

// RememberIDs notes which entity has which id in the Tiled maps of a scene that has just been opened.
func RememberIDs(s *scene.Scene) {
	rememberSceneTilesets(s)
	for _, data := range scene.All[*TiledData](s) {
		if data.Map.node != nil {
			recordOf(data.Entity())
		}
	}
}

// recordOf returns the record of the map with a root entity. The first call builds the record from the scene as it is
// then.
func recordOf(root *scene.Entity) *mapRecord {
	records := mapRecords.Of(root.Scene())
	if *records == nil {
		*records = map[scene.ID]*mapRecord{}
	}
	if known := (*records)[root.ID()]; known != nil {
		return known
	}
	m, entities := tiledDataOf(root).Map.node, entitiesOf(root)
	record := &mapRecord{
		objects: map[scene.ID]objectRecord{}, layers: map[layerKey]int{},
		proxies: map[proxyKey]proxyRecord{}, madeLayers: map[string]preserved{},
		nextObject: idCounter{next: max(m.integer("nextobjectid"), 1)}, nextLayer: idCounter{next: max(m.integer("nextlayerid"), 1)},
	}
	record.findLayers(entities)
	record.findObjects(entities)
	(*records)[root.ID()] = record
	return record
}

// entitiesOf lists the entities that are saved with a map, oldest first. It leaves out those of other Tiled maps.
func entitiesOf(root *scene.Entity) (all []*scene.Entity) {
	var visit func([]*scene.Entity)
	visit = func(entities []*scene.Entity) {
		for _, e := range entities {
			if root.Within(e) || tiledDataOf(e).Map.node == nil && scene.Get[*level.Level](e) == nil {
				all = append(all, e)
				visit(e.Children())
			}
		}
	}
	if l := level.Of(root); l != nil {
		visit(l.Entity().Children())
	} else {
		visit(root.Scene().Roots())
	}
	slices.SortFunc(all, func(a, b *scene.Entity) int { return cmp.Compare(a.ID(), b.ID()) })
	return all
}

// identity is the same for an element and its copies, but differs between two elements that shared an id in the file.
func identity(n *node) [2]int { return [2]int{n.id(), n.integer(repeatAttr)} }

// findLayers records the id of each layer. If several entities preserve copies of one element, the oldest gets the id.
func (r *mapRecord) findLayers(entities []*scene.Entity) {
	seen := map[[2]int]bool{}
	for _, e := range entities {
		for _, n := range tiledDataOf(e).layers() {
			if !n.has("id") || seen[identity(n)] {
				continue
			}
			id := n.id()
			seen[identity(n)] = true
			r.layers[layerKey{entity: e.ID(), tag: n.tag}] = id
			if e.Parent() != nil {
				r.layers[layerKey{e.Parent().ID(), n.tag, e.Name()}] = id
			}
			r.nextLayer.skipPast(id)
		}
	}
}

// objectKey identifies an object's element by its layer's entity and its Number. A layer of 0 matches any layer.
type objectKey struct {
	layer  scene.ID
	number int
}

// numberOf is the Number field of an object that is read from an element.
func numberOf(object *node) int { return min(max(object.id(), 0), fixed.Limit) }

// findObjects pairs objects with the elements that they were read from. Objects that are still in their own layer are
// paired first, and then the oldest, so that no copy takes the id of its original.
func (r *mapRecord) findObjects(entities []*scene.Entity) {
	unpaired, seen := map[objectKey][]preserved{}, map[[2]int]bool{}
	var objects []*mapobject.MapObject
	for _, e := range entities {
		if o := scene.Get[*mapobject.MapObject](e); o != nil {
			objects = append(objects, o)
		}
		layer := tiledDataOf(e).objectLayer()
		for _, n := range layer.node.findAll(objectTag) {
			if !seen[identity(n)] {
				key := objectKey{e.ID(), numberOf(n)}
				seen[identity(n)] = true
				unpaired[key] = append(unpaired[key], preserved{n, layer.dir})
				r.nextObject.skipPast(n.id())
			}
		}
	}
	pair := func(o *mapobject.MapObject, key objectKey) bool {
		originals := unpaired[key]
		if len(originals) > 0 {
			r.objects[o.Entity().ID()] = objectRecord{o.Entity(), originals[0].node.id(), o.Number, originals[0]}
			unpaired[key] = originals[1:]
		}
		return len(originals) > 0
	}
	objects = slices.DeleteFunc(objects, func(o *mapobject.MapObject) bool {
		return o.Entity().Parent() != nil && pair(o, objectKey{o.Entity().Parent().ID(), o.Number})
	})
	if len(objects) == 0 {
		return
	}
	for _, key := range slices.SortedFunc(maps.Keys(unpaired), func(a, b objectKey) int { return cmp.Compare(a.layer, b.layer) }) {
		anywhere := objectKey{number: key.number}
		unpaired[anywhere] = append(unpaired[anywhere], unpaired[key]...)
	}
	for _, o := range objects {
		if pair(o, objectKey{number: o.Number}) || o.Number == 0 || seen[[2]int{o.Number, 0}] {
			continue
		}
		// The layer that it was read in is gone, or its Number was set by hand.
		seen[[2]int{o.Number, 0}] = true
		r.objects[o.Entity().ID()] = objectRecord{entity: o.Entity(), id: o.Number, number: o.Number}
		r.nextObject.changed = r.nextObject.changed || o.Number >= r.nextObject.next
		r.nextObject.skipPast(o.Number)
	}
}

// markRepeats tells apart the objects, or the layers, that share an id in a file, as they may after a merge.
func markRepeats(all []*node) {
	counts := make(map[int]int, len(all))
	for _, n := range all {
		id := n.id()
		if n.has("id") && counts[id] > 0 {
			n.setInteger(repeatAttr, counts[id])
		}
		counts[id]++
	}
}

// assignTemporaryIDs numbers the objects in maps from before Tiled had object ids, as Tiled does when it opens them.
func assignTemporaryIDs(m *node, objects []*node) {
	ids := idCounter{next: max(m.integer("nextobjectid"), 1)}
	for _, n := range objects {
		ids.skipPast(n.id())
	}
	for _, n := range objects {
		if n.id() == 0 {
			n.set(temporaryIDAttr, n.get("id"))
			n.unset("id")
			n.attrs = slices.Insert(n.attrs, 0, attr{name: "id", value: strconv.Itoa(ids.take())})
		}
	}
}

// Resume reconnects a scene that was recovered after a crash to the map or world that it was saved as. Saves before
// the crash may have given out ids that only the file knows, and those must not be given out again.
func Resume(s *scene.Scene, path string) {
	if !field.Path(path).Is(level.WorldExtension) {
		resumeMap(s.Roots(), path)
		return
	}
	for _, l := range level.All(s) {
		resumeMap(l.Entity().Children(), string(l.File))
	}
}

func resumeMap(roots []*scene.Entity, path string) {
	root, old := mainMap(roots), readOldMap(path, nil)
	if root == nil || old == nil {
		return
	}
	record := recordOf(root.Entity())
	record.path = path
	record.resumeProxies(root.Scene(), old.root)
	// Layers and objects that were added after the map was opened have higher ids than any that it had then. They are
	// matched with their entities by name.
	m := tiledDataOf(root.Entity()).Map.node
	layers, objects := map[string][]*node{}, map[string][]*node{}
	for layer := range old.root.allLayers {
		if layer.id() >= max(m.integer("nextlayerid"), 1) {
			layers[layer.get("name")] = append(layers[layer.get("name")], layer)
		}
		for _, n := range layer.findAll(objectTag) {
			if n.id() >= max(m.integer("nextobjectid"), 1) {
				objects[n.get("name")] = append(objects[n.get("name")], n)
			}
		}
	}
	usedLayers, usedObjects := map[int]bool{}, map[int]bool{}
	for _, id := range record.layers {
		usedLayers[id] = true
	}
	for id, object := range record.objects {
		if object.original.node == nil { // Its Number may be from another map.
			delete(record.objects, id)
		} else {
			usedObjects[object.id] = true
		}
	}
	for _, e := range entitiesOf(root.Entity()) {
		o := scene.Get[*mapobject.MapObject](e)
		if o == nil {
			if n := takeNamed(layers, e.Name(), usedLayers); n != nil {
				record.layers[layerKey{entity: e.ID(), tag: n.tag}] = n.id()
				record.nextLayer.skipPast(n.id())
			}
			continue
		}
		name := e.Name()
		if o.HasAutoName() && len(objects[name]) == 0 {
			name = ""
		}
		if _, known := record.objects[e.ID()]; known {
			continue
		}
		if n := takeNamed(objects, name, usedObjects); n != nil {
			record.objects[e.ID()] = objectRecord{entity: e, id: n.id(), number: o.Number}
			record.nextObject.skipPast(n.id())
		}
	}
	record.nextLayer.catchUp(m.integer("nextlayerid"), old.root.integer("nextlayerid"))
	record.nextObject.catchUp(m.integer("nextobjectid"), old.root.integer("nextobjectid"))
}

// takeNamed removes and returns the first element with a name whose id is unused, or returns nil.
func takeNamed(byName map[string][]*node, name string, used map[int]bool) *node {
	for len(byName[name]) > 0 {
		n := byName[name][0]
		byName[name] = byName[name][1:]
		if !used[n.id()] {
			return n
		}
	}
	return nil
}

// catchUp raises the counter if its value in the saved file is higher than it was when the map was opened.
func (c *idCounter) catchUp(opened, saved int) {
	if saved > opened {
		c.next, c.changed = max(c.next, saved), true
	}
}
