package ldtk

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/reprint"
)

// LevelExtension ends the name of a level's own file.
const LevelExtension = ".ldtkl"

// sources is the text of a project's files.
type sources struct {
	fs disk.FS
	// path is the project's file, absolute, and dir is its folder.
	path, dir string
	project   source
	// levels has level files by their absolute paths. Those that it lacks are read from fs.
	levels map[string][]byte
}

func (s *sources) resolve(written string) string {
	path, _ := field.Context{Dir: s.dir}.Resolve(written) // Only a confined context fails.
	return string(path)
}

// level returns the file of a level, by the path that the project has for it.
func (s *sources) level(written string) (file source, err error) {
	file.path = s.resolve(written)
	if file.text = s.levels[file.path]; file.text == nil {
		file.text, err = s.fs.ReadText(file.path)
	}
	return file, err
}

// LevelFiles lists the files of a project's levels, for a project that keeps each in its own.
func LevelFiles(files disk.FS, absolute string) (paths []field.Path) {
	text, _ := files.ReadText(absolute) // Opening the project will report any error.
	file, p := source{absolute, text}, new(projectData)
	if !bytes.Contains(text, []byte(LevelExtension)) || decode(file, file.whole(), p) != nil {
		return nil
	}
	in := sources{dir: filepath.Dir(absolute)}
	for _, world := range p.worlds() {
		for _, l := range world.Levels {
			if l.External != "" {
				paths = append(paths, field.Path(in.resolve(l.External)))
			}
		}
	}
	return paths
}

// levelFile returns where a level that has a file of its own is saved, from the project's folder. LDtk names the file
// after the level, in a folder that is named after the project.
func (d *document) levelFile(l *levelDocument, path string, moved bool) string {
	old, name := l.entry.Get("externalRelPath").Text, l.data.Get("identifier").Text
	if !moved && l.entry.Get("identifier").Text == name {
		return old
	}
	if d.hasFlag("PrependIndexToLevelFileNames") {
		name = fmt.Sprintf("%04d-%s", slices.Index(d.levels(), l), name)
	}
	name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) + "/" + strings.NewReplacer("/", "_", `\`, "_", ":", "_").Replace(name)
	for free, n := name, 2; ; free, n = fmt.Sprint(name, "_", n), n+1 {
		taken := func(other *levelDocument) bool {
			keeps := !moved && other.entry.Get("identifier").Equal(other.data.Get("identifier"))
			return other != l && (strings.EqualFold(other.savedAs, free+LevelExtension) || keeps && strings.EqualFold(other.entry.Get("externalRelPath").Text, free+LevelExtension))
		}
		if !slices.ContainsFunc(d.levels(), taken) {
			return free + LevelExtension
		}
	}
}

// print returns the project's files as they would be at a path. first is those that were read.
func (d *document) print(path string, first *sources) *sources {
	saved, root := &sources{fs: first.fs, path: path, dir: filepath.Dir(path), levels: map[string][]byte{}}, *d
	for _, l := range d.levels() {
		l.savedAs = ""
	}
	for index, levels := range d.worlds {
		entries := make([]field.Value, len(levels))
		for i, l := range levels {
			entries[i] = l.data
			if !isExternal(l.entry) || isExternal(l.data) {
				continue
			}
			l.savedAs = d.levelFile(l, path, path != first.path)
			entry, file := l.asFiles(d)
			entries[i] = refresh(entry, "externalRelPath", field.TextOf(l.savedAs))
			saved.levels[saved.resolve(l.savedAs)] = file
		}
		root.setWorld(index, withList(root.world(index), "levels", entries))
	}
	saved.project = source{path, d.file.print(root.root)}
	return saved
}

// asFiles returns what the project's file says of a level that has a file of its own, and that file's text.
func (l *levelDocument) asFiles(d *document) (entry field.Value, text []byte) {
	if l.file == nil {
		own := field.Object()
		if d.root.Has("__header__") {
			own.Add("__header__", d.root.Get("__header__"))
		}
		return l.data.With("layerInstances", field.Value{}).With("externalRelPath", field.TextOf("")), d.printAlike(own.WithMissing(l.data))
	}
	entry = carry(l.entry, l.first, l.data.Without("layerInstances", "__header__"))
	return entry, l.file.print(carry(l.file.Value, l.first, l.data))
}

// printAlike prints a new file in the style of the project's.
func (d *document) printAlike(v field.Value) []byte {
	sample := "{\n\t\"a\": 0,\n\t\"b\": 0\n}"
	if d.isMinified() {
		sample = `{"a":0,"b":0}`
	}
	parsed, _ := disk.ParseJSON("", []byte(sample)) // It is valid.
	return (&jsonFile{reprint.Original{Text: parsed.Source(), CRLF: d.file.CRLF}, parsed}).print(v)
}

// stageFiles stages the project's file, and those level files that do not already hold what they should. It removes the
// files of levels that were renamed or deleted.
func (p *Project) stageFiles(tx *disk.Transaction, d *document, saved *sources) error {
	p.Touched = nil
	for _, l := range d.levels() {
		if l.savedAs == "" {
			continue
		}
		path := saved.resolve(l.savedAs)
		if now, _ := disk.OS.ReadText(path); bytes.Equal(now, saved.levels[path]) { // A file that cannot be read is written.
			continue
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return disk.WithPath(path, err)
		}
		if err := stageText(tx, path, saved.levels[path], valueOr(l.file, jsonFile{})); err != nil {
			return err
		}
		p.Touched = append(p.Touched, field.Path(path))
	}
	owned := p.savedLevels[saved.path]
	if saved.path == p.files.path {
		owned = slices.Concat(owned, slices.Collect(maps.Keys(d.levelTexts)))
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(owned))) {
		// Where letter case does not count, a level's old name may be its new one.
		if saved.levels[path] != nil || disk.FindSameFile(path, slices.Collect(maps.Keys(saved.levels))) != "" {
			continue
		}
		if err := tx.Remove(path); err != nil {
			return err
		}
		p.Touched = append(p.Touched, field.Path(path))
	}
	tx.OnCommit(func() {
		p.savedPath, p.savedLevels[saved.path] = saved.path, slices.Collect(maps.Keys(saved.levels))
		for path, text := range d.levelTexts {
			if slices.Contains(p.Touched, field.Path(path)) { // The next save must start from the first text again.
				p.files.levels[path] = text
			}
		}
	})
	return stageText(tx, saved.path, saved.project.text, *d.file)
}

// stageText stages a file in the encoding of the one that it was made from.
func stageText(tx *disk.Transaction, path string, text []byte, from jsonFile) error {
	return tx.Write(path, func(out io.Writer) error {
		return reprint.Original{Encoding: from.Encoding}.Write(out, func(out io.Writer) error {
			_, err := out.Write(text)
			return err
		})
	})
}

// relocate rewrites the paths in a project that was in one folder, and is to be saved at a path.
func (d *document) relocate(from, path string) {
	if filepath.Dir(path) == from {
		return
	}
	moved := func(written field.Value) field.Value {
		if written.Text == "" {
			return written
		}
		return field.TextOf(field.Context{Dir: filepath.Dir(path)}.Relative(field.Path((&sources{dir: from}).resolve(written.Text))))
	}
	var texts, visit func(field.Value) field.Value
	texts = func(v field.Value) field.Value {
		if v.Has("params") {
			return editEach(v, "params", moved)
		}
		if v.Shape == field.ListShape {
			return field.ListFrom(v.Items, texts)
		}
		return moved(v)
	}
	visit = func(v field.Value) field.Value {
		isPath := strings.Contains(v.Get("__type").Text, "FilePath") && !strings.Contains(v.Get("__type").Text, ".")
		v.Items = slices.Clone(v.Items)
		for i, item := range v.Items {
			switch key := valueOr(firstOf(v.Keys[min(i, len(v.Keys)):]), ""); {
			case slices.Contains([]string{"relPath", "__tilesetRelPath", "bgRelPath"}, key), key == "externalRelPath" && v.Has("values"),
				isPath && slices.Contains([]string{"__value", "realEditorValues", "defaultOverride"}, key):
				v.Items[i] = texts(item)
			default:
				v.Items[i] = visit(item)
			}
		}
		return v
	}
	d.root = d.root.With("defs", visit(d.root.Get("defs")))
	for _, l := range d.levels() {
		l.data = visit(l.data)
		if isExternal(l.data) {
			l.data = l.data.With("externalRelPath", moved(l.data.Get("externalRelPath")))
		}
	}
}
