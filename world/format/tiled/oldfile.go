package tiled

import (
	"cmp"
	"io"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/reprint"
	"tilewright/world/panics"
)

// A save builds the whole map anew, and then prints it over the text of the old file: wherever the two agree, the old
// text is copied. So following the wrong old file can affect only the layout, never the content.

// maxCachedText is the size of the largest map whose text stays in memory. With that text, undoing all edits restores
// the original bytes even after a save. A larger map is read again when it is saved.
const maxCachedText = 16 << 20

// oldFile is an earlier version of a map or a world, whose layout a save follows.
type oldFile struct {
	path string
	reprint.Original
	// root holds a map's elements, and json holds the file's values if it is JSON.
	root *node
	json disk.JSON
}

func newOldFile(path string, text []byte) *oldFile {
	return &oldFile{path: path, Original: reprint.NewOriginal(path, text)}
}

// rememberFile notes where the map was opened from.
func (r *reader) rememberFile(path string, text []byte) {
	record := recordOf(r.bindings[0].entity)
	r.rememberProxies(record)
	r.rememberTilesets()
	record.path, record.parsed = path, nil
	if len(text) <= maxCachedText {
		record.text = text
	}
}

// findOldFile returns the map as it was opened, if that was in the syntax that is being written. A scene that has been
// through a scene file follows the file that it replaces, provided that file has the same settings as the preserved
// element m. Otherwise it returns nil, so that the output never depends on an unrelated file.
func (w *writer) findOldFile(m *node) *oldFile {
	if w.record.path != "" && isXML(w.record.path) == isXML(w.path) {
		if old := w.record.oldFile(); old != nil {
			return old
		}
	}
	if m == nil {
		return nil
	}
	if old := readOldMap(w.path, nil); old != nil && slices.Equal(settingsOf(old.root), settingsOf(m)) {
		return old
	}
	return nil
}

// oldFile parses the map as it was opened. Text that is held in memory is parsed only once, for all saves.
func (r *mapRecord) oldFile() *oldFile {
	if r.text == nil {
		return readOldMap(r.path, nil)
	}
	if r.parsed == nil {
		r.parsed = readOldMap(r.path, r.text)
	}
	return r.parsed
}

// settingsOf lists the names and values of a map's attributes, less those that everyday edits change.
func settingsOf(m *node) (settings []string) {
	for _, a := range m.attrs {
		if !slices.Contains([]string{"width", "height", "nextlayerid", "nextobjectid", crlfAttr}, a.name) {
			settings = append(settings, a.name, a.value)
		}
	}
	return settings
}

// readOldMap parses a map's text, or reads the file if text is nil. It returns nil on any error.
func readOldMap(path string, text []byte) *oldFile {
	var err error
	if text == nil {
		text, err = disk.OS.ReadText(path)
	}
	if err != nil || isJSON(text) == isXML(path) {
		return nil
	}
	return parseOld(path, text, "map")
}

// parseOld parses the text of a map or a tileset, whichever the tag says. It returns nil on any error.
func parseOld(path string, text []byte, tag string) *oldFile {
	old := newOldFile(path, text)
	var err error
	if !isJSON(text) {
		old.root, err = parse(path, old.Text, tag)
	} else if old.json, err = ParseJSON(path, old.Text); err == nil && (tag != "map" || IsMap(old.json.Value)) {
		old.root, err = fromJSON(old.json, tag)
	}
	if err != nil || old.root == nil {
		return nil
	}
	return old
}

// printOver prints a map or a tileset over the old file's text.
func (old *oldFile) printOver(out io.Writer, root *node) error {
	return old.Write(out, func(out io.Writer) error {
		if !isJSON(old.Text) {
			return patchXML(out, old, root)
		}
		trees, values := []*node{old.root, root}, make([]field.Value, 2)
		panics.Parallel(2, 2, func(_, i int) { values[i] = trees[i].json() })
		return patchJSON(out, old, values[0], values[1])
	})
}

// jsonDialect tells the patcher about Tiled's JSON. Only files from before Tiled 1.2 have the members in Companions.
var jsonDialect = reprint.Dialect{
	Companions: map[string]string{"propertytypes": "properties", "tileproperties": "tiles", "tilepropertytypes": "tiles"},
	KeyOf: func(list string, item field.Value) reprint.Key {
		key := reprint.Key{Name: cmp.Or(item.Get("id").Text, item.Get("name").Text, item.Get("fileName").Text, item.Get("source").Text)}
		switch list {
		case "layers":
			key.Kind = item.Get("type").Text
		case "chunks":
			key.Name = item.Get("x").Text + "," + item.Get("y").Text
		}
		return key
	},
}

func patchJSON(w io.Writer, old *oldFile, baseline, actual field.Value) error {
	return jsonDialect.Patch(w, old.json, baseline, actual)
}
