package scripting

import (
	"reflect"

	"go.starlark.net/starlark"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// directCall calls a method without reflection, which is several times quicker. It returns false for arguments that
// are wrong or unusual, and leaves those to the general way.
type directCall func(receiver reflect.Value, args starlark.Tuple) (result starlark.Value, called bool)

// directCallOf returns nil, unless a method has one of the signatures that scripts use in every step.
func directCallOf(fn reflect.Value) directCall {
	switch call := fn.Interface().(type) {
	case func(*scene.Entity) fixed.Vec:
		return getter(call, pairOf)
	case func(*play.Time) float64:
		return getter(call, func(n float64) starlark.Value { return starlark.Float(n) })
	case func(*scene.Entity, fixed.Vec):
		return func(receiver reflect.Value, args starlark.Tuple) (starlark.Value, bool) {
			if len(args) != 1 {
				return nil, false
			}
			pair, _ := args[0].(starlark.Tuple)
			if len(pair) != 2 {
				return nil, false
			}
			point, err := pointOf(pair[0], pair[1])
			if err == nil {
				call(receiver.Interface().(*scene.Entity), point)
			}
			return starlark.None, err == nil
		}
	}
	return nil
}

func getter[Receiver, Result any](get func(Receiver) Result, convert func(Result) starlark.Value) directCall {
	return func(receiver reflect.Value, args starlark.Tuple) (starlark.Value, bool) {
		if len(args) > 0 {
			return nil, false
		}
		return convert(get(receiver.Interface().(Receiver))), true
	}
}

func pairOf(v fixed.Vec) starlark.Value {
	return starlark.Tuple{starlark.Float(v.X.Decimal()), starlark.Float(v.Y.Decimal())}
}

func pointOf(x, y starlark.Value) (fixed.Vec, error) {
	var parts [2]fixed.Num
	for i, part := range [2]starlark.Value{x, y} {
		n, isNumber := starlark.AsFloat(part)
		if !isNumber {
			return fixed.Vec{}, wrongType("a pair of numbers", starlark.Tuple{x, y})
		}
		var err error
		if parts[i], err = field.NumberOf(n).AsNum(); err != nil {
			return fixed.Vec{}, err
		}
	}
	return fixed.Vec{X: parts[0], Y: parts[1]}, nil
}
