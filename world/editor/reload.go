package editor

import (
	"cmp"
	"path/filepath"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/scene"
	"tilewright/world/tilemap/artfiles"
)

// ArtFiles lists the images and tileset files that the scene uses, wherever they are.
func (ed *Editor) ArtFiles() []field.Path {
	files := ed.Scene.Art.Files()
	for _, x := range tiled.ExternalTilesets(ed.Scene) {
		files = append(files, x.File)
	}
	return files
}

// ReloadArt reads an image or a tileset file again after another program has saved it. If that needs an undo step and
// the game is playing, it does nothing and returns later as true.
func (ed *Editor) ReloadArt(path field.Path) (later bool, err error) {
	s := ed.Scene
	for _, x := range tiled.ExternalTilesets(s) {
		if x.File != path {
			continue
		}
		edit, failure := x.Reread()
		err = cmp.Or(err, failure)
		if edit == nil {
			continue
		}
		if s.Recording() {
			return true, nil
		}
		saved := !s.History.Modified()
		err = s.Do("Reload "+filepath.Base(string(path)), edit)
		if saved {
			s.History.MarkSaved()
		}
	}
	later, failure := ed.reloadFile(path)
	return later, cmp.Or(err, failure)
}

func (ed *Editor) reloadFile(path field.Path) (later bool, err error) {
	s := ed.Scene
	if s.Art.LoadedPixels(path) == nil || s.Art.UpToDate(path) {
		return artfiles.Reload(s, path)
	}
	if s.Recording() {
		return true, nil
	}
	// Earlier steps hold this image's pixels. Undoing one must not quietly drop what the other program drew.
	saved, earlier := !s.History.Modified(), s.Art.SnapshotImage(path)
	err = s.Do("Reload "+filepath.Base(string(path)), func() error {
		_, err := artfiles.Reload(s, path)
		if s.Art.LoadedPixels(path) == nil {
			s.Record("", earlier)
			_, _ = s.Art.Pixels(path) // So that a redo knows them from what was saved meanwhile. It may be gone.
		}
		return err
	})
	if saved && len(s.Art.Unsaved()) == 0 {
		s.History.MarkSaved()
	}
	return false, err
}

// followMoves handles a tileset file that changed on disk but is not reloaded, because it has edits here. The image is
// reloaded all the same, so the file's record of which tiles moved on the image must be taken over.
func (ed *Editor) followMoves(path field.Path) (later bool, err error) {
	s := ed.Scene
	for _, name := range s.Art.Unsaved() {
		if art.SidecarOf(name) != string(path) {
			continue
		}
		if following := s.Art.WithMovesOnDisk(name); following != nil && s.Recording() {
			return true, nil
		} else if following != nil {
			scene.Assign(s, "Follow Moved Tiles", &s.Art.Entry(name).Tileset, following)
		}
	}
	return false, nil
}
