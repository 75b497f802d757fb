package tiled

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// A map's entry in a world file holds only its position, in whole pixels. Everything else about the World Map entity
// is stored as metadata in that entry.

// defaultWorldMapName is what a World Map is called until it is renamed.
func defaultWorldMapName(path field.Path) string {
	name := filepath.Base(string(path))
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// metadata returns the metadata for an entry, given the position in pixels that the entry holds.
func (p placement) metadata(written pixels) (metadata field.Value) {
	e := p.worldMap
	if e.Name() != defaultWorldMapName(p.path) {
		metadata.Add("name", field.TextOf(e.Name()))
	}
	if !e.Enabled() {
		metadata.Add("enabled", field.BoolOf(false))
	}
	if e.Hidden() {
		metadata.Add("hidden", field.BoolOf(true))
	}
	// Without metadata, opening would put the World Map at opensAt, and the map within it at mapOpensAt.
	opensAt, mapOpensAt, mapAt := worldPoint(written, p.unit), fixed.Vec{}, fixed.Vec{}
	if w := p.writer; w != nil {
		mapAt = w.root.Entity().Position().Sub(e.Position())
		mapOpensAt = mapAt
		if w.fillsWorldMap() {
			mapOpensAt = w.cellOffset(w.origin)
		}
		opensAt = opensAt.Sub(mapOpensAt.Add(w.toWorld(w.screenOrigin())))
		var outside []int
		for _, top := range w.roots[len(e.Children()):] {
			outside = append(outside, top.Index())
		}
		addUnlessEmpty(&metadata, outsideKey, numbersOf(outside...))
	}
	if opensAt != e.Position() || mapOpensAt != mapAt {
		metadata.Add(placeKey, field.Object().With("x", field.NumberOf(written.x)).With("y", field.NumberOf(written.y)).
			With("position", field.VecOf(e.Position())).With("shift", field.VecOf(mapAt.Sub(mapOpensAt))))
	}
	return metadata
}

// applyWorldMetadata applies each entry's metadata to its World Map. If the map has been moved in Tiled, that position
// wins.
func applyWorldMetadata(s *scene.Scene, all []worldEntry) error {
	type outsider struct {
		entity *scene.Entity
		index  int
	}
	var outsiders []outsider
	for i, e := range s.Roots() {
		metadata, inside := all[i].entry.Get(MetadataProperty), e.Children()
		if metadata.Has("name") {
			e.SetName(metadata.Get("name").Text)
		}
		e.SetEnabled(!metadata.Has("enabled") || metadata.Get("enabled").Bool)
		e.SetHidden(metadata.Get("hidden").Bool)
		if place := metadata.Get(placeKey); len(place.Keys) > 0 && all[i].at == (pixels{place.Get("x").Number, place.Get("y").Number}) {
			position, badPosition := place.Get("position").AsVec()
			shift, badShift := place.Get("shift").AsVec()
			if err := cmp.Or(badPosition, badShift); err != nil {
				return err
			}
			e.SetPosition(position)
			for _, child := range inside {
				child.SetLocalPosition(child.LocalPosition().Add(shift))
			}
		}
		if outside := metadata.Get(outsideKey).Items; len(outside) < len(inside) {
			for j, child := range inside[len(inside)-len(outside):] {
				outsiders = append(outsiders, outsider{child, int(outside[j].Number)})
			}
		}
	}
	for _, l := range outsiders {
		if err := l.entity.MoveTo(nil, l.index); err != nil {
			return err
		}
	}
	return nil
}

// lostItsMap says that the map was opened, but has since been deleted or moved out. Saving must refuse, because the
// map's file would bring it back.
func (m *WorldMap) lostItsMap() bool {
	for _, record := range *mapRecords.Of(m.Scene()) {
		if m.isEmpty() && record.path == string(m.File) {
			return true
		}
	}
	return false
}

// highestStoredID returns the highest entity id in a map's metadata. The maps of a world that are opened before it
// must leave those ids free. It returns 0 for a map that cannot be read, and opening that map reports why.
func highestStoredID(files disk.FS, path field.Path) (highest scene.ID) {
	text, err := files.ReadText(string(path))
	if err != nil || !bytes.Contains(text, []byte(MetadataProperty)) {
		return 0
	}
	root, err := parse(string(path), text, "map")
	if err != nil {
		return 0
	}
	for _, n := range slices.Collect(root.tree) {
		metadata, _ := takeMetadata(n)
		entities := slices.Concat([]field.Value{metadata.Get(setKey)}, metadata.Get(childrenKey).Items, metadata.Get(sceneKey).Items)
		highest = max(highest, scene.HighestID(field.ListOf(entities...)))
	}
	return highest
}

// MapsInWorld lists the maps that opening a world would read. It returns none for a broken world, or for another kind
// of file.
func MapsInWorld(absolute string) (maps []field.Path) {
	if !field.Path(absolute).Is(WorldExtension) {
		return nil
	}
	world, _ := disk.OS.ReadJSON(absolute) // Opening the world will report the error.
	all, _ := readWorldEntries(disk.OS, world.Value, filepath.Dir(absolute))
	for _, l := range all {
		maps = append(maps, l.path)
	}
	return maps
}

// SavedWith lists the other files that saving a scene to a path may write, which are the maps of a world.
func SavedWith(s *scene.Scene, path string) (maps []field.Path) {
	if !field.Path(path).Is(WorldExtension) {
		return nil
	}
	worldMaps, _, _ := splitWorldMaps(s) // A save will report the error.
	for _, worldMap := range worldMaps {
		if !worldMap.isEmpty() {
			maps = append(maps, worldMap.File)
		}
	}
	return maps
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
