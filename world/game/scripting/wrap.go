package scripting

import (
	"fmt"
	"image"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// wrap converts a Go value for a script.
func (e *Env) wrap(v reflect.Value) (starlark.Value, error) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Func:
		if v.IsNil() {
			return starlark.None, nil
		}
	}
	if v.Type() == intType {
		return starlark.MakeInt64(v.Int()), nil
	}
	switch known := v.Interface().(type) {
	case starlark.Value:
		return known, nil
	case bool:
		return starlark.Bool(known), nil
	case *scene.Entity:
		return e.EntityHandle(known.ID()), nil
	case scene.Component:
		return e.ComponentHandle(known), nil
	case image.Point:
		return starlark.Tuple{starlark.MakeInt(known.X), starlark.MakeInt(known.Y)}, nil
	case fixed.Vec:
		return starlark.Tuple{starlark.Float(known.X.Decimal()), starlark.Float(known.Y.Decimal())}, nil
	case fixed.Num:
		return starlark.Float(known.Decimal()), nil
	case field.Path:
		if known == "" {
			return starlark.None, nil
		}
	}
	if declared := field.ClassOf(v.Type()); declared != nil {
		if declared.Options() != nil {
			return e.choice(declared, int(v.Uint())), nil
		}
		return e.object(v), nil
	}
	if data, ok := field.Encode(v, e.context()); ok {
		return e.Unpack(data), nil
	}
	return e.wrapByKind(v)
}

func (e *Env) wrapByKind(v reflect.Value) (starlark.Value, error) {
	switch kind := v.Kind(); {
	case v.CanInt():
		return starlark.MakeInt64(v.Int()), nil
	case v.CanUint():
		return starlark.MakeUint64(v.Uint()), nil
	case v.CanFloat():
		return starlark.Float(v.Float()), nil
	case kind == reflect.String:
		return starlark.String(v.String()), nil
	case kind == reflect.Bool:
		return starlark.Bool(v.Bool()), nil
	case kind == reflect.Interface, kind == reflect.Pointer:
		return e.wrap(v.Elem())
	case kind == reflect.Struct:
		held := reflect.New(v.Type()) // A copy, so that it does not change under the script.
		held.Elem().Set(v)
		if field.ClassOf(held.Type()) != nil {
			return e.object(held), nil
		}
		return e.object(held.Elem()), nil
	case kind == reflect.Slice, kind == reflect.Array:
		items := make([]reflect.Value, v.Len())
		for i := range items {
			items[i] = v.Index(i)
		}
		wrapped, err := e.wrapAll(items)
		return starlark.NewList(wrapped), err
	case kind == reflect.Map && v.Type().Key().Kind() == reflect.String:
		return e.wrapMap(v)
	case kind == reflect.Func:
		return e.wrapFunc(v), nil
	}
	return nil, fmt.Errorf("a script cannot take a %v", v.Type())
}

func (e *Env) wrapAll(values []reflect.Value) (wrapped starlark.Tuple, err error) {
	wrapped = make(starlark.Tuple, len(values))
	for i := 0; i < len(values) && err == nil; i++ {
		wrapped[i], err = e.wrap(values[i])
	}
	return wrapped, err
}

func (e *Env) wrapMap(v reflect.Value) (starlark.Value, error) {
	keys := v.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	entries := make([]starlark.Tuple, len(keys))
	for i, key := range keys {
		item, err := e.wrap(v.MapIndex(key))
		if err != nil {
			return nil, err
		}
		entries[i] = starlark.Tuple{starlark.String(key.String()), item}
	}
	return dictOf(entries), nil
}

// wrapFunc makes a Go function the method of a receiver that is ignored.
func (e *Env) wrapFunc(fn reflect.Value) starlark.Value {
	t, receiver := fn.Type(), reflect.ValueOf(field.Nothing{})
	params := make([]field.Param, t.NumIn())
	for i := range params {
		params[i].Name = "argument" + strconv.Itoa(i+1)
	}
	withReceiver := reflect.FuncOf(slices.AppendSeq([]reflect.Type{receiver.Type()}, t.Ins()), slices.Collect(t.Outs()), false)
	call := fn.Call
	if t.IsVariadic() {
		call = fn.CallSlice
	}
	m := newMethod(reflect.MakeFunc(withReceiver, func(in []reflect.Value) []reflect.Value { return call(in[1:]) }), "function", params)
	return &boundMethod{e, e.object(receiver), m}
}

// choice is an option of a declared Chooser: its name, unless the class has members to call on it.
func (e *Env) choice(c *field.Class, option int) starlark.Value {
	if len(c.Members) == 0 {
		return starlark.String(c.Options()[option])
	}
	return e.object(reflect.ValueOf(option).Convert(c.GoType))
}
