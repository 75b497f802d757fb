package tiled

import (
	"bytes"
	"io"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"tilewright/world/disk"
)

// A save builds the whole map anew, and then prints it over the text of the old file: wherever the two
// say the same, the old text is copied. So any old file is safe to follow, and decides only the layout.

// maxKeptText is the largest map whose text stays in memory, so that edits that are undone save its first
// bytes even after a save. A larger one is read again when it is saved.
const maxKeptText = 16 << 20

// oldFile is the text that a save follows.
type oldFile struct {
	path string
	// text has LF line ends if crlf is set, and is otherwise as it was read.
	text []byte
	crlf bool
	// encoding is the one that the file's byte order mark names, or nil if it has none.
	encoding encoding.Encoding
	// root is a map's elements, and json its values if it is JSON.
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
	record := recordOf(r.parts[0].entity)
	record.path, record.parsed = path, nil
	if len(text) <= maxKeptText {
		record.text = text
	}
}

// findOldFile gives the map as it was opened, if that was in the syntax that is being written. A scene that
// has been a scene file follows the file that it replaces if that has the settings in m, its kept element.
// Any other gets nil, so that what is written never depends on an unrelated file.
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

// oldFile parses the text that is kept in memory only once, since every save follows it.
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

// readOldMap reads the file if it is given no text.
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
		old.root, err = parseXML(old.text)
	} else if old.json, err = ParseJSON(path, old.text); err == nil && IsMap(old.json.Value) {
		old.root, err = fromJSON(old.json, "map")
	}
	if err != nil || old.root == nil || old.root.expect("map") != nil {
		return nil
	}
	return old
}

// write gives what is printed the old file's encoding and line ends.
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

// itemKey is what an element or a list's item is recognized by from one save to the next.
type itemKey struct{ kind, name string }

// pairUp gives, for each new item, the index of the old one that it is printed over, or -1. Items pair
// by kind and name, and those that are left over by kind alone, in order.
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
	return borrowed(text[len(bytes.TrimRight(text[:at], whiteSpace)):at])
}
