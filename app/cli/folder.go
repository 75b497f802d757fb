package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
)

// sceneEndings has the endings of the files that open as scenes, with the likeliest to be a whole game first.
var sceneEndings = [][]string{{format.SceneExtension}, {".ldtk", ".world"}, {".tmx", ".tmj"}}

var errNoScene = errors.New("holds no scene, Tiled map or LDtk project; give a file, or run tilewright alone to start a new map")

// resolveFolders lets every command that takes one scene take a folder instead: it replaces that argument with the folder's
// scene.
func resolveFolders(parsed *kong.Context) error {
	for _, step := range parsed.Path {
		arg := step.Positional
		if arg == nil || arg.Target.Kind() != reflect.String || arg.Name != "file" && arg.Name != "scene" {
			continue
		}
		if info, err := os.Stat(arg.Target.String()); err == nil && info.IsDir() {
			disk.CleanUp(arg.Target.String()) // A save that was cut short may be about to add the scene.
			scene, err := sceneIn(arg.Target.String())
			if err != nil {
				return disk.WithPath(arg.Target.String(), err)
			}
			arg.Target.SetString(scene)
		}
	}
	return nil
}

// sceneIn returns a folder's only scene or, among several, the one named "main" or after the folder, or else its world.
// If there is no scene it looks for LDtk and Tiled files, and then for all of these one folder down.
func sceneIn(dir string) (string, error) {
	var found, worlds []string
	for _, pattern := range []string{"*", "*/*"} {
		names, _ := fs.Glob(os.DirFS(dir), pattern) // The patterns are valid.
		endingIn := func(endings ...string) []string {
			return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name[0] == '.' || !field.Path(name).Is(endings...) })
		}
		for _, endings := range sceneEndings {
			if len(found) == 0 {
				found = endingIn(endings...)
			}
		}
		if worlds = endingIn(".world"); len(found) > 0 {
			break
		}
	}
	absolute, _ := filepath.Abs(dir) // If this fails, no scene matches the folder's name.
	chosen := found
	for _, wanted := range []string{"main", filepath.Base(absolute)} {
		if len(chosen) != 1 {
			chosen = slices.DeleteFunc(slices.Clone(found), func(name string) bool {
				stem, _, _ := strings.Cut(path.Base(name), ".")
				return !strings.EqualFold(stem, wanted)
			})
		}
	}
	const maxNamed = 8
	switch {
	case len(chosen) == 1:
		return filepath.Join(dir, chosen[0]), nil
	case len(worlds) == 1:
		return filepath.Join(dir, worlds[0]), nil
	case len(found) == 0:
		return "", errNoScene
	case len(found) > maxNamed:
		found = append(found[:maxNamed], fmt.Sprintf("%d more", len(found)-maxNamed))
	}
	return "", errors.New("holds several scenes; give one of " + strings.Join(found, ", "))
}

// allScenesAt returns every scene and map in a folder and in the folders inside it. For a file, it returns that file.
func allScenesAt(given string) (found []string, err error) {
	if info, err := os.Stat(given); err != nil || !info.IsDir() {
		return []string{given}, nil // Opening it will report any error.
	}
	err = fs.WalkDir(os.DirFS(given), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && entry.Name()[0] == '.':
			return fs.SkipDir
		case entry.Name()[0] != '.' && field.Path(name).Is(slices.Concat(sceneEndings...)...):
			found = append(found, filepath.Join(given, name))
		}
		return nil
	})
	if err == nil && found == nil {
		err = errNoScene
	}
	return found, disk.WithPath(given, err)
}
