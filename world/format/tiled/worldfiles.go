package tiled

import (
	"path/filepath"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// ListedIn gives the maps that opening a world would read, or none for any other file or a broken one.
func ListedIn(absolute string) (maps []field.Path) {
	if !field.Path(absolute).Is(WorldExtension) {
		return nil
	}
	world, _ := disk.ReadJSON(absolute) // Opening it says what is wrong.
	all, _ := listings(world.Value, filepath.Dir(absolute))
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
