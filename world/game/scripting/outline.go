package scripting

import (
	"fmt"

	"go.starlark.net/syntax"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// Outline lists the files that a scene's script may use, as far as its source shows. An export packs those files.
type Outline struct {
	// Loads are the paths in load statements, relative to the script. Texts are all other string literals; those that
	// are paths are relative to the scene.
	Loads, Texts []Literal
}

// Literal is a string literal in a script's source.
type Literal struct {
	Text string
	// Whole says that the literal is certainly a whole path: it is loaded, given to Instantiate, or assigned to a file
	// field.
	Whole bool
	at    syntax.Position
}

// Errorf makes an error that names the literal's file, line and column.
func (l Literal) Errorf(format string, args ...any) error {
	return errorAt(l.at, fmt.Errorf(format, args...))
}

// OutlineOf compiles a script in a project's folder and lists its literals.
func OutlineOf(files disk.FS, project string, path field.Path) (outline Outline, err error) {
	code, err := compileWithin(files, project, path, newHost(nil).env.globals)
	if err != nil {
		return outline, err
	}
	whole := map[syntax.Expr]bool{}
	syntax.Walk(code.syntax, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.LoadStmt:
			outline.Loads = append(outline.Loads, Literal{node.ModuleName(), true, node.Module.TokenPos})
			return false
		case *syntax.AssignStmt:
			if member, ok := node.LHS.(*syntax.DotExpr); ok && node.Op == syntax.EQ && takesFile(member.Name) {
				whole[node.RHS] = true
			}
		case *syntax.CallExpr:
			if called, ok := node.Fn.(*syntax.Ident); ok && called.Name == "Instantiate" && len(node.Args) > 0 {
				whole[node.Args[0]] = true
			}
		case *syntax.BinaryExpr:
			if keyword, ok := node.X.(*syntax.Ident); ok && node.Op == syntax.EQ && takesFile(keyword) {
				whole[node.Y] = true
			}
		case *syntax.Literal:
			if text, ok := node.Value.(string); ok && node.Token == syntax.STRING {
				outline.Texts = append(outline.Texts, Literal{text, whole[node], node.TokenPos})
			}
		}
		return true
	})
	return outline, nil
}

// takesFile says whether a field or keyword argument of this name holds a path.
func takesFile(name *syntax.Ident) bool {
	return name.Name == "Image" || name.Name == "File" || name.Name == "prefab"
}
