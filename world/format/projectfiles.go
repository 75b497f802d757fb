package format

import (
	"bytes"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/project"
)

// maxProjectFiles bounds a search of the project, since a scene may be saved in a home folder.
const maxProjectFiles = 200_000

// typedExtensions end the names of the files that may hold classes and properties.
var typedExtensions = []string{".json", ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj"}

// plainRun matches characters that every format writes as they are.
var plainRun = regexp.MustCompile(`[A-Za-z0-9_]+`)

// FilesNaming lists the project's files that may mention one of some names. The project reaches as far as its
// TypeStore's folder, and stops at folders that are hidden or have types of their own.
func FilesNaming(p *project.Project, names ...string) (found []field.Path, err error) {
	root, visited := p.Dir, 0
	if p.TypeStore != nil {
		root = filepath.Dir(p.TypeStore.Path())
	}
	err = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		visited++
		switch path = filepath.Clean(path); {
		case err != nil: // A folder that cannot be listed holds no level that could be opened.
		case visited > maxProjectFiles:
			return disk.WithPath(root, fmt.Errorf("the project has more than %d files; put a %s in the game's own folder", maxProjectFiles, project.FileName))
		case entry.IsDir() && path != root && (strings.HasPrefix(entry.Name(), ".") || !sharesTypes(p, path)):
			return fs.SkipDir
		case !entry.IsDir() && field.Path(path).Is(typedExtensions...) && entry.Name() != project.FileName && mayMention(path, names):
			found = append(found, field.Path(path))
		}
		return nil
	})
	return found, err
}

// sharesTypes says whether the levels in a folder below a project's get their types from it.
func sharesTypes(p *project.Project, dir string) bool {
	listed, _ := disk.OS.ReadDir(dir) // A folder that cannot be listed is skipped later.
	return !slices.ContainsFunc(listed, func(f fs.DirEntry) bool {
		return field.Path(f.Name()).Is(".tiled-project") || f.Name() == project.FileName && p.TypeStore == nil
	})
}

// mayMention says whether a file may hold one of some names, however it escapes them.
func mayMention(path string, names []string) bool {
	text, _ := disk.OS.ReadText(path) // A file that cannot be read cannot be opened as a level either.
	return slices.ContainsFunc(names, func(name string) bool {
		return !slices.ContainsFunc(plainRun.FindAllString(name, -1), func(run string) bool { return !bytes.Contains(text, []byte(run)) })
	})
}
