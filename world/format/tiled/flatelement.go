package tiled

import (
	"cmp"
	"encoding/hex"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/math/f64"

	"tilewright/world/field"
	"tilewright/world/project/types"
)

// Element is an element of a Flat map, with the tags and attributes that TMX has. An element that is absent has no
// attributes and no children.
type Element struct{ node *node }

// The tags of the layers.
const (
	TileLayerTag   = tileLayer
	ObjectLayerTag = objectLayer
	ImageLayerTag  = imageLayer
	GroupLayerTag  = groupLayer
)

// Tag is the element's tag, or "" if the element is absent.
func (e Element) Tag() string {
	if e.node == nil {
		return ""
	}
	return e.node.tag
}

// Has says whether the element has an attribute.
func (e Element) Has(name string) bool { return e.node.has(name) }

// Text returns an attribute, or "".
func (e Element) Text(name string) string { return e.node.get(name) }

// Int returns an attribute as a whole number, or 0.
func (e Element) Int(name string) int { return e.node.integer(name) }

// Number returns an attribute as a number.
func (e Element) Number(name string, otherwise float64) float64 {
	return e.node.number(name, otherwise)
}

// Flag returns an attribute as a boolean.
func (e Element) Flag(name string, otherwise bool) bool { return e.node.flag(name, otherwise) }

// Color returns an attribute as a color.
func (e Element) Color(name string, otherwise field.Color) field.Color {
	return e.node.colorOr(name, otherwise)
}

// Content is the text inside the element.
func (e Element) Content() string { return e.node.text }

// Class is the element's class, or "".
func (e Element) Class() string { return className(e.node) }

// GID is an object's tile with its flips, or 0.
func (e Element) GID() uint32 { return e.node.gid() }

// Child returns the first child with a tag.
func (e Element) Child(tag string) Element { return Element{e.node.child(tag)} }

// All returns the children with a tag.
func (e Element) All(tag string) []Element { return elementsOf(e.node.findAll(tag)) }

// Layers returns the layers of a map or a group, from the bottom up.
func (e Element) Layers() []Element { return elementsOf(e.node.layers()) }

// LayerType is a layer's type, as JSON and Lua name it.
func (e Element) LayerType() string {
	if e.Tag() == tileLayer {
		return "tilelayer"
	}
	return e.Tag()
}

// WangID is the terrain at each of a Wang tile's edges and corners.
func (e Element) WangID() [8]int { return wangID(e.Text("wangid")) }

func elementsOf(nodes []*node) []Element {
	elements := make([]Element, len(nodes))
	for i, n := range nodes {
		elements[i] = Element{n}
	}
	return elements
}

// Shape names an object's shape: the tag of the child that describes it, or "rectangle", which a tile is too.
func (e Element) Shape() string {
	if shape, inside := shapeIn(e.node); inside != nil {
		return shapeTags[shape]
	}
	return "rectangle"
}

// Points are the corners of a polygon or polyline object, as the map has them.
func (e Element) Points() []f64.Vec2 { return vectorsOf(e.node.child(e.Shape()).points()) }

func vectorsOf(points []pixels) []f64.Vec2 {
	vectors := make([]f64.Vec2, len(points))
	for i, p := range points {
		vectors[i] = f64.Vec2{p.x, p.y}
	}
	return vectors
}

// Property is a custom property, a member of one, or an item of a list.
type Property struct {
	Name string
	Type types.PropertyType
	// Text is the value, and Inside holds the members of a class or the items of a list.
	Text   string
	Inside []Property
}

// OwnProperties returns the element's own custom properties in order of name, with the metadata property.
func (e Element) OwnProperties() []Property {
	return flatProperties(e.node.child("properties").findAll("property"))
}

func flatProperties(nodes []*node) []Property {
	list := make([]Property, len(nodes))
	for i, n := range nodes {
		kind := types.PropertyType(max(slices.Index(types.TypeNames, n.get("type")), 0))
		list[i] = Property{Name: n.get("name"), Type: kind, Text: cmp.Or(n.get("value"), n.text)}
		if kind == types.ClassType || kind == types.ListType {
			list[i].Inside = flatProperties(append(n.findAll("item"), n.child("properties").findAll("property")...))
		}
	}
	slices.SortStableFunc(list, func(a, b Property) int { return strings.Compare(a.Name, b.Name) })
	return list
}

// Number is the value of an int, a float or a link to an object.
func (p Property) Number() float64 {
	number, _ := strconv.ParseFloat(strings.TrimSpace(p.Text), 64) // What is not a number is 0.
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return 0
	}
	return number
}

// Color is the value of a color, and whether it has one.
func (p Property) Color() (field.Color, bool) {
	color, err := parseColor(p.Text)
	return color, err == nil
}

// Value is the property as plain data. A color is "#aarrggbb", and a link to an object holds the object's id.
func (p Property) Value() field.Value {
	switch p.Type {
	case types.IntType, types.FloatType:
		return field.NumberOf(p.Number())
	case types.BoolType:
		return field.BoolOf(p.Text == "true" || p.Text == "1")
	case types.ObjectType:
		return field.Object().With("id", field.NumberOf(p.Number()))
	case types.ClassType:
		return ValuesOf(p.Inside)
	case types.ListType:
		return field.ListFrom(p.Inside, Property.Value)
	case types.ColorType:
		if c, set := p.Color(); set {
			return field.TextOf("#" + hex.EncodeToString([]byte{c.A, c.R, c.G, c.B}))
		}
	}
	return field.TextOf(p.Text)
}

// ValuesOf returns an object with the Value of each property. Of several with one name, the last counts.
func ValuesOf(list []Property) field.Value {
	values := field.Object()
	for i, p := range list {
		if i+1 == len(list) || list[i+1].Name != p.Name {
			values.Add(p.Name, p.Value())
		}
	}
	return values
}

// ClassOf returns an element's class. An object that has none takes its tile's.
func (f *Flat) ClassOf(e Element) string {
	if tile := f.TileOf(e.GID()); tile != nil && e.Class() == "" {
		return tile.Class()
	}
	return e.Class()
}

// PropertiesOf returns an element's custom properties, with those that it inherits from its class and its tile, in
// order of name. It leaves out the metadata property.
func (f *Flat) PropertiesOf(e Element) []Property { return flatProperties(f.inheritedAndOwn(e)) }

func (f *Flat) inheritedAndOwn(e Element) []*node {
	var ofTile *node
	if tile := f.TileOf(e.GID()); tile != nil {
		ofTile = tile.node
	}
	var ofClass []*node
	for _, p := range f.writer.types.Resolve(f.ClassOf(e), nil, nil) {
		ofClass = append(ofClass, f.writer.propertyNode("property", p, nil))
	}
	nodes := slices.Concat(ofClass, propertyNodes(ofTile), propertyNodes(e.node))
	name := func(p *node) string { return p.get("name") }
	return slices.SortedFunc(maps.Values(indexBy(nodes, name)), func(a, b *node) int { return strings.Compare(name(a), name(b)) })
}
