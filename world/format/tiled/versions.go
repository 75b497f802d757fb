package tiled

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

// This file has what package merge needs to know about Tiled to compare versions of one map.

// ReadVersion is Read with the choice of giving every layer an entity of its own. The root is usually the lowest layer
// too, which would make it stand for different layers in versions whose lowest layers differ.
func ReadVersion(s *scene.Scene, path string, text []byte, separateRoot bool) (*Map, error) {
	root, err := parse(path, text, "map")
	if err != nil {
		return nil, err
	}
	return openVersion(s, path, text, root, separateRoot)
}

// DecodeVersion is like ReadVersion, for a file that ParseJSON has parsed.
func DecodeVersion(s *scene.Scene, file disk.JSON, separateRoot bool) (*Map, error) {
	root, err := fromJSON(file, "map")
	if err != nil {
		return nil, err
	}
	return openVersion(s, file.Path, file.Source(), root, separateRoot)
}

func openVersion(s *scene.Scene, path string, text []byte, root *node, separateRoot bool) (*Map, error) {
	if separateRoot {
		metadata, err := takeMetadata(root)
		if err != nil {
			return nil, disk.Locate(path, text, err)
		}
		attachMetadata(root, metadata.With(separateRootKey, field.BoolOf(true)))
	}
	return open(s, path, text, root)
}

// RootLayer is the id of the layer whose cells a map's root entity holds, or 0.
func RootLayer(s *scene.Scene) int {
	return tiledDataOf(mainMap(s.Roots()).Entity()).Layer.node.id()
}

// Identity returns a text that is the same for an entity in every version of a map: its id in Tiled, if it has one.
func Identity(e *scene.Entity) string {
	data, object := tiledDataOf(e), scene.Get[*mapobject.MapObject](e)
	switch layer := cmp.Or(data.Group.node, data.Layer.node); {
	case data.Map.node != nil:
		return "map"
	case object != nil && object.Number != 0:
		return fmt.Sprint("object ", object.Number)
	case layer.id() != 0:
		return fmt.Sprint("layer ", layer.id())
	}
	for _, record := range *mapRecords.Of(e.Scene()) {
		if proxy := record.proxies[proxyKey{entity: e.ID()}]; proxy.id != 0 {
			return fmt.Sprint("object ", proxy.id)
		}
	}
	return ""
}

// FollowLayout makes a save of a scene follow the layout of a map's text, as if the scene had been opened from it.
func FollowLayout(s *scene.Scene, path string, text []byte) {
	if root := mainMap(s.Roots()); root != nil {
		record := recordOf(root.Entity())
		record.path, record.text, record.parsed = path, text, nil
	}
}

// SeparateIDs gives new Tiled ids to the objects and layers that one version of a map has added, wherever another
// version uses the same ids. Both versions then get the same counters, past every id of either.
func SeparateIDs(kept, changed *scene.Scene, added []*scene.Entity) {
	keptRoot, changedRoot := mainMap(kept.Roots()).Entity(), mainMap(changed.Roots()).Entity()
	a, b := recordOf(keptRoot), recordOf(changedRoot)
	nextObject := idCounter{next: max(a.nextObject.next, b.nextObject.next)}
	nextLayer := idCounter{next: max(a.nextLayer.next, b.nextLayer.next)}
	takenObjects, takenLayers := map[int]bool{}, map[int]bool{}
	for _, object := range a.objects {
		takenObjects[object.id] = true
	}
	for _, proxy := range a.proxies {
		takenObjects[proxy.id] = true
	}
	for _, id := range a.layers {
		takenLayers[id] = true
	}
	newObjectIDs := map[int]int{}
	for _, e := range added {
		if o := scene.Get[*mapobject.MapObject](e); o != nil && takenObjects[o.Number] {
			newObjectIDs[o.Number] = nextObject.take()
			o.Number = newObjectIDs[o.Number]
		}
		for _, layer := range tiledDataOf(e).layers() {
			if takenLayers[layer.id()] {
				layer.setInteger("id", nextLayer.take())
			}
		}
	}
	for e := range changed.Entities() {
		for _, object := range tiledDataOf(e).objectLayer().node.findAll(objectTag) {
			if id, renumbered := newObjectIDs[object.id()]; renumbered {
				object.setInteger("id", id)
			}
		}
	}
	for _, root := range []*scene.Entity{keptRoot, changedRoot} {
		for name, counter := range map[string]idCounter{"nextobjectid": nextObject, "nextlayerid": nextLayer} {
			if m := tiledDataOf(root).Map.node; m.has(name) {
				m.setInteger(name, counter.next)
			}
		}
	}
}

// InheritProxies gives a merged scene what a version knows of its proxies, such as their ids, unless an earlier version has
// done so. idOf gives the merged scene's id for an entity of the version.
func InheritProxies(merged, version *scene.Scene, idOf func(scene.ID) scene.ID) {
	root := mainMap(merged.Roots())
	if root == nil {
		return
	}
	to, from := recordOf(root.Entity()), recordOf(mainMap(version.Roots()).Entity())
	taken := map[int]bool{}
	for _, proxy := range to.proxies {
		taken[proxy.id] = true
	}
	for key, proxy := range from.proxies {
		key.entity, proxy.layer = idOf(key.entity), idOf(proxy.layer)
		if taken[proxy.id] {
			proxy.id = 0
		}
		if _, known := to.proxies[key]; !known {
			to.proxies[key] = proxy
		}
	}
	for name, layer := range from.madeLayers {
		if _, known := to.madeLayers[name]; !known {
			to.madeLayers[name], to.layers[layerKey{name: name}] = layer, layer.node.id()
		}
	}
}

// layers lists the layers' elements that an entity preserves.
func (d TiledData) layers() []*node {
	return slices.DeleteFunc([]*node{d.Group.node, d.Layer.node, d.Objects.node, d.Image.node}, func(n *node) bool { return n == nil })
}

// The keys of an element's own parts, in the object that SplitElement makes.
const (
	tagKey          = "<"
	textKey         = ">"
	attributePrefix = "@"
)

// SplitElement turns the value of a field of Tiled Data into an object, with a member for each attribute and child.
func SplitElement(rows field.Value) (field.Value, bool) {
	var element preserved
	if element.Decode(rows, field.Context{}) != nil || element.node == nil {
		return field.Value{}, false
	}
	return element.node.asObject(), true
}

// JoinElement is the opposite of SplitElement.
func JoinElement(object field.Value) field.Value {
	return (&preserved{node: nodeOf(object)}).Encode(field.Context{})
}

func (n *node) asObject() field.Value {
	object := field.Object().With(tagKey, field.TextOf(n.tag)).With(textKey, field.TextOf(n.text))
	for _, a := range n.attrs {
		object.Add(attributePrefix+a.name, field.TextOf(a.value))
	}
	repeats := map[string]int{}
	for _, child := range n.children {
		key := child.tag + " " + cmp.Or(child.get("id"), child.get(nameAttr), child.get("name"))
		repeats[key]++
		object.Add(fmt.Sprint(key, " ", repeats[key]), child.asObject())
	}
	return object
}

func nodeOf(object field.Value) *node {
	n := &node{tag: object.Get(tagKey).Text, text: object.Get(textKey).Text}
	for key, value := range object.Members {
		if name, isAttribute := strings.CutPrefix(key, attributePrefix); isAttribute {
			n.set(name, value.Text)
		} else if value.Shape == field.ObjectShape {
			n.add(nodeOf(value))
		}
	}
	return n
}
