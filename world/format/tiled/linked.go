package tiled

import (
	"reflect"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// Relink implements tilemap.Linker.
func (d *TiledData) Relink(from, to field.Path) {
	d.relink(&d.Map, from, to)
	d.relink(&d.Types, from, to)
}

func (d *TiledData) relink(k *kept, from, to field.Path) {
	root, changed := k.in(k.dir), false
	if root == nil {
		return
	}
	for n := range root.tree {
		if name := map[string]string{"tileset": nameAttr, "image": "source"}[n.tag]; n.has(name) && resolve(k.dir, n.get(name)) == from {
			n.set(name, relative(k.dir, to))
			changed = true
		}
	}
	if changed {
		scene.Modify(d, func() { k.node = root })
	}
}

// External is a tileset that a map keeps in a file of its own.
type External struct {
	// File is that file, and Name what the scene calls the tileset.
	File, Name field.Path
}

// Externals lists the scene's tilesets that came from .tsx and .tsj files.
func Externals(s *scene.Scene) (all []External) {
	for _, d := range scene.All[*TiledData](s) {
		if d.Map.node == nil {
			continue
		}
		for _, n := range d.Map.node.children("tileset") {
			if n.has("source") && n.has(nameAttr) {
				all = append(all, External{resolve(d.Map.dir, n.get("source")), resolve(d.Map.dir, n.get(nameAttr))})
			}
		}
	}
	return all
}

// Reread gives the tileset as its file now has it, or nil if the scene's is just like that.
func (x External) Reread(library *art.Library) (*art.Tileset, error) {
	var set tileset
	if set.readFile(x.File, library); set.fault != nil {
		return nil, set.fault
	}
	if set.cut.Image == x.Name {
		set.cut.Image = ""
	}
	if reflect.DeepEqual(set.cut, library.Source(x.Name).Tileset) {
		return nil, nil
	}
	return set.cut, nil
}
