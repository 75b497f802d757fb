package scripting

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/project"
	"tilewright/world/scene"
)

// This file finds what a script's source shows without running it: its errors, and the files that it may use.

// fileCheck caches the first error in a script and the files that it loads. It is valid until one of those files
// changes.
type fileCheck struct {
	files   disk.FS
	project string
	stamps  map[field.Path][2]int64
	err     error
}

// Problems implements scene.ProblemChecker. It parses and resolves, and runs nothing.
func (s *Script) Problems() []scene.Problem {
	if s.File == "" {
		return nil
	}
	root := project.Root(s.Scene().Loader.FS, s.Scene().Dir)
	c := s.host.checks[s.File]
	if c == nil || c.project != root || c.stale() {
		c = &fileCheck{files: s.Scene().Loader.FS, project: root, stamps: map[field.Path][2]int64{}}
		c.err = c.file(s.File, s.host.env.globals, nil)
		s.host.checks[s.File] = c
	}
	return scene.FieldProblems("File", c.err)
}

// stamp is a file's time and size, which tell whether the file has changed without reading it.
func stamp(info fs.FileInfo, err error) [2]int64 {
	if err != nil {
		return [2]int64{}
	}
	return [2]int64{info.ModTime().UnixNano(), info.Size()}
}

func (c *fileCheck) stale() bool {
	for path, was := range c.stamps {
		if stamp(c.files.Stat(string(path))) != was {
			return true
		}
	}
	return false
}

// file compiles a script and, in turn, the files that it loads. loaders is the chain of files that led to it.
func (c *fileCheck) file(path field.Path, globals starlark.StringDict, loaders []field.Path) error {
	if slices.Contains(loaders, path) {
		return loadsItself(path)
	}
	if _, seen := c.stamps[path]; seen {
		return nil
	}
	c.stamps[path] = stamp(c.files.Stat(string(path)))
	code, err := compileWithin(c.files, c.project, path, globals)
	if err != nil {
		return err
	}
	for i := range code.program.NumLoads() {
		written, at := code.program.Load(i)
		loaded, err := field.Context{Dir: filepath.Dir(string(path))}.Resolve(written)
		if err == nil {
			err = c.file(loaded, globals, append(loaders, path))
		}
		if _, placed := errors.AsType[*Error](err); placed {
			return err
		} else if err != nil {
			return errorAt(at, fmt.Errorf("cannot load %s: %w", written, err))
		}
	}
	if len(loaders) > 0 {
		return nil
	}
	return checkHooks(code.syntax)
}

// hooks lists the functions that the game calls in a script, with their parameters.
var hooks = map[string][]string{"Start": {"self"}, "Update": {"self"}, "OnMessage": {"self", "message", "value"}}

// checkHooks reports a hook whose name is misspelled, so that it would never run, or whose parameters are wrong.
func checkHooks(file *syntax.File) error {
	for _, statement := range file.Stmts {
		def, ok := statement.(*syntax.DefStmt)
		if !ok {
			continue
		}
		for _, hook := range slices.Sorted(maps.Keys(hooks)) {
			if field.SameName(hook, def.Name.Name) && isMisdeclared(file, def, hook) {
				return errorAt(def.Name.NamePos, fmt.Errorf("write it as %s(%s)", hook, strings.Join(hooks[hook], ", ")))
			}
		}
	}
	return nil
}

// isMisdeclared says whether a function whose name resembles a hook's is a wrong declaration of that hook.
func isMisdeclared(file *syntax.File, def *syntax.DefStmt, hook string) bool {
	if def.Name.Name != hook { // A helper function may have a similar name, provided that something uses it.
		uses := 0
		syntax.Walk(file, func(node syntax.Node) bool {
			if name, ok := node.(*syntax.Ident); ok && name.Name == def.Name.Name {
				uses++
			}
			return true
		})
		return uses == 1
	}
	required := 0
	for _, param := range def.Params {
		switch param.(type) {
		case *syntax.Ident:
			required++
		case *syntax.UnaryExpr: // *args takes any number.
			return false
		}
	}
	return required > len(hooks[hook]) || len(def.Params) < len(hooks[hook])
}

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
