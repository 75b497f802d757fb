package tiled

import (
	"cmp"
	"path/filepath"
	"strings"
	"unsafe"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// TiledData preserves the parts of a Tiled map that the scene does not use. Because it is a component, the data
// follows its layer through every edit, and into a scene file and back.
type TiledData struct {
	scene.Base

	Map     preserved `is:"hidden" help:"The map's own settings, properties and tilesets, as TMX."`
	Group   preserved `is:"hidden" help:"The group that holds a tile layer with others inside it, as TMX."`
	Layer   preserved `is:"hidden" help:"The layer's settings, properties, objects or image, as TMX."`
	Objects preserved `is:"hidden" help:"The layer that holds the objects of a map or a group itself, as TMX."`
	Image   preserved `is:"hidden" help:"The layer that holds the image of a map or a group itself, as TMX."`
	Types   preserved `is:"hidden" help:"The classes and properties of the map's tiles, as TMX."`
}

// Type is the component's entry in the registry.
var Type = scene.Define[TiledData]("", "Keeps the properties, objects and settings that came from Tiled, to save them again.")

// objectLayer is the element that the entity's child objects were read from.
func (d TiledData) objectLayer() preserved { return cmp.Or(d.Objects, d.Layer) }

// IgnoresID implements scene.IDIndependent.
func (*TiledData) IgnoresID() {}

// ExcludeFromHash implements play.Unhashed.
func (*TiledData) ExcludeFromHash() {}

// This package adds these attributes to preserved elements for its own use. They are never written to a map.
const (
	// nameAttr is a tileset's name in the scene.
	nameAttr = "tilewright-name"
	// belowRootAttr marks a layer that came before the layer that became the root entity, and so is drawn below it.
	belowRootAttr = "tilewright-under"
	// blendAttr marks a layer whose blend mode has been copied to a Blend field.
	blendAttr = "tilewright-blend"
	// lockAttr marks a layer whose lock has been copied to a Locked field.
	lockAttr = "tilewright-lock"
	// crlfAttr marks a map whose lines end as on Windows.
	crlfAttr = "tilewright-crlf"
	// repeatAttr counts the earlier objects, or layers, in the file that have the same id as this one.
	repeatAttr = "tilewright-repeat"
	// temporaryIDAttr marks an object that was given an id on opening. It holds the id in the file: "" or "0".
	temporaryIDAttr = "tilewright-lent"
)

// preserved is an element without its layers and cells, together with the folder that its paths are relative to.
type preserved struct {
	node *node
	dir  string
}

// preserve makes a shallow copy of an element without the layers and cells, which the scene's entities hold.
func preserve(n *node, dir string) preserved {
	bare := *n
	bare.children = n.filter(func(child *node) bool { return !child.isLayer() })
	for i, child := range bare.children {
		if child.tag == "data" && n.tag == tileLayer {
			bare.children[i] = &node{tag: child.tag, attrs: child.attrs}
		}
	}
	return preserved{&bare, dir}
}

// tiledDataOf returns an entity's TiledData, which is empty if the entity has none.
func tiledDataOf(e *scene.Entity) (data TiledData) {
	if found := scene.Get[*TiledData](e); found != nil {
		return *found
	}
	return data
}

// Kind implements field.Custom.
func (*preserved) Kind() field.Kind { return field.DataKind }

// Encode implements field.Custom.
func (k *preserved) Encode(c field.Context) field.Value {
	if k.node == nil {
		return field.Value{}
	}
	return field.TextsOf(strings.Split(k.copyFor(c.Dir).xml(), "\n"))
}

// Decode implements field.Custom.
func (k *preserved) Decode(v field.Value, c field.Context) error {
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
	*k = preserve(n, c.Dir)
	return nil
}

// copyFor returns a copy of the element that may be changed, with its paths made relative to another folder. It
// returns nil if no element is preserved.
func (k preserved) copyFor(dir string) *node {
	if k.node == nil {
		return nil
	}
	copied := k.node.clone()
	if dir == k.dir {
		return copied
	}
	for n, name := range copied.paths {
		if path := n.get(name); name == nameAttr || startsFrom(k.dir, path) {
			n.set(name, relative(dir, resolve(k.dir, path)))
		}
	}
	return copied
}

// asString views bytes as a string, to avoid copying the text of a large layer. The bytes must never change again.
func asString(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

// ForTransfer implements transfer.Filter. A game needs the tiles' classes, which scripts read. Tiled's other settings are
// left out, since they can reveal the names of the author's folders.
func (d *TiledData) ForTransfer() scene.Component {
	public := &TiledData{Base: d.Base, Map: d.Map.classOnly(), Layer: d.Layer.classOnly(), Types: d.Types}
	if cmp.Or(public.Map.node, public.Layer.node, public.Types.node) == nil {
		return nil
	}
	return public
}

// classOnly strips an element down to its class attribute. An element with no class is dropped.
func (k preserved) classOnly() preserved {
	if k.node.get("class") == "" {
		return preserved{}
	}
	return preserved{element(k.node.tag, "class", k.node.get("class")), k.dir}
}

// PublicFields does what ForTransfer does, but to the component's fields as they are stored in a file. It returns null
// if nothing is left. Each path is resolved from dir, passed through move, and made relative to movedDir.
func PublicFields(fields field.Value, dir, movedDir string, move func(field.Path) field.Path) (public field.Value, err error) {
	for _, name := range []string{"Map", "Layer", "Types"} {
		var k preserved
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
