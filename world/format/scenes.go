package format

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// PackedFromKey is the member of an exported game's scene that gives the name of the file which it was made from. An export
// holds maps and worlds as native scenes, and links still know them by their old names.
const PackedFromKey = "packedFrom"

// PackedName is the name under which an export holds a scene, a map or a world that its game can go to.
func PackedName(file field.Path) field.Path {
	if file.Is(SceneExtension) {
		return file
	}
	return file + SceneExtension
}

// openScene is the OpenScene of a scene.Loader.
func openScene(files disk.FS, path field.Path) (*scene.Scene, error) {
	if _, err := files.Stat(string(path)); errors.Is(err, fs.ErrNotExist) && !files.IsOS() {
		path = PackedName(path)
	}
	file, err := open(context.Background(), files, string(path), "", false)
	if err != nil {
		return nil, err
	}
	return file.Scene, nil
}

// setPath notes the absolute path that the file was opened from or saved to, and tells the scene.
func (f *File) setPath(path string) {
	f.path = path
	s := f.Scene
	s.File = field.Path(path)
	if from := s.Extra.Get(PackedFromKey).Text; from != "" && !s.Loader.FS.IsOS() {
		s.File = field.Path(filepath.Join(s.Dir, filepath.Base(from)))
	}
	s.Reread = func() (*scene.Scene, error) {
		file, err := f.Reread(context.Background(), path)
		if err != nil {
			return nil, err
		}
		return file.Scene, nil
	}
}
