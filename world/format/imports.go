package format

import (
	"os"
	"path/filepath"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/format/csvfile"
	"tilewright/world/format/ldtk"
)

func fromLDtk(path string, text []byte, level string) (*File, error) {
	opened, err := ldtk.Read(path, text, level)
	if err != nil {
		return nil, err
	}
	return &File{
		Scene: opened.Scene, Frame: &opened.Frame, Level: opened.Name, Levels: opened.Names, Notes: opened.Notes,
		imported: filepath.Join(opened.Scene.Dir, filepath.Base(path)),
	}, nil
}

func fromCSV(path string) (*File, error) {
	s, notes, err := csvfile.Open(path)
	if err != nil {
		return nil, err
	}
	return &File{Scene: s, Notes: notes, imported: filepath.Join(s.Dir, filepath.Base(path))}, nil
}

// Source is the LDtk project or CSV file that the scene came from, or "".
func (f *File) Source() string { return f.imported }

// ImportedFrom says whether a path, or a link, leads to the LDtk project or CSV file that the scene came from.
func (f *File) ImportedFrom(path string) bool {
	source, err := os.Stat(f.imported)
	if err != nil {
		return path != "" && path == f.imported
	}
	target, err := os.Stat(path)
	return err == nil && os.SameFile(source, target)
}

// Convert is Save for a scene that nobody goes on editing, so it also writes CSV files, which keep only the cells.
func (f *File) Convert(path string) error {
	return disk.Transact(func(tx *disk.Transaction) error { return f.stageConverted(tx, path) })
}

func (f *File) stageConverted(tx *disk.Transaction, path string) error {
	switch {
	case extension(path) == csvfile.Extension:
		notes, err := csvfile.Write(tx, f.Scene, path)
		f.Notes = append(f.Notes, notes...)
		return err
	case !slices.Contains(Extensions, extension(path)):
		return unknownExtension(path, append(slices.Clip(savedExtensions), csvfile.Extension))
	}
	if err := f.Stage(tx, path); err != nil {
		return err
	}
	return disk.Blame(path, f.Scene.Art.SaveTilesets(tx)) // An image may have grown since the scene was saved.
}
