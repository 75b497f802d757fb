package tilemap

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// Values are a tile's or a cell's, by name. They are never changed in place.
type Values = map[string]jsontext.Value

// CellValues holds the values that single cells of the tilemap beside it have in place of their tiles'.
type CellValues struct {
	scene.Base
	Cells ValueRows `help:"A cell to a line, with its own values, such as 3,7 {\"damage\": 5}."`
}

// CellValuesType describes the component, for the list of components.
var CellValuesType = scene.Define[CellValues]("Level", "Values that single cells of this entity's tilemap have in place of their tiles'.")

var valueMembers = []*field.Member{
	field.Method("ValueOf(tile, name, default=None)", "A value that the tileset or a Tiled class gives a tile, or the default."),
	field.Method("ValueAt(cell, name, default=None)", "A cell's own value, or else its tile's, or else the default."),
	field.Method("SetValueAt(cell, name, value)", "Gives one cell a number, a text, True or False in place of its tile's. None takes it away."),
}

// ValueRows is the Cells field.
type ValueRows struct{ Sparse[Values] }

// Encode implements field.Custom.
func (r *ValueRows) Encode(field.Context) field.Value {
	return r.EncodeRows(func(values Values) string {
		text, _ := json.Marshal(values, json.Deterministic(true), jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true)) // Each was checked.
		return string(text)
	})
}

// Decode implements field.Custom.
func (r *ValueRows) Decode(v field.Value, _ field.Context) error {
	return r.DecodeRows(v, func(text string) (values Values, err error) {
		parsed, err := disk.ParseJSON("", []byte(text))
		if err != nil || parsed.Shape != field.ObjectShape {
			return nil, fmt.Errorf(`%.40q is not values such as {"damage": 5}`, text)
		}
		for name, value := range parsed.Members {
			encoded, err := EncodeValue(name, value)
			if err != nil {
				return nil, err
			}
			values = WithValue(values, name, encoded)
		}
		return values, nil
	})
}

// EncodeValue checks a named value and gives it as it is kept, which for null is nil.
func EncodeValue(name string, v field.Value) (jsontext.Value, error) {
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

// DecodeValue undoes EncodeValue.
func DecodeValue(text jsontext.Value) field.Value {
	parsed, _ := disk.ParseJSON("", text) // What is not a value reads as null.
	return parsed.Value
}

// ParseValue reads what a user typed: a number, true or false, or else a text. Nothing typed is null.
func ParseValue(typed string) field.Value {
	if typed = strings.TrimSpace(typed); typed == "" {
		return field.Value{}
	}
	for _, text := range []string{typed, strings.ToLower(typed)} {
		if v := DecodeValue([]byte(text)); slices.Contains([]field.Shape{field.BoolShape, field.NumberShape, field.TextShape}, v.Shape) {
			return v
		}
	}
	return field.TextOf(typed)
}

// FormatValue is what to type for a value. A text has quotes only if it would read as something else.
func FormatValue(text jsontext.Value) string {
	if v := DecodeValue(text); v.Shape == field.TextShape && ParseValue(v.Text).Equal(v) {
		return v.Text
	}
	return string(text)
}

// WithValue is a copy with one value set, or with nil taken away. It is nil if none is left.
func WithValue(values Values, name string, text jsontext.Value) Values {
	changed := Values{}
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

// ValueSource is a component on a map that knows more of its tiles' values than the tilesets
// hold: their types, lists and the defaults of their classes.
type ValueSource interface {
	// HasClasses is false if it knows nothing more.
	HasClasses() bool
	TileValue(sheet *art.Sheet, index int, name string) (field.Value, bool)
}

// ValueOf is a value that the tileset gives a tile.
func (m *Tilemap) ValueOf(number int, name string, fallback field.Value) field.Value {
	look := m.Look()
	set, held := look.TilesetOf(number)
	if source := scene.Get[ValueSource](m.Map().Entity()); source != nil && source.HasClasses() && held && set.Sheet != nil {
		if value, ok := source.TileValue(set.Sheet, number-set.First, name); ok {
			return value
		}
	}
	if text, ok := look.Info(number).Values[name]; ok {
		return DecodeValue(text)
	}
	return fallback
}

// OwnValues are those that a cell of this layer has in place of its tile's.
func (m *Tilemap) OwnValues(cell image.Point) (values Values) {
	if own := scene.Get[*CellValues](m.Entity()); own != nil {
		values, _ = own.Cells.At(cell)
	}
	return values
}

// ValueAt is a cell's own value, or else its tile's.
func (m *Tilemap) ValueAt(cell image.Point, name string, fallback field.Value) field.Value {
	if text, ok := m.OwnValues(cell)[name]; ok {
		return DecodeValue(text)
	}
	return m.ValueOf(m.GetTile(cell), name, fallback)
}

// SetValueAt gives a cell a value of its own, or with null takes that away.
func (m *Tilemap) SetValueAt(cell image.Point, name string, value field.Value) error {
	if size := m.Size(); !cell.In(image.Rectangle{Max: size}) {
		return fmt.Errorf("cell (%d, %d) is off the map, which is %d×%d", cell.X, cell.Y, size.X, size.Y)
	}
	text, err := EncodeValue(name, value)
	if err != nil || bytes.Equal(text, m.OwnValues(cell)[name]) {
		return err
	}
	values := WithValue(m.OwnValues(cell), name, text)
	all := m.ownValues().With(cell, values)
	if values == nil {
		all = all.Without(cell)
	}
	return m.Scene().Do("Set Cell Value", func() error { return m.setOwnValues(all) })
}

func (m *Tilemap) setOwnValues(all Sparse[Values]) error {
	if scene.Get[*CellValues](m.Entity()) == nil {
		if _, err := m.Entity().AddComponent(CellValuesType.Name, field.Value{}); err != nil {
			return err
		}
	}
	own := scene.Get[*CellValues](m.Entity())
	scene.Modify(own, func() { own.Cells.Sparse = all })
	return nil
}

func (m *Tilemap) ownValues() Sparse[Values] {
	if own := scene.Get[*CellValues](m.Entity()); own != nil {
		return own.Cells.Sparse
	}
	return Sparse[Values]{}
}
