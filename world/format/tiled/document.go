package tiled

import (
	"bytes"
	"cmp"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// parse parses a document as JSON or as XML, whichever its text is. The root element must have the given tag.
func parse(path string, text []byte, tag string) (root *node, err error) {
	if isJSON(text) {
		file, err := ParseJSON(path, text)
		if err != nil {
			return nil, err
		}
		return fromJSON(file, tag)
	}
	root, err = parseXML(text)
	if err == nil {
		err = root.expect(tag)
	}
	return root, disk.Locate(path, text, err)
}

// readDocument reads and parses one of Tiled's files, whose root element must have a tag.
func readDocument(files disk.FS, path field.Path, tag string) (root *node, text []byte, err error) {
	text, err = files.ReadText(string(path))
	if err == nil {
		root, err = parse(string(path), text, tag)
	}
	return root, text, err
}

func isJSON(text []byte) bool { return bytes.HasPrefix(bytes.TrimLeft(text, " \t\r\n"), []byte("{")) }

// fromJSON converts a parsed file to elements. The root element must have the given tag.
func fromJSON(file disk.JSON, tag string) (*node, error) {
	root, err := jsonReader{file}.element(cmp.Or(file.Get("type").Text, tag), file.Value)
	if err == nil {
		err = root.expect(tag)
	}
	return root, file.Locate(err)
}

// expect checks a root element's tag, and the numbers in its tree.
func (n *node) expect(tag string) error {
	if n.tag != tag {
		return n.errorf("needs a Tiled %s, not a %.40q", tag, n.tag)
	}
	return n.checkNumbers()
}

// attrShapes lists the attributes that are numbers or booleans in JSON. All other attributes are strings.
var attrShapes = func() map[string]field.Shape {
	shapes := map[string]field.Shape{}
	for shape, names := range map[field.Shape]string{
		field.NumberShape: `id x y width height tilewidth tileheight hexsidelength compressionlevel nextlayerid nextobjectid
			parallaxoriginx parallaxoriginy parallaxx parallaxy skewx skewy opacity offsetx offsety firstgid spacing margin
			tilecount columns probability tileid duration gid rotation pixelsize tile`,
		field.BoolShape: "infinite visible locked repeatx repeaty wrap bold italic underline strikeout kerning hflip vflip dflip rotate preferuntransformed",
	} {
		for name := range strings.FieldsSeq(names) {
			shapes[name] = shape
		}
	}
	return shapes
}()

// form is the JSON type that represents some child elements.
type form uint8

const (
	objectList   form = iota // a list of objects
	singleObject             // an object
	trueFlag                 // true
	pointList                // a list of points
)

// childMapping says which member of a JSON object holds an element's children with one tag. If wrapper is set, the XML
// nests those children inside an element with that tag.
type childMapping struct {
	key, tag, wrapper string
	form              form
}

// childMappings are listed by the parent's tag, in the order in which XML must have the children.
var childMappings = map[string][]childMapping{
	"map":            {{key: "editorsettings", tag: "editorsettings", form: singleObject}, {key: "tilesets", tag: "tileset"}},
	"editorsettings": {{key: "chunksize", tag: "chunksize", form: singleObject}, {key: "export", tag: "export", form: singleObject}},
	"tileset": {
		{key: "editorsettings", tag: "editorsettings", form: singleObject}, {key: "tileoffset", tag: "tileoffset", form: singleObject},
		{key: "grid", tag: "grid", form: singleObject}, {key: "transformations", tag: "transformations", form: singleObject},
		{key: "terrains", tag: "terrain", wrapper: "terraintypes"}, {key: "tiles", tag: "tile"}, {key: "wangsets", tag: "wangset", wrapper: "wangsets"},
	},
	"tile": {{key: "objectgroup", tag: objectLayer, form: singleObject}, {key: "animation", tag: "frame", wrapper: "animation"}},
	"wangset": {
		{key: "colors", tag: "wangcolor"}, {key: "cornercolors", tag: "wangcornercolor"},
		{key: "edgecolors", tag: "wangedgecolor"}, {key: "wangtiles", tag: "wangtile"},
	},
	"template":  {{key: "tileset", tag: "tileset", form: singleObject}, {key: "object", tag: "object", form: singleObject}},
	objectLayer: {{key: "objects", tag: "object"}},
	"object": {
		{key: "ellipse", tag: "ellipse", form: trueFlag}, {key: "point", tag: "point", form: trueFlag}, {key: "capsule", tag: "capsule", form: trueFlag},
		{key: "polygon", tag: "polygon", form: pointList}, {key: "polyline", tag: "polyline", form: pointList}, {key: "text", tag: "text", form: singleObject},
	},
}

// inlined lists, by a child element's tag, the attributes that JSON stores as members of the parent.
var inlined = map[string][]struct{ key, name string }{
	"image": {{"image", "source"}, {"transparentcolor", "trans"}, {"imagewidth", "width"}, {"imageheight", "height"}},
	"data":  {{"encoding", "encoding"}, {"compression", "compression"}},
}

// inlinedIn gives, by an element's tag, the tag of the child whose attributes are inlined in JSON.
var inlinedIn = map[string]string{"tileset": "image", "tile": "image", imageLayer: "image", tileLayer: "data"}

// numberLists are the comma-separated attributes that are lists in JSON, each with the number that JSON writes for an
// empty item.
var numberLists = map[string]string{"terrain": "-1", "wangid": "0"}

// layerTypes gives the tag of each "type" of layer.
var layerTypes = map[string]string{"tilelayer": tileLayer, objectLayer: objectLayer, imageLayer: imageLayer, groupLayer: groupLayer}

// jsonDefaults are the attributes that XML may leave out, but that programs which read the JSON rely on.
var jsonDefaults = map[string]*node{
	"layers":  element("", "name", "", "opacity", "1", "visible", "1", "x", "0", "y", "0"),
	"map":     element("", "infinite", "0"),
	"tileset": element("", "margin", "0", "spacing", "0"),
	"object":  element("", "name", "", "x", "0", "y", "0", "width", "0", "height", "0", "rotation", "0", "visible", "1"),
}

// Content that only one syntax can express is wrapped under these names in the other syntax, so that it survives a
// conversion there and back.
const (
	unknownJSON = "json"
	unknownXML  = "xmlelements"
)
