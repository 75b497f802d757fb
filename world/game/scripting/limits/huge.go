package limits

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

const (
	MostAtOnce     = 1 << 25
	MostTextBytes  = 1 << 30
	mostNumberBits = 1 << 22
)

var (
	errHuge       = fmt.Errorf("one step may make or read at most %d items", MostAtOnce)
	errHugeNumber = fmt.Errorf("a product has at most %d bits", mostNumberBits)
)

// numberRange is what range gives.
type numberRange interface {
	starlark.Sliceable
	starlark.Container
	starlark.Comparable
	starlark.Iterable
}

// hugeRange is a range that only a loop may go through. Any other use would take it all in one step, and stops the script.
type hugeRange struct {
	numberRange
	thread *starlark.Thread
}

func guardRange(numbers starlark.Value, thread *starlark.Thread) starlark.Value {
	if starlark.Len(numbers) > MostAtOnce {
		return &hugeRange{numbers.(numberRange), thread}
	}
	return numbers
}

func isHugeRange(v starlark.Value) bool {
	_, huge := v.(*hugeRange)
	return huge
}

// stepwise is a value for something that takes its items one step at a time.
func stepwise(v starlark.Value) starlark.Value {
	if r, huge := v.(*hugeRange); huge {
		return r.numberRange
	}
	return v
}

// Type is not "range", since one of those would take this for its own kind in a comparison.
func (*hugeRange) Type() string { return "huge range" }

func (r *hugeRange) Iterate() starlark.Iterator {
	r.thread.Cancel(errHuge.Error()) // An iterator has no other way to fail.
	return starlark.Tuple{}.Iterate()
}

func (r *hugeRange) Slice(start, end, step int) starlark.Value {
	return guardRange(r.numberRange.Slice(start, end, step), r.thread)
}

func (r *hugeRange) CompareSameType(op syntax.Token, other starlark.Value, depth int) (bool, error) {
	return r.numberRange.CompareSameType(op, stepwise(other), depth)
}

// repeated is the right side of a *, for as long as that takes.
type repeated struct{ starlark.Value }

func (r repeated) Binary(op syntax.Token, left starlark.Value, _ starlark.Side) (starlark.Value, error) {
	times, items := left, r.Value
	if _, counts := items.(starlark.Int); counts {
		times, items = items, left
	}
	if a, isInt := items.(starlark.Int); isInt {
		if b, isInt := times.(starlark.Int); isInt && longBits(a)+longBits(b) > mostNumberBits {
			return nil, errHugeNumber
		}
	} else if length := starlark.Len(items); length > 0 {
		if n, ok := times.(starlark.Int); ok && float64(n.Float())*float64(length) > MostAtOnce {
			return nil, errHuge
		}
	}
	return starlark.Binary(op, left, r.Value)
}

// formatted is the right side of a %, for as long as that takes. A text would take it for its argument, so it comes after a * instead.
type formatted struct{ starlark.Value }

func (f formatted) Binary(_ syntax.Token, left starlark.Value, _ starlark.Side) (starlark.Value, error) {
	if format, isText := left.(starlark.String); isText {
		if err := checkPercent(string(format), f.Value); err != nil {
			return nil, err
		}
	}
	return starlark.Binary(syntax.PERCENT, left, f.Value)
}
