package tiled

import (
	"cmp"
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tile"
)

// readTiles gives a tileset what its element says of single tiles and of terrains.
func (t *tileset) readTiles(n *node, library *art.Library) {
	count, pictured := t.cut.Columns*t.cut.Rows, map[int]art.LoosePicture{}
	for _, loose := range t.cut.Pictures {
		count, pictured[loose.Tile] = max(count, loose.Tile+1), loose
	}
	known := func(id int) bool { return id >= 0 && id < min(count, tile.Count) }
	for _, one := range n.children("tile") {
		id, info := one.whole("id"), art.TileInfo{Values: valuesOf(one), Frames: framesIn(one, known)}
		if weight := one.number("probability", 1); weight != 1 {
			info.Weight = new(min(max(weight, 0), heaviest))
		}
		for _, object := range one.child(objectLayer).children("object") {
			if shape := shapeOf(object, t.pictureSize(pictured[id], library)); shape != nil {
				info.Shapes = append(info.Shapes, shape)
			}
		}
		if known(id) && (info.Weight != nil || len(info.Values)+len(info.Frames)+len(info.Shapes) > 0) {
			if t.cut.Tiles == nil {
				t.cut.Tiles = map[int]art.TileInfo{}
			}
			t.cut.Tiles[id] = info
		}
	}
	if old := n.child("terraintypes"); len(old.children("terrain")) > 0 {
		t.cut.Terrains = append(t.cut.Terrains, oldTerrains(old, n.children("tile"), known))
	}
	for _, set := range n.child("wangsets").children("wangset") {
		t.cut.Terrains = append(t.cut.Terrains, wangSet(set, known))
	}
}

// framesIn reads a tile's animation. The tile may be nil.
func framesIn(one *node, known func(int) bool) (frames []art.Frame) {
	for _, frame := range one.child("animation").children("frame") {
		if shown := frame.whole("tileid"); known(shown) {
			frames = append(frames, art.Frame{Tile: shown, Milliseconds: min(max(frame.whole("duration"), 1), longestFrame)})
		}
	}
	return frames
}

// The most that a tileset takes.
const (
	longestFrame   = 3_600_000 // milliseconds
	heaviest       = 1_000_000
	furthestCorner = 1000 // tiles
)

func (t *tileset) pictureSize(loose art.LoosePicture, library *art.Library) image.Point {
	if loose.Image == "" {
		return image.Pt(t.cut.TileWidth, t.cut.TileHeight)
	}
	size := image.Pt(loose.Box[2], loose.Box[3])
	if picture, err := library.Image(loose.Image); err == nil && min(size.X, size.Y) <= 0 {
		return picture.Size
	}
	return size
}

// valuesOf reads an element's properties. Those inside a class are named as "class.member".
func valuesOf(n *node) map[string]jsontext.Value {
	var values map[string]jsontext.Value
	keep := func(name string, value jsontext.Value, err error) {
		if err == nil && name != "" {
			if values == nil {
				values = map[string]jsontext.Value{}
			}
			values[name] = value
		}
	}
	for _, p := range n.child("properties").children("property") {
		var value []byte
		var err error
		switch p.get("type") {
		case "class":
			for member, inside := range valuesOf(p) {
				keep(p.get("name")+"."+member, inside, nil)
			}
			continue
		case "int", "float", "object":
			value, err = json.Marshal(p.number("value", 0))
		case "bool":
			value, err = json.Marshal(p.flag("value", false))
		default:
			value, err = json.Marshal(cmp.Or(p.get("value"), p.text))
		}
		keep(p.get("name"), value, err)
	}
	return values
}

// shapeOf is a collision object within a picture of a size, or nil for one with no inside.
func shapeOf(object *node, size image.Point) (shape art.Polygon) {
	var corners []pixels
	switch w, h := object.number("width", 0), object.number("height", 0); {
	case object.child("polygon") != nil:
		corners = object.child("polygon").points()
	case w <= 0 || h <= 0 || object.child("polyline") != nil || object.child("point") != nil || object.child("text") != nil:
	case object.child("ellipse") != nil || object.child("capsule") != nil:
		const sides = 16
		for i := range sides {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
			corners = append(corners, pixels{w / 2 * (1 + cos), h / 2 * (1 + sin)})
		}
	case object.has("gid"): // A tile stands on its position.
		corners = []pixels{{0, -h}, {w, -h}, {w, 0}, {0, 0}}
	default:
		corners = []pixels{{0, 0}, {w, 0}, {w, h}, {0, h}}
	}
	if len(corners) < 3 || min(size.X, size.Y) < 1 {
		return nil
	}
	// Rounded, so that every machine gets the same corners whatever its sine.
	part := func(at float64, of int) float64 { return math.Round(at/float64(of)*1e6)/1e6 + 0 }
	sin, cos := math.Sincos(object.number("rotation", 0) * math.Pi / 180)
	for _, c := range corners {
		x, y := part(object.number("x", 0)+c.x*cos-c.y*sin, size.X), part(object.number("y", 0)+c.x*sin+c.y*cos, size.Y)
		if !(math.Abs(x)+math.Abs(y) < furthestCorner) {
			return nil
		}
		shape = append(shape, [2]float64{x, y})
	}
	return shape
}

// terrainColors mark the terrains that come with none.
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

// mark gives a tile a terrain at one place, if the set has that terrain.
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
	addTerrains(&set, types.children("terrain"))
	places := []int{7, 1, 5, 3} // top left, top right, bottom left, bottom right
	for _, one := range tiles {
		for i, text := range strings.SplitN(one.get("terrain"), ",", len(places)) {
			if terrain, err := strconv.Atoi(strings.TrimSpace(text)); err == nil && known(one.whole("id")) {
				mark(&set, one.whole("id"), places[i], terrain+1)
			}
		}
	}
	return set
}

// wangSet reads a set. Before Tiled 1.5, corners and edges each numbered colors of their own.
func wangSet(n *node, known func(int) bool) art.TerrainSet {
	set := art.TerrainSet{Name: n.get("name"), Kind: art.Mixed, Marks: map[int][8]int{}}
	edges, corners := n.children("wangedgecolor"), n.children("wangcornercolor")
	addTerrains(&set, n.children("wangcolor"))
	addTerrains(&set, edges)
	addTerrains(&set, corners)
	switch kind := n.get("type"); {
	case kind == "corner" || len(corners) > 0 && len(edges) == 0:
		set.Kind = art.Corners
	case kind == "edge" || len(edges) > 0 && len(corners) == 0:
		set.Kind = art.Edges
	}
	for _, one := range n.children("wangtile") {
		if !known(one.whole("tileid")) || one.flag("hflip", false) || one.flag("vflip", false) || one.flag("dflip", false) {
			continue
		}
		for place, terrain := range wangID(one.get("wangid")) {
			if terrain > 0 && place%2 == 1 {
				terrain += len(edges)
			}
			mark(&set, one.whole("tileid"), place, terrain)
		}
	}
	return set
}

// wangID reads eight numbers with commas between, or the older one number with four bits for each.
func wangID(text string) (marks [8]int) {
	packed, err := strconv.ParseUint(strings.TrimSpace(text), 0, 32)
	for place := range marks {
		if marks[place] = int(packed >> (4 * place) & 15); err != nil {
			var item string
			item, text, _ = strings.Cut(text, ",")
			marks[place], _ = strconv.Atoi(strings.TrimSpace(item)) // An empty item is no terrain.
		}
	}
	return marks
}
