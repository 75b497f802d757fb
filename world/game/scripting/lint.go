package scripting

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"tilewright/world/field"
	"tilewright/world/game/sound"
	"tilewright/world/play"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// findings are the mistakes in some scripts' source, and what is needed to find the rest.
type findings struct {
	errs []error
	// actions are the actions that are asked for. Whether they exist depends on the project and on other scripts.
	actions []Literal
	// sounds are the files given to Sound.Play and Music.Play. Where they are depends on the scene.
	sounds []Literal
	// bound are the actions that Game.Bind adds. bindsAny means that it adds some whose names are not written out.
	bound    []string
	bindsAny bool
}

// maxFindings keeps the list of a script's mistakes short enough to read.
const maxFindings = 20

func (f *findings) report(at syntax.Position, err error) {
	if err != nil && len(f.errs) < maxFindings {
		f.errs = append(f.errs, errorAt(at, err))
	}
}

// linter finds the names in one file that would fail if their line ran: of components, fields, members and arguments.
// It says nothing where it is not sure of a value's type.
type linter struct {
	*findings
	Inference
	globals starlark.StringDict
	// fields are those that self has. It is nil unless the file is a Script's own.
	fields *types.Class

	// variables holds how each variable gets its value, by the place where it is first given one.
	variables map[*syntax.Ident]variable
	// probed holds the names that are given to hasattr, and so may be meant to be missing.
	probed map[string]bool
}

// variable says where a variable's only value comes from. It is empty for one that may hold several things.
type variable struct {
	value, itemOf syntax.Expr
	isSelf        bool
}

// lint adds a file's mistakes to the findings. fields is nil for an editor script and for a file that is only loaded.
func (f *findings) lint(file *syntax.File, globals starlark.StringDict, fields *types.Class) {
	l := &linter{findings: f, globals: globals, fields: fields, variables: map[*syntax.Ident]variable{}, probed: map[string]bool{}}
	l.TypeOfName = l.typeOfName
	if fields != nil {
		l.noteSelves(file)
	}
	syntax.Walk(file, l.noteVariables)
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.DotExpr:
			l.report(node.Dot, l.checkMember(node))
		case *syntax.CallExpr:
			l.checkCall(node)
		}
		return len(f.errs) < maxFindings
	})
}

// firstBinding returns the place where a variable is first given a value, or nil if the name is not a variable's.
func firstBinding(name *syntax.Ident) *syntax.Ident {
	if binding, ok := name.Binding.(*resolve.Binding); ok {
		return binding.First
	}
	return nil
}

func isNamed(x syntax.Expr, name string) bool {
	ident, ok := x.(*syntax.Ident)
	return ok && ident.Name == name
}

// noteSelves finds the parameters that hold the Script: a top-level function's first, if it is named self and no call
// gives it anything else.
func (l *linter) noteSelves(file *syntax.File) {
	givenOther := map[string]bool{}
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && !isNamed(argument(call, 0, "self"), "self") {
			if called, ok := call.Fn.(*syntax.Ident); ok {
				givenOther[called.Name] = true
			}
		}
		return true
	})
	for _, statement := range file.Stmts {
		if def, ok := statement.(*syntax.DefStmt); ok && len(def.Params) > 0 && isNamed(def.Params[0], "self") && !givenOther[def.Name.Name] {
			l.variables[def.Params[0].(*syntax.Ident)] = variable{isSelf: true}
		}
	}
}

func (l *linter) noteVariables(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.AssignStmt:
		if node.Op == syntax.EQ {
			l.assign(node.LHS, variable{value: node.RHS})
		} else {
			l.assign(node.LHS, variable{})
		}
	case *syntax.ForStmt:
		l.assign(node.Vars, variable{itemOf: node.X})
	case *syntax.ForClause:
		l.assign(node.Vars, variable{itemOf: node.X})
	case *syntax.DefStmt:
		l.assign(node.Name, variable{})
	case *syntax.LoadStmt:
		for _, name := range node.To {
			l.assign(name, variable{})
		}
	case *syntax.CallExpr:
		if name, ok := textOf(argument(node, 1, "")); ok && isBuiltIn(node.Fn, "hasattr") {
			l.probed[name] = true
		}
	}
	return true
}

// assign notes that a target is given a value. Nothing is known of a variable that is given a second.
func (l *linter) assign(target syntax.Expr, from variable) {
	var unpacked []syntax.Expr
	switch target := target.(type) {
	case *syntax.Ident:
		if firstBinding(target) != target {
			from = variable{}
		}
		l.variables[firstBinding(target)] = from
	case *syntax.ParenExpr:
		l.assign(target.X, from)
	case *syntax.TupleExpr:
		unpacked = target.List
	case *syntax.ListExpr:
		unpacked = target.List
	}
	for _, part := range unpacked {
		l.assign(part, variable{})
	}
}

// global returns the value that a name starts with, or nil if the expression is anything else.
func (l *linter) global(x syntax.Expr) starlark.Value {
	if name, ok := x.(*syntax.Ident); ok && isBuiltIn(name, name.Name) {
		return l.globals[name.Name]
	}
	return nil
}

func (l *linter) typeOfName(name *syntax.Ident) reflect.Type {
	v := l.variables[firstBinding(name)]
	switch _, isChoices := l.global(v.value).(Choices); {
	case v.isSelf:
		return Type.GoType
	case v.value != nil && !isChoices:
		return l.TypeOf(v.value)
	case v.itemOf != nil:
		return itemType(l.TypeOf(v.itemOf))
	}
	return GoType(l.global(name))
}

// checkMember says why the name after a dot does not exist, or returns nil.
func (l *linter) checkMember(dot *syntax.DotExpr) error {
	name, t := dot.Name.Name, ClassType(l.TypeOf(dot.X))
	if l.probed[name] {
		return nil
	}
	switch global := l.global(dot.X).(type) {
	case Choices:
		_, err := global.Attr(name)
		return err
	case *object:
		if l.fields != nil { // A file that is only loaded may also hold functions for editor scripts.
			_, err := global.member(name)
			return err
		}
	}
	if t == nil || memberOf(t, name) != nil {
		return nil
	}
	if t != Type.GoType {
		return field.Unknown("field", name, classOf(t).names)
	}
	self, isName := dot.X.(*syntax.Ident)
	if !isName || !l.variables[firstBinding(self)].isSelf || l.fields.Field(name) != nil {
		return nil // Another Script may declare any field.
	}
	return field.Unknown("field", name, slices.Concat(classOf(t).names, entityClass().names, l.fields.FieldNames()))
}

// calledMethod returns the method that a call surely calls, with the type that has it, or nil.
func (l *linter) calledMethod(call *syntax.CallExpr) (owner reflect.Type, _ *method) {
	if bound, ok := l.global(call.Fn).(*boundMethod); ok {
		return Functions.GoType, bound.method
	}
	dot, ok := call.Fn.(*syntax.DotExpr)
	if !ok {
		return nil, nil
	}
	owner = l.TypeOf(dot.X)
	// Scripts cannot make objects with methods, so whatever has a GetComponent is an entity.
	if owner == nil && slices.Contains([]string{"AddComponent", "GetComponent", "RemoveComponent"}, dot.Name.Name) {
		owner = entityType
	}
	if m := memberOf(owner, dot.Name.Name); m != nil {
		return owner, m.method
	}
	return nil, nil
}

func (l *linter) checkCall(call *syntax.CallExpr) {
	owner, m := l.calledMethod(call)
	if m == nil || m.err != nil {
		return
	}
	var component *scene.Type
	for i, p := range m.params {
		given := argument(call, i, p.Name)
		text, isText := textOf(given)
		switch {
		case p.NamesComponent() && isText && text != "":
			var err error
			component, err = scene.TypeNamed(text)
			l.report(syntax.Start(given), err)
		case p.Name == "field" && isText && component != nil && component.Field(text) == nil:
			l.report(syntax.Start(given), field.Unknown("field", text, component.Names()))
		case p.Name == "file" && isText && sound.IsGlobal(owner):
			l.sounds = append(l.sounds, Literal{Text: text, at: syntax.Start(given)})
		case owner == reflect.TypeFor[*play.Game]() && m.name == "Bind" && i == 0:
			l.bound, l.bindsAny = append(l.bound, text), l.bindsAny || !isText
		case owner != reflect.TypeFor[*play.Game]() && owner != reflect.TypeFor[*play.Input]():
		case p.Name == "action":
			l.noteActions(given)
		case p.Name == "actions":
			l.noteActions(call.Args...)
		}
	}
	l.checkKeywords(call, m, component)
}

func (l *linter) noteActions(args ...syntax.Expr) {
	for _, arg := range args {
		if list, ok := arg.(*syntax.ListExpr); ok {
			l.noteActions(list.List...)
		} else if text, ok := textOf(arg); ok {
			l.actions = append(l.actions, Literal{Text: text, at: syntax.Start(arg)})
		}
	}
}

// checkKeywords checks the arguments that are given by name. component, which may be nil, is the one that the call
// names.
func (l *linter) checkKeywords(call *syntax.CallExpr, m *method, component *scene.Type) {
	takesFields := slices.ContainsFunc(m.params, func(p Param) bool { return p.Keywords })
	for _, arg := range call.Args {
		keyword, value := keywordOf(arg)
		if keyword == nil {
			continue
		}
		err := m.checkKeywords([]starlark.Tuple{{starlark.String(keyword.Name)}})
		if err != nil && takesFields {
			err = checkGivenField(component, keyword.Name, value)
		}
		l.report(keyword.NamePos, err)
	}
}

// checkGivenField says why AddComponent would refuse a field, as far as that depends on no scene.
func checkGivenField(component *scene.Type, name string, value syntax.Expr) error {
	if component == nil {
		return nil
	}
	f := component.Field(name)
	if f == nil {
		return field.Unknown("field", name, component.Names())
	}
	if f.ReadOnly {
		return errors.New(f.Name + " can be read but not set")
	}
	if text, ok := textOf(value); ok && (f.Kind == field.ChoiceKind || f.Kind == field.ColorKind) {
		if _, err := f.Parse(field.TextOf(text), field.Context{}); err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return nil
}
