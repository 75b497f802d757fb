package limits

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// GuardName is the name of the guard in Builtins. It is not an identifier, so no script can use or replace it.
const GuardName = "*"

// guard is the value that Rewrite puts, with an operator, in front of each expression that needs a check. For example,
// a * b becomes a * (guard * b). An operator is used because it costs far less than a call.
type guard struct{ starlark.Value }

// The operator after the guard says what the guarded expression is: the right side of a *, the sequence of a for loop,
// the receiver of a text method, or the right side of a %.
const (
	asFactor    = syntax.STAR
	asLoop      = syntax.PLUS
	asReceiver  = syntax.MINUS
	asFormatted = syntax.PERCENT
)

func (guard) Binary(op syntax.Token, v starlark.Value, _ starlark.Side) (starlark.Value, error) {
	switch _, isFloat := v.(starlark.Float); {
	case op == asLoop:
		return unguardRange(v), nil
	case op == asReceiver:
		return guardText(v), nil
	case op == asFormatted:
		return formatOperand{v}, nil
	case isFloat:
		return v, nil
	}
	return factor{v}, nil
}

// guarded returns the expression `guard op e`.
func guarded(op syntax.Token, e syntax.Expr, at syntax.Position) syntax.Expr {
	return &syntax.BinaryExpr{X: &syntax.Ident{NamePos: at, Name: GuardName}, OpPos: at, Op: op, Y: e}
}

// Rewrite puts guards into a script, so that no single step can take too much memory, and so that a stopped loop can
// report its line.
func Rewrite(file *syntax.File) {
	var rewrites []func()
	put := func(op syntax.Token, e *syntax.Expr) {
		rewrites = append(rewrites, func() { *e = guarded(op, *e, syntax.Start(*e)) })
	}
	block := func(statements *[]syntax.Stmt) {
		rewrites = append(rewrites, func() { *statements = markLoops(*statements) })
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.BinaryExpr:
			if node.Op == syntax.STAR && !isSmallLiteral(node.X) && !isSmallLiteral(node.Y) {
				put(asFactor, &node.Y)
			} else if node.Op == syntax.PERCENT && !isLiteral(node.Y) {
				node.Op = syntax.STAR
				put(asFormatted, &node.Y)
			}
		case *syntax.AssignStmt:
			if node.Op == syntax.STAR_EQ && !isSmallLiteral(node.RHS) {
				put(asFactor, &node.RHS)
			} else if node.Op == syntax.PERCENT_EQ && !isLiteral(node.RHS) {
				node.Op = syntax.STAR_EQ
				put(asFormatted, &node.RHS)
			}
		case *syntax.DotExpr:
			if canExpandText(node.Name.Name) {
				put(asReceiver, &node.X)
			}
		case *syntax.ForClause:
			put(asLoop, &node.X)
		case *syntax.ForStmt:
			put(asLoop, &node.X)
			block(&node.Body)
		case *syntax.WhileStmt:
			block(&node.Body)
		case *syntax.DefStmt:
			block(&node.Body)
		case *syntax.IfStmt:
			block(&node.True)
			block(&node.False)
		case *syntax.File:
			block(&node.Stmts)
		}
		return true
	})
	for _, rewrite := range rewrites {
		rewrite()
	}
}

// isSmallLiteral says whether a factor is a float literal or 2. Multiplying by those cannot make anything huge, so it
// needs no guard.
func isSmallLiteral(factor syntax.Expr) bool {
	literal, ok := factor.(*syntax.Literal)
	return ok && (literal.Token == syntax.FLOAT || literal.Value == int64(2))
}

func isLiteral(e syntax.Expr) bool {
	_, ok := e.(*syntax.Literal)
	return ok
}

// markLoops puts an operation with no effect in front of each while loop. Starlark records no position for a step that
// cannot fail, such as testing True, and reports the last recorded position instead. Without the extra operation, a
// stopped `while True` would report an earlier line.
func markLoops(statements []syntax.Stmt) (placed []syntax.Stmt) {
	for _, statement := range statements {
		if loop, ok := statement.(*syntax.WhileStmt); ok {
			placed = append(placed, &syntax.ExprStmt{X: guarded(asLoop, &syntax.Ident{NamePos: loop.While, Name: GuardName}, loop.While)})
		}
		placed = append(placed, statement)
	}
	return placed
}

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
