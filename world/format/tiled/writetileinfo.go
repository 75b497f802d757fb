package tiled

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"tilewright/world/art"
)

// writeTiles writes a tileset's per-tile data and terrains, as far as Tiled has a place for them.
func writeTiles(n *node, sheet *art.Sheet) {
	writeTransformations(n, sheet.Tileset.Transformations)
	pictured := map[int]*node{}
	for _, tileNode := range n.findAll("tile") {
		pictured[tileNode.integer("id")] = tileNode
	}
	for _, id := range slices.Sorted(maps.Keys(sheet.Tileset.Tiles)) {
		if sheet.Tile(id) == nil {
			continue
		}
		tileNode := pictured[id]
		if tileNode == nil {
			tileNode = element("tile", "id", strconv.Itoa(id))
		}
		writeTile(tileNode, sheet.Tileset.Tiles[id], sheet.Tile(id).Size)
		if pictured[id] == nil && len(tileNode.children)+len(tileNode.attrs) > 1 {
			n.add(tileNode)
		}
	}
	for _, set := range sheet.Tileset.Terrains {
		kind := []string{art.Corners: "corner", art.Edges: "edge", art.Mixed: "mixed"}[set.Kind]
		wang := element("wangset", "name", set.Name, "type", kind, "tile", "-1")
		for _, terrain := range set.Terrains {
			wang.add(element("wangcolor", "name", terrain.Name, "color", strings.ToLower(terrain.Color), "tile", "-1", "probability", "1"))
		}
		for _, id := range slices.Sorted(maps.Keys(set.Marks)) {
			wang.add(element("wangtile", "tileid", strconv.Itoa(id), "wangid", strings.ReplaceAll(strings.Trim(fmt.Sprint(set.Marks[id]), "[]"), " ", ",")))
		}
		n.ensure("wangsets").add(wang)
	}
}

func writeTransformations(n *node, allowed art.Transformations) {
	if allowed == (art.Transformations{}) {
		return
	}
	digit := map[bool]string{false: "0", true: "1"}
	n.children = slices.Insert(n.children, 0, element("transformations", "hflip", digit[allowed.FlipX], "vflip", digit[allowed.FlipY],
		"rotate", digit[allowed.Rotate], "preferuntransformed", digit[allowed.PreferAsDrawn]))
}

func writeTile(tileNode *node, info art.TileInfo, size image.Point) {
	if info.Weight != nil {
		tileNode.setNumber("probability", *info.Weight, 1)
	}
	for _, name := range slices.Sorted(maps.Keys(info.Values)) {
		value := info.Values[name]
		p, text := element("property", "name", name), string(value)
		switch {
		case json.Unmarshal(value, &text) == nil:
		case value.Kind() != '0':
			p.set("type", "bool")
		case strings.ContainsAny(text, ".eE"):
			p.set("type", "float")
		default:
			p.set("type", "int")
		}
		p.set("value", text)
		tileNode.ensure("properties").add(p)
	}
	for i, shape := range info.Shapes {
		var corners []string
		for _, c := range shape {
			corners = append(corners, fmt.Sprintf("%.6g,%.6g", c[0]*float64(size.X), c[1]*float64(size.Y)))
		}
		object := element("object", "id", strconv.Itoa(i+1), "x", "0", "y", "0")
		tag := "polygon"
		if len(shape) == 2 {
			tag = "polyline"
		}
		object.add(element(tag, "points", strings.Join(corners, " ")))
		tileNode.ensure(objectLayer).add(object)
	}
	writeFrames(tileNode, info.Frames)
}

// animate writes the animation of each tile into a tileset that is embedded in the map. That includes the animations
// from the map's Animated Tiles field.
func (w *writer) animate(set *outputTileset) {
	if set.node.has("source") {
		return
	}
	tiles := map[int]*node{}
	for _, tileNode := range set.node.findAll("tile") {
		tiles[tileNode.integer("id")] = tileNode
	}
	look := w.root.Appearance()
	for id := range set.Count {
		frames, tileNode := look.FramesOf(set.Tileset, id), tiles[id]
		if slices.Equal(frames, framesIn(tileNode, func(shown int) bool { return shown >= 0 && shown < set.Count })) {
			continue
		}
		if tileNode == nil {
			tileNode = element("tile", "id", strconv.Itoa(id))
			set.node.add(tileNode)
		}
		writeFrames(tileNode, frames)
	}
}

func writeFrames(tileNode *node, frames []art.Frame) {
	tileNode.remove(func(child *node) bool { return child.tag == "animation" })
	for _, frame := range frames {
		if frame.Hold {
			frame.Milliseconds = 0
		} else if frame.Milliseconds == 0 { // Such a frame never shows here, but Tiled would stop on it.
			continue
		}
		tileNode.ensure("animation").add(element("frame", "tileid", strconv.Itoa(frame.Tile), "duration", strconv.Itoa(frame.Milliseconds)))
	}
}
