package merge

import (
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// top is the id that stands for the scene itself, as the parent of its roots.
const top scene.ID = 0

// version is one version of the file. Its ids are the common ones: an entity has the same in every version.
type version struct {
	*format.Version
	ids      map[*scene.Entity]scene.ID
	entities map[scene.ID]*scene.Entity
	nodes    map[scene.ID]*node
	// linked holds the entities that some field or property names.
	linked map[scene.ID]bool
}

// node is an entity as data.
type node struct {
	parent   scene.ID
	children []scene.ID
	// data is the entity as a scene file has it, without its id, its children and its cells.
	data field.Value
}

func (v *version) assign(e *scene.Entity, id scene.ID) {
	if v.ids == nil {
		v.ids, v.entities = map[*scene.Entity]scene.ID{}, map[scene.ID]*scene.Entity{}
	}
	v.ids[e], v.entities[id] = id, e
}

// layer returns an entity's tilemap, or nil.
func (v *version) layer(id scene.ID) *tilemap.Tilemap {
	return scene.Get[*tilemap.Tilemap](v.entities[id])
}

// cells returns an entity's cells, which are empty if it has no tilemap.
func (v *version) cells(id scene.ID) *tile.Grid {
	if layer := v.layer(id); layer != nil {
		return layer.Cells()
	}
	return new(tile.Grid)
}

// form writes entities with their links as common ids, and without their cells. It notes each link in a set.
func (v *version) form(linked map[scene.ID]bool) scene.Form {
	return scene.Form{Dir: v.Scene.Dir, NoIDs: true, Omit: holdsCells, Renumber: func(own scene.ID) scene.ID {
		id := v.ids[v.Scene.Entity(own)]
		linked[id] = true
		return id
	}}
}

func holdsCells(c scene.Component, f *field.Field) bool {
	layer, isLayer := c.(*tilemap.Tilemap)
	return isLayer && layer.SharesField(f)
}

// describe makes the nodes, once the versions are comparable.
func (v *version) describe() {
	v.nodes, v.linked = map[scene.ID]*node{}, map[scene.ID]bool{}
	v.addNode(top, top, field.Object().With("children", scene.DescribeAll(v.Scene.Roots(), v.form(v.linked))), v.Scene.Roots())
}

func (v *version) addNode(id, parent scene.ID, data field.Value, children []*scene.Entity) {
	n := &node{parent: parent, data: data.Without("children")}
	v.nodes[id] = n
	// The list starts with the overrides of any parts that the entity's prefab has lost, which have no entities.
	listed := data.Get("children").Items
	lost := len(listed) - len(children)
	if lost > 0 {
		n.data.Add("children", field.ListOf(listed[:lost]...))
	}
	for i, child := range children {
		childData := listed[lost+i]
		if key := child.State().Key; key != "" && v.Extension == scene.PrefabExtension && !childData.Has("part") {
			childData = childData.With("key", field.TextOf(key))
		}
		if child.Anchor() != "" {
			childData = childData.With("anchor", field.TextOf(child.Anchor()))
		}
		n.children = append(n.children, v.ids[child])
		v.addNode(v.ids[child], id, childData, child.Children())
	}
}

// name is what an entity is called in a report.
func (v *version) name(id scene.ID) string {
	if id == top {
		return "the scene"
	}
	return v.entities[id].Name()
}
