package scripting

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"tilewright/world/field"
	"tilewright/world/game/scripting/limits"
	"tilewright/world/scene"
)

// A script's value must come back from a field.Value exactly as it went in, though field.Value has fewer kinds. So a
// list or an object has one of these marks in its Text; a number has its digits in Text if a float64 would lose its
// kind or its precision; and a component or an option has its class's name as its one item. Values that come from Go
// have no marks.
const (
	listMark  = "list"
	tupleMark = "tuple"
	setMark   = "set"
	dictMark  = "dict" // as a list, its items are keys and values in turn
)

const (
	maxNesting = 64
	maxItems   = 4_000_000
)

var (
	errTooDeep  = fmt.Errorf("data nests more than %d deep, or holds itself", maxNesting)
	errTooLarge = fmt.Errorf("data holds more than %d items, or %d MB of text", maxItems, limits.MaxTextBytes>>20)
	noValue     field.Value
)

// ToData converts a script's value to plain data, which can be stored and rewound.
func (e *Env) ToData(v starlark.Value) (field.Value, error) {
	data, _, err := (&dataEncoder{env: e}).encode(v, &noValue)
	return data, err
}

// dataEncoder converts one value to plain data, and counts its size against the limits.
type dataEncoder struct {
	env                     *Env
	depth, items, textBytes int
}

// encode converts a script's value and says whether the result equals old. The result shares its unchanged parts with
// old, so that the history grows only by what has changed.
func (d *dataEncoder) encode(v starlark.Value, old *field.Value) (data field.Value, same bool, err error) {
	switch v := v.(type) {
	case starlark.NoneType:
	case starlark.Bool:
		data = field.BoolOf(bool(v))
	case starlark.String:
		if d.textBytes += len(v); d.textBytes > limits.MaxTextBytes {
			return data, false, errTooLarge
		}
		data = field.TextOf(string(v))
	case starlark.Int:
		if data = field.NumberOf(float64(v.Float())); math.Abs(data.Number) >= 1<<53 {
			data.Text = v.String()
		}
	case starlark.Float:
		if data = field.NumberOf(float64(v)); isWhole(data.Number) {
			data.Text = strconv.FormatFloat(data.Number, 'f', 1, 64)
		} else if math.IsNaN(data.Number) {
			return data, false, errors.New("nan is not a number")
		}
	case *handle:
		data, err = v.toData()
	case *record:
		return v.data, false, nil
	case *object:
		return d.encodeObject(v, old)
	case starlark.Tuple:
		return d.encodeItems(field.Value{Shape: field.ListShape, Text: tupleMark}, v, old)
	case *starlark.List:
		return d.encodeItems(field.Value{Shape: field.ListShape, Text: listMark}, v, old)
	case *starlark.Set:
		return d.encodeItems(field.Value{Shape: field.ListShape, Text: setMark}, starlark.Tuple(slices.Collect(v.Elements())), old)
	case *starlark.Dict:
		return d.encodeDict(v, old)
	default:
		if numbers, ok := v.(starlark.Indexable); ok && v.Type() == "range" {
			return d.encodeItems(field.Value{Shape: field.ListShape, Text: listMark}, numbers, old)
		}
		err = notData(v)
	}
	return data, data.Text == old.Text && data.Equal(*old), err
}

func isWhole(n float64) bool { return n == math.Trunc(n) && !math.IsInf(n, 0) }

func notData(v starlark.Value) error {
	return fmt.Errorf("a %s is not plain data: use numbers, text, lists, tuples, dicts, sets, entities and components", v.Type())
}

// encodeItems fills in the items of a list or an object whose shape, mark and keys are already in data.
func (d *dataEncoder) encodeItems(data field.Value, items starlark.Indexable, old *field.Value) (field.Value, bool, error) {
	count := items.Len()
	if d.items += count; d.items > maxItems {
		return data, false, errTooLarge
	}
	if d.depth++; d.depth > maxNesting {
		return data, false, errTooDeep
	}
	same := old.Shape == data.Shape && old.Text == data.Text && len(old.Items) == count && slices.Equal(old.Keys, data.Keys)
	data.Items = old.Items
	if !same {
		data.Items = make([]field.Value, count)
	}
	for i := range count {
		before := &noValue
		if i < len(old.Items) {
			before = &old.Items[i]
		}
		item, unchanged, err := d.encode(items.Index(i), before)
		if err != nil {
			if data.Keys != nil && err != errTooDeep && err != errTooLarge {
				err = fmt.Errorf("%s: %w", data.Keys[i], err)
			}
			return data, false, err
		}
		if same && !unchanged {
			same, data.Items = false, slices.Clone(old.Items)
		}
		if !same {
			data.Items[i] = item
		}
	}
	d.depth--
	return data, same, nil
}

// encodeDict makes an object if every key is a string, and otherwise a list of keys and values in turn.
func (d *dataEncoder) encodeDict(dict *starlark.Dict, old *field.Value) (field.Value, bool, error) {
	// The outermost dict, which is most often a State, borrows its list of values, and keeps its old keys if they are the same.
	values := &d.env.dictValues
	if d.depth > 0 {
		values = new(dictValues)
	}
	defer values.empty()
	if !values.read(dict, old.Keys) {
		return d.encodeItems(field.Value{Shape: field.ListShape, Text: dictMark}, slices.Concat(dict.Items()...), old)
	}
	return d.encodeItems(field.Value{Shape: field.ObjectShape, Text: dictMark, Keys: values.keys}, values, old)
}

// dictValues is a dict's values as a list, and its keys.
type dictValues struct {
	starlark.Tuple
	keys []string
}

// read returns false if a key is not a string. The keys share their memory with some old ones for as long as they agree.
func (v *dictValues) read(dict *starlark.Dict, oldKeys []string) bool {
	v.keys = []string{}
	entries := dict.Iterate()
	defer entries.Done()
	for v.Tuple = append(v.Tuple, nil); entries.Next(&v.Tuple[len(v.keys)]); v.Tuple = append(v.Tuple, nil) {
		i := len(v.keys)
		name, isText := v.Tuple[i].(starlark.String)
		if !isText {
			return false
		}
		if agree := i < len(oldKeys) && (i == 0 || &v.keys[0] == &oldKeys[0]) && oldKeys[i] == string(name); agree {
			v.keys = oldKeys[: i+1 : i+1]
		} else {
			v.keys = append(v.keys, string(name))
		}
		v.Tuple[i], _, _ = dict.Get(v.Tuple[i]) // A string can always be looked up.
	}
	v.Tuple = v.Tuple[:len(v.keys)]
	return true
}

func (v *dictValues) empty() {
	clear(v.Tuple)
	v.Tuple, v.keys = v.Tuple[:0], nil
}

// encodeObject stores an option by its name, and a result such as a ray's hit as its properties.
func (d *dataEncoder) encodeObject(o *object, old *field.Value) (field.Value, bool, error) {
	if option, ok := o.option(); ok {
		data := field.Value{Shape: field.TextShape, Text: option, Items: []field.Value{field.TextOf(o.class.name)}}
		return data, data.Equal(*old), nil
	}
	names, properties, err := o.properties()
	if err == nil && len(names) == 0 {
		err = notData(o)
	}
	if err != nil {
		return noValue, false, err
	}
	return d.encodeItems(field.Value{Shape: field.ObjectShape, Keys: names}, properties, old)
}

// FromData converts plain data to a new value for a script.
func (e *Env) FromData(v field.Value) starlark.Value {
	switch v.Shape {
	case field.BoolShape:
		return starlark.Bool(v.Bool)
	case field.NumberShape:
		return numberFromData(v)
	case field.TextShape:
		if len(v.Items) == 1 {
			c := field.Named(field.Classes(), v.Items[0].Text, func(c *field.Class) string { return c.Name })
			return e.choice(c, slices.Index(c.Options(), v.Text))
		}
		return starlark.String(v.Text)
	case field.EntityShape:
		if len(v.Items) == 1 {
			t, _ := scene.TypeNamed(v.Items[0].Text) // The name came from a handle, so the type exists.
			return &handle{env: e, scene: e.scene(), id: scene.ID(v.Number), componentType: t, class: classOf(t.GoType)}
		}
		return e.EntityHandle(scene.ID(v.Number))
	case field.ObjectShape:
		if v.Text != dictMark {
			return &record{v, e}
		}
		return e.DictFromData(v)
	case field.ListShape:
		return e.listFromData(v)
	}
	return starlark.None
}

func numberFromData(v field.Value) starlark.Value {
	if v.Text != "" && !strings.Contains(v.Text, ".") {
		if exact, ok := new(big.Int).SetString(v.Text, 10); ok {
			return starlark.MakeBigInt(exact)
		}
	} else if v.Text == "" && isWhole(v.Number) && math.Abs(v.Number) < 1<<53 {
		return starlark.MakeInt64(int64(v.Number))
	}
	return starlark.Float(v.Number)
}

// DictFromData converts an object's members to a dict.
func (e *Env) DictFromData(v field.Value) *starlark.Dict {
	dict := starlark.NewDict(len(v.Keys))
	for key, item := range v.Members {
		_ = dict.SetKey(starlark.String(key), e.FromData(item))
	}
	return dict
}

// TupleFromData converts each of some values.
func (e *Env) TupleFromData(values []field.Value) starlark.Tuple {
	items := make(starlark.Tuple, len(values))
	for i, value := range values {
		items[i] = e.FromData(value)
	}
	return items
}

// listFromData makes the kind of collection that a list's mark names. An unmarked pair of numbers is a tuple.
// Inserting a key cannot fail, since it was a key before.
func (e *Env) listFromData(v field.Value) starlark.Value {
	items := e.TupleFromData(v.Items)
	switch {
	case v.Text == tupleMark, v.Text == "" && len(items) == 2 && isNumber(items[0]) && isNumber(items[1]):
		return items
	case v.Text == dictMark && len(items)%2 == 0: // A damaged saved game may hold a key with no value.
		return dictOf(slices.Collect(slices.Chunk(items, 2)))
	case v.Text == setMark:
		set := starlark.NewSet(len(items))
		for _, item := range items {
			_ = set.Insert(item)
		}
		return set
	}
	return starlark.NewList(items)
}

// record is an object that came from Go as data, such as an event's value. Scripts read it as r.Name or r["Name"].
type record struct {
	data field.Value
	env  *Env
}

func (r *record) String() string {
	parts := make([]string, len(r.data.Keys))
	for i, key := range r.data.Keys {
		parts[i] = key + " = " + r.env.FromData(r.data.Items[i]).String()
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

func (r *record) Type() string               { return "record" }
func (r *record) Freeze()                    {}
func (r *record) Truth() starlark.Bool       { return true }
func (r *record) Hash() (uint32, error)      { return starlark.String(r.String()).Hash() }
func (r *record) AttrNames() []string        { return slices.Clone(r.data.Keys) }
func (r *record) Items() []starlark.Tuple    { return r.env.DictFromData(r.data).Items() }
func (r *record) Iterate() starlark.Iterator { return r.env.DictFromData(r.data).Iterate() }

func (r *record) Attr(name string) (starlark.Value, error) {
	if !r.data.Has(name) {
		return nil, field.Unknown("field", name, r.data.Keys)
	}
	return r.env.FromData(r.data.Get(name)), nil
}

func (r *record) Get(key starlark.Value) (starlark.Value, bool, error) {
	name, _ := starlark.AsString(key)
	return r.env.FromData(r.data.Get(name)), r.data.Has(name), nil
}

func (r *record) CompareSameType(op syntax.Token, other starlark.Value, _ int) (bool, error) {
	o, ok := other.(*record)
	return equality(op, r, ok && r.data.Equal(o.data))
}
