package tiled

import (
	"path/filepath"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// template is an object in a separate file, from which other objects inherit.
type template struct {
	// object has its paths relative to the map's folder. It is nil if the file could not be read.
	object  *node
	tileset namedSet
	err     error
}

// namedSet is a tileset's first gid, and its name in the scene.
type namedSet struct {
	first int
	name  field.Path
}

// templateOf returns an object's template, and reads each file only once. An object with no template gets an empty
// one.
func (f *file) templateOf(object *node) *template {
	path := resolve(f.dir, object.get("template"))
	if known := f.templates[path]; known != nil {
		return known
	}
	t := new(template)
	f.templates[path] = t
	if path == "" {
		return t
	}
	root, text, err := readDocument(f.files, path, "template")
	if err == nil && root.child("object") == nil {
		err = disk.Locate(string(path), text, root.errorf("the template has no object"))
	}
	t.err = err
	if err != nil {
		return t
	}
	if isJSON(text) {
		typeMembers(root, f.classes)
	}
	root = preserved{root, filepath.Dir(string(path))}.copyFor(f.dir)
	t.object = root.child("object")
	t.tileset = namedSet{max(root.child("tileset").integer("firstgid"), 1), resolve(f.dir, root.child("tileset").get("source"))}
	return t
}

// tilesetOf returns a template's tileset. If the map has the same tileset, it returns the name that the map uses.
func (f *file) tilesetOf(t *template) namedSet {
	for _, ref := range f.root.findAll("tileset") {
		if ref.has(nameAttr) && ref.has("source") && resolve(f.dir, ref.get("source")) == t.tileset.name {
			return namedSet{t.tileset.first, resolve(f.dir, ref.get(nameAttr))}
		}
	}
	return t.tileset
}

func isShape(n *node) bool { return slices.Contains(shapeTags, n.tag) }

// applyTo returns an object with all that it inherits from the template filled in. The result shares its child
// elements with both.
func (t *template) applyTo(object *node) *node {
	if t.object == nil {
		return object
	}
	merged := &node{tag: object.tag, at: object.at, attrs: slices.Clone(t.object.attrs)}
	merged.unset("id", "x", "y", "template")
	sized := object.number("width", 0) != 0 || object.number("height", 0) != 0
	if sized { // A size is overridden whole.
		merged.unset("width", "height")
	}
	if className(object) != "" {
		merged.unset("type", "class")
	}
	for _, a := range object.attrs {
		if unsized := !sized && (a.name == "width" || a.name == "height"); a.value != "" && !unsized && (a.name != "gid" || a.value != "0") {
			merged.set(a.name, a.value)
		}
	}
	properties := propertyNodes(t.object)
	for _, own := range propertyNodes(object) {
		if i := slices.IndexFunc(properties, func(p *node) bool { return p.get("name") == own.get("name") }); i >= 0 {
			properties[i] = own
		} else {
			properties = append(properties, own)
		}
	}
	if len(properties) > 0 {
		merged.add(&node{tag: "properties", children: properties})
	}
	merged.add(object.filter(func(child *node) bool { return child.tag != "properties" })...)
	if !slices.ContainsFunc(object.children, isShape) {
		merged.add(t.object.filter(isShape)...)
	}
	return merged
}
