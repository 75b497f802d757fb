package tiled

import (
	"bytes"
	"io"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"tilewright/world/disk"
)

// A save builds the whole map anew, and then prints it over the text of the old file: wherever the two agree, the old
// text is copied. So following the wrong old file can affect only the layout, never the content.

// maxCachedText is the size of the largest map whose text stays in memory. With that text, undoing all edits restores
// the original bytes even after a save. A larger map is read again when it is saved.
const maxCachedText = 16 << 20

// oldFile is an earlier version of a map or a world, whose layout a save follows.
type oldFile struct {
	path string
	// text has LF line ends if crlf is set, and is otherwise as it was read.
	text []byte
	crlf bool
	// encoding is the one that the file's byte order mark names, or nil if it has none.
	encoding encoding.Encoding
	// root holds a map's elements, and json holds the file's values if it is JSON.
	root *node
	json disk.JSON
}

func newOldFile(path string, text []byte) *oldFile {
	old := &oldFile{path: path, text: text, encoding: encodingOf(path)}
	if ends := bytes.Count(text, []byte("\r")); ends > 0 && ends == bytes.Count(text, []byte("\n")) {
		old.text, old.crlf = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), true
	}
	return old
}

func encodingOf(path string) encoding.Encoding {
	file, _, err := disk.OS.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	var mark [2]byte
	_, _ = io.ReadFull(file, mark[:]) // A shorter file has no mark.
	return map[string]encoding.Encoding{
		"\xEF\xBB": unicode.UTF8BOM,
		"\xFF\xFE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"\xFE\xFF": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}[string(mark[:])]
}

// rememberFile notes where the map was opened from.
func (r *reader) rememberFile(path string, text []byte) {
	record := recordOf(r.bindings[0].entity)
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
	old := newOldFile(path, text)
	if isXML(path) {
		old.root, err = parse(path, old.text, "map")
	} else if old.json, err = ParseJSON(path, old.text); err == nil && IsMap(old.json.Value) {
		old.root, err = fromJSON(old.json, "map")
	}
	if err != nil || old.root == nil {
		return nil
	}
	return old
}

// write calls printText with a writer that converts to the old file's encoding and line ends.
func (old *oldFile) write(out io.Writer, printText func(io.Writer) error) error {
	if old.encoding != nil {
		out = old.encoding.NewEncoder().Writer(out) // It holds nothing back, since the text ends on a whole character.
	}
	if old.crlf {
		out = windowsLines{out}
	}
	return printText(out)
}

// windowsLines ends each line with CRLF.
type windowsLines struct{ io.Writer }

func (w windowsLines) Write(text []byte) (int, error) {
	_, err := w.Writer.Write(bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")))
	return len(text), err
}

// itemKey identifies an element or a list's item from one save to the next.
type itemKey struct{ kind, name string }

// pairUp returns, for each new item, the index of the matching old item, or -1. Items are matched by kind and name
// first, and the rest by kind alone, in order.
func pairUp[T any](old, items []T, keyOf func(T) itemKey) []int {
	pairs, taken := make([]int, len(items)), make([]bool, len(old))
	start := 0
	for ; start < min(len(old), len(items)) && keyOf(old[start]) == keyOf(items[start]); start++ {
		pairs[start], taken[start] = start, true
	}
	for i := start; i < len(items); i++ {
		pairs[i] = -1
	}
	if start == min(len(old), len(items)) {
		return pairs
	}
	kindOf := func(item T) itemKey { return itemKey{kind: keyOf(item).kind} }
	for _, key := range []func(T) itemKey{keyOf, kindOf} {
		free := map[itemKey][]int{}
		for i, item := range old {
			if !taken[i] {
				free[key(item)] = append(free[key(item)], i)
			}
		}
		for i, item := range items {
			if queue := free[key(item)]; pairs[i] < 0 && len(queue) > 0 {
				pairs[i], taken[queue[0]] = queue[0], true
				free[key(item)] = queue[1:]
			}
		}
	}
	return pairs
}

const whiteSpace = " \t\r\n"

// spaceBefore is the white space that ends at an offset.
func spaceBefore(text []byte, at int64) string {
	return asString(text[len(bytes.TrimRight(text[:at], whiteSpace)):at])
}
