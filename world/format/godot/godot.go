// Package godot exports maps as scenes for Godot 4.3 and later: TileMapLayers that share a TileSet, and a node for each
// object. It follows Godot's own source: resource_format_text.cpp and variant_parser.cpp for the text,
// tile_set.cpp for the TileSet, and tile_map_layer.cpp for the cells.
package godot

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/image/math/f64"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/project/types"
)

// Extension ends the name of an export, and Signature is in the text of every one.
const (
	Extension = ".tscn"
	Signature = `metadata/exported_by = "Tilewright"`
)

type exporter struct {
	*tiled.Flat
	sceneText
	textures
	grid  grid
	tiles tileSet
	// tileLayers and described are the nodes that are finished last: those with cells, and those with properties.
	tileLayers, described []source
	// objects holds the node of each object, by id.
	objects map[int]*section
}

// source is a node, and the element that it stands for.
type source struct {
	node    *section
	element tiled.Element
}

// WriteMap stages a map's scene, and the images that Godot cannot use as they are.
func WriteMap(tx *disk.Transaction, m *tiled.Flat) error {
	x := &exporter{Flat: m, textures: newTextures(m), grid: gridOf(m), objects: map[int]*section{}}
	root := x.addRoot(m.Name())
	x.described = append(x.described, source{root, m.Element})
	if m.Has("backgroundcolor") {
		root.setMetadata("background_color", color(m.Color("backgroundcolor", field.White), 1))
	}
	x.addLayers(root, m.Element, f64.Vec2{1, 1})
	if err := x.addCells(); err != nil {
		return err
	}
	for _, s := range x.described {
		x.describe(s)
	}
	if err := x.stageImages(tx); err != nil {
		return err
	}
	return x.stage(tx, m.Path)
}

// WriteWorld stages a scene that has each level's scene at its place.
func WriteWorld(tx *disk.Transaction, path string, levels []*tiled.Flat) error {
	var t sceneText
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	root := t.addRoot(name)
	for _, level := range levels {
		node := t.addNode(root, strings.TrimPrefix(level.Name(), name+"_"), "instance="+t.addFile("PackedScene", filepath.Base(level.Path)))
		node.setUnless(zero, "position", vector(f64.Vec2{float64(level.Corner.X), float64(level.Corner.Y)}))
	}
	return t.stage(tx, path)
}

func (t *sceneText) addRoot(name string) *section {
	const nearestFilter = "1"
	root := t.addNode(nil, name, ofType("Node2D"))
	root.set("texture_filter", nearestFilter)
	root.setMetadata("exported_by", quote("Tilewright"))
	return root
}

func (x *exporter) addLayers(parent *section, group tiled.Element, outerParallax f64.Vec2) {
	for _, layer := range group.Layers() {
		parallax := f64.Vec2{outerParallax[0] * layer.Number("parallaxx", 1), outerParallax[1] * layer.Number("parallaxy", 1)}
		holder, class, at := x.scroller(parent, layer, parallax), "Node2D", x.Offset(layer)
		switch layer.Tag() {
		case tiled.TileLayerTag:
			class, at = "TileMapLayer", f64.Vec2{at[0] + x.grid.corner[0], at[1] + x.grid.corner[1]}
		case tiled.ImageLayerTag:
			class = "Sprite2D"
		}
		node := x.addNode(holder, layer.Text("name"), ofType(class))
		x.described = append(x.described, source{node, layer})
		node.setUnless(zero, "position", vector(at))
		setLook(node, layer)
		x.setBlend(node, layer)
		switch layer.Tag() {
		case tiled.TileLayerTag:
			x.tileLayers = append(x.tileLayers, source{node, layer})
		case tiled.ObjectLayerTag:
			node.setUnless("false", "y_sort_enabled", strconv.FormatBool(layer.Text("draworder") != "index"))
			for _, object := range layer.All("object") {
				x.addObject(node, object)
			}
		case tiled.ImageLayerTag:
			if image := x.ImageOf(layer); image != nil && image.Picture != nil {
				node.set("texture", x.texture(image))
				node.set("centered", "false")
			}
		default:
			x.addLayers(node, layer, parallax)
		}
	}
}

// scroller returns a new Parallax2D for a layer that scrolls at its own speed or repeats, and otherwise the parent.
func (x *exporter) scroller(parent *section, layer tiled.Element, parallax f64.Vec2) *section {
	var repeat f64.Vec2
	if image := x.ImageOf(layer); image != nil && image.Picture != nil {
		if layer.Flag("repeatx", false) {
			repeat[0] = float64(image.Picture.Size.X)
		}
		if layer.Flag("repeaty", false) {
			repeat[1] = float64(image.Picture.Size.Y)
		}
	}
	if layer.Tag() == tiled.GroupLayerTag || vector(parallax) == one && vector(repeat) == zero {
		return parent
	}
	node := x.addNode(parent, layer.Text("name")+" Parallax", ofType("Parallax2D"))
	node.setUnless(one, "scroll_scale", vector(parallax))
	if vector(repeat) != zero {
		const widestView = 1920
		node.set("repeat_size", vector(repeat))
		node.set("repeat_times", strconv.Itoa(2+widestView/int(cmp.Or(min(repeat[0], repeat[1]), max(repeat[0], repeat[1])))))
	}
	return node
}

// setLook gives a node the visibility, tint and opacity of a layer or an object.
func setLook(node *section, e tiled.Element) {
	node.setUnless("true", "visible", strconv.FormatBool(e.Flag("visible", true)))
	node.setUnless(white, "modulate", color(e.Color("tintcolor", field.White), e.Number("opacity", 1)))
}

// blendModes are the values of CanvasItemMaterial's BlendMode.
var blendModes = map[string]string{"add": "1", "multiply": "3"}

func (x *exporter) setBlend(node *section, layer tiled.Element) {
	mode := layer.Text("mode")
	if value, known := blendModes[mode]; known {
		material := x.addResource("CanvasItemMaterial")
		material.set("blend_mode", value)
		node.set("material", material.reference)
	} else if mode != "" && mode != "normal" {
		x.Note("Godot has no %.40s blend mode, so it draws the layer %.40q normally.", mode, layer.Text("name"))
	}
}

// describe stores an element's properties, class and id in its node's metadata.
func (x *exporter) describe(s source) {
	for _, p := range x.PropertiesOf(s.element) {
		value, _ := x.variant(p, s.node)
		s.node.setMetadata(p.Name, value)
	}
	if class := x.ClassOf(s.element); class != "" {
		s.node.setMetadata("class", quote(class))
		s.node.heading += " groups=[" + quote(class) + "]"
	}
	if s.element.Tag() == "object" {
		s.node.setMetadata("id", strconv.Itoa(s.element.Int("id")))
	}
}

// variantType is a value of Godot's Variant.Type.
type variantType int

const (
	anyType        variantType = 0
	boolType       variantType = 1
	intType        variantType = 2
	floatType      variantType = 3
	stringType     variantType = 4
	colorType      variantType = 20
	nodePathType   variantType = 22
	dictionaryType variantType = 27
	arrayType      variantType = 28
)

// variant writes a property's value. A link to an object is a path from the node that has the property or, if that is
// nil, from the root.
func (x *exporter) variant(p tiled.Property, owner *section) (string, variantType) {
	switch p.Type {
	case types.BoolType:
		return strconv.FormatBool(p.Value().Bool), boolType
	case types.IntType:
		return strconv.Itoa(int(p.Number())), intType
	case types.FloatType:
		return float(p.Number()), floatType
	case types.ColorType:
		c, _ := p.Color() // A color that is not set is transparent.
		return color(c, 1), colorType
	case types.ObjectType:
		path := ""
		if target := x.objects[int(p.Number())]; target != nil {
			path = target.path
			if owner != nil && owner.path != "." {
				path = strings.Repeat("../", strings.Count(owner.path, "/")+1) + path
			}
		}
		return "NodePath(" + quote(path) + ")", nodePathType
	case types.ClassType, types.ListType:
		items := make([]string, len(p.Inside))
		for i, inside := range p.Inside {
			items[i], _ = x.variant(inside, owner)
			if p.Type == types.ClassType {
				items[i] = quote(inside.Name) + ": " + items[i]
			}
		}
		if p.Type == types.ClassType {
			return "{" + strings.Join(items, ", ") + "}", dictionaryType
		}
		return "[" + strings.Join(items, ", ") + "]", arrayType
	}
	return quote(p.Text), stringType
}
