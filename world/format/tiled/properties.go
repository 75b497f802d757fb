package tiled

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/field"
	"tilewright/world/format/reprint"
	"tilewright/world/game/mapobject"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// colorText formats a color as Tiled does. It is the reverse of parseColor.
func colorText(c field.Color) string {
	if c.A == 255 {
		return strings.ToLower(c.String())
	}
	return alphaColorText(c)
}

func alphaColorText(c field.Color) string {
	return fmt.Sprintf("#%02x%02x%02x%02x", c.A, c.R, c.G, c.B)
}

// colorOr reads an attribute as a color, or returns a default if it is absent or invalid.
func (n *node) colorOr(name string, otherwise field.Color) field.Color {
	if color, err := parseColor(n.get(name)); err == nil {
		return color
	}
	return otherwise
}

// propertyNodes returns an element's custom properties, other than the metadata property.
func propertyNodes(owner *node) []*node {
	return owner.child("properties").filter(func(p *node) bool { return p.tag == "property" && !isMetadataProperty(p) })
}

func (f *file) propertiesOf(nodes []*node) (list types.PropertyList) {
	for _, n := range nodes {
		list = append(list, f.propertyOf(n))
	}
	return list
}

// propertyOf reads a property, or an item of a list property. A value that does not fit its type is read as a string.
func (f *file) propertyOf(n *node) types.Property {
	kind, text := slices.Index(types.TypeNames, n.get("type")), cmp.Or(n.get("value"), n.text)
	p := types.Property{Name: n.get("name"), Type: types.PropertyType(max(kind, 0)), Custom: n.get("propertytype")}
	if own := slices.Index(types.TypeNames, strings.TrimPrefix(p.Custom, ownTypePrefix)); own > int(types.ListType) && strings.HasPrefix(p.Custom, ownTypePrefix) {
		p.Type, p.Custom = types.PropertyType(own), ""
	}
	if id, linked := f.linkIn(p.Type, text); linked {
		p.Type, p.Value = types.ObjectType, strconv.Itoa(int(id))
		return p
	}
	switch p.Type {
	case types.ClassType:
		p.Inside = f.propertiesOf(n.child("properties").findAll("property"))
		return p
	case types.ListType:
		p.Inside = f.propertiesOf(n.findAll("item"))
		return p
	case types.ObjectType:
		if target := f.objects[n.integer("value")]; target != nil {
			p.Value = strconv.Itoa(int(target.ID()))
		}
		return p
	case types.ColorType:
		if color, err := parseColor(text); err == nil {
			text = color.String()
		}
	}
	parsed, err := p.Parse(field.TextOf(text), field.Context{Dir: f.dir})
	if err != nil {
		p.Type, p.Value = types.StringType, text
		return p
	}
	return parsed
}

// writeProperties replaces an element's custom properties. Unchanged properties keep their spelling, and those that
// have the same value in the template are left out. The template may be nil.
func (w *writer) writeProperties(owner, template *node, list types.PropertyList) {
	list = w.linksAsStrings(list)
	old := propertyNodes(owner)
	if template == nil && slices.EqualFunc(w.propertiesOf(old), list, types.Property.Equal) {
		return
	}
	name := func(p *node) string { return p.get("name") }
	own, inherited := indexBy(old, name), indexBy(propertyNodes(template), name)
	var nodes []*node
	for _, p := range list {
		switch n, from := own[p.Name], inherited[p.Name]; {
		case p.Name == MetadataProperty:
			w.err = fmt.Errorf("a Tiled map cannot have a property of its own named %s; rename it", MetadataProperty)
		case n != nil && w.propertyOf(n).Equal(p):
			nodes = append(nodes, n)
		case from == nil || !w.propertyOf(from).Equal(p):
			nodes = append(nodes, w.propertyNode("property", p, n))
		}
	}
	if slices.Equal(nodes, old) {
		return
	}
	at := max(slices.Index(owner.children, owner.child("properties")), 0)
	owner.remove(func(child *node) bool { return child.tag == "properties" })
	if len(nodes) > 0 {
		owner.children = slices.Insert(owner.children, at, &node{tag: "properties", children: nodes})
	}
}

// ownTypePrefix starts the custom type of a string that holds a point, a path or a tile, which Tiled has no types for.
const ownTypePrefix = MetadataProperty + "."

// typedElement makes the element for a property or a list's item, without its value.
func typedElement(tag string, p types.Property) *node {
	n := element(tag)
	if tag == "property" {
		n.set("name", p.Name)
	}
	if p.Type > types.ListType {
		p.Custom = ownTypePrefix + types.TypeNames[p.Type]
	} else if p.Type != types.StringType {
		n.set("type", types.TypeNames[p.Type])
	}
	if p.Custom != "" {
		n.set("propertytype", p.Custom)
	}
	return n
}

// asTiledHolds returns a point, a path or a tile as a plain string, and any other property as it is.
func asTiledHolds(p types.Property) types.Property {
	if p.Type > types.ListType {
		p.Type = types.StringType
	}
	return p
}

// declaredAsText turns the points, paths and tiles that a class declares into plain strings. Tiled complains of custom
// types that it does not know, and the class says what they are when the map is read again.
func (w *writer) declaredAsText(class *types.Class, list types.PropertyList) types.PropertyList {
	return w.types.Rewrite(class, list, func(slot types.Slot) types.Property {
		if slot.Declared && slot.Type > types.ListType && slot.Type == slot.Field.Type {
			slot.Value = slot.DisplayValue(field.Context{Dir: w.dir})
			return asTiledHolds(slot.Property)
		}
		return slot.Property
	})
}

// propertyNode makes the element for a property or a list's item. It reuses the unchanged members and items of the old
// element, which may be nil.
func (w *writer) propertyNode(tag string, p types.Property, old *node) *node {
	n, text := typedElement(tag, p), p.DisplayValue(field.Context{Dir: w.dir})
	if p.Type == types.ListType {
		n.add(w.innerNodes("item", p.Inside, old.findAll("item"))...)
	} else if len(p.Inside) > 0 {
		n.ensure("properties").add(w.innerNodes("property", p.Inside, old.child("properties").findAll("property"))...)
	}
	if color, err := field.ParseColor(text); p.Type == types.ColorType && err == nil {
		text = alphaColorText(color)
	} else if p.Type == types.ObjectType {
		text = strconv.Itoa(w.linkID(p.Entity()))
	}
	if strings.Contains(text, "\n") && tag == "property" {
		n.text = text
	} else if !p.IsContainer() {
		n.set("value", text)
	}
	return n
}

func (w *writer) innerNodes(tag string, list types.PropertyList, old []*node) []*node {
	nodes, implied := make([]*node, len(list)), w.propertiesOf(old)
	for i, was := range reprint.PairUp(implied, list, func(p types.Property) reprint.Key { return reprint.Key{Kind: p.Name, Name: p.Value} }) {
		switch {
		case was < 0:
			nodes[i] = w.propertyNode(tag, list[i], nil)
		case implied[was].Equal(list[i]):
			nodes[i] = old[was]
		default:
			nodes[i] = w.propertyNode(tag, list[i], old[was])
		}
	}
	return nodes
}

func propertiesOn(e *scene.Entity) types.PropertyList {
	if p := scene.Get[*mapobject.Properties](e); p != nil {
		return p.Rows
	}
	return nil
}

func mapPropertiesOn(e *scene.Entity) types.PropertyList {
	if p := scene.Get[*mapobject.MapProperties](e); p != nil {
		return p.Rows
	}
	return nil
}

// eachLinkIn visits the entities that some properties link to.
func eachLinkIn(list types.PropertyList, visit func(scene.ID)) {
	for _, p := range list {
		eachLinkIn(p.Inside, visit)
		if p.Type == types.ObjectType {
			visit(p.Entity())
		}
	}
}

// canWriteProperties says whether Tiled can hold a list of properties. It cannot if one of them links to an entity
// that is not written as an object.
func (w *writer) canWriteProperties(list types.PropertyList) bool {
	can := true
	eachLinkIn(list, func(id scene.ID) {
		can = can && (w.numbers[id] != 0 || w.proxyIDs[id] != 0 || w.scene.Entity(id) == nil || w.isInOtherFile(id))
	})
	return can
}
