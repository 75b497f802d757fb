package editor

import (
	"cmp"
	"path/filepath"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// ArtFiles lists the images and tileset files that the scene uses, wherever they are.
func (ed *Editor) ArtFiles() []field.Path {
	files := ed.Scene.Art.Files()
	for _, x := range tiled.Externals(ed.Scene) {
		files = append(files, x.File)
	}
	return files
}

// ReloadArt takes up an image or a tileset file that another program has saved. What would be an
// undo step is left for later during play.
func (ed *Editor) ReloadArt(path field.Path) (later bool, err error) {
	s := ed.Scene
	for _, x := range tiled.Externals(s) {
		if x.File != path {
			continue
		}
		fresh, fault := x.Reread(s.Art)
		if err = cmp.Or(err, fault); fresh == nil {
			continue
		}
		if s.Recording() {
			return true, nil
		}
		saved := !s.Modified()
		err = s.Do("Reload "+filepath.Base(string(path)), func() error {
			scene.Assign(s, "", &s.Art.Source(x.Name).Err, nil)
			return tilemap.EditTileset(s, x.Name, func(art.Tileset) (*art.Tileset, error) { return fresh, nil })
		})
		if saved {
			s.MarkSaved()
		}
	}
	later, fault := tilemap.ReloadArt(s, path)
	return later, cmp.Or(err, fault)
}
