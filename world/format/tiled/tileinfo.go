package tiled

import (
	"cmp"
	"image"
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
func (t *tileset) readTiles(n *node, dir string, library *art.Library, kinds map[int]art.Collision) {
	source := newFile(library.FS, new(types.Set), n, dir)
	t.templates, t.collisions = source.templates, map[int]tileCollision{}
	count, pictured := t.def.Columns*t.def.Rows, t.pictures()
	for id := range pictured {
		count = max(count, id+1)
	}
	known := func(id int) bool { return id >= 0 && id < min(count, tile.Count) }
	for _, tileNode := range n.findAll("tile") {
		id, info := tileNode.id(), art.TileInfo{Collision: kinds[tileNode.id()], Values: valuesOf(tileNode), Frames: framesIn(tileNode, known)}
		if weight := tileNode.number("probability", 1); weight != 1 {
			info.Weight = new(min(max(weight, 0), art.MaxWeight))
		}
		if objects := tileNode.child(objectLayer).findAll(objectTag); len(objects) > 0 {
			picture := newCollisionSpace(n.child("grid"), t.pictureSize(pictured[id], library))
			collision := tileCollision{objects: objects, size: picture.size}
			for _, object := range objects {
				collision.shapes = append(collision.shapes, picture.shapesOf(source.templateOf(object).applyTo(object)))
			}
			info.Shapes, t.collisions[id] = slices.Concat(collision.shapes...), collision
			if len(info.Shapes) == 0 {
				info.Shapes = nil
			}
		}
		if known(id) && (info.Weight != nil || info.Collision != art.Passable || len(info.Values)+len(info.Frames)+len(info.Shapes) > 0) {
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

// pictures returns a collection's images by tile.
func (t *tileset) pictures() map[int]art.CollectionImage {
	byTile := map[int]art.CollectionImage{}
	for _, item := range t.def.Pictures {
		byTile[item.Tile] = item
	}
	return byTile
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

// markTerrain gives a tile a terrain at one of its eight corners and edges, if the set has that terrain.
func markTerrain(set *art.TerrainSet, id, place, terrain int) {
	if terrain > 0 && terrain <= len(set.Terrains) {
		marks := set.Marks[id]
		marks[place] = terrain
		set.Marks[id] = marks
	}
}

// oldTerrains reads the terrains that Tiled had before Wang sets.
func oldTerrains(terrainTypes *node, tiles []*node, known func(int) bool) art.TerrainSet {
	set := art.TerrainSet{Name: "Terrains", Kind: art.Corners, Marks: map[int][8]int{}}
	addTerrains(&set, terrainTypes.findAll("terrain"))
	places := []int{7, 1, 5, 3} // top left, top right, bottom left, bottom right
	for _, tileNode := range tiles {
		for i, text := range strings.SplitN(tileNode.get("terrain"), ",", len(places)) {
			if terrain, err := strconv.Atoi(strings.TrimSpace(text)); err == nil && known(tileNode.id()) {
				markTerrain(&set, tileNode.id(), places[i], terrain+1)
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
			markTerrain(&set, tileNode.integer("tileid"), place, terrain)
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
