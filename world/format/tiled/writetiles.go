package tiled

import (
	"bytes"
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"tilewright/world/art"
)

// tileWriter brings the tiles and terrains in a tileset's element up to date. It changes only what differs from what
// the element says, so all else keeps its spelling, and whatever the scene has no use for stays.
type tileWriter struct {
	node    *node
	read    tileset
	library *art.Library
	// marks tell engines how tiles collide. If the tileset is shared, a tile's mark changes only when the tile does.
	marks  map[int]collisionMark
	shared bool
}

// updateTiles updates a tileset that is embedded in the map.
func (w *writer) updateTiles(n *node, wanted *art.Tileset, marks map[int]collisionMark) {
	if read, err := readTileset(n, w.dir, w.scene.Art); err == nil { // storeTilesetMetadata reports an error.
		tileWriter{node: n, read: read, library: w.scene.Art, marks: marks}.update(wanted)
	}
}

func (t tileWriter) update(wanted *art.Tileset) {
	tiles, pictured := indexBy(t.node.findAll("tile"), (*node).id), t.read.pictures()
	ids := slices.Concat(slices.Collect(maps.Keys(tiles)), slices.Collect(maps.Keys(wanted.Tiles)), slices.Collect(maps.Keys(t.marks)))
	slices.Sort(ids)
	var added []*node
	emptied := map[*node]bool{}
	for _, id := range slices.Compact(ids) {
		was, now, n := t.read.def.Tiles[id], wanted.Tiles[id], tiles[id]
		mark, marked := t.marks[id]
		_, hasPicture := pictured[id]
		remark := !t.shared && (marked || propertyNamed(n, MetadataProperty) != nil)
		if sameInTiled(was, now) && !remark || !hasPicture && (id < 0 || id >= t.read.def.Columns*t.read.def.Rows) {
			continue
		}
		n = cmp.Or(n, element("tile", "id", strconv.Itoa(id)))
		space := newCollisionSpace(t.node.child("grid"), t.read.pictureSize(pictured[id], t.library))
		unmarkTile(n)
		updateWeight(n, was.Weight, now.Weight)
		updateValues(n, was.Values, now.Values)
		if !reflect.DeepEqual(was.Shapes, now.Shapes) {
			space.updateShapes(n, t.read.collisions[id].shapes, now.Shapes)
		}
		if !slices.Equal(was.Frames, now.Frames) {
			writeFrames(n, now.Frames)
		}
		mark.writeTo(n, space)
		emptied[n] = len(n.children) == 0 && len(n.attrs) == 1
		if tiles[id] == nil {
			added = append(added, n)
		}
	}
	t.insertTiles(added)
	t.node.remove(func(child *node) bool { return emptied[child] })
	t.updateTerrains(wanted.Terrains)
	if allowed := wanted.Transformations; allowed != t.read.def.Transformations {
		t.writeTransformations(allowed)
	}
}

// sameInTiled compares what Tiled has a place for of two tiles.
func sameInTiled(a, b art.TileInfo) bool {
	return a.Collision == b.Collision && reflect.DeepEqual(a.Weight, b.Weight) && slices.Equal(a.Frames, b.Frames) &&
		slices.EqualFunc(a.Shapes, b.Shapes, slices.Equal) && maps.EqualFunc(a.Values, b.Values, func(a, b jsontext.Value) bool { return bytes.Equal(a, b) })
}

// insertTiles adds tiles, which are in order, among the others by id and before the Wang sets.
func (t tileWriter) insertTiles(added []*node) {
	var children []*node
	for _, child := range t.node.children {
		for len(added) > 0 && (child.tag == "wangsets" || child.tag == "tile" && child.id() > added[0].id()) {
			children, added = append(children, added[0]), added[1:]
		}
		children = append(children, child)
	}
	t.node.children = append(children, added...)
}

func updateWeight(tileNode *node, was, now *float64) {
	switch {
	case reflect.DeepEqual(was, now):
	case now == nil:
		tileNode.unset("probability")
	default:
		tileNode.set("probability", strconv.FormatFloat(*now, 'f', -1, 64))
	}
}

// updateValues is the reverse of valuesOf. A property keeps its type, such as color or file, if the new value fits it.
func updateValues(tileNode *node, was, now map[string]jsontext.Value) {
	for name := range was {
		if now[name] == nil {
			removeProperty(findValue(tileNode, name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(now)) {
		if bytes.Equal(was[name], now[name]) || name == MetadataProperty {
			continue
		}
		_, p := findValue(tileNode, name)
		if p == nil {
			p = element("property", "name", name)
			addProperty(tileNode, p)
		}
		kind, text := typeOfValue(now[name])
		old := cmp.Or(p.get("type"), "string")
		if !slices.Contains(fittingTypes[kind], old) && old != kind {
			p.unset("propertytype", "type", "value")
			p.change("type", "string", kind)
		}
		p.text, p.children = "", nil
		if strings.Contains(text, "\n") {
			p.text = text
			p.unset("value")
		} else {
			p.set("value", text)
		}
	}
}

// fittingTypes lists the other types of property that can hold a value of some type.
var fittingTypes = map[string][]string{"string": {"color", "file"}, "int": {"float", "object"}}

func typeOfValue(value jsontext.Value) (kind, text string) {
	text = string(value)
	switch {
	case json.Unmarshal(value, &text) == nil:
		return "string", text
	case value.Kind() != '0':
		return "bool", text
	case strings.ContainsAny(text, ".eE"):
		return "float", text
	}
	return "int", text
}

// findValue returns the property that holds a value, which may be a member of a class, and the element that has it.
func findValue(owner *node, name string) (parent, p *node) {
	for _, p := range owner.child("properties").findAll("property") {
		member, inside := strings.CutPrefix(name, p.get("name")+".")
		if p.get("name") == name && p.get("type") != "class" {
			return owner, p
		}
		if inside && p.get("type") == "class" {
			return findValue(p, member)
		}
	}
	return owner, nil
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

// updateShapes gives a tile some collision shapes. The parameter old holds the shapes of each of its objects. An object
// stays if all its shapes are still there, and so does one that has none, such as a point.
func (s collisionSpace) updateShapes(tileNode *node, old [][]art.Polygon, shapes []art.Polygon) {
	objects, lastID := tileNode.child(objectLayer).findAll(objectTag), 0
	var kept []*node
	for i, object := range objects {
		lastID = max(lastID, object.id())
		if len(old[i]) == 0 {
			kept = append(kept, object)
		}
	}
	for len(shapes) > 0 {
		at := slices.IndexFunc(old, func(own []art.Polygon) bool {
			return len(own) > 0 && len(own) <= len(shapes) && slices.EqualFunc(own, shapes[:len(own)], slices.Equal)
		})
		if at < 0 {
			lastID++
			kept, shapes = append(kept, s.objectFor(shapes[0], lastID)), shapes[1:]
			continue
		}
		kept, shapes = append(kept, objects[at]), shapes[len(old[at]):]
		old = slices.Clone(old)
		old[at] = nil
	}
	if len(objects) == 0 {
		tileNode.ensure(objectLayer).set("draworder", "index")
	}
	group := tileNode.child(objectLayer)
	group.remove(func(child *node) bool { return child.tag == objectTag })
	group.add(kept...)
	tileNode.remove(func(child *node) bool { return child == group && len(group.children) == 0 })
}

// objectFor is the reverse of shapesOf.
func (s collisionSpace) objectFor(shape art.Polygon, id int) *node {
	const digits = 6
	corners := make([]pixels, len(shape))
	for i, corner := range shape {
		corners[i] = s.unproject(pixels{corner[0] * float64(s.size.X), corner[1] * float64(s.size.Y)}.sub(s.origin()))
	}
	object := element(objectTag, "id", strconv.Itoa(id), "x", "0", "y", "0")
	if isBox(corners) {
		size := corners[2].sub(corners[0])
		return element(objectTag, "id", object.get("id"), "x", decimal(corners[0].x, digits), "y", decimal(corners[0].y, digits),
			"width", decimal(size.x, digits), "height", decimal(size.y, digits))
	}
	tag := "polygon"
	if len(shape) == 2 {
		tag = "polyline"
	}
	object.add(element(tag, "points", pointsText(corners, digits)))
	return object
}

// isBox says whether some corners are those of a rectangle, clockwise from its top left.
func isBox(c []pixels) bool {
	return len(c) == 4 && c[0].x < c[2].x && c[0].y < c[2].y && c[1] == pixels{c[2].x, c[0].y} && c[3] == pixels{c[0].x, c[2].y}
}
