package tiled

import (
	"cmp"
	"path/filepath"
	"reflect"
	"slices"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/project/types"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Relink implements artfiles.Relinker.
func (d *TiledData) Relink(from, to field.Path) {
	d.relink(&d.Map, from, to)
	d.relink(&d.Types, from, to)
}

func (d *TiledData) relink(k *preserved, from, to field.Path) {
	root, changed := k.copyFor(k.dir), false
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

// ExternalTileset is a tileset that a map refers to in a separate .tsx or .tsj file.
type ExternalTileset struct {
	// File is the tileset's file, and Name is the tileset's name in the scene.
	File, Name field.Path
	data       *TiledData
}

// ExternalTilesets lists the scene's tilesets that came from .tsx and .tsj files.
func ExternalTilesets(s *scene.Scene) (all []ExternalTileset) {
	for _, d := range scene.All[*TiledData](s) {
		if d.Map.node == nil {
			continue
		}
		for _, n := range d.Map.node.findAll("tileset") {
			if n.has("source") && n.has(nameAttr) {
				all = append(all, ExternalTileset{resolve(d.Map.dir, n.get("source")), resolve(d.Map.dir, n.get(nameAttr)), d})
			}
		}
	}
	return all
}

// Unedited says whether the scene's tileset is just what the file holds, so that another map can link to the file.
func (x ExternalTileset) Unedited() bool {
	set := x.read()
	_, retyped := x.data.Types.withTiles(x.data.Map.dir, x.Name, set, x.data.Scene().Types())
	return set.err == nil && !retyped && reflect.DeepEqual(set.def, x.data.Scene().Art.Entry(x.Name).Tileset)
}

func (x ExternalTileset) read() tileset {
	set := readTilesetFile(x.File, x.data.Scene().Art)
	if set.def.Image == x.Name {
		set.def.Image = ""
	}
	return set
}

// Reread reads the file again, and returns an edit that updates the scene's tileset and its tiles' classes. What was
// edited here and is not in the file stays. The edit is nil if nothing has changed.
func (x ExternalTileset) Reread() (edit func() error, err error) {
	s, set := x.data.Scene(), x.read()
	if set.err != nil {
		return nil, set.err
	}
	state, fresh, def := rememberShared(s, x.Name, set.asShared()), set.asShared(), set.def
	entry := s.Art.Entry(x.Name)
	if state.written && state.sum == fresh.sum { // This is our own save.
		return nil, nil
	}
	if state.inFile != nil && entry.Err == nil {
		def = withEdits(set.def, state.inFile, entry.Tileset)
	}
	described, retyped := x.data.Types.withTiles(x.data.Map.dir, x.Name, set, s.Types())
	if !retyped && reflect.DeepEqual(def, entry.Tileset) {
		return nil, nil
	}
	return func() error {
		*state = *fresh
		if retyped {
			scene.Modify(x.data, func() { x.data.Types = described })
		}
		scene.Assign(s, "", &entry.Err, nil)
		return tilemap.EditTileset(s, x.Name, func(art.Tileset) (*art.Tileset, error) { return def, nil })
	}, nil
}

// withTiles returns a copy of a map's Types, relative to dir, in which one tileset's tile classes are replaced by
// those that were just read.
func (k preserved) withTiles(dir string, name field.Path, set tileset, known *types.Set) (_ preserved, changed bool) {
	described := cmp.Or(k.copyFor(dir), element("types"))
	isOld := func(n *node) bool { return n.tag == "tileset" && resolve(dir, n.get(nameAttr)) == name }
	old, fresh := described.filter(isOld), set.tilesIn(dir, relative(dir, name), known)
	described.remove(isOld)
	described.add(fresh...)
	return preserved{described, dir}, !slices.EqualFunc(old, fresh, func(a, b *node) bool { return a.xml() == b.xml() })
}

// AddTilesetClasses gives a map the classes and typed properties of the tiles in a .tsx or .tsj tileset that was added
// to it. The scene's project gets the types that it lacks from the tileset's Tiled project.
func AddTilesetClasses(m *tilemap.Tilemap, name field.Path) error {
	if !isTilesetFile(name) {
		return nil
	}
	e, s := m.Map().Entity(), m.Scene()
	set := readTilesetFile(name, s.Art)
	if set.err != nil {
		return set.err
	}
	if theirs := findProject(s.Loader.FS, filepath.Dir(string(name))); theirs != "" && set.tileClasses.node.child("tile") != nil {
		read, _ := readProject(s.Loader.FS, theirs) // A broken project gives what could be read.
		if all := s.Types().WithMissing(read.types); all != s.Types() {
			scene.Assign(s, "Add Types", &s.Project().Settings, s.Project().Settings.WithTypes(all))
		}
	}
	rememberShared(s, name, set.asShared())
	old := tiledDataOf(e)
	described, changed := old.Types.withTiles(cmp.Or(old.Map.dir, s.Dir), name, set, s.Types())
	if !changed {
		return nil
	}
	if e.Component(Type) == nil {
		if _, err := e.AddComponent(Type.Name, field.Value{}); err != nil {
			return err
		}
	}
	data := scene.Get[*TiledData](e)
	scene.Modify(data, func() { data.Types = described })
	return nil
}

// NamedFiles lists the tileset files, images and templates that the scene's Tiled maps name.
func NamedFiles(s *scene.Scene) (files []field.Path) {
	for _, d := range scene.All[*TiledData](s) {
		for _, k := range []preserved{d.Map, d.Group, d.Layer} {
			if k.node == nil {
				continue
			}
			for n := range k.node.tree {
				for _, name := range pathAttrs[n.tag] {
					if n.has(name) && n.tag != "export" { // That names an output.
						files = append(files, resolve(k.dir, n.get(name)))
					}
				}
			}
		}
	}
	return files
}
