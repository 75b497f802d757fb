package script

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A budget is checked only between the interpreter's steps, so the usual ways to build
// something huge in one step are refused before they start.

const (
	mostAtOnce = 1 << 25
	// repeatGuard is a built-in that no script can spell.
	repeatGuard = "*"
)

var errHuge = fmt.Errorf("one step may make or read at most %d items", mostAtOnce)

func init() {
	for _, name := range []string{"all", "any", "bytes", "enumerate", "list", "max", "min", "reversed", "set", "sorted", "tuple", "zip"} {
		builtin := starlark.Universe[name].(*starlark.Builtin)
		starlark.Universe[name] = starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			// zip stops with the shortest.
			if len(args) > 0 && hugeRange(args[0]) && (name != "zip" || !slices.ContainsFunc(args, func(v starlark.Value) bool { return !hugeRange(v) })) {
				return nil, fmt.Errorf("%s: %w", name, errHuge)
			}
			return builtin.CallInternal(thread, args, named)
		})
	}
	starlark.Universe[repeatGuard] = starlark.NewBuiltin(repeatGuard, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		return repeated{args[0]}, nil
	})
}

func hugeRange(v starlark.Value) bool { return starlark.Len(v) > mostAtOnce && v.Type() == "range" }

// builtins names what Starlark gives every script.
func builtins() []string {
	return slices.DeleteFunc(starlark.Universe.Keys(), func(name string) bool { return name == repeatGuard })
}

// repeated is one side of a *, for as long as that takes.
type repeated struct{ starlark.Value }

func (r repeated) Binary(op syntax.Token, other starlark.Value, _ starlark.Side) (starlark.Value, error) {
	if times, ok := other.(starlark.Int); ok && float64(times.Float())*float64(max(starlark.Len(r.Value), 0)) > mostAtOnce {
		return nil, errHuge
	}
	return starlark.Binary(op, r.Value, other)
}

// guardRepeats checks each * of a list, tuple or text that is written out. Arithmetic is left as it is, for speed.
func guardRepeats(file *syntax.File) {
	var sides []*syntax.Expr
	syntax.Walk(file, func(node syntax.Node) bool {
		if product, ok := node.(*syntax.BinaryExpr); ok && product.Op == syntax.STAR {
			if isSequence(product.X) {
				sides = append(sides, &product.X)
			} else if isSequence(product.Y) {
				sides = append(sides, &product.Y)
			}
		}
		return true
	})
	for _, side := range sides {
		at := syntax.Start(*side)
		*side = &syntax.CallExpr{Fn: &syntax.Ident{NamePos: at, Name: repeatGuard}, Lparen: at, Args: []syntax.Expr{*side}, Rparen: at}
	}
}

func isSequence(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.ListExpr, *syntax.TupleExpr, *syntax.Comprehension:
		return true
	case *syntax.Literal:
		return e.Token == syntax.STRING || e.Token == syntax.BYTES
	case *syntax.ParenExpr:
		return isSequence(e.X)
	case *syntax.BinaryExpr:
		return e.Op == syntax.STAR && (isSequence(e.Y) || isSequence(e.X))
	}
	return false
}
