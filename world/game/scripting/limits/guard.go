package limits

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// GuardName is a built-in that no script can spell.
const GuardName = "*"

// guard is put, with an operator, before parts of a script that need checking. An operator costs far less than a call.
type guard struct{ starlark.Value }

// The guard's operators.
const (
	asFactor    = syntax.STAR
	asLoop      = syntax.PLUS
	asReceiver  = syntax.MINUS
	asFormatted = syntax.PERCENT
)

func (guard) Binary(op syntax.Token, v starlark.Value, _ starlark.Side) (starlark.Value, error) {
	switch _, isFloat := v.(starlark.Float); {
	case op == asLoop:
		return stepwise(v), nil
	case op == asReceiver:
		return guardText(v), nil
	case op == asFormatted:
		return formatted{v}, nil
	case isFloat:
		return v, nil
	}
	return repeated{v}, nil
}

func guarded(op syntax.Token, e syntax.Expr, at syntax.Position) syntax.Expr {
	return &syntax.BinaryExpr{X: &syntax.Ident{NamePos: at, Name: GuardName}, OpPos: at, Op: op, Y: e}
}

// Rewrite rewrites a script so that no one step of it takes too much, and so that every loop has a place to name.
func Rewrite(file *syntax.File) {
	var rewrites []func()
	put := func(op syntax.Token, e *syntax.Expr) {
		rewrites = append(rewrites, func() { *e = guarded(op, *e, syntax.Start(*e)) })
	}
	block := func(statements *[]syntax.Stmt) {
		rewrites = append(rewrites, func() { *statements = placeLoops(*statements) })
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.BinaryExpr:
			if node.Op == syntax.STAR && !harmless(node.X) && !harmless(node.Y) {
				put(asFactor, &node.Y)
			} else if node.Op == syntax.PERCENT && !isLiteral(node.Y) {
				node.Op = syntax.STAR
				put(asFormatted, &node.Y)
			}
		case *syntax.AssignStmt:
			if node.Op == syntax.STAR_EQ && !harmless(node.RHS) {
				put(asFactor, &node.RHS)
			} else if node.Op == syntax.PERCENT_EQ && !isLiteral(node.RHS) {
				node.Op = syntax.STAR_EQ
				put(asFormatted, &node.RHS)
			}
		case *syntax.DotExpr:
			if multiplies(node.Name.Name) {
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

// harmless says whether a factor is a number that cannot make much of anything.
func harmless(factor syntax.Expr) bool {
	literal, ok := factor.(*syntax.Literal)
	return ok && (literal.Token == syntax.FLOAT || literal.Value == int64(2))
}

func isLiteral(e syntax.Expr) bool {
	_, ok := e.(*syntax.Literal)
	return ok
}

// placeLoops puts an operation that does nothing at the start of each while. A step that cannot fail, such as
// testing True, has no place of its own, and is blamed on the last one before it that has.
func placeLoops(statements []syntax.Stmt) (placed []syntax.Stmt) {
	for _, statement := range statements {
		if loop, ok := statement.(*syntax.WhileStmt); ok {
			placed = append(placed, &syntax.ExprStmt{X: guarded(asLoop, &syntax.Ident{NamePos: loop.While, Name: GuardName}, loop.While)})
		}
		placed = append(placed, statement)
	}
	return placed
}
