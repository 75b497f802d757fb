package tileset

import (
	"bytes"
	"cmp"
	"errors"
	"html"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/tilesets"
)

// Dependent is a file or an entity that finds tiles by their position on an image, and not through the image's tileset
// file. It would show the wrong tiles if they were moved.
type Dependent struct {
	// Name is the name of the file or the entity.
	Name string
	// BySize is true if it knows the size of a tile, as a Tiled map does, so that adding rows at the bottom does it no
	// harm.
	BySize bool
}

// use is one reference to an image.
type use struct {
	// cut is true if the reference follows the tileset file, unless its own columns and rows differ. For bySize, see
	// Dependent.
	cut, bySize   bool
	columns, rows int
}

type searchKey struct {
	file     string
	size     int64
	modified time.Time
	image    field.Path
}

// searches caches the uses found in each file, so that a series of moves reads a file only once.
var searches = scene.NewCache[map[searchKey][]use]()

// maxVisited bounds the search, since a scene may be saved in a home folder.
const maxVisited = 50_000

var searchedExtensions = []string{".json", ".tmx", ".tmj", ".tsx", ".tsj", ".ldtk"}

// dependentList collects the dependents of one sheet.
type dependentList struct {
	library *art.Library
	sheet   *art.Sheet
	found   []Dependent
}

// note adds a file or an entity to the list, unless all its uses follow the tileset file.
func (all *dependentList) note(name string, uses ...use) {
	for _, u := range uses {
		if u.cut {
			if theirs := all.library.Sheet(all.sheet.Name, u.columns, u.rows); theirs.Columns == all.sheet.Columns && theirs.Rows == all.sheet.Rows {
				continue
			}
		}
		if dependent := (Dependent{name, u.bySize}); !slices.Contains(all.found, dependent) {
			all.found = append(all.found, dependent)
		}
	}
}

// DependentsIn finds the dependents of a sheet's image in an open scene. They all get a name, or with "" their
// entities' names.
func DependentsIn(s *scene.Scene, sheet *art.Sheet, name string) []Dependent {
	all := dependentList{library: s.Art, sheet: sheet}
	if slices.Contains(s.Art.Embedded(), sheet.Name) {
		all.note(cmp.Or(name, "the map that it came with"), use{bySize: true})
	}
	for e := range s.Entities() {
		for _, c := range e.Components() {
			all.note(cmp.Or(name, e.Name()), usesIn(c, sheet.Path())...)
		}
	}
	return all.found
}

// Dependents finds the dependents of a sheet's image in a scene, in its project's folder and in the image's folder.
// The scene's own file is skipped.
func Dependents(s *scene.Scene, sheet *art.Sheet, project, sceneFile string) []Dependent {
	path, all := sheet.Path(), dependentList{s.Art, sheet, DependentsIn(s, sheet, "")}
	if t := sheet.Tileset; path != sheet.Name {
		all.note("other tilesets of the image", use{bySize: true})
	} else if t.Columns+t.Rows+t.TileWidth+t.TileHeight > 0 {
		all.note(filepath.Base(art.SidecarOf(path)), use{cut: true})
	}
	folders, visited := []string{project}, 0
	if beside := filepath.Dir(string(path)); !field.Inside(project, beside) {
		folders = append(folders, beside)
	}
	for _, folder := range folders {
		_ = filepath.WalkDir(disk.ResolveLinks(folder), func(file string, entry fs.DirEntry, err error) error { // It gives no error.
			visited++
			switch {
			case err != nil:
			case visited > maxVisited:
				all.note("a project too large to search", use{bySize: true})
				return fs.SkipAll
			case entry.IsDir() && strings.HasPrefix(entry.Name(), ".") && file != disk.ResolveLinks(folder):
				return fs.SkipDir
			case field.Path(file).Is(searchedExtensions...) && file != disk.ResolveLinks(sceneFile):
				all.note(entry.Name(), usesInFile(s, file, entry, path)...)
			}
			return nil
		})
	}
	return all.found
}

func usesIn(c scene.Component, path field.Path) (uses []use) {
	switch c := c.(type) {
	case *tilemap.Tilemap:
		for _, ref := range c.TilesetRefs() {
			if ref.Name == path {
				uses = append(uses, use{cut: true, columns: ref.Columns, rows: ref.Rows})
			}
		}
	case *stage.Sprite:
		if c.Image == path {
			uses = append(uses, use{cut: true, columns: c.Columns, rows: c.Rows})
		}
	default:
		if f := c.Type().Field("Image"); f != nil && f.Kind == field.FileKind && !f.Computed && f.Storage(reflect.ValueOf(c)).String() == string(path) {
			uses = append(uses, use{})
		}
	}
	return uses
}

func usesInFile(s *scene.Scene, file string, entry fs.DirEntry, path field.Path) []use {
	info, err := entry.Info()
	if err != nil {
		return nil
	}
	known, key := searches.Of(s), searchKey{file, info.Size(), info.ModTime(), path}
	if *known == nil {
		*known = map[searchKey][]use{}
	}
	if _, searched := (*known)[key]; !searched {
		(*known)[key] = search{field.Context{Dir: filepath.Dir(file)}, path}.file(file)
	}
	return (*known)[key]
}

// search looks for an image in one file.
type search struct {
	field.Context
	image field.Path
}

func (s search) file(name string) []use {
	text, err := disk.OS.ReadText(name)
	if errors.Is(err, disk.ErrTooLarge) {
		return []use{{}}
	}
	if err != nil || !s.mentioned(text) {
		return nil
	}
	parsed, err := disk.ParseJSON(name, text)
	if err != nil || !parsed.Has("entities") && !field.Path(name).Is(scene.PrefabExtension) {
		return []use{{bySize: true}}
	}
	uses := s.within("", parsed.Value)
	if s.mentioned(disk.FormatJSON(parsed.Get("tilesets"))) {
		uses = append(uses, use{bySize: true})
	}
	return uses
}

func (s search) is(written string) bool {
	path, err := s.Resolve(written)
	return err == nil && strings.EqualFold(filepath.Base(string(path)), filepath.Base(string(s.image))) &&
		strings.EqualFold(disk.ResolveLinks(string(path)), disk.ResolveLinks(string(s.image)))
}

// mentioned says whether a quoted text in some XML or JSON starts with the image's path.
func (s search) mentioned(text []byte) bool {
	const longestPath = 4096
	ending := filepath.Ext(string(s.image))
	for _, spelling := range slices.Compact([]string{strings.ToLower(ending), ending, strings.ToUpper(ending)}) {
		for end := 0; ; {
			at := bytes.Index(text[end:], []byte(spelling))
			if at < 0 || spelling == "" {
				break
			}
			end += at + len(spelling)
			near := text[max(end-longestPath, 0):end]
			for _, quote := range []byte{'"', '\''} {
				written := string(near[bytes.LastIndexByte(near, quote)+1:])
				unescaped, _ := disk.ParseJSON("", []byte(`"`+written+`"`)) // What is not JSON reads as no text.
				if s.is(html.UnescapeString(written)) || s.is(unescaped.Text) {
					return true
				}
			}
		}
	}
	return false
}

// within finds the uses in part of a scene or a prefab. key is the JSON key that the part is under.
func (s search) within(key string, v field.Value) (uses []use) {
	var own use
	named := false
	for i, item := range v.Items {
		name := ""
		if i < len(v.Keys) {
			name = v.Keys[i]
		}
		switch {
		case name == "":
		case field.SameName(name, "Image"):
			named = s.is(item.Text)
		case field.SameName(name, "Columns"):
			own.columns, _ = item.AsInt() // The file cannot be opened with a bad one.
		case field.SameName(name, "Rows"):
			own.rows, _ = item.AsInt()
		case field.SameName(name, "MoreTilesets"):
			var refs tilesets.Refs
			_ = refs.Decode(item, s.Context)
			for _, ref := range refs {
				if s.is(string(ref.Name)) {
					uses = append(uses, use{cut: true, columns: ref.Columns, rows: ref.Rows})
				}
			}
		}
		if name != "tilesets" && len(item.Items) > 0 {
			uses = append(uses, s.within(name, item)...)
		}
	}
	own.cut = field.SameName(key, "Tilemap") || field.SameName(key, "Sprite")
	if named {
		uses = append(uses, own)
	}
	return uses
}
