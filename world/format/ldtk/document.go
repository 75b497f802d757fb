package ldtk

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/zeebo/xxh3"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/reprint"
)

// document is a whole project as JSON values, which a save edits and then prints over the first text.
type document struct {
	file *jsonFile
	// root is the project. Its levels are brought up to date only when it is printed.
	root field.Value
	// worlds has the levels at the top of the project, and then those of each world.
	worlds  [][]*levelDocument
	nextUID int
	// decodedLayers caches layers' definitions by the address of their first member, which any edit changes.
	decodedLayers map[*field.Value]layerDef
	// levelTexts has the level files that were read, by their absolute paths. checksum is that of the project's own text.
	levelTexts map[string][]byte
	checksum   uint64
}

// levelDocument is one level.
type levelDocument struct {
	// data is the level with its layers, and first is what it was before this save. A new level has no first.
	data, first field.Value
	// entry is the level as the project's file lists it. file is nil unless the level has been read from its own file.
	entry field.Value
	file  *jsonFile
	// savedAs is the path of the level's own file when it was last printed, as the project has it.
	savedAs string
}

// jsonFile is the first text of one of the project's files.
type jsonFile struct {
	reprint.Original
	disk.JSON
}

// cellLists name the lists that are most of a project. They are held as text.
var cellLists = []string{"intGridCsv", "autoLayerTiles", "gridTiles"}

func parseFile(file source) (*jsonFile, error) {
	original := reprint.NewOriginal(file.path, file.text)
	parsed, err := disk.ParseJSONWithRaw(file.path, original.Text, cellLists)
	return &jsonFile{original, parsed}, err
}

// dialect tells a list's items apart by where they were in the first text, which editing a value does not change.
var dialect = reprint.Dialect{KeyOf: func(_ string, item field.Value) reprint.Key {
	if item.Shape != field.ObjectShape {
		return reprint.Key{}
	}
	return reprint.Key{Kind: fmt.Sprint(item.At)}
}}

// print returns the text of the file with a new value, with the first text's line ends.
func (f *jsonFile) print(next field.Value) []byte {
	var text bytes.Buffer
	text.Grow(len(f.Text))
	_ = reprint.Original{CRLF: f.CRLF}.Write(&text, func(w io.Writer) error { return dialect.Patch(w, f.JSON, f.Value, next) }) // A buffer takes every write.
	return text.Bytes()
}

// readDocument parses a project and all its level files. A level whose file is missing is left without layers.
func readDocument(files *sources) (*document, error) {
	file, err := parseFile(files.project)
	if err != nil {
		return nil, err
	}
	d := &document{file: file, root: file.Value, nextUID: max(int(file.Get("nextUid").Number), highestUID(file.Value)+1)}
	d.decodedLayers, d.levelTexts, d.checksum = map[*field.Value]layerDef{}, map[string][]byte{}, xxh3.Hash(file.Text)
	for _, world := range append([]field.Value{d.root}, d.root.Get("worlds").Items...) {
		var levels []*levelDocument
		for _, entry := range world.Get("levels").Items {
			l, err := d.readLevel(files, entry)
			if err != nil {
				return nil, err
			}
			levels = append(levels, l)
		}
		d.worlds = append(d.worlds, levels)
	}
	return d, nil
}

func (d *document) readLevel(files *sources, entry field.Value) (*levelDocument, error) {
	l := &levelDocument{data: entry, first: entry, entry: entry}
	if !isExternal(entry) {
		return l, nil
	}
	text, err := files.level(entry.Get("externalRelPath").Text)
	if errors.Is(err, fs.ErrNotExist) {
		return l, nil
	}
	if err == nil {
		l.file, err = parseFile(text)
	}
	if err != nil {
		return nil, err
	}
	d.levelTexts[text.path] = text.text
	l.data = l.file.With("worldX", entry.Get("worldX")).With("worldY", entry.Get("worldY"))
	l.first = l.data
	return l, nil
}

func isExternal(entry field.Value) bool {
	return entry.Get("externalRelPath").Text != "" && entry.Get("layerInstances").Shape == field.NullShape
}

func highestUID(v field.Value) int {
	highest := int(v.Get("uid").Number)
	for _, item := range v.Items {
		highest = max(highest, highestUID(item))
	}
	return highest
}

func (d *document) newUID() field.Value {
	d.nextUID++
	d.root = d.root.With("nextUid", field.NumberOf(d.nextUID))
	return field.NumberOf(d.nextUID - 1)
}

// world returns the settings of a world. Those of the levels at the top are the project's own.
func (d *document) world(index int) field.Value {
	if index == 0 {
		return d.root
	}
	return d.root.Get("worlds").Items[index-1]
}

func (d *document) setWorld(index int, world field.Value) {
	if index == 0 {
		d.root = world
		return
	}
	d.root = d.root.With("worlds", withItem(d.root.Get("worlds"), index-1, world))
}

func (d *document) levels() []*levelDocument { return slices.Concat(d.worlds...) }

// defs returns one of the lists of definitions, such as "layers".
func (d *document) defs(kind string) []field.Value { return d.root.Get("defs").Get(kind).Items }

func (d *document) setDefs(kind string, list []field.Value) {
	d.root = d.root.With("defs", withList(d.root.Get("defs"), kind, list))
}

// def returns the definition with a uid, or null.
func (d *document) def(kind string, uid field.Value) field.Value {
	return find(d.defs(kind), "uid", uid)
}

// setDef replaces the definition that has the same uid, or adds it at the end.
func (d *document) setDef(kind string, def field.Value) {
	list := slices.Clone(d.defs(kind))
	if i := indexOf(list, "uid", def.Get("uid")); i >= 0 {
		list[i] = def
	} else {
		list = append(list, def)
	}
	d.setDefs(kind, list)
}

// editLayers passes every layer of every level through a function.
func (d *document) editLayers(edit func(l *levelDocument, layer field.Value) field.Value) {
	for _, l := range d.levels() {
		l.data = editEach(l.data, "layerInstances", func(layer field.Value) field.Value { return edit(l, layer) })
	}
}

// editEntities passes every entity of every level through a function.
func (d *document) editEntities(edit func(l *levelDocument, layer, entity field.Value) field.Value) {
	d.editLayers(func(l *levelDocument, layer field.Value) field.Value {
		return editEach(layer, "entityInstances", func(entity field.Value) field.Value { return edit(l, layer, entity) })
	})
}
