package tiled

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/field"
)

// node is an XML element of a map or a tileset. JSON is converted to the same nodes. A node that a scene holds is
// shared with the undo history, so only copies of it may be changed. Methods that only read accept a nil node.
type node struct {
	tag      string
	attrs    []attr
	children []*node
	text     string
	// body is the encoded text of a layer's or a chunk's cells.
	body []byte
	// at, bodyAt and end are the byte offsets in the file of the element, its content and its end. Only XML sets end.
	at, bodyAt, end int64
}

type attr struct {
	name, value string
	// shape is the JSON type of the value, for an attribute that was read from JSON.
	shape field.Shape
}

// The tags of the layers.
const (
	tileLayer   = "layer"
	objectLayer = "objectgroup"
	imageLayer  = "imagelayer"
	groupLayer  = "group"
)

// element makes a node from a tag and a list of attributes, given as name, value, name, value and so on.
func element(tag string, pairs ...string) *node {
	n := &node{tag: tag}
	for pair := range slices.Chunk(pairs, 2) {
		n.set(pair[0], pair[1])
	}
	return n
}

func (n *node) isLayer() bool {
	return n.tag == tileLayer || n.tag == objectLayer || n.tag == imageLayer || n.tag == groupLayer
}

// index is the position of an attribute in attrs, or -1.
func (n *node) index(name string) int {
	if n == nil {
		return -1
	}
	return slices.IndexFunc(n.attrs, func(a attr) bool { return a.name == name })
}

func (n *node) has(name string) bool { return n.index(name) >= 0 }

// get returns an attribute's value, or "" if the attribute is absent.
func (n *node) get(name string) string {
	if i := n.index(name); i >= 0 {
		return n.attrs[i].value
	}
	return ""
}

func (n *node) number(name string, otherwise float64) float64 {
	if number, err := strconv.ParseFloat(strings.TrimSpace(n.get(name)), 64); err == nil {
		return number
	}
	return otherwise
}

func (n *node) integer(name string) int { return int(n.number(name, 0)) }

func (n *node) id() int { return n.integer("id") }

func (n *node) pair(x, y string) image.Point { return image.Pt(n.integer(x), n.integer(y)) }

func (n *node) size() image.Point { return n.pair("width", "height") }

func (n *node) flag(name string, otherwise bool) bool {
	if on, err := strconv.ParseBool(n.get(name)); err == nil {
		return on
	}
	return otherwise
}

func (n *node) set(name, value string) {
	if i := n.index(name); i >= 0 {
		n.attrs[i].value = value
		return
	}
	n.attrs = append(n.attrs, attr{name: name, value: value})
}

func (n *node) setInteger(name string, value int) { n.set(name, strconv.Itoa(value)) }

func (n *node) setPair(x, y string, p image.Point) {
	n.setInteger(x, p.X)
	n.setInteger(y, p.Y)
}

// setNumber sets an attribute to three decimals. An attribute that already has that value keeps its spelling, and an
// absent one counts as having the value otherwise.
func (n *node) setNumber(name string, value, otherwise float64) {
	if math.Abs(n.number(name, otherwise)-value) > 0.001 {
		n.set(name, decimal(value, 3))
	}
}

func (n *node) unset(names ...string) {
	n.attrs = slices.DeleteFunc(n.attrs, func(a attr) bool { return slices.Contains(names, a.name) })
}

// child returns the first child with a tag, or nil.
func (n *node) child(tag string) *node { return cmp.Or(n.findAll(tag)...) }

// findAll returns the children with a tag.
func (n *node) findAll(tag string) []*node {
	return n.filter(func(child *node) bool { return child.tag == tag })
}

// indexBy makes a map of some nodes. Of several nodes with the same key, it holds the last.
func indexBy[K comparable](nodes []*node, keyOf func(*node) K) map[K]*node {
	byKey := make(map[K]*node, len(nodes))
	for _, n := range nodes {
		byKey[keyOf(n)] = n
	}
	return byKey
}

func (n *node) layers() []*node { return n.filter((*node).isLayer) }

func (n *node) filter(wanted func(*node) bool) (found []*node) {
	if n == nil {
		return nil
	}
	for _, child := range n.children {
		if wanted(child) {
			found = append(found, child)
		}
	}
	return found
}

// ensure returns the first child with a tag, and adds such a child if there is none.
func (n *node) ensure(tag string) *node {
	if n.child(tag) == nil {
		n.add(element(tag))
	}
	return n.child(tag)
}

func (n *node) add(children ...*node) { n.children = append(n.children, children...) }

func (n *node) remove(unwanted func(*node) bool) {
	n.children = slices.DeleteFunc(n.children, unwanted)
}

// tree yields the node and then all its descendants.
func (n *node) tree(yield func(*node) bool) { n.walk(yield) }

func (n *node) walk(yield func(*node) bool) bool {
	return yield(n) && !slices.ContainsFunc(n.children, func(child *node) bool { return !child.walk(yield) })
}

func (n *node) clone() *node {
	copied := *n
	copied.attrs, copied.children = slices.Clone(n.attrs), slices.Clone(n.children)
	for i, child := range copied.children {
		copied.children[i] = child.clone()
	}
	return &copied
}

func (n *node) errorf(format string, args ...any) error { return errorAt(n.at, format, args...) }

func errorAt(offset int64, format string, args ...any) error {
	return &field.Error{At: offset, Err: fmt.Errorf(format, args...)}
}

// checkNumbers validates the numeric attributes that a scene is built from, so that later code can read them without
// checking for errors.
func (n *node) checkNumbers() error {
	for inside := range n.tree {
		if !inside.isLayer() && !slices.Contains([]string{"map", "tileset", "tile", "tileoffset", "image", "chunk", objectTag}, inside.tag) {
			continue
		}
		for _, a := range inside.attrs {
			if number := inside.number(a.name, math.NaN()); attrShapes[a.name] == field.NumberShape && a.value != "" && !(math.Abs(number) < 1<<32) {
				return inside.errorf("%s: %s needs a number, not %.40q", inside.tag, a.name, a.value)
			}
		}
	}
	return nil
}

// allLayers yields the layers in a map or a group, including the layers inside nested groups.
func (n *node) allLayers(yield func(*node) bool) { n.walkLayers(yield) }

func (n *node) walkLayers(yield func(*node) bool) bool {
	return !slices.ContainsFunc(n.children, func(child *node) bool { return child.isLayer() && (!yield(child) || !child.walkLayers(yield)) })
}

// change sets an attribute only if its value differs from the old one, so that an absent attribute stays absent.
func (n *node) change(name, was, actual string) {
	if was != actual {
		n.set(name, actual)
	}
}

// setFlag sets a boolean attribute whose default is false. It leaves the attribute out when it becomes false.
func (n *node) setFlag(name string, on bool) {
	if n.flag(name, false) == on {
		return
	}
	n.unset(name)
	if on {
		n.set(name, "1")
	}
}
