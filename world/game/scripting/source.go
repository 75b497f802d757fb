package scripting

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/sound"
	"tilewright/world/play"
	"tilewright/world/project"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// This file finds what a script's source shows without running it: its errors, and the files that it may use.

// fileCheck caches the mistakes in a script and the files that it loads. It is valid until one of those files changes.
type fileCheck struct {
	findings
	scene   *scene.Scene
	project string
	types   *types.Set
	env     *Env
	stamps  map[field.Path][2]int64
	// code is the script itself, or nil if it does not compile.
	code *compiledFile
	// defined has the global names of each file that compiles.
	defined map[field.Path][]string
}

// Problems implements scene.ProblemChecker. It parses and resolves, and runs nothing.
func (s *Script) Problems() (problems []scene.Problem) {
	if s.File == "" {
		return nil
	}
	c := s.host.check(s.File)
	for _, err := range append(s.host.mistakes(c), s.soundMistakes(c)...) {
		problems = append(problems, scene.FieldProblems("File", err)...)
	}
	return append(problems, s.fieldProblems()...)
}

// soundMistakes lists the sounds that a script names and that cannot be played.
func (s *Script) soundMistakes(c *fileCheck) []error {
	var found findings
	context := s.Scene().Context()
	if g := play.Of(s.Scene()); g != nil && g.Playing() {
		context.Dir = g.FolderOf(s.Entity())
	}
	for _, named := range c.sounds {
		file, err := context.Resolve(named.Text)
		if err == nil {
			err = sound.CheckFile(s.Scene(), file)
		}
		found.report(named.at, err)
	}
	return found.errs
}

// Check lists the mistakes in a script's file without running it. It is a scene's script if it declares a field or
// defines a function that the game calls, and otherwise an editor script. s gives the project's folder and types.
// Actions are left alone, since any script of the scene that the file is used with may add them.
func Check(s *scene.Scene, path field.Path) []error {
	c := newFileCheck(s, newEnv(nil, nil, Budget{}), path)
	if c.code != nil && slices.ContainsFunc(c.code.syntax.Stmts, isForScenes) {
		c = hostOf(s).check(path)
	}
	return c.errs
}

func isForScenes(statement syntax.Stmt) bool {
	def, isDef := statement.(*syntax.DefStmt)
	return isDef && hooks[def.Name.Name] != nil || declarationIn(statement) != nil
}

// check returns what the source of a scene's script shows.
func (h *host) check(path field.Path) *fileCheck {
	c := h.checks[path]
	if c == nil || c.project != project.Root(h.scene.Loader.FS, h.scene.Dir) || c.types != h.scene.Types() || c.stale() {
		c = newFileCheck(h.scene, h.env, path)
		h.checks[path] = c
	}
	return c
}

// newFileCheck checks a file as one that env would run.
func newFileCheck(s *scene.Scene, env *Env, path field.Path) *fileCheck {
	c := &fileCheck{scene: s, project: project.Root(s.Loader.FS, s.Dir), types: s.Types(), env: env}
	c.stamps, c.defined = map[field.Path][2]int64{}, map[field.Path][]string{}
	if err := c.file(path, nil); err != nil {
		c.errs = append(c.errs, err)
	}
	return c
}

// mistakes lists a file's mistakes, with the actions that neither the project nor any of the scene's scripts defines.
func (h *host) mistakes(c *fileCheck) []error {
	found := findings{errs: slices.Clip(c.errs)}
	for _, action := range c.actions {
		if len(found.errs) >= maxFindings {
			break
		}
		if _, err := h.scene.Project().Settings.Controls.Index(action.Text); err != nil && !h.mayBind(action.Text) {
			found.report(action.at, err)
		}
	}
	return found.errs
}

// mayBind says whether one of the scene's scripts may add an action with Game.Bind.
func (h *host) mayBind(action string) bool {
	if now := h.scene.Structure() + 1; h.allCheckedAt != now {
		h.allCheckedAt = now
		for _, s := range scene.AllIncludingOff[*Script](h.scene) {
			if s.File != "" && h.checks[s.File] == nil {
				h.check(s.File)
			}
		}
	}
	for _, c := range h.checks {
		if c.bindsAny || field.Names(c.bound).Has(action) {
			return true
		}
	}
	return false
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
		if stamp(c.scene.Loader.FS.Stat(string(path))) != was {
			return true
		}
	}
	return false
}

// file compiles a script and, in turn, the files that it loads. loaders is the chain of files that led to it.
func (c *fileCheck) file(path field.Path, loaders []field.Path) error {
	if slices.Contains(loaders, path) {
		return loadsItself(path)
	}
	if _, seen := c.stamps[path]; seen {
		return nil
	}
	c.stamps[path] = stamp(c.scene.Loader.FS.Stat(string(path)))
	code, err := c.compile(path)
	if err != nil {
		return err
	}
	if len(loaders) == 0 {
		c.code = code
	}
	for _, global := range code.syntax.Module.(*resolve.Module).Globals {
		c.defined[path] = append(c.defined[path], global.First.Name)
	}
	for _, statement := range code.syntax.Stmts {
		load, isLoad := statement.(*syntax.LoadStmt)
		if !isLoad {
			continue
		}
		written, at := load.ModuleName(), load.Module.TokenPos
		loaded, err := field.Context{Dir: filepath.Dir(string(path))}.Resolve(written)
		if err == nil {
			err = c.file(loaded, append(loaders, path))
		}
		if _, placed := errors.AsType[*Error](err); placed {
			return err
		} else if err != nil {
			return errorAt(at, fmt.Errorf("cannot load %s: %w", written, err))
		}
		for _, name := range load.From {
			if !slices.Contains(c.defined[loaded], name.Name) {
				c.report(name.NamePos, fmt.Errorf("%s has %w", written, field.Unknown("name", name.Name, c.defined[loaded])))
			}
		}
	}
	if len(loaders) > 0 || c.env.host == nil {
		c.lint(code.syntax, c.env.globals, nil)
		return nil
	}
	fields, err := code.fields(c.scene)
	if err != nil {
		return err
	}
	c.lint(code.syntax, c.env.globals, fields)
	return checkHooks(code.syntax)
}

func (c *fileCheck) compile(path field.Path) (*compiledFile, error) {
	if c.env.host == nil {
		return compile(c.scene.Loader.FS, path, shortName(path), c.env.globals)
	}
	return compileWithin(c.scene.Loader.FS, c.project, path, c.env.globals)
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
	// Components are the types that the script names in calls of AddComponent.
	Components []Literal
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

// Place is where the text stands, as a file, a line and a column.
func (l Literal) Place() string { return l.at.String() }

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
			if isNamed(node.Fn, "Instantiate") && len(node.Args) > 0 {
				whole[node.Args[0]] = true
			}
			if called, ok := node.Fn.(*syntax.DotExpr); ok && called.Name.Name == "AddComponent" {
				if name, ok := argument(node, 0, "type").(*syntax.Literal); ok {
					outline.Components = append(outline.Components, Literal{fmt.Sprint(name.Value), true, name.TokenPos})
				}
			}
		case *syntax.BinaryExpr:
			if keyword, ok := node.X.(*syntax.Ident); ok && node.Op == syntax.EQ && takesFile(keyword) {
				whole[node.Y] = true
			}
		case *syntax.Literal:
			if text, ok := textOf(node); ok {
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

// SpellsOut reports whether one of a playing game's scripts holds a file's whole name, as a path from its scene's folder.
func SpellsOut(g *play.Game, file field.Path) (found bool) {
	folders, base := map[string]bool{}, filepath.Base(string(file))
	for _, s := range scene.All[*Script](g.Scene()) {
		folders[g.FolderOf(s.Entity())] = true
	}
	if len(folders) != 1 { // The same text would then mean several files.
		return false
	}
	context := field.Context{Dir: slices.Collect(maps.Keys(folders))[0]}
	for _, code := range hostOf(g.Scene()).originals {
		syntax.Walk(code.syntax, func(node syntax.Node) bool {
			if literal, ok := node.(*syntax.Literal); ok && strings.Contains(literal.Raw, base) {
				named, _ := context.Resolve(fmt.Sprint(literal.Value)) // Only a confined context fails.
				found = found || named == file
			}
			return !found
		})
	}
	return found
}
