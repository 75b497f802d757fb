package tiled

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/art"
	"tilewright/world/format/reprint"
)

// updateTerrains writes terrain sets as Wang sets. One in a form from before Tiled 1.5 stays so until it is edited.
func (t tileWriter) updateTerrains(sets []art.TerrainSet) {
	was := t.read.def.Terrains
	if slices.EqualFunc(was, sets, sameTerrains) {
		return
	}
	old := t.node.child("wangsets").findAll("wangset")
	if len(was) > len(old) { // The first is from terraintypes.
		if len(sets) > 0 && sameTerrains(was[0], sets[0]) {
			sets = sets[1:]
		} else {
			t.dropOldTerrains()
		}
		was = was[1:]
	}
	var nodes []*node
	for i, at := range reprint.PairUp(was, sets, func(set art.TerrainSet) reprint.Key { return reprint.Key{Name: set.Name} }) {
		n, before := element("wangset", "name", "", "type", "", "tile", "-1"), art.TerrainSet{}
		if at >= 0 && (sameTerrains(was[at], sets[i]) || old[at].child("wangedgecolor") == nil && old[at].child("wangcornercolor") == nil) {
			n, before = old[at], was[at]
		}
		updateWangSet(n, before, sets[i])
		nodes = append(nodes, n)
	}
	list := t.node.ensure("wangsets")
	list.children = nodes
	t.node.remove(func(child *node) bool { return child == list && len(nodes) == 0 })
}

func sameTerrains(a, b art.TerrainSet) bool {
	return a.Name == b.Name && a.Kind == b.Kind && slices.Equal(a.Terrains, b.Terrains) && maps.Equal(a.Marks, b.Marks)
}

func (t tileWriter) dropOldTerrains() {
	t.node.remove(func(child *node) bool {
		if child.tag == "tile" && child.has("terrain") {
			child.unset("terrain")
			return len(child.attrs) == 1 && len(child.children) == 0
		}
		return child.tag == "terraintypes"
	})
}

var wangKinds = []string{art.Corners: "corner", art.Edges: "edge", art.Mixed: "mixed"}

func updateWangSet(n *node, was, set art.TerrainSet) {
	if sameTerrains(was, set) && n.get("type") != "" || n.child("wangedgecolor") != nil || n.child("wangcornercolor") != nil {
		return
	}
	n.change("name", n.get("name"), set.Name)
	n.change("type", n.get("type"), wangKinds[set.Kind])
	colors, tiles := n.findAll("wangcolor"), indexBy(n.findAll("wangtile"), func(n *node) int { return n.integer("tileid") })
	n.remove(func(child *node) bool { return child.tag == "wangcolor" || child.tag == "wangtile" })
	for i, at := range reprint.PairUp(was.Terrains, set.Terrains, func(t art.Terrain) reprint.Key { return reprint.Key{Name: t.Name} }) {
		color, before := element("wangcolor", "name", "", "color", "", "tile", "-1", "probability", "1"), art.Terrain{}
		if at >= 0 {
			color, before = colors[at], was.Terrains[at]
		}
		color.change("name", before.Name, set.Terrains[i].Name)
		color.change("color", strings.ToLower(before.Color), strings.ToLower(set.Terrains[i].Color))
		n.add(color)
	}
	for _, id := range slices.Sorted(maps.Keys(set.Marks)) {
		if tiles[id] == nil || was.Marks[id] != set.Marks[id] {
			tiles[id] = element("wangtile", "tileid", strconv.Itoa(id), "wangid", strings.ReplaceAll(strings.Trim(fmt.Sprint(set.Marks[id]), "[]"), " ", ","))
		}
		n.add(tiles[id])
	}
}

func (t tileWriter) writeTransformations(allowed art.Transformations) {
	at := slices.IndexFunc(t.node.children, func(child *node) bool { return child.tag != "tileoffset" && child.tag != "grid" })
	if t.node.child("transformations") == nil {
		t.node.children = slices.Insert(t.node.children, max(at, 0), element("transformations"))
	}
	n, digit := t.node.child("transformations"), map[bool]string{false: "0", true: "1"}
	n.set("hflip", digit[allowed.FlipX])
	n.set("vflip", digit[allowed.FlipY])
	n.set("rotate", digit[allowed.Rotate])
	n.set("preferuntransformed", digit[allowed.PreferAsDrawn])
	t.node.remove(func(child *node) bool { return child == n && allowed == art.Transformations{} })
}
