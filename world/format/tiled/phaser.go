package tiled

import (
	"bytes"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// PhaserExtension ends the name of an export for Phaser, and PhaserSignature is in the text of every one.
const (
	PhaserExtension = ".phaser.json"
	PhaserSignature = `"exportedBy"`
)

// WriteForPhaser stages a map as Tiled's JSON, in the plain form that Phaser reads. It has no compressed layers and no
// tilesets in other files. Phaser knows no classes, so everything has the properties that it would inherit.
func WriteForPhaser(tx *disk.Transaction, f *Flat) error {
	if err := f.replaceGIDs(func(gid uint32) uint32 { return gid }, true); err != nil {
		return err
	}
	for layer := range f.node.allLayers {
		for block := range blocks(layer) { // A block that was read from XML, or was just decoded, has no brackets.
			block.body = slices.Concat([]byte("["), bytes.Trim(block.body, "[] \t\r\n"), []byte("]"))
		}
	}
	f.node.remove(func(child *node) bool { return child.tag == "tileset" })
	for _, set := range f.Tilesets {
		set.node.setInteger("firstgid", set.FirstGID)
		f.node.add(set.node)
	}
	for _, n := range slices.Collect(f.node.tree) {
		if class := f.ClassOf(Element{n}); class != "" && n.tag != "property" && n.tag != "item" || n.gid() != 0 {
			if n.tag == objectTag {
				n.set("type", class)
			}
			resolved := element("properties")
			resolved.add(f.inheritedAndOwn(Element{n})...)
			n.remove(func(child *node) bool { return child.tag == resolved.tag })
			n.add(resolved)
		}
	}
	return tx.WriteJSON(f.Path, signed(f.node.json()))
}

// WritePhaserWorld stages the list of a world's levels, with the members that a Tiled world has.
func WritePhaserWorld(tx *disk.Transaction, path string, levels []*Flat) error {
	return tx.WriteJSON(path, signed(field.Object().With("maps", field.ListFrom(levels, (*Flat).WorldEntry))))
}

func signed(file field.Value) field.Value { return file.With("exportedBy", field.TextOf("Tilewright")) }
