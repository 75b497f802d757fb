// Package luafile exports maps as Lua tables, for LÖVE and other engines that read Lua. A table has the content that
// Tiled 1.8's own Lua export gives it. What later versions of Tiled added is written only where a map uses it.
package luafile

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/image/math/f64"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
)

// Extension ends the name of an export, and Signature is in the text of every one, Tiled's included.
const (
	Extension = ".lua"
	Signature = `luaversion = "5.1"`
)

// WriteMap stages a map. As in Tiled, a tileset that has a file of its own is only named, unless embedTilesets is set.
func WriteMap(tx *disk.Transaction, m *tiled.Flat, embedTilesets bool) error {
	t := table{header(), m.Element}
	t.text("orientation", "orthogonal")
	t.text("renderorder", "right-down")
	t.numbers(0, "width", "height", "tilewidth", "tileheight", "nextlayerid", "nextobjectid")
	if m.Text("orientation") == "hexagonal" {
		t.numbers(0, "hexsidelength")
	}
	if m.Text("orientation") == "hexagonal" || m.Text("orientation") == "staggered" {
		t.text("staggeraxis", "y")
		t.text("staggerindex", "odd")
	}
	t.numbersUnless(0, "skewx", "skewy")
	if origin := (f64.Vec2{m.Number("parallaxoriginx", 0), m.Number("parallaxoriginy", 0)}); origin != (f64.Vec2{}) {
		t.Add("parallaxorigin", point(origin))
	}
	t.color("backgroundcolor")
	t.textsIfSet("class")
	t.properties()
	x := exporter{m, embedTilesets}
	t.Add("tilesets", field.ListFrom(m.Tilesets, x.tileset))
	t.Add("layers", field.ListFrom(m.Layers(), x.layer))
	return write(tx, m.Path, t.Value)
}

// WriteWorld stages the list of a world's levels, with the members that a Tiled world has.
func WriteWorld(tx *disk.Transaction, path string, levels []*tiled.Flat) error {
	return write(tx, path, header().With("type", field.TextOf("world")).With("maps", field.ListFrom(levels, (*tiled.Flat).WorldEntry)))
}

func header() field.Value {
	return field.Object().With("version", field.TextOf("1.5")).With("luaversion", field.TextOf("5.1")).With("tiledversion", field.TextOf("1.8.2"))
}

type exporter struct {
	*tiled.Flat
	embedTilesets bool
}

func (x exporter) layer(e tiled.Element) field.Value {
	t := tableOf(e)
	t.Add("type", field.TextOf(e.LayerType()))
	t.numbersUnless(0, "id")
	t.text("name", "")
	t.textsIfSet("class", "mode")
	t.flags(true, "visible")
	t.numbers(1, "opacity", "parallaxx", "parallaxy")
	offset := f64.Vec2{e.Number("offsetx", 0), e.Number("offsety", 0)}
	if e.Tag() == tiled.ImageLayerTag { // Old maps place an image by its x and y.
		offset = x.Offset(e)
	}
	t.Add("offsetx", number(offset[0]))
	t.Add("offsety", number(offset[1]))
	t.color("tintcolor")
	t.properties()
	switch e.Tag() {
	case tiled.TileLayerTag:
		x.addCells(&t)
	case tiled.ObjectLayerTag:
		t.text("draworder", "topdown")
		t.Add("objects", field.ListFrom(e.All("object"), x.object))
	case tiled.ImageLayerTag:
		x.addImage(&t)
		t.flags(false, "repeatx", "repeaty")
	default:
		t.Add("layers", field.ListFrom(e.Layers(), x.layer))
	}
	return t.Value
}

func (x exporter) addCells(t *table) {
	t.numbers(0, "x", "y", "width", "height")
	data, encoding := t.from.Child("data"), "lua"
	cells := func(b tiled.Block) field.Value { return verbatim("{\n" + string(b.Text()) + "\n}") }
	if data.Text("encoding") == "base64" {
		encoding = "base64"
		cells = func(b tiled.Block) field.Value { return field.TextOf(string(b.Text())) }
		if data.Text("compression") != "" {
			t.Add("compression", field.TextOf(data.Text("compression")))
		}
	}
	t.Add("encoding", field.TextOf(encoding))
	if blocks := t.from.Blocks(); !x.Flag("infinite", false) && len(blocks) > 0 {
		t.Add("data", cells(blocks[0]))
		return
	}
	t.Add("chunks", field.ListFrom(t.from.Blocks(), func(b tiled.Block) field.Value {
		chunk := point(f64.Vec2{float64(b.Box.Min.X), float64(b.Box.Min.Y)})
		return chunk.With("width", field.NumberOf(b.Box.Dx())).With("height", field.NumberOf(b.Box.Dy())).With("data", cells(b))
	}))
}

// addImage adds the path and the color key of an element's image.
func (x exporter) addImage(t *table) {
	picture := t.from.Child("image")
	path := ""
	if image := x.ImageOf(t.from); image != nil {
		path = x.Relative(image.Path)
	}
	t.Add("image", field.TextOf(path))
	if key := picture.Text("trans"); key != "" {
		t.Add("transparentcolor", field.TextOf("#"+strings.ToLower(strings.TrimPrefix(key, "#"))))
	}
}

func (x exporter) object(e tiled.Element) field.Value {
	t := tableOf(e)
	t.numbers(0, "id")
	t.text("name", "")
	t.Add("type", field.TextOf(e.Class()))
	t.Add("shape", field.TextOf(e.Shape()))
	t.numbers(0, "x", "y")
	var natural f64.Vec2 // A tile that is given no size has its own.
	if tile := x.TileOf(e.GID()); tile != nil {
		natural = f64.Vec2{float64(tile.Box.Dx()), float64(tile.Box.Dy())}
	}
	t.Add("width", number(cmp.Or(e.Number("width", 0), natural[0])))
	t.Add("height", number(cmp.Or(e.Number("height", 0), natural[1])))
	t.numbers(0, "rotation")
	t.numbersUnless(0, "gid")
	t.numbersUnless(1, "opacity")
	t.flags(true, "visible")
	switch shape := e.Shape(); shape {
	case "polygon", "polyline":
		t.Add(shape, field.ListFrom(e.Points(), point))
	case "text":
		t.Value = withText(table{t.Value, e.Child("text")})
	}
	t.properties()
	return t.Value
}

// withText adds a text object's words, and those of its settings that are not the default.
func withText(t table) field.Value {
	t.Add("text", field.TextOf(t.from.Content()))
	t.textUnless("fontfamily", "sans-serif")
	t.numbersUnless(16, "pixelsize")
	if black := (field.Color{A: 255}); t.from.Color("color", black) != black {
		t.color("color")
	}
	t.flagsUnless(false, "wrap", "bold", "italic", "underline", "strikeout")
	t.flagsUnless(true, "kerning")
	t.textUnless("halign", "left")
	t.textUnless("valign", "top")
	return t.Value
}

func (x exporter) tileset(set *tiled.FlatTileset) field.Value {
	t := tableOf(set.Element)
	t.text("name", "")
	t.Add("firstgid", field.NumberOf(set.FirstGID))
	if set.Source != "" && !x.embedTilesets {
		t.Add("filename", field.TextOf(set.Source))
		if target := set.Child("editorsettings").Child("export").Text("target"); target != "" {
			t.Add("exportfilename", field.TextOf(target))
		}
		return t.Value
	}
	size := set.TileSize()
	t.Add("tilewidth", field.NumberOf(size.X))
	t.Add("tileheight", field.NumberOf(size.Y))
	t.numbers(0, "spacing", "margin")
	t.Add("columns", field.NumberOf(cmp.Or(set.Columns, set.Int("columns"))))
	if set.Image != nil {
		x.addImage(&t)
		t.Add("imagewidth", field.NumberOf(set.ImageSize().X))
		t.Add("imageheight", field.NumberOf(set.ImageSize().Y))
	}
	t.color("backgroundcolor")
	t.text("objectalignment", "unspecified")
	t.textsIfSet("class", "tilerendersize", "fillmode")
	offset, grid := tableOf(set.Child("tileoffset")), tableOf(set.Child("grid"))
	offset.numbers(0, "x", "y")
	grid.text("orientation", "orthogonal")
	grid.numbers(set.Number("tilewidth", 0), "width")
	grid.numbers(set.Number("tileheight", 0), "height")
	t.Add("tileoffset", offset.Value)
	t.Add("grid", grid.Value)
	t.properties()
	t.Add("wangsets", field.ListFrom(set.Child("wangsets").All("wangset"), wangSet))
	t.Add("tilecount", field.NumberOf(len(set.Tiles)))
	tiles := field.ListFrom(set.Tiles, x.tile)
	tiles.Items = slices.DeleteFunc(tiles.Items, func(tile field.Value) bool { return len(tile.Keys) == 1 }) // Such a tile has only its id.
	t.Add("tiles", tiles)
	return t.Value
}

func (x exporter) tile(tile *tiled.FlatTile) field.Value {
	t := tableOf(tile.Element)
	t.Add("id", field.NumberOf(tile.ID))
	if tile.Class() != "" {
		t.Add("type", field.TextOf(tile.Class()))
	}
	if len(tile.OwnProperties()) > 0 {
		t.properties()
	}
	if tile.Image != nil && tile.Image != tile.Tileset.Image {
		x.addImage(&t)
		t.numbersUnless(0, "x", "y")
		t.Add("width", field.NumberOf(tile.Box.Dx()))
		t.Add("height", field.NumberOf(tile.Box.Dy()))
	}
	t.numbersUnless(1, "probability")
	if shapes := tile.Child(tiled.ObjectLayerTag); shapes.Tag() != "" {
		t.Add("objectGroup", x.layer(shapes))
	}
	if frames := tile.Child("animation").All("frame"); len(frames) > 0 {
		t.Add("animation", field.ListFrom(frames, func(e tiled.Element) field.Value {
			frame := tableOf(e)
			frame.numbers(0, "tileid", "duration")
			return frame.Value
		}))
	}
	return t.Value
}

func wangSet(e tiled.Element) field.Value {
	t := tableOf(e)
	t.text("name", "")
	t.numbers(0, "tile")
	t.properties()
	t.Add("colors", field.ListFrom(e.All("wangcolor"), func(e tiled.Element) field.Value {
		color := tableOf(e)
		color.color("color")
		color.text("name", "")
		color.numbers(0, "probability", "tile")
		color.properties()
		return color.Value
	}))
	tiles := slices.SortedStableFunc(slices.Values(e.All("wangtile")), func(a, b tiled.Element) int { return a.Int("tileid") - b.Int("tileid") })
	t.Add("wangtiles", field.ListFrom(tiles, func(e tiled.Element) field.Value {
		marks := e.WangID()
		return field.Object().With("wangid", field.ListFrom(marks[:], field.NumberOf)).With("tileid", field.NumberOf(e.Int("tileid")))
	}))
	return t.Value
}
