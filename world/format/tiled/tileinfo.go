package tiled

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/project/types"
	"tilewright/world/tile"
)

// readTiles reads the per-tile data and the terrains from a tileset's element.
func (t *tileset) readTiles(n *node, dir string, library *art.Library) {
	source := newFile(library.FS, new(types.Set), n, dir)
	t.templates, t.collisions = source.templates, map[int]tileCollision{}
	count, pictured := t.def.Columns*t.def.Rows, map[int]art.CollectionImage{}
	for _, item := range t.def.Pictures {
		count, pictured[item.Tile] = max(count, item.Tile+1), item
	}
	known := func(id int) bool { return id >= 0 && id < min(count, tile.Count) }
	for _, tileNode := range n.findAll("tile") {
		id, info := tileNode.id(), art.TileInfo{Values: valuesOf(tileNode), Frames: framesIn(tileNode, known)}
		if weight := tileNode.number("probability", 1); weight != 1 {
			info.Weight = new(min(max(weight, 0), art.MaxWeight))
		}
		if objects := tileNode.child(objectLayer).findAll(objectTag); len(objects) > 0 {
			picture := newCollisionSpace(n.child("grid"), t.pictureSize(pictured[id], library))
			for _, object := range objects {
				info.Shapes = append(info.Shapes, picture.shapesOf(source.templateOf(object).applyTo(object))...)
			}
			t.collisions[id] = tileCollision{objects, picture.size}
		}
		if known(id) && (info.Weight != nil || len(info.Values)+len(info.Frames)+len(info.Shapes) > 0) {
			if t.def.Tiles == nil {
				t.def.Tiles = map[int]art.TileInfo{}
			}
			t.def.Tiles[id] = info
		}
	}
	allowed := n.child("transformations")
	t.def.Transformations = art.Transformations{
		FlipX: allowed.flag("hflip", false), FlipY: allowed.flag("vflip", false),
		Rotate: allowed.flag("rotate", false), PreferAsDrawn: allowed.flag("preferuntransformed", false),
	}
	if old := n.child("terraintypes"); len(old.findAll("terrain")) > 0 {
		t.def.Terrains = append(t.def.Terrains, oldTerrains(old, n.findAll("tile"), known))
	}
	for _, set := range n.child("wangsets").findAll("wangset") {
		t.def.Terrains = append(t.def.Terrains, wangSet(set, known))
	}
}

// framesIn reads a tile's animation. The tile may be nil.
func framesIn(tileNode *node, known func(int) bool) (frames []art.Frame) {
	for _, frame := range tileNode.child("animation").findAll("frame") {
		if shown := frame.integer("tileid"); known(shown) {
			frames = append(frames, art.NewFrame(shown, min(max(frame.integer("duration"), 0), art.MaxFrameMilliseconds)))
		}
	}
	return frames
}

func (t *tileset) pictureSize(item art.CollectionImage, library *art.Library) image.Point {
	if item.Image == "" {
		return image.Pt(t.def.TileWidth, t.def.TileHeight)
	}
	size := image.Pt(item.Box[2], item.Box[3])
	if picture, err := library.Image(item.Image); err == nil && min(size.X, size.Y) <= 0 {
		return picture.Size
	}
	return size
}

// valuesOf reads an element's properties as tile values. The members of a class property are named "property.member".
func valuesOf(n *node) map[string]jsontext.Value {
	values := map[string]jsontext.Value{}
	for _, p := range n.child("properties").findAll("property") {
		var value []byte
		var err error
		switch p.get("type") {
		case "class":
			for member, inside := range valuesOf(p) {
				values[p.get("name")+"."+member] = inside
			}
			continue
		case "int", "float", "object":
			value, err = json.Marshal(p.number("value", 0))
		case "bool":
			value, err = json.Marshal(p.flag("value", false))
		default:
			value, err = json.Marshal(cmp.Or(p.get("value"), p.text))
		}
		if err == nil && p.get("name") != "" {
			values[p.get("name")] = value
		}
	}
	if len(values) == 0 {
		return nil
	}
	return values
}

// terrainColors are given to terrains that have no color of their own.
var terrainColors = []string{"#FF0000", "#00FF00", "#0000FF", "#FF7700", "#00E9FF", "#FF00D8", "#FFFF00", "#A000FF"}

func addTerrains(set *art.TerrainSet, described []*node) {
	for _, n := range described {
		color := terrainColors[len(set.Terrains)%len(terrainColors)]
		if given, err := parseColor(n.get("color")); err == nil {
			color = field.Color{R: given.R, G: given.G, B: given.B, A: 255}.String()
		}
		set.Terrains = append(set.Terrains, art.Terrain{Name: cmp.Or(n.get("name"), "Terrain "+strconv.Itoa(len(set.Terrains)+1)), Color: color})
	}
}

// mark gives a tile a terrain at one of its eight corners and edges, if the set has that terrain.
func mark(set *art.TerrainSet, id, place, terrain int) {
	if terrain > 0 && terrain <= len(set.Terrains) {
		marks := set.Marks[id]
		marks[place] = terrain
		set.Marks[id] = marks
	}
}

// oldTerrains reads the terrains that Tiled had before Wang sets.
func oldTerrains(types *node, tiles []*node, known func(int) bool) art.TerrainSet {
	set := art.TerrainSet{Name: "Terrains", Kind: art.Corners, Marks: map[int][8]int{}}
	addTerrains(&set, types.findAll("terrain"))
	places := []int{7, 1, 5, 3} // top left, top right, bottom left, bottom right
	for _, tileNode := range tiles {
		for i, text := range strings.SplitN(tileNode.get("terrain"), ",", len(places)) {
			if terrain, err := strconv.Atoi(strings.TrimSpace(text)); err == nil && known(tileNode.id()) {
				mark(&set, tileNode.id(), places[i], terrain+1)
			}
		}
	}
	return set
}

// wangSet reads a Wang set. Before Tiled 1.5, corner colors and edge colors were numbered separately.
func wangSet(n *node, known func(int) bool) art.TerrainSet {
	set := art.TerrainSet{Name: n.get("name"), Kind: art.Mixed, Marks: map[int][8]int{}}
	edges, corners := n.findAll("wangedgecolor"), n.findAll("wangcornercolor")
	addTerrains(&set, n.findAll("wangcolor"))
	addTerrains(&set, edges)
	addTerrains(&set, corners)
	switch kind := n.get("type"); {
	case kind == "corner" || len(corners) > 0 && len(edges) == 0:
		set.Kind = art.Corners
	case kind == "edge" || len(edges) > 0 && len(corners) == 0:
		set.Kind = art.Edges
	}
	for _, tileNode := range n.findAll("wangtile") {
		if !known(tileNode.integer("tileid")) || tileNode.flag("hflip", false) || tileNode.flag("vflip", false) || tileNode.flag("dflip", false) {
			continue
		}
		for place, terrain := range wangID(tileNode.get("wangid")) {
			if terrain > 0 && place%2 == 1 {
				terrain += len(edges)
			}
			mark(&set, tileNode.integer("tileid"), place, terrain)
		}
	}
	return set
}

// wangID reads eight comma-separated numbers, or the older form: one number with four bits for each of the eight.
func wangID(text string) (marks [8]int) {
	packed, err := strconv.ParseUint(strings.TrimSpace(text), 0, 32)
	for place := range marks {
		marks[place] = int(packed >> (4 * place) & 15)
		if err != nil {
			var item string
			item, text, _ = strings.Cut(text, ",")
			marks[place], _ = strconv.Atoi(strings.TrimSpace(item)) // An empty item is no terrain.
		}
	}
	return marks
}

// writeTiles writes a tileset's per-tile data and terrains, as far as Tiled has a place for them.
func writeTiles(n *node, sheet *art.Sheet) {
	writeTransformations(n, sheet.Tileset.Transformations)
	pictured := indexBy(n.findAll("tile"), (*node).id)
	for _, id := range slices.Sorted(maps.Keys(sheet.Tileset.Tiles)) {
		if sheet.Tile(id) == nil {
			continue
		}
		tileNode := cmp.Or(pictured[id], element("tile", "id", strconv.Itoa(id)))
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
	tiles := indexBy(set.node.findAll("tile"), (*node).id)
	appearance := w.root.Appearance()
	for id := range set.Count {
		frames, tileNode := appearance.FramesOf(set.Tileset, id), tiles[id]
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
