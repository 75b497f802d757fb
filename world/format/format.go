// Package format opens and saves scenes in whichever format a file's name says. Open and OpenFS return a File, which
// holds the scene and can save it again. Each format has a subpackage: scenefile, tiled, ldtk and csvfile.
package format

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/csvfile"
	"tilewright/world/format/ldtk"
	"tilewright/world/format/scenefile"
	"tilewright/world/format/tiled"
	"tilewright/world/game"
	"tilewright/world/game/level"
	"tilewright/world/game/rules"
	"tilewright/world/scene"
)

// Files name their components, so reading one needs them all: the game's, and those that only keep a Tiled file's own data.
var _ = scene.AddTypes(append(game.Components, tiled.Type)...)

// SceneExtension ends the name of a native scene.
const SceneExtension = ".scene.json"

// savedExtensions end the names of the files that Save writes.
var savedExtensions = []string{SceneExtension, ".tmx", ".tmj", ".json", level.WorldExtension}

// Extensions end the names of the files that Open reads.
var Extensions = append(slices.Clip(savedExtensions), ldtk.Extension, csvfile.Extension)

// File is a scene, and what else its file held.
type File struct {
	Scene *scene.Scene
	// Notes tell the user about things in the file that are preserved but not shown.
	Notes []string
	// Unseen lists what an engine will not see in the Tiled map or world that was saved last.
	Unseen []string
	// Frame, if set, is the part of the world that the file's own editor would render.
	Frame *fixed.Box
	// Level is the one that was opened among Levels, which are an LDtk project's levels and then its worlds.
	Level  string
	Levels []string
	// Lost lists what an LDtk project that has just been staged cannot hold. Staging fails for that, unless the caller sets
	// ChecksLost and asks the user before it commits.
	Lost       []string
	ChecksLost bool

	// path is the file that was opened or last saved, absolute.
	path string
	// relatedFiles belong to the opened file, though the scene need not name them, such as the other levels of a
	// project.
	relatedFiles []field.Path
	// imported is the LDtk project or CSV file that the scene came from. A CSV file is never saved over.
	imported string
	ldtk     *ldtk.Project
	// locate, if set, adds a line and a column to an error about one of the file's values.
	locate func(error) error
	// scenePath is set if the file that was opened was a native scene, which a plain .json may be.
	scenePath string
	// lazy lets a large world open without its levels. newWorld marks a world that has no file yet.
	lazy, newWorld bool
}

// Loader is the scene.Loader that reads every format from some files.
func Loader(files disk.FS) scene.Loader {
	loader := scene.Loader{FS: files, CheckPrefab: scenefile.CheckPrefab, OpenScene: openScene}
	if !gameOnly {
		loader.ReadTileset = tiled.ReadTileset
	}
	return loader
}

// NewScene makes an empty scene that can hold every component and read every format. Its paths are relative
// to an absolute folder of the operating system.
func NewScene(dir string) *scene.Scene { return Loader(disk.OS).NewScene(dir) }

// Open reads a scene or a map from the operating system's files.
func Open(path string) (*File, error) { return OpenLevel(context.Background(), path, "") }

// OpenLevel is Open for one of an LDtk project's levels or worlds, or with "" for the first level.
// The context can cancel the reading and follow its progress.
func OpenLevel(ctx context.Context, path, level string) (*File, error) {
	return openOS(ctx, path, level, false)
}

// OpenLazily is like OpenLevel, but leaves most levels of a large world for LoadLevels.
func OpenLazily(ctx context.Context, path, level string) (*File, error) {
	return openOS(ctx, path, level, true)
}

func openOS(ctx context.Context, path, level string, lazy bool) (*File, error) {
	disk.CleanUp(filepath.Dir(path))
	file, err := open(ctx, disk.OS, path, level, lazy)
	if file != nil {
		file.cleanUp()
	}
	return file, err
}

// OpenFS is OpenLevel for a file in an fs.FS, such as a zip. All that the scene reads, then and later, comes from
// that fs.FS, and the operating system's files are never touched. See disk.FS for the form of the scene's paths.
func OpenFS(ctx context.Context, fsys fs.FS, name, level string) (*File, error) {
	return open(ctx, disk.FromFS(fsys), name, level, false)
}

// Reread opens a path among the same files as f, at the same level.
func (f *File) Reread(ctx context.Context, path string) (*File, error) {
	return open(ctx, f.Scene.Loader.FS, path, f.Level, false)
}

// Title names the file at a path for the user. An empty path is a scene that was never saved.
func (f *File) Title(path string) string {
	if path == "" {
		return "Untitled"
	}
	if f.Level != "" && f.isSource(path) {
		return filepath.Base(path) + ": " + f.Level
	}
	return filepath.Base(path)
}

func open(ctx context.Context, files disk.FS, path, level string, lazy bool) (*File, error) {
	absolute, err := files.Abs(path)
	if err != nil {
		return nil, disk.WithPath(path, err)
	}
	file := &File{Scene: Loader(files).NewScene(filepath.Dir(absolute)), path: absolute, lazy: lazy}
	notes, err := OpenProject(file.Scene)
	if err == nil {
		err = file.read(ctx, path, level)
	}
	if err != nil {
		return nil, err
	}
	file.setPath(absolute)
	file.Notes = append(notes, file.Notes...)
	if level != "" && file.Levels == nil {
		return nil, disk.WithPath(path, errors.New("only an LDtk project has levels to choose from"))
	}
	return file, disk.WithPath(path, file.followOutsideEdits())
}

// followOutsideEdits brings a scene up to date with what other programs did to its images and its rules' layers.
func (f *File) followOutsideEdits() error {
	edits := rules.FindOutsideEdits(f.Scene) // A grown image may renumber the cells, so this comes first.
	if err := applyImageSizes(f.Scene); err != nil {
		return err
	}
	changed, err := edits.Apply(f.Scene)
	if changed {
		f.Notes = append(f.Notes, "Another program has changed layers that rules read or fill in. The rules have been applied again.")
	}
	return err
}

// read fills the empty scene from a file. It picks the reader by the file's name and, for a plain .json, by its content.
func (f *File) read(ctx context.Context, path, chosen string) error {
	files, ending := f.Scene.Loader.FS, extension(path)
	if gameOnly {
		parsed, err := files.ReadJSON(path)
		if err != nil {
			return err
		}
		return f.readScene(ctx, parsed)
	}
	if !slices.Contains(Extensions, ending) {
		return fmt.Errorf("%w%s", unknownExtension(path, Extensions), files.CaseHint(path)) // It may be a folder's name.
	}
	if ending == csvfile.Extension {
		return f.readCSV(ctx, path)
	}
	text, err := files.ReadTextContext(ctx, path)
	switch {
	case err != nil:
		return err
	case ending == level.WorldExtension:
		return f.readWorld(ctx, path, text)
	case ending == ldtk.Extension:
		return f.readLDtk(path, text, chosen)
	case ending != ".json":
		return f.takeTiled(tiled.Read(f.Scene, path, text))
	}
	parsed, err := tiled.ParseJSON(path, text)
	switch {
	case err != nil:
		return err
	case tiled.IsMap(parsed.Value):
		return f.takeTiled(tiled.Decode(f.Scene, parsed))
	case ldtk.IsProject(parsed.Value):
		return f.readLDtk(path, text, chosen)
	}
	return f.readScene(ctx, parsed)
}

// readScene builds a native scene from JSON in which lists that looked like a Tiled layer's cells were skipped.
func (f *File) readScene(ctx context.Context, parsed disk.JSON) (err error) {
	if !parsed.FullyParsed() {
		parsed, err = disk.ParseJSON(parsed.Path, parsed.Source())
	}
	if err == nil {
		err = scenefile.Decode(ctx, f.Scene, parsed)
	}
	if err == nil {
		err = parsed.Locate(AdoptCarriedTypes(f.Scene))
	}
	if err != nil {
		return err
	}
	if !gameOnly {
		tiled.RememberIDs(f.Scene)
	}
	f.scenePath = f.path
	for e := range f.Scene.Entities() {
		if len(e.LoadWarnings()) > 0 { // Only these errors are located later, so most scenes need not keep the text in memory.
			f.locate = parsed.Locate
			break
		}
	}
	return nil
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// takeTiled keeps the result of one of package tiled's readers.
func (f *File) takeTiled(m *tiled.Map, err error) error {
	if err == nil {
		f.Scene, f.Notes, f.Frame = m.Scene, m.Notes, &m.Frame
	}
	return err
}

func unknownExtension(path string, known []string) error {
	return disk.WithPath(path, errors.New("the name must end in "+strings.Join(known, ", ")))
}

func (f *File) readLDtk(path string, text []byte, level string) error {
	opened, err := ldtk.Read(f.Scene, path, text, level)
	if err == nil {
		f.Frame, f.Level, f.Levels, f.Notes = &opened.Frame, opened.Name, opened.Names, opened.Notes
		f.imported, f.relatedFiles, f.ldtk = f.path, opened.Files, opened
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

// ImportedFrom says whether a path, or a link, leads to the CSV file that the scene came from.
func (f *File) ImportedFrom(path string) bool { return f.ldtk == nil && f.isSource(path) }

func (f *File) isSource(path string) bool {
	files := f.Scene.Loader.FS
	source, err := files.Stat(f.imported)
	if err != nil || !files.IsOS() {
		return path != "" && path == f.imported
	}
	target, err := files.Stat(path)
	return err == nil && os.SameFile(source, target)
}
