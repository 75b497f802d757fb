package format

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/format/csvfile"
	"tilewright/world/format/ldtk"
	"tilewright/world/format/scenefile"
	"tilewright/world/format/tiled"
	"tilewright/world/game/level"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/rules"
	"tilewright/world/project"
	"tilewright/world/project/types"
	"tilewright/world/scene"
	"tilewright/world/tilemap/artfiles"
)

// Save writes the scene, whole or not at all, in the format that the name says. A plain .json is a Tiled map.
func (f *File) Save(path string) error {
	return disk.Transact(func(tx *disk.Transaction) error { return f.Stage(tx, path) })
}

// Stage is Save as a part of a larger transaction.
func (f *File) Stage(tx *disk.Transaction, path string) error {
	return f.StageUnder(tx, path, f.typesStoredFor(path))
}

// StageUnder is Stage for a caller that knows which types the file's project will hold once the transaction is
// committed. The file carries the scene's other types.
func (f *File) StageUnder(tx *disk.Transaction, path string, stored *types.Set) error {
	defer tx.OnCommit(func() { f.Unseen = tiled.TakeUnseen(f.Scene) }) // The writers report first.
	extra := f.Scene.Extra
	defer func() { f.Scene.Extra = extra }()
	dir, _ := filepath.Abs(filepath.Dir(path)) // Staging reports a bad path.
	f.Scene.Extra = project.Carry(extra, f.Scene.Types().Without(stored), dir)
	if extension(path) == level.WorldExtension {
		return f.stage(tx, path)
	}
	if err := f.LoadAll(); err != nil { // One file is to hold every level.
		return err
	}
	return rules.WithChecksums(f.Scene, func() error { return f.stage(tx, path) })
}

func (f *File) stage(tx *disk.Transaction, path string) error {
	if gameOnly {
		return errors.ErrUnsupported
	}
	switch {
	case f.SavesAsLDtk(path):
	case extension(path) == ldtk.Extension:
		return disk.WithPath(path, errors.New("only a scene that was opened from an LDtk project can be saved as one; give a name that ends in "+SceneExtension))
	case f.ImportedFrom(path) || extension(path) == csvfile.Extension:
		return disk.WithPath(path, errors.New("a CSV file cannot hold a scene, so it is never saved over; give a new name that ends in "+SceneExtension))
	case !slices.Contains(savedExtensions, extension(path)):
		return unknownExtension(path, savedExtensions)
	}
	absolute, err := filepath.Abs(path)
	if err == nil && absolute != f.path {
		err = f.checkUnused([]string{path}, nil)
	}
	if err != nil {
		return disk.WithPath(path, err)
	}
	tx.OnCommit(func() { f.setPath(absolute) })
	switch resizes := artfiles.Resizes(f.Scene); {
	case f.SavesAsLDtk(path):
		return f.stageLDtk(tx, path, absolute)
	case f.isNative(path):
		return writeScene(tx, f.Scene, path, filepath.Dir(absolute))
	case len(resizes) > 0: // A Tiled map has no place for an image's earlier size, so it would make a guess final.
		return disk.WithPath(path, resizes[0])
	case extension(path) == level.WorldExtension:
		return f.stageWorld(tx, path, absolute)
	case f.ldtk != nil:
		return mapobject.WithDefaultsFilledIn(f.Scene, func() error { return tiled.Write(tx, f.Scene, path, absolute) })
	case len(level.All(f.Scene)) > 1:
		return disk.WithPath(path, errors.New("a Tiled map holds one level, and this world has several; save it as a .world, or Save As .scene.json. For an engine, File → Export Map writes a map for each level"))
	}
	return tiled.Write(tx, f.Scene, path, absolute)
}

// isNative says whether a path is saved as a native scene.
func (f *File) isNative(path string) bool {
	absolute, err := filepath.Abs(path)
	return strings.HasSuffix(strings.ToLower(path), SceneExtension) || err == nil && absolute == f.scenePath
}

// Convert is like Stage, for a scene that will not be edited further. So it can also write CSV files, which keep only
// the cells.
func (f *File) Convert(tx *disk.Transaction, path string) error {
	switch {
	case extension(path) == csvfile.Extension:
		return f.stageCSV(tx, path)
	case !slices.Contains(Extensions, extension(path)):
		return unknownExtension(path, slices.Concat(savedExtensions, []string{csvfile.Extension}, ExportExtensions()))
	}
	if err := f.Stage(tx, path); err != nil {
		return err
	}
	tx.Check(func() error {
		unsaved := f.Scene.Art.Unsaved()
		if at := slices.IndexFunc(unsaved, f.Scene.Art.ChangedOnDisk); at >= 0 {
			return disk.WithPath(art.SidecarOf(unsaved[at]), disk.ErrChangedMeanwhile)
		}
		return nil
	})
	return disk.WithPath(path, f.Scene.Art.SaveTilesets(tx)) // An image may have grown since the scene was saved.
}

// stageCSV stages CSV files. It checks their names afterwards, since each layer may get a file of its own.
func (f *File) stageCSV(tx *disk.Transaction, path string) error {
	notes, err := csvfile.Write(tx, f.Scene, path)
	if err != nil {
		return err
	}
	tx.OnCommit(func() { f.Notes = append(f.Notes, notes...) })
	return f.checkUnused(tx.Paths(), []string{f.path})
}

func writeScene(tx *disk.Transaction, s *scene.Scene, path, dir string) error {
	extra := s.Extra
	defer func() { s.Extra = extra }()
	s.Extra = withImageSizes(extra, artfiles.SheetSizes(s), dir)
	return scenefile.Write(tx, s, path, dir)
}
