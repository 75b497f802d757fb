package reference

import (
	"cmp"
	"fmt"
	"image"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/scripting"
	"tilewright/world/scene"
)

// stubsHeader declares what is not in the registry. Every class's name starts with an underscore, because a member or a
// global often has the same name as a class, and would hide it.
const stubsHeader = `# Every name that Tilewright's scripts can use, for completion in a text editor.
# Written by "tilewright stubs". Write it again after updating Tilewright.
# pyright: reportOverlappingOverload=false

from typing import Any, Callable, Literal, NoReturn, overload
from typing import Sequence as _Items  # Sequence is the name of a component.

def fail(*args: Any, sep: str = " ") -> NoReturn:
    "Stops the script with an error."

def load(file: str, /, *names: str, **renamed: str) -> None:
    "Takes names from another script. The path is relative to this one."

class _Component:
    @property
    def Entity(self) -> _Entity:
        "The entity that holds it."
    def __getattr__(self, name: str) -> Any: ...
    def __setattr__(self, name: str, value: Any) -> None: ...
`

// Stubs is a Python stub file (.pyi) of every name that scripts can use.
func Stubs() string {
	w := &stubWriter{names: map[reflect.Type]string{}}
	w.WriteString(stubsHeader)
	for _, declared := range scripting.Functions.Members {
		w.WriteString("\n")
		w.method(scripting.Members(scripting.Functions.GoType)[declared.Name], "")
	}
	for _, c := range field.Classes() {
		switch {
		case c == scripting.Functions:
		case c.Options() != nil:
			w.options(c)
		case c.Global() != nil:
			w.line("", "\n%s: %s\n%s", c.Name, w.className(c.GoType), strconv.Quote(c.Help))
		case componentOf(c) != nil, c.GoType == entityType: // These names are for type comments.
			w.line("", "\n%s = %s", c.Name, w.className(c.GoType))
		default:
			w.className(c.GoType)
		}
	}
	for i := 0; i < len(w.classes); i++ { // Writing a class may add others.
		w.class(w.classes[i])
	}
	return w.String()
}

var (
	entityType    = reflect.TypeFor[*scene.Entity]()
	componentType = reflect.TypeFor[scene.Component]()
)

// stubWriter builds the stub file.
type stubWriter struct {
	strings.Builder
	// classes lists the types that the file has named so far, and names has their names.
	classes []reflect.Type
	names   map[reflect.Type]string
}

const indentation = "    "

func (w *stubWriter) line(indent, format string, args ...any) {
	fmt.Fprintf(&w.Builder, indent+format+"\n", args...)
}

// className returns a type's name in the file, and makes sure that its class will be written.
func (w *stubWriter) className(t reflect.Type) string {
	if w.names[t] == "" {
		name := "_Result" + strconv.Itoa(len(w.classes))
		if c := field.ClassOf(t); c != nil {
			name = "_" + c.Name
		} else if isPythonName(t.Name()) {
			name = strings.Replace(name, "Result", t.Name(), 1) // The number stays, since Go's packages may share a name.
		}
		w.names[t], w.classes = name, append(w.classes, t)
	}
	return w.names[t]
}

var pythonKeywords = strings.Fields(`False None True and as assert async await break class continue def del elif else except finally
	for from global if import in is lambda nonlocal not or pass raise return try while with yield`)

// isPythonName says whether Python allows a name.
func isPythonName(name string) bool {
	return scripting.IsIdentifier(name) && !slices.Contains(pythonKeywords, name)
}

// options writes the global that holds an enumeration's options.
func (w *stubWriter) options(c *field.Class) {
	w.line("", "\nclass %s:\n%s%s", c.Name, indentation, strconv.Quote(c.Help))
	for _, option := range c.Options() {
		if isPythonName(option) {
			w.line(indentation, "%s: %s", option, w.resultType(c.GoType))
		}
	}
}

func (w *stubWriter) class(t reflect.Type) {
	bases, help := "", "A result."
	if t == scripting.Type.GoType { // A Script has its entity's members, and the fields that it declares.
		bases = "(_Component, _Entity)"
	} else if t.Implements(componentType) {
		bases = "(_Component)"
	}
	declared := field.ClassOf(t)
	if declared != nil {
		help = declared.Help
	}
	w.line("", "\nclass %s%s:\n%s%s", w.names[t], bases, indentation, strconv.Quote(help))
	for _, name := range scripting.MemberNames(t) {
		m := scripting.Members(t)[name]
		_, isMethod := m.Params()
		switch f := m.Field(); {
		case !isPythonName(name):
		case isMethod:
			w.method(m, indentation)
		case f != nil && f.Kind == field.FunctionKind:
			w.property(m, "Any", "Callable[..., Any] | None")
		case f != nil && f.ReadOnly && f.Name != "State":
			w.property(m, w.fieldType(m), "")
		case f != nil:
			w.property(m, w.fieldType(m), givenFieldType(f))
		case declared != nil && scripting.Assignable(declared, name):
			w.property(m, w.resultsType(m), w.givenType(m.Result))
		default:
			w.property(m, w.resultsType(m), "")
		}
	}
}

// property writes a member that is read as one type and, unless given is empty, set as another.
func (w *stubWriter) property(m *scripting.Member, read, given string) {
	w.line(indentation, "@property")
	w.function(indentation, m.Name, nil, read, m.Help)
	if given != "" {
		w.line(indentation, "@%s.setter", m.Name)
		w.function(indentation, m.Name, []string{"value: " + given}, "None", "")
	}
}

// function writes a def. One that is indented is a method.
func (w *stubWriter) function(indent, name string, params []string, result, help string) {
	if indent != "" {
		params = slices.Concat([]string{"self"}, params)
	}
	body := " ..."
	if help != "" {
		body = "\n" + indent + indentation + strconv.Quote(help)
	}
	w.line(indent, "def %s(%s) -> %s:%s", name, strings.Join(params, ", "), result, body)
}

// overload is one of the ways to call a method.
type overload struct {
	params []string
	result string
}

func (w *stubWriter) method(m *scripting.Member, indent string) {
	overloads := w.componentOverloads(m)
	params, _ := m.Params()
	for _, written := range w.paramLists(params, false) {
		overloads = append(overloads, overload{written, w.resultsType(m)})
	}
	for _, o := range overloads {
		if len(overloads) > 1 {
			w.line(indent, "@overload")
		}
		w.function(indent, m.Name, o.params, o.result, m.Help)
	}
}

// componentOverloads gives a method such as GetComponent, whose one argument says what type it returns, an overload for
// each component.
func (w *stubWriter) componentOverloads(m *scripting.Member) (overloads []overload) {
	params, _ := m.Params()
	result := w.resultsType(m)
	if len(params) == 0 || !params[0].NamesComponent() || !strings.Contains(result, "_Component") {
		return nil
	}
	for _, t := range scene.Types() {
		written := []string{fmt.Sprintf("%s: Literal[%q]", params[0].Name, t.Name)}
		for _, f := range t.Fields {
			if !params[len(params)-1].Keywords || f.ReadOnly || !isPythonName(f.Name) {
				continue
			}
			if len(written) == 1 {
				written = append(written, "*")
			}
			written = append(written, f.Name+": "+givenFieldType(f)+" = ...")
		}
		overloads = append(overloads, overload{written, strings.Replace(result, "_Component", w.className(t.GoType), 1)})
	}
	return overloads
}

// paramLists returns each way to write some parameters, since a pair may also be given as two numbers. optional says
// that an earlier parameter had a default, after which Python wants one for all.
func (w *stubWriter) paramLists(params []scripting.Param, optional bool) (lists [][]string) {
	if len(params) == 0 {
		return [][]string{nil}
	}
	p, fallback := params[0], ""
	optional = optional || p.Default != ""
	if optional {
		fallback = " = ..."
	}
	name := p.Name
	if !isPythonName(name) {
		name += "_"
	}
	forms := [][]string{{name + ": " + w.givenType(p.Type) + fallback}}
	switch {
	case p.Keywords:
		forms = [][]string{{"**" + name + ": Any"}}
	case p.Variadic:
		forms = [][]string{{"*" + name + ": " + w.givenType(p.Type.Elem()) + " | " + w.givenType(p.Type)}}
	case p.Pair:
		forms = append(forms, []string{name + "X: float" + fallback, name + "Y: float" + fallback})
	case p.Default == "None" && w.givenType(p.Type) != givenEntity:
		forms = [][]string{{name + ": " + w.givenType(p.Type) + " | None = None"}}
	}
	for _, form := range forms {
		for _, rest := range w.paramLists(params[1:], optional) {
			lists = append(lists, slices.Concat(form, rest))
		}
	}
	return lists
}

// kindTypes has, for each kind of field, the Python type that a script reads and the one that it may give.
var kindTypes = map[field.Kind]struct{ read, given string }{
	field.BoolKind:     {"bool", "bool"},
	field.IntKind:      {"int", "int"},
	field.TileKind:     {"int", "int"},
	field.NumberKind:   {"float", "float"},
	field.PairKind:     {"tuple[float, float]", "_Items[float]"},
	field.TextKind:     {"str", "Any"},
	field.ChoiceKind:   {"str", "Any"},
	field.ColorKind:    {"str", "str"},
	field.ColorsKind:   {"list[str]", "_Items[str]"},
	field.FileKind:     {"str", "str | None"},
	field.TileListKind: {"str", "Any"},
	field.RunsKind:     {"str", "Any"},
	field.RowsKind:     {"list[str]", "_Items[str]"},
	field.EntityKind:   {"_Entity", givenEntity},
}

const givenEntity = "_Entity | _Component | str | int | None"

func (w *stubWriter) fieldType(m *scripting.Member) string {
	if m.Result != nil {
		return w.resultType(m.Result)
	}
	if m.Name == "State" {
		return "dict[Any, Any]"
	}
	return cmp.Or(kindTypes[m.Field().Kind].read, "Any")
}

func givenFieldType(f *field.Field) string {
	if f.Options == nil {
		return cmp.Or(kindTypes[f.Kind].given, "Any")
	}
	quoted := make([]string, len(f.Options))
	for i, option := range f.Options {
		quoted[i] = strconv.Quote(option)
	}
	return "Literal[" + strings.Join(quoted, ", ") + "] | Any"
}

func (w *stubWriter) resultsType(m *scripting.Member) string {
	var names []string
	for _, t := range m.Results() {
		names = append(names, w.resultType(t))
	}
	if len(names) > 1 {
		return "tuple[" + strings.Join(names, ", ") + "]"
	}
	return cmp.Or(strings.Join(names, ""), "None")
}

// plainTypes has the Python types of the Go types that reach a script as something other than their kind says.
var plainTypes = map[reflect.Type]string{
	reflect.TypeFor[image.Point]():       "tuple[int, int]",
	reflect.TypeFor[fixed.Vec]():         "tuple[float, float]",
	reflect.TypeFor[field.CellOrPoint](): "tuple[float, float]",
	reflect.TypeFor[fixed.Num]():         "float",
	reflect.TypeFor[field.Color]():       "str",
	reflect.TypeFor[field.Rows]():        "list[str]",
	reflect.TypeFor[starlark.Callable](): "Callable[..., Any]",
	componentType:                        "_Component",
}

// resultType is the Python type of a value that a script gets. None is left out, or every Find would need a test.
func (w *stubWriter) resultType(t reflect.Type) string {
	zero := reflect.Zero(t)
	_, isChoice := reflect.TypeAssert[field.Chooser](zero)
	switch {
	case plainTypes[t] != "":
		return plainTypes[t]
	case scripting.ClassType(t) != nil:
		return w.className(scripting.ClassType(t))
	case isChoice, t.Kind() == reflect.String:
		return "str"
	case t.Kind() == reflect.Bool:
		return "bool"
	case t.Kind() != reflect.Int && field.Supports(t):
		return "Any"
	case zero.CanInt(), zero.CanUint():
		return "int"
	case zero.CanFloat():
		return "float"
	case t.Kind() == reflect.Pointer:
		return w.resultType(t.Elem())
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		return "list[" + w.resultType(t.Elem()) + "]"
	case t.Kind() == reflect.Map:
		return "dict[str, " + w.resultType(t.Elem()) + "]"
	case t.Kind() == reflect.Func:
		return "Callable[..., Any]"
	}
	return "Any"
}

// givenType is the Python type of what a script may give for a Go type, which is often more than it gets back.
func (w *stubWriter) givenType(t reflect.Type) string {
	_, isChoice := reflect.TypeAssert[field.Chooser](reflect.Zero(t))
	switch result := w.resultType(t); {
	case t == entityType, t.Implements(componentType):
		return givenEntity
	case isChoice, strings.HasPrefix(result, "_"):
		return result + " | Any"
	case strings.HasPrefix(result, "tuple["):
		return "_Items[float]"
	case strings.HasPrefix(result, "list[") && t.Kind() == reflect.Slice:
		return "_Items[" + w.givenType(t.Elem()) + "]"
	default:
		return result
	}
}
