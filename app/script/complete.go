package script

import (
	"image"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/scripting"
	"tilewright/world/scene"
)

// Completion is one way to finish the word at the cursor.
type Completion struct {
	// Text replaces the word. Signature is how the member is written, with its arguments.
	Text, Signature, Help string
}

var (
	wordAtEnd = regexp.MustCompile(`[\pL\pN_]*$`)
	// nameAtEnd matches an open string that names an entity or a component.
	nameAtEnd = regexp.MustCompile(`\b(Find|FindAll|With|(?:Add|Get|Remove)Component)\(\s*["']([^"'\\]*)$`)
)

// Complete lists the ways to finish the text before the cursor, sorted by name. Each one replaces the text from the
// byte offset start. Complete runs no script code: it takes types from the registry.
func (s *Session) Complete(before string) (start int, found []Completion) {
	var typed string
	if match := nameAtEnd.FindStringSubmatch(before); match != nil {
		typed, found = match[2], s.stringArguments(match[1])
	} else if !inStringOrComment(before) {
		typed = wordAtEnd.FindString(before)
		if owner, dotted := strings.CutSuffix(before[:len(before)-len(typed)], "."); dotted {
			found = s.membersOf(lastOperand(owner))
		} else {
			found = s.names()
		}
	}
	found = slices.DeleteFunc(found, func(c Completion) bool {
		return !strings.HasPrefix(strings.ToLower(c.Text), strings.ToLower(typed))
	})
	slices.SortStableFunc(found, func(a, b Completion) int { return strings.Compare(a.Text, b.Text) })
	return len(before) - len(typed), slices.CompactFunc(found, func(a, b Completion) bool { return a.Text == b.Text })
}

var closedStrings = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`)

// blankStrings replaces each closed string with as many underscores, so that brackets and quotes inside strings are
// ignored.
func blankStrings(text string) string {
	return closedStrings.ReplaceAllStringFunc(text, func(quoted string) string { return strings.Repeat("_", len(quoted)) })
}

func inStringOrComment(text string) bool {
	return strings.ContainsAny(blankStrings(text[strings.LastIndexByte(text, '\n')+1:]), `"'#`)
}

// lastOperand parses the chain of names, calls and indexes that ends a text, or gives nil.
func lastOperand(text string) syntax.Expr {
	blanked, depth, start := blankStrings(text), 0, len(text)
	for ; start > 0; start-- {
		c := blanked[start-1]
		if c == ')' || c == ']' {
			depth++
		} else if depth > 0 && (c == '(' || c == '[') {
			depth--
		} else if depth == 0 && c < 0x80 && c != '.' && wordAtEnd.FindString(string(c)) == "" {
			break
		}
	}
	operand, _ := scripting.Dialect.ParseExpr("", text[start:], 0)
	return operand
}

func nameCompletions(names []string) (found []Completion) {
	for _, name := range names {
		found = append(found, Completion{Text: name, Signature: name})
	}
	return found
}

func memberCompletions(t reflect.Type) (found []Completion) {
	for _, m := range scripting.Members(t) {
		found = append(found, Completion{m.Name, m.Signature, m.Help})
	}
	return found
}

// stringArguments lists the entity names or component types that a function's string argument can be.
func (s *Session) stringArguments(function string) (found []Completion) {
	if function == "Find" {
		return nameCompletions(scripting.EntityNames(s.editor.Scene))
	}
	for _, t := range scene.Types() {
		found = append(found, Completion{t.Name, t.Name, t.Help})
	}
	return found
}

// names lists the global names, with help for those that the registry declares.
func (s *Session) names() []Completion {
	found := memberCompletions(scripting.Functions.GoType)
	for _, c := range field.Classes() {
		if s.env.Global(c.Name) != nil {
			found = append(found, Completion{c.Name, c.Name, c.Help})
		}
	}
	return append(found, nameCompletions(scripting.Names(s.globals))...)
}

// membersOf lists what can follow an expression and a dot.
func (s *Session) membersOf(operand syntax.Expr) (found []Completion) {
	if t := classType(s.infer(operand)); t != nil {
		found = memberCompletions(t)
	}
	if name, ok := operand.(*syntax.Ident); ok {
		if value, ok := s.globals[name.Name].(starlark.HasAttrs); ok {
			found = append(found, nameCompletions(value.AttrNames())...)
		}
	}
	return found
}

// infer works out the Go type of an expression without running it, or returns nil. A method has the type of its result.
func (s *Session) infer(x syntax.Expr) reflect.Type {
	switch x := x.(type) {
	case *syntax.ParenExpr:
		return s.infer(x.X)
	case *syntax.IndexExpr:
		return itemType(s.infer(x.X))
	case *syntax.Ident:
		return typeOfValue(s.globals[x.Name])
	case *syntax.DotExpr:
		if name, ok := x.X.(*syntax.Ident); ok {
			if options, ok := s.globals[name.Name].(scripting.Choices); ok {
				return options.Class.GoType
			}
		}
		if t := classType(s.infer(x.X)); t != nil && scripting.Members(t)[x.Name.Name] != nil {
			return scripting.Members(t)[x.Name.Name].Result
		}
	case *syntax.CallExpr:
		result := s.infer(x.Fn)
		if result == componentType {
			return namedComponent(x.Args)
		}
		if itemType(result) == componentType {
			return listOf(namedComponent(x.Args))
		}
		return result
	}
	return nil
}

// namedComponent is the type of component that a call's first argument names, as in GetComponent("Tilemap"), or nil.
func namedComponent(args []syntax.Expr) reflect.Type {
	if len(args) > 0 {
		if literal, ok := args[0].(*syntax.Literal); ok {
			name, _ := literal.Value.(string)
			if t, err := scene.TypeNamed(name); err == nil {
				return t.GoType
			}
		}
	}
	return nil
}

// typeOfValue is the Go type that a global stands for. A list is taken to hold values like its first.
func typeOfValue(v starlark.Value) reflect.Type {
	if list, ok := v.(*starlark.List); ok && list.Len() > 0 {
		return listOf(scripting.GoType(list.Index(0)))
	}
	return scripting.GoType(v)
}

func listOf(item reflect.Type) reflect.Type {
	if item == nil {
		return nil
	}
	return reflect.SliceOf(item)
}

func itemType(list reflect.Type) reflect.Type {
	if list == nil || list.Kind() != reflect.Slice {
		return nil
	}
	return list.Elem()
}

// classType is the type whose members a script sees on a value of type t, or nil if the value reaches it as plain data.
func classType(t reflect.Type) reflect.Type {
	switch {
	case t == nil, t == reflect.TypeFor[image.Point](), t == reflect.TypeFor[fixed.Vec]():
		return nil
	case field.ClassOf(t) != nil:
		return t
	case field.Supports(t):
		return nil
	case t.Kind() == reflect.Pointer:
		return classType(t.Elem())
	case t.Kind() != reflect.Struct:
		return nil
	case field.ClassOf(reflect.PointerTo(t)) != nil:
		return reflect.PointerTo(t)
	}
	return t
}
