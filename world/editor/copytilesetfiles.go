package editor

import (
	"cmp"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// A tile object that is pasted into another map goes on using its .tsx or .tsj file, as in Tiled.
// A copy of the tileset would lack the tiles' classes, and would not follow edits to that file.

const tilesetFilesKey = "tilesetFiles"

// tilesetFiles returns, by name, the .tsx or .tsj file of each copied tileset that has one and has not been edited
// here.
func (ed *Editor) tilesetFiles(copied field.Value) (files field.Value) {
	for _, x := range tiled.ExternalTilesets(ed.Scene) {
		name := field.Context{}.Relative(x.Name)
		if !copied.Has(name) || files.Has(name) {
			continue
		}
		if edit, err := x.Reread(); edit == nil && err == nil {
			files.Add(name, field.TextOf(field.Context{}.Relative(x.File)))
		}
	}
	return files
}

// missingTilesetFiles gives, by name, the files of the copied tilesets that the scene does not have.
func (ed *Editor) missingTilesetFiles(copied disk.JSON) map[field.Path]field.Path {
	s, missing, used := ed.Scene, map[field.Path]field.Path{}, map[field.Path]bool{}
	for _, m := range scene.All[*tilemap.Tilemap](s) {
		for _, ref := range m.TilesetRefs() {
			used[ref.Name] = true
		}
	}
	for _, x := range tiled.ExternalTilesets(s) {
		used[x.Name] = true
	}
	for written, value := range copied.Get(tilesetFilesKey).Members {
		name, _ := s.Context().Resolve(written) // Only a confined context fails.
		file, _ := s.Context().Resolve(value.Text)
		if !used[name] && s.Art.Entry(file).Embedded { // A file that cannot be read is not embedded.
			missing[name] = file
		}
	}
	return missing
}

// linkTilesets points pasted tile objects at their tilesets' files, and gives their map the classes in those.
func linkTilesets(pasted []*scene.Entity, files map[field.Path]field.Path) (err error) {
	type use struct {
		m    *tilemap.Tilemap
		file field.Path
	}
	described := map[use]bool{}
	for _, top := range pasted {
		m := mapAbove(top)
		for e := range top.Tree() {
			o := scene.Get[*mapobject.MapObject](e)
			if m == nil || o == nil || files[o.Tileset] == "" || mapAbove(e) != m {
				continue
			}
			file := files[o.Tileset]
			scene.Modify(o, func() { o.Tileset = file })
			if !described[use{m, file}] {
				described[use{m, file}], err = true, cmp.Or(err, tiled.AddTilesetClasses(m, file))
			}
		}
	}
	return err
}

// mapAbove is the nearest map that an entity is inside, or nil.
func mapAbove(e *scene.Entity) *tilemap.Tilemap {
	for e = e.Parent(); e != nil; e = e.Parent() {
		if m := scene.Get[*tilemap.Tilemap](e); m != nil {
			return m.Map()
		}
	}
	return nil
}
