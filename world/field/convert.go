package field

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"tilewright/physics/fixed"
)

// The As methods accept whatever a user could type in the Inspector. For example, the text "3" is read as a number.

// AsBool reads true or false.
func (v Value) AsBool() (bool, error) {
	if v.Shape == BoolShape {
		return v.Bool, nil
	}
	if b, err := strconv.ParseBool(strings.TrimSpace(v.Text)); err == nil {
		return b, nil
	}
	return false, v.Wants("true or false")
}

// AsFloat reads a number no larger than fixed.Limit.
func (v Value) AsFloat() (float64, error) {
	n := v.Number
	if v.Shape != NumberShape {
		var err error
		if n, err = strconv.ParseFloat(strings.TrimSpace(v.Text), 64); err != nil || v.Shape != TextShape {
			return 0, v.Wants("a number")
		}
	}
	if math.IsNaN(n) || math.Abs(n) > fixed.Limit {
		return 0, v.Wants("a number within a billion of 0")
	}
	return n, nil
}

// AsInt reads a whole number.
func (v Value) AsInt() (int, error) {
	n, err := v.AsFloat()
	if err == nil && n != math.Trunc(n) {
		err = v.Wants("a whole number")
	}
	return int(n), err
}

// AsNum reads a number as fixed point.
func (v Value) AsNum() (fixed.Num, error) {
	n, err := v.AsFloat()
	return fixed.FromFloat(n), err
}

// AsText reads a text. A number is read as its digits, and null as "".
func (v Value) AsText() (string, error) {
	switch v.Shape {
	case TextShape, NullShape:
		return v.Text, nil
	case NumberShape:
		return strconv.FormatFloat(v.Number, 'f', -1, 64), nil
	}
	return "", v.Wants("text")
}

// AsList reads a list, or a text whose items are separated by commas, semicolons or white space.
func (v Value) AsList() ([]Value, error) {
	switch v.Shape {
	case ListShape, NullShape:
		return v.Items, nil
	case TextShape:
		items := TextsOf(strings.FieldsFunc(v.Text, func(r rune) bool { return strings.ContainsRune(",; \t\r\n", r) })).Items
		for i := range items {
			items[i].At = v.At
		}
		return items, nil
	}
	return nil, v.Wants("a list")
}

// AsVec reads a pair of numbers.
func (v Value) AsVec() (fixed.Vec, error) {
	items, err := v.AsList()
	if err != nil || len(items) != 2 {
		return fixed.Vec{}, v.Wants("a pair of numbers")
	}
	x, err := items[0].AsNum()
	if err != nil {
		return fixed.Vec{}, err
	}
	y, err := items[1].AsNum()
	return fixed.Vec{X: x, Y: y}, err
}

// VecOf wraps a pair.
func VecOf(v fixed.Vec) Value { return ListOf(NumberOf(v.X.Decimal()), NumberOf(v.Y.Decimal())) }

// AsColor reads a hex colour.
func (v Value) AsColor() (Color, error) {
	if v.Shape != TextShape {
		return Color{}, v.Wants(`a color such as "#3A3F4B"`)
	}
	c, err := ParseColor(v.Text)
	return c, v.WrapError(err)
}

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// AsRows reads a list of texts, or one text with line breaks.
func (v Value) AsRows() (Rows, error) {
	if v.Shape == TextShape {
		text := strings.TrimRight(lineBreaks.Replace(v.Text), "\n") // Blank lines after a paste are not rows.
		if text == "" {
			return nil, nil
		}
		return strings.Split(text, "\n"), nil
	}
	if v.Shape != ListShape && v.Shape != NullShape {
		return nil, v.Wants("a list of rows, or text with line breaks")
	}
	var rows Rows
	for _, item := range v.Items {
		if item.Shape != TextShape {
			return nil, item.Wants("each row as text in quotes")
		}
		rows = append(rows, strings.TrimRight(item.Text, "\r\n"))
	}
	return rows, nil
}

// Row returns the value that holds one of the rows that AsRows read, so that an error can be located there.
func (v Value) Row(i int) Value {
	if i < len(v.Items) {
		return v.Items[i]
	}
	return v
}

// AsChoice reads one of the options, in any letter case, and gives its index.
func (v Value) AsChoice(options []string) (int, error) {
	if i := slices.IndexFunc(options, func(option string) bool { return SameName(option, v.Text) }); i >= 0 {
		return i, nil
	}
	return 0, v.Wants("one of " + strings.Join(options, ", "))
}

// AsEntity reads an entity, its name or its id.
func (v Value) AsEntity(entities Entities) (EntityID, error) {
	switch {
	case v.Shape == NullShape, v.Shape == TextShape && v.Text == "":
		return 0, nil
	case v.Equal(DeletedEntity()):
		return deletedID, nil
	case v.Shape == TextShape:
		if id := entities.IDOf(v.Text); id != 0 {
			return id, nil
		}
		return 0, v.Errorf("no entity is named %q", v.Text)
	case v.Shape == EntityShape, v.Shape == NumberShape:
		if _, ok := entities.NameOf(EntityID(v.Number)); ok {
			return EntityID(v.Number), nil
		}
		return 0, v.Errorf("no entity has the id %v", v.Number)
	}
	return 0, v.Wants("an entity or its name")
}
