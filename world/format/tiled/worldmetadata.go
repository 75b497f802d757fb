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

// A map's entry in a world says only where it lies, in whole pixels. Anything else about its World Map is carried in that entry.

// holderName is what a World Map is called until it is renamed.
func holderName(path field.Path) string {
	name := filepath.Base(string(path))
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// arrangement is what to carry in an entry that puts the map at some pixels.
func (p placement) arrangement(written pixels) (carried field.Value) {
	e := p.holder
	if e.Name() != holderName(p.path) {
		carried.Add("name", field.TextOf(e.Name()))
	}
	if !e.Enabled() {
		carried.Add("enabled", field.BoolOf(false))
	}
	if e.Hidden() {
		carried.Add("hidden", field.BoolOf(true))
	}
	// These are where opening would put the World Map, and its map within it.
	opensAt, mapOpensAt, mapAt := worldPoint(written, p.unit), fixed.Vec{}, fixed.Vec{}
	if w := p.draft; w != nil {
		mapAt = w.root.Entity().Position().Sub(e.Position())
		mapOpensAt = mapAt
		if w.alone() {
			mapOpensAt = w.step(w.origin)
		}
		opensAt = opensAt.Sub(mapOpensAt.Add(w.toWorld(w.screenOrigin())))
		var outside []int
		for _, top := range w.tops[len(e.Children()):] {
			outside = append(outside, top.Index())
		}
		put(&carried, outsideKey, numbersOf(outside...))
	}
	if opensAt != e.Position() || mapOpensAt != mapAt {
		carried.Add(placeKey, field.Object().With("x", field.NumberOf(written.x)).With("y", field.NumberOf(written.y)).
			With("position", field.VecOf(e.Position())).With("shift", field.VecOf(mapAt.Sub(mapOpensAt))))
	}
	return carried
}

// arrange gives the World Maps of a scene, one for each listing, what arrangement carried. A move made in Tiled wins.
func arrange(s *scene.Scene, all []listing) error {
	type leaver struct {
		entity *scene.Entity
		index  int
	}
	var leavers []leaver
	for i, e := range s.Roots() {
		carried, inside := all[i].entry.Get(MetadataProperty), e.Children()
		if carried.Has("name") {
			e.SetName(carried.Get("name").Text)
		}
		e.SetEnabled(!carried.Has("enabled") || carried.Get("enabled").Bool)
		e.SetHidden(carried.Get("hidden").Bool)
		if place := carried.Get(placeKey); len(place.Keys) > 0 && all[i].at == (pixels{place.Get("x").Number, place.Get("y").Number}) {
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
		if outside := carried.Get(outsideKey).Items; len(outside) < len(inside) {
			for j, child := range inside[len(inside)-len(outside):] {
				leavers = append(leavers, leaver{child, int(outside[j].Number)})
			}
		}
	}
	for _, l := range leavers {
		if err := l.entity.MoveTo(nil, l.index); err != nil {
			return err
		}
	}
	return nil
}

// emptied says that the map was opened, and has since been deleted or moved out. Its file would bring it back.
func (m *WorldMap) emptied() bool {
	for _, record := range *mapRecords.Of(m.Scene()) {
		if m.vacant() && record.path == string(m.File) {
			return true
		}
	}
	return false
}

// highestCarriedID is the highest entity id that a map carries. The maps of a world that open before it must leave those free.
// A map that cannot be read gives 0, and opening it says why.
func highestCarriedID(files disk.FS, path field.Path) (highest scene.ID) {
	text, err := files.ReadText(string(path))
	if err != nil || !bytes.Contains(text, []byte(MetadataProperty)) {
		return 0
	}
	root, err := parse(string(path), text, "map")
	if err != nil {
		return 0
	}
	for _, n := range slices.Collect(root.tree) {
		carried, _ := unload(n)
		entities := slices.Concat([]field.Value{carried.Get(setKey)}, carried.Get(childrenKey).Items, carried.Get(sceneKey).Items)
		highest = max(highest, scene.HighestID(field.ListOf(entities...)))
	}
	return highest
}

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
