package tiled

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

// colorText undoes parseColor.
func colorText(c field.Color) string {
	if c.A == 255 {
		return strings.ToLower(c.String())
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.A, c.R, c.G, c.B)
}

// colorOr is an attribute's color, or another if it has none.
func (n *node) colorOr(name string, otherwise field.Color) field.Color {
	if color, err := parseColor(n.get(name)); err == nil {
		return color
	}
	return otherwise
}

// propertyNodes are the users' own properties on an element, which may be nil.
func propertyNodes(owner *node) []*node {
	return owner.child("properties").those(func(p *node) bool { return p.tag == "property" && !isCarrier(p) })
}

func (f *file) propertiesOf(nodes []*node) (list mapobject.PropertyList) {
	for _, n := range nodes {
		list = append(list, f.propertyOf(n))
	}
	return list
}

// propertyOf reads a property or a list's item. One whose value does not fit its type reads as a string.
func (f *file) propertyOf(n *node) mapobject.Property {
	kind, text := slices.Index(mapobject.TypeNames, n.get("type")), cmp.Or(n.get("value"), n.text)
	p := mapobject.Property{Name: n.get("name"), Type: mapobject.PropertyType(max(kind, 0)), Custom: n.get("propertytype")}
	switch p.Type {
	case mapobject.ClassType:
		p.Inside = f.propertiesOf(n.child("properties").children("property"))
		return p
	case mapobject.ListType:
		p.Inside = f.propertiesOf(n.children("item"))
		return p
	case mapobject.ObjectType:
		if target := f.objects[n.whole("value")]; target != nil {
			p.Value = strconv.Itoa(int(target.ID()))
		}
		return p
	case mapobject.ColorType:
		if color, err := parseColor(text); err == nil {
			text = color.String()
		}
	}
	parsed, err := p.Parse(field.TextOf(text), field.Context{Dir: f.dir})
	if err != nil {
		p.Type, p.Value = mapobject.StringType, text
		return p
	}
	return parsed
}

// writeProperties gives an element a list. Those that read as they did stay as they were spelled,
// and those that a template, which may be nil, already gives are left to it.
func (w *writer) writeProperties(owner, template *node, list mapobject.PropertyList) {
	byName := func(nodes []*node) map[string]*node {
		named := make(map[string]*node, len(nodes))
		for _, n := range nodes {
			named[n.get("name")] = n
		}
		return named
	}
	old := propertyNodes(owner)
	if template == nil && slices.EqualFunc(w.propertiesOf(old), list, mapobject.Property.Equal) {
		return
	}
	own, inherited := byName(old), byName(propertyNodes(template))
	var nodes []*node
	for _, p := range list {
		switch n, from := own[p.Name], inherited[p.Name]; {
		case p.Name == MetadataProperty:
			w.fault = fmt.Errorf("a Tiled map cannot have a property of its own named %s; rename it", MetadataProperty)
		case n != nil && w.propertyOf(n).Equal(p):
			nodes = append(nodes, n)
		case from == nil || !w.propertyOf(from).Equal(p):
			nodes = append(nodes, w.propertyNode("property", p, n))
		}
	}
	if slices.Equal(nodes, old) {
		return
	}
	at := max(slices.Index(owner.kids, owner.child("properties")), 0)
	owner.remove(func(kid *node) bool { return kid.tag == "properties" })
	if len(nodes) > 0 {
		owner.kids = slices.Insert(owner.kids, at, &node{tag: "properties", kids: nodes})
	}
}

// propertyNode takes from the old element, which may be nil, the members and items that have not changed.
func (w *writer) propertyNode(tag string, p mapobject.Property, old *node) *node {
	n, text := element(tag), p.DisplayValue(field.Context{Dir: w.dir})
	if tag == "property" {
		n.set("name", p.Name)
	}
	if p.Type != mapobject.StringType {
		n.set("type", mapobject.TypeNames[p.Type])
	}
	if p.Custom != "" {
		n.set("propertytype", p.Custom)
	}
	if p.Type == mapobject.ListType {
		n.add(w.innerNodes("item", p.Inside, old.children("item"))...)
	} else if len(p.Inside) > 0 {
		n.ensure("properties").add(w.innerNodes("property", p.Inside, old.child("properties").children("property"))...)
	}
	if color, err := field.ParseColor(text); p.Type == mapobject.ColorType && err == nil {
		text = fmt.Sprintf("#%02x%02x%02x%02x", color.A, color.R, color.G, color.B)
	} else if p.Type == mapobject.ObjectType {
		text = strconv.Itoa(w.linkID(p.Entity()))
	}
	if strings.Contains(text, "\n") && tag == "property" {
		n.text = text
	} else if !p.IsContainer() {
		n.set("value", text)
	}
	return n
}

func (w *writer) innerNodes(tag string, list mapobject.PropertyList, old []*node) []*node {
	nodes, said := make([]*node, len(list)), w.propertiesOf(old)
	for i, was := range pairUp(said, list, func(p mapobject.Property) itemKey { return itemKey{p.Name, p.Value} }) {
		switch {
		case was < 0:
			nodes[i] = w.propertyNode(tag, list[i], nil)
		case said[was].Equal(list[i]):
			nodes[i] = old[was]
		default:
			nodes[i] = w.propertyNode(tag, list[i], old[was])
		}
	}
	return nodes
}

func propertiesOn(e *scene.Entity) mapobject.PropertyList {
	if p := scene.Get[*mapobject.Properties](e); p != nil {
		return p.Rows
	}
	return nil
}

// referred yields the entities that some properties name.
func referred(list mapobject.PropertyList, visit func(scene.ID)) {
	for _, p := range list {
		referred(p.Inside, visit)
		if p.Type == mapobject.ObjectType {
			visit(p.Entity())
		}
	}
}

// statable says whether Tiled can hold some properties, which it cannot if they name an entity that is not an object.
func (w *writer) statable(list mapobject.PropertyList) bool {
	can := true
	referred(list, func(id scene.ID) { can = can && (w.numbers[id] != 0 || w.scene.Entity(id) == nil) })
	return can
}
