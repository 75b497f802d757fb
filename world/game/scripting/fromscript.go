package scripting

import (
	"errors"
	"fmt"
	"image"
	"reflect"

	"go.starlark.net/starlark"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/scripting/limits"
	"tilewright/world/scene"
)

var intType = reflect.TypeFor[int]()

// fromScript converts a script's value to the Go type of into, and stores it there.
func (e *Env) fromScript(v starlark.Value, into reflect.Value) error {
	t := into.Type()
	if n, ok := smallInt(v); ok && t == intType {
		into.SetInt(int64(n))
		return nil
	}
	if o, ok := v.(*object); ok {
		if target, err := o.target(); err == nil && assignIfFits(target, into) {
			return nil
		}
	}
	switch {
	case t == starlarkType, t.Kind() == reflect.Interface && t.Implements(starlarkType):
		if !assignIfFits(reflect.ValueOf(v), into) {
			return wrongType(map[string]string{"Callable": "a function", "Indexable": "a list"}[t.Name()], v)
		}
		return nil
	case t == cellType, t == vecType, t == cellOrPointType:
		if pair, ok := v.(starlark.Indexable); ok && pair.Len() == 2 && isNumber(pair.Index(0)) {
			return e.readPair(pair.Index(0), pair.Index(1), into)
		}
		return wrongType("a pair of numbers", v)
	case t == entityType, t.Implements(componentType):
		return e.readHandle(v, into)
	case field.Supports(t):
		return e.decodeAs(v, t, into)
	}
	return e.fromScriptByKind(v, into)
}

// assignIfFits stores a value, or what the value points to, if its type fits, and says whether it did.
func assignIfFits(value, into reflect.Value) bool {
	if value.Kind() == reflect.Pointer && value.Type().Elem() == into.Type() {
		value = value.Elem()
	}
	fits := value.Type().AssignableTo(into.Type())
	if fits {
		into.Set(value)
	}
	return fits
}

// smallInt returns an int that is within the range of fixed-point numbers.
func smallInt(v starlark.Value) (int, bool) {
	if i, ok := v.(starlark.Int); ok {
		n, fits := i.Int64()
		return int(n), fits && -fixed.Limit <= n && n <= fixed.Limit
	}
	return 0, false
}

// decodeAs reads a value just as a field of type t would, and stores it converted to the type of into.
func (e *Env) decodeAs(v starlark.Value, t reflect.Type, into reflect.Value) error {
	if chooser, ok := reflect.TypeAssert[field.Chooser](into); ok {
		if n, ok := smallInt(v); ok && 0 <= n && n < len(chooser.Options()) {
			v = starlark.String(chooser.Options()[n])
		}
	}
	data, err := e.ToData(v)
	if err != nil {
		return err
	}
	var context field.Context
	if e.thread != nil { // A default is read with no scene.
		context = e.context()
	}
	decoded, err := field.Decode(data, t, context)
	into.Set(decoded.Convert(into.Type()))
	return err
}

// readPair stores two numbers as a cell, a point or a field.CellOrPoint.
func (e *Env) readPair(x, y starlark.Value, into reflect.Value) error {
	column, isColumn := smallInt(x)
	row, isRow := smallInt(y)
	cell, isCell := into.Addr().Interface().(*image.Point)
	if isCell && isColumn && isRow {
		*cell = image.Pt(column, row)
		return nil
	}
	point, err := pointOf(x, y)
	switch target := into.Addr().Interface().(type) {
	case *fixed.Vec:
		*target = point
	case *field.CellOrPoint:
		*target = field.CellOrPoint{IsCell: isColumn && isRow, Cell: image.Pt(column, row), Point: point}
	default:
		*cell = point.Floor()
		if point.X%fixed.One != 0 || point.Y%fixed.One != 0 {
			return wrongType("a pair of whole numbers", starlark.Tuple{x, y})
		}
	}
	return err
}

// readHandle stores an entity or a component. The script may give either for the other, or the entity's name or id.
func (e *Env) readHandle(v starlark.Value, into reflect.Value) error {
	into.SetZero()
	if h, ok := v.(*handle); ok {
		if target, err := h.target(); err != nil || assignIfFits(target, into) {
			return err
		}
	}
	data, err := e.ToData(v)
	if err != nil {
		return err
	}
	entity, err := EntityOf(e.scene(), data)
	if entity == nil || assignIfFits(reflect.ValueOf(entity), into) {
		return err
	}
	for _, c := range entity.Components() {
		if assignIfFits(reflect.ValueOf(c), into) {
			return nil
		}
	}
	return fmt.Errorf("%s has no %s", entity.Name(), pointee(into.Type()).Name())
}

// EntityOf finds the entity that a value names, or nil for a null value. Its error suggests a near name.
func EntityOf(s *scene.Scene, v field.Value) (*scene.Entity, error) {
	id, err := v.AsEntity(s)
	if err != nil && v.Shape == field.TextShape {
		err = field.Unknown("entity named", v.Text, EntityNames(s))
	}
	return s.Entity(id), err
}

// EntityNames lists the names of a scene's entities.
func EntityNames(s *scene.Scene) (names []string) {
	for e := range s.Entities() {
		names = append(names, e.Name())
	}
	return names
}

// fromScriptByKind converts to a type that has no special meaning to scripts.
func (e *Env) fromScriptByKind(v starlark.Value, into reflect.Value) error {
	t := into.Type()
	into.SetZero()
	switch kind := t.Kind(); {
	case v == starlark.None && (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Func):
		return nil
	case into.CanFloat():
		n, ok := starlark.AsFloat(v)
		into.SetFloat(n)
		if !ok {
			return wrongType("a number", v)
		}
		return nil
	case into.CanInt(), into.CanUint():
		if starlark.AsInt(v, into.Addr().Interface()) != nil {
			return wrongType("a whole number that fits", v)
		}
		return nil
	case kind == reflect.String:
		return e.decodeAs(v, reflect.TypeFor[string](), into)
	case kind == reflect.Bool:
		return e.decodeAs(v, reflect.TypeFor[bool](), into)
	case kind == reflect.Pointer:
		into.Set(reflect.New(t.Elem()))
		return e.fromScript(v, into.Elem())
	case kind == reflect.Slice:
		return e.readSlice(v, into)
	case kind == reflect.Struct:
		return e.readStruct(v, into)
	case kind == reflect.Func:
		return e.readFunc(v, into)
	}
	return fmt.Errorf("a script cannot give a %v", t)
}

func (e *Env) readSlice(v starlark.Value, into reflect.Value) error {
	items, ok := v.(starlark.Sequence)
	if !ok {
		return wrongType("a list", v)
	}
	if items.Len() > maxItems {
		return errTooLarge
	}
	into.Set(reflect.MakeSlice(into.Type(), items.Len(), items.Len()))
	i, held := 0, 0
	for item := range starlark.Elements(items) {
		size := max(starlark.Len(item), 0)
		if _, isText := item.(starlark.String); !isText {
			size *= limits.MaxTextBytes / limits.MaxItemsPerStep
		}
		if held += size; held > limits.MaxTextBytes { // The list may hold one long text or row many times.
			return errTooLarge
		}
		if err := e.fromScript(item, into.Index(i)); err != nil {
			return fmt.Errorf("item %d: %w", i, err)
		}
		i++
	}
	return nil
}

// readStruct reads a dict of the struct's fields, which is how agents give one.
func (e *Env) readStruct(v starlark.Value, into reflect.Value) error {
	entries, ok := v.(starlark.IterableMapping)
	if !ok {
		return wrongType("a "+into.Type().Name(), v)
	}
	for _, entry := range entries.Items() {
		name, _ := starlark.AsString(entry[0])
		m, err := classOf(into.Type()).member(name)
		if err == nil && m.index == nil {
			err = errors.New("can be read but not set")
		} else if err == nil {
			err = e.fromScript(entry[1], into.FieldByIndex(m.index))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// readFunc stores a Go function that calls a script's function, converting its arguments and its result.
func (e *Env) readFunc(v starlark.Value, into reflect.Value) error {
	fn, ok := v.(starlark.Callable)
	if !ok {
		return wrongType("a function", v)
	}
	t := into.Type()
	call := e.call
	if e.host != nil {
		// Changes to the variables that the function closes over would not rewind.
		if err := limits.Freeze(fn); err != nil {
			return err
		}
		owner := e.host.running
		call = func(fn starlark.Value, args starlark.Tuple) (starlark.Value, error) {
			return e.host.run(owner, fn, args)
		}
	}
	into.Set(reflect.MakeFunc(t, func(in []reflect.Value) []reflect.Value {
		out := make([]reflect.Value, t.NumOut())
		for i := range out {
			out[i] = reflect.New(t.Out(i)).Elem()
		}
		var result starlark.Value
		args, err := e.allToScript(in)
		if err == nil {
			result, err = call(fn, args)
		}
		if err == nil && len(out) > 0 && t.Out(0) != errorType {
			if t.Out(0).Kind() == reflect.Bool {
				result = result.Truth()
			}
			if err = e.fromScript(result, out[0]); err != nil {
				err = fmt.Errorf("the result of %s %w", fn.Name(), err)
			}
		}
		if last := len(out) - 1; err != nil && last >= 0 && t.Out(last) == errorType {
			out[last].Set(reflect.ValueOf(err))
		} else if err != nil {
			e.reportCallbackError(err)
		}
		return out
	}))
	return nil
}
