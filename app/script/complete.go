package script

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// Completion is one way to finish the word at the cursor.
type Completion struct {
	// Text takes the word's place. Signature is how the member is written, with its arguments.
	Text, Signature, Help string
}

var (
	wordAtEnd = regexp.MustCompile(`[\pL\pN_]*$`)
	// nameAtEnd matches an open string that names an entity or a component.
	nameAtEnd = regexp.MustCompile(`\b(Find|FindAll|With|(?:Add|Get|Remove)Component)\(\s*["']([^"'\\]*)$`)
)

// Complete lists, by name, the ways to finish the text before the cursor. Each replaces the text
// from the byte offset start. It runs nothing: types come from the registry.
func (s *Session) Complete(before string) (start int, found []Completion) {
	var typed string
	if match := nameAtEnd.FindStringSubmatch(before); match != nil {
		typed, found = match[2], s.quotable(match[1])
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

// blankStrings keeps the text's length, and hides what its strings hold.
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
	operand, _ := dialect.ParseExpr("", text[start:], 0)
	return operand
}

func plain(names []string) (found []Completion) {
	for _, name := range names {
		found = append(found, Completion{Text: name, Signature: name})
	}
	return found
}

func (c *class) completions() (found []Completion) {
	for _, name := range c.names {
		found = append(found, Completion{name, c.members[name].signature, c.members[name].help})
	}
	return found
}

func (s *Session) quotable(function string) (found []Completion) {
	if function == "Find" {
		return plain(entityNames(s.env.scene()))
	}
	for _, t := range scene.Types() {
		found = append(found, Completion{t.Name, t.Name, t.Help})
	}
	return found
}

func (s *Session) names() []Completion {
	found := classOf(Functions.GoType).completions()
	for _, c := range field.Classes() {
		if s.env.globals.Has(c.Name) {
			found = append(found, Completion{c.Name, c.Name, c.Help})
		}
	}
	return slices.Concat(found, plain(s.globals.Keys()), plain(builtins()))
}

func (s *Session) membersOf(operand syntax.Expr) (found []Completion) {
	if c, _ := s.infer(operand); c != nil {
		found = c.completions()
	}
	if name, ok := operand.(*syntax.Ident); ok {
		if value, ok := s.globals[name.Name].(starlark.HasAttrs); ok {
			found = append(found, plain(value.AttrNames())...)
		}
	}
	return found
}

// infer finds the class of an expression, or of its items if it is a list. Calling a method gives what naming it does.
func (s *Session) infer(x syntax.Expr) (itself, items *class) {
	switch x := x.(type) {
	case *syntax.ParenExpr:
		return s.infer(x.X)
	case *syntax.IndexExpr:
		_, items := s.infer(x.X)
		return items, nil
	case *syntax.Ident:
		return classesOfValue(s.globals[x.Name])
	case *syntax.DotExpr:
		if name, ok := x.X.(*syntax.Ident); ok {
			if options, ok := s.globals[name.Name].(choices); ok {
				return classesOfType(options.class.GoType)
			}
		}
		if c, _ := s.infer(x.X); c != nil && c.members[x.Name.Name] != nil {
			return classesOfType(c.members[x.Name.Name].result)
		}
	case *syntax.CallExpr:
		itself, items = s.infer(x.Fn)
		if itself == someComponent {
			return namedComponent(x.Args), nil
		} else if items == someComponent {
			return nil, namedComponent(x.Args)
		}
	}
	return itself, items
}

// someComponent is the class of a result whose type a call's first argument names.
var someComponent = new(class)

func namedComponent(args []syntax.Expr) *class {
	if len(args) > 0 {
		if literal, ok := args[0].(*syntax.Literal); ok {
			name, _ := literal.Value.(string)
			if t, err := scene.TypeNamed(name); err == nil {
				return classOf(t.GoType)
			}
		}
	}
	return nil
}

func classesOfValue(v starlark.Value) (itself, items *class) {
	switch v := v.(type) {
	case *handle:
		return v.class, nil
	case *object:
		return v.class, nil
	case *boundMethod:
		return classesOfType(v.method.result())
	case *starlark.List:
		if v.Len() > 0 {
			if _, nested := v.Index(0).(*starlark.List); !nested {
				items, _ = classesOfValue(v.Index(0))
			}
		}
	}
	return nil, items
}

func classesOfType(t reflect.Type) (itself, items *class) {
	switch {
	case t == nil, t == cellType, t == vecType:
	case t == componentType:
		return someComponent, nil
	case field.ClassOf(t) != nil:
		return classOf(t), nil
	case field.Supports(t):
	case t.Kind() == reflect.Slice:
		items, _ = classesOfType(t.Elem())
	case t.Kind() == reflect.Struct && field.ClassOf(reflect.PointerTo(t)) != nil:
		return classOf(reflect.PointerTo(t)), nil
	case t.Kind() == reflect.Pointer:
		return classesOfType(t.Elem())
	case t.Kind() == reflect.Struct:
		return classOf(t), nil
	}
	return nil, items
}
