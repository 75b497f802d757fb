package field

import (
	"reflect"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/tile"
)

// Kind tells the Inspector which control a field gets, and agents what it takes.
type Kind string

// The kinds.
const (
	BoolKind     Kind = "true or false"
	IntKind      Kind = "whole number"
	NumberKind   Kind = "number"
	PairKind     Kind = "pair"
	TextKind     Kind = "text"
	ChoiceKind   Kind = "choice"
	ColorKind    Kind = "color"
	ColorsKind   Kind = "list of colors"
	FileKind     Kind = "file"
	TileKind     Kind = "tile"
	TileListKind Kind = "tile list"
	RunsKind     Kind = "runs of frames"
	RowsKind     Kind = "rows"
	EntityKind   Kind = "entity"
	EventKind    Kind = "event"
	FunctionKind Kind = "function"
	// StepsKind is the steps of a Sequence.
	StepsKind Kind = "list of steps"
	// DataKind is play state with no control of its own.
	DataKind Kind = "data"
)

// codec converts between one Go type and Values. Both functions take an addressable value.
type codec struct {
	goType reflect.Type
	kind   Kind
	encode func(from reflect.Value, c Context) Value
	decode func(into reflect.Value, v Value, c Context) error
}

func newCodec[T any](kind Kind, encode func(T, Context) Value, decode func(Value, Context) (T, error)) codec {
	return codec{
		reflect.TypeFor[T](),
		kind,
		func(from reflect.Value, c Context) Value { return encode(*from.Addr().Interface().(*T), c) },
		func(into reflect.Value, v Value, c Context) (err error) {
			*into.Addr().Interface().(*T), err = decode(v, c)
			return err
		},
	}
}

// plainCodec is for types whose meaning needs no Context.
func plainCodec[T any](kind Kind, encode func(T) Value, decode func(Value) (T, error)) codec {
	return newCodec(kind, func(t T, _ Context) Value { return encode(t) }, func(v Value, _ Context) (T, error) { return decode(v) })
}

// codecs lists the built-in types of field. Any other type must be a Custom or a Chooser.
var codecs = []codec{
	plainCodec(BoolKind, BoolOf, Value.AsBool),
	plainCodec(IntKind, NumberOf[int], Value.AsInt),
	plainCodec(NumberKind, func(n fixed.Num) Value { return NumberOf(n.Decimal()) }, Value.AsNum),
	plainCodec(PairKind, VecOf, Value.AsVec),
	plainCodec(TextKind, TextOf, Value.AsText),
	plainCodec(ColorKind, colorOf, Value.AsColor),
	plainCodec(ColorsKind, func(colors []Color) Value { return ListFrom(colors, colorOf) }, asColors),
	plainCodec(TileListKind, func(l tile.List) Value { return TextOf(l.String()) }, asTileList),
	plainCodec(RunsKind, func(runs tile.Runs) Value { return TextOf(runs.String()) }, asRuns),
	plainCodec(RowsKind, func(rows Rows) Value { return TextsOf(rows) }, Value.AsRows),
	plainCodec(DataKind, func(v Value) Value { return v }, func(v Value) (Value, error) { return v, nil }),
	newCodec(FileKind, func(p Path, c Context) Value { return TextOf(c.Relative(p)) }, asPath),
	newCodec(EntityKind, entityOf, entityFrom),
}

func colorOf(c Color) Value { return TextOf(c.String()) }

func asColors(v Value) ([]Color, error) {
	items, err := v.AsList()
	var colors []Color
	for i := 0; i < len(items) && err == nil; i++ {
		var c Color
		c, err = items[i].AsColor()
		colors = append(colors, c)
	}
	return colors, err
}

func asTileList(v Value) (tile.List, error) {
	return parseEntries(v, `tile numbers such as "10-15, 20"`, tile.ParseList)
}

func asRuns(v Value) (tile.Runs, error) {
	return parseEntries(v, `runs such as "16-19 @6"`, tile.ParseRuns)
}

// parseEntries parses a text, or a list of texts joined with commas. wanted describes the text for an error.
func parseEntries[T any](v Value, wanted string, parse func(string) (T, error)) (none T, _ error) {
	items := v.Items
	if v.Shape != ListShape {
		items = []Value{v}
	}
	parts := make([]string, len(items))
	for i, item := range items {
		var err error
		if parts[i], err = item.AsText(); err != nil {
			return none, item.Wants(wanted)
		}
	}
	list, err := parse(strings.Join(parts, ","))
	return list, v.WrapError(err)
}

func asPath(v Value, c Context) (Path, error) {
	if v.Shape != TextShape && v.Shape != NullShape {
		return "", v.Wants("a file's path")
	}
	path, err := c.Resolve(v.Text)
	return path, v.WrapError(err)
}

func entityOf(id EntityID, c Context) Value {
	if id != 0 {
		if name, ok := c.Entities.NameOf(id); ok {
			if c.Renumber != nil {
				id = c.Renumber(id)
			}
			return Value{Shape: EntityShape, Number: float64(id), Text: name}
		}
	}
	return Value{}
}

// optionsOf returns the names of a Chooser's values, or nil for any other type.
func optionsOf(t reflect.Type) []string {
	if chooser, ok := reflect.TypeAssert[Chooser](reflect.Zero(t)); ok && t.Kind() == reflect.Uint8 {
		return chooser.Options()
	}
	return nil
}

func codecOf(t reflect.Type) (codec, bool) {
	if at := slices.IndexFunc(codecs, func(c codec) bool { return c.goType == t }); at >= 0 {
		return codecs[at], true
	}
	if options := optionsOf(t); options != nil {
		return codec{
			t, ChoiceKind,
			func(from reflect.Value, _ Context) Value { return TextOf(options[from.Uint()]) },
			func(into reflect.Value, v Value, _ Context) error {
				i, err := v.AsChoice(options)
				into.SetUint(uint64(i))
				return err
			},
		}, true
	}
	if custom, ok := reflect.TypeAssert[Custom](reflect.New(t)); ok {
		return codec{
			t, custom.Kind(),
			func(from reflect.Value, c Context) Value { return from.Addr().Interface().(Custom).Encode(c) },
			func(into reflect.Value, v Value, c Context) error {
				return into.Addr().Interface().(Custom).Decode(v, c)
			},
		}, true
	}
	return codec{}, false
}

// Encode converts a Go value to a Value. It returns false if no field can have the value's type.
func Encode(from reflect.Value, c Context) (Value, bool) {
	known, ok := codecOf(from.Type())
	if !ok {
		return Value{}, false
	}
	addressable := reflect.New(from.Type()).Elem()
	addressable.Set(from)
	return known.encode(addressable, c), true
}

// Decode converts a Value to a Go value of any type that a field can have.
func Decode(v Value, t reflect.Type, c Context) (reflect.Value, error) {
	into := reflect.New(t).Elem()
	known, ok := codecOf(t)
	if !ok {
		return into, v.Wants("a " + t.Name())
	}
	return into, known.decode(into, v, c)
}

// Supports says whether a field may have a type, and so whether Encode and Decode take it.
func Supports(t reflect.Type) bool {
	_, ok := codecOf(t)
	return ok
}
