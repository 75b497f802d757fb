package field

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Class describes a Go type that scripts, agents or the Inspector can work with.
type Class struct {
	Name, Help string
	Fields     []*Field
	Members    []*Member
	GoType     reflect.Type
}

// Member is a Go method, or an exported struct field, offered to scripts and agents.
type Member struct {
	Name, Help string
	// Params is nil for a property, which is a getter called Name and, if it can be assigned, a setter called SetName.
	Params []Param
}

// Param is one of a method's arguments.
type Param struct {
	Name string
	// Default is the value of an argument that may be left out, as a script would write it.
	Default string
}

// Method declares a method by its signature in scripts, such as "SetTile(cell, tile, turn=AsDrawn)".
// A signature with no brackets declares a property.
func Method(signature, help string) *Member {
	name, params, isCall := strings.Cut(strings.TrimSuffix(signature, ")"), "(")
	member := &Member{Name: name, Help: help}
	if isCall {
		member.Params = []Param{}
	}
	for _, param := range strings.Fields(strings.ReplaceAll(params, ",", " ")) {
		name, fallback, _ := strings.Cut(param, "=")
		member.Params = append(member.Params, Param{name, fallback})
	}
	return member
}

// Signature is the member as scripts write it.
func (m *Member) Signature() string {
	if m.Params == nil {
		return m.Name
	}
	params := make([]string, len(m.Params))
	for i, p := range m.Params {
		params[i] = strings.TrimSuffix(p.Name+"="+p.Default, "=")
	}
	return m.Name + "(" + strings.Join(params, ", ") + ")"
}

var (
	classes     []*Class
	classByType = map[reflect.Type]*Class{}
)

// Declare registers a type, usually a pointer to a struct, whose tagged struct fields
// become its Fields. It panics on a member that the type lacks.
func Declare[T any](name, help string, members ...*Member) *Class {
	return DeclareType(reflect.TypeFor[T](), name, help, members...)
}

// DeclareType is Declare for a type that is given as a value.
func DeclareType(t reflect.Type, name, help string, members ...*Member) *Class {
	class := &Class{Name: name, Help: help, Members: members, GoType: t}
	body := class.GoType
	if body.Kind() == reflect.Pointer {
		body = body.Elem()
	}
	if body.Kind() == reflect.Struct {
		class.Fields = FieldsOf(body)
	}
	for _, member := range members {
		found := MethodNamed(class.GoType, member.Name).IsValid()
		if !found && body.Kind() == reflect.Struct {
			_, found = body.FieldByName(member.Name)
		}
		if !found {
			panic(fmt.Sprintf("%v has no member %s", class.GoType, member.Name))
		}
	}
	classes = append(classes, class)
	classByType[class.GoType] = class
	return class
}

// FieldsOf describes the fields of a struct that have a help tag.
func FieldsOf(structure reflect.Type) (fields []*Field) {
	for _, declared := range structFields(structure) {
		if declared.Tag.Get("help") != "" {
			fields = append(fields, newField(declared))
		}
	}
	return fields
}

// structFields lists a struct's fields with those of the structs that it embeds, which is how components share fields.
// reflect.VisibleFields will not do, since it drops fields with one name, and every computed field is named _.
func structFields(structure reflect.Type) (fields []reflect.StructField) {
	for declared := range structure.Fields() {
		fields = append(fields, declared)
		if declared.Anonymous && declared.Type.Kind() == reflect.Struct {
			for _, inner := range structFields(declared.Type) {
				inner.Index = slices.Concat(declared.Index, inner.Index)
				fields = append(fields, inner)
			}
		}
	}
	return fields
}

// Classes lists every declared type by name.
func Classes() []*Class {
	return slices.SortedFunc(slices.Values(classes), func(a, b *Class) int { return strings.Compare(a.Name, b.Name) })
}

// ClassOf is the declaration of a Go type, or nil.
func ClassOf(t reflect.Type) *Class { return classByType[t] }

// Field finds a field, forgiving letter case and spaces, or gives nil.
func (c *Class) Field(name string) *Field {
	return Named(c.Fields, name, func(f *Field) string { return f.Name })
}

// Names lists the class's fields and members.
func (c *Class) Names() (names []string) {
	for _, f := range c.Fields {
		names = append(names, f.Name)
	}
	for _, m := range c.Members {
		names = append(names, m.Name)
	}
	return names
}
