package scripting

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// This file holds the fields that a script declares for the Inspector, as in Field("Speed: float 0..20 = 6", "Help.").
// They are read from the source, because opening a scene must run no script.

const fieldFunction = "Field"

// Field does nothing when it runs, since declarations are read from the source.
func (functions) Field(_, _ string) {}

// declarations caches the fields of one file, for one state of the project's types and of the scene's folder.
type declarations struct {
	types *types.Set
	dir   string
	class *types.Class
	err   error
}

// fields returns the fields that the file declares. After an error it has those that came before the faulty one.
func (c *compiledFile) fields(s *scene.Scene) (*types.Class, error) {
	if d := &c.declared; d.class == nil || d.types != s.Types() || d.dir != s.Dir {
		*d = declarations{types: s.Types(), dir: s.Dir, class: &types.Class{Name: c.program.Filename()}}
		d.err = d.read(c.syntax)
	}
	return c.declared.class, c.declared.err
}

func (d *declarations) read(file *syntax.File) (err error) {
	declared := map[syntax.Expr]bool{}
	for _, statement := range file.Stmts {
		if call := declarationIn(statement); call != nil {
			declared[call.Fn] = true
			if err := d.add(call); err != nil {
				return errorAt(syntax.Start(call), fmt.Errorf("%s: %w", fieldFunction, err))
			}
		}
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		if name, ok := node.(*syntax.Ident); ok && err == nil && isBuiltIn(name, fieldFunction) && !declared[name] {
			err = errorAt(name.NamePos, errors.New(`a field is declared on a line of its own at the top level, as in Field("Speed: float = 6")`))
		}
		return err == nil
	})
	return err
}

// declarationIn returns the call of Field that a statement is, or nil.
func declarationIn(statement syntax.Stmt) *syntax.CallExpr {
	if expression, ok := statement.(*syntax.ExprStmt); ok {
		if call, ok := expression.X.(*syntax.CallExpr); ok && isBuiltIn(call.Fn, fieldFunction) {
			return call
		}
	}
	return nil
}

// isBuiltIn says whether an expression is a name that scripts start with, and not a variable that hides the name.
func isBuiltIn(x syntax.Expr, name string) bool {
	ident, ok := x.(*syntax.Ident)
	if !ok || ident.Name != name {
		return false
	}
	binding, ok := ident.Binding.(*resolve.Binding)
	return ok && (binding.Scope == resolve.Predeclared || binding.Scope == resolve.Universal)
}

var identifier = regexp.MustCompile(`^[\pL_][\pL\d_]*$`)

// IsIdentifier says whether a text has the form of a name in a script.
func IsIdentifier(text string) bool { return identifier.MatchString(text) }

func (d *declarations) add(call *syntax.CallExpr) error {
	row, isRow := textOf(argument(call, 0, "row"))
	help, isHelp := textOf(argument(call, 1, "help"))
	if !isRow || len(call.Args) > 2 || len(call.Args) == 2 && !isHelp {
		return errors.New(`needs a row and perhaps a help text, written out in quotes, as in Field("Speed: float 0..20 = 6", "Tiles a second.")`)
	}
	parsed, err := d.types.ParseFields(field.TextOf(row), field.Context{Dir: d.dir})
	if err != nil {
		return err
	}
	if len(parsed) != 1 {
		return errors.New("declares one field at a time")
	}
	f := parsed[0]
	f.Help = help
	switch {
	case !IsIdentifier(f.Name):
		return fmt.Errorf("%q cannot follow self and a dot; write a name, a colon and a type, as in TopSpeed: float", f.Name)
	case Members(Type.GoType)[f.Name] != nil || Members(entityType)[f.Name] != nil:
		return fmt.Errorf("self already has a %s; choose another name", f.Name)
	case d.class.Field(f.Name) != nil:
		return fmt.Errorf("%s is declared twice", f.Name)
	case len(d.class.Fields) >= types.MaxMembers:
		return fmt.Errorf("a script has at most %d fields", types.MaxMembers)
	}
	if err := d.types.CheckField(&types.Class{Fields: parsed}, f); err != nil {
		return fmt.Errorf("%s: %w", f.Name, err)
	}
	d.class.Fields = append(d.class.Fields, f)
	return nil
}

// declared returns the fields of the script's file, and whether those are surely all of them. A game reads them from
// its own version of the code, so that they rewind with it.
func (s *Script) declared() (class *types.Class, whole bool) {
	var code *compiledFile
	switch h := s.host; {
	case s.File == "":
	case h.version != nil && (s.Started || h.running != nil):
		code, _ = h.version.read(s.File) // Start reports a file that cannot be read.
	default:
		code = h.check(s.File).code
	}
	if code == nil {
		return new(types.Class), false
	}
	class, err := code.fields(s.Scene())
	return class, err == nil
}

// conformed returns a stored value as the type that its field has now, if it can be read as that. So a value outlasts
// a change from int to float, and a row such as "Speed = 3" needs no type.
func conformed(s *scene.Scene, f *types.Field, stored types.Property) types.Property {
	if f == nil || stored.IsContainer() || stored.Type == f.Type && stored.Custom == f.Custom {
		return stored
	}
	converted, _ := s.Types().Assign(*f, stored, field.TextOf(stored.Value), s.Context()) // A refusal gives the stored value back.
	return converted
}

// Editor returns an editor for the declared fields, as they are now.
func (s *Script) Editor() mapobject.PropertyEditor { return s.editorIn(s.Scene().Context()) }

func (s *Script) editorIn(context field.Context) mapobject.PropertyEditor {
	class, _ := s.declared()
	own := slices.Clone(s.Fields)
	for i, stored := range own {
		own[i] = conformed(s.Scene(), class.Field(stored.Name), stored)
	}
	return mapobject.PropertyEditor{
		Scene: s.Scene(), On: s.Entity(), Class: class, Own: own, All: s.Scene().Types().Resolve("", class.Defaults(), own),
		Store: func(own types.PropertyList) error { return scene.SetIn(context, s, "Fields", own.Encode(context)) },
	}
}

// fieldProblems reports the stored values that the script does not declare, or does not allow.
func (s *Script) fieldProblems() (problems []scene.Problem) {
	if len(s.Fields) == 0 {
		return nil
	}
	class, whole := s.declared()
	if !whole {
		return nil
	}
	for slot := range s.Editor().Slots() {
		if len(slot.Path) == 1 && !slot.Declared {
			problems = append(problems, scene.FieldProblems("Fields", fmt.Errorf("%s has %w", class.Name, field.Unknown("field", slot.Name, class.FieldNames())))...)
		} else if err := s.Scene().Types().Check(slot.Field, slot.Property); err != nil {
			problems = append(problems, scene.FieldProblems("Fields", fmt.Errorf("%s: %w", slot.Label, err))...)
		}
	}
	return problems
}

// FollowRename implements mapobject.ClassRenamer.
func (s *Script) FollowRename(r types.Rename) (edit func()) {
	followed, _ := s.Scene().Types().Follow(r, "", s.Fields) // Only a member that was never declared can be in the way.
	if slices.EqualFunc(followed, s.Fields, types.Property.Equal) {
		return nil
	}
	e := s.Entity()
	return func() {
		s := scene.Get[*Script](e)
		scene.Modify(s, func() { s.Fields = followed })
	}
}

// script returns the Script that the handle refers to, with the fields that it declares. For any other handle, the
// Script is nil and there are no fields.
func (h *handle) script() (*Script, *types.Class) {
	if entity := h.scene.Entity(h.id); h.componentType == Type && entity != nil && h.scene == h.env.scene() {
		if s := scene.Get[*Script](entity); s != nil {
			class, _ := s.declared()
			return s, class
		}
	}
	return nil, new(types.Class)
}

// getDeclared reads a declared field for a script.
func (e *Env) getDeclared(s *Script, f *types.Field) (starlark.Value, error) {
	set, p := s.Scene().Types(), f.Property
	if at := slices.IndexFunc(s.Fields, func(stored types.Property) bool { return stored.Name == f.Name }); at >= 0 {
		p = conformed(s.Scene(), f, s.Fields[at])
		if err := set.Check(*f, p); err != nil {
			return nil, fmt.Errorf("%s: %w; correct it in the Inspector", f.Name, err)
		}
	}
	if p.IsContainer() {
		p = set.Resolve("", types.PropertyList{f.Property}, types.PropertyList{p})[0]
	}
	switch value := (mapobject.PropertyEditor{Scene: s.Scene(), On: s.Entity()}).Value(p); {
	case f.Type == types.FloatType:
		return starlark.Float(value.Number), nil
	case f.Type == types.PointType && len(value.Items) == 0: // The Inspector shows a point that was never set as 0, 0.
		return starlark.Tuple{starlark.Float(0), starlark.Float(0)}, nil
	case f.Type == types.PointType:
		return starlark.Tuple{starlark.Float(value.Items[0].Number), starlark.Float(value.Items[1].Number)}, nil
	case f.Type == types.FileType && value.Text == "":
		return starlark.None, nil
	case f.Type == types.ListType: // Unmarked, a list of two numbers would be taken for a pair.
		value.Text = listMark
		return e.FromData(value), nil
	default:
		return e.FromData(value), nil
	}
}

// setDeclared assigns a declared field for a script.
func (e *Env) setDeclared(s *Script, f *types.Field, value starlark.Value) error {
	data, err := e.ToData(value)
	if err == nil {
		editor := s.editorIn(e.context())
		slot, _ := editor.Find(f.Name)
		err = editor.Set(slot, data)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.Name, err)
	}
	return nil
}
