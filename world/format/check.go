package format

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/game/mapobject"
	"tilewright/world/project"
	"tilewright/world/scene"
)

// MissingArt lists the images that a picture of the scene would show as missing.
func (f *File) MissingArt(path string) []error {
	var errs []error
	for _, c := range scene.All[scene.Component](f.Scene) {
		if c.Type().Field("Image") == nil || !c.Entity().Shown() {
			continue
		}
		for _, problem := range scene.Problems(c) {
			if kind := c.Type().Field(problem.Field).Kind; kind == field.FileKind || problem.Field == "MoreTilesets" {
				errs = append(errs, disk.WithPath(path, fmt.Errorf("%s: %s", c.Entity().Name(), problem.Cause)))
			}
		}
	}
	return errs
}

// Check lists what cannot work in a scene just opened from a path: missing images, bad and unknown fields.
func (f *File) Check(path string) []error {
	var errs []error
	for e := range f.Scene.Entities() {
		for _, err := range e.LoadWarnings() {
			err = fmt.Errorf("%s: %w", e.Name(), err)
			if f.locate != nil {
				err = f.locate(err)
			}
			errs = append(errs, disk.WithPath(path, err))
		}
		for _, c := range e.Components() {
			for _, problem := range scene.Problems(c) {
				errs = append(errs, disk.WithPath(path, fmt.Errorf("%s: %s: %s: %s", e.Name(), c.Type().Name, problem.Field, problem.Cause)))
			}
		}
	}
	return append(errs, f.brokenLinks(path)...)
}

// CheckOutput refuses a path that leads to the scene's own file, to a file that the scene uses, or to one of the files
// in more. Commands call it before they write a picture, a recording or an export.
func (f *File) CheckOutput(path string, more ...string) error {
	return f.checkUnused([]string{path}, slices.Concat([]string{f.path}, more))
}

func (f *File) checkUnused(paths []string, more []string) error {
	taken := func(path string) bool {
		_, err := os.Lstat(path)
		return err == nil || disk.FindOtherCase(path) != ""
	}
	if !slices.ContainsFunc(paths, taken) {
		return nil // Nothing is there, so a large scene need not be searched.
	}
	used := usedFiles{}
	used.addScene(f.Scene)
	for _, file := range f.relatedFiles {
		used[file] = true
	}
	files := slices.Clone(more)
	for _, file := range slices.Sorted(maps.Keys(used)) {
		files = append(files, string(file))
	}
	for _, path := range paths {
		if file := disk.FindSameFile(path, files); file != "" {
			return disk.WithPath(path, fmt.Errorf("would replace %s, which the scene uses; give another name", f.Scene.Context().Relative(field.Path(file))))
		}
	}
	return nil
}

// usedFiles is the set of files that a scene names, whether or not they have been read.
type usedFiles map[field.Path]bool

func (u usedFiles) addScene(s *scene.Scene) {
	u[field.Path(project.Defaults(project.Root(s.Loader.FS, s.Dir)).Path())] = true
	for _, root := range s.Roots() {
		u.addTree(s, root)
	}
	for _, name := range s.Art.Embedded() {
		u.addTileset(s, name)
	}
	for _, file := range slices.Concat(s.Art.Files(), s.Prefabs.Paths(), tiled.NamedFiles(s)) {
		u[file] = true
	}
}

func (u usedFiles) addTree(s *scene.Scene, root *scene.Entity) {
	// Parsing a field resolves each path in it, whatever its kind.
	context := field.Context{Dir: s.Dir, Entities: root.Scene(), Redirect: func(path field.Path) field.Path {
		u.add(s, path)
		return path
	}}
	for e := range root.Tree() {
		for _, c := range e.Components() {
			// A custom property may well name an output, such as the map's own thumbnail.
			if t := c.Type(); t == tiled.Type || t == mapobject.PropertiesType || t == mapobject.MapPropertiesType {
				continue
			}
			for _, f := range c.Type().Fields {
				if f.HoldsPaths() {
					_, _ = f.Parse(f.Get(reflect.ValueOf(c), context), context) // A field's own value always parses.
				}
			}
		}
	}
}

// add adds a file and, for a prefab or a tileset, the files that it names.
func (u usedFiles) add(s *scene.Scene, path field.Path) {
	if u[path] {
		return
	}
	u[path] = true
	if path.Is(scene.PrefabExtension) {
		if model, err := s.PrefabModel(path); err == nil {
			u.addTree(s, model)
		}
	} else if path.Is(art.TilesetExtensions...) {
		u.addTileset(s, path)
	}
}

func (u usedFiles) addTileset(s *scene.Scene, name field.Path) {
	u[name] = true
	if set := s.Art.Entry(name).Tileset; set != nil {
		u[set.Image] = true
		for _, picture := range set.Pictures {
			u[picture.Image] = true
		}
	}
}

// cleanUp removes what killed saves left in the folders of the files that the scene uses.
func (f *File) cleanUp() {
	folders := map[string]bool{project.Root(f.Scene.Loader.FS, f.Scene.Dir): true}
	for _, file := range slices.Concat(f.Scene.Art.Files(), f.Scene.Prefabs.Paths(), f.SavedWith(f.path)) {
		folders[filepath.Dir(string(file))] = true
	}
	delete(folders, f.Scene.Dir) // OpenLevel has already cleaned it up.
	for folder := range folders {
		disk.CleanUp(folder)
	}
}
