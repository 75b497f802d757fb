package limits

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"
)

const maxFrozenDepth = 100_000

var errFreezesTooMuch = fmt.Errorf("the values that a script keeps hold at most %d items in tuples, and nest at most %d deep; "+
	"a function that calls itself must be at the top level", MaxItemsPerStep, maxFrozenDepth)

// Freeze makes values immutable, unless that would take too long. Starlark freezes a list, dict or set only once, but
// goes through a tuple or a closure again for each place that holds it. So a small value could hang the program.
func Freeze(values ...starlark.Value) error {
	meter := freezeMeter{seen: map[starlark.Value]bool{}}
	if !meter.fits(starlark.Tuple(values), 0) {
		return errFreezesTooMuch
	}
	starlark.Tuple(values).Freeze()
	return nil
}

// freezeMeter goes through a value as freezing it would, and counts the items of its tuples.
type freezeMeter struct {
	seen  map[starlark.Value]bool
	items int
}

func (m *freezeMeter) fits(v starlark.Value, depth int) bool {
	var parts starlark.Tuple
	switch v := v.(type) {
	case starlark.Tuple:
		parts = v
		m.items += len(parts)
	case *starlark.Function:
		parts = heldBy(v)
		m.items += len(parts)
	case *starlark.Builtin:
		parts = starlark.Tuple{v.Receiver()}
	case *starlark.List, *starlark.Set, *starlark.Dict:
		if !m.seen[v] {
			m.seen[v] = true
			parts = contents(v.(starlark.Iterable))
		}
	}
	if m.items > MaxItemsPerStep || depth > maxFrozenDepth {
		return false
	}
	return !slices.ContainsFunc(parts, func(part starlark.Value) bool { return !m.fits(part, depth+1) })
}

// heldBy lists a function's default arguments and the variables that it closes over. Some may be nil.
func heldBy(fn *starlark.Function) (held starlark.Tuple) {
	for i := range fn.NumParams() {
		held = append(held, fn.ParamDefault(i))
	}
	for i := range fn.NumFreeVars() {
		_, value := fn.FreeVar(i)
		held = append(held, value)
	}
	return held
}

// contents lists a collection's items, or a dict's keys and values.
func contents(items starlark.Iterable) starlark.Tuple {
	if dict, isDict := items.(*starlark.Dict); isDict {
		return slices.Concat(dict.Items()...)
	}
	return slices.Collect(starlark.Elements(items))
}
