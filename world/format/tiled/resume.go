package tiled

import (
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

// Resume reconnects a scene that was recovered after a crash to the map or world that it was saved as. Saves before
// the crash may have given out ids that only the file knows, and those must not be given out again.
func Resume(s *scene.Scene, path string) {
	if !field.Path(path).Is(WorldExtension) {
		resumeMap(s.Roots(), path)
		return
	}
	worldMaps, _, _ := splitWorldMaps(s) // A save will report the error.
	for _, worldMap := range worldMaps {
		resumeMap(worldMap.Entity().Children(), string(worldMap.File))
	}
}

func resumeMap(roots []*scene.Entity, path string) {
	root, old := mainMap(roots), readOldMap(path, nil)
	if root == nil || old == nil {
		return
	}
	record := recordOf(root.Entity())
	record.path = path
	// Layers and objects that were added after the map was opened have higher ids than any that it had then. They are
	// matched with their entities by name.
	m := tiledDataOf(root.Entity()).Map.node
	layers, objects := map[string][]*node{}, map[string][]*node{}
	for layer := range old.root.allLayers {
		if layer.integer("id") >= max(m.integer("nextlayerid"), 1) {
			layers[layer.get("name")] = append(layers[layer.get("name")], layer)
		}
		for _, n := range layer.findAll(objectTag) {
			if n.integer("id") >= max(m.integer("nextobjectid"), 1) {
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
				record.layers[layerKey{entity: e.ID(), tag: n.tag}] = n.integer("id")
				record.nextLayer.skipPast(n.integer("id"))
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
			record.objects[e.ID()] = objectRecord{entity: e, id: n.integer("id"), number: o.Number}
			record.nextObject.skipPast(n.integer("id"))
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
		if !used[n.integer("id")] {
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
