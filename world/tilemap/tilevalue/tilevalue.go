// Package tilevalue reads and writes the named values that tiles and cells can have, such as {"damage": 5}. A Map holds
// the values of one tile or cell, and Rows holds those of a layer's cells.
package tilevalue

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/tilemap/sparse"
)

// Map holds the values of a tile or a cell by name, each as JSON. It is never changed in place.
type Map = map[string]jsontext.Value

// Encode checks a named value and returns it as JSON. For null it returns nil.
func Encode(name string, v field.Value) (jsontext.Value, error) {
	if _, err := jsontext.AppendQuote(nil, name); err != nil || strings.TrimSpace(name) == "" {
		return nil, errors.New("a value needs a name")
	}
	switch {
	case v.Shape == field.NullShape:
		return nil, nil
	case v.Shape == field.TextShape:
		return json.Marshal(v.Text)
	case v.Shape == field.BoolShape:
		return json.Marshal(v.Bool)
	case v.Shape == field.NumberShape && !math.IsNaN(v.Number) && !math.IsInf(v.Number, 0):
		return json.Marshal(v.Number)
	}
	return nil, fmt.Errorf("%s must be a number, a text, true or false, not %s", name, v.Describe())
}

// Decode undoes Encode.
func Decode(text jsontext.Value) field.Value {
	parsed, _ := disk.ParseJSON("", text) // Text that is not JSON reads as null.
	return parsed.Value
}

// Parse reads what a user typed: a number, true or false, or else a text. An empty text is null.
func Parse(typed string) field.Value {
	if typed = strings.TrimSpace(typed); typed == "" {
		return field.Value{}
	}
	for _, text := range []string{typed, strings.ToLower(typed)} {
		if v := Decode([]byte(text)); slices.Contains([]field.Shape{field.BoolShape, field.NumberShape, field.TextShape}, v.Shape) {
			return v
		}
	}
	return field.TextOf(typed)
}

// Format returns what a user would type for a value. A text has quotes only if it would otherwise be read as something
// else.
func Format(text jsontext.Value) string {
	if v := Decode(text); v.Shape == field.TextShape && Parse(v.Text).Equal(v) {
		return v.Text
	}
	return string(text)
}

// With returns a copy with one value set, or removed if its text is nil. The copy is nil if no value is left.
func With(values Map, name string, text jsontext.Value) Map {
	changed := Map{}
	maps.Copy(changed, values)
	changed[name] = text
	if text == nil {
		delete(changed, name)
	}
	if len(changed) == 0 {
		return nil
	}
	return changed
}

// Rows is the type of the field that holds the values of a layer's cells.
type Rows struct{ sparse.Table[Map] }

// Encode implements field.Custom.
func (r *Rows) Encode(field.Context) field.Value {
	return r.EncodeRows(func(values Map) string {
		text, _ := json.Marshal(values, json.Deterministic(true), jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true)) // It cannot fail, since Encode checked each value.
		return string(text)
	})
}

// Decode implements field.Custom.
func (r *Rows) Decode(v field.Value, _ field.Context) error {
	return r.DecodeRows(v, func(text string) (values Map, err error) {
		parsed, err := disk.ParseJSON("", []byte(text))
		if err != nil || parsed.Shape != field.ObjectShape {
			return nil, fmt.Errorf(`%.40q is not values such as {"damage": 5}`, text)
		}
		for name, value := range parsed.Members {
			encoded, err := Encode(name, value)
			if err != nil {
				return nil, err
			}
			values = With(values, name, encoded)
		}
		return values, nil
	})
}
