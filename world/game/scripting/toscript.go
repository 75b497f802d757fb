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

// toScript converts a Go value to a Starlark value.
func (e *Env) toScript(v reflect.Value) (starlark.Value, error) {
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
		return pairOf(known), nil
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
		return e.FromData(data), nil
	}
	return e.toScriptByKind(v)
}

// toScriptByKind converts a value whose type has no special meaning to scripts.
func (e *Env) toScriptByKind(v reflect.Value) (starlark.Value, error) {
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
		return e.toScript(v.Elem())
	case kind == reflect.Struct:
		held := reflect.New(v.Type()) // The script gets a copy, so that later changes to the struct do not show.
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
		wrapped, err := e.allToScript(items)
		return starlark.NewList(wrapped), err
	case kind == reflect.Map && v.Type().Key().Kind() == reflect.String:
		return e.mapToScript(v)
	case kind == reflect.Func:
		return e.funcToScript(v), nil
	}
	return nil, fmt.Errorf("a script cannot take a %v", v.Type())
}

func (e *Env) allToScript(values []reflect.Value) (wrapped starlark.Tuple, err error) {
	wrapped = make(starlark.Tuple, len(values))
	for i := 0; i < len(values) && err == nil; i++ {
		wrapped[i], err = e.toScript(values[i])
	}
	return wrapped, err
}

// mapToScript makes a dict whose keys are sorted, so that Go's random map order cannot affect play.
func (e *Env) mapToScript(v reflect.Value) (starlark.Value, error) {
	keys := v.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	entries := make([]starlark.Tuple, len(keys))
	for i, key := range keys {
		item, err := e.toScript(v.MapIndex(key))
		if err != nil {
			return nil, err
		}
		entries[i] = starlark.Tuple{starlark.String(key.String()), item}
	}
	return dictOf(entries), nil
}

// funcToScript makes a Go function callable, by wrapping it as a method that ignores its receiver.
func (e *Env) funcToScript(fn reflect.Value) starlark.Value {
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

// choice converts an option of an enumeration. It is a plain string, unless the enumeration has members that scripts
// can call.
func (e *Env) choice(c *field.Class, option int) starlark.Value {
	if len(c.Members) == 0 {
		return starlark.String(c.Options()[option])
	}
	return e.object(reflect.ValueOf(option).Convert(c.GoType))
}
