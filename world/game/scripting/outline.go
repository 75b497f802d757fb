package scripting

import (
	"fmt"

	"go.starlark.net/syntax"

	"tilewright/world/disk"
	"tilewright/world/field"
)

// Outline is what a scene's script may reach for, as far as can be told without running it.
type Outline struct {
	// Loads are relative to the script, and Texts, where they are paths, to the scene.
	Loads, Texts []Literal
}

// Literal is a text in a script's source.
type Literal struct {
	Text string
	// Whole says that it is used just as written: loaded, placed with Instantiate, or put in a field.
	Whole bool
	at    syntax.Position
}

// Errorf places an error at the literal.
func (l Literal) Errorf(format string, args ...any) error {
	return errorAt(l.at, fmt.Errorf(format, args...))
}

// OutlineOf compiles one of the scripts in a project's folder.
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
			if member, ok := node.LHS.(*syntax.DotExpr); ok && node.Op == syntax.EQ && namesFile(member.Name) {
				whole[node.RHS] = true
			}
		case *syntax.CallExpr:
			if called, ok := node.Fn.(*syntax.Ident); ok && called.Name == "Instantiate" && len(node.Args) > 0 {
				whole[node.Args[0]] = true
			}
		case *syntax.BinaryExpr:
			if keyword, ok := node.X.(*syntax.Ident); ok && node.Op == syntax.EQ && namesFile(keyword) {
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

func namesFile(name *syntax.Ident) bool {
	return name.Name == "Image" || name.Name == "File" || name.Name == "prefab"
}
