package reprint

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// Dialect is what the patcher needs to know about one kind of JSON file.
type Dialect struct {
	// KeyOf identifies an item of the list with a name, so that the item keeps its text when others come or go.
	KeyOf func(list string, item field.Value) Key
	// Companions lists members of old files, each with the member that it went with. They are dropped when that member
	// is rewritten, since the modern form includes what they held.
	Companions map[string]string
}

// jsonPatcher prints new values, and copies the old file's text for the parts that have not changed.
type jsonPatcher struct {
	Dialect
	text []byte
	out  *bufio.Writer

	// The other fields are the old file's style, in which new values are printed.
	colon, comma string
	// lines says that each member has a line, which is indented by step for each level.
	lines bool
	step  string
	// tiled says that the file has Tiled's own layout, whose indents are irregular.
	tiled bool
	// escapesSlash writes / as \/, as Tiled does.
	escapesSlash bool
}

// oldValue is a value of the old file, with the offset of its end.
type oldValue struct {
	field.Value
	end int64
}

// Patch prints a value, copying the old file's text wherever the value is unchanged. The baseline is what would be
// written if nothing had changed. Comparing with it, and not with the file, keeps members that the file leaves out
// from being added. A number's Text is printed as it is, so it may hold any JSON.
func (d Dialect) Patch(w io.Writer, old disk.JSON, baseline, actual field.Value) error {
	out, text := bufio.NewWriter(w), old.Source()
	root := oldValue{old.Value, int64(len(bytes.TrimRight(text, WhiteSpace)))}
	p := jsonPatcher{Dialect: d, text: text, out: out, colon: ": ", comma: ",", step: "    ", lines: true, escapesSlash: bytes.Contains(text, []byte(`\/`))}
	if len(root.Items) > 0 {
		p.detectStyle(root)
	}
	p.copy(0, root.At)
	p.value(root, baseline, actual, "", "\n")
	p.copy(root.end, int64(len(p.text)))
	return out.Flush()
}

// write leaves errors to Flush, which reports the first.
func (p *jsonPatcher) write(parts ...string) {
	for _, part := range parts {
		_, _ = p.out.WriteString(part)
	}
}

func (p *jsonPatcher) copy(from, to int64) { _, _ = p.out.Write(p.text[from:to]) }

func (p *jsonPatcher) between(from, to int64) string { return string(p.text[from:to]) }

// detectStyle takes the file's style from its first members.
func (p *jsonPatcher) detectStyle(root oldValue) {
	starts, _ := p.spans(root)
	name := p.between(starts[0], root.Items[0].At)
	lead := SpaceBefore(p.text, starts[0])
	gap := SpaceBefore(p.text, starts[min(1, len(starts)-1)])
	p.colon = strings.Split(name[strings.LastIndexByte(name, '"')+1:], "\n")[0]
	p.lines, p.step = LastLine(gap) != "", strings.TrimPrefix(LastLine(gap), "\n")
	p.tiled = p.lines && lead == " " && p.step == " "
	if !p.lines {
		p.comma += gap
	}
	p.escapesSlash = p.escapesSlash || p.tiled && !bytes.Contains(p.text, []byte("/"))
}

// spans finds where each item of a list, or each member of an object, starts and ends.
func (p *jsonPatcher) spans(old oldValue) (starts, ends []int64) {
	starts, ends = make([]int64, len(old.Items)), make([]int64, len(old.Items))
	next := old.end - 1
	for i, item := range slices.Backward(old.Items) {
		starts[i], ends[i] = item.At, int64(len(bytes.TrimRight(p.text[:next], ","+WhiteSpace)))
		if old.Shape == field.ObjectShape {
			// A quote inside a name follows a backslash, and the one that opens the name never does.
			quote := bytes.LastIndexByte(p.text[:bytes.LastIndexByte(p.text[:item.At], '"')], '"')
			for p.text[quote-1] == '\\' {
				quote = bytes.LastIndexByte(p.text[:quote], '"')
			}
			starts[i] = int64(quote)
		}
		next = starts[i]
	}
	return starts, ends
}

func spelled(number field.Value) string {
	return cmp.Or(number.Text, strconv.FormatFloat(number.Number, 'f', -1, 64))
}

// SameJSON compares values like Equal, but allows for numbers that are held only as text.
func SameJSON(a, b field.Value) bool {
	if a.Shape == field.NumberShape && b.Shape == field.NumberShape && (a.Text == "" || b.Text == "") {
		return spelled(a) == spelled(b)
	}
	return a.Shape == b.Shape && a.Bool == b.Bool && a.Text == b.Text && slices.Equal(a.Keys, b.Keys) && slices.EqualFunc(a.Items, b.Items, SameJSON)
}

// value prints the value of the member with a name, or of a list's item. The parameter line is the line break and
// indent that came before the member or item.
func (p *jsonPatcher) value(old oldValue, baseline, actual field.Value, name, line string) {
	alike := old.Shape == baseline.Shape && old.Shape == actual.Shape && len(old.Items) > 0 && len(actual.Items) > 0
	switch {
	case SameJSON(baseline, actual):
		p.copy(old.At, old.end)
	case alike && old.Shape == field.ObjectShape:
		p.object(old, baseline, actual, line)
	case alike && len(old.Items) == len(baseline.Items):
		p.list(old, baseline, actual, name, line)
	default:
		p.print(actual, line)
	}
}

// separators returns a function to call before each item of a list or an object. The function takes the item's index
// in the old file, or -1 for a new item. It prints the bracket or comma and the white space, and returns the item's
// line break and indent.
func (p *jsonPatcher) separators(old oldValue, starts, ends []int64, line string) func(index int) string {
	usual := p.comma + LastLine(SpaceBefore(p.text, starts[0]))
	if len(starts) > 1 {
		usual = p.between(ends[0], starts[1])
	} else if p.tiled && old.Shape == field.ListShape {
		usual = ", " + LastLine(usual)
	}
	first := true
	return func(index int) string {
		gap := usual
		if first {
			gap = p.between(old.At, starts[0])
		} else if index > 0 {
			gap = p.between(ends[index-1], starts[index])
		}
		first = false
		p.write(gap)
		return cmp.Or(LastLine(gap), LastLine(usual), line)
	}
}

func (p *jsonPatcher) object(old oldValue, baseline, actual field.Value, line string) {
	starts, ends := p.spans(old)
	separate := p.separators(old, starts, ends, line)
	changed := func(name string) bool { return !SameJSON(baseline.Get(name), actual.Get(name)) }
	added := slices.DeleteFunc(slices.Clone(actual.Keys), func(name string) bool { return old.Has(name) || !changed(name) })
	add := func() {
		p.member(added[0], actual.Get(added[0]), separate(-1))
		added = added[1:]
	}
	inOrder, printed := slices.IsSorted(old.Keys), len(added) > 0
	for i, name := range old.Keys {
		for inOrder && len(added) > 0 && added[0] < name {
			add()
		}
		if main, isCompanion := p.Companions[name]; baseline.Has(name) && !actual.Has(name) || isCompanion && changed(main) {
			continue
		}
		itemLine := separate(i)
		p.copy(starts[i], old.Items[i].At)
		p.value(oldValue{old.Items[i], ends[i]}, baseline.Get(name), actual.Get(name), name, itemLine)
		printed = true
	}
	for len(added) > 0 {
		add()
	}
	if !printed {
		p.write("{")
	}
	p.copy(ends[len(ends)-1], old.end)
}

func (p *jsonPatcher) list(old oldValue, baseline, actual field.Value, name, line string) {
	starts, ends := p.spans(old)
	separate := p.separators(old, starts, ends, line)
	pairs := PairUp(baseline.Items, actual.Items, func(item field.Value) Key { return p.KeyOf(name, item) })
	for i, was := range pairs {
		itemLine := separate(was)
		if was < 0 {
			p.print(actual.Items[i], itemLine)
		} else {
			p.value(oldValue{old.Items[was], ends[was]}, baseline.Items[was], actual.Items[i], "", itemLine)
		}
	}
	p.copy(ends[len(ends)-1], old.end)
}

// print prints a value. The parameter line is the line break and indent that came before its member or item.
func (p *jsonPatcher) print(v field.Value, line string) {
	switch {
	case v.Shape == field.NumberShape && v.Text != "":
		p.write(v.Text)
	case len(v.Items) > 0:
		p.items(v, line)
	case v.Shape == field.TextShape && p.escapesSlash:
		p.write(strings.ReplaceAll(scalarJSON(v), "/", `\/`))
	default:
		p.write(scalarJSON(v))
	}
}

func scalarJSON(v field.Value) string { return string(bytes.TrimSpace(disk.FormatJSON(v))) }

func (p *jsonPatcher) member(name string, v field.Value, line string) {
	p.print(field.TextOf(name), line)
	p.write(p.colon)
	if p.tiled && v.Shape == field.ObjectShape {
		line += "   "
		p.write(line)
	}
	p.print(v, line)
}

func (p *jsonPatcher) items(v field.Value, line string) {
	brackets, comma, inner := "{}", p.comma, line+p.step
	if v.Shape == field.ListShape {
		brackets = "[]"
	}
	switch {
	case !p.lines:
		inner, line = "", ""
	case v.Shape == field.ListShape && v.Items[0].Shape == field.NumberShape:
		comma, inner, line = ", ", "", ""
	case v.Shape == field.ListShape && p.tiled:
		comma, inner, line = ", ", line+"       ", ""
	}
	p.write(brackets[:1])
	for i, item := range v.Items {
		if i > 0 {
			p.write(comma)
		}
		p.write(inner)
		if v.Shape == field.ObjectShape {
			p.member(v.Keys[i], item, inner)
		} else {
			p.print(item, inner)
		}
	}
	p.write(line, brackets[1:])
}
