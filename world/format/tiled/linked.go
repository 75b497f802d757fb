package tiled

import (
	"cmp"
	"reflect"
	"slices"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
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
	data       *TiledData
}

// Externals lists the scene's tilesets that came from .tsx and .tsj files.
func Externals(s *scene.Scene) (all []External) {
	for _, d := range scene.All[*TiledData](s) {
		if d.Map.node == nil {
			continue
		}
		for _, n := range d.Map.node.children("tileset") {
			if n.has("source") && n.has(nameAttr) {
				all = append(all, External{resolve(d.Map.dir, n.get("source")), resolve(d.Map.dir, n.get(nameAttr)), d})
			}
		}
	}
	return all
}

// Reread gives the edit that makes the tileset, and its tiles' classes, as its file now has them. It is nil if they are so already.
func (x External) Reread() (edit func() error, err error) {
	var set tileset
	s := x.data.Scene()
	if set.readFile(x.File, s.Art); set.fault != nil {
		return nil, set.fault
	}
	if set.cut.Image == x.Name {
		set.cut.Image = ""
	}
	types, retyped := x.typesWith(set)
	if !retyped && reflect.DeepEqual(set.cut, s.Art.Source(x.Name).Tileset) {
		return nil, nil
	}
	return func() error {
		if retyped {
			scene.Modify(x.data, func() { x.data.Types = types })
		}
		scene.Assign(s, "", &s.Art.Source(x.Name).Err, nil)
		return tilemap.EditTileset(s, x.Name, func(art.Tileset) (*art.Tileset, error) { return set.cut, nil })
	}, nil
}

// typesWith is the map's Types with a new reading of the tileset in place of the old.
func (x External) typesWith(set tileset) (_ kept, changed bool) {
	dir := x.data.Map.dir
	types := cmp.Or(x.data.Types.in(dir), element("types"))
	isOld := func(n *node) bool { return n.tag == "tileset" && resolve(dir, n.get(nameAttr)) == x.Name }
	old, fresh := types.those(isOld), set.tilesIn(dir, relative(dir, x.Name), func() *node { return types })
	types.remove(isOld)
	types.add(fresh...)
	return kept{types, dir}, !slices.EqualFunc(old, fresh, func(a, b *node) bool { return a.xml() == b.xml() })
}
