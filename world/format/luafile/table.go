package luafile

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/math/f64"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
)

// table is a Lua table that is being filled from an element. Most of its keys are the names of attributes.
type table struct {
	field.Value
	from tiled.Element
}

func tableOf(e tiled.Element) table { return table{field.Object(), e} }

func (t *table) text(name, otherwise string) {
	t.Add(name, field.TextOf(cmp.Or(t.from.Text(name), otherwise)))
}

func (t *table) textUnless(name, usual string) {
	if text := t.from.Text(name); text != "" && text != usual {
		t.Add(name, field.TextOf(text))
	}
}

func (t *table) textsIfSet(names ...string) {
	for _, name := range names {
		t.textUnless(name, "")
	}
}

func (t *table) numbers(otherwise float64, names ...string) {
	for _, name := range names {
		t.Add(name, number(t.from.Number(name, otherwise)))
	}
}

func (t *table) numbersUnless(usual float64, names ...string) {
	t.numbers(usual, slices.DeleteFunc(names, func(name string) bool { return t.from.Number(name, usual) == usual })...)
}

func (t *table) flags(otherwise bool, names ...string) {
	for _, name := range names {
		t.Add(name, field.BoolOf(t.from.Flag(name, otherwise)))
	}
}

func (t *table) flagsUnless(usual bool, names ...string) {
	t.flags(usual, slices.DeleteFunc(names, func(name string) bool { return t.from.Flag(name, usual) == usual })...)
}

// color adds a color that is set, as a list of red, green, blue and, unless it is opaque, alpha.
func (t *table) color(name string) {
	c := t.from.Color(name, field.White)
	if c != t.from.Color(name, field.Color{}) { // The default came back, so it is absent or is no color.
		return
	}
	channels := []int{int(c.R), int(c.G), int(c.B), int(c.A)}
	if c.A == 255 {
		channels = channels[:3]
	}
	t.Add(name, field.ListFrom(channels, field.NumberOf))
}

func (t *table) properties() { t.Add("properties", tiled.ValuesOf(t.from.OwnProperties())) }

// number keeps six digits of a fraction, as Tiled does.
func number(n float64) field.Value {
	if n == math.Trunc(n) {
		return field.NumberOf(n)
	}
	return verbatim(strconv.FormatFloat(n, 'g', 6, 64))
}

func point(p f64.Vec2) field.Value {
	return field.Object().With("x", number(p[0])).With("y", number(p[1]))
}

// verbatim wraps Lua that is printed unchanged.
func verbatim(lua string) field.Value { return field.Value{Shape: field.NumberShape, Text: lua} }

func write(tx *disk.Transaction, path string, v field.Value) error {
	return tx.Write(path, func(out io.Writer) error {
		p := printer{bufio.NewWriter(out)}
		p.put("return ")
		p.value(v, "\n")
		p.put("\n")
		return p.out.Flush()
	})
}

type printer struct{ out *bufio.Writer }

func (p printer) put(texts ...string) {
	for _, text := range texts {
		_, _ = p.out.WriteString(text) // Flush reports the error.
	}
}

// value prints a value. The parameter newLine ends a line, and indents the next as far as the value's own.
func (p printer) value(v field.Value, newLine string) {
	switch {
	case v.Shape == field.BoolShape:
		p.put(strconv.FormatBool(v.Bool))
	case v.Shape == field.TextShape:
		p.put(quote(v.Text))
	case v.Shape == field.NumberShape && v.Text != "":
		p.put(v.Text)
	case v.Shape == field.NumberShape:
		p.put(strconv.FormatFloat(v.Number, 'f', -1, 64))
	case len(v.Items) == 0:
		p.put("{}")
	default:
		p.table(v, newLine)
	}
}

func (p printer) table(v field.Value, newLine string) {
	inside := newLine + "  "
	if len(v.Keys) <= 2 && !slices.ContainsFunc(v.Items, func(item field.Value) bool { return item.Shape != field.NumberShape }) {
		inside, newLine = " ", " "
	}
	before := "{"
	for i, item := range v.Items {
		p.put(before, inside)
		if v.Shape == field.ObjectShape {
			p.put(key(v.Keys[i]), " = ")
		}
		p.value(item, inside)
		before = ","
	}
	p.put(newLine, "}")
}

var (
	identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	keywords   = strings.Fields("and break do else elseif end false for function goto if in local nil not or repeat return then true until while")
)

func key(name string) string {
	if identifier.MatchString(name) && !slices.Contains(keywords, name) {
		return name
	}
	return "[" + quote(name) + "]"
}

// quote writes a string with only the escapes that Lua 5.1 has.
func quote(text string) string {
	quoted := append(make([]byte, 0, len(text)+2), '"')
	for _, b := range []byte(text) {
		switch {
		case b == '"' || b == '\\':
			quoted = append(quoted, '\\', b)
		case b == '\n':
			quoted = append(quoted, `\n`...)
		case b < ' ':
			quoted = fmt.Appendf(quoted, `\%03d`, b)
		default:
			quoted = append(quoted, b)
		}
	}
	return string(append(quoted, '"'))
}
