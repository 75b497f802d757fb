package format

import (
	"context"
	"path/filepath"

	"tilewright/world/disk"
	"tilewright/world/format/tiled"
	"tilewright/world/project"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// ReadProject reads the project that an absolute folder belongs to, with the types of the nearest Tiled project. The
// notes say why those could not be read.
func ReadProject(files disk.FS, dir string) (p *project.Project, notes []string, err error) {
	if p, err = project.Open(files, dir); err != nil || gameOnly {
		return p, nil, err
	}
	if err := tiled.UseProjectTypes(files, dir, p); err != nil {
		notes = append(notes, err.Error()+". Its classes give no properties.")
	}
	return p, notes, nil
}

// OpenProject gives an empty scene the project of its folder. See ReadProject.
func OpenProject(s *scene.Scene) (notes []string, err error) {
	p, notes, err := ReadProject(s.Loader.FS, s.Dir)
	if err == nil {
		s.Loader.Project = p
	}
	return notes, err
}

// OpenIn opens one of many levels of a project that has been read already. The scene gets a copy of the project.
func OpenIn(ctx context.Context, p project.Project, absolute string) (*File, error) {
	p.Settings = p.Settings.WithTypes(p.Settings.Types)
	loader := Loader(disk.OS)
	loader.Project = &p
	file := &File{Scene: loader.NewScene(filepath.Dir(absolute)), path: absolute}
	if err := file.read(ctx, absolute, ""); err != nil {
		return nil, err
	}
	return file, disk.WithPath(absolute, file.followOutsideEdits())
}

// AdoptCarriedTypes gives the project of a scene that was just read the types that came in the scene's own file.
func AdoptCarriedTypes(s *scene.Scene) error {
	if stored := tiled.TakeStoredClasses(s); !stored.IsEmpty() {
		s.Extra = project.Carry(s.Extra, stored, s.Dir)
	}
	return s.Project().AdoptCarried(s.Extra, s.Dir)
}

// typesStoredFor returns the types that a file saved at a path need not carry, since it will find them in its project.
func (f *File) typesStoredFor(path string) *types.Set {
	p := f.Scene.Project()
	// Edited settings are saved along with the scene. A Tiled map that leaves its Tiled project takes nothing with it.
	// An LDtk project holds its types itself, so any other file must carry them.
	if p.Settings.Types.IsEmpty() || f.ldtk == nil && (p.TypesChanged() || p.TypeStore != nil && !f.isNative(path)) {
		return p.Settings.Types
	}
	dir, _ := filepath.Abs(filepath.Dir(path)) // Staging reports a bad path.
	there, _, err := ReadProject(disk.OS, dir)
	if err != nil {
		return new(types.Set)
	}
	return there.Settings.Types
}
