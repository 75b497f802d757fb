package tiled

import (
	"cmp"
	"path/filepath"
	"strings"
	"unsafe"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// TiledData keeps what a Tiled map holds that the scene does not use. As a component it
// follows its layer through every edit, and into a scene file and back.
type TiledData struct {
	scene.Base

	Map     kept `is:"hidden" help:"The map's own settings, properties and tilesets, as TMX."`
	Group   kept `is:"hidden" help:"The group that holds a tile layer with others inside it, as TMX."`
	Layer   kept `is:"hidden" help:"The layer's settings, properties, objects or image, as TMX."`
	Objects kept `is:"hidden" help:"The layer that holds the objects of a map or a group itself, as TMX."`
	Image   kept `is:"hidden" help:"The layer that holds the image of a map or a group itself, as TMX."`
	Types   kept `is:"hidden" help:"The classes of the map's project, and its tiles' classes and properties, as TMX."`
}

// Type is the component's entry in the registry.
var Type = scene.Define[TiledData]("", "Keeps the properties, objects and settings that came from Tiled, to save them again.")

// objectLayer is the element that the objects just inside the entity came from.
func (d TiledData) objectLayer() kept { return cmp.Or(d.Objects, d.Layer) }

// IgnoresID implements scene.IDIndependent.
func (*TiledData) IgnoresID() {}

// ExcludeFromHash implements play.Unhashed.
func (*TiledData) ExcludeFromHash() {}

// Attributes of our own on kept nodes, which are never written to a map.
const (
	// nameAttr is a tileset's name in the scene.
	nameAttr = "tilewright-name"
	// underAttr marks a layer that comes before the one that became its parent.
	underAttr = "tilewright-under"
	// blendAttr marks a layer whose mode has been given to a Blend field.
	blendAttr = "tilewright-blend"
	// crlfAttr marks a map whose lines end as on Windows.
	crlfAttr = "tilewright-crlf"
	// repeatAttr counts the objects, or the layers, before this one in the file that have its id.
	repeatAttr = "tilewright-repeat"
	// lentAttr marks an object that was numbered on opening, and holds what its id was: nothing, or 0.
	lentAttr = "tilewright-lent"
)

// kept is an element without its layers and cells, and the folder that its paths start from.
type kept struct {
	node *node
	dir  string
}

func keep(n *node, dir string) kept {
	bare := *n
	bare.kids = n.those(func(kid *node) bool { return !kid.isLayer() })
	for i, kid := range bare.kids {
		if kid.tag == "data" && n.tag == tileLayer {
			bare.kids[i] = &node{tag: kid.tag, attrs: kid.attrs}
		}
	}
	return kept{&bare, dir}
}

func keptOn(e *scene.Entity) (data TiledData) {
	if found := scene.Get[*TiledData](e); found != nil {
		return *found
	}
	return data
}

// Kind implements field.Custom.
func (*kept) Kind() field.Kind { return field.DataKind }

// Encode implements field.Custom.
func (k *kept) Encode(c field.Context) field.Value {
	if k.node == nil {
		return field.Value{}
	}
	return field.TextsOf(strings.Split(k.in(c.Dir).xml(), "\n"))
}

// Decode implements field.Custom.
func (k *kept) Decode(v field.Value, c field.Context) error {
	lines := make([]string, len(v.Items))
	for i, line := range v.Items {
		lines[i] = line.Text
	}
	text := cmp.Or(v.Text, strings.Join(lines, "\n"))
	if text == "" {
		return nil
	}
	n, err := parseXML([]byte(text))
	if err == nil {
		err = n.checkNumbers()
	}
	if err != nil {
		return v.Errorf("%v", err)
	}
	*k = keep(n, c.Dir)
	return nil
}

// in is a copy to change, with its paths starting from another folder. It is nil if nothing is kept.
func (k kept) in(dir string) *node {
	if k.node == nil {
		return nil
	}
	twin := k.node.clone()
	if dir == k.dir {
		return twin
	}
	for n, name := range twin.paths {
		if path := n.get(name); name == nameAttr || startsFrom(k.dir, path) {
			n.set(name, relative(dir, resolve(k.dir, path)))
		}
	}
	return twin
}

// borrowed is bytes that will not change again as a string, without a copy of a layer's worth of text.
func borrowed(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

// ForTransfer implements transfer.Filter. A game needs the classes, which scripts read. Tiled's
// settings stay behind, since they can name the maker's folders.
func (d *TiledData) ForTransfer() scene.Component {
	public := &TiledData{Base: d.Base, Map: d.Map.classOnly(), Layer: d.Layer.classOnly(), Types: d.Types}
	if cmp.Or(public.Map.node, public.Layer.node, public.Types.node) == nil {
		return nil
	}
	return public
}

func (k kept) classOnly() kept {
	if k.node.get("class") == "" {
		return kept{}
	}
	return kept{element(k.node.tag, "class", k.node.get("class")), k.dir}
}

// PublicFields is Public for the component's fields as a file has them, and gives null for nothing. Their
// paths start from dir. Each goes through move, and is then written from movedDir.
func PublicFields(fields field.Value, dir, movedDir string, move func(field.Path) field.Path) (public field.Value, err error) {
	for _, name := range []string{"Map", "Layer", "Types"} {
		var k kept
		if err := k.Decode(fields.Get(name), field.Context{Dir: dir}); err != nil {
			return public, err
		}
		if name != "Types" {
			k = k.classOnly()
		}
		if k.node == nil {
			continue
		}
		for n, attribute := range k.node.paths {
			if path := n.get(attribute); attribute == nameAttr || filepath.IsAbs(path) || startsFrom(dir, path) {
				n.set(attribute, relative(movedDir, move(resolve(dir, path))))
			}
		}
		public.Add(name, k.Encode(field.Context{Dir: dir}))
	}
	return public, nil
}
