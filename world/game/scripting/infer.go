package scripting

import (
	"reflect"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"tilewright/world/field"
	"tilewright/world/game/scripting/limits"
	"tilewright/world/scene"
)

// Inference works out the Go types of expressions from the registry, without running them.
type Inference struct {
	// TypeOfName returns the type of a variable or a global, or nil if that is not known.
	TypeOfName func(*syntax.Ident) reflect.Type

	known map[syntax.Expr]reflect.Type
}

// TypeOf returns the type of an expression, or nil if that is not known. A method has the type of its result.
func (in *Inference) TypeOf(x syntax.Expr) reflect.Type {
	if in.known == nil {
		in.known = map[syntax.Expr]reflect.Type{}
	}
	if _, seen := in.known[x]; !seen {
		in.known[x] = nil // This ends the search for a variable that is defined by itself.
		in.known[x] = in.infer(x)
	}
	return in.known[x]
}

func (in *Inference) infer(x syntax.Expr) reflect.Type {
	switch x := x.(type) {
	case *syntax.ParenExpr:
		return in.TypeOf(x.X)
	case *syntax.BinaryExpr:
		if guard, ok := x.X.(*syntax.Ident); ok && guard.Name == limits.GuardName {
			return in.TypeOf(x.Y)
		}
	case *syntax.IndexExpr:
		return itemType(in.TypeOf(x.X))
	case *syntax.Ident:
		return in.TypeOfName(x)
	case *syntax.DotExpr:
		owner := in.TypeOf(x.X)
		if m := memberOf(owner, x.Name.Name); m != nil {
			return m.Result
		}
		if c := field.ClassOf(owner); c != nil && c.Options() != nil {
			return owner
		}
	case *syntax.CallExpr:
		result := in.TypeOf(x.Fn)
		if result == componentType {
			return namedComponent(x)
		}
		if itemType(result) == componentType {
			return listOf(namedComponent(x))
		}
		return result
	}
	return nil
}

// memberOf returns the member that scripts reach by a name on a value of a type, or nil.
func memberOf(t reflect.Type, name string) *Member {
	if t = ClassType(t); t == nil {
		return nil
	}
	if m := Members(t)[name]; m != nil || t != Type.GoType {
		return m
	}
	return Members(entityType)[name]
}

// namedComponent is the type of component that a call's first argument names, as in GetComponent("Tilemap"), or nil.
func namedComponent(call *syntax.CallExpr) reflect.Type {
	if name, ok := textOf(argument(call, 0, "type")); ok {
		if t, err := scene.TypeNamed(name); err == nil {
			return t.GoType
		}
	}
	return nil
}

// keywordOf splits an argument such as at = (1, 2). The name is nil for an argument that has none.
func keywordOf(arg syntax.Expr) (name *syntax.Ident, value syntax.Expr) {
	if pair, ok := arg.(*syntax.BinaryExpr); ok && pair.Op == syntax.EQ {
		return pair.X.(*syntax.Ident), pair.Y
	}
	return nil, arg
}

// argument returns what a call gives for the parameter with an index and a name, or nil.
func argument(call *syntax.CallExpr, index int, name string) syntax.Expr {
	for i, arg := range call.Args {
		if keyword, value := keywordOf(arg); keyword == nil && i == index || keyword != nil && keyword.Name == name {
			return value
		}
	}
	return nil
}

// textOf returns the text of a string literal.
func textOf(x syntax.Expr) (text string, ok bool) {
	if literal, isLiteral := x.(*syntax.Literal); isLiteral && literal.Token == syntax.STRING {
		text, ok = literal.Value.(string)
	}
	return text, ok
}

// GoType is the Go type that a script's value stands for, or for a method the type of its result. A list is taken to
// hold values like its first. It is nil for Starlark's other values.
func GoType(v starlark.Value) reflect.Type {
	switch v := v.(type) {
	case *handle:
		return v.class.goType
	case *object:
		return v.class.goType
	case *boundMethod:
		return v.method.result()
	case Choices:
		return v.Class.GoType
	case *starlark.List:
		if v.Len() > 0 && v.Index(0).Type() != "list" { // A list may hold itself.
			return listOf(GoType(v.Index(0)))
		}
	}
	return nil
}

func listOf(item reflect.Type) reflect.Type {
	if item == nil {
		return nil
	}
	return reflect.SliceOf(item)
}

func itemType(list reflect.Type) reflect.Type {
	if list == nil || list.Kind() != reflect.Slice || field.Supports(list) {
		return nil
	}
	return list.Elem()
}

// ClassType is the type whose members a script sees on a value of type t, or nil if the value reaches it as plain data.
func ClassType(t reflect.Type) reflect.Type {
	switch c := field.ClassOf(t); {
	case t == nil, t == cellType, t == vecType, t.Implements(starlarkType):
		return nil
	case c != nil && c.Options() != nil && len(c.Members) == 0:
		return nil
	case c != nil:
		return t
	case field.Supports(t):
		return nil
	case t.Kind() == reflect.Pointer:
		return ClassType(t.Elem())
	case t.Kind() != reflect.Struct:
		return nil
	case field.ClassOf(reflect.PointerTo(t)) != nil:
		return reflect.PointerTo(t)
	}
	return t
}
