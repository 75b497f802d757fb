package format

import (
	"context"
	"path/filepath"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/ldtk"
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

// StoredName is a file's PackedName if an export holds it under that name, and otherwise the file's own name.
func StoredName(files disk.FS, file field.Path) field.Path {
	if !files.IsOS() {
		if _, err := files.Stat(string(PackedName(file))); err == nil {
			return PackedName(file)
		}
	}
	return file
}

// openScene is the OpenScene of a scene.Loader.
func openScene(files disk.FS, path field.Path) (*scene.Scene, error) {
	file, err := OpenWhole(context.Background(), files, path)
	if err != nil {
		return nil, err
	}
	return file.Scene, nil
}

// OpenWhole opens a file as a game that goes to it needs it. Of an LDtk project that is all the levels of the first world.
func OpenWhole(ctx context.Context, files disk.FS, path field.Path) (*File, error) {
	if path = StoredName(files, path); path.Is(ldtk.Extension) {
		return open(ctx, files, string(path), ldtk.FirstWorld, false)
	}
	return open(ctx, files, string(path), "", false)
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
