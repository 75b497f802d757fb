package limits

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

const (
	// MaxItemsPerStep is how many items a single step may make or go through.
	MaxItemsPerStep = 1 << 25
	// MaxTextBytes is the size of the longest text that a single step may make.
	MaxTextBytes  = 1 << 30
	maxNumberBits = 1 << 22
)

var (
	errHuge       = fmt.Errorf("one step may make or read at most %d items", MaxItemsPerStep)
	errHugeNumber = fmt.Errorf("a product has at most %d bits", maxNumberBits)
)

// numberRange is the set of methods of Starlark's own range value, whose type is not exported.
type numberRange interface {
	starlark.Sliceable
	starlark.Container
	starlark.Comparable
	starlark.Iterable
}

// hugeRange is a range with more than MaxItemsPerStep items. Only a for loop may iterate over it. Anything else would
// take all its items in one step, so it stops the script.
type hugeRange struct {
	numberRange
	thread *starlark.Thread
}

const hugeRangeType = "huge range"

func guardRange(numbers starlark.Value, thread *starlark.Thread) starlark.Value {
	if starlark.Len(numbers) > MaxItemsPerStep {
		return &hugeRange{numbers.(numberRange), thread}
	}
	return numbers
}

// unguardRange returns the plain range inside a hugeRange, for a user that takes one item in each step. Other values
// pass unchanged.
func unguardRange(v starlark.Value) starlark.Value {
	if r, huge := v.(*hugeRange); huge {
		return r.numberRange
	}
	return v
}

// Type must not be "range": Starlark would compare a plain range with this value as if both had the same Go type, and
// panic.
func (*hugeRange) Type() string { return hugeRangeType }

func (r *hugeRange) Iterate() starlark.Iterator {
	r.thread.Cancel(errHuge.Error()) // An iterator has no other way to fail.
	return starlark.Tuple{}.Iterate()
}

func (r *hugeRange) Slice(start, end, step int) starlark.Value {
	return guardRange(r.numberRange.Slice(start, end, step), r.thread)
}

func (r *hugeRange) CompareSameType(op syntax.Token, other starlark.Value, depth int) (bool, error) {
	return r.numberRange.CompareSameType(op, unguardRange(other), depth)
}

// factor wraps the right side of a *, so that the size of the product is checked before it is made.
type factor struct{ starlark.Value }

func (r factor) Binary(op syntax.Token, left starlark.Value, _ starlark.Side) (starlark.Value, error) {
	times, items := left, r.Value
	if _, counts := items.(starlark.Int); counts {
		times, items = items, left
	}
	if a, isInt := items.(starlark.Int); isInt {
		if b, isInt := times.(starlark.Int); isInt && longBits(a)+longBits(b) > maxNumberBits {
			return nil, errHugeNumber
		}
	} else if length := starlark.Len(items); length > 0 {
		if n, ok := times.(starlark.Int); ok && float64(n.Float())*float64(length) > MaxItemsPerStep {
			return nil, errHuge
		}
	}
	return starlark.Binary(op, left, r.Value)
}

// formatOperand wraps the right side of a %, so that the size of the text is checked before it is made. Rewrite turns
// the % into a *, because a string would otherwise format the wrapper itself.
type formatOperand struct{ starlark.Value }

func (f formatOperand) Binary(_ syntax.Token, left starlark.Value, _ starlark.Side) (starlark.Value, error) {
	if format, isText := left.(starlark.String); isText {
		if err := checkPercent(string(format), f.Value); err != nil {
			return nil, err
		}
	}
	return starlark.Binary(syntax.PERCENT, left, f.Value)
}
