package tiled

import (
	"bytes"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// jsonStyle is how a file lays its JSON out.
type jsonStyle struct {
	colon, comma string
	// lines says that each member has a line, which is indented by step for each level.
	lines bool
	step  string
	// tiled is the layout of Tiled's own maps, whose indents follow no one step.
	tiled bool
	// escapesSlash writes / as \/, as Tiled does.
	escapesSlash bool
}

// jsonPrinter prints new values in a file's style.
type jsonPrinter struct {
	jsonStyle
	put func(...string)
}

// print prints a value whose member or item stands after a line break and an indent.
func (p *jsonPrinter) print(v field.Value, line string) {
	switch {
	case v.Shape == field.NumberShape && v.Text != "":
		p.put(v.Text)
	case len(v.Items) > 0:
		p.items(v, line)
	case v.Shape == field.TextShape && p.escapesSlash:
		p.put(strings.ReplaceAll(scalarJSON(v), "/", `\/`))
	default:
		p.put(scalarJSON(v))
	}
}

func scalarJSON(v field.Value) string { return borrowed(bytes.TrimSpace(disk.FormatJSON(v))) }

func (p *jsonPrinter) member(name string, v field.Value, line string) {
	p.print(field.TextOf(name), line)
	p.put(p.colon)
	if p.tiled && v.Shape == field.ObjectShape {
		line += "   "
		p.put(line)
	}
	p.print(v, line)
}

func (p *jsonPrinter) items(v field.Value, line string) {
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
	p.put(brackets[:1])
	for i, item := range v.Items {
		if i > 0 {
			p.put(comma)
		}
		p.put(inner)
		if v.Shape == field.ObjectShape {
			p.member(v.Keys[i], item, inner)
		} else {
			p.print(item, inner)
		}
	}
	p.put(line, brackets[1:])
}
