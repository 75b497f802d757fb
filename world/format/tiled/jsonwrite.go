package tiled

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"tilewright/world/field"
)

// verbatim wraps JSON text that is to be printed unchanged. It poses as a number, because printers copy a number's
// text.
func verbatim(text string) field.Value { return field.Value{Shape: field.NumberShape, Text: text} }

// typed converts an attribute's text to a JSON value of a type, or to a string if it is not valid for that type.
func typed(text string, shape field.Shape) field.Value {
	value := field.TextOf(text)
	if shape == field.BoolShape {
		return field.BoolOf(text == "1" || text == "true")
	}
	if raw := jsontext.Value(text); shape == field.NumberShape && raw.Kind() == '0' && raw.IsValid() {
		return verbatim(text)
	}
	if number, err := value.AsFloat(); shape == field.NumberShape && err == nil {
		return field.NumberOf(number)
	}
	return value
}

// json converts an element to an object, with its members in order by name as Tiled has them.
func (n *node) json() field.Value {
	const usualMembers = 14
	members := make(map[string]field.Value, usualMembers)
	defaults := jsonDefaults[n.tag]
	for name, tag := range layerTypes {
		if n.tag == tag {
			members["type"], defaults = field.TextOf(name), jsonDefaults["layers"]
		}
	}
	attrs := n.attrs
	if defaults != nil && !n.has("template") && !n.has("source") { // Those inherit absent attributes from another file.
		attrs = slices.Concat(defaults.attrs, attrs)
	}
	for _, a := range attrs {
		members[a.name] = a.json()
	}
	push := func(key string, items ...field.Value) {
		members[key] = field.ListOf(append(members[key].Items, items...)...)
	}
	switch n.tag {
	case "map":
		members["type"] = field.TextOf("map")
		push("tilesets")
		push("layers")
	case groupLayer:
		push("layers")
	case objectLayer:
		push("objects")
	case imageLayer:
		members["image"] = field.TextOf("")
	case "text":
		members["text"] = field.TextOf(n.text)
	}
	for _, child := range n.children {
		if !n.addToJSON(child, members, push) && child.tag != commentTag {
			push(unknownXML, field.TextOf(child.xml()))
		}
	}
	return sorted(members)
}

func (a attr) json() field.Value {
	blank, isList := numberLists[a.name]
	if !isList || !strings.Contains(a.value, ",") {
		return typed(a.value, cmp.Or(a.shape, attrShapes[a.name]))
	}
	list := field.ListOf()
	for item := range strings.SplitSeq(a.value, ",") {
		list.Items = append(list.Items, typed(cmp.Or(item, blank), field.NumberShape))
	}
	return list
}

// addToJSON adds a child element to its parent's members. It returns false if JSON has no place for the child.
func (n *node) addToJSON(child *node, members map[string]field.Value, push func(string, ...field.Value)) bool {
	for _, l := range childMappings[n.tag] {
		switch {
		case child.tag != cmp.Or(l.wrapper, l.tag):
			continue
		case l.wrapper != "":
			for _, item := range child.findAll(l.tag) {
				push(l.key, item.json())
			}
		case l.form == objectList:
			push(l.key, child.json())
		case l.form == singleObject:
			members[l.key] = child.json()
		case l.form == trueFlag:
			members[l.key] = field.BoolOf(true)
		default:
			push(l.key)
			for corner := range strings.FieldsSeq(child.get("points")) {
				x, y, _ := strings.Cut(corner, ",")
				push(l.key, element("", "x", x, "y", y).json())
			}
		}
		return true
	}
	switch {
	case child.isLayer():
		push("layers", child.json())
	case child.tag == "properties":
		for _, p := range child.findAll("property") {
			push("properties", propertyJSON(p))
		}
	case child.tag == unknownJSON && jsontext.Value(child.text).IsValid():
		if _, since := members[child.get("name")]; !since { // A member that was null may have been given a value since.
			members[child.get("name")] = verbatim(child.text)
		}
	case child.tag == "data" && n.tag == tileLayer:
		dataJSON(child, members)
	case child.tag == inlinedIn[n.tag] && child.child("data") == nil:
		inlineJSON(child, members)
	default:
		return false
	}
	return true
}

func inlineJSON(child *node, members map[string]field.Value) {
	for _, member := range inlined[child.tag] {
		if text := child.get(member.name); member.name == "trans" && text != "" {
			members[member.key] = field.TextOf("#" + strings.TrimPrefix(text, "#"))
		} else if text != "" {
			members[member.key] = typed(text, attrShapes[member.name])
		}
	}
}

func dataJSON(data *node, members map[string]field.Value) {
	cells := func(n *node) field.Value { return verbatim(asString(n.body)) }
	if data.get("encoding") == "base64" {
		cells = func(n *node) field.Value { return field.TextOf(asString(n.body)) }
		inlineJSON(data, members)
	}
	if data.body != nil {
		members[cellsKey] = cells(data)
		return
	}
	chunks, all := field.ListOf(), image.Rectangle{}
	for _, chunk := range data.findAll("chunk") {
		all = all.Union(boxOf(chunk))
		chunks.Items = append(chunks.Items, chunk.json().With(cellsKey, cells(chunk)))
	}
	members["chunks"], members["startx"], members["starty"] = chunks, field.NumberOf(all.Min.X), field.NumberOf(all.Min.Y)
	members["width"], members["height"] = field.NumberOf(all.Dx()), field.NumberOf(all.Dy())
}

var propertyShapes = map[string]field.Shape{"int": field.NumberShape, "float": field.NumberShape, "object": field.NumberShape, "bool": field.BoolShape}

func propertyJSON(p *node) field.Value {
	members := map[string]field.Value{"type": field.TextOf("string")}
	for _, a := range p.attrs {
		members[a.name] = field.TextOf(a.value)
	}
	members["value"] = propertyValue(p)
	return sorted(members)
}

func propertyValue(p *node) field.Value {
	switch p.get("type") {
	case "class":
		members := map[string]field.Value{}
		for _, member := range p.child("properties").findAll("property") {
			members[member.get("name")] = propertyValue(member)
		}
		return sorted(members)
	case "list":
		list := field.ListOf()
		for _, item := range p.findAll("item") {
			list.Items = append(list.Items, propertyJSON(item))
		}
		return list
	}
	return typed(cmp.Or(p.get("value"), p.text), propertyShapes[p.get("type")])
}

func sorted(members map[string]field.Value) field.Value {
	object := field.Object()
	object.Keys, object.Items = slices.AppendSeq(make([]string, 0, len(members)), maps.Keys(members)), make([]field.Value, len(members))
	slices.Sort(object.Keys)
	for i, key := range object.Keys {
		object.Items[i] = members[key]
	}
	return object
}
