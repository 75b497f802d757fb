package limits

import (
	"fmt"
	"strconv"
	"strings"

	"go.starlark.net/starlark"
)

// Starlark writes a value out in one step, and writes a list again for each place that holds it. So a
// small value can have a text that fills memory, and the text is measured before it is made.

const (
	maxFormattedBytes = 256 << 20
	maxFormattedDepth = 1000
)

var (
	errFormatsTooLong = fmt.Errorf("a formatted text is at most %d MB, of at most %d items", maxFormattedBytes>>20, MaxItemsPerStep)
	errFormatsTooDeep = fmt.Errorf("a value that is formatted nests at most %d deep", maxFormattedDepth)
)

// textSize is roughly how much text some values make.
type textSize struct {
	bytes, items, depth int
}

// textMeter adds up the size of the text that some values would make, and stops once the size is past a limit.
type textMeter struct {
	textSize
	// open holds the lists and dicts that are being measured, and cycles counts the times that one was found inside
	// itself, which Starlark writes as [...].
	open   map[starlark.Value]bool
	cycles int
	// large remembers the sizes of large containers, so that a container that is held many times is measured only
	// once.
	large map[containerKey]textSize
	err   error
}

// containerKey identifies a list, dict or set by its pointer, and a tuple by its first item's address and its length.
type containerKey struct {
	container starlark.Value
	first     *starlark.Value
	length    int
}

func (m *textMeter) add(more textSize) {
	m.bytes, m.items, m.depth = m.bytes+more.bytes, m.items+more.items, max(m.depth, more.depth)
	switch {
	case m.bytes > maxFormattedBytes || m.items > MaxItemsPerStep:
		m.err = errFormatsTooLong
	case m.depth > maxFormattedDepth:
		m.err = errFormatsTooDeep
	}
}

// value measures a value as repr would write it.
func (m *textMeter) value(v starlark.Value, depth int) {
	const separator, usualNumber = 2, 4
	if m.err != nil {
		return
	}
	own := textSize{separator, 1, depth}
	switch v := v.(type) {
	case starlark.String:
		own.bytes += quotedBytes(string(v))
	case starlark.Bytes:
		own.bytes += quotedBytes(string(v))
	case starlark.Int:
		own.bytes += max(usualNumber, longBits(v)/3)
	case starlark.Float, starlark.Bool, starlark.NoneType:
		own.bytes += usualNumber
	case starlark.Tuple:
		if len(v) > 0 {
			m.container(containerKey{first: &v[0], length: len(v)}, v, depth)
		}
	case *starlark.List, *starlark.Dict, *starlark.Set:
		m.container(containerKey{container: v}, v.(starlark.Iterable), depth)
	default:
		own.bytes += len(v.String())
	}
	m.add(own)
}

func (m *textMeter) container(id containerKey, items starlark.Iterable, depth int) {
	const worthRemembering = 1000
	m.add(textSize{depth: depth})
	if m.err != nil {
		return
	}
	if size, known := m.large[id]; known {
		m.add(textSize{size.bytes, size.items, depth + size.depth})
		return
	}
	if m.open[id.container] {
		m.cycles++
		return
	}
	if m.open == nil {
		m.open, m.large = map[starlark.Value]bool{}, map[containerKey]textSize{}
	}
	if id.container != nil {
		m.open[id.container] = true
		defer delete(m.open, id.container)
	}
	before, cycles := m.textSize, m.cycles
	m.depth = depth
	m.contents(items, depth+1)
	size := textSize{m.bytes - before.bytes, m.items - before.items, m.depth - depth}
	// The text of a value in a cycle depends on where the cycle is entered.
	if m.cycles == cycles && size.bytes > worthRemembering {
		m.large[id] = size
	}
	m.depth = max(m.depth, before.depth)
}

func (m *textMeter) contents(items starlark.Iterable, depth int) {
	if dict, isDict := items.(*starlark.Dict); isDict {
		for key, item := range dict.Entries() {
			m.value(key, depth)
			m.value(item, depth)
		}
		return
	}
	for item := range starlark.Elements(items) {
		m.value(item, depth)
		if m.err != nil {
			return
		}
	}
}

// quotedBytes allows four bytes for each one that may be written as an escape.
func quotedBytes(text string) int {
	bytes := len(text) + 2
	for i := 0; i < len(text) && bytes <= maxFormattedBytes; i++ {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			bytes += 3
		}
	}
	return bytes
}

// longBits is how many bits a number has, or 0 if it fits in 64.
func longBits(n starlark.Int) int {
	if _, fits := n.Int64(); fits {
		return 0
	}
	return n.BigInt().BitLen()
}

// TextOf returns a value's String, or an error if that text would be past the limits.
func TextOf(v starlark.Value) (string, error) {
	var m textMeter
	m.value(v, 0)
	if m.err != nil {
		return "", m.err
	}
	return v.String(), nil
}

// checkPrinted measures the text that print, fail, str or repr would make.
func checkPrinted(name string, args starlark.Tuple, named []starlark.Tuple) error {
	var m textMeter
	for _, arg := range args {
		if text, isText := arg.(starlark.String); isText && name != "repr" { // Only repr adds quotes and escapes.
			m.add(textSize{bytes: len(text)})
		} else {
			m.value(arg, 0)
		}
	}
	for _, separator := range named {
		m.add(textSize{bytes: max(starlark.Len(separator[1]), 0) * len(args)})
	}
	return m.err
}

// checkPercent measures the text that format % operand would make. A malformed format is left for Starlark to report.
func checkPercent(format string, operand starlark.Value) error {
	var m textMeter
	positional := false
	for rest := format; m.err == nil; {
		_, after, found := strings.Cut(rest, "%")
		if !found || after == "" {
			break
		}
		rest = after[1:]
		if names, isMapping := operand.(starlark.Mapping); isMapping && after[0] == '(' {
			var key string
			key, rest, _ = strings.Cut(rest, ")")
			if v, found, _ := names.Get(starlark.String(key)); found {
				m.value(v, 0)
			}
		} else if after[0] != '%' {
			positional = true
		}
	}
	args, several := operand.(starlark.Tuple)
	if !several {
		args = starlark.Tuple{operand}
	}
	for i := 0; positional && i < len(args); i++ {
		m.value(args[i], 0)
	}
	return m.err
}

// checkFormat measures the text that a string's format method would make. It may write one argument many times.
func checkFormat(format string, args starlark.Tuple, named []starlark.Tuple) error {
	var m textMeter
	for next := 0; m.err == nil; {
		_, after, found := strings.Cut(format, "{")
		if !found {
			break
		}
		if strings.HasPrefix(after, "{") {
			format = after[1:]
			continue
		}
		var name string
		name, format, _ = strings.Cut(after, "}")
		if end := strings.IndexAny(name, "!:"); end >= 0 {
			name = name[:end]
		}
		index, err := strconv.Atoi(name)
		if name == "" {
			index, err, next = next, nil, next+1
		}
		if err == nil && index >= 0 && index < len(args) {
			m.value(args[index], 0)
		}
		for _, pair := range named {
			if pair[0] == starlark.String(name) {
				m.value(pair[1], 0)
			}
		}
	}
	return m.err
}
