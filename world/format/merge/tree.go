package merge

import (
	"cmp"
	"fmt"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/scenefile"
	"tilewright/world/format/tiled"
	"tilewright/world/game/conflict"
	"tilewright/world/panics"
	"tilewright/world/scene"
)

// merger is one three-way merge.
type merger struct {
	base, ours, theirs *version
	// head is the merged file without its entities.
	head field.Value
	// nodes holds the entities of the result, and order lists every entity that either side has.
	nodes    map[scene.ID]*node
	order    []scene.ID
	disputes []dispute

	result *scene.Scene
	// reports has a line for each conflict.
	reports []string
}

// dispute is a conflict that is yet to be put in the result, inside the entity with an id.
type dispute struct {
	id scene.ID
	conflict.Conflict
}

func (m *merger) versions() []*version { return []*version{m.base, m.ours, m.theirs} }

func (m *merger) dispute(id scene.ID, c conflict.Conflict) {
	m.disputes = append(m.disputes, dispute{id, c})
}

func (m *merger) merge() error {
	added := match(m.base, m.ours, m.theirs)
	if m.ours.IsTiled() {
		tiled.SeparateIDs(m.ours.Scene, m.theirs.Scene, added)
	}
	if err := m.mergeHead(); err != nil {
		return err
	}
	var allSlots []slots
	var allFrames []frames
	for _, id := range sharedMaps(m.versions()) {
		s, err := alignTilesets(m.versions(), id)
		if err = cmp.Or(err, m.shareCuts(id)); err != nil {
			return err
		}
		f, err := alignEdges(m.versions(), id)
		if err != nil {
			return err
		}
		allSlots, allFrames = append(allSlots, s), append(allFrames, f)
	}
	panics.Parallel(3, 3, func(_, i int) { m.versions()[i].describe() })
	m.chooseEntities()
	m.placeEntities()
	return m.build(allSlots, allFrames)
}

// mergeHead merges what the files hold besides entities.
func (m *merger) mergeHead() (err error) {
	var heads [3]field.Value
	for i, v := range m.versions() {
		if heads[i], err = scenefile.EncodeHead(v.Scene, v.Scene.Dir); err != nil {
			return err
		}
	}
	m.head = m.mergeData(top, heads[0], heads[1], heads[2])
	file, err := disk.ParseJSON("the merged tilesets", disk.FormatJSON(m.head))
	for i, v := range m.versions() {
		if err == nil && !heads[i].Equal(m.head) {
			err = v.shareHead(file)
		}
	}
	return err
}

// mergeData merges an entity's data or the head, and makes one conflict of all that clashes within a field or a tileset.
func (m *merger) mergeData(id scene.ID, base, ours, theirs field.Value) field.Value {
	var clashes []clash
	merged := mergeValues(place{}, base, ours, theirs, &clashes)
	if len(clashes) == 0 {
		return merged
	}
	theirWay := mergeValues(place{}, base, theirs, ours, new([]clash))
	for _, c := range clashes {
		path := disputedPart(c.path)
		if m.isDerived(id, path) {
			continue
		}
		about := fmt.Sprintf("%s: ours is %s, theirs is %s", pathInWords(c.path), valueInWords(c.ours), valueInWords(c.theirs))
		if last := len(m.disputes) - 1; last >= 0 && m.disputes[last].id == id && slices.Equal(m.disputes[last].Path, path) {
			m.disputes[last].About += "; " + about
			continue
		}
		value := theirWay
		for _, key := range path {
			value = value.Get(key)
		}
		m.dispute(id, conflict.Conflict{About: about, Path: path, Theirs: conflict.Data{Value: value}})
	}
	return merged
}

// disputedPart cuts the path of a clash down to what one conflict covers: a component's field, a tileset, or else a
// member at the top.
func disputedPart(path []string) []string {
	depth := 1
	switch path[0] {
	case "components":
		depth = 3
	case "tilesets":
		depth = 2
	}
	return path[:min(len(path), depth)]
}

// isDerived says whether a field follows from others, which have conflicts of their own if they need them.
func (m *merger) isDerived(id scene.ID, path []string) bool {
	return isTiledData(path) || slices.Equal(path, []string{"components", "Tilemap", "Stacks"}) && m.ours.layer(id).Generated()
}

func isTiledData(path []string) bool {
	return len(path) > 1 && path[0] == "components" && path[1] == tiled.Type.Name
}

// touched says whether a side has added, changed, moved or linked to an entity.
func (m *merger) touched(side *version, id scene.ID) bool {
	was, is := m.base.nodes[id], side.nodes[id]
	if was == nil || was.parent != is.parent || side.linked[id] && !m.base.linked[id] {
		return true
	}
	changed := false
	eachDifference(place{}, was.data, is.data, func(path []string, _, _ field.Value) { changed = changed || !isTiledData(path) })
	return changed || cellsDiffer(m.base.cells(id), side.cells(id))
}

// orphans lists an entity that only one side still has, and those inside it that only that side has.
func orphans(side, other *version, id scene.ID) []scene.ID {
	all := []scene.ID{id}
	for _, child := range side.nodes[id].children {
		if other.nodes[child] == nil {
			all = append(all, orphans(side, other, child)...)
		}
	}
	return all
}

// chooseEntities decides which entities the result has, and merges their data. An entity that one side deleted goes, unless the
// other has touched it or anything in it. That is a conflict, and then it stays or goes as it does on our side.
func (m *merger) chooseEntities() {
	m.nodes = map[scene.ID]*node{top: {}}
	gone, decided := map[scene.ID]bool{}, map[scene.ID]bool{}
	for _, sides := range [][2]*version{{m.ours, m.theirs}, {m.theirs, m.ours}} {
		side, other := sides[0], sides[1]
		for e := range side.Scene.Entities() {
			id := side.ids[e]
			if other.nodes[id] == nil && m.base.nodes[id] != nil && !decided[id] {
				group := orphans(side, other, id)
				disputed := slices.ContainsFunc(group, func(id scene.ID) bool { return m.touched(side, id) })
				for _, id := range group {
					decided[id], gone[id] = true, !disputed || side == m.theirs
				}
				if disputed {
					m.disputeDeletion(side, id)
				}
			}
			if !gone[id] && m.nodes[id] == nil {
				m.nodes[id] = &node{data: m.dataOf(id)}
				m.order = append(m.order, id)
			}
		}
	}
}

// disputeDeletion notes that one side still has an entity, and has touched it, while the other has deleted it.
func (m *merger) disputeDeletion(keeper *version, id scene.ID) {
	if keeper == m.ours {
		m.dispute(id, conflict.Conflict{Kind: conflict.Delete, About: "we changed it, and they deleted it"})
		return
	}
	m.dispute(keeper.nodes[id].parent, conflict.Conflict{
		Kind: conflict.Restore, About: "we deleted " + keeper.name(id) + ", and they changed it", Theirs: conflict.Data{Value: m.theirEntity(id)},
	})
}

// theirEntity describes an entity that only they have, with its cells and the children that we lack too.
func (m *merger) theirEntity(id scene.ID) field.Value {
	data := m.theirs.nodes[id].data
	if layer := m.theirs.layer(id); layer != nil {
		fields := data.Get("components").Get("Tilemap").With("Tiles", field.TextsOf(layer.Tiles())).With("Turns", field.TextsOf(layer.Turns()))
		data = data.With("components", data.Get("components").With("Tilemap", fields))
	}
	weHave := func(child scene.ID) bool { return m.ours.nodes[child] != nil }
	return entityData(id, data, field.ListFrom(slices.DeleteFunc(slices.Clone(m.theirs.nodes[id].children), weHave), m.theirEntity))
}

// entityData puts a node's data back in the form of a scene file.
func entityData(id scene.ID, data, children field.Value) field.Value {
	return data.With("id", field.NumberOf(id)).With("children", field.ListOf(slices.Concat(data.Get("children").Items, children.Items)...))
}

func (m *merger) dataOf(id scene.ID) field.Value {
	base, ours, theirs := m.base.nodes[id], m.ours.nodes[id], m.theirs.nodes[id]
	switch {
	case ours == nil:
		return theirs.data
	case theirs == nil || base == nil:
		return ours.data
	}
	return m.mergeData(id, base.data, ours.data, theirs.data)
}

// placeEntities gives each entity of the result its parent and its place among its siblings.
func (m *merger) placeEntities() {
	for _, id := range m.order {
		m.nodes[id].parent = cmp.Or(m.ours.nodes[id], m.theirs.nodes[id]).parent
	}
	for _, id := range m.order {
		base, ours, theirs := m.base.nodes[id], m.ours.nodes[id], m.theirs.nodes[id]
		switch {
		case base == nil || ours == nil || theirs == nil || theirs.parent == base.parent || theirs.parent == ours.parent:
		case ours.parent == base.parent && m.canHold(theirs.parent, id):
			m.nodes[id].parent = theirs.parent
		default:
			m.nodes[id].data = m.nodes[id].data.With("position", field.VecOf(m.ours.entities[id].LocalPosition()))
			m.dispute(id, conflict.Conflict{
				About: fmt.Sprintf("ours is in %s, theirs is in %s", m.ours.name(ours.parent), m.theirs.name(theirs.parent)),
				Path:  field.Rows{"parent"}, Theirs: conflict.Data{Value: field.NumberOf(theirs.parent)},
			})
		}
	}
	for _, id := range m.order {
		// Our parent may be gone: they deleted it, after moving this entity to a place where it could not go.
		for m.nodes[m.nodes[id].parent] == nil {
			m.nodes[id].parent = m.ours.nodes[m.nodes[id].parent].parent
		}
		parent := m.nodes[m.nodes[id].parent]
		parent.children = append(parent.children, id)
	}
	for _, id := range append([]scene.ID{top}, m.order...) {
		m.orderChildren(id)
	}
}

// canHold says whether an entity is in the result, and is not inside another.
func (m *merger) canHold(parent, child scene.ID) bool {
	for ; parent != top; parent = m.nodes[parent].parent {
		if parent == child || m.nodes[parent] == nil {
			return false
		}
	}
	return true
}

func (m *merger) orderChildren(id scene.ID) {
	n := m.nodes[id]
	if len(n.children) < 2 {
		return
	}
	var lists [3][]scene.ID
	for i, v := range m.versions() {
		lists[i] = cmp.Or(v.nodes[id], new(node)).children
	}
	left := setOf(n.children)
	sorted, clash := mergeOrder(lists[0], lists[1], lists[2], func(child scene.ID) bool { return left[child] })
	listed := setOf(sorted)
	n.children = append(sorted, slices.DeleteFunc(n.children, func(child scene.ID) bool { return listed[child] })...)
	if clash {
		m.dispute(id, conflict.Conflict{
			About: "both sides put the entities in it in another order",
			Path:  field.Rows{"children"}, Theirs: conflict.Data{Value: field.ListFrom(lists[2], field.NumberOf[scene.ID])},
		})
	}
}
