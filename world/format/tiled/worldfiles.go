package tiled

import (
	"path/filepath"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// MapsInWorld gives the maps that opening a world would read, or none for any other file or a broken one.
func MapsInWorld(absolute string) (maps []field.Path) {
	if !field.Path(absolute).Is(WorldExtension) {
		return nil
	}
	world, _ := disk.OS.ReadJSON(absolute) // Opening it says what is wrong.
	all, _ := listings(disk.OS, world.Value, filepath.Dir(absolute))
	for _, l := range all {
		maps = append(maps, l.path)
	}
	return maps
}

// SavedWith gives the maps that saving a scene under a name may write besides that file.
func SavedWith(s *scene.Scene, path string) (maps []field.Path) {
	if !field.Path(path).Is(WorldExtension) {
		return nil
	}
	holders, _, _ := worldMaps(s) // Saving says what is wrong.
	for _, holder := range holders {
		if !holder.vacant() {
			maps = append(maps, holder.File)
		}
	}
	return maps
}

// NamedFiles lists the tileset files, images and templates that the scene's Tiled maps name.
func NamedFiles(s *scene.Scene) (files []field.Path) {
	for _, d := range scene.All[*TiledData](s) {
		for _, k := range []kept{d.Map, d.Group, d.Layer} {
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
