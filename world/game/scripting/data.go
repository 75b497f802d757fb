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

// A script's data must come back from a field.Value as it went in. So a list or an object says in
// its Text what it was, a number is spelled out if its Number would mislead, and a component or a
// choice has its class as its one item. Values from Go have none of these marks.
const (
	wasList  = "list"
	wasTuple = "tuple"
	wasSet   = "set"
	wasDict  = "dict" // as a list, its items are keys and values in turn
)

const (
	mostNesting = 64
	mostItems   = 4_000_000
)

var (
	errTooDeep  = fmt.Errorf("data nests more than %d deep, or holds itself", mostNesting)
	errTooLarge = fmt.Errorf("data holds more than %d items, or %d MB of text", mostItems, limits.MostTextBytes>>20)
	noValue     field.Value
)

func (e *Env) Pack(v starlark.Value) (field.Value, error) {
	data, _, err := (&packer{env: e}).pack(v, &noValue)
	return data, err
}

type packer struct {
	env                     *Env
	depth, items, textBytes int
}

// pack converts a script's value and says whether it is the same as old. It shares with old the
// parts that are, so that history grows only with what changed.
func (p *packer) pack(v starlark.Value, old *field.Value) (data field.Value, same bool, err error) {
	switch v := v.(type) {
	case starlark.NoneType:
	case starlark.Bool:
		data = field.BoolOf(bool(v))
	case starlark.String:
		if p.textBytes += len(v); p.textBytes > limits.MostTextBytes {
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
		data, err = v.data()
	case *record:
		return v.data, false, nil
	case *object:
		return p.packObject(v, old)
	case starlark.Tuple:
		return p.packItems(field.Value{Shape: field.ListShape, Text: wasTuple}, v, old)
	case *starlark.List:
		return p.packItems(field.Value{Shape: field.ListShape, Text: wasList}, v, old)
	case *starlark.Set:
		return p.packItems(field.Value{Shape: field.ListShape, Text: wasSet}, starlark.Tuple(slices.Collect(v.Elements())), old)
	case *starlark.Dict:
		return p.packDict(v, old)
	default:
		if numbers, ok := v.(starlark.Indexable); ok && v.Type() == "range" {
			return p.packItems(field.Value{Shape: field.ListShape, Text: wasList}, numbers, old)
		}
		err = notData(v)
	}
	return data, data.Text == old.Text && data.Equal(*old), err
}

func isWhole(n float64) bool { return n == math.Trunc(n) && !math.IsInf(n, 0) }

func notData(v starlark.Value) error {
	return fmt.Errorf("a %s is not plain data: use numbers, text, lists, tuples, dicts, sets, entities and components", v.Type())
}

func (p *packer) packItems(data field.Value, items starlark.Indexable, old *field.Value) (field.Value, bool, error) {
	count := items.Len()
	if p.items += count; p.items > mostItems {
		return data, false, errTooLarge
	}
	if p.depth++; p.depth > mostNesting {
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
		item, unchanged, err := p.pack(items.Index(i), before)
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
	p.depth--
	return data, same, nil
}

func (p *packer) packDict(dict *starlark.Dict, old *field.Value) (field.Value, bool, error) {
	keys, items := make([]string, 0, dict.Len()), make(starlark.Tuple, 0, dict.Len())
	for key, item := range dict.Entries() {
		name, isText := key.(starlark.String)
		if !isText {
			return p.packItems(field.Value{Shape: field.ListShape, Text: wasDict}, slices.Concat(dict.Items()...), old)
		}
		keys, items = append(keys, string(name)), append(items, item)
	}
	if slices.Equal(keys, old.Keys) {
		keys = old.Keys
	}
	return p.packItems(field.Value{Shape: field.ObjectShape, Text: wasDict, Keys: keys}, items, old)
}

// packObject keeps a choice by name, and a result such as a hit as its properties.
func (p *packer) packObject(o *object, old *field.Value) (field.Value, bool, error) {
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
	return p.packItems(field.Value{Shape: field.ObjectShape, Keys: names}, properties, old)
}

// Unpack gives a script its own copy of data.
func (e *Env) Unpack(v field.Value) starlark.Value {
	switch v.Shape {
	case field.BoolShape:
		return starlark.Bool(v.Bool)
	case field.NumberShape:
		return unpackNumber(v)
	case field.TextShape:
		if len(v.Items) == 1 {
			c := field.Named(field.Classes(), v.Items[0].Text, func(c *field.Class) string { return c.Name })
			return e.choice(c, slices.Index(c.Options(), v.Text))
		}
		return starlark.String(v.Text)
	case field.EntityShape:
		if len(v.Items) == 1 {
			t, _ := scene.TypeNamed(v.Items[0].Text) // Packed from a handle.
			return &handle{e, e.scene(), scene.ID(v.Number), t, classOf(t.GoType)}
		}
		return e.EntityHandle(scene.ID(v.Number))
	case field.ObjectShape:
		if v.Text != wasDict {
			return &record{v, e}
		}
		return e.UnpackDict(v)
	case field.ListShape:
		return e.unpackList(v)
	}
	return starlark.None
}

func unpackNumber(v field.Value) starlark.Value {
	if v.Text != "" && !strings.Contains(v.Text, ".") {
		if exact, ok := new(big.Int).SetString(v.Text, 10); ok {
			return starlark.MakeBigInt(exact)
		}
	} else if v.Text == "" && isWhole(v.Number) && math.Abs(v.Number) < 1<<53 {
		return starlark.MakeInt64(int64(v.Number))
	}
	return starlark.Float(v.Number)
}

func (e *Env) UnpackDict(v field.Value) *starlark.Dict {
	dict := starlark.NewDict(len(v.Keys))
	for key, item := range v.Members {
		_ = dict.SetKey(starlark.String(key), e.Unpack(item))
	}
	return dict
}

// UnpackTuple unpacks each of some values.
func (e *Env) UnpackTuple(values []field.Value) starlark.Tuple {
	items := make(starlark.Tuple, len(values))
	for i, value := range values {
		items[i] = e.Unpack(value)
	}
	return items
}

// unpackList drops the errors of putting back keys, which were keys before.
func (e *Env) unpackList(v field.Value) starlark.Value {
	items := e.UnpackTuple(v.Items)
	switch {
	case v.Text == wasTuple, v.Text == "" && len(items) == 2 && isNumber(items[0]) && isNumber(items[1]):
		return items
	case v.Text == wasDict:
		return dictOf(slices.Collect(slices.Chunk(items, 2)))
	case v.Text == wasSet:
		set := starlark.NewSet(len(items))
		for _, item := range items {
			_ = set.Insert(item)
		}
		return set
	}
	return starlark.NewList(items)
}

// record is an object that came as data, such as an event's value. It reads as r.Name or r["Name"].
type record struct {
	data field.Value
	env  *Env
}

func (r *record) String() string {
	return describe("", r.data.Keys, r.env.UnpackTuple(r.data.Items))
}
func (r *record) Type() string               { return "record" }
func (r *record) Freeze()                    {}
func (r *record) Truth() starlark.Bool       { return true }
func (r *record) Hash() (uint32, error)      { return starlark.String(r.String()).Hash() }
func (r *record) AttrNames() []string        { return slices.Clone(r.data.Keys) }
func (r *record) Items() []starlark.Tuple    { return r.env.UnpackDict(r.data).Items() }
func (r *record) Iterate() starlark.Iterator { return r.env.UnpackDict(r.data).Iterate() }

func (r *record) Attr(name string) (starlark.Value, error) {
	if !r.data.Has(name) {
		return nil, field.Unknown("field", name, r.data.Keys)
	}
	return r.env.Unpack(r.data.Get(name)), nil
}

func (r *record) Get(key starlark.Value) (starlark.Value, bool, error) {
	name, _ := starlark.AsString(key)
	return r.env.Unpack(r.data.Get(name)), r.data.Has(name), nil
}

func (r *record) CompareSameType(op syntax.Token, other starlark.Value, _ int) (bool, error) {
	o, ok := other.(*record)
	return equality(op, r, ok && r.data.Equal(o.data))
}

func describe(name string, keys []string, items starlark.Tuple) string {
	parts := make([]string, len(keys))
	for i, key := range keys {
		parts[i] = key + " = " + items[i].String()
	}
	return name + "(" + strings.Join(parts, ", ") + ")"
}
