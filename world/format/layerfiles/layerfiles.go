// Package layerfiles exports a map as files that any engine can read with no library: a PNG and a CSV file for each
// layer, and a JSON file that lists them with the tilesets and the objects.
package layerfiles

import (
	"cmp"
	"image"
	"io"
	"path/filepath"
	"slices"
	"strconv"

	"golang.org/x/image/math/f64"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
)

// Extension ends the name of the JSON file, and Signature is in the text of every one.
const (
	Extension = ".layers.json"
	Signature = `"exportedBy": "Tilewright"`
)

// WriteMap stages a map's files. Places are in pixels from the top left of the map's cells.
func WriteMap(tx *disk.Transaction, m *tiled.Flat) error {
	x := exporter{Flat: m, tx: tx, names: disk.UniqueNames{}, layers: field.ListOf()}
	frame := m.Frame()
	outermost := appearance{visible: true, tint: field.White, opacity: 1, parallax: f64.Vec2{1, 1}, offset: f64.Vec2{-float64(frame.Min.X), -float64(frame.Min.Y)}}
	if err := x.addLayers(m.Element, outermost); err != nil {
		return err
	}
	v := header()
	v.Add("orientation", field.TextOf(cmp.Or(m.Text("orientation"), "orthogonal")))
	for _, name := range []string{"staggeraxis", "staggerindex"} {
		if m.Has(name) {
			v.Add(name, field.TextOf(m.Text(name)))
		}
	}
	addSize(&v, "width", "height", frame.Size())
	addSize(&v, "columns", "rows", m.Cells().Size())
	addSize(&v, "cellWidth", "cellHeight", m.CellSize())
	if m.Has("backgroundcolor") {
		v.Add("background", field.TextOf(m.Color("backgroundcolor", field.White).String()))
	}
	x.addProperties(&v, m.Element)
	v.Add("layers", x.layers)
	v.Add("tilesets", field.ListFrom(m.Tilesets, x.tileset))
	return tx.WriteJSON(m.Path, v)
}

// WriteWorld stages the list of a world's levels, with the members that a Tiled world has.
func WriteWorld(tx *disk.Transaction, path string, levels []*tiled.Flat) error {
	return tx.WriteJSON(path, header().With("maps", field.ListFrom(levels, (*tiled.Flat).WorldEntry)))
}

func header() field.Value { return field.Object().With("exportedBy", field.TextOf("Tilewright")) }

type exporter struct {
	*tiled.Flat
	tx     *disk.Transaction
	names  disk.UniqueNames
	layers field.Value
}

// appearance is a layer's settings, combined with those of the groups around it.
type appearance struct {
	// path is the names of the groups and the layer, with slashes between them.
	path             string
	visible          bool
	tint             field.Color
	opacity          float64
	offset, parallax f64.Vec2
}

func (x *exporter) appearanceOf(layer tiled.Element, outer appearance) appearance {
	tint, offset := layer.Color("tintcolor", field.White), x.Offset(layer)
	multiply := func(a, b uint8) uint8 { return uint8((int(a)*int(b) + 127) / 255) }
	return appearance{
		path: outer.path + layer.Text("name"), visible: outer.visible && layer.Flag("visible", true),
		tint:     field.Color{R: multiply(outer.tint.R, tint.R), G: multiply(outer.tint.G, tint.G), B: multiply(outer.tint.B, tint.B), A: 255},
		opacity:  outer.opacity * layer.Number("opacity", 1) * float64(tint.A) / 255,
		offset:   f64.Vec2{outer.offset[0] + offset[0], outer.offset[1] + offset[1]},
		parallax: f64.Vec2{outer.parallax[0] * layer.Number("parallaxx", 1), outer.parallax[1] * layer.Number("parallaxy", 1)},
	}
}

func (x *exporter) addLayers(group tiled.Element, outer appearance) error {
	for _, layer := range group.Layers() {
		look := x.appearanceOf(layer, outer)
		add := x.addLayer
		if layer.Tag() == tiled.GroupLayerTag {
			add, look.path = x.addLayers, look.path+"/"
		}
		if err := add(layer, look); err != nil {
			return err
		}
	}
	return nil
}

func (x *exporter) addLayer(layer tiled.Element, look appearance) (err error) {
	var v field.Value
	v.Add("name", field.TextOf(look.path))
	v.Add("type", field.TextOf(layer.LayerType()))
	v.Add("visible", field.BoolOf(look.visible))
	v.Add("opacity", field.NumberOf(look.opacity))
	v.Add("tint", field.TextOf(look.tint.String()))
	v.Add("blend", field.TextOf(cmp.Or(layer.Text("mode"), "normal")))
	v.Add("parallax", pair(look.parallax))
	x.addProperties(&v, layer)
	stem, box := x.Stem+".layers."+x.names.FileName(look.path), x.Frame()
	var stamps []stamp
	switch layer.Tag() {
	case tiled.TileLayerTag:
		gids, err := x.gidsOf(layer)
		if err == nil {
			err = x.tx.Write(stem+".csv", func(out io.Writer) error { return writeCSV(out, gids, x.Cells().Dx()) })
		}
		if err != nil {
			return err
		}
		v.Add("cells", field.TextOf(filepath.Base(stem)+".csv"))
		stamps = x.cellStamps(gids)
	case tiled.ObjectLayerTag:
		v.Add("objects", field.ListFrom(layer.All("object"), func(e tiled.Element) field.Value { return x.object(e, look.offset) }))
		stamps = x.objectStamps(layer)
	default:
		v.Add("repeat", field.ListOf(field.BoolOf(layer.Flag("repeatx", false)), field.BoolOf(layer.Flag("repeaty", false))))
		if image := x.ImageOf(layer); image != nil && image.Picture != nil {
			stamps, box = []stamp{{picture: image.Picture}}, image.Picture.Bounds()
		}
	}
	if len(stamps) > 0 || layer.Tag() == tiled.TileLayerTag {
		box, err = x.writePicture(stem+".png", stamps, box)
		v.Add("image", field.TextOf(filepath.Base(stem)+".png"))
		v.Add("x", field.NumberOf(look.offset[0]+float64(box.Min.X)))
		v.Add("y", field.NumberOf(look.offset[1]+float64(box.Min.Y)))
	}
	x.layers.Items = append(x.layers.Items, v)
	return err
}

// gidsOf returns the gid of each of the map's cells, a row at a time.
func (x *exporter) gidsOf(layer tiled.Element) ([]uint32, error) {
	cells := x.Cells()
	all := make([]uint32, cells.Dx()*cells.Dy())
	for _, block := range layer.Blocks() {
		shared := block.Box.Intersect(cells)
		err := block.EachRow(func(y int, gids []uint32) {
			if y >= shared.Min.Y && y < shared.Max.Y {
				copy(all[(y-cells.Min.Y)*cells.Dx()+shared.Min.X-cells.Min.X:], gids[shared.Min.X-block.Box.Min.X:][:shared.Dx()])
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

func writeCSV(out io.Writer, gids []uint32, columns int) error {
	var line []byte
	for row := range slices.Chunk(gids, max(columns, 1)) {
		line = line[:0]
		for _, gid := range row {
			line = append(strconv.AppendUint(line, uint64(gid), 10), ',')
		}
		line[len(line)-1] = '\n'
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	return nil
}

func (x *exporter) object(e tiled.Element, offset f64.Vec2) (v field.Value) {
	v.Add("id", field.NumberOf(e.Int("id")))
	v.Add("name", field.TextOf(e.Text("name")))
	at, shape := x.Position(e), e.Shape()
	if x.TileOf(e.GID()) != nil {
		shape = "tile"
		v.Add("gid", field.NumberOf(e.GID()))
	}
	v.Add("shape", field.TextOf(shape))
	v.Add("x", field.NumberOf(at[0]+offset[0]))
	v.Add("y", field.NumberOf(at[1]+offset[1]))
	for _, name := range []string{"width", "height", "rotation"} {
		v.Add(name, field.NumberOf(e.Number(name, 0)))
	}
	v.Add("visible", field.BoolOf(e.Flag("visible", true)))
	switch shape {
	case "polygon", "polyline":
		v.Add("points", field.ListFrom(x.Outline(e), pair))
	case "text":
		v.Add("text", field.TextOf(e.Child("text").Content()))
	}
	x.addProperties(&v, e)
	return v
}

func (x *exporter) tileset(set *tiled.FlatTileset) (v field.Value) {
	v.Add("name", field.TextOf(set.Text("name")))
	v.Add("firstGid", field.NumberOf(set.FirstGID))
	addSize(&v, "tileWidth", "tileHeight", set.TileSize())
	if set.Image != nil {
		v.Add("image", field.TextOf(x.Relative(set.Image.Path)))
		v.Add("columns", field.NumberOf(set.Columns))
		v.Add("margin", field.NumberOf(set.Int("margin")))
		v.Add("spacing", field.NumberOf(set.Int("spacing")))
	}
	x.addProperties(&v, set.Element)
	described := slices.DeleteFunc(slices.Clone(set.Tiles), func(t *tiled.FlatTile) bool { return t.Tag() == "" })
	v.Add("tiles", field.ListFrom(described, x.tile))
	return v
}

func (x *exporter) tile(t *tiled.FlatTile) (v field.Value) {
	v.Add("gid", field.NumberOf(t.GID()))
	if t.Image != nil && t.Image != t.Tileset.Image {
		v.Add("image", field.TextOf(x.Relative(t.Image.Path)))
		addSize(&v, "x", "y", t.Box.Min)
		addSize(&v, "width", "height", t.Box.Size())
	}
	x.addProperties(&v, t.Element)
	v.Add("shapes", field.ListFrom(t.Shapes(), func(s tiled.FlatShape) field.Value { return field.ListFrom(s.Points, pair) }))
	v.Add("frames", field.ListFrom(t.Frames(), func(f tiled.FlatFrame) field.Value {
		return field.Object().With("gid", field.NumberOf(f.Tile.GID())).With("milliseconds", field.NumberOf(f.Milliseconds))
	}))
	return v
}

func (x *exporter) addProperties(v *field.Value, e tiled.Element) {
	v.Add("class", field.TextOf(x.ClassOf(e)))
	v.Add("properties", tiled.ValuesOf(x.PropertiesOf(e)))
}

func addSize(v *field.Value, across, down string, size image.Point) {
	v.Add(across, field.NumberOf(size.X))
	v.Add(down, field.NumberOf(size.Y))
}

func pair(p f64.Vec2) field.Value { return field.ListOf(field.NumberOf(p[0]), field.NumberOf(p[1])) }
