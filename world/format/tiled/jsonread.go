package tiled

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// cellsKey names the lists in a JSON map that are too long to parse as values.
const cellsKey = "data"

// jsonReader converts a parsed JSON document to nodes.
type jsonReader struct{ disk.JSON }

var xmlName = regexp.MustCompile(`^[A-Za-z_][\w.-]*$`)

// scalar returns a boolean, a number or a string as an attribute's text, and false for any other value.
func scalar(v field.Value) (string, bool) {
	if v.Shape == field.BoolShape {
		return map[bool]string{false: "0", true: "1"}[v.Bool], true
	}
	return v.Text, v.Shape == field.TextShape || v.Shape == field.NumberShape
}

// without is like Value.Without, but avoids the copy in the usual case that the object has none of the keys.
func without(v field.Value, keys ...string) field.Value {
	if slices.ContainsFunc(keys, v.Has) {
		return v.Without(keys...)
	}
	return v
}

// element converts an object to the element with a tag.
func (r jsonReader) element(tag string, v field.Value) (*node, error) {
	if v.Shape != field.ObjectShape {
		return nil, v.Wants("a " + tag + " in { }")
	}
	n := &node{tag: tag, at: v.At}
	if n.isLayer() || tag == "map" || tag == "tileset" {
		v = without(v, "type")
	}
	if tag == "tileset" {
		v = modernTiles(v)
	}
	if properties := r.properties(v); properties != nil {
		n.add(properties)
	}
	v = r.inline(n, without(v, "properties", "propertytypes"))
	for _, l := range childMappings[tag] {
		if err := r.mappedChildren(n, l, v.Get(l.key)); err != nil {
			return nil, err
		}
		v = without(v, l.key)
	}
	for key, value := range v.Members {
		if err := r.member(n, key, value); err != nil {
			return nil, err
		}
	}
	return n, nil
}

// inline moves the members that XML has on a child element to that child, and returns the other members.
func (r jsonReader) inline(n *node, v field.Value) field.Value {
	tag := inlinedIn[n.tag]
	for _, member := range inlined[tag] {
		if text, _ := scalar(v.Get(member.key)); text != "" {
			n.ensure(tag).set(member.name, text)
		}
		v = without(v, member.key)
	}
	if picture := n.child("image"); picture.has("trans") {
		picture.set("trans", strings.TrimPrefix(picture.get("trans"), "#"))
	}
	if n.tag != tileLayer {
		return v
	}
	if data := n.ensure("data"); !data.has("encoding") {
		data.set("encoding", "csv")
	}
	n.child("data").at = n.at
	return without(v, "startx", "starty")
}

// member converts a member that has no childMapping. An unknown member is preserved, as an attribute or as raw JSON.
func (r jsonReader) member(n *node, key string, v field.Value) error {
	text, isScalar := scalar(v)
	switch blank, isList := numberLists[key]; {
	case key == "layers" && (n.tag == "map" || n.tag == groupLayer):
		return r.layers(n, v)
	case key == cellsKey && n.tag == tileLayer:
		r.cells(n.child("data"), v)
	case key == cellsKey && n.tag == "chunk":
		r.cells(n, v)
	case key == "chunks" && n.tag == tileLayer:
		return r.mappedChildren(n.child("data"), childMapping{tag: "chunk"}, v)
	case key == "text" && n.tag == "text":
		n.text = text
	case key == unknownXML:
		for _, item := range v.Items {
			unknown, err := parseXML([]byte(item.Text))
			if err != nil {
				return item.Errorf("%s: %v", key, err)
			}
			n.add(unknown)
		}
	case isList && v.Shape == field.ListShape:
		var items []string
		for _, item := range v.Items {
			items = append(items, item.Text)
			if item.Text == blank && blank != "0" {
				items[len(items)-1] = ""
			}
		}
		n.set(key, strings.Join(items, ","))
	case isScalar && xmlName.MatchString(key):
		n.attrs = append(n.attrs, attr{key, text, v.Shape})
	default:
		n.add(&node{tag: unknownJSON, attrs: []attr{{name: "name", value: key}}, text: string(r.Raw(v))})
	}
	return nil
}

func (r jsonReader) cells(into *node, v field.Value) {
	into.body, into.bodyAt = []byte(v.Text), v.At+1
	if v.Shape == field.ListShape {
		raw := r.Raw(v)
		into.body = raw[1 : len(raw)-1]
	}
}

func (r jsonReader) layers(n *node, list field.Value) error {
	if list.Shape != field.ListShape {
		return list.Wants("a list of layers")
	}
	for _, v := range list.Items {
		tag, known := layerTypes[v.Get("type").Text]
		if !known {
			return v.Errorf("a layer's type is tilelayer, objectgroup, imagelayer or group, not %s", v.Get("type").Describe())
		}
		layer, err := r.element(tag, v)
		if err != nil {
			return err
		}
		n.add(layer)
	}
	return nil
}

func (r jsonReader) mappedChildren(n *node, l childMapping, v field.Value) error {
	items := v.Items
	switch {
	case v.Shape == field.NullShape:
		return nil
	case l.form == trueFlag:
		items = nil
		if v.Bool {
			n.add(element(l.tag))
		}
	case l.form == singleObject:
		items = []field.Value{v}
	case v.Shape != field.ListShape:
		return v.Wants("a list")
	case l.form == pointList:
		corners := make([]string, len(items))
		for i, corner := range items {
			corners[i] = corner.Get("x").Text + "," + corner.Get("y").Text
		}
		n.add(element(l.tag, "points", strings.Join(corners, " ")))
		return nil
	}
	if l.wrapper != "" {
		n = n.ensure(l.wrapper)
	}
	for _, item := range items {
		child, err := r.element(l.tag, item)
		if err != nil {
			return err
		}
		n.add(child)
	}
	return nil
}

// modernTiles turns the objects keyed by tile, from before Tiled 1.2, into one list.
func modernTiles(tileset field.Value) field.Value {
	tiles, properties, types := tileset.Get("tiles"), tileset.Get("tileproperties"), tileset.Get("tilepropertytypes")
	if tiles.Shape != field.ObjectShape && (tiles.Shape != field.NullShape || len(properties.Keys) == 0) {
		return tileset
	}
	list := field.ListOf()
	for _, id := range slices.Concat(tiles.Keys, properties.Without(tiles.Keys...).Keys) {
		list.Items = append(list.Items, tiles.Get(id).With("id", field.Value{Shape: field.NumberShape, Text: id}).
			With("properties", properties.Get(id)).With("propertytypes", types.Get(id)))
	}
	return tileset.Without("tileproperties", "tilepropertytypes").With("tiles", list)
}

// properties reads an owner's list of properties, or the object that old versions wrote.
func (r jsonReader) properties(owner field.Value) *node {
	all, given := element("properties"), owner.Get("properties")
	for i, v := range given.Items {
		if given.Shape == field.ObjectShape {
			v = field.Object().With("name", field.TextOf(given.Keys[i])).With("type", owner.Get("propertytypes").Get(given.Keys[i])).With("value", v)
		}
		all.add(property("property", v))
	}
	if len(all.children) == 0 {
		return nil
	}
	return all
}

// property converts a custom property, or an item of a list property, from JSON to an element.
func property(tag string, v field.Value) *node {
	n, value := &node{tag: tag, at: v.At}, v.Get("value")
	for key, member := range v.Members {
		if text, ok := scalar(member); ok && key != "value" && xmlName.MatchString(key) && (key != "type" || text != "string") {
			n.set(key, text)
		}
	}
	implied := "" // The members of a class do not say their types.
	switch value.Shape {
	case field.ObjectShape:
		implied = "class"
		for name, member := range value.Members {
			n.ensure("properties").add(property("property", field.Object().With("name", field.TextOf(name)).With("value", member)))
		}
	case field.ListShape:
		implied = "list"
		for _, item := range value.Items {
			if item.Shape != field.ObjectShape {
				item = field.Object().With("value", item)
			}
			n.add(property("item", item))
		}
	case field.BoolShape:
		implied = "bool"
		n.set("value", strconv.FormatBool(value.Bool))
	case field.NumberShape:
		implied = "int"
		if strings.ContainsAny(value.Text, ".eE") {
			implied = "float"
		}
		fallthrough
	default:
		n.set("value", value.Text)
	}
	if implied != "" && v.Get("type").Text == "" {
		n.set("type", implied)
	}
	return n
}
