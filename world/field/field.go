package field

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/tile"
)

// Field is one setting, declared by a struct field with a help tag. Its other tags are
//
//	default   its initial value, as typed in the Inspector
//	min, max  its range
//	step      how fast dragging changes it
//	zero      what the Inspector shows in place of 0, where 0 has a special meaning
//	group     the Inspector heading that it stands under
//	files     the extensions that its file picker lists, or "images" or "sounds"
//	is        any of: tile (an int that is a tile number), always (written to files even
//	          at its default), shared (a layer uses its map's), unsaved (play state),
//	          readonly (only the component sets it), hidden (not in the Inspector),
//	          derived (play state that saved games leave out, since it is worked out again or soon over)
//	name      on a blank field: the value comes from the methods Name and SetName
type Field struct {
	Name, Label, Help, Group string
	Zero                     string
	Kind                     Kind
	Default                  Value
	Min, Max, Step           float64
	Options, Extensions      []string

	Always, Shared, Unsaved, ReadOnly, Hidden, Derived bool
	// Computed fields have methods in place of storage, and their setters record their own undo.
	Computed bool

	goType reflect.Type
	index  []int
	codec  codec
}

// ImageExtensions are the picture formats that can be read.
var ImageExtensions = []string{".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".aseprite", ".ase"}

// SoundExtensions are the sound formats that can be played.
var SoundExtensions = []string{".wav", ".mp3", ".ogg"}

func newField(declared reflect.StructField) *Field {
	tag := declared.Tag
	is := func(flag string) bool { return slices.Contains(strings.Split(tag.Get("is"), ","), flag) }
	number := func(key string, otherwise float64) float64 {
		if n, err := strconv.ParseFloat(tag.Get(key), 64); err == nil {
			return n
		}
		return otherwise
	}
	f := &Field{
		Name: cmp.Or(tag.Get("name"), declared.Name), Help: tag.Get("help"), Group: tag.Get("group"), Zero: tag.Get("zero"),
		Min: number("min", math.Inf(-1)), Max: number("max", math.Inf(1)), Step: number("step", 0),
		Options: optionsOf(declared.Type), Extensions: strings.Fields(tag.Get("files")),
		Always: is("always"), Shared: is("shared"), Unsaved: is("unsaved"), ReadOnly: is("readonly"), Hidden: is("hidden"),
		Derived: is("derived"), Computed: declared.Name == "_", goType: declared.Type, index: declared.Index,
	}
	conversion, known := codecOf(f.goType)
	if !known {
		panic(fmt.Sprintf("field %s has the unsupported type %v", f.Name, f.goType))
	}
	f.Label, f.Kind, f.codec = Label(f.Name), conversion.kind, conversion
	if is("tile") {
		f.Kind, f.Min, f.Max = TileKind, tile.None, float64(tile.Count-1)
	}
	if f.Scripted() {
		f.Unsaved, f.ReadOnly, f.Hidden = true, true, true
	}
	switch tag.Get("files") {
	case "images":
		f.Extensions = ImageExtensions
	case "sounds":
		f.Extensions = SoundExtensions
	}
	initial := reflect.New(f.goType).Elem()
	if text, ok := tag.Lookup("default"); ok {
		if err := f.codec.decode(initial, TextOf(text), Context{}); err != nil {
			panic(fmt.Sprintf("field %s has a bad default: %v", f.Name, err))
		}
	}
	f.Default = f.codec.encode(initial, Context{})
	return f
}

// Scripted reports whether the field is an event or a hook, whose functions only scripts can set.
func (f *Field) Scripted() bool { return f.Kind == EventKind || f.Kind == FunctionKind }

// HoldsPaths reports whether parsing a value of the field may resolve paths, which is how they are found.
func (f *Field) HoldsPaths() bool {
	return !f.Computed && (f.Kind == FileKind || f.Kind == RowsKind || f.Kind == DataKind || f.Kind == StepsKind)
}

// Storage returns the Go struct field, given a pointer to its struct. It must not be called for a computed field.
func (f *Field) Storage(owner reflect.Value) reflect.Value { return owner.Elem().FieldByIndex(f.index) }

// Get reads the field from a pointer to its struct.
func (f *Field) Get(owner reflect.Value, c Context) Value {
	if f.Computed {
		v, _ := Encode(MethodNamed(owner.Type(), f.Name).Call([]reflect.Value{owner})[0], c)
		return v
	}
	return f.codec.encode(f.Storage(owner), c)
}

// Parse checks a value and converts it to the field's Go type.
func (f *Field) Parse(v Value, c Context) (reflect.Value, error) {
	parsed := reflect.New(f.goType).Elem()
	if err := f.codec.decode(parsed, v, c); err != nil {
		return parsed, err
	}
	if f.Kind == IntKind || f.Kind == NumberKind || f.Kind == TileKind || f.Kind == PairKind {
		read := f.codec.encode(parsed, c)
		for _, n := range append(read.Items, read) {
			if n.Shape == NumberShape && (n.Number < f.Min || n.Number > f.Max) {
				return parsed, v.Errorf("must be %s, not %s", f.Range(), n.Describe())
			}
		}
	}
	return parsed, nil
}

// Range says in words what numbers the field takes, or returns "" if it takes any.
func (f *Field) Range() string {
	low, high := strconv.FormatFloat(f.Min, 'f', -1, 64), strconv.FormatFloat(f.Max, 'f', -1, 64)
	hasLow, hasHigh := !math.IsInf(f.Min, 0), !math.IsInf(f.Max, 0)
	switch {
	case hasLow && hasHigh:
		return "from " + low + " to " + high
	case hasLow:
		return "at least " + low
	case hasHigh:
		return "at most " + high
	}
	return ""
}

// Set writes the field in a pointer to its struct. On an error nothing changes.
func (f *Field) Set(owner reflect.Value, v Value, c Context) error {
	parsed, err := f.Parse(v, c)
	if err != nil {
		return err
	}
	if !f.Computed {
		f.Storage(owner).Set(parsed)
		return nil
	}
	err, _ = reflect.TypeAssert[error](MethodNamed(owner.Type(), "Set"+f.Name).Call([]reflect.Value{owner, parsed})[0])
	if inRow, ok := errors.AsType[*tile.RowError](err); ok {
		v = v.Row(inRow.Row)
	}
	return v.WrapError(err)
}
