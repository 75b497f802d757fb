package script

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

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
	inference := scripting.Inference{TypeOfName: func(name *syntax.Ident) reflect.Type { return scripting.GoType(s.globals[name.Name]) }}
	if t := scripting.ClassType(inference.TypeOf(operand)); t != nil {
		found = memberCompletions(t)
	}
	if name, ok := operand.(*syntax.Ident); ok {
		if value, ok := s.globals[name.Name].(starlark.HasAttrs); ok {
			found = append(found, nameCompletions(value.AttrNames())...)
		}
	}
	return found
}
