package types

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/field"
)

// Kind implements field.Custom.
func (*PropertyList) Kind() field.Kind { return field.RowsKind }

// Encode implements field.Custom.
func (list *PropertyList) Encode(c field.Context) field.Value {
	return field.TextsOf(list.rows(nil, "", c))
}

func (list PropertyList) rows(rows []string, indent string, c field.Context) []string {
	for _, p := range list {
		rows = Field{Property: p}.rows(rows, indent, c)
	}
	return rows
}

// Rows writes the class's fields, each as a row such as hp: int 1..10 = 3.
func (c *Class) Rows(context field.Context) (rows []string) {
	for _, f := range c.Fields {
		rows = f.rows(rows, "", context)
	}
	return rows
}

func (f Field) rows(rows []string, indent string, c field.Context) []string {
	row := indent + quoted(f.Name, ":=") + ": " + f.typeText()
	if f.Item != nil {
		row += " of " + f.Item.typeText()
	}
	if f.Min != nil || f.Max != nil {
		row += " " + boundText(f.Min) + ".." + boundText(f.Max)
	}
	if written := f.DisplayValue(c); written != "" {
		row += " = " + quoted(written, "")
	}
	return f.Inside.rows(append(rows, row), indent+"  ", c)
}

func (p Property) typeText() string {
	if p.Custom == "" {
		return TypeNames[p.Type]
	}
	return TypeNames[p.Type] + " " + quoted(p.Custom, "=.")
}

func boundText(bound *float64) string {
	if bound == nil {
		return ""
	}
	return strconv.FormatFloat(*bound, 'f', -1, 64)
}

// quoted puts a text in quotes if it has special characters, or would otherwise not be read back from a row unchanged.
func quoted(text, special string) string {
	if inQuotes := strconv.Quote(text); inQuotes[1:len(inQuotes)-1] != text || strings.ContainsAny(text, special) || strings.TrimSpace(text) != text {
		return inQuotes
	}
	return text
}

func unquoted(text string) string {
	text = strings.TrimSpace(text)
	if plain, err := strconv.Unquote(text); err == nil && text[0] == '"' {
		return plain
	}
	return text
}

var (
	// propertyRow matches an indent, a name, a type and a value, as in: color: string Team = red
	propertyRow = regexp.MustCompile(`^(\s*)("(?:[^"\\]|\\.)*"|[^:=]*)\s*(?::((?:"(?:[^"\\]|\\.)*"|[^=])*))?(?:=(.*))?$`)
	// rangedType matches a type that ends in a range, either end of which may be left out.
	rangedType = regexp.MustCompile(`^(.*?)\s+([-+\d.]*?)\s*\.\.\s*([-+\d.]*)$`)
	// typeWords matches a type's first word and the rest.
	typeWords = regexp.MustCompile(`^(\w*)\s*(.*)$`)
)

const deepestProperty = 64

var errTooDeep = fmt.Errorf("properties nest at most %d deep", deepestProperty)

// Decode implements field.Custom. In a scene, a row may give one of the project's enums or classes as its type.
func (list *PropertyList) Decode(v field.Value, c field.Context) error {
	set := new(Set)
	if scene, ok := c.Entities.(interface{ Types() *Set }); ok {
		set = scene.Types()
	}
	return decodeRows(v, list, func(row []string, _ bool) (Property, error) { return set.parseProperty(row, c) })
}

// decodeRows reads indented rows into a list. parse gets the parts of propertyRow, and whether the row is in no other.
func decodeRows(v field.Value, list *PropertyList, parse func(row []string, outermost bool) (Property, error)) error {
	rows, err := v.AsRows()
	type level struct {
		indent int
		into   *PropertyList
	}
	open := []level{{-1, list}}
	for i, row := range rows {
		if strings.TrimSpace(row) == "" {
			continue
		}
		parts := propertyRow.FindStringSubmatch(row)
		if parts == nil {
			return v.Row(i).Errorf("line %d: %.40q is not a property such as health: int = 3", i+1, row)
		}
		indent := len(parts[1])
		for indent <= open[len(open)-1].indent {
			open = open[:len(open)-1]
		}
		p, err := parse(parts, len(open) == 1)
		if len(open) > deepestProperty {
			err = errTooDeep
		}
		if err != nil {
			return v.Row(i).Errorf("line %d: %v", i+1, err)
		}
		into := open[len(open)-1].into
		*into = append(*into, p)
		if p.IsContainer() {
			open = append(open, level{indent, &(*into)[len(*into)-1].Inside})
		}
	}
	return err
}

func (s *Set) parseProperty(row []string, c field.Context) (Property, error) {
	p, err := s.parseType(row[3])
	if err != nil {
		return p, err
	}
	p.Name = unquoted(row[2])
	return p.Parse(field.TextOf(unquoted(row[4])), c)
}

// typeSynonyms are other words that users write for a type.
var typeSynonyms = map[string]string{"text": "string", "colour": "color", "link": "object", "enum": "string", "flags": "string"}

// parseType reads a type with its class or enum, such as int, class Loot or Direction.
func (s *Set) parseType(text string) (Property, error) {
	text = strings.TrimSpace(text)
	words := typeWords.FindStringSubmatch(text)
	if text == "" || words == nil {
		return Property{}, nil
	}
	word := strings.ToLower(words[1])
	kind := slices.Index(TypeNames, cmp.Or(typeSynonyms[word], word))
	if name := unquoted(text); s.Has(name) && !slices.Contains(TypeNames, words[1]) {
		return s.Typed(name), nil
	}
	if kind < 0 {
		return Property{}, field.Unknown("type", cmp.Or(words[1], text), slices.Concat(TypeNames, s.EnumNames(), s.ClassNames()))
	}
	return Property{Type: PropertyType(kind), Custom: unquoted(words[2])}, nil
}

// Typed returns an empty property of the enum or class with a name.
func (s *Set) Typed(name string) Property {
	switch enum := s.Enum(name); {
	case enum == nil:
		return Property{Type: ClassType, Custom: name}
	case enum.Numbered:
		return Property{Type: IntType, Custom: name}
	}
	return Property{Custom: name}
}

// ParseFieldType reads a field's type and range, such as int 1..10, Direction or list of point.
func (s *Set) ParseFieldType(text string) (f Field, err error) {
	text = strings.TrimSpace(text)
	if ranged := rangedType.FindStringSubmatch(text); ranged != nil {
		text = ranged[1]
		var minErr error
		f.Min, minErr = ParseBound(ranged[2])
		if f.Max, err = ParseBound(ranged[3]); cmp.Or(minErr, err) != nil {
			return f, cmp.Or(minErr, err)
		}
	}
	item, isList := strings.CutPrefix(text, "list ")
	if !isList {
		f.Property, err = s.parseType(text)
		return f, err
	}
	typed, err := s.parseType(strings.TrimPrefix(strings.TrimSpace(item), "of "))
	f.Type, f.Item = ListType, &typed
	return f, err
}

// ParseBound reads one end of a range. It returns nil for an empty text.
func ParseBound(text string) (*float64, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	bound, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(bound) || math.IsInf(bound, 0) {
		return nil, errors.New("a range needs numbers, as in 1..10")
	}
	return &bound, nil
}

// ParseFields reads a class's fields from rows. A field with no default gets the first value that it allows.
func (s *Set) ParseFields(v field.Value, c field.Context) ([]Field, error) {
	var fields []Field
	var defaults PropertyList
	err := decodeRows(v, &defaults, func(row []string, outermost bool) (Property, error) {
		if !outermost {
			return s.parseProperty(row, c)
		}
		f, err := s.ParseFieldType(row[3])
		f.Name = unquoted(row[2])
		fields = append(fields, f)
		if given := unquoted(row[4]); err == nil && given != "" {
			return s.convert(f, f.Property, field.TextOf(given), c, 0)
		}
		return s.FirstValue(f), err
	})
	for i, p := range defaults {
		fields[i].Property = p
	}
	return fields, err
}
