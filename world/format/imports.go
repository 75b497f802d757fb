package format

import (
	"context"
	"errors"
	"os"
	"slices"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/csvfile"
	"tilewright/world/format/ldtk"
)

func (f *File) readLDtk(path string, text []byte, level string) error {
	opened, err := ldtk.Read(f.Scene, path, text, level)
	if err == nil {
		f.Frame, f.Level, f.Levels, f.Notes = &opened.Frame, opened.Name, opened.Names, opened.Notes
		f.imported, f.relatedFiles = f.path, opened.Files
	}
	return err
}

func (f *File) readCSV(ctx context.Context, path string) (err error) {
	f.imported = f.path
	for _, layer := range csvfile.LayerFiles(f.Scene.Loader.FS, f.path) {
		f.relatedFiles = append(f.relatedFiles, field.Path(layer))
	}
	f.Notes, err = csvfile.Read(ctx, f.Scene, path)
	return err
}

// Source is the LDtk project or CSV file that the scene came from, or "".
func (f *File) Source() string { return f.imported }

// ImportedFrom says whether a path, or a link, leads to the LDtk project or CSV file that the scene came from.
func (f *File) ImportedFrom(path string) bool {
	files := f.Scene.Loader.FS
	source, err := files.Stat(f.imported)
	if err != nil || !files.IsOS() {
		return path != "" && path == f.imported
	}
	target, err := files.Stat(path)
	return err == nil && os.SameFile(source, target)
}

// Convert is like Stage, for a scene that will not be edited further. So it can also write CSV files, which keep only
// the cells.
func (f *File) Convert(tx *disk.Transaction, path string) error {
	switch {
	case extension(path) == csvfile.Extension:
		return f.stageCSV(tx, path)
	case !slices.Contains(Extensions, extension(path)):
		return unknownExtension(path, append(slices.Clip(savedExtensions), csvfile.Extension))
	}
	if err := f.Stage(tx, path); err != nil {
		return err
	}
	tx.Check(func() error {
		unsaved := f.Scene.Art.Unsaved()
		if at := slices.IndexFunc(unsaved, f.Scene.Art.ChangedOnDisk); at >= 0 {
			return disk.WithPath(art.SidecarOf(unsaved[at]), errors.New("another program has just changed it; try again"))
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
