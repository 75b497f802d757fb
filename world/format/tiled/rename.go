package tiled

import (
	"bytes"
	"io"
	"maps"
	"strings"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/project"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// followRename renames in the classes and properties of every element in a tree, which it changes in place. The set is
// the one from before the rename.
func followRename(root *node, r types.Rename, set *types.Set) (changed bool) {
	change := func(n *node, attribute, value string) {
		if n.get(attribute) != value {
			n.set(attribute, value)
			changed = true
		}
	}
	// Renaming keeps the properties in their order, so each has the same place as its element.
	var apply func(nodes []*node, was, now types.PropertyList)
	apply = func(nodes []*node, was, now types.PropertyList) {
		for i, n := range nodes {
			change(n, "name", now[i].Name)
			if was[i].Custom != now[i].Custom {
				change(n, "propertytype", now[i].Custom)
			}
			if was[i].Value != now[i].Value {
				change(n, "value", now[i].Value)
			}
			switch now[i].Type {
			case types.ListType:
				apply(n.findAll("item"), was[i].Inside, now[i].Inside)
			case types.ClassType:
				apply(n.child("properties").findAll("property"), was[i].Inside, now[i].Inside)
			}
		}
	}
	for n := range root.tree {
		if n.tag == "property" || n.tag == "item" {
			continue
		}
		attribute := "class"
		if (n.tag == objectTag || n.tag == "tile") && n.get("type") != "" {
			attribute = "type"
		}
		was := new(file).propertiesOf(propertyNodes(n))
		now, _ := set.Follow(r, n.get(attribute), was) // Tiled keeps the later of two properties that have one name.
		apply(propertyNodes(n), was, now)
		change(n, attribute, r.TypeName(n.get(attribute)))
	}
	return changed
}

// followRenames is followRename for several in turn.
func followRenames(root *node, renames []types.Rename, set *types.Set) (changed bool) {
	for _, r := range renames {
		changed = followRename(root, r, set) || changed
		set = set.Renamed(r)
	}
	return changed
}

// FollowRename implements mapobject.ClassRenamer.
func (d *TiledData) FollowRename(r types.Rename) (edit func()) {
	next, changed := *d, false
	for _, k := range []*preserved{&next.Map, &next.Group, &next.Layer, &next.Objects, &next.Image, &next.Types} {
		if renamed := k.copyFor(k.dir); renamed != nil && followRename(renamed, r, d.Scene().Types()) {
			k.node, changed = renamed, true
		}
	}
	if !changed {
		return nil
	}
	return func() {
		d.renameTileValues(next.Types, r)
		scene.Modify(d, func() {
			d.Map, d.Group, d.Layer, d.Objects, d.Image, d.Types = next.Map, next.Group, next.Layer, next.Objects, next.Image, next.Types
		})
	}
}

// renameTileValues makes the values in the map's tilesets follow their tiles' properties, as they are after a rename.
func (d *TiledData) renameTileValues(renamed preserved, r types.Rename) {
	for at, after := range renamed.node.findAll("tileset") {
		s, name, before := d.Scene(), resolve(renamed.dir, after.get(nameAttr)), d.Types.node.findAll("tileset")[at]
		entry := s.Art.Entry(name)
		if entry.Tileset == nil || before.xml() == after.xml() {
			continue
		}
		next := withRenamedValues(*entry.Tileset, before, after, r)
		// The tileset's own file follows the rename by itself, so this must not count as an edit to write there.
		if shared := (*sharedTilesets.Of(s))[name]; shared != nil && shared.base == entry.Tileset {
			scene.Assign(s, "", &shared.base, next)
		} else if shared != nil {
			scene.Assign(s, "", &shared.base, withRenamedValues(*shared.base, before, after, r))
		}
		scene.Assign(s, "", &entry.Tileset, next)
	}
}

// withRenamedValues returns a tileset whose tiles' values follow a rename, given their elements before and after it.
func withRenamedValues(def art.Tileset, before, after *node, r types.Rename) *art.Tileset {
	def.Tiles = maps.Clone(def.Tiles)
	for i, tileNode := range after.children {
		was, now, info := valuesOf(before.children[i]), valuesOf(tileNode), def.Tiles[tileNode.id()]
		values := maps.Clone(info.Values)
		for name, value := range info.Values {
			newName := name
			if was[name] != nil && now[name] == nil {
				newName = strings.Trim(strings.ReplaceAll("."+name+".", "."+r.From+".", "."+r.To+"."), ".")
				delete(values, name)
			}
			if now[newName] != nil && bytes.Equal(value, was[name]) { // The user has not edited it.
				value = now[newName]
			}
			values[newName] = value
		}
		if len(values) > 0 {
			info.Values = values
			def.Tiles[tileNode.id()] = info
		}
	}
	return &def
}

// afterRenames returns a tileset that was read from a file as it will be once the project's renames are saved.
func (t tileset) afterRenames(p *project.Project) tileset {
	set := p.SavedTypes()
	for _, r := range p.UnsavedRenames() {
		if after := t.tileClasses.copyFor(t.tileClasses.dir); after != nil && followRename(after, r, set) {
			t.def, t.tileClasses.node = withRenamedValues(*t.def, t.tileClasses.node, after, r), after
		}
		set = set.Renamed(r)
	}
	return t
}

// StageRenames stages a tileset's or a template's file with some renames made in it, given the types from before them.
// It returns false for any other file.
func StageRenames(tx *disk.Transaction, path field.Path, renames []types.Rename, set *types.Set) (bool, error) {
	if path.Is(".tmx", ".tmj", ".scene.json") {
		return false, nil
	}
	text, err := disk.OS.ReadText(string(path))
	if err != nil {
		return false, err
	}
	tag := "tileset"
	if path.Is(".tx", ".tj") {
		tag = "template"
	}
	old := parseOld(string(path), text, tag)
	if old == nil || path.Is(".json") && !old.json.Has("tilecount") { // A plain .json may be a scene.
		return false, nil
	}
	root := old.root.clone()
	if !followRenames(root, renames, set) {
		return true, nil
	}
	return true, tx.Write(string(path), func(out io.Writer) error { return old.printOver(out, root) })
}
